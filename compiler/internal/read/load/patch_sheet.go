package load

import (
	"cmp"
	"reflect"
	"slices"
	"sync"

	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
	"github.com/tablec/tablec/schema"
)

var pageKeys = sync.OnceValue(func() []string { return specOf(reflect.TypeFor[schema.Page]()).keys })

func (p *patcher) sheet(font *style.Font) {
	sheet := p.item.Sheet
	for _, name := range p.removals() {
		switch {
		case !p.may(name):
		case sheet.AllItems:
			sheet.Without = append(sheet.Without, name)
		default:
			for items := p.itemsWith(name); items.remove(p, name) >= 0; {
				items = p.itemsWith(name)
				if items.index(name) < 0 {
					break
				}
			}
		}
	}
	for _, panel := range listOf(p.body.Get("add_panels")) {
		if p.may(panel) {
			sheet.Panels = append(sheet.Panels, readPanel(panel))
		}
	}
	for _, name := range p.additions(&spec{kind: reflect.String}) {
		if !p.may(name) {
			continue
		}
		sheet.Without = slices.DeleteFunc(sheet.Without, func(gone *tree.Node) bool { return decl.NameOf(gone).Ident() == decl.NameOf(name).Ident() })
		sheet.Added = append(sheet.Added, name)
		if !sheet.AllItems {
			p.itemsWith(p.body.Get("after")).insert(p, name, nil)
		}
	}
	for _, key := range pageKeys() {
		if value := p.body.Get(key); p.may(value) {
			sheet.Page = overlay(sheet.Page, tree.NewTable(value).Add(key, value))
		}
	}
	sheet.Font = cmp.Or(font, sheet.Font)
}

// itemsWith returns the items of the panel that has a name, or else of the last panel, or else of the sheet.
func (p *patcher) itemsWith(name *tree.Node) members[*tree.Node] {
	sheet := p.item.Sheet
	items := members[*tree.Node]{&sheet.Items, "item", decl.NameOf}
	for i := range sheet.Panels {
		items.list = &sheet.Panels[i].Items
		if name != nil && items.index(name) >= 0 {
			break
		}
	}
	return items
}
