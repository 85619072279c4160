package decl

import (
	"strconv"

	"github.com/tablec/tablec/compiler/internal/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/syntax"
	"github.com/tablec/tablec/compiler/internal/tree"
)

// Table is the parts of a table.
type Table struct {
	Key     Axis
	Across  *Axis
	Cell    Column   // of a matrix
	Columns []Column // in a matrix, their names are the keys across
	Rows    []Row
	Entries []Entry // of a list, until Number turns them into rows

	HasRows, HasColumns, IsList bool
}

// Axis is the key down a table or across a matrix. It has no At if the table has neither key nor roll.
type Axis struct {
	Quantity
	Roll, Modifier *tree.Node
	Thresholds     bool
}

// Column is a column.
type Column struct {
	Quantity
	Default, Formula *tree.Node
	Optional         bool
}

// Row is a row.
type Row struct {
	At    *tree.Node
	Cells []*tree.Node   // the key first; nil for a cell that a patch left unfilled
	House bool           // a patch added it, or changed its key
	Was   map[int]string // by position in Cells, what a patch replaced
}

// Key returns the row's first cell, or nil if it has none.
func (r Row) Key() *tree.Node {
	if len(r.Cells) == 0 {
		return nil
	}
	return r.Cells[0]
}

// Entry is a result in a list.
type Entry struct {
	At, Text *tree.Node
	Weight   int64 // from 1 to model.MaxSides
	House    bool
}

// Number turns the entries of a list into rows on one die.
func (t *Table) Number() {
	if len(t.Entries) == 0 {
		return
	}
	var last int64
	for _, entry := range t.Entries {
		key := tree.NewString(syntax.FormatRange(model.Range{Low: last + 1, High: last + entry.Weight}), entry.At)
		t.Rows = append(t.Rows, Row{At: entry.At, Cells: []*tree.Node{key, entry.Text}, House: entry.House})
		last += entry.Weight
	}
	die := "d" + strconv.FormatInt(last, 10)
	if last == 66 || last == 666 { // which would read as digits
		die = "d[1.." + die[1:] + "]"
	}
	t.Key.Roll = tree.NewString(die, diag.Outside(t.Key.At))
	t.Entries, t.HasRows = nil, true
}

// KeyRanges parses a key that is a number or ranges.
func KeyRanges(key *tree.Node) (syntax.Ranges, *syntax.Error) {
	if key.Kind == tree.Int && key.Int >= -model.MaxKey && key.Int <= model.MaxKey {
		return syntax.Ranges{List: []model.Range{{Low: key.Int, High: key.Int}}}, nil
	}
	if !key.IsScalar() {
		return syntax.ParseRanges(key.Describe())
	}
	return syntax.ParseRanges(key.String())
}

// ReadZeros settles what 0 and 00 mean among the keys of a d10, d100 or d1000. They are the die's top face, and
// are changed to it, unless the keys plainly run from zero. Then it returns the die's sides.
func (a *Axis) ReadZeros(keys []syntax.Ranges) (fromZero int) {
	top := a.decimalSides()
	if top == 0 {
		return 0
	}
	var zero *model.Range
	zeroIsFirst, sawOne := false, false
	for _, key := range keys {
		for i, r := range key.List {
			switch {
			case r.High == model.NoHigh && zero != nil:
			case r.High >= top:
				return 0
			case r.Low == 0 && zero == nil:
				zero, zeroIsFirst = &key.List[i], !sawOne
			}
			sawOne = sawOne || r.Low == 1
		}
	}
	switch {
	case zero == nil:
	case zeroIsFirst || zero.High > 0:
		return int(top)
	default:
		*zero = model.Range{Low: top, High: top}
	}
	return 0
}

func (a *Axis) decimalSides() int64 {
	if a.Roll == nil || a.Modifier.Get("min") != nil && a.Modifier.Get("min").Int < 0 {
		return 0
	}
	parsed, _ := syntax.ParseExpr(a.Roll.Text)
	dice, ok := parsed.(*syntax.Dice)
	if !ok || dice.Die.Low != 1 || dice.Die.Explode || dice.Keep.Rule != model.KeepAll {
		return 0
	}
	if count, ok := dice.Count.(*syntax.Int); dice.Count != nil && (!ok || count.Value != 1) {
		return 0
	}
	if sides := int64(dice.Die.Sides); sides == 10 || sides == 100 || sides == 1000 {
		return sides
	}
	return 0
}
