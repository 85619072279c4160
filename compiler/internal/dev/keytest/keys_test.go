// Package keytest shows that every key of package schema is read, can be patched and shows in diff.
package keytest

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/command/diff"
	"github.com/tablec/tablec/schema"
)

// place is somewhere that keys can stand, with a case for each. In all its TOML, "; " starts a new line.
type place struct {
	path    string // such as "table.columns"; it leads to the item with the id "it", and to the first of each list
	book    string // a sound rulebook that has the place, written in its long form
	patch   string // the house rule that sets a key there, with %s for it
	noPatch string // why there is none
	keys    []key
}

// key is the case for one key. Most need only set.
type key struct {
	set   string // such as "signed = true"; it is merged into the place
	given string // merged into the place beforehand, where the key needs it
	book  string // instead of the place's
	patch string // instead of the place's

	// The reasons for exemptions. A key that is not read is exempt from all.
	noRead, noPatch, noDiff string
}

func (k key) name() string { return strings.TrimSpace(strings.SplitN(k.set, "=", 2)[0]) }

// places returns all the cases. Those of every item are added to each place that is one.
func places() []place {
	all := slices.Concat(rulebookPlaces, tablePlaces(), procedurePlaces(), sheetPlaces)
	for i, p := range all {
		if field, isItem := structAt(p.path).FieldByName("Item"); isItem && field.Anonymous {
			all[i].keys = slices.Concat(p.keys, slices.DeleteFunc(slices.Clone(itemKeys), func(common key) bool {
				return slices.ContainsFunc(p.keys, func(own key) bool { return own.name() == common.name() })
			}))
		}
	}
	return all
}

func (p place) patchFor(k key) string {
	if k.noRead != "" || k.noPatch != "" || k.patch == "" && p.noPatch != "" {
		return ""
	}
	heading := "[patch.it]; "
	if !strings.Contains(p.book, ".it]") || strings.HasPrefix(p.path, "rulebook") {
		heading = ""
	}
	return heading + strings.ReplaceAll(cmp.Or(k.patch, p.patch), "%s", k.set)
}

func TestEveryKeyTakesEffect(t *testing.T) {
	for _, p := range places() {
		for _, k := range p.keys {
			if k.noRead == "" {
				t.Run(p.path+"."+k.name(), func(t *testing.T) { p.try(t, k) })
			}
		}
	}
}

func (p place) try(t *testing.T, k key) {
	base := merged(t, cmp.Or(k.book, p.book), p.path, k.given)
	without, with := compile(t, base, ""), compile(t, merged(t, base, p.path, k.set), "")
	if contents(without) == contents(with) {
		t.Fatalf("%s changes nothing in the model: read it in load and check, or give its case noRead: \"the reason\"", k.set)
	}
	switch shows := !diff.Compare(without, with).Same(); {
	case !shows && k.noDiff == "":
		t.Errorf("diff does not show %s: compare it in command/diff, or give its case noDiff: \"the reason\"", k.set)
	case shows && k.noDiff != "":
		t.Errorf("diff shows %s: take noDiff out of its case", k.set)
	}
	if patch := p.patchFor(k); patch != "" {
		t.Logf("with the house rule %s\n(if none can set this key, give its case noPatch: \"the reason\"; if another does, patch: \"…\")", patch)
		if report := diff.Compare(with, compile(t, base, patch)); !report.Same() {
			t.Errorf("the house rule does not do what %s does; apply it in read/load. It leaves these differences:\n%s", k.set, report.Text())
		}
	}
}

func TestEveryKeyHasACase(t *testing.T) {
	covered := map[reflect.Type]map[string]bool{}
	cover := func(owner reflect.Type, name string) {
		if covered[owner] == nil {
			covered[owner] = map[string]bool{}
		}
		covered[owner][name] = true
	}
	for _, p := range places() {
		cover(reflect.TypeFor[schema.File](), p.path)
		for _, k := range p.keys {
			if _, known := fieldsOf(structAt(p.path))[k.name()]; !known {
				t.Errorf("package schema has no key %s.%s: take out its case", p.path, k.name())
			}
			cover(structAt(p.path), k.name())
			coverUsed(reflect.TypeFor[schema.File](), decode(t, p.patchFor(k)), func(owner reflect.Type, name string) {
				if name == "patch" || isOnlyInPatches(owner) {
					cover(owner, name)
				}
			})
		}
	}
	eachKey(func(path string, owner reflect.Type, name string, field reflect.StructField) {
		switch {
		case covered[owner][name], isOnlyInPatches(owner) && len(field.Index) > 1:
		case isOnlyInPatches(owner):
			t.Errorf("no case uses %s%s: give some case in this folder the field patch: `%s = …`", path, name, name)
		case path == "":
			t.Errorf("%s has no place: add one in this folder, such as {path: %q, book: …, patch: …, keys: …}", name, name)
		default:
			t.Errorf("%s%s has no case: in this folder, add {set: `%s = …`} to the keys of the place %q (add that too if it is new)",
				path, name, name, strings.TrimSuffix(path, "."))
		}
	})
}

func isOnlyInPatches(t reflect.Type) bool {
	return t.Name() == "Patch" || strings.HasPrefix(t.Name(), "New")
}

// eachKey visits the keys of each struct in package schema, at the first path to it.
func eachKey(visit func(path string, owner reflect.Type, name string, field reflect.StructField)) {
	paths := map[reflect.Type]string{reflect.TypeFor[schema.File](): ""}
	for queue := slices.Collect(maps.Keys(paths)); len(queue) > 0; queue = queue[1:] {
		owner := queue[0]
		for _, field := range reflect.VisibleFields(owner) {
			name, inner := field.Tag.Get("toml"), elementOf(field.Type)
			if field.Anonymous {
				continue
			}
			visit(paths[owner], owner, name, field)
			if _, seen := paths[inner]; !seen && inner.Kind() == reflect.Struct {
				paths[inner], queue = paths[owner]+name+".", append(queue, inner)
			}
		}
	}
}

// coverUsed visits the keys that are written in a decoded document.
func coverUsed(t reflect.Type, written any, visit func(owner reflect.Type, name string)) {
	table, _ := written.(map[string]any)
	switch t.Kind() {
	case reflect.Slice:
		items, _ := written.([]any)
		for _, item := range items {
			coverUsed(t.Elem(), item, visit)
		}
	case reflect.Map:
		for _, item := range table {
			coverUsed(t.Elem(), item, visit)
		}
	case reflect.Struct:
		for name, field := range fieldsOf(t) {
			if table[name] != nil {
				visit(t, name)
				coverUsed(field.Type, table[name], visit)
			}
		}
	}
}

func fieldsOf(t reflect.Type) map[string]reflect.StructField {
	fields := map[string]reflect.StructField{}
	for _, field := range reflect.VisibleFields(t) {
		fields[field.Tag.Get("toml")] = field
	}
	return fields
}

func elementOf(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		t = t.Elem()
	}
	return t
}

func structAt(path string) reflect.Type {
	t := reflect.TypeFor[schema.File]()
	for name := range strings.SplitSeq(path, ".") {
		field, known := fieldsOf(t)[name]
		if !known {
			panic(fmt.Sprintf("package schema has no place %s", path))
		}
		t = elementOf(field.Type)
	}
	return t
}
