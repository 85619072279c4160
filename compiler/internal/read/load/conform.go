package load

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// conform checks a node against its spec, and reports whether it is sound enough to go on with. key names it in messages.
func conform(node *tree.Node, s *spec, key string, diags *diag.List) bool {
	if !s.takes(node) {
		diags.Errorf(diag.Type, node, "%s takes %s, and this is %s", key, s.describe(), node.Describe()).WithHint("%s", s.howToWrite(key, node))
		return false
	}
	ok := true
	switch {
	case len(s.oneOf) > 0 && !slices.Contains(s.oneOf, strings.ToLower(node.Text)):
		d := diags.Errorf(diag.Type, node, "%s cannot be %s", key, node.Describe())
		diags.Suggest(d, node.Text, "the choices are", func() []string { return s.oneOf })
		return false
	case s.kind == reflect.Slice && node.Kind != tree.Array:
		return conform(node, s.elem, key, diags)
	case s.kind == reflect.Slice && s.elem.kind != reflect.Invalid:
		if hint := plainListHint(node, key); hint != "" {
			diags.Errorf(diag.Type, node.Items[0], "each of %s is a list in [ ] of its own, and these are not", key).WithHint("%s", hint)
			return false
		}
		each := "each of " + key
		for _, item := range node.Items {
			ok = conform(item, s.elem, each, diags) && ok
		}
	case s.kind == reflect.Struct && node.Kind == tree.Array:
		return conformListed(node, s, diags)
	case s.kind == reflect.Struct && node.Kind == tree.Table:
		return conformFields(node, s, diags)
	}
	return ok
}

// plainListHint says what to do about rows or steps that are all single values, or returns "".
func plainListHint(list *tree.Node, key string) string {
	switch {
	case len(list.Items) == 0 || slices.ContainsFunc(list.Items, func(item *tree.Node) bool { return !item.IsScalar() }):
	case key == "rows":
		return `write rows = [["1-3", "Gold"], ["4-6", "Gems"]]; for a plain list to pick from, write entries = ["Gold", "Gems"] and no roll`
	case key == "steps", key == "repeat":
		return `a step is ["hit", "d20 >= 12", "Hit on 12 or more."]; for words that are only printed, use a heading such as [note.morale] with text = "Roll 2d6."`
	}
	return ""
}

func conformListed(node *tree.Node, s *spec, diags *diag.List) bool {
	if len(node.Items) < 2 || len(node.Items) > len(s.listed) {
		diags.Errorf(diag.RowWidth, node, "this step has %s", diag.Count(len(node.Items), "part")).
			WithHint(`a step is ["id", "expression", "sentence"], and the sentence may be left out`)
		return false
	}
	ok := true
	for i, item := range node.Items {
		ok = conform(item, s.fields[s.listed[i]], s.listed[i], diags) && ok
	}
	return ok
}

// conformFields takes a misspelt key for the one that was meant, so that the faults behind it are found too.
func conformFields(table *tree.Node, s *spec, diags *diag.List) bool {
	ok := true
	for i, field := range table.Fields {
		key := field.Key.Text
		if key == toml.DamagedKey {
			ok = false
			continue
		}
		if s.fields[key] != nil {
			if conform(field.Value, s.fields[key], key, diags) {
				continue
			}
			ok = ok && isOnlyLooks(key)
			if ok {
				rename(table, i, "")
			}
			continue
		}
		meant := reportUnknownKey(field.Key, s, diags)
		if meant == "" || table.Get(meant) != nil || !s.fields[meant].takes(field.Value) {
			// An unknown key with a single value can be ignored. One with a list or a group may hold most of the item.
			ok = ok && meant == "" && field.Value.IsScalar()
			continue
		}
		rename(table, i, meant)
		ok = conform(field.Value, s.fields[meant], meant, diags) && ok
	}
	return ok
}

func rename(table *tree.Node, field int, key string) {
	written := table.Fields[field].Key
	written.Span() // places are found by the keys as written, so find them first
	table.Fields[field].Key = tree.NewString(key, written)
}

// isOnlyLooks reports whether nothing else depends on a key, so that checking can go on without it.
func isOnlyLooks(key string) bool {
	return slices.Contains([]string{"title", "assumed", "allow", "source", "license", "unit", "signed", "align", "group"}, key) || slices.Contains(pageKeys(), key)
}

func reportUnknownKey(key *tree.Node, s *spec, diags *diag.List) (meant string) {
	d := diags.Errorf(diag.UnknownKey, key, "%s is not a key that can stand here", diag.Quote(key.Text))
	meant = ident.Nearest(key.Text, s.keys)
	if meant == "" {
		meant = otherWordFor(key.Text, s)
	}
	if meant == "" {
		d.WithHint("the keys here are %s", strings.Join(s.keys, ", "))
	} else {
		d.WithHint("did you mean %s?", diag.Quote(meant))
	}
	return meant
}

// otherWordFor knows the words that people reach for in place of a key.
func otherWordFor(word string, s *spec) string {
	for _, words := range [][]string{
		{"roll", "dice", "die"},
		{"title", "name", "heading", "caption"},
		{"name", "title", "label"},
		{"text", "description", "note", "notes", "comment"},
		{"columns", "cols", "header", "headers"},
		{"source", "author", "credit"},
		{"entries", "items", "results", "list"},
		{"fields", "inputs", "columns"},
		{"repeat", "steps", "loop", "do"},
		{"value", "expr", "expression", "formula"},
	} {
		if s.fields[words[0]] != nil && slices.Contains(words[1:], strings.ToLower(word)) {
			return words[0]
		}
	}
	return ""
}
