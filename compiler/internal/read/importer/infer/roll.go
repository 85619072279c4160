package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

// evidence is how plainly the words around a table name its dice.
type evidence uint8

const (
	noDice    evidence = iota
	hinted             // an order to roll names other dice than the keys span
	nearby             // the sentence just above, in whatever language, has dice that end where the keys do
	stated             // its title, or an order to roll on it, names them
	mentioned          // a sentence that speaks of rolling has dice that end where the keys do
	matching           // such a title or order has dice that end where the keys do
)

// belief is how sure it is that a table is rolled with certain dice.
type belief uint8

const (
	notRolled belief = iota
	likely           // taken with a warning, and only if the rows have no fault
	spanned          // the ranges leave no doubt
	named
)

var (
	sentenceEnd   = grid.Pattern(`[.!?]\s+|\n`)
	rollOrder     = grid.Pattern(`(?i)\b(?:roll(?:s|ing|ed)?|throw)(?: \pL+){0,3}:? \(?\d*d[\d%]|^(?:\pL+ )?\(?` + diceTerm + `\)? ?[:.]?$`)
	pointsAtTable = grid.Pattern(`(?i)\b(?:below|following|(?:this|the) (?:table|chart))\b`)
	bareOrder     = grid.Pattern(`(?i)^\(?(?:roll|throw|\d*d[\d%])|:$`)
	rollsAmount   = grid.Pattern(`(?i)d\d+ (?:\pL+ )?(?:damage|hp|hit points|gold|gp|times)\b`)
	mentionsBonus = grid.Pattern(`(?i)\b(?:add(?:s|ing|ed)?|subtract\w*|modifi\w+|bonus\w*|penalt\w+|plus|minus)\b|[+−]\s?\d`)
	leadsToSteps  = grid.Pattern(`(?i)\b(?:steps|in (?:this )?order|in turn|procedure|sequence|then:)[^.]*\.?$`)
)

// diceAround returns the dice that a table's titles or the prose above it name, and how plainly.
func diceAround(s grid.Setting, p profile) (best evidence, found dice) {
	weigh := func(text string, ifFits, otherwise evidence) {
		all := diceIn(text)
		for _, d := range all {
			if d.fits(p) && ifFits > best {
				best, found = ifFits, d
			} else if len(all) == 1 && otherwise > best && (d.holds(p) || mentionsBonus().MatchString(text) || d.modified) {
				best, found = otherwise, d
			}
		}
	}
	titles, sentences := titlesOf(s), sentenceEnd().Split(strings.TrimSpace(s.Lead), -1)
	weigh(titles[len(titles)-1], matching, stated)
	slices.Reverse(sentences)
	for i, sentence := range sentences {
		switch order := rollOrder().MatchString(sentence) && !rollsAmount().MatchString(sentence); {
		case order && (i == 0 && bareOrder().MatchString(sentence) || i < 3 && pointsAtTable().MatchString(sentence)):
			weigh(sentence, matching, stated)
		case order:
			weigh(sentence, mentioned, hinted)
		case p.Range == p.ends && strings.Contains(strings.ToLower(sentence), "roll"):
			weigh(sentence, mentioned, noDice)
		case i == 0 && p.Range == p.ends && !rollsAmount().MatchString(sentence):
			weigh(sentence, nearby, noDice)
		}
	}
	for _, parent := range slices.Backward(titles[:len(titles)-1]) {
		weigh(parent, matching, hinted)
	}
	return best, found
}

// diceOf returns what is rolled on a draft with numbers for keys, and how sure that is.
func (d *draft) diceOf(p profile) (dice, belief) {
	header, kind := d.head.Plain, kindOfHeader(d.head.Plain)
	if _, ok := parseDice(addedAttribute().ReplaceAllString(header, "")); !ok && d.of.Kind == grid.Exact && strings.ContainsAny(header, "dD") {
		d.unsure(d.at, "tablec cannot roll "+diag.Quote(header)+", so the table is only looked up", "give the table a roll with the same odds in the TOML", "bands")
		return dice{}, notRolled
	}
	if m := letterDice().FindStringSubmatch(header); m != nil && kind != namesDice { // any letter stands for d, over keys that bear it out
		if roll, ok := parseDice(withLetterD(m[1])); ok && (roll.fits(p) || roll.holds(p) && p.wide && p.chained() && 2*(p.High-p.Low+1) > roll.High) {
			return roll, named
		}
	}
	switch {
	case kind == namesDice:
		return d.ifReached(d.headerDice(p), p)
	case d.of.Kind == grid.Listed:
		return d.listDice(p)
	case d.of.Kind == grid.Exact, d.oneOf:
		kind = saysRoll
	case kind == saysMeasure, kind != saysRoll && !p.orderly():
		return dice{}, notRolled
	}
	weight, roll := diceAround(d.Setting, p)
	common, isCommon := commonDice(d.keys, p)
	switch {
	case kind == saysOther && (weight == mentioned || weight == nearby && p.wide && roll.Low == 1):
		return roll, likely
	case kind == saysOther && weight == nearby:
		return d.mayBeRolled(roll)
	case weight >= mentioned, weight == nearby, weight == stated && (kind != saysOther || !isCommon && p.chained() && p.wide):
		d.remark("The header names no die; %s is inferred from the text above the table.", roll.text)
		return d.ifReached(roll, p)
	case !isCommon && isPercentile(p, kind == saysRoll) && kind != saysOther:
		common = plainDie(100)
	case !isCommon || kind != saysRoll && !p.chained() && !p.wide:
		d.doubtOddDice(p, kind)
		return dice{}, notRolled
	case weight == hinted && kind != saysOther:
		d.unsure(d.at, fmt.Sprintf("the text above speaks of %s, but the rows fit %s, which is taken", roll.text, common.text), nameTheDie, common.text, roll.text)
	}
	return d.beliefIn(common, p, kind)
}

var addedAttribute = grid.Pattern(`(?: ?[+-] ?@[\w.]+)+$`)

// beliefIn judges dice that only the ends of the keys suggest. An open end, or rows that are merely numbered, prove little.
func (d *draft) beliefIn(roll dice, p profile, kind headerKind) (dice, belief) {
	usual, digits := roll.Low == 1 || roll.text == "2d6" || roll.text == "3d6", roll.Low > 10
	switch open := p.Range != p.ends; {
	case digits && (kind != saysOther || p.ranges > 6), kind == saysRoll && usual, p.wide && roll.High == 100 && strings.HasSuffix(p.last.spelling, "00") && !strings.HasSuffix(p.last.spelling, "100"):
		return roll, spanned
	case kind == saysRoll, kind == saysOther && p.wide && !open && roll.High == 100, kind == unnamed && open && roll.text == "2d6":
		return roll, likely
	case kind == saysOther, open:
		if rollOrder().MatchString(d.Earlier) && slices.ContainsFunc(diceIn(d.Earlier), func(earlier dice) bool { return earlier.Range == p.ends }) {
			return d.mayBeRolled(roll)
		}
		return roll, notRolled
	case !usual:
		return d.mayBeRolled(roll)
	case p.wide || d.head.Plain == "" && allBlank(d.columns): // beside named columns, the rows may be only numbered
		return roll, spanned
	}
	return roll, likely
}

func (d *draft) mayBeRolled(roll dice) (dice, belief) {
	d.unsure(d.at, "this table may be rolled with "+roll.text+", which its rows fit, but it does not say so and is only looked up", nameTheDie, "bands", roll.text)
	return roll, notRolled
}

// listDice tells a list to roll on from a list of steps: its title, or the words just above it, name dice that it fits.
func (d *draft) listDice(p profile) (dice, belief) {
	titles, sentences := titlesOf(d.Setting), sentenceEnd().Split(strings.TrimSpace(d.Lead), -1)
	title, last := titles[len(titles)-1], sentences[len(sentences)-1]
	around := grid.Setting{Fallback: title, Lead: d.Lead[strings.LastIndexByte(d.Lead, '\n')+1:]}
	if d.Lead == "" && len(titles) > 1 {
		around.Fallback, around.Caption = titles[len(titles)-2], title
	}
	weight, roll := diceAround(around, p)
	brief := strings.Count(last, " ") < 6
	switch {
	case !p.wide && (leadsToSteps().MatchString(last) || leadsToSteps().MatchString(title)), roll.modified && !p.wide:
	case !p.wide && weight < matching && diceIn(last) == nil && strings.HasSuffix(last, ":") && !pointsAtTable().MatchString(last): // it leads to something else
	case weight >= mentioned, weight == nearby && (brief || p.wide):
		return d.ifReached(roll, p)
	case weight == nearby:
		return roll, likely
	case weight == stated && (p.wide || brief && 2*p.High > roll.High):
		d.asPrinted(fmt.Sprintf("this list has %s, which is not what %s gives", syntax.FormatRange(p.Range), roll.text), "if it is rolled, give each number an entry", roll.text)
	}
	return dice{}, notRolled
}

// isPercentile reports whether ranges are those of a d100 that has lost rows at one end.
func isPercentile(p profile, rolled bool) bool {
	padded := p.first.Low > 0 && strings.HasPrefix(p.first.spelling, "0") || strings.HasSuffix(p.last.spelling, "-00")
	oneEnd := p.Low == 1 && 66 < p.High && p.High < 100 || p.High == 100 && 1 < p.Low && p.Low <= 51
	return oneEnd && p.wide && p.chained() && (rolled || padded)
}

// doubtOddDice warns of keys that look rolled, but that no everyday die gives. Only the author knows whether rows are missing at an end.
func (d *draft) doubtOddDice(p profile, kind headerKind) {
	var choices []string
	lacks := ""
	if p.Low == 1 && p.ends.High <= model.MaxSides {
		choices = append(choices, syntax.PlainDie(p.ends.High))
	}
	for _, text := range []string{"d4", "d6", "d8", "d10", "2d6", "d12", "3d6", "d20", "d100"} {
		roll, _ := parseDice(text)
		if lacks == "" && p.Range == p.ends && roll.holds(p) && (p.Low == roll.Low && (p.Low == 1 || 2*p.High > roll.High) || p.High == roll.High && p.Low <= roll.High/2+1) {
			lacks = fmt.Sprintf(" (if it is %s, %s)", text, faults{holes: model.Subtract(roll.totals, []model.Range{p.Range})})
			choices = append(choices, text)
		}
	}
	if kind == saysRoll || kind == unnamed && p.chained() && (p.Low == 1 || lacks != "" && p.ranges > 2) {
		d.unsure(d.at, "no die is named, and no common die gives "+syntax.FormatRange(p.ends)+lacks+", so the table is not rolled", nameTheDie, append(choices, "bands")...)
	}
}

// headerDice chooses among the dice in a header, which may offer several, as "d6/d12" does.
func (d *draft) headerDice(p profile) dice {
	all := diceIn(d.head.Plain)
	chosen := slices.MaxFunc(all, func(a, b dice) int { return cmp.Compare(a.High, b.High) })
	digits, areDigits := digitDice(d.keys, p)
	switch at := slices.IndexFunc(all, func(d dice) bool { return d.fits(p) }); {
	case at >= 0:
		return all[at]
	case d.of.Kind == grid.Exact, strings.HasPrefix(d.head.Plain, "dice:"): // a program rolls just what it says
	case areDigits && (chosen.High <= 16 || chosen.High == digits.High): // "2d6" as tens and units, or "d88"
		return digits
	case chosen.Low == 11 && chosen.High == 66 && p.Low < 11 && (p.Low == 1 || p.High == 66) && p.High > 16:
		return plainDie(66)
	}
	return chosen
}

// ifReached returns dice that the source names, unless an unknown number is added to them and the rows start above their lowest total.
func (d *draft) ifReached(roll dice, p profile) (dice, belief) {
	if faces := roll.facesFor(p); p.Low > faces.Low && (roll.modified || p.High > faces.High && mentionsBonus().MatchString(d.Lead)) {
		d.remark("Something is added to %s, so the total is looked up.", roll.text)
		return dice{}, notRolled
	}
	return roll, named
}
