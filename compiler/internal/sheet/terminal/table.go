package terminal

import (
	"sort"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

const gap = "  "

// widestPadding stops one huge cell from padding every other row to its width.
const widestPadding = 200

func (w *writer) table(t *doc.Table) {
	heads := make([]doc.Cell, len(t.Columns))
	for i, column := range t.Columns {
		heads[i].Text = column.Head.Text.InBold()
	}
	widths := w.widths(heads, t.Rows)
	for _, spans := range t.HeadSpans() {
		w.spans(spans, widths)
	}
	if t.HasHeads() {
		w.row(heads, t.Columns, widths)
		w.rule(widths)
	}
	for i, row := range t.Rows {
		if row.Heading != nil {
			if i > 0 {
				w.WriteByte('\n')
			}
			w.paragraph(doc.Paragraph{Text: row.Heading.InBold()})
		}
		w.row(row.Cells, t.Columns, widths)
	}
}

// spans writes a line of heads, each from the first of its columns. One that would run into the next starts a new line.
func (w *writer) spans(spans []doc.HeadSpan, widths []int) {
	text := ""
	for _, span := range spans {
		start := total(widths[:span.From], widestPadding+w.Width) + len(gap)
		if text != "" && uniseg.StringWidth(text) >= start {
			w.endLine(text)
			text = ""
		}
		text += strings.Repeat(" ", start-uniseg.StringWidth(text)) + Safe(span.Text)
	}
	w.endLine(text)
}

// widths gives each column the width of its content, and narrows the widest until the table fits.
func (w *writer) widths(heads []doc.Cell, rows []doc.Row) []int {
	widths := make([]int, len(heads))
	measure := func(cells []doc.Cell) {
		for i, cell := range cells {
			for _, l := range w.wrap(cell.Shown(), 0) {
				widths[i] = max(widths[i], l.width)
			}
		}
	}
	measure(heads)
	for _, row := range rows {
		measure(row.Cells)
	}
	most := widestPadding
	if w.Width > 0 {
		most = narrowest + sort.Search(w.Width, func(extra int) bool { return total(widths, narrowest+extra+1) > w.Width })
	}
	for i := range widths {
		widths[i] = max(min(widths[i], most), 1)
	}
	return widths
}

func total(widths []int, most int) int {
	sum := len(gap) * (len(widths) - 1)
	for _, width := range widths {
		sum += min(width, most)
	}
	return sum
}

func (w *writer) rule(widths []int) {
	rules := make([]string, len(widths))
	for i, width := range widths {
		rules[i] = strings.Repeat("─", width)
	}
	style := ""
	if w.Color {
		style = faint
	}
	w.endLine(paint(strings.Join(rules, gap), style))
}

func (w *writer) row(cells []doc.Cell, columns []doc.Column, widths []int) {
	wrapped := make([][]line, len(cells))
	height := 0
	for i, cell := range cells {
		wrapped[i] = w.wrap(cell.Shown(), min(widths[i], w.Width))
		height = max(height, len(wrapped[i]))
	}
	parts := make([]string, len(cells))
	for y := range height {
		for i, lines := range wrapped {
			var l line
			if y < len(lines) {
				l = lines[y]
			}
			parts[i] = columns[i].Align.Pad(l.text, widths[i]-l.width)
		}
		w.endLine(strings.Join(parts, gap))
	}
}
