package html

import (
	"slices"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// Rough sizes in characters. The browser does the real measuring.
const (
	cardWidth   = 44 // of a card in one column
	cellPadding = 2
	shortCell   = 10 // the longest that is kept on one line
	shortRange  = 13 // likewise, of a key such as 9,001–15,000
	wrappedCell = 22 // the least that longer text still reads well in
	wrappedHead = 7
)

func length(text doc.Text) int {
	n := 0
	for _, span := range text {
		n += utf8.RuneCountInString(span.Text)
	}
	return n
}

func longestIn(t *doc.Table, column int) int {
	longest := 0
	for _, row := range t.Rows {
		longest = max(longest, length(row.Cells[column].Text))
	}
	return longest
}

// isWordy reports whether a table ends in a column of long text, which the few before it would squeeze on a phone.
func isWordy(t *doc.Table) bool {
	last := len(t.Columns) - 1
	return t.HeadSpans() == nil && last >= 2 && last <= 4 && longestIn(t, last) > 2*cardWidth
}

// The classes of cards that are not of the usual width.
const (
	slim = "slim" // its table is so narrow that its columns would drift apart
	wide = "wide" // its table needs two columns
	full = "full"
	lone = "lone" // it is between wide cards, so on a page of two columns it takes both
)

// widthOf returns the class of a card with a table, or with nil.
func widthOf(t *doc.Table) string {
	if t == nil {
		return ""
	}
	width := 0
	for i, column := range t.Columns {
		width += max(min(length(column.Head.Text), wrappedHead), min(longestIn(t, i), wrappedCell)) + cellPadding
	}
	switch {
	case width > 2*cardWidth+cardWidth/2:
		return full
	case width > cardWidth+cardWidth/4+cellPadding || isWordy(t):
		return wide
	case width < cardWidth/2 && len(t.Columns) == 2 && t.Columns[1].Align != doc.Left:
		return slim
	}
	return ""
}

// markLoneCards leaves tables alone, whose columns would drift apart.
func markLoneCards(group []*card) {
	isBroad := func(i int) bool { return i < 0 || i == len(group) || group[i].width == wide || group[i].width == full }
	for i := range group {
		if group[i].Table == nil && isBroad(i-1) && isBroad(i+1) {
			group[i].width = lone
		}
	}
}

// linesOf guesses the height of a block in one column.
func linesOf(b *doc.Block) int {
	lines := 2
	for _, p := range slices.Concat(b.Intro, b.Steps, b.Footnotes) {
		lines += 1 + length(p.Text)/cardWidth + tableLines(p.Table)
	}
	return lines + tableLines(b.Table)
}

func tableLines(t *doc.Table) (lines int) {
	if t == nil {
		return 0
	}
	for _, row := range t.Rows {
		longest := 0
		for _, cell := range row.Cells {
			longest = max(longest, length(cell.Text))
		}
		lines += 1 + longest/cardWidth
	}
	return lines
}
