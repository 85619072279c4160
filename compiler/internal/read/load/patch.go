package load

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// patcher applies one patch to one item. See members for how its names are resolved.
type patcher struct {
	*assembler
	item *decl.Item
	body *tree.Node

	// The patch's own `after` is for whichever lists have that name. If none has, refuseAfter reports it for one that needed it.
	usedAfter   bool
	refuseAfter func()

	harmless int // errors that leave the item as sound as it was
}

func (a *assembler) patch(s section, own map[string]*tree.Node) {
	id := ident.Of(s.key.Text)
	item := a.items[id]
	switch {
	case item == nil && a.layer > 0 && (id == model.ReferenceSheet || id == model.HandoutSheet):
		item = readItem(section{kind: decl.SheetKind, key: s.key, body: tree.NewTable(s.key)}, a.diags)
		a.items[id], a.book.Items = item, append(a.book.Items, item)
	case item == nil || a.layer == 0:
		a.unknownItem(s.key, "patch")
		return
	case own[id] != nil:
		a.diags.Errorf(diag.BadPatch, s.key, "%s is declared in this same rulebook", id).WithNote(own[id], "declares it").WithHint("make the change there")
		return
	}
	p := &patcher{assembler: a, item: item, body: s.body}
	if s.body.Get("remove").IsTrue() {
		p.removeItem(s.key)
		return
	}
	item.Broken = item.Broken || s.broken
	if item.Broken {
		return
	}
	before := a.diags.Errors()
	p.apply()
	// What the patch failed to add or remove would show as further faults.
	item.Broken = a.diags.Errors()-p.harmless > before
}

func (p *patcher) removeItem(at *tree.Node) {
	if p.edit(at) {
		delete(p.items, p.item.ID)
		p.book.Removed = append(p.book.Removed, p.item)
	}
	for _, field := range p.body.Fields {
		if field.Key.Text != "remove" {
			p.idle(field.Key, "remove = true takes out all of %s", p.item.ID)
		}
	}
}

func (p *patcher) apply() {
	p.refuseForeignKeys()
	p.words()
	switch p.item.Kind {
	case decl.EnumKind:
		p.enum()
	case decl.TableKind:
		p.table()
	case decl.ProcedureKind, decl.RecordKind:
		p.procedure()
	case decl.CheckKind:
		p.check()
	case decl.SheetKind:
		p.sheet()
	}
	switch after := p.body.Field("after").Key; {
	case after == nil, p.usedAfter, len(p.edits) >= p.most, !slices.Contains(patchKeys(p.item.Kind), "after"):
	case p.refuseAfter != nil:
		p.refuseAfter()
	default:
		p.idle(after, "nothing that this patch adds can follow %s", p.body.Get("after").Describe())
	}
}

// doubt warns of a patch that does not do just what it says. It is no error, as earlier releases accepted it.
func (p *patcher) doubt(at *tree.Node, format string, args ...any) *diag.Diagnostic {
	return p.diags.Warnf(diag.BadPatch, at, format, args...).About(p.item.ID)
}

// idle warns of a key that can have no effect.
func (p *patcher) idle(key *tree.Node, reason string, args ...any) *diag.Diagnostic {
	return p.doubt(key, "%s does nothing here: %s", key.Text, fmt.Sprintf(reason, args...)).WithHint("take it out")
}

// changing makes changes. One that fails leaves the item as sound as it was, so the item is still checked.
func (p *patcher) changing(apply func()) {
	errors, harmless := p.diags.Errors(), p.harmless
	apply()
	if p.body.Get("add_columns") == nil { // whose cells the changes may be needed to fill
		p.harmless = harmless + p.diags.Errors() - errors
	}
}

// may reports whether to make the edit written at a node, and marks the item as patched.
func (p *patcher) may(at *tree.Node) bool {
	if at == nil || !p.edit(at) {
		return false
	}
	p.item.Change = cmp.Or(p.item.Change, model.Patched)
	return true
}

// patchKeys lists the keys that the patch of a kind of item can have.
func patchKeys(kind decl.Kind) (keys []string) {
	switch kind {
	case decl.EnumKind:
		keys = []string{"remove", "add", "after", "change"}
	case decl.TableKind:
		keys = []string{"remove", "add", "after", "change", "add_columns", "remove_columns", "change_columns", "roll", "modifier", "cell", "formula", "notes"}
	case decl.ProcedureKind:
		keys = []string{"remove", "add_steps", "add_inputs", "after", "change", "outputs"}
	case decl.RecordKind:
		keys = []string{"remove", "add_fields", "after", "change"}
	case decl.CheckKind:
		keys = []string{"for", "assert"}
	case decl.SheetKind:
		keys = append([]string{"remove", "add", "after", "change", "add_panels", "add_chapters"}, pageKeys()...)
	case decl.NoteKind:
		keys = []string{"from"}
	}
	return append(keys, "title", "text", "image", "assumed", "allow")
}

func (p *patcher) refuseForeignKeys() {
	keys := patchKeys(p.item.Kind)
	for _, field := range p.body.Fields {
		known := fileSpec().fields["patch"].elem.fields[field.Key.Text] != nil
		if known && !slices.Contains(keys, field.Key.Text) && (field.Key.Text != "remove" || field.Value.Kind != tree.Bool) {
			p.diags.Errorf(diag.BadPatch, field.Key, "%s is a %s, so its patch cannot have %s", p.item.ID, p.item.Kind, field.Key.Text).
				WithHint("it can have %s; or redefine it with replace = true", diag.Join(keys, "and"))
		}
	}
}

func (p *patcher) words() {
	item := p.item
	item.Allow = append(item.Allow, listOf(p.body.Get("allow"))...)
	if title := p.body.Get("title"); p.may(title) {
		item.Title = title
	}
	if text := p.body.Get("text"); p.may(text) {
		item.Text, item.HouseText = text, true
	}
	if image := p.body.Get("image"); p.may(image) {
		item.Image, item.HouseImage = image, true
	}
	if assumed := p.body.Get("assumed"); p.may(assumed) {
		item.Assumed, item.HouseAssumed = listOf(assumed), true
	}
}

// listed returns the edits that a key of the patch lists.
func (p *patcher) listed(key string) []*tree.Node {
	return slices.DeleteFunc(listOf(p.body.Get(key)), func(node *tree.Node) bool { return !p.may(node) })
}

// entries returns the edits in a key of the patch that is a group, such as `change`.
func (p *patcher) entries(key string) []tree.Field {
	group := p.body.Get(key)
	if group == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(group.Fields), func(field tree.Field) bool { return !p.may(field.Key) })
}

// removals returns what `remove` lists. Only a row of a table with several keys is named by a list.
func (p *patcher) removals() []*tree.Node {
	if remove := p.body.Get("remove"); remove == nil || remove.Kind == tree.Bool {
		return nil
	}
	return slices.DeleteFunc(p.listed("remove"), func(name *tree.Node) bool {
		isPath := len(name.Items) > 0 && p.item.Table != nil && len(name.Items) <= len(p.item.Table.Outer)+1
		return !isPath && !conform(name, &spec{kind: reflect.String, scalar: true}, "each of remove", p.diags)
	})
}

// conforms checks something that is added or changed, which may have an `after` beside the keys of its spec.
func (p *patcher) conforms(node *tree.Node, s *spec, what string) bool {
	if node.Kind == tree.Table {
		movable := *s
		movable.keys, movable.fields = append(slices.Clip(s.keys), "after"), maps.Clone(s.fields)
		movable.fields["after"] = specAt("patch", "after")
		s = &movable
	}
	return conform(node, s, what, p.diags)
}

// specAt returns the spec at a path of keys, going into each item and list on the way.
func specAt(path ...string) *spec {
	s := fileSpec()
	for _, key := range path {
		s = s.fields[key]
		for s.elem != nil {
			s = s.elem
		}
	}
	return s
}

// overlay returns the fields of change over those of base, either of which may be nil.
func overlay(base, change *tree.Node) *tree.Node {
	merged := tree.NewTable(change)
	for _, table := range []*tree.Node{change, base} {
		if table != nil {
			merged.Fields = append(merged.Fields, table.Fields...)
		}
	}
	return merged
}

// without returns a group without some of its keys.
func without(group *tree.Node, keys ...string) *tree.Node {
	rest := overlay(nil, group)
	rest.Fields = slices.DeleteFunc(rest.Fields, func(field tree.Field) bool { return slices.Contains(keys, field.Key.Text) })
	return rest
}

// nameIn returns the name that a change gives, or nil.
func nameIn(change *tree.Node) *tree.Node { return shortOr(change, "name") }

func (p *patcher) enum() {
	values := newMembers(p, "value", p.item.Values, func(v decl.Value) decl.Name { return v.Name })
	valueSpec := specAt("enum", "values")
	values.remove(p.removals())
	for _, node := range p.listed("add") {
		if p.conforms(node, valueSpec, "each of add") {
			value := decl.ValueOf(node)
			value.House = true
			values.add(value, node.Get("after"))
		}
	}
	p.changing(func() {
		values.change(p.entries("change"), nameIn, func(one *member[decl.Value], change tree.Field) {
			if p.conforms(change.Value, valueSpec, "a value") {
				value, changed := &one.value, decl.ValueOf(change.Value)
				value.ID = values.id(one, changed.ID)
				value.Label, value.Color, value.House = cmp.Or(changed.Label, value.Label), cmp.Or(changed.Color, value.Color), true
				values.moveBehind(one, change.Value.Get("after"))
			}
		})
	})
	p.item.Values = values.result()
}

func (p *patcher) check() {
	if variables := p.body.Get("for"); p.may(variables) {
		p.item.Check.For = each(variables, readInput)
	}
	if assert := p.body.Get("assert"); p.may(assert) {
		p.item.Check.Assert = assert
	}
}
