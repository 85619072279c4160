package keytest

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/model"
)

// namedFiles are what a case may name beside its rulebook.
var namedFiles = map[string]string{"a.ttf": "one font", "b.ttf": "another", "a.md": "Be brief.", "a.png": booktest.PNG(2, 1)}

func lines(text string) string { return strings.ReplaceAll(text, "; ", "\n") }

func decode(t *testing.T, text string) map[string]any {
	t.Helper()
	document := map[string]any{}
	if _, err := toml.Decode(lines(text), &document); err != nil {
		t.Fatalf("%s\n%v", lines(text), err)
	}
	return document
}

// merged returns a rulebook with some keys set at a place.
func merged(t *testing.T, book, path, keys string) string {
	t.Helper()
	document := decode(t, book)
	at := document
	for name := range strings.SplitSeq(path, ".") {
		inner := reflect.ValueOf(at[name])
		if inner.Kind() == reflect.Slice && inner.Len() > 0 {
			at, _ = inner.Index(0).Interface().(map[string]any)
		} else {
			at, _ = at[name].(map[string]any)
		}
		if item, isItem := at["it"].(map[string]any); isItem {
			at = item
		}
	}
	if at == nil {
		t.Fatalf("this rulebook has no %s in its long form, with { }:\n%s", path, lines(book))
	}
	maps.Copy(at, decode(t, keys))
	text, err := toml.Marshal(document)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// compile compiles a rulebook, under a house rule if there is one.
func compile(t *testing.T, base, houseRule string) *model.Book {
	t.Helper()
	texts, top := maps.Clone(namedFiles), "base.toml"
	texts[top] = base
	if houseRule != "" {
		top = "house.toml"
		texts[top] = "[rulebook]\nextends = 'base.toml'\n" + lines(houseRule)
	}
	book, diags := booktest.TryFiles(top, texts)
	if book == nil {
		t.Fatalf("%s\nbase.toml is:\n%s", booktest.Describe(diags), base)
	}
	return book
}

// contents spells all that a model holds, but for where it was written.
func contents(book *model.Book) string {
	var text strings.Builder
	seen := map[uintptr]bool{}
	var spell func(v reflect.Value)
	spell = func(v reflect.Value) {
		text.WriteByte('(')
		defer text.WriteByte(')')
		switch kind := v.Kind(); {
		case !v.IsValid(), v.Type() == reflect.TypeFor[diag.Origin](), kind == reflect.Func, kind == reflect.Pointer && seen[v.Pointer()]:
		case kind == reflect.Pointer:
			seen[v.Pointer()] = true
			spell(v.Elem())
		case kind == reflect.Interface:
			spell(v.Elem())
		case kind == reflect.Struct:
			for i := range v.NumField() {
				spell(v.Field(i))
			}
		case kind == reflect.Slice, kind == reflect.Array:
			for i := range v.Len() {
				spell(v.Index(i))
			}
		case kind == reflect.Map:
			for _, key := range slices.SortedFunc(v.Seq(), func(a, b reflect.Value) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) }) {
				spell(key)
				spell(v.MapIndex(key))
			}
		default:
			fmt.Fprint(&text, v)
		}
	}
	spell(reflect.ValueOf(book))
	return text.String()
}
