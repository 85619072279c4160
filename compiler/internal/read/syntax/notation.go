package syntax

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// The notations of other dice rollers: dice, a modifier, and what it is compared with.
var foreignDice = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(\d*)(d(?:\d+|%|f))(!!|!p|!|ro|rr|r|xo|x|e|cs|cf|min|mi|max|ma|adv|dis|d|b|w|t)?(<=|>=|<|>|=)?(\d*)((?:>=|>)\d+)?(k[hl]?\d+)?`)
})

// Translation returns how to write the first dice in text that are in another roller's notation, and where they are.
// The hint is "" if there are none.
func Translation(text string) (hint string, at Extent) {
	for _, m := range foreignDice().FindAllStringSubmatchIndex(text, 20) {
		part := func(i int) string {
			if m[2*i] < 0 {
				return ""
			}
			return strings.ToLower(text[m[2*i]:m[2*i+1]])
		}
		dice := foreign{count: cmp.Or(part(1), "1"), die: part(2), modifier: part(3), sign: part(4), number: part(5), target: part(6), keep: part(7)}
		endsWord := m[1] == len(text) || !isNameRune(rune(text[m[1]]))
		if hint := dice.hint(); hint != "" && endsWord {
			return hint, Extent{m[0], m[1]}
		}
	}
	return "", Extent{}
}

type foreign struct{ count, die, modifier, sign, number, target, keep string }

// test words the comparison. Some rollers read < and > as including the number, so those are hinted as they stand.
func (f foreign) test(usual string) string {
	if f.sign == "" || f.sign == "=" {
		return "it == " + cmp.Or(f.number, usual)
	}
	return "it " + f.sign + " " + cmp.Or(f.number, usual)
}

// each words the sum of a roll made for each die.
func (f foreign) each(format string, args ...any) string {
	roll := fmt.Sprintf(format, args...)
	kept := strings.TrimLeft(f.keep, "khl")
	switch {
	case strings.HasPrefix(f.keep, "kl"):
		return "sum(lowest(pool(" + f.count + ", " + roll + "), " + kept + "))"
	case f.keep != "":
		return "sum(highest(pool(" + f.count + ", " + roll + "), " + kept + "))"
	case f.count == "1":
		return roll
	}
	return "total(" + f.count + ", " + roll + ")"
}

func (f foreign) hint() string {
	top, dice := strings.NewReplacer("d", "", "%", "100", "f", "1").Replace(f.die), f.count+f.die
	switch f.modifier {
	case "ro":
		return "to roll again once, write " + f.each("reroll(%s, %s)", f.die, f.test("1"))
	case "r", "rr":
		return "to roll again once, write " + f.each("reroll(%s, %s)", f.die, f.test("1")) + "; as often as it takes, " + f.each("until(%s, not %s)", f.die, f.test("1"))
	case "!":
		if f.number == "" {
			return ""
		}
		return f.explosionHint(top)
	case "x":
		if f.sign == "" && f.number != "" {
			return "" // 2d6x10 multiplies
		}
		return f.explosionHint(top)
	case "!!", "e":
		return f.explosionHint(top)
	case "xo":
		return "to explode once, write " + f.each("explode(%s, %s, most = 1)", f.die, f.test(top))
	case "!p":
		return "for dice that lose 1 on each extra roll, write " + f.each("1 + explode(%s - 1, it == %s - 1)", f.die, top)
	case "cs", "cf", "t", "":
		if f.number == "" || f.modifier == "" && f.count == "1" {
			return ""
		}
		return fmt.Sprintf("to count the dice that pass, write count(%s, %s %s %s)", f.count, f.die, strings.TrimPrefix(cmp.Or(f.sign, ">="), "=")+equalsIf(f.sign), f.number)
	case "min", "mi":
		return "for a lowest value on each die, write " + f.each("max(%s, %s)", f.die, cmp.Or(f.number, "2"))
	case "max", "ma":
		return "for a highest value on each die, write " + f.each("min(%s, %s)", f.die, cmp.Or(f.number, "5"))
	case "adv":
		return "for the better of two, write 2" + f.die + "kh1"
	case "dis":
		return "for the worse of two, write 2" + f.die + "kl1"
	case "d":
		return "to drop the lowest, write " + dice + "dl" + cmp.Or(f.number, "1")
	case "b":
		return "to keep the highest, write " + dice + "kh" + cmp.Or(f.number, "1")
	}
	return "to keep the lowest, write " + dice + "kl" + cmp.Or(f.number, "1")
}

func equalsIf(sign string) string {
	if sign == "=" {
		return "=="
	}
	return ""
}

func (f foreign) explosionHint(top string) string {
	if f.number == "" {
		return "to explode on the highest face, write " + f.count + f.die + "!"
	}
	adds := "to add another roll each time, write " + f.each("explode(%s, %s)", f.die, f.test(top))
	if f.count == "1" {
		return adds
	}
	again, success := "it == "+top, f.test(top)
	if f.target != "" {
		again, success = f.test(top), "it "+strings.TrimRight(f.target, "0123456789")+" "+strings.TrimLeft(f.target, ">=")
	} else if f.sign == "" {
		return adds
	}
	return fmt.Sprintf("%s; to count the dice that pass, count(pool(%s, %s, again = %s), %s)", adds, f.count, f.die, again, success)
}
