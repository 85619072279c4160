package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

// dice is a roll and the totals that it spans.
type dice struct {
	text string
	model.Range
	guessed  bool // from the keys alone
	modified bool // something that is no number is added to it, as in "2d6 + CHA"
}

const (
	diceTerm      = `\d{0,3}[dw](?:\d{1,7}|%)(?:k[hl]?\d+|!)?`
	longestHeader = 200
)

var (
	diceMention = grid.Pattern(`(?i)(?:^|[^\pL\d])(` + diceTerm + `(?: ?[+−–-] ?(?:` + diceTerm + `|\d+\b))*)( ?[+±−] ?[\pL@(]|s?(?:$|[^\pL\d]))`)
	sixSided    = grid.Pattern(`^[1-4]D$`) // as Traveller writes its dice
	percentile  = grid.Pattern(`(?i)^(?:%|% roll|roll %|percentile(?: roll)?)$|\bpercentile dice\b`)
)

// diceIn returns the dice that text names.
func diceIn(text string) []dice {
	if len(text) == 2 && sixSided().MatchString(text) {
		text = text[:1] + "d6"
	}
	if d, ok := parseDice(strings.TrimSpace(strings.TrimPrefix(text, "dice:"))); ok {
		return []dice{d}
	}
	var found []dice
	for rest := percentile().ReplaceAllString(text, "d100"); ; {
		m := diceMention().FindStringSubmatchIndex(rest)
		if m == nil {
			return found
		}
		if d, ok := parseDice(strings.ReplaceAll(strings.ToLower(rest[m[2]:m[3]]), "w", "d")); ok {
			d.modified = strings.ContainsAny(rest[m[4]:m[5]], "+±−")
			found = append(found, d)
		}
		rest = rest[m[3]:]
	}
}

func parseDice(text string) (dice, bool) {
	if len(text) > longestHeader || !strings.ContainsAny(text, "dD") {
		return dice{}, false
	}
	expr, err := syntax.ParseExpr(text)
	if err != nil {
		return dice{}, false
	}
	span, ok := spanOf(expr)
	return dice{text: syntax.Tidy(text), Range: span}, ok
}

// spanOf returns the lowest and highest total of dice with arithmetic around them.
func spanOf(expr syntax.Expr) (span model.Range, ok bool) {
	const largest = 1 << 31 // so that no product overflows
	switch e := expr.(type) {
	case *syntax.Int:
		span, ok = model.Range{Low: e.Value, High: e.Value}, true
	case *syntax.Dice:
		span, ok = spanOfTerm(e)
	case *syntax.Binary:
		span, ok = spanOfPair(e.Op, e.X, e.Y)
	case *syntax.Call:
		if op := map[string]model.Op{"min": model.Min, "max": model.Max}[e.Name.ID]; len(e.Args) == 2 {
			span, ok = spanOfPair(op, e.Args[0].Value, e.Args[1].Value)
		}
	}
	return span, ok && -largest < span.Low && span.High < largest
}

func spanOfTerm(term *syntax.Dice) (model.Range, bool) {
	n, face := 1, term.Die.Bounds()
	if fixed, ok := term.Count.(*syntax.Int); ok && fixed.Value <= model.MaxDice {
		n = int(fixed.Value)
	} else if term.Count != nil {
		return model.Range{}, false
	}
	if term.Digits > 0 {
		face = model.Range{Low: whole(strings.Repeat("1", term.Digits)), High: whole(strings.Repeat("6", term.Digits))}
	} else if term.Die.Explode {
		face.High *= model.MaxExplosions + 1
	}
	n, _ = term.Keep.Of(n)
	return model.Range{Low: face.Low * int64(n), High: face.High * int64(n)}, true
}

func spanOfPair(op model.Op, left, right syntax.Expr) (model.Range, bool) {
	x, xOK := spanOf(left)
	y, yOK := spanOf(right)
	var ends []int64
	switch op {
	case model.Add:
		ends = []int64{x.Low + y.Low, x.High + y.High}
	case model.Sub:
		ends = []int64{x.Low - y.High, x.High - y.Low}
	case model.Mul:
		ends = []int64{x.Low * y.Low, x.Low * y.High, x.High * y.Low, x.High * y.High}
	case model.Min:
		ends = []int64{min(x.Low, y.Low), min(x.High, y.High)}
	case model.Max:
		ends = []int64{max(x.Low, y.Low), max(x.High, y.High)}
	default:
		return model.Range{}, false
	}
	return model.Range{Low: slices.Min(ends), High: slices.Max(ends)}, xOK && yOK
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
	return dice{text: syntax.PlainDie(sides), Range: model.Range{Low: 1, High: sides}}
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
	rollWords    = grid.Pattern(`(?:^|_)(?:rolls?|rolled|die|throw|wurf|würfel|jet|dé|dés|tirada|dados?|tiro|rolagem|worp|бросок)(?:_|$)|^(?:d|dice(?:_(?:result|score|total|throw))?)$`)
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
