package infer

import (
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
	noDice   evidence = iota
	hinted            // an instruction to roll names other dice than the keys span
	stated            // its title, or an instruction to roll on it, names them
	matching          // dice that are named nearby end where the keys do
)

var (
	sentenceEnd   = grid.Pattern(`[.!?]\s+|\n`)
	rollOrder     = grid.Pattern(`(?i)\b(?:roll(?:s|ing|ed)?|throw)(?: \pL+){0,3}:? \(?\d*d[\d%]|^\(?\d*d[\d%]+\)?:?$`)
	pointsAtTable = grid.Pattern(`(?i)\b(?:below|following|(?:this|the) (?:table|chart))\b`)
	bareOrder     = grid.Pattern(`(?i)^\(?(?:roll|throw|\d*d[\d%])|:$`)
	rollsAmount   = grid.Pattern(`(?i)d\d+ (?:\pL+ )?(?:damage|hp|hit points|gold|gp|times)\b`)
	mentionsBonus = grid.Pattern(`(?i)\b(?:add(?:s|ing|ed)?|subtract\w*|modifi\w+|bonus\w*|penalt\w+|plus|minus)\b|[+−]\s?\d`)
)

// diceAround returns the dice that a table's titles or the prose above it name, and how plainly.
func diceAround(s grid.Setting, p profile) (evidence, dice) {
	title, parents := titleOf(s)
	sentences := sentenceEnd().Split(strings.TrimSpace(s.Lead), -1)
	slices.Reverse(sentences)
	best, found := noDice, dice{}
	weigh := func(text string, weight evidence, mayMatch bool) {
		named := diceIn(text)
		for _, d := range named {
			if mayMatch && d.fits(p) && best < matching {
				best, found = matching, d
			} else if len(named) == 1 && weight > best && (d.holds(p) || mentionsBonus().MatchString(text) || d.modified) {
				best, found = weight, d
			}
		}
	}
	weigh(title, stated, true)
	for i, sentence := range sentences {
		weight := noDice
		if rollOrder().MatchString(sentence) && !rollsAmount().MatchString(sentence) {
			weight = hinted
			if i == 0 && bareOrder().MatchString(sentence) || i < 3 && pointsAtTable().MatchString(sentence) {
				weight = stated
			}
		}
		weigh(sentence, weight, weight > noDice || p.Low == p.ends.Low && p.High == p.ends.High && strings.Contains(strings.ToLower(sentence), "roll"))
	}
	for _, parent := range slices.Backward(parents) {
		weigh(parent, hinted, true)
	}
	return best, found
}

// diceOf returns what is rolled on a draft with numbers for keys, if anything is.
func (f *finder) diceOf(d *draft, p profile) (dice, bool) {
	kind := kindOfHeader(d.head.Plain)
	if d.of.Kind == grid.Exact && strings.ContainsAny(d.head.Plain, "dD") && !isPlainFormula(d.head.Plain) {
		f.unsure(d.at, "tablec cannot roll %s, so the table is read as bands to look up", diag.Quote(d.head.Plain)).
			WithHint("give the table a roll with the same odds in the TOML")
		return dice{}, false
	}
	if kind == namesDice {
		return f.headerDice(d, p)
	}
	if d.of.Kind == grid.Exact || d.oneOf {
		kind = saysRoll
	}
	if kind == saysMeasure || kind != saysRoll && !p.orderly() {
		return dice{}, false
	}
	weight, named := diceAround(d.Setting, p)
	common, isCommon := commonDice(d.keys, p)
	switch {
	case weight == matching, weight == stated && (kind != saysOther || !isCommon && p.chained() && p.wide):
		d.remark("The header names no die; %s is inferred from the text above the table.", named.text)
		return named, f.reaches(d, named, p)
	case kind == saysOther && !(isCommon && (p.wide && common.High == 100 || common.Low > 10 && p.ranges > 6)):
		return dice{}, false
	case isCommon && (kind == saysRoll || p.chained() || p.wide):
		if weight == hinted {
			f.unsure(d.at, "the text above speaks of %s, but the rows fit %s, which is taken", named.text, common.text).WithHint(nameTheDie)
		} else if lacks := lacking(p); lacks != "" && common.Low > 1 && common.text != "2d6" {
			f.unsure(d.at, "no die is named, so %s is taken%s", common.text, lacks).WithHint(nameTheDie)
		}
		return d.guess(common), true
	case isPercentile(p, kind == saysRoll):
		return d.guess(plainDie(100)), true
	}
	return f.oddDice(d, p, kind == saysRoll)
}

var addedAttribute = grid.Pattern(`(?: ?[+-] ?@[\w.]+)+$`)

// isPlainFormula reports whether all of a program's formula is understood, but for a character's numbers at its end.
func isPlainFormula(formula string) bool {
	_, ok := parseDice(addedAttribute().ReplaceAllString(formula, ""))
	return ok
}

func (d *draft) guess(roll dice) dice {
	d.remark("The source names no die; %s is inferred from the ranges.", roll.text)
	roll.guessed = true
	return roll
}

const nameTheDie = "name the die in the header of the first column, as in d20"

// isPercentile reports whether ranges are those of a d100 that has lost rows at one end.
func isPercentile(p profile, rolled bool) bool {
	padded := p.first.Low > 0 && strings.HasPrefix(p.first.spelling, "0") || strings.HasSuffix(p.last.spelling, "-00")
	oneEnd := p.Low == 1 && 66 < p.High && p.High < 100 || p.High == 100 && 1 < p.Low && p.Low <= 51
	return oneEnd && p.wide && p.chained() && (rolled || padded)
}

// oddDice reads keys that no everyday die gives. Only the author knows whether rows are missing at an end.
func (f *finder) oddDice(d *draft, p profile, rolled bool) (dice, bool) {
	span, lacks := syntax.FormatRange(p.ends), lacking(p)
	if p.Low != 1 || p.ends.High > model.MaxSides || !p.chained() && !rolled {
		if rolled || lacks != "" && p.chained() && p.ranges > 2 {
			f.unsure(d.at, "no die is named, and no common die gives %s, so the table is read as bands to look up%s", span, lacks).WithHint(nameTheDie)
		}
		return dice{}, false
	}
	die := d.guess(plainDie(p.ends.High))
	f.unsure(d.at, "no die is named, and no common die gives %s, so %s is taken%s", span, die.text, lacks).WithHint(nameTheDie)
	return die, true
}

// lacking words the rows that are missing, if keys are those of everyday dice but for one end.
func lacking(p profile) string {
	for _, text := range []string{"d4", "d6", "d8", "d10", "2d6", "d12", "3d6", "d20", "d100"} {
		var missing model.Range
		switch d, _ := parseDice(text); {
		case p.Low == d.Low && p.High < d.High && (d.Low == 1 || 2*p.High > d.High):
			missing = model.Range{Low: p.High + 1, High: d.High}
		case p.High == d.High && p.Low > d.Low && p.Low <= d.High/2+1:
			missing = model.Range{Low: d.Low, High: p.Low - 1}
		default:
			continue
		}
		return fmt.Sprintf("; if it is %s, no row has %s", text, syntax.FormatRange(missing))
	}
	return ""
}

// headerDice chooses among the dice in a header, which may offer several, as "d6/d12" does.
func (f *finder) headerDice(d *draft, p profile) (dice, bool) {
	named := diceIn(d.head.Plain)
	chosen := slices.MaxFunc(named, func(a, b dice) int { return int(a.High - b.High) })
	if at := slices.IndexFunc(named, func(d dice) bool { return d.fits(p) }); at >= 0 {
		chosen = named[at]
	} else if digits, ok := digitDice(d.keys, p); ok && chosen.High <= 16 {
		chosen = digits // "2d6", read as tens and units
	} else if ok && chosen.High == digits.High {
		chosen = digits // "d88"
	} else if chosen.Low == 11 && chosen.High == 66 && p.Low < 11 && (p.Low == 1 || p.High == 66) && p.High > 16 {
		chosen = plainDie(66)
	}
	return chosen, f.reaches(d, chosen, p)
}

// reaches reports whether dice can be the table's roll. With an unknown number added, its ends can't be checked.
func (f *finder) reaches(d *draft, roll dice, p profile) bool {
	if faces := roll.facesFor(p); !roll.modified || p.Low <= faces.Low {
		return true
	}
	f.unsure(d.at, "something is added to %s, and the rows start above its lowest total, so the table is read as bands to look up", roll.text).
		WithHint("if the lowest row holds all below it, write it like \"3 or less\"")
	return false
}

// modifierOf returns how far past the dice the keys reach, if that looks meant.
func modifierOf(d *draft, roll dice, p profile) model.Range {
	faces := roll.facesFor(p)
	meant := roll.modified || mentionsBonus().MatchString(d.Lead) || p.Range != p.ends
	modifier := model.Range{Low: min(p.ends.Low-faces.Low, 0), High: max(p.ends.High-faces.High, 0)}
	if !meant || modifier == (model.Range{}) || max(-modifier.Low, modifier.High) > model.MaxSides {
		return model.Range{}
	}
	d.remark("Some rows lie past what %s gives, so a modifier is inferred.", roll.text)
	return modifier
}
