package decl

import (
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// Table is the parts of a table.
type Table struct {
	Outer   []Axis // the keys before Key, if it has several
	Key     Axis
	Across  *Axis
	Cell    Column   // of a matrix
	Columns []Column // in a matrix, their names are the keys across
	Rows    []Row
	Entries []Entry // of a list, until Number turns them into rows

	Headings []Heading // once package check has taken them out of Rows
	Notes    []Footnote
	// Marks gives the names of the footnotes that Unmark has taken off a node.
	Marks map[*tree.Node][]*tree.Node

	HasRows, HasColumns, IsList bool
	// IsPlain means that it has neither key nor roll. Cells[0] of a row is then its first cell once more, to name it by.
	IsPlain bool
}

// Axis is the key down a table or across a matrix. It has no At if the table has neither key nor roll.
type Axis struct {
	Quantity
	Roll, Modifier *tree.Node
	Thresholds     bool
	Grouped        bool // its ranges were written with separators of thousands
	Align          *tree.Node
}

// Column is a column.
type Column struct {
	Quantity
	Default, Formula *tree.Node
	Group, Align     *tree.Node
	Optional, Many   bool
	// Unpatched is its cells as they were before each patch, so that an enum that they declare keeps its values in their order.
	Unpatched []*tree.Node
}

// Heading is the heading of a section, and the position of the row below it.
type Heading struct {
	Row
	Before int
}

// Footnote is a note below a table. One of a list has no Name.
type Footnote struct{ Name, Text *tree.Node }

// Row is a row, or the heading of a section, which has no keys and no cells.
type Row struct {
	At      *tree.Node
	Heading *tree.Node
	Outer   []*tree.Node // a key for each of Table.Outer, with those that "" repeats filled in; nil for one that is missing
	Cells   []*tree.Node // the key first; nil for a cell that a patch left unfilled
	House   bool         // a patch added it, or changed its key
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
	t.Key.Roll = tree.NewString(syntax.PlainDie(last), diag.Outside(t.Key.At))
	t.Entries, t.HasRows = nil, true
}
