package present

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

// tableWriter makes the grid of one table.
type tableWriter struct {
	*presenter
	source *model.Table
	grid   *doc.Table

	keys    []keyColumn
	formats []format    // by position in a row
	noted   model.Marks // the footnotes that something printed points to
}

func (p *presenter) table(block *doc.Block, t *model.Table) {
	w := tableWriter{presenter: p, source: t, grid: &doc.Table{}}
	w.addKeyHeads()
	if t.Across != nil {
		w.addAcross(block)
	} else {
		w.addColumns()
	}
	w.addRows(p.chanceColumn(block, w.grid, t))
	w.addNotes(block)
	block.Die = p.dieOf(t)
	if len(w.grid.Rows) > 0 {
		block.Table = w.grid
	}
	w.grid.Excerpt = len(w.grid.Rows) < len(t.Rows)
}

func (s Speller) dieOf(t *model.Table) string {
	var dice []string
	for _, axis := range t.Axes() {
		if isRolled(axis) {
			dice = append(dice, s.Dice(axis.Dice))
		}
	}
	return strings.Join(dice, ", ")
}

func isRolled(axis *model.Axis) bool { return axis != nil && axis.Kind == model.Rolled }

// addRows adds the rows, or on a handout those that differ. chances has a last cell for each, or is nil.
func (w *tableWriter) addRows(chances []string) {
	t, changesOnly := w.source, w.showsOnlyChanges(&w.source.Item)
	w.grid.Rows = make([]doc.Row, 0, len(t.Rows))
	headings := t.Headings
	var section []model.Heading // over this row, if they have yet to print
	sameKeys := 0               // how many of this row's keys are those of the last row printed
	for i := range t.Rows {
		above := 0
		for above < len(headings) && headings[above].Before == i {
			above++
		}
		if above > 0 {
			section, headings, sameKeys = headings[:above], headings[above:], 0
		}
		sameKeys = min(sameKeys, repeatedKeys(t, i))
		if changesOnly && !w.rowDiffers(i) && !slices.ContainsFunc(section, func(h model.Heading) bool { return h.House }) {
			continue
		}
		row := doc.Row{Index: i, Heading: w.headingText(section), Cells: w.cells(i, sameKeys)}
		if chances != nil {
			row.Cells = append(row.Cells, doc.Cell{Text: w.shared.intern(doc.Plain(chances[i])), Origin: t.Key.Keys[i].Origin})
		}
		w.grid.Rows, section, sameKeys = append(w.grid.Rows, row), nil, len(t.Outer)
	}
}

// repeatedKeys counts the keys that a row has in common with the one above.
func repeatedKeys(t *model.Table, row int) (count int) {
	for count < len(t.Outer) && t.Outer[count].Keys[row].Repeat {
		count++
	}
	return count
}

func (w *tableWriter) headingText(headings []model.Heading) (text doc.Text) {
	for _, heading := range headings {
		if text != nil {
			text = append(text, doc.Span{Text: "\n"})
		}
		text = append(text, w.withNotes(w.sentence(model.Prose{Source: heading.Text}), heading.Marks)...)
		if heading.House {
			text = marked(text)
		}
	}
	return text
}

func (w *tableWriter) cells(row, sameKeys int) []doc.Cell {
	cells := make([]doc.Cell, 0, len(w.grid.Columns))
	for level, column := range w.keys {
		cell := w.keyCell(column, row, column.axis.Keys[row].Marks)
		cell.Repeats = level < sameKeys && column.axis.Keys[row].Marks == column.axis.Keys[row-1].Marks
		cell.Chip = cell.Color != nil && !cell.Repeats
		cells = append(cells, cell)
	}
	for j := range w.source.Rows[row].Cells {
		cells = append(cells, w.cell(row, j))
	}
	for j := range cells {
		cells[j].Text = w.shared.intern(cells[j].Text)
	}
	return cells
}

func (w *tableWriter) cell(row, j int) doc.Cell {
	c, f, column := w.source.Rows[row].Cells[j], w.formats[j], &w.grid.Columns[len(w.keys)+j]
	f.origin = c.Origin
	text := f.text(c.Value)
	cell := doc.Cell{Text: w.withNotes(text, c.Marks), Color: colorOf(c.Value, f.column.Type), Origin: c.Origin}
	cell.Chip = cell.Color != nil && f.chips
	if c.Value.Kind == model.Fraction && f.column.Type.Chance && f.column.Formula != "" {
		cell.Shade, _ = c.Value.Rat().Float64()
	}
	if !c.House || isNew(w.source, row, j) {
		return cell
	}
	cell = markedIf(true, cell)
	if w.changesOnly && c.Was != nil {
		cell.Text = w.withFormer(cell.Text, text, f.former(c.Was.Value))
		if column.Align == doc.Right {
			column.Align = doc.Center // the cell no longer ends in its last digit
		}
	}
	return cell
}

func colorOf(v model.Value, t model.Type) *doc.Color {
	if v.Kind != model.EnumKind {
		return nil
	}
	return parseColor(t.Enum.Values[v.N].Color)
}

// withNotes follows text with the marks of its footnotes.
func (w *tableWriter) withNotes(text doc.Text, marks model.Marks) doc.Text {
	if marks == 0 {
		return text
	}
	return append(slices.Clip(text), doc.Span{Text: w.markText(marks), Raised: true})
}

func (w *tableWriter) markText(marks model.Marks) string {
	w.noted |= marks
	var names []string
	for at := range marks.All() {
		names = append(names, inline.Label(w.source.Notes[at].Mark))
	}
	return strings.Join(names, ",")
}

// addNotes puts the table's own notes before the block's other footnotes. A handout has only those that it needs.
func (w *tableWriter) addNotes(block *doc.Block) {
	t := w.source
	onTitle := t.Marks
	if t.Across != nil {
		onTitle |= t.Across.Marks
	}
	block.Mark = w.markText(onTitle) + block.Mark
	var notes []doc.Paragraph
	for i, heading := range t.Headings {
		if heading.Before == len(t.Rows) { // no row stands under it
			notes = append(notes, doc.Paragraph{Text: w.headingText(t.Headings[i : i+1]).InBold(), Origin: heading.Origin})
		}
	}
	for i, note := range t.Notes {
		if w.showsOnlyChanges(&t.Item) && !note.Text.House && (note.Mark == "" || w.noted&(1<<i) == 0) {
			continue
		}
		text := w.sentence(note.Text)
		if note.Text.House {
			text = append(marked(text), w.formerText(note.Text)...)
		}
		notes = append(notes, doc.Paragraph{Marker: inline.Label(note.Mark), Text: text, Origin: note.Text.Origin})
	}
	block.Footnotes = append(notes, block.Footnotes...)
}
