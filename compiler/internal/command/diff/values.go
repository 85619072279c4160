package diff

import (
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// values compares the books' [values]. The steps that read one differ too, and so bring in the odds.
func (c *comparison) values() []Change {
	changes := []Change{}
	values := both(c.books, func(b *model.Book) []*model.NamedValue { return b.Values })
	item := func(v *model.NamedValue) Item { return Item{ID: v.ID, Kind: "value", Title: ident.Title(v.ID)} }
	for _, at := range matchBy(values, func(v *model.NamedValue) string { return v.ID }).all() {
		switch {
		case at.old == none:
			changes = append(changes, Change{item(values.new[at.new]), Added, []Detail{}})
		case at.new == none:
			changes = append(changes, Change{item(values.old[at.old]), Removed, []Detail{}})
		default:
			value := pick(values, at)
			c.details = nil
			if differs(both(value, func(v *model.NamedValue) string { return valueIdentity(v.Value, v.Type) })) {
				c.note("value", "Value", both(value, func(v *model.NamedValue) string { return present.Value(v.Value, v.Type) }))
			}
			c.note("type", "Type", both(value, func(v *model.NamedValue) string { return v.Type.String() }))
			c.note("unit", "Unit", both(value, func(v *model.NamedValue) string { return v.Unit }))
			c.note("signed", "Plus sign", both(value, func(v *model.NamedValue) string { return yesOrNo(v.Signed) }))
			if c.details != nil {
				changes = append(changes, Change{item(value.new), Changed, c.details})
			}
		}
	}
	return changes
}
