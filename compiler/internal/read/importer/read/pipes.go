package read

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// pipeTables reads the lines of a paragraph as a table with the prose around it, if there is one.
func (p *page) pipeTables(lines []line) bool {
	if isBorder(lines[0]) {
		return p.boxedRows(lines)
	}
	first, width := p.findHeader(lines)
	if first < 0 {
		return p.headlessRows(lines)
	}
	top := first // MultiMarkdown has headers of several lines
	for top > max(first-2, 0) && strings.HasPrefix(lines[top-1].text, "|") && len(splitPipes(lines[top-1])) == width {
		top--
	}
	p.prose(lines[:top])
	g := &grid.Grid{Kind: grid.Marked, Width: width, Separator: "|"}
	for y, l := range lines[top : first+1] {
		g.Rows = append(g.Rows, p.pipeRow(l, g))
		g.Rows[y].Header = true
	}
	p.table(g, g.Rows[0].Cell(0).At)
	p.pipeRows(g, lines[first+2:])
	return true
}

var ruleCell = grid.Pattern(`^\s*:?-+:?\s*$`)

// findHeader returns the line that heads a table, or -1, and the table's number of columns.
func (p *page) findHeader(lines []line) (first, width int) {
	for i := 1; i < len(lines); i++ {
		if !isRule(lines[i].text) {
			continue
		}
		width = len(splitPipes(lines[i-1]))
		ruled := splitPipes(line{text: strings.ReplaceAll(lines[i].text, "+", "|")}) // as Org mode draws it
		if width > 0 && width <= len(ruled) && !slices.ContainsFunc(ruled, func(cell line) bool { return !ruleCell().MatchString(cell.text) }) {
			return i - 1, len(ruled)
		}
		if strings.Contains(lines[i-1].text, "|") {
			p.diags.Warnf(diag.ImportGuess, p.span(lines[i].from, lines[i].to()), "this line does not match the header above it, so a page would not show the table").
				WithHint("give it one --- for each cell of the header")
			return i - 1, width
		}
	}
	return -1, 0
}

func isRule(text string) bool {
	return strings.Contains(text, "|") && strings.ContainsAny(text, "-–—") && strings.Trim(text, "|-–—:+ \t") == ""
}

// headlessRows reads rows that have no header line: the rest of a table after a blank line, or a table as kramdown allows it.
func (p *page) headlessRows(lines []line) bool {
	for _, l := range lines[:min(2, len(lines))] {
		if !strings.HasPrefix(l.text, "|") || strings.Count(l.text, "|") < 2 {
			return false
		}
	}
	width := len(splitPipes(lines[0]))
	if g := p.last; g != nil && g.Width == width {
		g.Rows = append(g.Rows, grid.Row{})
		p.pipeRows(g, lines)
		return true
	}
	if len(lines) < 2 || width < 2 {
		return false
	}
	g := &grid.Grid{Kind: grid.Marked, Width: width, Separator: "|"}
	p.table(g, p.span(lines[0].from, lines[0].to()))
	p.pipeRows(g, lines)
	return true
}

func (p *page) pipeRows(g *grid.Grid, lines []line) {
	end := len(lines)
	for end > 0 && !strings.Contains(lines[end-1].text, "|") {
		end--
	}
	cells := 0
	for _, l := range lines[:end] {
		cells += max(strings.Count(l.text, "|")-strings.Count(l.text, `\|`)-1, 0)
	}
	if end > 0 && !p.budget.Admits(cells, end-1, p.span(lines[0].from, lines[0].from)) {
		return
	}
	for i, l := range lines[:end] {
		// A second rule starts another table, which may be wider. Lone dashes are only empty cells.
		if !isRule(l.text) || !strings.Contains(l.text, "---") && !strings.Contains(l.text, ":") {
			g.Rows = append(g.Rows, p.pipeRow(l, g))
		} else if i > 0 && i < end-1 && len(splitPipes(l)) > g.Width {
			g.Width = len(splitPipes(l))
		}
	}
	p.prose(lines[end:])
}

var keepsPipes = grid.Pattern("\\[\\[[^\\]]*\\]\\]|`[^`]*`")

// pipeRow reads the next row of a grid. In one that is too wide, a bar in a wiki link or in code parts no cells.
func (p *page) pipeRow(l line, g *grid.Grid) grid.Row {
	fields := splitPipes(l)
	if len(fields) > g.Width || strings.Contains(l.text, "[[") {
		l.text = keepsPipes().ReplaceAllStringFunc(l.text, func(kept string) string { return strings.ReplaceAll(kept, "|", " ") })
		fields = splitPipes(l)
	}
	row := grid.Row{Cells: make([]grid.Cell, 0, len(fields))}
	for _, field := range fields {
		field = p.line(field.from, field.to())
		cell := grid.Cell{Text: markdownText(field.text), At: p.span(field.from, field.to())}
		if formula, ok := strings.CutPrefix(strings.Trim(field.text, "`"), "dice:"); ok && len(g.Rows)+len(row.Cells) == 0 {
			cell.Text = grid.FromPlain("dice: " + obsidianDice(formula))
		} else if field.text == "^" && len(g.Rows) > 1 || field.text == "^^" && len(g.Rows) > 0 { // the cell above reaches down
			cell.Text, cell.Copied = g.Rows[len(g.Rows)-1].Cell(len(row.Cells)).Text, true
		}
		if !p.addCell(&row, cell) {
			break
		}
	}
	return row
}

func splitPipes(l line) []line {
	var fields []line
	start := 0
	for i := 0; i < len(l.text) && len(fields) <= grid.MaxCells; i++ {
		if l.text[i] == '|' && (i == 0 || l.text[i-1] != '\\') {
			if i > 0 {
				fields = append(fields, line{l.text[start:i], l.from + start})
			}
			start = i + 1
		}
	}
	if start < len(l.text) {
		fields = append(fields, line{l.text[start:], l.from + start})
	}
	return fields
}
