package read

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

var (
	digitsRolls = grid.Pattern(`^\(?1?d6 ?\* ?(10|100)\)? ?\+ ?(\(?1?d6 ?\* ?10\)? ?\+ ?)?1?d6$`)
	flavor      = grid.Pattern(`([\d)]) ?\[[\pL ]+\]`)
	keptOf      = grid.Pattern(`\{([^{},]+), ?([^{},]+)\}k([hl])1?\b`)
	facesFromTo = grid.Pattern(`d\[(-?\d+), ?(-?\d+)\]`)
	// changedDice is a count, sides, and perhaps a way to roll again with its test.
	changedDice = grid.Pattern(`(?i)\b(\d*)d(\d+)(%|rr|ro?|xo?|!i|!!?)?([<>]=?|=)?(\d*)`)
)

// foundryDice respells a Foundry formula in which tablec's dice differ.
func foundryDice(formula string) string {
	switch digits := digitsRolls().FindStringSubmatch(formula); {
	case digits != nil && digits[1] == "10" && digits[2] == "":
		return "d66"
	case digits != nil && digits[1] == "100" && digits[2] != "":
		return "d666"
	}
	return respellTerms(keptOf().ReplaceAllStringFunc(flavor().ReplaceAllString(formula, "$1"), func(pool string) string {
		m := keptOf().FindStringSubmatch(pool)
		return map[string]string{"h": "max", "l": "min"}[m[3]] + "(" + m[1] + ", " + m[2] + ")"
	}))
}

// obsidianDice respells a formula of Obsidian's Dice Roller, and leaves out its options, such as |nodice.
func obsidianDice(formula string) string {
	formula, _, _ = strings.Cut(strings.ReplaceAll(formula, `\|`, "|"), "|")
	return respellTerms(facesFromTo().ReplaceAllString(strings.TrimSpace(formula), "d[$1..$2]"))
}

// respellTerms does what the two programs share. In both, d66 has 66 sides; ! is Dice Roller's, and explodes once.
func respellTerms(formula string) string {
	return changedDice().ReplaceAllStringFunc(formula, func(term string) string {
		m := changedDice().FindStringSubmatch(strings.ToLower(term))
		count, sides, again, compare, number := m[1], m[2], m[3], strings.Replace("="+m[4], "=<", "<", 1), m[5]
		die, asDigits := "d"+sides, sides == "66" || sides == "666"
		if asDigits && again != "%" {
			die = "d[1.." + sides + "]"
		}
		if count == "1" && asDigits {
			count = ""
		}
		if m[4] == "" || m[4][0] == '>' {
			compare = cmp.Or(m[4], "==")
		}
		switch n, _ := strconv.Atoi(number); {
		case again == "" || again == "%" && asDigits:
			return count + die + m[4] + number
		case again == "x" && number == "", again == "!i":
			return count + die + "!"
		case again == "rr":
			die = fmt.Sprintf("until(%s, not (it %s %d))", die, compare, max(n, 1))
		case again[0] == 'r':
			die = fmt.Sprintf("reroll(%s, it %s %d)", die, compare, max(n, 1))
		case again == "x":
			die = fmt.Sprintf("explode(%s, it %s %d)", die, compare, n)
		case again == "xo", again[0] == '!' && m[4] == "":
			if again == "xo" {
				sides, number = cmp.Or(number, sides), ""
			}
			die = fmt.Sprintf("explode(%s, it %s %s, most = %s)", die, compare, sides, cmp.Or(number, "1"))
		case again[0] == '!':
			die = fmt.Sprintf("explode(%s, it %s %d, most = 1)", die, compare, n)
		default:
			return term
		}
		if count != "" && count != "1" {
			return "sum(pool(" + count + ", " + die + "))"
		}
		return die
	})
}
