package check

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

const noMatch = -1

func (m *marker) table(t, old *model.Table) {
	axes, oldAxes := t.Axes(), old.Axes()
	if len(axes) != len(oldAxes) || (t.Across == nil) != (old.Across == nil) {
		return
	}
	for i, axis := range axes {
		m.axis(axis, oldAxes[i])
	}
	columns := m.columns(t, old)
	rows, holders := m.matchRows(t, old)
	for i, row := range t.Rows {
		m.rowKeys(t, i, old, rows[i])
		was := max(rows[i], holders[i])
		for j := range row.Cells {
			cell := &row.Cells[j]
			if was == noMatch || columns[j] == noMatch {
				cell.House = m.mark(true)
				continue
			}
			before := &old.Rows[was].Cells[columns[j]]
			cell.House = m.mark(!sameValue(cell.Value, t.ColumnOf(j).Type, before.Value, old.ColumnOf(columns[j]).Type) ||
				!slices.Equal(notesOn(t, cell.Marks), notesOn(old, before.Marks)))
			if cell.House {
				cell.Was = before
			}
		}
	}
	for i := range t.Notes {
		note := &t.Notes[i]
		note.Text.House = m.mark(!slices.ContainsFunc(old.Notes, func(was model.Footnote) bool { return sameWords(note.Text.Source, was.Text.Source) }))
		if at := slices.IndexFunc(old.Notes, func(was model.Footnote) bool { return was.Mark == note.Mark }); note.Text.House && note.Mark != "" && at >= 0 {
			note.Text.Was = &old.Notes[at].Text
		}
	}
	if t.Key.Kind == model.Named && len(t.Removed) > 0 { // a row that was taken out and put back is only changed
		present := map[string]bool{}
		for _, value := range t.Key.Type.Enum.Values {
			present[value.Label] = t.Outer == nil
		}
		t.Removed = slices.DeleteFunc(t.Removed, func(name string) bool { return present[name] })
	}
}

func notesOn(t *model.Table, marks model.Marks) (names []string) {
	for at := range marks.All() {
		names = append(names, t.Notes[at].Mark)
	}
	return names
}

func (m *marker) axis(axis, old *model.Axis) {
	dice := func(a *model.Axis) string {
		if a.Dice == nil {
			return ""
		}
		return a.Dice.Identity
	}
	if m.mark(dice(axis) != dice(old) || axis.Label != old.Label || axis.Unit != old.Unit) {
		axis.Was = old
	}
}

// columns marks the heads, and returns for each cell of a row its position in an old row.
func (m *marker) columns(t, old *model.Table) (positions []int) {
	for _, column := range t.Columns {
		at := slices.IndexFunc(old.Columns, func(was *model.Column) bool { return was.ID == column.ID || t.Across != nil })
		if at != noMatch {
			column.Was = old.Columns[at]
		}
		was := column.Was
		column.House = m.mark(was == nil || was.Label != column.Label || was.Unit != column.Unit)
		positions = append(positions, at)
	}
	if t.Across == nil {
		return positions
	}
	known := map[string]int{}
	for i := range old.Across.Keys {
		known[keyID(old.Across, i)] = i + 1
	}
	positions = make([]int, len(t.Across.Keys))
	for i := range positions {
		positions[i] = known[keyID(t.Across, i)] - 1
		m.key(t.Across, i, old.Across, positions[i])
	}
	return positions
}

// keyID spells a key so that it is the same in any book.
func keyID(axis *model.Axis, i int) string {
	switch key := axis.Keys[i]; {
	case key.Ranges != nil:
		return syntax.FormatRanges(model.Union(key.Ranges))
	case key.Value.Kind == model.EnumKind:
		return axis.Type.Enum.Values[key.Value.N].ID
	case key.Value.Kind == model.Fraction:
		return key.Value.Rat().RatString()
	default:
		return key.Value.Plain(axis.Type)
	}
}

func rowKeys(t *model.Table) []string {
	keys := make([]string, len(t.Rows))
	for _, axis := range t.Down() {
		for i := range keys {
			keys[i] += keyID(axis, i) + "\x00"
		}
	}
	return keys
}

// matchRows returns for each row the one that it was: the row that a patch made it from, or else the one with its keys.
// For a new range that has neither, holders gives the row that had all its numbers.
func (m *marker) matchRows(t, old *model.Table) (rows, holders []int) {
	byPlace, byKeys := map[*tree.Node]int{}, map[string]int{}
	for i, row := range m.declaredBefore.Table.Rows {
		byPlace[row.At] = i + 1
	}
	for i, key := range rowKeys(old) {
		if key != "" {
			byKeys[key] = i + 1
		}
	}
	declared := m.declared.Table.Rows
	for i, key := range rowKeys(t) {
		was, holder := noMatch, noMatch
		if i < len(declared) {
			was = byPlace[declared[i].At] - 1
		}
		switch {
		case was != noMatch:
		case t.Key.Kind == model.Plain && t.Change == model.Replaced:
			was = i
		case byKeys[key] > 0:
			was = byKeys[key] - 1
		case t.Outer == nil && !t.IsList:
			holder = holderOf(old.Key, t.Key.Keys[i].Ranges)
		}
		rows, holders = append(rows, was), append(holders, holder)
	}
	return rows, holders
}

func holderOf(old *model.Axis, ranges []model.Range) int {
	if len(ranges) == 0 || len(old.Spans) == 0 {
		return noMatch
	}
	at, found := old.Find(model.IntValue(ranges[0].Low))
	if !found || len(old.Keys[at].Ranges) > 100 || model.Subtract(ranges, old.Keys[at].Ranges) != nil {
		return noMatch
	}
	return at
}

func (m *marker) rowKeys(t *model.Table, row int, old *model.Table, was int) {
	if t.Key.Kind == model.Plain {
		t.Key.Keys[row].House = false // its cells have the marks
	}
	for level, axis := range t.Down() {
		if was != noMatch || axis == t.Key {
			m.key(axis, row, old.Down()[level], was)
		}
	}
}

func (m *marker) key(axis *model.Axis, i int, old *model.Axis, was int) {
	key := &axis.Keys[i]
	key.House = m.mark(was == noMatch || keyID(axis, i) != keyID(old, was) || !sameValue(key.Value, axis.Type, old.Keys[was].Value, old.Type))
	if key.House && was != noMatch {
		key.Was = &model.KeyAt{Axis: old, Index: was}
	}
}
