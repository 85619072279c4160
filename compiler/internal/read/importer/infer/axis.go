package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

func (d *draft) remark(format string, args ...any) {
	d.Remarks = append(d.Remarks, fmt.Sprintf(format, args...))
}

// finish decides what kind of table a draft is.
func (f *finder) finish(d *draft) *Table {
	if d.joined.alternates {
		d.sortRows()
	}
	t := &Table{At: d.at, DecimalCommas: d.of.Separator == ";"}
	t.Key = f.axis(d)
	switch t.Key.Kind {
	case 0, model.Named:
		for i, k := range d.keys {
			t.Rows = append(t.Rows, Row{Key: k.Cell, Cells: d.cells[i]})
		}
	default:
		t.Rows = f.rangedRows(d, t.Key)
	}
	if header := d.head.Plain; t.Key.Name == "" && !d.oneOf && !saysNoMore(header, t.Key.Dice) {
		d.remark("The header says “%s”.", header)
	}
	t.Columns = d.columns
	if d.across != nil {
		t.Across = &Axis{Kind: model.Rolled, Dice: d.across.text}
		for i, k := range keysOf(d.columns) {
			t.Columns[i] = f.spelled(k)
		}
	}
	t.Setting = d.Setting
	t.Title, t.Parents = d.title()
	return t
}

// saysNoMore reports whether nothing is lost when the dice take a header's place.
func saysNoMore(header, dice string) bool {
	header = strings.TrimSpace(strings.TrimPrefix(header, "dice:"))
	named, ok := parseDice(header)
	return header == "" || header == "#" || strings.EqualFold(header, "roll") || ok && named.text == dice
}

func (f *finder) axis(d *draft) Axis {
	if len(d.columns) == 0 {
		return f.listAxis(d)
	}
	if roll, ok := d.readDigitPairs(); ok {
		return Axis{Kind: model.Rolled, Dice: roll}
	}
	d.readSlashes()
	p := profileOf(d.keys)
	axis := Axis{Kind: model.Named, Name: d.head.Plain}
	if p.targets() && kindOfHeader(axis.Name) != namesDice {
		return axis
	}
	if p.numeric() || p.ranges > 0 && isRollHeader(axis.Name) || d.of.Kind == grid.Exact {
		if roll, ok := f.diceOf(d, p); ok {
			return Axis{Kind: model.Rolled, Dice: roll.text, Guessed: roll.guessed, Modifier: modifierOf(d, roll, p)}
		}
	}
	if !p.numeric() {
		axis.Unit, p = d.takeUnit()
	}
	rolled := isRollHeader(axis.Name) || d.of.Kind == grid.Exact
	clean := p.others == 0 && !slices.ContainsFunc(d.keys, func(k key) bool { return !k.isRange() || strings.HasPrefix(k.mark, "(") })
	switch {
	case p.dates > 0 && !rolled && !(p.chained() && p.wide && p.Low == 1):
	case rolled && p.numeric():
		axis.Kind = model.Bands
	case hasGrades(d.keys):
	case p.wide && p.numeric() && (p.ranges > 2 && p.touches == p.ranges-1 || !p.chained() && p.sorted()):
		f.unsure(d.at, "the ranges in this table do not run on from one another, so its rows are read as names").
			WithHint("to have gaps and overlaps checked, start each range just after the one before it ends")
	case p.wide && p.numeric() && p.chained(), clean && p.ranges > 1 && p.steps == p.ranges-1 && p.sorted():
		axis.Kind = model.Bands
	case clean && p.rises == p.ranges-1 && p.ranges > 1:
		axis.Kind = model.Thresholds
		f.reportSkips(d, p)
	}
	return axis
}

// hasGrades reports whether keys such as 2+ or 2* follow a plain 2, as the names of steps between whole numbers.
func hasGrades(keys []key) bool {
	for i := 1; i < len(keys); i++ {
		if k := keys[i]; k.isRange() && keys[i-1].isRange() && k.Low == keys[i-1].Low && (k.mark != "" || k.High == model.NoHigh) {
			return true
		}
	}
	return false
}

// reportSkips warns of a number missing from keys that otherwise count up by one.
func (f *finder) reportSkips(d *draft, p profile) {
	for i := 1; i < len(d.keys) && 4*p.steps >= 3*(p.ranges-2) && p.steps > 1; i++ {
		if k, before := d.keys[i], d.keys[i-1]; !k.follows(before) {
			skipped := syntax.FormatRange(model.Range{Low: before.High + 1, High: k.Low - 1})
			f.unsure(k.At, "the rows skip %s, so each is read as holding all up to the next", skipped).
				WithHint("if a row is missing, add it; if not, write the row above as a range")
		}
	}
}

// listAxis reads a table of one column, whose rows are numbered if the source says what to roll on it.
func (f *finder) listAxis(d *draft) Axis {
	if len(d.keys) == 0 {
		return Axis{}
	}
	p := profile{Range: model.Range{Low: 1, High: int64(len(d.keys))}}
	p.ends = p.Range
	named := diceIn(d.head.Plain)
	if len(named) != 1 || named[0].Low != 1 || named[0].fits(p) {
		d.remark("The source has one column and no keys, so it is a list.")
		return Axis{}
	}
	d.columns = []grid.Cell{{}}
	for i, k := range d.keys {
		d.cells[i] = []grid.Cell{k.Cell}
		d.keys[i] = readKey(grid.Cell{Text: grid.FromPlain(fmt.Sprint(i + 1)), At: k.At})
	}
	return Axis{Kind: model.Rolled, Dice: named[0].text}
}

var withUnit = grid.Pattern(`^(.*\d\+?) ?([″"′'°%]|\pL{1,8}\.?)(\+| or \pL+)?$`)

// takeUnit makes ranges of keys such as "0-30 ft", if they all have the same unit.
func (d *draft) takeUnit() (string, profile) {
	keys, unit := slices.Clone(d.keys), ""
	for i, k := range keys {
		m := withUnit().FindStringSubmatch(k.Plain)
		if m == nil || i > 0 && m[2] != unit {
			return "", profile{}
		}
		keys[i], unit = readKey(grid.Cell{Text: grid.FromPlain(m[1] + m[3]), At: k.At}), m[2]
	}
	if p := profileOf(keys); p.wide && p.chained() && p.others == 0 {
		d.keys = keys
		return unit, p
	}
	return "", profile{}
}
