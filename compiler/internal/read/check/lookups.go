package check

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

// tableNamed returns the table that a name means, or nil.
func (s *scope) tableNamed(name *syntax.Name) *model.Table {
	table, _ := s.book.ByID[name.ID].(*model.Table)
	switch {
	case s.setting == inDice:
		s.name(name)
		return nil
	case table == nil && !s.isBroken(name.ID):
		d := s.unknown(s.at(name), name.ID, "there is no table "+diag.Quote(s.written(name)), "the tables are", func() []string { return ids(s.book.Tables) })
		s.tellIfLeftOut(d, name.ID)
	}
	if table == nil || s.use(taskKey{table: table}, name) == nil || len(table.Columns) == 0 || table.Key.Kind == 0 {
		return nil
	}
	return table
}

// useColumn finishes a column that is read, and reports whether it can be.
func (s *scope) useColumn(table *model.Table, column *model.Column, e syntax.Expr) bool {
	if s.use(taskKey{column: column}, e) == nil || column.Type.Kind == model.Empty {
		return false
	}
	if column.Wide && s.setting == inProcedure {
		s.errorf(diag.Limit, s.at(e), "column %s of %s has fractions past 64 bits, which a procedure cannot work with", column.ID, table.ID).
			WithHint("round them in the column's formula, as in floor(… * 1000) / 1000")
		return false
	}
	return true
}

// filled makes the read of a cell fail if it is empty.
func filled(cell model.Expr, table *model.Table, column *model.Column) model.Expr {
	if !column.Optional {
		return cell
	}
	return &model.Filled{Node: model.Node{Typ: cell.Type(), At: cell.Origin()}, Cell: cell, What: table.ID + "." + column.ID}
}

func (s *scope) index(e *syntax.Index) model.Expr {
	return s.lookup(e, e, nil)
}

// lookup lowers table[keys], and then whatever `then` makes of the row. With a list for a key, it does so for each item.
func (s *scope) lookup(whole syntax.Expr, e *syntax.Index, then func(row model.Expr) model.Expr) model.Expr {
	table := s.tableNamed(e.Table)
	if table == nil {
		return nil
	}
	axes := table.Axes()
	if len(e.Keys) != len(axes) {
		s.errorf(diag.Type, s.at(e), "table %s takes %s, and this gives %d", table.ID, diag.Count(len(axes), "key"), len(e.Keys)).
			WithHint("write %s[%s]", table.ID, joinIDs(axes))
		return nil
	}
	if table.Key.Type.Kind == model.Empty {
		return nil
	}
	find := func(key model.Expr) model.Expr {
		lookup := &model.Lookup{Node: s.node(e, model.Type{Kind: model.RowKind, Table: table}), Table: table, Key: s.convert(key, e.Keys[0], table.Key.Type)}
		found := model.Expr(lookup)
		if table.Across != nil {
			lookup.Across = s.as(e.Keys[1], table.Across.Type)
			if lookup.Across == nil || !s.useColumn(table, table.Columns[0], e) {
				return nil
			}
			lookup.Typ = table.Columns[0].Type
			found = filled(lookup, table, table.Columns[0])
		}
		if lookup.Key == nil {
			return nil
		}
		if then != nil {
			return then(found)
		}
		return found
	}
	want := table.Key.Type
	if _, listed := e.Keys[0].(*syntax.List); listed {
		want = model.ListOf(want)
	}
	key := s.expr(e.Keys[0], &want)
	if key != nil && key.Type().Kind == model.List {
		return s.mapList(whole, key, find)
	}
	return find(key)
}

func joinIDs(axes []*model.Axis) string {
	if len(axes) == 1 {
		return axes[0].ID
	}
	return axes[0].ID + ", " + axes[1].ID
}

func (s *scope) field(e *syntax.Field) model.Expr {
	if index, ok := e.X.(*syntax.Index); ok {
		return s.lookup(e, index, func(row model.Expr) model.Expr { return s.partOf(row, e) })
	}
	x := s.expr(e.X, nil)
	if x != nil && isHand(x.Type()) {
		return s.mapList(e, x, func(row model.Expr) model.Expr { return s.partOf(row, e) })
	}
	return s.partOf(x, e)
}

// partsOf lists what may follow a dot after a row or a result.
func partsOf(t model.Type) []string {
	if t.Kind == model.RowKind {
		return append(slice.Map(t.Table.Columns, func(column *model.Column) string { return column.ID }), "key")
	}
	return slice.Map(t.Procedure.Outputs, func(step int) string { return t.Procedure.Steps[step].ID })
}

func (s *scope) partOf(x model.Expr, e *syntax.Field) model.Expr {
	if x == nil {
		return nil
	}
	t, id := x.Type(), e.Name.ID
	if t.Kind != model.RowKind && t.Kind != model.Record {
		d := s.errorf(diag.Type, s.at(e.Name), "%s is %s, which has no parts to pick with a dot", s.written(e.X), describe(t)).WithHint("take out .%s", id)
		if t.Kind == model.EnumKind && t.Enum.Table != nil && t.Enum.Table.ID == t.Enum.ID {
			d.WithHint("look it up first: %s[%s].%s", t.Enum.ID, s.written(e.X), id)
		}
		return nil
	}
	parts := partsOf(t)
	index := slices.Index(parts, id)
	switch {
	case t.Kind == model.RowKind && (index == len(t.Table.Columns) || index < 0 && id == t.Table.Key.ID):
		if t.Table.Key.Type.Kind == model.Empty {
			return nil
		}
		return &model.KeyOf{Node: s.node(e, t.Table.Key.Type), Row: x}
	case index < 0 && t.Kind == model.RowKind:
		s.unknown(s.at(e.Name), id, "table "+t.Table.ID+" has no column "+diag.Quote(id), "it has", func() []string { return parts })
	case index < 0 && isRecord(t):
		s.unknown(s.at(e.Name), id, t.Procedure.ID+" has no field "+diag.Quote(id), "it has", func() []string { return parts })
	case index < 0 && len(parts) > 0:
		s.unknown(s.at(e.Name), id, t.Procedure.ID+" has no output "+diag.Quote(id), "it has", func() []string { return parts })
	case t.Kind == model.RowKind:
		if column := t.Table.Columns[index]; s.useColumn(t.Table, column, e.Name) {
			return filled(&model.Field{Node: s.node(e, column.Type), X: x, Index: index}, t.Table, column)
		}
	case index >= 0 && t.Procedure.Output(index).Expr != nil:
		return &model.Field{Node: s.node(e, t.Procedure.Output(index).Expr.Type()), X: x, Index: index}
	}
	return nil
}

// roll lowers roll(table), roll(matrix[key]) and roll(dice), each with or without a modifier.
func (s *scope) roll(e *syntax.Call, _ *model.Type) model.Expr {
	if !s.rollsDice(e) {
		return nil
	}
	switch subject := e.Args[0].Value.(type) {
	case *syntax.Name:
		if _, isTable := s.book.ByID[subject.ID].(*model.Table); isTable && !s.isDiceValue(subject.ID) || s.names[subject.ID] == nil && s.values[subject.ID] == nil {
			return s.rollOn(e, subject, nil)
		}
	case *syntax.Index:
		if table, _ := s.book.ByID[subject.Table.ID].(*model.Table); table != nil && table.Across != nil && len(subject.Keys) == 1 {
			return s.rollOn(e, subject.Table, subject.Keys[0])
		}
	}
	dice := s.as(e.Args[0].Value, diceType)
	if dice == nil {
		return nil
	}
	total := s.rolled(e, dice)
	if len(e.Args) == 1 {
		return total
	}
	return s.join(e, model.Add, intType, total, s.as(e.Args[1].Value, intType))
}

func (s *scope) rollOn(e *syntax.Call, name *syntax.Name, given syntax.Expr) model.Expr {
	table := s.tableNamed(name)
	if table == nil {
		return nil
	}
	roll := &model.RollOn{Node: s.node(e, model.Type{Kind: model.RowKind, Table: table}), Table: table}
	other := table.Across
	if table.Key.Kind != model.Rolled {
		other = table.Key
	}
	switch {
	case table.Key.Kind != model.Rolled && (table.Across == nil || table.Across.Kind != model.Rolled):
		d := s.errorf(diag.Type, s.at(name), "table %s has no dice to roll", table.ID).WithHint("look up a row: %s[…]", table.ID)
		if s.setting == inQuery {
			d.WithHint("see it with tablec show %s, or one row with tablec lookup %[1]s KEY", table.ID)
		}
		return nil
	case table.CanRoll() && table.Across != nil && (given != nil || len(e.Args) > 1):
		s.errorf(diag.Type, s.at(e), "both keys of %s are rolled, so there is no telling which this is for", table.ID).
			WithHint("write roll(%s), or give both keys: %s[d6 + 1, d6]", table.ID, table.ID)
		return nil
	case !table.CanRoll() && given == nil:
		s.errorf(diag.Type, s.at(name), "table %s needs its %s before it can be rolled", table.ID, other.ID).WithHint("write roll(%s[…]), with the %s in the brackets", table.ID, other.ID)
		return nil
	case given != nil:
		roll.Given = s.as(given, other.Type)
		if roll.Given == nil {
			return nil
		}
	}
	if len(e.Args) > 1 {
		roll.Modifier = s.as(e.Args[1].Value, intType)
		if roll.Modifier == nil {
			return nil
		}
	}
	if table.Across == nil {
		return roll
	}
	if !s.useColumn(table, table.Columns[0], e) {
		return nil
	}
	roll.Typ = table.Columns[0].Type
	return filled(roll, table, table.Columns[0])
}

func (s *scope) has(e *syntax.Call, _ *model.Type) model.Expr {
	switch cell := s.expr(e.Args[0].Value, nil).(type) {
	case nil:
		return nil
	case *model.Filled:
		return &model.Has{Node: s.node(e, boolType), Cell: cell.Cell}
	case *model.Field, *model.Lookup, *model.RollOn:
		// A column that a house rule has filled in may still be asked about.
		if cell.Type().Kind != model.RowKind {
			return &model.Has{Node: s.node(e, boolType), Cell: cell}
		}
	}
	s.errorf(diag.Type, s.at(e.Args[0].Value), "has(…) asks whether a cell is filled, and this is no cell").WithHint("write it like has(row.damage)")
	return nil
}
