package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// nesting is a column of keys that starts over for each terrain, or each total of another die, named to its left.
type nesting struct {
	starts []int // the first row of each run
	labels int   // how many columns on the left hold one value for each run
}

func (b block) nestingOf(column int) (n nesting, ok bool) {
	if column == 0 {
		return n, false
	}
	var first, last key
	n.starts = []int{0}
	for y, k := range b.keys(column) {
		if !k.isRange() || k.isZero() {
			continue
		}
		if !first.isRange() {
			first = k
		} else if k.Low < last.Low && k.Low <= max(first.Low, 0)+2 {
			n.starts = append(n.starts, y)
		}
		last = k
	}
	for len(n.starts) > 1 && n.labels < column && b.labelsRuns(n.labels, n.starts) {
		n.labels++
	}
	return n, n.labels == column
}

// labelsRuns reports whether a column has a new value where each run starts, and no other.
func (b block) labelsRuns(column int, starts []int) bool {
	label := ""
	for y, row := range b.rows {
		cell := row.Cell(column)
		if _, isStart := slices.BinarySearch(starts, y); isStart == (cell.Blank() || cell.Plain == label) {
			return false
		} else if isStart {
			label = cell.Plain
		}
	}
	return true
}

// nested returns a draft for each run and, if a roll chooses among the runs, one for that roll.
func (f *finder) nested(b block, n nesting) []*draft {
	inner := group{keys: []int{n.labels}}
	for x := n.labels + 1; x < b.width; x++ {
		inner.results = append(inner.results, x)
	}
	outer := b
	outer.rows, outer.header.Cells = nil, append(slices.Clip(b.header.Cells[:min(n.labels, len(b.header.Cells))]), grid.Cell{})
	var drafts []*draft
	for i, from := range n.starts {
		if !f.budget.SpendTable(b.at) {
			return nil
		}
		d, top := n.run(b, i).draft(n.labels, inner), b.rows[from]
		anchor := fmt.Sprintf("%p", d) // never shown
		d.ID, d.Anchors, d.Notes, d.at, d.part = "", []string{anchor}, nil, top.Cell(n.labels).At, top.Cell(n.labels-1).Plain
		var link grid.Builder
		link.Link(grid.Link{Target: anchor}, d.part)
		outer.rows = append(outer.rows, grid.Row{Cells: append(slices.Clip(top.Cells[:n.labels]), grid.Cell{Text: link.Text(), At: d.at})})
		drafts = append(drafts, d)
	}
	if n.labels == 1 && !outer.column(0).numeric() {
		drafts[0].Notes = slices.Clip(b.Notes)
		return drafts
	}
	chooser := group{keys: []int{0}}
	for x := 1; x <= n.labels; x++ {
		chooser.results = append(chooser.results, x)
	}
	return append([]*draft{outer.draft(0, chooser)}, drafts...)
}

// run returns the part of a block that has the rows of one run.
func (n nesting) run(b block, i int) block {
	if i+1 < len(n.starts) {
		b.rows = b.rows[:n.starts[i+1]]
	}
	b.rows = b.rows[n.starts[i]:]
	return b
}

// nestedBeside reads groups that stand side by side, and all start over for each name in the first column.
func (f *finder) nestedBeside(b block, groups []group) (drafts []*draft, ok bool) {
	first := groups[0]
	if len(groups) < 2 || !slices.Equal(first.keys, []int{1}) || len(first.results) < 2 {
		return nil, false
	}
	n, ok := b.nestingOf(1)
	if !ok || slices.ContainsFunc(groups, func(g group) bool { return len(g.keys) != 1 || len(g.results) == 0 }) {
		return nil, false
	}
	groups[0].results = first.results[1:]
	for i, from := range n.starts {
		for _, g := range groups {
			run := n.run(b, i)
			if !f.budget.SpendTable(b.at) || !f.budget.SpendRows(len(run.rows), b.at) {
				return nil, true
			}
			d, top := run.draft(g.keys[0], g), b.rows[from]
			d.at, d.part = top.Cell(g.keys[0]).At, strings.TrimSuffix(top.Cell(0).Plain+", "+b.header.Cell(g.results[0]).Plain, ", ")
			if len(drafts) > 0 {
				d.Anchors, d.ID, d.Notes = nil, "", nil
			}
			drafts = append(drafts, d)
		}
	}
	return drafts, true
}
