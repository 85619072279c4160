package check

import (
	"cmp"
	"slices"
	"strings"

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
	if table.Key.Kind == model.Plain {
		s.errorf(diag.Type, s.at(name), "table %s has no key and no roll, so it is only printed", table.ID).WithHint("%s", s.howToUse(table))
		return nil
	}
	if table.Outer != nil && table.Index == nil || slices.ContainsFunc(table.Down(), func(axis *model.Axis) bool { return axis.Type.Kind == model.Empty }) {
		return nil
	}
	return table
}

// howToUse words how an expression gets at a table.
func (s *scope) howToUse(table *model.Table) string {
	switch {
	case table.Key == nil || table.Key.Kind == model.Plain || table.Key.Kind == 0:
		return `to find a row by its first cell, give the table a key such as key = "Name", or dice such as roll = "d6"`
	case len(givenAxes(table)) == len(table.Axes()):
		return "to look it up, write it like " + exampleUse(table)
	}
	return "to roll it, write it like " + exampleUse(table)
}

// useColumn finishes a column that is read, and reports whether it can be.
func (s *scope) useColumn(table *model.Table, column *model.Column, e syntax.Expr) bool {
	if s.use(taskKey{column: column}, e) == nil || column.Type.Kind == model.Empty {
		return false
	}
	if column.Wide && s.setting == inProcedure {
		s.errorf(diag.Limit, s.at(e), "column %s of %s has fractions past 64 bits, which a procedure cannot work with", column.ID, table.ID).
			WithHint("round them in the column's formula, as in floor(x * 1000) / 1000")
		return false
	}
	return true
}

// filled makes the read of a cell fail if it is empty.
func filled(cell model.Expr, table *model.Table, column *model.Column) model.Expr {
	if !column.Optional || column.Type.Kind == model.Mixed {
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
			WithHint("give its %s, as in %s", diag.Join(slice.Map(axes, axisID), "and"), exampleLookup(table, axes))
		return nil
	}
	find := func(first model.Expr) model.Expr {
		keys := []model.Expr{s.key(first, e.Keys[0], axes[0])}
		for i, axis := range axes[1:] {
			keys = append(keys, s.keyFor(e.Keys[i+1], axis))
		}
		node, known := s.foundIn(table, e)
		if !known || slices.Contains(keys, nil) {
			return nil
		}
		var found model.Expr
		switch {
		case needsPick(table, keys):
			found = s.newPick(node, table, keys)
		case table.Across != nil:
			found = &model.Lookup{Node: node, Table: table, Key: keys[0], Across: keys[1]}
		default:
			found = &model.Lookup{Node: node, Table: table, Key: keys[0]}
		}
		if table.Across != nil {
			found = filled(found, table, table.Columns[0])
		}
		if then != nil {
			return then(found)
		}
		return found
	}
	want := axes[0].Type
	if _, listed := e.Keys[0].(*syntax.List); listed {
		want = model.ListOf(want)
	}
	key := s.expr(e.Keys[0], &want)
	if key != nil && key.Type().Kind == model.List {
		return s.mapList(whole, key, find)
	}
	return find(key)
}

// foundIn returns the node for a row of a table, or for a cell of a matrix, and whether its type is known.
func (s *scope) foundIn(table *model.Table, e syntax.Expr) (model.Node, bool) {
	if table.Across == nil {
		return s.node(e, model.Type{Kind: model.RowKind, Table: table}), true
	}
	known := s.useColumn(table, table.Columns[0], e)
	return s.node(e, table.Columns[0].Type), known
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

// roll lowers roll(table), roll(table[keys]) and roll(dice), each with or without a modifier.
func (s *scope) roll(e *syntax.Call, _ *model.Type) model.Expr {
	e, shift := withoutShift(e)
	if !s.rollsDice(e) {
		return nil
	}
	switch subject := e.Args[0].Value.(type) {
	case *syntax.Name:
		if _, isTable := s.book.ByID[subject.ID].(*model.Table); isTable && !s.isDiceValue(subject.ID) || s.names[subject.ID] == nil && s.values[subject.ID] == nil {
			return s.rollOn(e, subject, nil, shift)
		}
	case *syntax.Index:
		if table, _ := s.book.ByID[subject.Table.ID].(*model.Table); table != nil && len(subject.Keys) < len(table.Axes()) {
			return s.rollOn(e, subject.Table, subject.Keys, shift)
		}
	}
	if shift != nil {
		s.errorf(diag.Type, s.at(shift), "only a roll on a table has columns to shift").WithHint("take out shift")
		return nil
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

func (s *scope) rollOn(e *syntax.Call, name *syntax.Name, given []syntax.Expr, shift syntax.Expr) model.Expr {
	table := s.tableNamed(name)
	if table == nil || !s.canRoll(e, name, table, len(given), shift) {
		return nil
	}
	keys, sound := make([]model.Expr, len(table.Axes())), true
	for level, axis := range table.Axes() {
		if axis.Kind != model.Rolled {
			keys[level], given = s.keyFor(given[0], axis), given[1:]
			sound = sound && keys[level] != nil
		}
	}
	var modifier, by model.Expr
	if len(e.Args) > 1 {
		modifier = s.as(e.Args[1].Value, intType)
		sound = sound && modifier != nil
	}
	if shift != nil {
		by = s.as(shift, intType)
		sound = sound && by != nil
	}
	node, known := s.foundIn(table, e)
	if !sound || !known || slices.ContainsFunc(table.Axes(), func(axis *model.Axis) bool { return axis.Type.Kind == model.Empty }) {
		return nil
	}
	var roll model.Expr = &model.RollOn{Node: node, Table: table, Given: cmp.Or(keys...), Modifier: modifier}
	if by != nil || needsPick(table, keys) {
		roll = s.rolledPick(e, node, table, keys, modifier, by)
	}
	if table.Across == nil {
		return roll
	}
	return filled(roll, table, table.Columns[0])
}

// canRoll reports whether a roll gives a table just the keys that it does not roll.
func (s *scope) canRoll(e *syntax.Call, name *syntax.Name, table *model.Table, given int, shift syntax.Expr) bool {
	needed := givenAxes(table)
	switch rolled := len(table.Axes()) - len(needed); {
	case rolled == 0:
		d := s.errorf(diag.Type, s.at(name), "table %s has no dice to roll", table.ID).WithHint("%s", s.howToUse(table))
		if s.setting == inQuery {
			keys := strings.ReplaceAll(strings.Join(slice.Map(needed, exampleKey), " "), "'", "")
			d.WithHint("see it with tablec show %s, or one row with tablec lookup %[1]s %s", table.ID, keys)
		}
	case rolled > 1 && (given > len(needed) || len(e.Args) > 1):
		s.errorf(diag.Type, s.at(e), "both keys of %s are rolled, so there is no telling which this is for", table.ID).
			WithHint("write %s, or give every key, as in %s", exampleUse(table), exampleLookup(table, table.Axes()))
	case given != len(needed):
		s.errorf(diag.Type, s.at(name), "table %s needs its %s before it can be rolled", table.ID, diag.Join(slice.Map(needed, axisName), "and")).
			WithHint("write it like %s", exampleUse(table))
	case shift != nil && given == 0:
		s.errorf(diag.Type, s.at(shift), "every key of %s is rolled, so there is none to shift", table.ID).WithHint("to move the roll, give a modifier: roll(%s, 1)", table.ID)
	default:
		return true
	}
	return false
}

func (s *scope) has(e *syntax.Call, _ *model.Type) model.Expr {
	x := s.expr(e.Args[0].Value, nil)
	if x != nil && x.Type().Kind == model.Mixed {
		return s.join(e, model.Ne, boolType, x, s.constant(e, x.Type(), model.Value{}))
	}
	switch cell := x.(type) {
	case nil:
		return nil
	case *model.Filled:
		return &model.Has{Node: s.node(e, boolType), Cell: cell.Cell}
	case *model.Field, *model.Lookup, *model.RollOn, *model.Pick:
		// A column that a house rule has filled in may still be asked about.
		if cell.Type().Kind != model.RowKind {
			return &model.Has{Node: s.node(e, boolType), Cell: cell}
		}
	}
	s.errorf(diag.Type, s.at(e.Args[0].Value), "has(…) asks whether a cell is filled, and this is no cell").WithHint("write it like has(row.damage)")
	return nil
}
