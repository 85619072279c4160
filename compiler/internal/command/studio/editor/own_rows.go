package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/command/edit"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// ownRows changes rows where the rulebook declares them.
type ownRows struct {
	*change
	t *table
}

func (w ownRows) pathOf(row decl.Row) edit.Path {
	return edit.Path{"rows"}.At(w.t.positionOf(row))
}

func (w ownRows) setCell(row decl.Row, c column, typed string) {
	it, path := w.t.subject, w.pathOf(row)
	switch {
	case row.Heading != nil && row.At.Kind == tree.Table:
		w.set(it, path.To("heading"), orEmpty(asText(typed)))
	case row.Heading != nil:
		w.set(it, path, groupOf("heading", orEmpty(asText(typed))))
	case row.At.Kind == tree.Table:
		w.set(it, path.To(w.fieldOf(row, c)...), w.t.speller(c)(typed))
	default:
		cells := w.list(it, path...)
		for cells.Len() <= c.position {
			cells.Insert(cells.Len(), `""`)
		}
		if cells.At(c.position).IsTable() {
			w.set(it, path.At(c.position).To("name"), w.t.speller(c)(typed))
		} else if w.refusal == nil {
			w.list(it, "rows").PutCell(w.t.positionOf(row), c.position, w.t.speller(c)(typed))
		}
	}
}

// fieldOf returns the key under which a row that is written by name has a cell, or would have it.
func (w ownRows) fieldOf(row decl.Row, c column) edit.Path {
	node := w.t.node(row, c)
	switch path := pathIn(row.At, node.Span()); {
	case path != nil && node.Kind == tree.Table:
		return path.To("name")
	case path != nil:
		return path
	case c.role == keyRole:
		return edit.Path{cmp.Or(w.t.Down()[c.index].Ident(), "key")}
	case c.role == extraRole:
		w.refuseForm()
		return edit.Path{"key"}
	}
	return edit.Path{w.t.ids[c.index]}
}

func (w ownRows) insertRow(at int, typed []string) {
	var cells []string
	for i, c := range w.t.columns {
		if i == w.t.keys()-1 {
			typed[i] = cmp.Or(typed[i], w.t.newKey(at))
		}
		if c.role != computedRole && (c.role != extraRole || typed[i] != "" || !w.t.HasColumns) {
			cells = append(cells, w.t.speller(c)(typed[i]))
		}
	}
	rows := w.list(w.t.subject, "rows")
	if rows.Len() == 0 && !strings.Contains(rows.String(), "\n") {
		w.set(w.t.subject, edit.Path{"rows"}, "[\n]")
		rows = w.list(w.t.subject, "rows")
	}
	rows.Insert(min(at, rows.Len()), listOf(cells))
}

// spellOutKeys writes the outer keys of the row at a position in full, so that it stays in its group when rows above it change.
func (w ownRows) spellOutKeys(at int) {
	for at < len(w.t.Rows) && w.t.Rows[at].Heading != nil {
		at++
	}
	for level := 0; at < len(w.t.Rows) && level < len(w.t.Outer); level++ {
		row, c := w.t.Rows[at], w.t.columns[level]
		if key := textOf(row.KeyAt(level), ""); w.t.text(row, c) == "" && key != "" {
			w.setCell(row, c, key)
		}
	}
}

func (w ownRows) removeRow(row decl.Row) {
	at := w.t.positionOf(row)
	if slices.ContainsFunc(w.t.columns[:len(w.t.Outer)], func(c column) bool { return row.Heading == nil && w.t.text(row, c) != "" }) {
		w.spellOutKeys(at + 1)
	}
	w.set(w.t.subject, w.pathOf(row), "")
}

func (w ownRows) moveRow(from, to int) {
	for _, at := range []int{from, from + 1, to, to + 1} {
		w.spellOutKeys(at)
	}
	if rows := w.list(w.t.subject, "rows"); w.refusal == nil {
		rows.Move(from, to)
	}
}
