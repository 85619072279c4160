package decl

import (
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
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
	// Unpatched is its cells as they were before each patch, so that an enum that they declare keeps its values in their order.
	Unpatched []*tree.Node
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
	t.Key.Roll = tree.NewString(syntax.PlainDie(last), diag.Outside(t.Key.At))
	t.Entries, t.HasRows = nil, true
}
