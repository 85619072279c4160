package grid

import (
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
)

// The limits of one import. They are below a rulebook's, since each cell is held as it stood in the file too.
const (
	MaxCells  = 1_250_000
	maxRows   = 300_000
	maxTables = 30_000
)

// Budget counts what an import has made, since merged cells and shared text can make a small file huge.
// Past a limit its methods report that, once, and return false.
type Budget struct {
	Diags                      *diag.List
	cells, bytes, rows, tables int
	overdrawn                  bool
}

// Spend counts cells and bytes of text.
func (b *Budget) Spend(cells, bytes int, at diag.Origin) bool {
	b.cells, b.bytes = b.cells+cells, b.bytes+bytes
	return b.within(b.cells, MaxCells, "cells than the limit of 1,250,000", at) &&
		b.within(b.bytes, source.MaxBytes, "text than the limit of 64 MiB", at)
}

// Admits reports whether so many more cells and rows are within the limits, without counting them.
// A reader asks before it allocates for them.
func (b *Budget) Admits(cells, rows int, at diag.Origin) bool {
	admits := b.Spend(cells, 0, at) && b.SpendRows(rows, at)
	b.cells, b.rows = b.cells-cells, b.rows-rows
	return admits
}

// SpendRows counts rows, each of which takes the memory of several cells.
func (b *Budget) SpendRows(rows int, at diag.Origin) bool {
	b.rows += rows
	return b.within(b.rows, maxRows, "rows than the limit of 300,000", at)
}

// SpendTable counts a table.
func (b *Budget) SpendTable(at diag.Origin) bool {
	b.tables++
	return b.within(b.tables, maxTables, "tables than the limit of 30,000", at)
}

func (b *Budget) within(spent, most int, past string, at diag.Origin) bool {
	if spent > most && !b.overdrawn {
		b.overdrawn = true
		b.Diags.Errorf(diag.Limit, at, "this import has more %s", past).WithHint("import fewer or smaller tables at a time")
	}
	return !b.overdrawn
}

// Overdrawn reports whether a limit was passed.
func (b *Budget) Overdrawn() bool { return b.overdrawn }
