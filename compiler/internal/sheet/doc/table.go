package doc

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
)

// Table is a grid. Every row has a cell for each column.
type Table struct {
	Across  string // in a matrix, what the columns after the keys are values of; else ""
	Columns []Column
	Rows    []Row
	Excerpt bool // it has only some of its rows
}

// Column is the head of a column, and how its cells line up.
type Column struct {
	Head  Cell
	Align Align
	Key   bool   // its cells name their rows. Keys come first, and a plain table has none
	Group string // a head that it shares with its neighbours of the same Group, above their own
}

// Keys returns how many columns hold keys.
func (t *Table) Keys() int {
	keys := 0
	for keys < len(t.Columns) && t.Columns[keys].Key {
		keys++
	}
	return keys
}

// HasHeads reports whether any column has a head.
func (t *Table) HasHeads() bool {
	return slices.ContainsFunc(t.Columns, func(c Column) bool { return len(c.Head.Text) > 0 })
}

// HeadSpan is a head over the columns from From up to To.
type HeadSpan struct {
	Text     string
	From, To int
}

// HeadSpans returns the lines of heads above the columns' own, from the top: Across, and then the groups.
func (t *Table) HeadSpans() (lines [][]HeadSpan) {
	if keys := max(t.Keys(), 1); t.Across != "" && keys < len(t.Columns) {
		lines = append(lines, []HeadSpan{{t.Across, keys, len(t.Columns)}})
	}
	var groups []HeadSpan
	for i, column := range t.Columns {
		switch {
		case column.Group == "":
		case i > 0 && column.Group == t.Columns[i-1].Group:
			groups[len(groups)-1].To++
		default:
			groups = append(groups, HeadSpan{column.Group, i, i + 1})
		}
	}
	if groups != nil {
		lines = append(lines, groups)
	}
	return lines
}

// Align is how cells line up.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right // numbers: on their last digit
)

// Pad lines up text of fixed pitch by setting spare spaces around it.
func (a Align) Pad(text string, spare int) string {
	spare = max(spare, 0)
	before := [...]int{Left: 0, Center: spare / 2, Right: spare}[a]
	return strings.Repeat(" ", before) + text + strings.Repeat(" ", spare-before)
}

// Row is one row.
type Row struct {
	Index   int  // its position among the rows of the rulebook's table, not counting headings
	Heading Text // of the section that starts here, printed across the table above the row; or nil
	Cells   []Cell
}

// Cell is one cell. The marks of footnotes and house rules are already in its text, as Raised spans.
type Cell struct {
	Text  Text
	Color *Color  // of the enum value that it holds, at full strength; writers tint it so that text stays legible
	Shade float64 // from 0 to 1, in a computed chance table: how strongly to shade it in the accent colour
	Chip  bool    // a small square of Color, at full strength, stands before the text
	House bool
	// Repeats says that this key names the same group of rows as the one above it, so that its Text is not printed
	// again. A group is a row whose first cell does not repeat, with the rows under it whose first cells do.
	Repeats bool
	Origin  diag.Origin
}

// Shown returns the text that prints in the cell.
func (c *Cell) Shown() Text {
	if c.Repeats {
		return nil
	}
	return c.Text
}
