package editor

import (
	"cmp"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/command/edit"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// entries changes a list, which has a weight where other tables have keys.
type entries struct {
	*change
	t *table
}

func (w entries) member(row decl.Row) member {
	parts := func(t *table, row decl.Row) func(string) *tree.Node {
		return func(key string) *tree.Node {
			if at := slices.Index([]string{"text", "weight"}, key); at >= 0 {
				return tree.NewString(t.text(row, t.columns[at]), nil)
			}
			return nil
		}
	}
	m := member{memberList: entryList(), name: w.t.rowName(row, 0), at: row.At, parts: parts(w.t, row)}
	if at := w.t.rowInBase(row); at >= 0 {
		m.baseParts, m.basePosition = parts(w.t.base, w.t.base.Rows[at]), at
	}
	return m
}

func (w entries) setCell(row decl.Row, c column, typed string) {
	if c.role == weightRole {
		typed = cmp.Or(typed, "1")
		w.setPart(w.t.subject, w.member(row), "weight", asScalar(typed), typed)
	} else {
		w.setPart(w.t.subject, w.member(row), "text", w.t.speller(c)(typed), typed)
	}
}

func (w entries) insertRow(at int, typed []string) {
	if w.t.isPatched && typed[0] == "" { // a patch knows an entry by its text
		typed[0] = numbered("New entry", " ", func(text string) bool {
			return slices.ContainsFunc(w.t.Rows, func(row decl.Row) bool { return w.t.text(row, w.t.columns[0]) == text })
		})
	}
	parts := []string{"text", w.t.speller(w.t.columns[0])(typed[0])}
	if typed[1] != "" && typed[1] != "1" {
		parts = append(parts, "weight", asScalar(typed[1]))
	}
	var siblings []member
	if w.t.isPatched {
		siblings = slice.Map(w.t.Rows, w.member)
	}
	w.insertMember(w.t.subject, entryList(), edit.Path{"entries"}, siblings, at, parts...)
}

func (w entries) removeRow(row decl.Row) {
	w.removeMember(w.t.subject, slice.Map(w.t.Rows, w.member), w.t.positionOf(row))
}

func (w entries) moveRow(from, to int) {
	w.moveMember(w.t.subject, slice.Map(w.t.Rows, w.member), from, to)
}
