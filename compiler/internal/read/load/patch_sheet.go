package load

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"sync"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
	"github.com/tablec/tablec/schema"
)

var pageKeys = sync.OnceValue(func() []string { return specOf(reflect.TypeFor[schema.Page]()).keys })

func (p *patcher) sheet() {
	sheet, removals := p.item.Sheet, p.removals()
	p.addPanels()
	additions := slices.DeleteFunc(p.listed("add"), func(name *tree.Node) bool { return !conform(name, &spec{kind: reflect.String}, "each of add", p.diags) })
	if sheet.AllItems && len(sheet.Panels) == 0 {
		p.patchAllItems(removals, additions)
	} else {
		p.patchItems(removals, additions)
	}
	p.changing(func() { p.changePanels(p.entries("change")) })
	for _, key := range pageKeys() {
		if value := p.body.Get(key); p.may(value) {
			if key == "cards" && value.Kind == tree.Table && value.Get("from") == nil && sheet.Page.Get(key) != nil {
				value = overlay(tree.NewTable(value).Add("from", cmp.Or(shortOr(sheet.Page.Get(key), "from"), tree.NewString("", value))), value)
			}
			sheet.Page = overlay(sheet.Page, tree.NewTable(value).Add(key, value))
		}
	}
}

// addPanels adds pages to a screen, or chapters to a book.
func (p *patcher) addPanels() {
	sheet := p.item.Sheet
	if len(sheet.Panels) == 0 {
		sheet.InChapters = p.body.Get("add_chapters") != nil
	}
	has, other := "panels", "chapters"
	if sheet.InChapters {
		has, other = other, has
	}
	if key := p.body.Field("add_" + other).Key; key != nil {
		p.diags.Errorf(diag.BadPatch, key, "%s has %s, and no %s", p.item.ID, has, other).WithHint("write add_%s", has)
	}
	for _, panel := range p.listed("add_" + has) {
		sheet.Panels = append(sheet.Panels, readPanel(panel))
	}
}

// patchAllItems patches a sheet that prints every item. Package check knows which those are.
func (p *patcher) patchAllItems(removals, additions []*tree.Node) {
	sheet, after := p.item.Sheet, p.body.Get("after")
	sheet.Without = append(sheet.Without, removals...)
	for _, name := range additions {
		sheet.Without = slices.DeleteFunc(sheet.Without, func(gone *tree.Node) bool { return decl.NameOf(gone).Ident() == decl.NameOf(name).Ident() })
		sheet.Added = append(sheet.Added, name)
		if after != nil {
			sheet.Moves, after, p.usedAfter = append(sheet.Moves, decl.Move{Item: name, After: after}), name, true
		}
	}
}

// placed is an item on a sheet, and the list that it is in.
type placed struct {
	name *tree.Node
	in   *[]*tree.Node
}

func (p *patcher) patchItems(removals, additions []*tree.Node) {
	sheet := p.item.Sheet
	lists := []*[]*tree.Node{&sheet.Items}
	for i := range sheet.Panels {
		lists = append(lists, &sheet.Panels[i].Items)
	}
	// An item that is removed and put on a new panel has moved there.
	old, fresh := lists, []*[]*tree.Node(nil)
	if count := len(listOf(cmp.Or(p.body.Get("add_panels"), p.body.Get("add_chapters")))); count < len(lists) {
		old, fresh = lists[:len(lists)-count], lists[len(lists)-count:]
	}
	items := newMembers(p, "item", takeItems(old), func(item placed) decl.Name { return decl.NameOf(item.name) })
	for _, name := range removals {
		everywhere := items.matches(name, isKept)
		if everywhere == nil && !sheet.AllItems {
			items.unknown(name)
		}
		items.remove(slices.Repeat([]*tree.Node{name}, len(everywhere)))
	}
	for _, item := range takeItems(fresh) {
		items.enter(&member[placed]{was: item, value: item, added: true})
	}
	for _, name := range additions {
		items.add(placed{name, lists[len(lists)-1]}, nil)
	}
	for _, one := range items.ordered() {
		if one.after != nil {
			one.value.in = one.after.value.in
		}
		if !one.removed {
			*one.value.in = append(*one.value.in, one.value.name)
		}
	}
}

// takeItems empties some lists, and returns what they held.
func takeItems(lists []*[]*tree.Node) (items []placed) {
	for _, list := range lists {
		for _, name := range *list {
			items = append(items, placed{name, list})
		}
		*list = nil
	}
	return items
}

// changePanels gives panels new titles or items. A panel is named by its title or its number.
func (p *patcher) changePanels(changes []tree.Field) {
	sheet := p.item.Sheet
	if len(changes) > 0 && len(sheet.Panels) == 0 {
		p.diags.Errorf(diag.BadPatch, changes[0].Key, "%s has no panels to change", p.item.ID).WithHint("for its items, use add and remove")
		return
	}
	panels := newMembers(p, "panel", sheet.Panels, func(panel decl.Panel) decl.Name { return decl.NameOf(panel.Title) })
	for i, one := range panels.all {
		panels.know(one, byOtherName, strconv.Itoa(i+1))
	}
	panels.change(changes, nil, func(one *member[decl.Panel], change tree.Field) {
		if !p.conforms(change.Value, specAt("sheet", "panels"), "a change to a panel") {
			return
		}
		items := one.value.Items
		one.value = readPanel(overlay(one.value.At, change.Value))
		if change.Value.Get("items") == nil {
			one.value.Items = items
		}
		panels.moveBehind(one, change.Value.Get("after"))
	})
	sheet.Panels = panels.result()
}
