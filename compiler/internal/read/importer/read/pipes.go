package read

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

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
	p.prose(lines[:first])
	g := &grid.Grid{Kind: grid.Marked, Width: width, Separator: "|"}
	g.Rows = append(g.Rows, p.pipeRow(lines[first], g))
	g.Rows[0].Header = true
	p.table(g, g.Rows[0].Cell(0).At)
	p.pipeRows(g, lines[first+2:])
	return true
}

func isBorder(l line) bool {
	return len(l.text) > 4 && l.text[0] == '+' && strings.Trim(l.text, "+-=: ") == ""
}

// boxedRows reads a table drawn with +---+ around its rows, as Pandoc and many programs write them.
// Where most rows have a border of their own, the lines between two borders are one row.
func (p *page) boxedRows(lines []line) bool {
	rows := slices.DeleteFunc(slices.Clone(lines), isBorder)
	if len(rows) == 0 || !strings.HasPrefix(rows[0].text, "|") || !p.budget.Admits(0, len(rows), p.span(rows[0].from, rows[0].from)) {
		return false
	}
	const longestRow = 50
	g := &grid.Grid{Kind: grid.Marked, Width: max(strings.Count(lines[0].text, "+"), strings.Count(rows[len(rows)/2].text, "|"), 2) - 1, Separator: "|"}
	wrapped := 0
	for i, l := range lines[1:] {
		if isBorder(l) {
			if len(g.Rows) > 0 && strings.Contains(l.text, "=") && i < len(lines)-2 {
				g.Rows[len(g.Rows)-1].Header = true
			}
			wrapped = 0
			continue
		}
		row := p.pipeRow(l, g)
		for len(row.Cells) > 0 && len(row.Cells) < g.Width && strings.Count(l.text, "|") == 2 && p.budget.Spend(1, 0, row.Cells[0].At) {
			row.Cells = append(row.Cells, grid.Cell{Text: row.Cells[0].Text, At: row.Cells[0].At, Copied: true})
		}
		first := row.Cell(0).Plain
		if wrapped > 0 && wrapped < longestRow && len(lines)-len(rows) > 3 && strings.IndexAny(first, "0123456789") != 0 && (first == "" || len(lines)-len(rows) > 4) {
			above := g.Rows[len(g.Rows)-1].Cells
			for x := range above {
				above[x].Text = grid.Join(" ", above[x].Text, row.Cell(x).Text)
			}
		} else {
			g.Rows = append(g.Rows, row)
		}
		wrapped++
	}
	p.table(g, p.span(rows[0].from, rows[0].to()))
	return true
}

// findHeader returns the line that heads a table, or -1, and the table's number of columns.
func (p *page) findHeader(lines []line) (first, width int) {
	for i := 1; i < len(lines); i++ {
		if !isRule(lines[i].text) {
			continue
		}
		width = columnsOf(lines[i-1].text, strings.ReplaceAll(lines[i].text, "+", "|")) // as Org mode draws it
		if width > 0 {
			return i - 1, width
		}
		if strings.Contains(lines[i-1].text, "|") {
			p.diags.Warnf(diag.ImportGuess, p.span(lines[i].from, lines[i].to()), "this line does not match the header above it, so a page would not show the table").
				WithHint("give it one --- for each cell of the header")
			return i - 1, len(splitPipes(lines[i-1]))
		}
	}
	return -1, 0
}

func isRule(text string) bool {
	return strings.Contains(text, "|") && strings.ContainsAny(text, "-–—") && strings.Trim(text, "|-–—:+ \t") == ""
}

// columnsOf asks goldmark whether two lines start a table. It is not given the rows, whose extra cells it would drop.
func columnsOf(header, rule string) int {
	const mostAsked = 10_000 // goldmark makes a node of each cell
	if width := max(strings.Count(header, "|"), strings.Count(rule, "|")); width > mostAsked {
		return width
	}
	source := []byte(header + "\n" + rule)
	document, paragraph := ast.NewDocument(), ast.NewParagraph()
	document.AppendChild(document, paragraph)
	paragraph.Lines().AppendAll([]text.Segment{text.NewSegment(0, len(header)), text.NewSegment(len(header)+1, len(source))})
	extension.NewTableParagraphTransformer().Transform(paragraph, text.NewReader(source), parser.NewContext())
	if table := document.FirstChild(); table != ast.Node(paragraph) {
		return table.FirstChild().ChildCount()
	}
	return 0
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
		} else if (field.text == "^" || field.text == "^^") && len(g.Rows) > 1 { // the cell above reaches down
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
