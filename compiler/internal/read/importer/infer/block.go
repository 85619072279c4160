package infer

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// block is a section with its header told apart, and with its keys running down.
type block struct {
	section
	header  grid.Row // has no cells if there is none
	above   grid.Row // the headings that columns share
	width   int
	across  *dice // of a matrix
	scratch *[]key
}

func (f *finder) block(s section) block {
	if s.at == nil {
		s.at = s.rows[0].Cell(0).At
	}
	b := block{section: s, scratch: &f.scratch}
	if s.of.Kind == grid.Exact || s.of.Kind == grid.Listed {
		b.header, b.rows, b.width = s.rows[0], s.rows[1:], widthOf(s.rows)
		return b
	}
	titles := titlesOf(b.Setting)
	group := b.takeLoneGroup()
	switch {
	case b.rollsAlongRows():
		b.rows = transposed(b.rows)
		corner := &b.rows[0].Cells[0] // it names the rows, which are now tables, and not their results
		b.Remarks = append(slices.Clip(b.Remarks), "In the source this is a row under “"+corner.Plain+"”.")
		corner.Text = grid.Text{}
	case b.findMatrix():
	case b.isAcross():
		b.rows = transposed(b.rows)
		b.Remarks = append(slices.Clip(b.Remarks), "In the source the rolls run across the top.")
	case group.Cells != nil:
		b.above, b.Shown, b.rows[0].Header = group, titles[len(titles)-1], true
	case b.hasTitleForHeader():
		b.Shown, b.rows = joinedTexts(" ", b.rows[0].Cells).Plain, b.rows[1:]
		b.rows[0].Header = true
	}
	n := f.headerRows(b)
	f.doubtHeader(b, n)
	if n > 1 && b.above.Cells == nil {
		b.above = sharedHeadings(b.rows[:n])
	}
	b.header, b.rows = joinedHeader(b.rows[:n]), b.rows[n:]
	f.checkWidths(b)
	b.width = max(widthOf(b.rows), len(b.header.Cells))
	b.joinEnds()
	return b
}

func byLength(a, b grid.Row) int { return len(a.Cells) - len(b.Cells) }

func widthOf(rows []grid.Row) (width int) {
	for _, row := range rows {
		width = max(width, len(row.Cells))
	}
	return width
}

// keys reads a column as keys. The next call reuses the slice, which saves memory on a long table.
func (b block) keys(column int) []key {
	*b.scratch = slices.Grow((*b.scratch)[:0], len(b.rows))
	keys := (*b.scratch)[:len(b.rows)]
	for i, row := range b.rows {
		keys[i] = readKey(row.Cell(column))
	}
	return keys
}

// checkWidths reports the few rows that run on past the header, or past most rows if there is none.
func (f *finder) checkWidths(b block) {
	if b.of.Width > 0 || len(b.rows) == 0 {
		return
	}
	lengths := slice.Map(b.rows, func(row grid.Row) int { return len(row.Cells) })
	slices.Sort(lengths)
	if width := max(len(b.header.Cells), lengths[(len(lengths)-1)/2]); b.of.Separator != "" {
		f.foldExtraCells(b.rows, width, b.of.Separator)
	}
	for x := 2; x < widthOf(b.rows) && len(b.header.Cells) > 0; x++ {
		if y := slices.IndexFunc(b.rows, func(row grid.Row) bool { return !row.Cell(x).Blank() }); y >= 0 && b.header.Cell(x).Blank() {
			f.diags.Warnf(diag.RowWidth, b.rows[y].Cell(x).At, "this cell has no header above it, so it is kept in an extra column").
				WithHint("give each such column a header, or move its cells")
			return
		}
	}
}

// foldExtraCells reports cells past the table's width, and keeps their text in the last cell, where it most likely belongs.
func (f *finder) foldExtraCells(rows []grid.Row, width int, separator string) {
	hint, glue := `put the cell in "quotes" if it holds a `+separator, separator+" "
	switch separator {
	case "|":
		hint, glue = `write \| for a | inside a cell`, " | "
	case "\t":
		hint, glue = "take out the tab if it is inside a cell", " "
	}
	for i, row := range rows {
		if len(row.Cells) <= width {
			continue
		}
		if n, first := (grid.Row{Cells: row.Cells[width:]}).Filled(); n > 0 {
			f.diags.Errorf(diag.RowWidth, row.Cells[width+first].At, "this row has %d cells, but the table has %s", len(row.Cells), diag.Count(width, "column")).
				WithHint("%s, or add a column to the header", hint)
			row.Cells[width-1].Text = joinedTexts(glue, row.Cells[width-1:])
		}
		rows[i].Cells = row.Cells[:width]
	}
}
