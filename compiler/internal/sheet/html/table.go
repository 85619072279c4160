package html

import (
	"fmt"
	"html/template"
	"strings"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// table is written here, and not by the template, which would take seconds over a large one.
func (w *writer) table(t *doc.Table) template.HTML {
	var out strings.Builder
	if isWordy(t) {
		out.WriteString(`<table class="wordy">`)
	} else {
		out.WriteString("<table>")
	}
	out.WriteString("\n<thead>")
	if t.Across != "" {
		fmt.Fprintf(&out, `<tr class="across"><td></td><th colspan="%d">%s</th></tr>`, len(t.Columns)-1, template.HTMLEscapeString(t.Across))
	}
	out.WriteString("<tr>")
	classes := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		classes[i] = columnClass(t, i)
		w.writeCell(&out, "th", ` scope="col"`, classes[i], column.Head)
	}
	out.WriteString("</tr></thead>\n<tbody>\n")
	for _, row := range t.Rows {
		out.WriteString("<tr>")
		w.writeCell(&out, "th", ` scope="row"`, classes[0], row.Cells[0])
		for i, cell := range row.Cells[1:] {
			w.writeCell(&out, "td", "", classes[i+1], cell)
		}
		out.WriteString("</tr>\n")
	}
	out.WriteString("</tbody>\n</table>")
	return template.HTML(out.String())
}

// columnClass aligns a column, and keeps it from wrapping if all its cells are short.
func columnClass(t *doc.Table, i int) string {
	class := [...]string{doc.Left: "", doc.Center: " c", doc.Right: " r"}[t.Columns[i].Align]
	if longestIn(t, i) > shortCell {
		return class
	}
	return class + " n"
}

func (w *writer) writeCell(out *strings.Builder, tag, attributes, class string, cell doc.Cell) {
	if cell.House {
		class += " house"
	}
	class += w.palette.classOf(cell)
	if class != "" {
		attributes += ` class="` + class[1:] + `"`
	}
	out.WriteString("<" + tag + attributes + ">")
	w.writeText(out, cell.Text)
	out.WriteString("</" + tag + ">")
}
