package editor

import (
	"cmp"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/command/edit"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// patchedRows changes the rows of a base's table, by the smallest patch. What is put back as the base has it leaves the patch again.
type patchedRows struct {
	*change
	t *table
}

// entryFor returns the path of a row, or of a group at one level of its keys, under a key of the patch.
func (w patchedRows) entryFor(key string, row decl.Row, levels int) edit.Path {
	path := edit.Path{key}
	if row.Heading != nil {
		levels = 1
	}
	for level := range levels {
		path = path.To(keyFor(w.t.at(path), w.t.rowName(row, level)))
	}
	return path
}

// addedAt returns where the patch adds a row, or nil.
func (w patchedRows) addedAt(row decl.Row) edit.Path {
	if w.t.rowInBase(row) >= 0 {
		return nil
	}
	if path := w.t.pathTo(row.At); len(path) == 2 && path[0] == "add" {
		return path
	}
	if path := w.entryFor("add", row, len(w.t.Outer)+1); w.t.at(path) != nil {
		return path
	}
	return nil
}

// keysOfList returns what the items stand for, if a patch gives a row as a list or a single value.
func (w patchedRows) keysOfList(row decl.Row) (ids []string) {
	if row.Heading != nil {
		return []string{"heading"}
	}
	for _, c := range w.t.columns {
		if c.role == cellRole && (!w.t.IsPlain || c.index > 0) {
			ids = append(ids, w.columnKey(c))
		}
	}
	return ids
}

func (w patchedRows) columnKey(c column) string {
	if w.t.Across != nil && c.role == cellRole {
		return w.t.columnMember(c).name
	}
	if c.role == extraRole && w.t.Across != nil { // the columns are the values of an enum
		if checked, ok := w.entry(w.t.name).(*model.Table); ok && c.index < len(checked.Across.Keys) {
			return checked.Across.Keys[c.index].Value.Plain(checked.Across.Type)
		}
	}
	if c.role == extraRole {
		w.refuseForm()
		return "key"
	}
	return w.t.ids[c.index]
}

func (w patchedRows) setCell(row decl.Row, c column, typed string) {
	t, value := w.t, w.t.speller(c)(typed)
	added, levels, key := w.addedAt(row), len(t.Outer)+1, "key"
	isListed := added != nil && t.own.Get("add").Kind == tree.Array
	switch {
	case row.Heading != nil:
		key, value = "heading", orEmpty(asText(typed))
	case c.role == keyRole && c.index < len(t.Outer):
		levels, added = c.index+1, nil
	case c.role != keyRole && !(t.IsPlain && c.index == 0 && added != nil && !isListed): // a plain row goes by its first cell
		key = w.columnKey(c)
	case added != nil && !isListed:
		w.renameMentions(t.subject, added[len(added)-1], typed)
		w.renameAdded(added, typed)
		return
	}
	if written := t.pathTo(t.node(row, c)); isListed && added != nil && len(written) > 2 && slices.Equal(written[:2], added) {
		w.set(t.subject, written, value)
		return
	}
	if t.rowInBase(row) >= 0 && c.role == cellRole && row.Heading == nil {
		w.promiseCell(row, c, typed)
	}
	entry := added
	if added == nil || isListed {
		entry = w.entryFor("change", row, levels)
	}
	if levels > len(t.Outer) {
		w.spellOut(t.subject, entry, w.keysOfList(row))
	}
	if was, isKnown := t.was(row, c); isKnown && t.speller(c)(was) == t.speller(c)(typed) && t.at(entry).Get("like") == nil {
		value = ""
	}
	w.set(t.subject, entry.To(keyFor(t.at(entry), key)), value)
}

// promiseCell guards against a name that the loader takes for another cell's.
func (w patchedRows) promiseCell(row decl.Row, c column, typed string) {
	inBase, spell := w.t.rowInBase(row), w.t.speller(c)
	w.promises = append(w.promises, func(after *Snapshot) bool {
		t := after.tableOf(after.subjectNamed(w.t.name))
		return slices.ContainsFunc(t.Rows, func(row decl.Row) bool {
			return t.rowInBase(row) == inBase && (spell(t.text(row, c)) == spell(typed) || decl.HasMark(typed))
		})
	})
}

func (w patchedRows) renameAdded(added edit.Path, key string) {
	if w.t.at(added[:len(added)-1]).Get(key) != nil {
		w.refuse("there is a row %s already", diag.Quote(key))
	} else if !w.open(w.t.file).Rename(w.t.path.To(added...), key) {
		w.refuseForm()
	}
}

// was returns a cell as the base has it.
func (t *table) was(row decl.Row, c column) (text string, isKnown bool) {
	at := t.rowInBase(row)
	old, hasColumn := t.columnInBase(c)
	if at < 0 || !hasColumn {
		return "", false
	}
	return t.base.text(t.base.Rows[at], old), true
}

func (w patchedRows) insertRow(at int, typed []string) {
	t, keys := w.t, len(w.t.Outer)+1
	if len(t.Rows) == 0 || t.own.Get("add") != nil && t.own.Get("add").Kind != tree.Table {
		w.refuseForm()
		return
	}
	neighbour := t.Rows[min(max(at-1, 0), len(t.Rows)-1)]
	path := edit.Path{"add"}
	for level := range keys - 1 {
		path = path.To(keyFor(t.at(path), cmp.Or(typed[level], t.rowName(neighbour, level))))
	}
	var parts []string
	key := cmp.Or(typed[keys-1], t.newKey(at))
	switch isTaken := func(key string) bool { return w.open(t.file).Has(t.path.To(path...).To(key)) }; {
	case key == "" && t.hasRanges():
		w.refuse("type the new row's numbers in the last line of the grid, and it finds its place")
	case key == "":
		key = numbered("New row", " ", isTaken)
	case isTaken(key):
		w.refuse("there is a row %s already", diag.Quote(key))
	}
	if !t.hasRanges() && neighbour.Heading == nil && t.rowInBase(neighbour) >= 0 {
		parts = append(parts, "like", toml.Quote(t.rowName(neighbour, keys-1)))
	}
	if !t.hasRanges() && at < len(t.Rows) && keys == 1 {
		fresh := ranked{key, lastAddition, func(leader string) { parts = append(parts, "after", asText(leader)) }}
		w.reorder(t.subject, slices.Insert(w.rowRanks(), at, fresh))
	}
	for i, c := range t.columns[keys:] {
		if c.role != computedRole && typed[keys+i] != "" {
			parts = append(parts, w.columnKey(c), t.speller(c)(typed[keys+i]))
		}
	}
	w.set(t.subject, path.To(key), groupOf(parts...))
}

func (w patchedRows) removeRow(row decl.Row) {
	t, levels := w.t, len(w.t.Outer)+1
	changed, added := w.entryFor("change", row, levels), w.addedAt(row)
	if at := t.positionOf(row); levels == 1 && !t.hasRanges() && hasAfter(t.subject) {
		w.reorder(t.subject, slices.Delete(w.rowRanks(), at, at+1))
	}
	if added != nil {
		w.set(t.subject, added, "")
	} else {
		names := make([]string, len(changed)-1)
		for level := range names {
			names[level] = toml.Quote(t.rowName(row, level))
		}
		if len(names) > 1 {
			names = []string{listOf(names)}
		}
		w.appendTo(t.subject, "remove", names[0])
	}
	if t.at(changed) != nil {
		w.set(t.subject, changed, "")
	}
}

func (w patchedRows) moveRow(from, to int) {
	switch {
	case w.t.hasRanges():
		w.refuse("these rows stand in the order of their numbers; change the numbers instead")
	case len(w.t.Outer) > 0:
		w.refuseForm()
	default:
		w.reorder(w.t.subject, moved(w.rowRanks(), from, to))
	}
}

// rowRanks is for a table with one key.
func (w patchedRows) rowRanks() []ranked {
	t := w.t
	return slice.Map(t.Rows, func(row decl.Row) ranked {
		one, entry := ranked{name: t.rowName(row, 0), rank: t.rowInBase(row)}, w.entryFor("change", row, 1)
		if added := w.addedAt(row); added != nil {
			one.rank = firstAddition + t.at(added).Span().Start
			if t.own.Get("add").Kind == tree.Table {
				entry = added
			}
		}
		one.follow = func(leader string) {
			if t.at(entry).Get("after").String() == leader {
				return
			}
			w.spellOut(t.subject, entry, w.keysOfList(row))
			w.set(t.subject, entry.To("after"), asText(leader))
		}
		return one
	})
}
