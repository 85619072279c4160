package load

import (
	"cmp"
	"math"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// patcher applies one patch to one item.
type patcher struct {
	*assembler
	item *decl.Item
	body *tree.Node
	// last is the name of what was last added after the patch's own `after`, so that additions keep their order.
	last *tree.Node

	errorsBeforeChanges int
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
	if s.body.Get("remove").IsTrue() {
		if a.edit(s.key) {
			delete(a.items, id)
			a.book.Removed = append(a.book.Removed, item)
		}
		return
	}
	item.Broken = item.Broken || s.broken
	if item.Broken {
		return
	}
	before := a.diags.Errors()
	p := &patcher{assembler: a, item: item, body: s.body, errorsBeforeChanges: math.MaxInt}
	p.apply(s.font)
	// What the patch failed to add or remove would show as further faults. A change that failed leaves the item as sound as it was.
	item.Broken = min(a.diags.Errors(), p.errorsBeforeChanges) > before
}

func (p *patcher) apply(font *style.Font) {
	p.refuseForeignKeys()
	p.words()
	switch p.item.Kind {
	case decl.EnumKind:
		p.enum()
	case decl.TableKind:
		p.table()
	case decl.ProcedureKind:
		p.procedure()
	case decl.SheetKind:
		p.sheet(font)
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

func (p *patcher) refuseForeignKeys() {
	var keys []string
	switch p.item.Kind {
	case decl.EnumKind:
		keys = []string{"remove", "add", "after", "change"}
	case decl.TableKind:
		keys = []string{"remove", "add", "after", "change", "add_columns", "remove_columns", "roll", "modifier"}
	case decl.ProcedureKind:
		keys = []string{"remove", "add_steps", "add_inputs", "after", "change", "outputs"}
	case decl.SheetKind:
		keys = append([]string{"remove", "add", "after", "add_panels"}, pageKeys()...)
	}
	keys = append(keys, "title", "text", "assumed", "allow")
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
	if assumed := p.body.Get("assumed"); p.may(assumed) {
		item.Assumed, item.HouseAssumed = listOf(assumed), true
	}
}

// removals returns what `remove` lists.
func (p *patcher) removals() []*tree.Node {
	if remove := p.body.Get("remove"); remove != nil && remove.Kind != tree.Bool {
		return listOf(remove)
	}
	return nil
}

// changes returns the entries of `change`.
func (p *patcher) changes() []tree.Field {
	if p.body.Get("add_columns") == nil { // whose cells the changes may be needed to fill
		p.errorsBeforeChanges = p.diags.Errors()
	}
	if change := p.body.Get("change"); change != nil {
		return change.Fields
	}
	return nil
}

// additions returns what `add` lists, where each must conform to a spec.
func (p *patcher) additions(each *spec) []*tree.Node {
	return slices.DeleteFunc(listOf(p.body.Get("add")), func(node *tree.Node) bool { return !conform(node, each, "each of add", p.diags) })
}

// members is one of the lists in an item, such as its rows or its steps.
type members[T any] struct {
	list *[]T
	what string // one of them, in a message
	name func(T) decl.Name
}

// index returns the position of the member that a node names, or -1.
func (m members[T]) index(name *tree.Node) int {
	id := decl.NameOf(name).Ident()
	if at := slices.IndexFunc(*m.list, func(member T) bool { return id != "" && m.name(member).Ident() == id }); at >= 0 {
		return at
	}
	return slices.IndexFunc(*m.list, func(member T) bool { return m.name(member).Label.String() == name.String() })
}

// find is index, and reports a name that no member has.
func (m members[T]) find(p *patcher, name *tree.Node) int {
	at := m.index(name)
	if at < 0 {
		d := p.diags.Errorf(diag.UnknownName, name, "%s has no %s %s", p.item.ID, m.what, name.Describe())
		p.diags.Suggest(d, name.String(), "it has", func() []string {
			return slice.Map(*m.list, func(member T) string { return m.name(member).Label.String() })
		})
	}
	return at
}

// remove takes out the member that a node names, and returns its position, or -1.
func (m members[T]) remove(p *patcher, name *tree.Node) int {
	at := m.find(p, name)
	if at >= 0 {
		p.item.Removed = append(p.item.Removed, m.name((*m.list)[at]).Label.String())
		*m.list = slices.Delete(*m.list, at, at+1)
	}
	return at
}

// insert puts a member after the one that its own `after` or the patch's names, or else last, and returns its position.
func (m members[T]) insert(p *patcher, member T, after *tree.Node) int {
	at := len(*m.list)
	if after == nil && p.body.Get("after") != nil {
		after = p.body.Get("after")
		if p.last != nil && m.index(p.last) >= 0 {
			after = p.last
		}
		p.last = m.name(member).Label
	}
	if after != nil {
		if found := m.find(p, after); found >= 0 {
			at = found + 1
		}
	}
	*m.list = slices.Insert(*m.list, at, member)
	return at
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

func (p *patcher) enum() {
	values := members[decl.Value]{&p.item.Values, "value", func(v decl.Value) decl.Name { return v.Name }}
	valueSpec := fileSpec().fields["enum"].elem.fields["values"].elem
	for _, name := range p.removals() {
		if p.may(name) {
			values.remove(p, name)
		}
	}
	for _, node := range p.additions(valueSpec) {
		if p.may(node) {
			value := decl.ValueOf(node)
			value.House = true
			values.insert(p, value, nil)
		}
	}
	for _, change := range p.changes() {
		if !p.may(change.Key) || !conform(change.Value, valueSpec, "a value", p.diags) {
			continue
		}
		if at := values.find(p, change.Key); at >= 0 {
			value, changed := &p.item.Values[at], decl.ValueOf(change.Value)
			// A new name prints, but the rules still know the value by its id.
			value.ID = cmp.Or(changed.ID, tree.NewString(value.Ident(), value.At))
			value.Label, value.Color, value.House = cmp.Or(changed.Label, value.Label), cmp.Or(changed.Color, value.Color), true
		}
	}
}
