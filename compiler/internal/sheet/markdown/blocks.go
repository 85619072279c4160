package markdown

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// paragraphs writes running text and lists.
func (w *writer) paragraphs(all []doc.Paragraph) string {
	var out strings.Builder
	var indents []string // of the text of each open list item
	for i, p := range all {
		indents = indents[:min(p.Depth, len(indents))]
		quote := ""
		if p.Quoted {
			quote = "> "
		}
		margin, lead := strings.Join(indents, "")+quote, ""
		if p.Quoted && (p.Marker != "" || i > 0 && all[i-1].Quoted) {
			margin = quote + strings.Join(indents, "") // the list is inside the quotation
		}
		if i > 0 {
			out.WriteString(separator(all[i-1], p))
		}
		switch {
		case p.Marker == "":
		case isLettered(p.Marker):
			// Markdown has no such list. Its items are paragraphs, which spaces would turn into code.
			lead = strings.Repeat("&emsp;", count(indents, "")) + p.Marker + " "
			indents = append(indents, "")
		default:
			lead = strings.Replace(p.Marker, doc.Bullet, "-", 1) + " "
			indents = append(indents, strings.Repeat(" ", len(lead)))
		}
		out.WriteString(margin + lead + strings.ReplaceAll(w.paragraph(p), "\n", "\n"+margin))
	}
	return out.String()
}

func (w *writer) paragraph(p doc.Paragraph) string {
	const deepest = 6
	switch {
	case p.Table != nil:
		return w.table(p.Table)
	case p.Rule:
		return "* * *"
	case p.Heading > 0:
		return strings.Repeat("#", min(max(p.Heading, w.level+1), deepest)) + " " + closed(w.text(p.Text))
	}
	return guardStart(w.text(p.Text))
}

func isLettered(marker string) bool {
	return marker != "" && marker != doc.Bullet && !isDigit(marker[0])
}

func count(all []string, wanted string) (n int) {
	for _, s := range all {
		if s == wanted {
			n++
		}
	}
	return n
}

// separator keeps a list tight, except where Markdown would run an item into the line above.
func separator(above, p doc.Paragraph) string {
	interrupts := p.Depth <= above.Depth || p.Marker == doc.Bullet || p.Marker == "1."
	switch {
	case above.Marker != "" && p.Marker != "" && interrupts && !isLettered(above.Marker) && !isLettered(p.Marker) && above.Quoted == p.Quoted:
		return "\n"
	case above.Quoted && p.Quoted:
		return "\n>\n"
	}
	return "\n\n"
}

// steps writes a numbered list. If some steps are left out or lettered, it can't be one, since Markdown would number them afresh.
func (w *writer) steps(b *doc.Block) string {
	last := len(b.Steps)
	followsList := len(b.Intro) > 0 && strings.HasSuffix(b.Intro[len(b.Intro)-1].Marker, ".")
	if last == 0 || b.Steps[0].Marker == "" || b.Steps[last-1].Marker == strconv.Itoa(last)+"." && !followsList {
		return w.paragraphs(b.Steps)
	}
	lines := make([]string, last)
	for i, step := range b.Steps {
		lines[i] = strings.Repeat("&emsp;", step.Depth) + "**" + step.Marker + "** " + w.text(step.Text)
	}
	return strings.Join(lines, "\n\n")
}

// footnotes writes a quotation, which sets them apart from the rules.
func (w *writer) footnotes(all []doc.Paragraph) string {
	lines := make([]string, len(all))
	for i, note := range all {
		marker := escape(note.Marker)
		if strings.ContainsFunc(note.Marker, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) }) {
			marker = "<sup>" + marker + "</sup>"
		}
		lines[i] = "> " + guardStart(strings.TrimSpace(marker+" "+w.text(note.Text)))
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
	addLine(func(i int) doc.Text { return headOf(t.Columns[i]) })
	for _, row := range t.Rows {
		if row.Heading != nil {
			alone := make([]doc.Text, len(widths))
			alone[0] = row.Heading.InBold()
			addLine(func(i int) doc.Text { return alone[i] })
		}
		addLine(func(i int) doc.Text { return row.Cells[i].Shown() })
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

// headOf puts a column's group before its name, since no cell in Markdown spans several columns.
func headOf(column doc.Column) doc.Text {
	if column.Group == "" {
		return column.Head.Text
	}
	return slices.Concat(doc.Plain(column.Group+": "), column.Head.Text)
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
