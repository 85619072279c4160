package infer

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

// dice is a roll and the totals that it can give.
type dice struct {
	text        string
	totals      []model.Range
	model.Range      // from the lowest to the highest
	modified    bool // something that is no number is added to it, as in "2d6 + CHA"
}

const (
	diceTerm      = `\d{0,3}(?:[dw](?:\d{1,7}|%)|[ktкд](?:100|[1-3]0|12|66|[2-468]|%))(?:k[hl]?\d+|!)?`
	notInWord     = `[^\p{Latin}\p{Cyrillic}\d]`
	longestHeader = 200
)

var (
	diceMention = grid.Pattern(`(?i)(?:^|` + notInWord + `)(` + diceTerm + `(?: ?[+−–-] ?(?:` + diceTerm + `|\d+\b))*)( ?[+±−] ?(?:[\pL@(]|$)|s?(?:$|` + notInWord + `))`)
	dieLetter   = grid.Pattern(`(^|[ +−–-])(\d*)\pL+`)
	letterDice  = grid.Pattern(`(?:^|[ (])((?:\d?[^\PLx]|\d\pL\pL)\d+)(?:\)|$)`)
	formula     = grid.Pattern(`(?i)(?:^|\PL)d[\d%f\[]`)
	oneDie      = grid.Pattern(`^1?d([468]|[12]0|12|100)$`)
	sixSided    = grid.Pattern(`^[1-4][DW]$`) // as Traveller writes its dice
	percentile  = grid.Pattern(`(?i)^(?:%|% roll|roll %|percentile(?: roll)?)$|\bpercentile dice\b`)
)

// diceIn returns the dice that text names.
func diceIn(text string) (found []dice) {
	if len(text) == 2 && sixSided().MatchString(text) {
		text = text[:1] + "d6"
	}
	if d, ok := parseDice(strings.TrimSpace(strings.TrimPrefix(text, "dice:"))); ok {
		return []dice{d}
	}
	for rest := percentile().ReplaceAllString(width.Fold.String(text), "d100"); ; {
		m := diceMention().FindStringSubmatchIndex(rest)
		if m == nil {
			return found
		}
		if d, ok := parseDice(withLetterD(rest[m[2]:m[3]])); ok {
			d.modified = strings.ContainsAny(rest[m[4]:m[5]], "+±−")
			found = append(found, d)
		}
		rest = rest[m[3]:]
	}
}

// withLetterD respells the dice of other languages, such as 2W6 and 1k20.
func withLetterD(text string) string { return dieLetter().ReplaceAllString(text, "$1${2}d") }

func parseDice(text string) (dice, bool) {
	if len(text) > longestHeader || !formula().MatchString(text) {
		return dice{}, false
	}
	var totals []model.Range
	if m := oneDie().FindStringSubmatch(text); m != nil { // nearly all are, and the checker is slow to start
		totals = []model.Range{{Low: 1, High: whole(m[1])}}
	} else {
		totals = check.Totals(text)
	}
	if totals == nil {
		return dice{}, false
	}
	return dice{text: syntax.Tidy(text), totals: totals, Range: model.Range{Low: totals[0].Low, High: totals[len(totals)-1].High}}, true
}

// isDecimal reports whether d is one d10, d100 or d1000, whose faces may be numbered from zero.
func (d dice) isDecimal() bool {
	return d.Low == 1 && (d.High == 10 || d.High == 100 || d.High == 1000)
}

// facesFor returns the totals of the dice as the keys number them.
func (d dice) facesFor(p profile) model.Range {
	if d.isDecimal() && p.Low == 0 && p.ends.High < d.High {
		return model.Range{Low: 0, High: d.High - 1}
	}
	return d.Range
}

// fits reports whether keys end where the dice do. An open key may stand for several totals, or lie just past them.
func (d dice) fits(p profile) bool {
	faces := d.facesFor(p)
	reach := (faces.High - faces.Low + 1) / 2
	lowFits := p.Low == faces.Low || p.Low == model.NoLow && max(p.ends.Low-faces.Low, faces.Low-p.ends.Low) <= reach
	highFits := p.High == faces.High || p.High == model.NoHigh && max(p.ends.High-faces.High, faces.High-p.ends.High) <= reach
	return lowFits && highFits
}

// holds reports whether the dice can give every key.
func (d dice) holds(p profile) bool {
	faces := d.facesFor(p)
	return faces.Low <= p.ends.Low && p.ends.High <= faces.High
}

// commonDice returns the everyday dice whose totals end just where the keys do.
func commonDice(keys []key, p profile) (dice, bool) {
	if d, ok := digitDice(keys, p); ok {
		return d, true
	}
	n, top := p.ends.Low, p.ends.High
	if n == 0 && (top == 9 || top == 99 || top == 999) {
		n, top = 1, top+1
	}
	sides := []int64{4, 6, 8, 10, 12, 20}
	if n == 1 {
		sides = append(sides, 2, 3, 30, 100, 1000)
	}
	if n < 1 || n > 4 || top%n != 0 || !slices.Contains(sides, top/n) {
		return dice{}, false
	}
	return parseDice(strings.TrimPrefix(fmt.Sprintf("%dd%d", n, top/n), "1"))
}

// digitDice recognises keys such as 11-16, 21-26, which read dice as digits.
func digitDice(keys []key, p profile) (dice, bool) {
	for _, d := range []struct {
		text, digits string
		top          int64
	}{{"d4*10+d4", "1234", 44}, {"d66", "123456", 66}, {"d666", "123456", 666}, {"d8*10+d8", "12345678", 88}} {
		otherDigit := func(k key) bool {
			return k.isRange() && strings.Trim(fmt.Sprint(k.Low)+fmt.Sprint(k.High), d.digits) != ""
		}
		lowest := whole(strings.Repeat("1", len(fmt.Sprint(d.top))))
		if p.Low == lowest && p.High <= d.top && p.High > d.top-10 && (p.High == d.top || p.ranges > 10) && !slices.ContainsFunc(keys, otherDigit) {
			return parseDice(d.text)
		}
	}
	return dice{}, false
}

// plainDie returns a die numbered from 1.
func plainDie(sides int64) dice {
	die, _ := parseDice(syntax.PlainDie(sides))
	return die
}

// headerKind is what the header of a column of numbers says about them.
type headerKind uint8

const (
	unnamed headerKind = iota // blank, or only "#"
	saysRoll
	namesDice
	saysOther
	saysMeasure // a level, a score or the like, which is looked up and not rolled
)

var (
	rollWords    = grid.Pattern(`(?:^|_)(?:rolls?|rolled|die|throw|wurf|würfel|jet|dé|dés|tirada|dados?|tiro|rolagem|worp|rzut|бросок)(?:_|$)|^(?:d|dice(?:_(?:result|score|total|throw))?)$`)
	measureWords = grid.Pattern(`(?:^|_)(?:levels?|lvl|scores?|xp|experience|hd|hit_dice|hit_die|cr|age|year|date|rank|tier|dc|ac|cost|price|weight|distance)(?:_|$)`)
)

func kindOfHeader(header string) headerKind {
	if len(header) > longestHeader {
		return saysOther
	}
	switch id := ident.Of(header); {
	case diceIn(header) != nil:
		return namesDice
	case measureWords().MatchString(id) && !strings.Contains(id, "roll") && !strings.HasPrefix(id, "die"):
		return saysMeasure
	case rollWords().MatchString(id):
		return saysRoll
	case slices.Contains([]string{"", "no", "nr", "n", "number", "range", "result", "total"}, id):
		return unnamed
	}
	return saysOther
}

func isRollHeader(header string) bool {
	kind := kindOfHeader(header)
	return kind == namesDice || kind == saysRoll
}
