package shape

import (
	"fmt"
	"slices"

	"github.com/tablec/tablec/compiler/internal/importer/grid"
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
func (b block) nested(n nesting) []*draft {
	inner := group{keys: []int{n.labels}}
	for x := n.labels + 1; x < b.width; x++ {
		inner.results = append(inner.results, x)
	}
	outer := b
	outer.rows, outer.header.Cells = nil, append(slices.Clip(b.header.Cells[:min(n.labels, len(b.header.Cells))]), grid.Cell{})
	var drafts []*draft
	for i, from := range n.starts {
		run, top := b, b.rows[from]
		if run.rows = b.rows[from:]; i+1 < len(n.starts) {
			run.rows = b.rows[from:n.starts[i+1]]
		}
		d := run.draft(n.labels, inner)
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
