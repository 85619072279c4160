package editor

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/command/edit"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

const valuesKey = "named"

func valueParts(value *decl.NamedValue) func(string) *tree.Node {
	if value == nil {
		return nil
	}
	keys := map[string]*tree.Node{"id": value.Key, "value": value.Value, "unit": value.Unit}
	return func(key string) *tree.Node { return keys[key] }
}

// valueInBase returns a value as it is without the rulebook's own [values], or nil.
func (s *Snapshot) valueInBase(value *decl.NamedValue) *decl.NamedValue {
	if value.Layer < s.stack.Top() {
		return value
	}
	return value.Before
}

// valueList has all values for their own view, and for an item those that it reads.
func (s *Snapshot) valueList(it *subject) List {
	list, isAll := List{Key: valuesKey, Title: "The numbers that it uses"}, it.name == valuesSubject
	if isAll {
		list.Title, list.Noun = "", "value"
	}
	for _, i := range s.valuesOf(it) {
		value := s.declared.Values[i]
		part := Part{Key: fmt.Sprint(list.Key, "/", i), position: i, specs: []fieldSpec{{key: "value", label: "Value"}, {key: "unit", label: "Unit"}}}
		old := s.valueInBase(value)
		if old == nil && isAll {
			part.specs, part.IsAdded = append([]fieldSpec{{key: "id", label: "Name"}}, part.specs...), s.extends()
		} else {
			part.Label, part.IsFixed = value.ID, true
		}
		for _, spec := range part.specs {
			part.Fields = append(part.Fields, spec.field(part.Key+"/", valueParts(value), valueParts(old)))
		}
		list.Parts = append(list.Parts, part)
	}
	return list
}

var insert = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{=[^{}]*\}`) })

// valuesOf returns the positions of the values that a subject's view shows.
func (s *Snapshot) valuesOf(it *subject) (positions []int) {
	if len(s.declared.Values) == 0 {
		return nil
	}
	var expressions []string
	for _, body := range append(slices.Clip(it.inherited), it.own) {
		walk(body, nil, func(node *tree.Node, _ edit.Path) {
			expressions = append(expressions, insert().FindAllString(node.Text, -1)...)
		})
	}
	if it.item != nil && it.item.Procedure != nil {
		expressions = append(expressions, expressionsOf(it.item.Procedure.Steps)...)
	}
	words := strings.FieldsFunc(strings.Join(expressions, " "), func(r rune) bool { return r != '_' && !ident.IsWordRune(r) })
	for i, value := range s.declared.Values {
		if it.name == valuesSubject || slices.Contains(words, value.ID) {
			positions = append(positions, i)
		}
	}
	return positions
}

func expressionsOf(steps []decl.Step) (all []string) {
	for _, step := range steps {
		all = append(append(all, step.Value.String(), step.Until.String(), step.Times.String()), expressionsOf(step.Repeat)...)
	}
	return all
}

// homeOf returns where a value is set, or would be, and its key there.
func (c *change) homeOf(value *decl.NamedValue) (home *subject, key edit.Path) {
	home = c.subjectNamed(valuesSubject)
	if value.Layer < c.stack.Top() {
		return home, edit.Path{value.ID}
	}
	home.file = cmp.Or(c.fileAt(value.Key), home.file)
	return home, edit.Path{value.Key.Text}
}

func (c *change) setValue(value *decl.NamedValue, part, typed string) {
	home, key := c.homeOf(value)
	file, old := c.open(home.file), c.valueInBase(value)
	spelled := map[string]string{"value": value.Value.String(), "unit": value.Unit.String(), part: typed}
	switch {
	case typed == valueParts(value)(part).String():
	case part == "id" && typed != "" && !file.Has(home.path.To(typed)):
		file.Rename(home.path.To(key...), typed)
	case part == "id":
		c.refuse("each value needs a name of its own")
	case old != nil && spelled["value"] == old.Value.String() && spelled["unit"] == old.Unit.String():
		c.set(home, key, "")
		if !file.HasPairs(home.path) {
			file.Delete(home.path)
		}
	default:
		if !file.Has(home.path.To(key...)) {
			c.addValue(home, key[0], asScalar(spelled["value"]))
		}
		if part == "value" {
			c.setInside(home, key, []string{"value"}, part, asScalar(typed))
		} else {
			c.setInside(home, key, []string{"value"}, part, asText(typed))
		}
	}
}

func (c *change) addValue(home *subject, id, value string) {
	if file := c.open(home.file); !file.Has(home.path) {
		file.Append("[values]")
	}
	c.set(home, edit.Path{id}, orEmpty(value))
}

func (c *change) editValues(it *subject, a Action, part Part) {
	isTaken := func(id string) bool {
		return slices.ContainsFunc(c.declared.Values, func(value *decl.NamedValue) bool { return value.ID == id })
	}
	switch {
	case a.Do == "add" && it.name == valuesSubject:
		c.addValue(it, numbered("new_value", "_", isTaken), "0")
	case a.Do == "remove" && part.Key != "" && !part.IsFixed:
		home, key := c.homeOf(c.declared.Values[part.position])
		c.set(home, key, "")
	default:
		c.refuseForm()
	}
}
