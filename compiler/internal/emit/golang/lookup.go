package golang

import (
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

func (f *function) lookup(e *model.Lookup) *value {
	return f.find(e.Table, f.checkedAt(e, [2]search{{key: f.expr(e.Key)}, {key: f.optional(e.Across)}}))
}

// checkedAt marks the searches of a node that may find nothing.
func (f *function) checkedAt(e model.Expr, searches [2]search) [2]search {
	searches[0].mayMiss, searches[1].mayMiss = f.facts.CanFail(e, bounds.NoRow), f.facts.CanFail(e, bounds.NoColumn)
	return searches
}

func (f *function) rollOn(e *model.RollOn) *value {
	return f.find(e.Table, f.checkedAt(e, f.rollFor(e)))
}

// rollFor writes the dice of a roll on a table, and its modifier.
func (f *function) rollFor(e *model.RollOn) [2]search {
	searches, total := f.rollKeys(e.Table, f.optional(e.Given))
	if e.Modifier != nil {
		modifier := f.expr(e.Modifier)
		*total = search{key: f.modified(e, total.key, modifier), stretched: true}
	}
	return *searches
}

// modified adds a roll's modifier y to its total x. They may both be constants.
func (f *function) modified(e *model.RollOn, x, y *value) *value {
	if x.constant != nil && y.constant != nil {
		sum, err := model.Arithmetic(model.Add, *x.constant, *y.constant, false)
		return f.folded(sum, err, model.Type{Kind: model.Int})
	}
	return f.arithmetic(e, model.Add, x, y).within(orAny(f.facts.Total(e), model.Type{Kind: model.Int}))
}

// rollKeys rolls the dice of each rolled key, and takes given for the other. total is the search for the last that it rolled.
func (f *function) rollKeys(t *model.Table, given *value) (searches *[2]search, total *search) {
	if given != nil {
		f.reusable(given, "key")
	}
	searches = &[2]search{{key: given}, {key: given}}
	for side, axis := range t.Axes() {
		if axis.Kind == model.Rolled {
			total = &searches[side]
			*total = search{key: f.inline(axis.Dice)}
		}
	}
	return searches, total
}

// find writes the row for a key, or the cell of a matrix for two.
func (f *function) find(t *model.Table, searches [2]search) *value {
	key, data := searches[0].key, f.names.tables[t].data
	keepsKey := t.Across == nil && f.keysRead[t]
	if keepsKey {
		f.reusable(key, "total")
	}
	down := f.position(f.indexOf(t, t.Key), searches[0], func() { f.fail(model.NoRow, t.ID, key) })
	if t.Across == nil {
		row := f.compose(precPrimary, "%s[%s]", data, down).of(model.RowKind)
		if keepsKey {
			row.key = key
		}
		return row
	}
	across := f.column(t, searches[1], func() { f.fail(model.NoColumn, t.ID, searches[1].key) })
	return f.compose(precPrimary, "%s[%s][%s]", data, down, across)
}

// column writes the position across a matrix.
func (f *function) column(t *model.Table, s search, missing func()) *value {
	across := f.position(f.indexOf(t, t.Across), s, missing)
	if t.Across.Type.Kind == model.EnumKind {
		return f.compose(precAdd, "%s - 1", across)
	}
	return across
}

// pointTo returns a pointer to a row, which saves copying it.
func (f *function) pointTo(row *value) *value {
	if row.pointer {
		return row
	}
	pointer := f.compose(precUnary, "&%s", row).of(model.RowKind)
	pointer.pointer, pointer.key = true, row.key
	return pointer
}

func (f *function) field(e *model.Field) *value {
	x, t := f.expr(e.X), e.X.Type()
	switch {
	case f.ended:
		return nil
	case x.fields != nil:
		field := *x.fields[e.Index]
		return &field
	case x.constant != nil:
		return f.constant(x.constant.Items()[e.Index], e.Typ)
	case t.Kind == model.RowKind:
		return f.compose(precPrimary, "%s.%s", x, f.names.tables[t.Table].fields[e.Index])
	}
	if x.address != "" {
		x = variable(x.address, model.Record)
	}
	named := f.names.procedures[t.Procedure]
	output := f.compose(precPrimary, "%s.%s", x.as(precPrimary), named.outputs[e.Index])
	if e.Typ.Kind == model.RowKind {
		output.key = f.compose(precPrimary, "%s.%s", x, named.keys[e.Index]).of(e.Typ.Table.Key.Type.Kind)
	}
	return output
}

func (f *function) keyOf(e *model.KeyOf) *value {
	if roll, ok := e.Row.(*model.RollOn); ok {
		return f.rollFor(roll)[0].key
	}
	key := *f.expr(e.Row).key
	return &key
}

func (f *function) has(e model.Expr) *value {
	cell := f.expr(e)
	if cell.kind == model.Mixed {
		return f.compose(precCompare, "%s != (%s{})", cell.as(precAdd), f.goType(e.Type()))
	}
	if isOptional(e) {
		return f.compose(precPrimary, "%s.Valid", cell)
	}
	f.discard(cell)
	return f.boolean(true)
}

// isOptional reports whether an expression is a cell of an optional column.
func isOptional(e model.Expr) bool {
	switch e := e.(type) {
	case *model.Field:
		row := e.X.Type()
		return row.Kind == model.RowKind && row.Table.Columns[e.Index].Optional
	case *model.Lookup:
		return e.Table.Across != nil && e.Table.Columns[0].Optional
	case *model.Pick:
		return e.Table.Across != nil && e.Table.Columns[0].Optional
	case *model.RollOn:
		return e.Table.Across != nil && e.Table.Columns[0].Optional
	}
	return false
}

func (f *function) filled(e *model.Filled) *value {
	cell := f.expr(e.Cell)
	if f.facts.CanFail(e, bounds.EmptyCell) {
		f.failIf(test("!%s.Valid", f.reusable(cell, "cell")), model.EmptyCell, e.What)
	}
	return f.compose(precPrimary, "%s.Value", cell)
}
