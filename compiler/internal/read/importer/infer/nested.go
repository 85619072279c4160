package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// runsOf returns the first row of each run, if a column of keys starts over for each terrain, or each total of another die, named to its left.
func (b block) runsOf(column int) (starts []int) {
	var last key
	restarts := false
	for y, k := range b.keys(column) {
		for x := range column {
			cell := b.rows[y].Cell(x)
			isNew := !cell.Blank() && (len(starts) == 0 || cell.Plain != b.rows[starts[len(starts)-1]].Cell(x).Plain)
			if x == 0 && isNew {
				starts = append(starts, y)
			} else if len(starts) == 0 || isNew && starts[len(starts)-1] != y {
				return nil
			}
		}
		if k.isRange() && !k.isZero() {
			if last.isRange() && starts[len(starts)-1] == y {
				if k.Low > last.Low {
					return nil
				}
				restarts = restarts || k.Low < last.Low
			}
			last = k
		}
	}
	if !restarts || len(starts) == len(b.rows) {
		return nil
	}
	return append(starts, len(b.rows))
}

// nested returns drafts for each run and, if a roll chooses among the runs, one for that roll.
func (f *finder) nested(b block, column int, starts []int, groups []group) (drafts []*draft) {
	outer, chooser := b, group{keys: []int{0}}
	outer.rows, outer.header.Cells = nil, append(slices.Clip(b.header.Cells[:min(column, len(b.header.Cells))]), grid.Cell{})
	for x := range column {
		chooser.results = append(chooser.results, x+1)
	}
	chosen := column > 1 || b.column(0).numeric()
	for i, from := range starts[:len(starts)-1] {
		run, top := b, b.rows[from]
		run.rows = b.rows[from:starts[i+1]]
		var results []grid.Text
		for _, g := range groups {
			if !f.budget.SpendTable(b.at) || len(groups) > 1 && !f.budget.SpendRows(len(run.rows), b.at) {
				return nil
			}
			if chosen && len(run.rows) == 1 && !readKey(top.Cell(g.keys[0])).isRange() { // it needs no second roll
				results = append(results, joinedTexts("; ", pick(top, g.results)))
				continue
			}
			d := run.draft(g.keys[0], g)
			d.at, d.part = top.Cell(g.keys[0]).At, top.Cell(column-1).Plain
			if len(groups) > 1 {
				d.part = strings.TrimSuffix(d.part+", "+b.header.Cell(g.results[0]).Plain, ", ")
			}
			drafts, results = append(drafts, d), append(results, d.link())
		}
		cells := append(pick(top, chooser.keys), pick(top, chooser.results)...)
		cells[column] = grid.Cell{Text: grid.Join("; ", results...), At: top.Cell(column).At}
		outer.rows = append(outer.rows, grid.Row{Cells: cells})
	}
	if chosen {
		return append([]*draft{outer.draft(0, chooser)}, drafts...)
	}
	drafts[0].About, drafts[0].Notes = slices.Clip(b.About), slices.Clip(b.Notes)
	return drafts
}

// link makes a draft one that only another leads to, and returns the text that rolls on it.
func (d *draft) link() grid.Text {
	d.disown()
	d.Anchors = []string{fmt.Sprintf("%p", d)} // never shown
	var text grid.Builder
	text.Link(grid.Link{Target: d.Anchors[0]}, d.part)
	return text.Text()
}

// subtables takes out of a draft the runs of rows that start again from 1 and are a whole die, as those indented under a row are.
// It returns the draft as it is unless every row then has its place, and the outer table goes on after one of them.
func (f *finder) subtables(whole *draft) []*draft {
	if len(whole.keys) == 0 || len(whole.columns) == 0 || whole.across != nil || !slices.ContainsFunc(whole.keys[1:], func(k key) bool { return k.isRange() && k.Low == 1 }) {
		return []*draft{whole}
	}
	profileOf(whole.keys) // to settle 00
	last := func(d *draft) key { return d.keys[len(d.keys)-1] }
	isDie := func(d *draft) bool {
		roll, ok := commonDice(nil, profileOf([]key{d.keys[0], last(d)}))
		d.head.Plain = roll.text
		return ok && len(d.keys) > 1
	}
	outer, resumed := *whole, false
	outer.keys, outer.cells = whole.keys[:1:1], whole.cells[:1:1]
	all, open := []*draft{&outer}, []*draft{&outer}
	for i, k := range whole.keys[1:] {
		n := len(open) - 1
		if k.isRange() && k.Low == 1 && n < 3 && f.budget.SpendTable(k.At) {
			inner, parent := *whole, open[n]
			row := slices.Clone(parent.cells[len(parent.cells)-1])
			inner.keys, inner.cells, inner.at, inner.part = nil, nil, k.At, diag.Cut(row[0].Plain)
			inner.remark("In the source these rows stand under “%s”, and their die is inferred from the ranges.", inner.part)
			row[0].Text = grid.Join(": ", row[0].Text, inner.link())
			parent.cells = append(slices.Clone(parent.cells[:len(parent.cells)-1]), row)
			all, open, n = append(all, &inner), append(open, &inner), n+1
		} else {
			for ; n > 0 && (!k.follows(last(open[n])) || k.follows(last(open[n-1])) && isDie(open[n])); n-- {
				open, resumed = open[:n], true
			}
			if !k.isRange() || !k.follows(last(open[n])) {
				return []*draft{whole}
			}
		}
		open[n].keys, open[n].cells = append(open[n].keys, k), append(open[n].cells, whole.cells[i+1])
	}
	if !resumed || !isRollHeader(whole.head.Plain) || slices.ContainsFunc(all[1:], func(d *draft) bool { return !isDie(d) }) {
		return []*draft{whole}
	}
	return all
}
