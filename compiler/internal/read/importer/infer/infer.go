// Package infer finds the tables in grids of cells: where each starts, which cells are its keys, and what is rolled on it.
// It reports only what is about the layout of the source. Gaps and overlaps are for the checker to find.
package infer

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// Table is one table, with every row as wide as Columns.
type Table struct {
	grid.Setting
	Title   string
	Parents []string // the headings above the title, the nearest last
	At      diag.Origin
	Key     Axis
	Across  *Axis       // of a matrix, whose Columns are ranges
	Columns []grid.Cell // blank where the source names none
	Rows    []Row

	DecimalCommas bool // 1,500 may mean one and a half
}

// Axis is what the keys of a table are.
type Axis struct {
	Kind     model.AxisKind // 0 in a list, whose rows have no keys
	Name     string
	Unit     string
	Dice     string
	Guessed  bool // the source names no dice
	Modifier model.Range
}

// Row is a key and its cells. A key that is a range is spelled as a rulebook would have it.
type Row struct {
	Key    grid.Cell
	Cells  []grid.Cell
	Remark string
}

// finder is the search of one file.
type finder struct {
	diags   *diag.List
	budget  *grid.Budget
	drafts  []*draft
	scratch []key
}

// Tables returns the tables in the grids of one file, in the order written.
func Tables(grids []*grid.Grid, budget *grid.Budget) []*Table {
	f := finder{diags: budget.Diags, budget: budget}
	for _, g := range grids {
		for _, s := range f.sections(g) {
			if !budget.Overdrawn() {
				f.section(s)
			}
		}
	}
	if budget.Overdrawn() {
		return nil
	}
	tables := make([]*Table, 0, len(f.drafts))
	for _, d := range f.drafts {
		if table := f.finish(d); len(table.Rows) > 0 {
			tables = append(tables, table)
		} else {
			f.reportHeaderOnly(d.Setting, d.at, append([]grid.Cell{d.head}, d.columns...))
		}
	}
	return tables
}

func (f *finder) section(s section) {
	const longestLead = 2000
	s.Lead = s.Lead[max(len(s.Lead)-longestLead, 0):]
	b := f.block(s)
	if len(b.rows) == 0 {
		f.reportHeaderOnly(b.Setting, b.at, b.header.Cells)
		return
	}
	for _, d := range f.groups(b) {
		if !f.budget.Spend(0, d.sharedText(), d.at) {
			return
		}
		if n := len(f.drafts); n == 0 || !f.joinHalves(f.drafts[n-1], d) {
			f.drafts = append(f.drafts, d)
		}
	}
}

// sharedText measures the titles and the header, which the source may have once for many tables.
func (d *draft) sharedText() int {
	bytes := len(d.Caption) + len(strings.Join(d.Headings, "")) + len(strings.Join(d.Remarks, "")) + len(d.part) + len(d.head.Plain)
	for _, column := range d.columns {
		bytes += len(column.Plain)
	}
	return bytes
}

func (f *finder) reportHeaderOnly(s grid.Setting, at diag.Origin, header []grid.Cell) {
	var names []string
	if s.Caption != "" {
		names = append(names, diag.Quote(s.Caption))
	}
	for _, note := range s.Notes {
		names = append(names, diag.Quote(note.Plain))
	}
	for _, cell := range header {
		if !cell.Blank() {
			names = append(names, diag.Quote(cell.Plain))
		}
	}
	if len(names) > 0 {
		f.unsure(at, "no rows follow %s, so that is left out", diag.Join(names, "and")).WithHint("a table needs a row below its header")
	}
}

// unsure reports a reading of the source that could be wrong.
func (f *finder) unsure(at diag.Origin, format string, args ...any) *diag.Diagnostic {
	return f.diags.Warnf(diag.ImportGuess, at, format, args...)
}
