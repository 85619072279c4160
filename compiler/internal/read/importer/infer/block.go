package infer

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tablec/tablec/compiler/internal/base/diag"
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
		b.Shown, b.rows = strings.ReplaceAll(joinedTexts(b.rows[0].Cells).Plain, "; ", " "), b.rows[1:]
		b.rows[0].Header = true
	}
	n := f.headerRows(b)
	if n > 1 && b.above.Cells == nil {
		b.above = sharedHeadings(b.rows[:n])
	}
	b.header, b.rows = joinedHeader(b.rows[:n]), b.rows[n:]
	f.checkWidths(b)
	b.width = max(widthOf(b.rows), len(b.header.Cells))
	b.joinEnds()
	return b
}

// takeLoneGroup takes off a top row that has only a heading over some of the later columns of an HTML table.
// Unless a title row came before, the table has its id from that heading, and its columns have theirs without it.
func (b *block) takeLoneGroup() grid.Row {
	top := b.rows[0]
	n, first := top.Filled()
	if b.of.Separator != "" || n != 1 || first == 0 || !top.Cell(first+1).Copied || len(b.rows) < 3 || readKey(b.rows[1].Cell(0)).isRange() {
		return grid.Row{}
	}
	b.entitle(top.Cell(first).Plain)
	rows := columnsOf(b.rows, stripsOf(b.rows[1:]))
	b.rows = rows[1:]
	return rows[0]
}

// hasTitleForHeader reports whether the top row is a title over the real header. Where a table can have no caption,
// people type one into the header's first cell, or let it run on through several.
func (b block) hasTitleForHeader() bool {
	if len(b.rows) < 3 || !b.rows[0].Header || b.rows[1].Header || readKey(b.rows[0].Cell(0)).kind != word || isRollHeader(b.rows[0].Cell(0).Plain) {
		return false
	}
	top, header := b.rows[0], b.rows[1]
	overNumbers, lowers := 0, 0
	for x, cell := range header.Cells {
		if cell.Blank() || x > 0 && cell.Plain == header.Cells[x-1].Plain || top.Cell(x).Copied { // so the top row tells columns apart
			return false
		}
		overNumbers += count(!hasDigits(header.Cells[x:x+1]) && !startsLower(cell) && startsWithNumber().MatchString(b.rows[2].Cell(x).Plain))
		lowers += count(startsLower(cell))
	}
	filled, _ := top.Filled()
	words, short := top.Cells[:filled], top.Cell(len(header.Cells)-1).Blank()
	runsOn := !startsLower(top.Cells[0]) && slices.ContainsFunc(top.Cells, startsLower) && 3*lowers < len(header.Cells) ||
		slices.ContainsFunc(words[:max(filled-1, 0)], func(cell grid.Cell) bool { return strings.TrimRight(cell.Plain, ":,") != cell.Plain })
	if diceIn(header.Cell(0).Plain) != nil && profileOf(b.keys(0)[2:]).numeric() {
		return runsOn || (short || filled == 2) && !slices.ContainsFunc(words, grid.Cell.Blank) && !isRollHeader(header.Cell(1).Plain)
	}
	return readKey(header.Cell(0)).kind == word && (overNumbers > 0 && short && (filled == 1 || runsOn) || overNumbers > 1 && runsOn)
}

func startsLower(cell grid.Cell) bool {
	return strings.IndexFunc(cell.Plain, unicode.IsLower) == 0 && diceIn(cell.Plain) == nil
}

func widthOf(rows []grid.Row) int {
	width := 0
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

// headerRows returns how many rows at the top are the header.
func (f *finder) headerRows(b block) int {
	rows := b.rows
	first := readKey(rows[0].Cell(0))
	if len(rows) == 1 {
		return count(!first.isRange())
	}
	n := 1
	for n < min(len(rows)-1, 4) && continuesHeader(rows[n-1], rows[n], rows[n+1]) {
		n++
	}
	keyed := profileOf(b.keys(0)[1:]).numeric()
	switch {
	case b.across != nil, n > 1:
		return n
	case keyed:
		isEnd := first.worded && !rows[0].Header && startsWithNumber().MatchString(first.Plain)
		return count(first.kind == word && !isEnd || first.kind == empty || first.kind == dash && rows[0].Header)
	case rows[0].Header:
		return 1
	case widthOf(rows) == 1:
		return count(f.headsList(b))
	case b.of.Kind == grid.Sheet:
		return count(headsNumbers(rows[0], rows[1]) || !numberOverNumber(rows[0], rows[1]) || runsAcross(rows[0].Cells[1:]))
	}
	return count(isBoldRow(rows[0]) && !isBoldRow(rows[1]) || !hasDigits(rows[0].Cells) && headsNumbers(rows[0], rows[1]))
}

// continuesHeader reports whether a row names the columns under the headings that span them in the row above.
func continuesHeader(above, row, below grid.Row) bool {
	k, next := readKey(row.Cell(0)), readKey(below.Cell(0))
	named, _ := above.Filled()
	filled, _ := row.Filled()
	if k.isRange() || filled == 1 && row.Cell(1).Copied && named > 1 { // or it heads the first section
		return false
	} else if row.Header || isRollHeader(k.Plain) && (next.isRange() || next.worded) {
		return true
	}
	spans := slices.ContainsFunc(above.Cells[min(1, len(above.Cells)):], grid.Cell.Blank)
	full, tail := filled == len(row.Cells), max(len(row.Cells)-3, 0)
	switch {
	case !spans:
		return false
	case k.Copied, full && named > 0 && above.Cell(0).Blank() && (next.isRange() || 2*named < filled):
		return true
	case hasDigits(row.Cells):
		return full && tail > 0 && runsAcross(row.Cells[tail:]) && above.Cell(tail+1).Blank() && above.Cell(tail+2).Blank() && 2*named < filled
	}
	return k.kind == empty || full && headsNumbers(row, below) || filled > 1 && next.isRange() && above.Cell(1).Blank() && !row.Cell(1).Blank()
}

func (f *finder) headsList(b block) bool {
	first := b.rows[0].Cell(0)
	if b.of.Kind != grid.Sheet || isRollHeader(first.Plain) {
		return isRollHeader(first.Plain) && (isBoldRow(b.rows[0]) || b.of.Kind == grid.Sheet)
	}
	if b.Caption == "" {
		f.diags.Warnf(diag.ImportGuess, first.At, "%s is read as the heading of this list, and not as an entry", diag.Quote(first.Plain)).
			WithHint("if it is an entry, put a heading above it; a blank row below a heading settles it")
	}
	return b.Caption == ""
}

func numberOverNumber(row, next grid.Row) bool {
	for i, cell := range row.Cells {
		if readKey(cell).kind == number && readKey(next.Cell(i)).kind == number {
			return true
		}
	}
	return false
}

func isBoldRow(row grid.Row) bool {
	return !slices.ContainsFunc(row.Cells, func(c grid.Cell) bool {
		return !c.Blank() && !strings.HasPrefix(c.Markdown, "**") && !strings.HasPrefix(c.Markdown, "__")
	})
}

// joinedHeader makes one name of those that stand above one another, as "Damage" does over "Small" and "Large".
func joinedHeader(rows []grid.Row) grid.Row {
	header := grid.Row{Cells: make([]grid.Cell, widthOf(rows))}
	for x := range header.Cells {
		var names []grid.Text
		for _, row := range rows {
			cell := row.Cell(x)
			if len(names) == 0 || names[len(names)-1].Plain != cell.Plain {
				names = append(names, cell.Text)
				header.Cells[x].At = cell.At
			}
		}
		header.Cells[x].Text = grid.Join(" ", names...)
	}
	return header
}

// sharedHeadings returns, by column, the top cell of a header of several rows, where it stands over more columns than one.
func sharedHeadings(rows []grid.Row) grid.Row {
	top, bottom := rows[0], rows[len(rows)-1]
	shared := grid.Row{Cells: make([]grid.Cell, widthOf(rows))}
	for x, from := 1, 0; x < len(shared.Cells); x++ {
		if !top.Cell(x).Blank() || bottom.Cell(x).Blank() {
			from = x
		} else if from > 0 && !bottom.Cell(from).Blank() {
			shared.Cells[x-1], shared.Cells[x] = top.Cell(from), top.Cell(from)
		}
	}
	return shared
}

// checkWidths reports the few rows that run on past the header, or past most rows if there is none.
func (f *finder) checkWidths(b block) {
	if b.of.Width > 0 || len(b.rows) == 0 {
		return
	}
	lengths := make([]int, len(b.rows))
	for i, row := range b.rows {
		lengths[i] = len(row.Cells)
	}
	slices.Sort(lengths)
	if width := max(len(b.header.Cells), lengths[(len(lengths)-1)/2]); b.of.Separator != "" {
		f.foldExtraCells(b.rows, width, b.of.Separator)
	}
	for x := 2; x < widthOf(b.rows) && len(b.header.Cells) > 0; x++ {
		if y := slices.IndexFunc(b.rows, func(row grid.Row) bool { return !row.Cell(x).Blank() }); y >= 0 && b.header.Cell(x).Blank() {
			f.diags.Warnf(diag.RowWidth, b.rows[y].Cell(x).At, "this cell has no header above it, so it is kept in an extra column").
				WithHint("give the column a header, or move the cell")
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
			var texts []grid.Text
			for _, cell := range row.Cells[width-1:] {
				texts = append(texts, cell.Text)
			}
			row.Cells[width-1].Text = grid.Join(glue, texts...)
		}
		rows[i].Cells = row.Cells[:width]
	}
}
