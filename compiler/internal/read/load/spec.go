package load

import (
	"reflect"
	"strings"
	"sync"

	"github.com/tablec/tablec/compiler/internal/read/tree"
	"github.com/tablec/tablec/schema"
)

// spec is what may be written for a type of package schema. It is read from the type by reflection.
type spec struct {
	kind   reflect.Kind // Invalid for anything at all; Array for a list or a group, whatever is inside
	scalar bool         // any single value
	single bool         // a list that may be one bare item
	oneOf  []string
	elem   *spec

	keys   []string
	fields map[string]*spec
	short  string   // the key whose value may stand for the whole
	listed []string // the keys whose values may stand for the whole, as a list
}

var fileSpec = sync.OnceValue(func() *spec { return specOf(reflect.TypeFor[schema.File]()) })

func specOf(t reflect.Type) *spec {
	s := &spec{kind: t.Kind()}
	switch {
	case t == reflect.TypeFor[schema.Free]():
		return &spec{}
	case t == reflect.TypeFor[schema.Notes]():
		return &spec{kind: reflect.Array, single: true}
	case t == reflect.TypeFor[schema.Scalar]():
		return &spec{kind: reflect.String, scalar: true}
	case s.kind == reflect.Slice, s.kind == reflect.Map:
		s.elem = specOf(t.Elem())
	case s.kind == reflect.Struct:
		s.fields = map[string]*spec{}
		for _, field := range reflect.VisibleFields(t) {
			if !field.Anonymous {
				s.addField(field, t)
			}
		}
	}
	return s
}

func (s *spec) addField(field reflect.StructField, owner reflect.Type) {
	key, inner := field.Tag.Get("toml"), &spec{kind: reflect.Slice, elem: s}
	if field.Type != reflect.SliceOf(owner) { // as a step holds steps
		inner = specOf(field.Type)
	}
	s.keys, s.fields[key] = append(s.keys, key), inner
	inner.oneOf = strings.Fields(field.Tag.Get("oneof"))
	switch field.Tag.Get("form") {
	case "short":
		s.short = key
	case "listed":
		s.listed = append(s.listed, key)
	case "several":
		s.fields[key] = &spec{kind: reflect.Slice, single: true, elem: inner}
	case "named":
		inner.elem = &spec{kind: reflect.Array}
	case "paths": // each item is a key, or a list of keys; the patch judges them
		inner.single, inner.elem = true, &spec{}
	case "single":
		inner.single = true
	}
}

// takes reports whether a node is of the right kind, whatever is inside it.
func (s *spec) takes(node *tree.Node) bool {
	switch s.kind {
	case reflect.String:
		return node.Kind == tree.String || s.scalar && node.IsScalar() && node.Kind != tree.Date
	case reflect.Int:
		return node.Kind == tree.Int
	case reflect.Float64:
		return node.Kind == tree.Int || node.Kind == tree.Float
	case reflect.Bool:
		return node.Kind == tree.Bool
	case reflect.Array:
		return !node.IsScalar() || s.single && node.Kind == tree.String
	case reflect.Slice:
		return node.Kind == tree.Array || s.single && s.elem.takes(node)
	case reflect.Map, reflect.Struct:
		return node.Kind == tree.Table || s.listed != nil && node.Kind == tree.Array || s.short != "" && s.fields[s.short].takes(node)
	}
	return true
}

// describe words the spec for a message.
func (s *spec) describe() string {
	switch {
	case s.kind == reflect.String:
		return "text in quotes"
	case s.kind == reflect.Int:
		return "a whole number"
	case s.kind == reflect.Float64:
		return "a number"
	case s.kind == reflect.Bool:
		return "true or false"
	case s.kind == reflect.Slice && s.single:
		return s.elem.describe() + ", or a list in [ ]"
	case s.kind == reflect.Slice, s.kind == reflect.Array, s.listed != nil:
		return "a list in [ ]"
	case s.short != "":
		return "text in quotes, or a group in { }"
	}
	return "a group in { }"
}
