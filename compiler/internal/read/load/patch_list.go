package load

import (
	"cmp"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// entriesToPatch returns the entries of a list, or nil if the table is none or the patch speaks of its numbered rows.
func (t *tablePatcher) entriesToPatch() *members[decl.Entry] {
	add := t.body.Get("add")
	if len(t.table.Entries) == 0 || add != nil && add.Kind == tree.Table || cmp.Or(t.body.Get("add_columns"), t.body.Get("roll"), t.body.Get("modifier")) != nil {
		return nil
	}
	entries := newMembers(t.patcher, "entry", t.table.Entries, func(entry decl.Entry) decl.Name { return decl.NameOf(entry.Text) })
	names := listOf(t.body.Get("remove"))
	if change := t.body.Get("change"); change != nil {
		names = append(names, slice.Map(change.Fields, func(field tree.Field) *tree.Node { return field.Key })...)
	}
	isRoll := func(name *tree.Node) bool {
		_, notARange := decl.KeyRanges(name)
		return notARange == nil && !entries.has(name)
	}
	if slices.ContainsFunc(names, isRoll) {
		return nil
	}
	return entries
}

func (t *tablePatcher) patchEntries(entries *members[decl.Entry], removals []*tree.Node) []decl.Entry {
	entrySpec := specAt("table", "entries")
	entries.remove(removals)
	for _, node := range t.listed("add") {
		if t.conforms(node, entrySpec, "each of add") {
			entry := readEntry(node, t.diags)
			entry.House = true
			entries.add(entry, node.Get("after"))
		}
	}
	textIn := func(change *tree.Node) *tree.Node { return shortOr(change, "text") }
	t.changing(func() {
		entries.change(t.entries("change"), textIn, func(one *member[decl.Entry], change tree.Field) {
			if !t.conforms(change.Value, entrySpec, "an entry") {
				return
			}
			entry := &one.value
			changed := readEntry(tree.NewTable(change.Value).Add("text", cmp.Or(textIn(change.Value), entry.Text)).
				Add("weight", cmp.Or(change.Value.Get("weight"), tree.NewInt(entry.Weight, entry.At))), t.diags)
			entry.Text, entry.Weight = changed.Text, changed.Weight
			entries.moveBehind(one, change.Value.Get("after"))
		})
	})
	return entries.result()
}
