package read

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

func isBorder(l line) bool {
	return len(l.text) > 4 && l.text[0] == '+' && strings.Trim(l.text, "+-=: ") == ""
}

func corners(l line) int {
	if !isBorder(l) {
		return 0
	}
	return strings.Count(l.text, "+")
}

// withSpans repeats each cell of a boxed row that reaches past a corner of the border.
func (p *page) withSpans(row grid.Row, l, border line, width int) grid.Row {
	if len(row.Cells) == 0 || len(row.Cells) >= width || !p.budget.Spend(width, 0, row.Cells[0].At) {
		return row
	}
	var spread []grid.Cell
	drawn, x := []rune(l.text), -1
	for at, mark := range border.text[:len(border.text)-1] {
		switch {
		case mark != '+':
		case at < len(drawn) && drawn[at] == '|' || at == 0:
			x++
			spread = append(spread, row.Cell(x))
		default:
			spread = append(spread, grid.Cell{Text: row.Cell(x).Text, At: row.Cell(x).At, Copied: true})
		}
	}
	if x != len(row.Cells)-1 { // its bars are not in line with the corners
		return row
	}
	return grid.Row{Cells: spread}
}

// boxedRows reads a table drawn with +---+ around its rows, as Pandoc and many programs write them.
// Where most rows have a border of their own, the lines between two borders are one row.
func (p *page) boxedRows(lines []line) bool {
	rows := slices.DeleteFunc(slices.Clone(lines), isBorder)
	if len(rows) == 0 || !strings.HasPrefix(rows[0].text, "|") || !p.budget.Admits(0, len(rows), p.span(rows[0].from, rows[0].from)) {
		return false
	}
	const longestRow = 50
	finest := slices.MaxFunc(lines, func(a, b line) int { return cmp.Compare(corners(a), corners(b)) })
	g := &grid.Grid{Kind: grid.Marked, Width: max(corners(finest), strings.Count(rows[len(rows)/2].text, "|"), 2) - 1, Separator: "|"}
	wrapped := 0
	for i, l := range lines[1:] {
		if isBorder(l) {
			if len(g.Rows) > 0 && strings.Contains(l.text, "=") && i < len(lines)-2 {
				g.Rows[len(g.Rows)-1].Header = true
			}
			wrapped = 0
			continue
		}
		row := p.withSpans(p.pipeRow(l, g), l, finest, g.Width)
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
