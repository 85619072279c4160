package model

import (
	"math"
	"sort"

	"github.com/tablec/tablec/compiler/internal/base/diag"
)

// Table is rows found by a key. Rows[i] belongs to Key.Keys[i], in the order written.
type Table struct {
	Item
	Key     *Axis
	Across  *Axis     // set in a matrix, where a row has a cell for each of its keys
	Columns []*Column // a matrix has one, which describes every cell
	Rows    []Row
	IsList  bool // written as `entries`

	Weights []int64 // by row, how many outcomes of the dice give it; set only if some text draws `distinct` from it
}

// Row is the cells of a row, without its key.
type Row struct {
	Cells []Cell
}

// Cell is a value with its place.
type Cell struct {
	Value  Value
	Origin diag.Origin
	House  bool   // a house rule set it
	Was    string // what it held before that, as written
}

// Column describes the cells of a column.
type Column struct {
	Name
	Type     Type // never a RowKind, Record or List
	Unit     string
	Signed   bool
	Min, Max *Value // what the cells were held to, or nil
	Optional bool   // cells may be empty
	Formula  string // as written, if the cells are computed
	Wide     bool   // some cell IsWide, so no procedure reads the column
	House    bool
	Origin   diag.Origin
}

// AxisKind is a kind of key.
type AxisKind uint8

// The kinds of key.
const (
	Rolled     AxisKind = iota + 1 // ranges that cover the totals of Dice
	Bands                          // ranges of an int
	Thresholds                     // each row's lowest value, rising; an Int or a Fraction
	Named                          // names, which declare Type.Enum in the order of the keys
	Typed                          // every value of an enum or of bool, in any order
)

// Axis is the keys down a table, or across a matrix.
type Axis struct {
	Kind   AxisKind
	Name   // of a Rolled key that has none, Label is "" and ID is "key" or "across"
	Type   Type
	Unit   string
	Signed bool
	Dice   *Dice // of a Rolled key
	Keys   []Key

	Min, Max *Value // what the keys were held to, or nil
	Modifier Range  // of a Rolled key: the modifiers that the keys were shown to cover

	// Spans of a Rolled or Bands key: sorted, and apart from one another.
	Spans []Span
	// ByValue gives, for a Named or Typed key, the position in Keys by Value.N.
	ByValue []int
}

// Key is the key of one row, or of one column of a matrix.
type Key struct {
	Ranges []Range // of a Rolled or Bands key, as written
	Digits int     // 2 if written as "01-05" or "96-00" (where 100 prints as 00), 3 for "001"; else 0
	Value  Value   // of the other kinds
	House  bool    // a house rule added the row, or changed its range
	Origin diag.Origin
}

// The ends of open ranges.
const (
	NoLow  = math.MinInt64
	NoHigh = math.MaxInt64
)

// Range is the whole numbers from Low to High, both included.
type Range struct {
	Low, High int64
}

// Span is a range and the position of the key that holds it.
type Span struct {
	Range
	Index int
}

// IsNumeric reports whether the key is a number, which may find no row.
func (a *Axis) IsNumeric() bool { return a.Kind != Named && a.Kind != Typed }

// Find returns the position of the key that holds a value of the axis's type.
func (a *Axis) Find(key Value) (index int, found bool) {
	switch a.Kind {
	case Named, Typed:
		return a.ByValue[key.N], true
	case Thresholds:
		above := sort.Search(len(a.Keys), func(i int) bool { return Compare(a.Keys[i].Value, key) > 0 })
		return above - 1, above > 0
	}
	span := a.spanAtOrBelow(key.N)
	return span.Index, span.Low <= key.N && key.N <= span.High
}

// Stretch returns the position for a modified roll: past either end that end's row, and between rows the row below.
func (a *Axis) Stretch(total int64) int { return a.spanAtOrBelow(total).Index }

func (a *Axis) spanAtOrBelow(n int64) Span {
	above := sort.Search(len(a.Spans), func(i int) bool { return a.Spans[i].Low > n })
	return a.Spans[max(above-1, 0)]
}

// CanRoll reports whether the table can be rolled with nothing more given: all its keys are Rolled.
func (t *Table) CanRoll() bool {
	return t.Key.Kind == Rolled && (t.Across == nil || t.Across.Kind == Rolled)
}

// Axes returns the key, and in a matrix the key across.
func (t *Table) Axes() []*Axis {
	if t.Across == nil {
		return []*Axis{t.Key}
	}
	return []*Axis{t.Key, t.Across}
}

// ColumnOf returns the column that describes the cell at a position in a row.
func (t *Table) ColumnOf(cell int) *Column {
	if t.Across != nil {
		return t.Columns[0]
	}
	return t.Columns[cell]
}

// HasBraces reports whether any cell has text to expand.
func (t *Table) HasBraces() bool {
	for _, row := range t.Rows {
		for _, cell := range row.Cells {
			if cell.Value.Parts() != nil {
				return true
			}
		}
	}
	return false
}
