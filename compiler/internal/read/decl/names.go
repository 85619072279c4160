package decl

import (
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
)

// SetOf gives out the ids of names that stand together, and finds one by what is typed for it.
func SetOf(names []Name) *ident.Set {
	return ident.NewSet(slice.Map(names, func(n Name) ident.Named {
		return ident.Named{Name: n.Label.String(), Chosen: ident.Of(n.ID.String())}
	}))
}

// ColumnSet is SetOf for columns. Those that have one name under different groups get the group's in their id.
func ColumnSet(columns []Column) *ident.Set {
	groupOf, shared := map[string]string{}, map[string]bool{}
	for _, column := range columns {
		name := ident.WithSigns(column.Label.String())
		group, seen := groupOf[name]
		shared[name] = shared[name] || seen && group != column.Group.String()
		groupOf[name] = column.Group.String()
	}
	return ident.NewSet(slice.Map(columns, func(column Column) ident.Named {
		named := ident.Named{Name: column.Label.String(), Chosen: ident.Of(column.ID.String())}
		if column.Group != nil && shared[ident.WithSigns(named.Name)] {
			named.Name = column.Group.Text + " " + named.Name
		}
		return named
	}))
}
