package editor

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/toml"
)

// rowWriter changes the rows of a table: its own rows, those of a base through a patch, or the entries of a list.
// All positions are those that the table had before the action.
type rowWriter interface {
	setCell(row decl.Row, c column, typed string)
	insertRow(at int, typed []string) // with a text for each column of the grid
	removeRow(row decl.Row)
	moveRow(from, to int)
}

func (c *change) rowWriter(t *table) rowWriter {
	switch {
	case t.isEntries():
		return entries{c, t}
	case t.isPatched:
		return patchedRows{c, t}
	}
	return ownRows{c, t}
}

func within(position, count int) bool { return position >= 0 && position < count }

func (c *change) editTable(it *subject, a Action) {
	t := c.tableOf(it)
	if t == nil {
		c.refuseForm()
		return
	}
	a.Row = t.rowMeant(a)
	w, rows, columns := c.rowWriter(t), len(t.Rows), len(t.columns)
	switch {
	case t.isPatched && t.IsPlain && strings.HasSuffix(a.Do, "Column") && (a.Column == 0 || a.Do == "moveColumn" && a.To == 0):
		c.refuse("house rules know these rows by their first column, so that must stay first")
	case a.Do == "cells" && within(a.Row, rows+1) && within(a.Column, columns):
		c.setCells(t, a)
	case a.Do == "insertRow" && within(a.Row, rows+1):
		w.insertRow(a.Row, make([]string, columns))
	case a.Do == "insertHeading" && within(a.Row, rows+1) && !t.isPatched && !t.isEntries():
		c.list(it, "rows").Insert(a.Row, groupOf("heading", toml.Quote("Heading")))
	case a.Do == "removeRow" && within(a.Row, rows):
		w.removeRow(t.Rows[a.Row])
	case a.Do == "moveRow" && within(a.Row, rows) && within(a.To, rows):
		w.moveRow(a.Row, a.To)
	case a.Do == "column" && within(a.Column, columns):
		c.setColumnKey(t, t.columns[a.Column], a.Key, a.Text)
	case a.Do == "insertColumn" && within(a.Column, columns+1):
		c.insertColumn(t, a.Column)
	case a.Do == "removeColumn" && within(a.Column, columns):
		c.removeColumn(t, t.columns[a.Column])
	case a.Do == "moveColumn" && within(a.Column, columns) && within(a.To, columns):
		c.moveColumn(t, t.columns[a.Column], t.columns[a.To])
	default:
		c.refuse("that cannot be done to this table")
	}
}

// rowMeant finds the row of a "cells" action by its Key, if it has one. A row of a patch may just have moved to its place.
func (t *table) rowMeant(a Action) int {
	hasKey := func(row decl.Row) bool { return t.text(row, t.columns[0]) == a.Key }
	if a.Do != "cells" || a.Key == "" || within(a.Row, len(t.Rows)) && hasKey(t.Rows[a.Row]) {
		return a.Row
	}
	return slices.IndexFunc(t.Rows, hasKey)
}

// setCells writes a block of cells, and adds rows for what runs past the end.
func (c *change) setCells(t *table, a Action) {
	w := c.rowWriter(t)
	for i, typed := range a.Cells {
		if a.Column+len(typed) > len(t.columns) {
			c.refuse("these cells are wider than the table")
			return
		}
		if a.Row+i >= len(t.Rows) {
			whole := make([]string, len(t.columns))
			copy(whole[a.Column:], typed)
			w.insertRow(a.Row+i, whole)
			continue
		}
		// The keys go last, since a patch finds the row by them.
		for j, text := range slices.Backward(typed) {
			switch row, at := t.Rows[a.Row+i], t.columns[a.Column+j]; {
			case text == t.text(row, at), at.role == computedRole:
			case row.Heading != nil && a.Column+j > 0:
				c.refuse("a heading has only one cell")
			default:
				w.setCell(row, at, text)
			}
		}
	}
}

// newKey returns the key for a row at a position that was given none: the next number, or else "".
func (t *table) newKey(at int) string {
	if !t.hasRanges() || t.Key.Thresholds || at < len(t.Rows) && !t.isPatched {
		return ""
	}
	next, err := strconv.Atoi(t.numberAfter(len(t.Rows)))
	if err != nil {
		return ""
	}
	return strconv.Itoa(next + max(at-len(t.Rows), 0))
}
