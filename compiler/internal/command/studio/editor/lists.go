package editor

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/command/edit"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// List is a list of parts that each have plain fields: steps, inputs, the values of an enum, or the named values.
type List struct {
	Key     string    `json:"key"`
	Title   string    `json:"title"`
	Noun    string    `json:"noun"` // for one of them; "" if none can be added
	Parts   []Part    `json:"parts"`
	Removed []Removal `json:"removed,omitempty"`
}

// Part is one member of a List.
type Part struct {
	Key     string  `json:"key"`
	Label   string  `json:"label,omitempty"` // a name that cannot be changed
	Depth   int     `json:"depth,omitempty"` // loops around it
	Fields  []Field `json:"fields"`
	IsAdded bool    `json:"added,omitempty"` // by a house rule
	IsFixed bool    `json:"fixed,omitempty"` // it cannot be taken out

	specs    []fieldSpec
	siblings []member
	position int
	home     edit.Path // of its siblings, in a declaration
}

// Removal is something of a base's that the rulebook's own patch takes out, under a key.
type Removal struct {
	Key  string `json:"key"`
	Name string `json:"name"`
}

func removals(it *subject, keys ...string) (all []Removal) {
	for _, key := range keys {
		for _, name := range itemsOf(it.own.Get(key)) {
			if it.isPatched && name.Kind != tree.Bool {
				all = append(all, Removal{key, textOf(name, ", ")})
			}
		}
	}
	return all
}

func (s *Snapshot) listsOf(it *subject) (lists []List) {
	if values := s.valueList(it); values.Parts != nil || it.name == valuesSubject {
		lists = append(lists, values)
	}
	if it.item == nil {
		return lists
	}
	return append(lists, s.memberLists(it)...)
}

func (s *Snapshot) memberLists(it *subject) []List {
	base := &decl.Item{}
	if it.isPatched {
		base = cmp.Or(declaredIn(s.base(), it.name), base)
	}
	procedure, old := it.item.Procedure, cmp.Or(base.Procedure, &decl.Procedure{})
	switch {
	case it.item.Kind == decl.EnumKind && !it.item.Broken:
		names := func(values []decl.Value) []decl.Name {
			return slice.Map(values, func(v decl.Value) decl.Name { return v.Name })
		}
		specs := []fieldSpec{{key: "name", label: "Name"}, {key: "color", label: "Colour", hint: "none"}}
		list := List{Key: "values", Title: "Values, lowest first", Noun: "value", Removed: removals(it, "remove")}
		return []List{list.withNamed(it, "add", specs, names(it.item.Values), names(base.Values))}
	case procedure == nil:
		return nil
	case it.item.Kind == decl.RecordKind:
		list := List{Key: "fields", Title: "Fields", Noun: "field", Removed: removals(it, "remove")}
		return []List{list.withNamed(it, "add_fields", inputFields(), inputNames(procedure), inputNames(old))}
	}
	inputs := List{Key: "inputs", Title: "What it must be told", Noun: "input"}
	steps := List{Key: "steps", Title: "Steps", Noun: "step", Removed: removals(it, "remove")}
	steps.Parts = stepParts(it, procedure.Steps, old.Steps, Part{Key: "steps/", home: edit.Path{"steps"}}, "")
	return []List{steps, inputs.withNamed(it, "add_inputs", inputFields(), inputNames(procedure), inputNames(old))}
}

func inputFields() []fieldSpec {
	return []fieldSpec{
		{key: "name", label: "Name"}, {key: "type", label: "Type", hint: "int"},
		{key: "min", label: "Least", spelling: asScalar}, {key: "max", label: "Most", spelling: asScalar}, {key: "default", label: "Usually", spelling: asScalar},
	}
}

func inputNames(procedure *decl.Procedure) []decl.Name {
	return slice.Map(procedure.Inputs, func(in decl.Input) decl.Name { return in.Name })
}

func (l List) withNamed(it *subject, addKey string, specs []fieldSpec, names, inBase []decl.Name) List {
	members := slice.Map(names, func(name decl.Name) member {
		m := member{memberList: namedList(l.Key, addKey), name: name.Ident(), at: name.At, parts: partsOf(name.At, "name")}
		if at := slices.IndexFunc(inBase, func(old decl.Name) bool { return old.Ident() == name.Ident() }); at >= 0 {
			m.baseParts, m.basePosition = partsOf(inBase[at].At, "name"), at
			if l.Key == "values" { // whose declaration a patch does not replace
				value := first(it.item.Values, func(v decl.Value) bool { return v.At == name.At })
				m.parts = func(key string) *tree.Node {
					return map[string]*tree.Node{"name": value.Label, "color": value.Color}[key]
				}
			}
		}
		return m
	})
	for i := range members {
		l.Parts = append(l.Parts, Part{Key: fmt.Sprint(l.Key, "/", i), specs: specs, siblings: members, position: i, home: edit.Path{l.Key}}.filled(it))
	}
	return l
}

func (p Part) filled(it *subject) Part {
	m := p.siblings[p.position]
	p.IsAdded = it.isPatched && m.baseParts == nil
	for _, spec := range p.specs {
		if node := m.parts(spec.key); node == nil || node.IsScalar() { // a list of defaults has no plain field
			p.Fields = append(p.Fields, spec.field(p.Key+"/", m.parts, m.baseParts))
		}
	}
	return p
}

// stepParts lists some steps, each followed by those of its loop. within is the path of their names in a patch.
func stepParts(it *subject, steps, inBase []decl.Step, like Part, within string) (parts []Part) {
	keysOf := func(step decl.Step) func(string) *tree.Node {
		keys := map[string]*tree.Node{"id": step.ID, "value": step.Value, "text": step.Text, "until": step.Until, "times": step.Times}
		return func(key string) *tree.Node { return keys[key] }
	}
	oldOf := func(step decl.Step) decl.Step {
		return first(inBase, func(old decl.Step) bool { return old.ID == step.ID })
	}
	like.siblings = slice.Map(steps, func(step decl.Step) member {
		m := member{memberList: stepList(), name: within + step.ID.String(), at: step.At, parts: keysOf(step)}
		if old := oldOf(step); old.At != nil {
			m.baseParts, m.basePosition = keysOf(old), slices.IndexFunc(inBase, func(other decl.Step) bool { return other.ID == old.ID })
			if alike := slices.DeleteFunc(slices.Clone(inBase), func(other decl.Step) bool { return other.ID.String() != old.ID.String() }); len(alike) > 1 { // a loop may set a value twice
				m.name += fmt.Sprint("#", 1+slices.IndexFunc(alike, func(other decl.Step) bool { return other.ID == old.ID }))
			}
		}
		return m
	})
	for i, step := range steps {
		part := like
		part.Key, part.position = like.Key+strconv.Itoa(i), i
		part.specs = []fieldSpec{{key: "text", label: "What the sheet says", control: prose, hint: "Nothing: this step is not printed"}}
		if like.siblings[i].baseParts == nil {
			part.specs = append(part.specs, fieldSpec{key: "id", label: "Name"})
		} else {
			part.Label = step.ID.String()
		}
		if step.IsLoop() {
			part.specs = append(part.specs, fieldSpec{key: "until", label: "Repeat until", control: formula}, fieldSpec{key: "times", label: "At most", control: formula, spelling: asScalar})
		} else {
			part.specs = append(part.specs, fieldSpec{key: "value", label: "Is worked out as", control: formula, spelling: func(typed string) string { return orEmpty(asText(typed)) }})
		}
		inner := Part{Key: part.Key + ".", Depth: like.Depth + 1, home: like.home.At(i).To("repeat")}
		parts = append(append(parts, part.filled(it)), stepParts(it, step.Repeat, oldOf(step).Repeat, inner, like.siblings[i].name+".")...)
	}
	return parts
}

// partNamed returns the part that has a key, and its list. For the key of a list, the part is the zero Part.
func (c *change) partNamed(it *subject, key string) (List, Part) {
	listKey, _, _ := strings.Cut(key, "/")
	list := first(c.listsOf(it), func(list List) bool { return list.Key == listKey })
	part := first(list.Parts, func(part Part) bool { return part.Key == key })
	if list.Key == "" || part.Key == "" && key != listKey {
		c.refuseForm()
	}
	return list, part
}

func (c *change) setMemberField(it *subject, key, typed string) {
	partKey, name := path.Split(key)
	list, part := c.partNamed(it, strings.TrimSuffix(partKey, "/"))
	switch spec := first(part.specs, func(spec fieldSpec) bool { return spec.key == name }); {
	case spec.key == "":
		c.refuseForm()
	case list.Key == valuesKey:
		c.setValue(c.declared.Values[part.position], name, typed)
	case typed != spec.show(part.siblings[part.position].parts(name)):
		c.setPart(it, part.siblings[part.position], name, spec.spell(typed), typed)
	}
}

// editList adds a part after the one with a key or at the end of a list, removes one, or moves one by To places.
func (c *change) editList(it *subject, a Action) {
	list, part := c.partNamed(it, a.Key)
	switch {
	case c.refusal != nil:
	case list.Key == valuesKey:
		c.editValues(it, a, part)
	case a.Do == "add":
		c.addPart(it, list, part)
	case part.Key == "":
		c.refuseForm()
	case a.Do == "remove":
		c.removeMember(it, part.siblings, part.position)
	case within(part.position+a.To, len(part.siblings)):
		c.moveMember(it, part.siblings, part.position, part.position+a.To)
	}
}

func (c *change) addPart(it *subject, list List, after Part) {
	at := after.position + 1
	if after.Key == "" {
		after = Part{home: edit.Path{list.Key}}
		if len(list.Parts) > 0 {
			after = list.Parts[0]
		}
		at = len(after.siblings)
	}
	isTaken := func(name string) bool {
		return slices.ContainsFunc(list.Parts, func(part Part) bool {
			return strings.HasSuffix(ident.Of(part.siblings[part.position].name), ident.Of(name))
		})
	}
	name := toml.Quote(numbered("New "+list.Noun, " ", isTaken))
	switch list.Key {
	case "steps":
		id := toml.Quote(numbered("new_step", "_", isTaken))
		c.insertMember(it, stepList(), after.home, after.siblings, at, "id", id, "value", `"d6"`, "text", `"Roll d6."`)
	case "values":
		c.insertMember(it, namedList(list.Key, "add"), after.home, after.siblings, at, "name", name)
	default:
		c.insertMember(it, namedList(list.Key, "add_"+list.Key), after.home, after.siblings, at, "name", name, "type", `"int"`, "default", "0")
	}
}
