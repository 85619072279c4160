package markdown

import (
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// paragraphs writes running text and lists.
func (w *writer) paragraphs(all []doc.Paragraph) string {
	var out strings.Builder
	var indents []string // of the text of each open list item
	for i, p := range all {
		indents = indents[:min(p.Depth, len(indents))]
		if i > 0 {
			out.WriteString(separator(all[i-1], p))
		}
		out.WriteString(strings.Join(indents, ""))
		if p.Marker != "" {
			marker := strings.Replace(p.Marker, doc.Bullet, "-", 1) + " "
			out.WriteString(marker)
			indents = append(indents, strings.Repeat(" ", len(marker)))
		}
		out.WriteString(guardStart(w.text(p.Text)))
	}
	return out.String()
}

// separator keeps a list tight, except where Markdown would run an item into the line above.
func separator(above, p doc.Paragraph) string {
	interrupts := p.Depth <= above.Depth || p.Marker == doc.Bullet || p.Marker == "1."
	if above.Marker != "" && p.Marker != "" && interrupts {
		return "\n"
	}
	return "\n\n"
}

// steps writes a numbered list. If some steps are left out, it can't be one, since Markdown would number them afresh.
func (w *writer) steps(b *doc.Block) string {
	last := len(b.Steps)
	followsList := len(b.Intro) > 0 && strings.HasSuffix(b.Intro[len(b.Intro)-1].Marker, ".")
	if last == 0 || b.Steps[0].Marker == "" || b.Steps[last-1].Marker == strconv.Itoa(last)+"." && !followsList {
		return w.paragraphs(b.Steps)
	}
	lines := make([]string, last)
	for i, step := range b.Steps {
		lines[i] = "**" + step.Marker + "** " + w.text(step.Text)
	}
	return strings.Join(lines, "\n\n")
}

// footnotes writes a quotation, which sets them apart from the rules.
func (w *writer) footnotes(all []doc.Paragraph) string {
	lines := make([]string, len(all))
	for i, note := range all {
		lines[i] = "> " + guardStart(strings.TrimSpace(escape(note.Marker)+" "+w.text(note.Text)))
	}
	return strings.Join(lines, "\n>\n")
}

// widestPadding is the most that a column is padded to, so that one long cell doesn't stretch every line.
const widestPadding = 48

func (w *writer) table(t *doc.Table) string {
	widths := make([]int, len(t.Columns))
	lines := make([][]string, 0, len(t.Rows)+1)
	addLine := func(cell func(int) doc.Text) {
		line := make([]string, len(widths))
		for i := range line {
			line[i] = w.cell(cell(i))
			widths[i] = max(widths[i], min(displayWidth(line[i]), widestPadding), len(":-:"))
		}
		lines = append(lines, line)
	}
	addLine(func(i int) doc.Text { return t.Columns[i].Head.Text })
	for _, row := range t.Rows {
		addLine(func(i int) doc.Text { return row.Cells[i].Text })
	}
	var out strings.Builder
	for y, line := range lines {
		for i, cell := range line {
			out.WriteString("| " + t.Columns[i].Align.Pad(cell, widths[i]-displayWidth(cell)) + " ")
		}
		out.WriteString("|\n")
		if y == 0 {
			out.WriteString(delimiterRow(t.Columns, widths))
		}
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// cell escapes every pipe, since a table is split at them before even code is read.
func (w *writer) cell(text doc.Text) string { return strings.ReplaceAll(w.text(text), "|", `\|`) }

func delimiterRow(columns []doc.Column, widths []int) string {
	var out strings.Builder
	for i, column := range columns {
		ends := [...]string{doc.Left: "--", doc.Center: "::", doc.Right: "-:"}[column.Align]
		out.WriteString("| " + ends[:1] + strings.Repeat("-", widths[i]-2) + ends[1:] + " ")
	}
	return out.String() + "|\n"
}

func displayWidth(text string) int {
	width := 0
	for _, r := range text {
		if r >= 0x300 && r != '–' { // from here on, characters may combine or be wide
			return uniseg.StringWidth(text)
		}
		width++
	}
	return width
}
