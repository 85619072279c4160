package layout

import (
	"cmp"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
)

// table is a grid, measured. It has no columns in a block that has no table.
type table struct {
	spans          [][]span // the lines of heads above the columns' own
	columns        []column
	rows           []row
	keys           int  // the columns that each part of a table that is too wide repeats
	longestHeading em   // the longest word in the headings of its sections
	matrix         bool // all its columns after the keys are alike
	grouped        bool // some rows share a name
	bare           bool // no column heads and no stripes
	own            bool // it is its item's table, and not one in its text
}

// span is a head over the columns from `from` up to `to`.
type span struct {
	text     text
	from, to int
}

type column struct {
	head  cell
	align doc.Align
	index int32 // in the document's table
	// Of all its cells, so that the pieces of a table agree.
	width, longest, mean em
}

type row struct {
	heading text // of the section that starts here
	cells   []cell
	named   []cell // if it repeats a name from above: its cells with that name, for the top of a page
	index   int32  // in the document's table
	joined  bool   // no fold comes between it and the row above
}

type cell struct {
	text   text
	source *doc.Cell // nil if the layout made it
	pageOf string    // in the contents: the item whose page number prints here
}

func (m *measurer) table(source *doc.Table, fallback diag.Origin) table {
	t := table{keys: max(source.Keys(), 1), matrix: source.Across != "", rows: make([]row, len(source.Rows))}
	for _, line := range source.HeadSpans() {
		var spans []span
		for _, s := range line {
			spans = append(spans, span{m.plain(s.Text, fonts.Bold, fallback), s.From, s.To})
		}
		t.spans = append(t.spans, spans)
	}
	for i := range source.Columns {
		c := &source.Columns[i]
		t.columns = append(t.columns, column{head: m.cell(&c.Head, fonts.Bold, fallback), align: c.Align, index: int32(i)})
	}
	for i := range source.Rows {
		r := m.row(source, i, fallback)
		t.rows[i], t.grouped, t.longestHeading = r, t.grouped || r.joined, max(t.longestHeading, r.heading.longest)
	}
	t.surveyColumns()
	return t
}

func (m *measurer) row(source *doc.Table, index int, fallback diag.Origin) row {
	from := &source.Rows[index]
	r := row{cells: make([]cell, len(source.Columns)), index: int32(index)}
	if from.Heading != nil {
		r.heading = m.text(from.Heading, fonts.Bold, fallback)
	}
	for i := range r.cells {
		style := fonts.Style(0)
		if source.Columns[i].Key && len(r.cells) > 1 {
			style = fonts.Bold
		}
		r.cells[i] = m.cell(&from.Cells[i], style, fallback)
	}
	for i := range source.Keys() {
		if !from.Cells[i].Repeats {
			continue
		}
		if r.named == nil {
			r.named, r.joined = slices.Clone(r.cells), i == 0 && index > 0
		}
		r.cells[i].text = text{}
	}
	return r
}

const (
	chipSize  em = 720
	afterChip em = 330
)

func (m *measurer) cell(source *doc.Cell, style fonts.Style, fallback diag.Origin) cell {
	c := cell{text: m.text(source.Text, style, cmp.Or(source.Origin, fallback)), source: source}
	if source.Chip && source.Color != nil && m.chips {
		chip := atom{look: &look{chip: source.Color}, width: chipSize, space: afterChip}
		c.text = newText(slices.Concat([]atom{chip}, c.text.atoms))
	}
	return c
}

func (t *table) surveyColumns() {
	for i := range t.columns {
		c := &t.columns[i]
		c.mean = 0
		for r := range t.rows {
			text := &t.rows[r].cells[i].text
			c.width, c.longest = max(c.width, text.width), max(c.longest, text.longest)
			c.mean += text.width
		}
		c.mean /= em(max(len(t.rows), 1))
	}
}

func (t *table) exists() bool { return len(t.columns) > 0 }

// slice returns a table of the keys and some of the other columns.
func (t *table) slice(from, to int) table {
	part := *t
	part.columns, part.rows, part.spans = slices.Concat(t.columns[:t.keys], t.columns[from:to]), slices.Clone(t.rows), nil
	for i := range part.rows {
		r := &part.rows[i]
		r.cells = slices.Concat(r.cells[:t.keys], r.cells[from:to])
		if r.named != nil {
			r.named = slices.Concat(r.named[:t.keys], r.named[from:to])
		}
	}
	moved := func(edge int) int { return min(edge, t.keys) + min(max(edge, from), to) - from }
	for _, line := range t.spans {
		var kept []span
		for _, s := range line {
			if moved(s.from) < moved(s.to) {
				kept = append(kept, span{s.text, moved(s.from), moved(s.to)})
			}
		}
		if kept != nil {
			part.spans = append(part.spans, kept)
		}
	}
	return part
}
