package html

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

func (w *writer) writeTable(out *strings.Builder, t *doc.Table) {
	const usualCell = 40
	out.Grow(usualCell * len(t.Rows) * len(t.Columns))
	out.WriteString(`<div class="grid"><div class="scroll"><table`)
	if isWordy(t) {
		out.WriteString(` class="wordy"`)
	}
	out.WriteString(">\n")
	classes := make([]string, len(t.Columns))
	for i := range t.Columns {
		classes[i] = columnClass(t, i)
	}
	w.writeHeads(out, t, classes)
	out.WriteString("<tbody>\n")
	keys := t.Keys()
	hasGroups := slices.ContainsFunc(t.Rows, func(row doc.Row) bool { return row.Cells[0].Repeats })
	for at, row := range t.Rows {
		if row.Heading != nil {
			if at > 0 {
				out.WriteString("</tbody><tbody>\n")
			}
			fmt.Fprintf(out, "<tr class=\"heading\"><th scope=\"rowgroup\" colspan=\"%d\"><span>%s</span></th></tr>\n", len(t.Columns), w.text(row.Heading))
		}
		out.WriteString("<tr")
		if hasGroups && at > 0 && row.Heading == nil && !row.Cells[0].Repeats {
			out.WriteString(` class="group"`)
		}
		if t.Excerpt {
			fmt.Fprintf(out, ` data-row="%d"`, row.Index)
		}
		out.WriteString(">")
		for i, cell := range row.Cells {
			if i < keys {
				w.writeCell(out, "th", ` scope="row"`, classes[i], cell)
			} else {
				w.writeCell(out, "td", "", classes[i], cell)
			}
		}
		out.WriteString("</tr>\n")
	}
	out.WriteString("</tbody>\n</table></div><i class=\"onward\"></i></div>\n")
}

func (w *writer) writeHeads(out *strings.Builder, t *doc.Table, classes []string) {
	lines := t.HeadSpans()
	if lines == nil && !t.HasHeads() {
		return
	}
	out.WriteString("<thead>")
	for i, spans := range lines {
		class, at := "above", 0
		if i == 0 && t.Across != "" {
			class += " across"
		}
		out.WriteString(`<tr class="` + class + `">`)
		for _, span := range spans {
			fmt.Fprintf(out, `%s<th scope="col" colspan="%d"><span>%s</span></th>`, strings.Repeat("<td></td>", span.From-at), span.To-span.From, escape(span.Text))
			at = span.To
		}
		out.WriteString(strings.Repeat("<td></td>", len(t.Columns)-at) + "</tr>")
	}
	out.WriteString("<tr>")
	for i, column := range t.Columns {
		w.writeCell(out, "th", ` scope="col"`, classes[i], column.Head)
	}
	out.WriteString("</tr></thead>\n")
}

// columnClass aligns a column, and keeps it from wrapping if all its cells are short.
func columnClass(t *doc.Table, i int) string {
	class := [...]string{doc.Left: "", doc.Center: " c", doc.Right: " r"}[t.Columns[i].Align]
	longest := shortCell
	if t.Columns[i].Key && t.Columns[i].Align == doc.Center { // a range, which would break at its dash
		longest = shortRange
	}
	if longestIn(t, i) > longest {
		return class
	}
	return class + " n"
}

func (w *writer) writeCell(out *strings.Builder, tag, attributes, class string, cell doc.Cell) {
	if cell.House {
		class += " house"
	}
	class += w.palette.classOf(cell)
	writeAll(out, "<", tag, attributes)
	if class != "" {
		writeAll(out, ` class="`, class[1:], `"`)
	}
	out.WriteString(">")
	if cell.Repeats { // unseen, but there for a search and a screen reader
		out.WriteString(`<span class="same">`)
	}
	if cell.Chip && cell.Color != nil {
		out.WriteString(`<i class="chip"></i>`)
	}
	w.writeText(out, cell.Text)
	if cell.Repeats {
		out.WriteString("</span>")
	}
	writeAll(out, "</", tag, ">")
}

func writeAll(out *strings.Builder, texts ...string) {
	for _, text := range texts {
		out.WriteString(text)
	}
}
