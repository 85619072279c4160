package model

import (
	"math"
	"slices"
	"sort"

	"github.com/tablec/tablec/compiler/internal/base/diag"
)

// Table is rows found by a key. Rows[i] belongs to Key.Keys[i], in the order written.
type Table struct {
	Item
	Outer   []*Axis // the keys before Key, if it has several. Like Key, each then has a key for every row, and cannot Find: Index does
	Key     *Axis
	Across  *Axis     // set in a matrix, where a row has a cell for each of its keys
	Columns []*Column // a matrix has one, which describes every cell
	Rows    []Row
	IsList  bool // written as `entries`

	Index *Index // set where there are Outer keys

	Headless bool   // a Plain table whose columns have no names
	Heads    []Head // by position in a row; nil if all are zero
	Headings []Heading
	Notes    []Footnote
	Marks    Marks // on the title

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
	Marks  Marks
	House  bool  // it differs from the base
	Was    *Cell // the cell that the base has, if it differs; see Column.Was for its type
}

// Column describes the cells of a column.
type Column struct {
	Name
	Type     Type // never a RowKind or Record. The items of a List may also be Text, without braces, or dice
	Unit     string
	Signed   bool
	Min, Max *Value // what the cells were held to, or nil
	Optional bool   // cells may be empty; a List is never so, but may have no items
	Grouped  bool   // numbers print with a separator of thousands, as they were written
	Formula  string // as written, if the cells are computed
	Wide     bool   // some cell IsWide, so no procedure reads the column
	House    bool
	Was      *Column // the same column of the base, whether or not it differs; or nil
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
	Plain                          // none: the table is only printed. Its Keys have no more than House and Origin
)

// Axis is the keys down a table, or across a matrix.
type Axis struct {
	Kind    AxisKind
	Name    // of a Rolled key that has none, Label is "" and ID is "key" or "across"
	Type    Type
	Unit    string
	Signed  bool
	Dice    *Dice // of a Rolled key
	Keys    []Key
	Align   Align
	Marks   Marks // on its name
	Grouped bool  // as of a Column
	Was     *Axis // that of the base, if house rules changed its name, unit or dice

	// Numbers is set on a Named key whose names are all ranges, as "13-15" is, or all rising ratios.
	// It is the same keys as Bands or Thresholds, so that a number finds them too.
	Numbers *Axis

	// The first or the last of Thresholds was written open, as "1:3 or less" or "6:1+". All below the first then finds it.
	// After "<1:2" the second is 1:2 as well, and is the one that 1:2 finds.
	OpenBelow, OpenAbove bool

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
	Value  Value   // of the other kinds
	Marks  Marks
	Digits uint8  // 2 if written as "01-05" or "96-00" (where 100 prints as 00), 3 for "001"; else 0
	Repeat bool   // of an Outer key: the row is in the same group as the row above, so the key does not print again
	House  bool   // a house rule added the row, or changed its range
	Was    *KeyAt // the key that it had, if it is changed
	Origin diag.Origin
}

// KeyAt is the key at a position on an axis.
type KeyAt struct {
	Axis  *Axis
	Index int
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
func (a *Axis) IsNumeric() bool { return a.Kind == Rolled || a.Kind == Bands || a.Kind == Thresholds }

// Find returns the position of the key that holds a value of the axis's type.
func (a *Axis) Find(key Value) (index int, found bool) {
	switch a.Kind {
	case Named, Typed:
		return a.ByValue[key.N], a.ByValue[key.N] >= 0
	case Thresholds:
		above := sort.Search(len(a.Keys), func(i int) bool { return Compare(a.Keys[i].Value, key) > 0 })
		return max(above-1, 0), above > 0 || a.OpenBelow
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

// CanRoll reports whether a RollOn can roll the table with nothing more given: its key is Rolled, as is any key across.
func (t *Table) CanRoll() bool {
	return t.Outer == nil && t.Key.Kind == Rolled && (t.Across == nil || t.Across.Kind == Rolled)
}

// Down returns the keys down the table, of which a Plain one has none.
func (t *Table) Down() []*Axis {
	if t.Key.Kind == Plain {
		return nil
	}
	return append(slices.Clip(t.Outer), t.Key)
}

// Axes returns the keys down, and in a matrix then the key across.
func (t *Table) Axes() []*Axis {
	if t.Across == nil {
		return t.Down()
	}
	return append(t.Down(), t.Across)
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
