package check

import (
	"slices"
	"strconv"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/run/eval"
)

func (c *checker) machine() *eval.Machine {
	return &eval.Machine{Budget: c.budget, Exact: c.engine.Exact}
}

// compute checks the formula of a column, and fills in its cells.
func (c *checker) compute(t *task, table *model.Table, index int, declared decl.Column) {
	column := table.Columns[index]
	if !c.afford(8*int64(len(table.Columns)), declared.Formula) { // the scope binds every column
		return
	}
	s, reads := c.formulaScope(table, index)
	var want *model.Type
	if declared.Type != nil {
		want = &column.Type
	}
	formula := s.lower(declared.Formula.Text, declared.Formula, want)
	if formula == nil {
		return
	}
	if kind := formula.Type().Kind; kind == model.RowKind || kind == model.Record || kind == model.List {
		c.errorf(diag.Type, declared.Formula, "this gives %s, and a cell holds one value", describe(formula.Type())).WithHint("%s", conversionHint(formula.Type(), intType))
		return
	}
	if want == nil {
		column.Type = formula.Type()
	}
	run := computation{c, table, index, formula, declared, c.boundsOf(declared.Quantity, column.Type), make([]model.Value, s.slots)}
	t.ok = s.ok && c.isSound(table) && run.keysAreNumbers(reads) && run.fill()
}

// formulaScope also returns where it will record whether the formula reads each key.
// The frame has a slot for each of the table's Axes, and then one for the row unless it is a matrix.
func (c *checker) formulaScope(table *model.Table, index int) (*scope, []bool) {
	s, axes := c.newScope(inFormula), table.Axes()
	s.later = map[string]string{}
	reads, keys := make([]bool, len(axes)), make([]binding, len(axes))
	for slot, axis := range axes {
		s.bind(axis.ID, axis.Type)
		local := s.names[axis.ID]
		keys[slot] = func(at diag.Origin) model.Expr { reads[slot] = true; return local(at) }
		if axis == table.Across {
			s.names["across"] = keys[slot]
		} else {
			s.names["key"] = keys[slot]
		}
	}
	for slot, axis := range slices.Backward(axes) { // if two keys have the same name, it means the first
		s.names[axis.ID] = keys[slot]
	}
	if table.Across != nil {
		return s, reads
	}
	s.slots++
	for i, column := range table.Columns {
		if i >= index {
			s.later[column.ID] = "column"
			continue
		}
		s.declaredAt[column.ID] = column.Origin
		s.names[column.ID] = func(at diag.Origin) model.Expr {
			used := c.need(taskKey{column: column}, at)
			s.ok = s.ok && used != nil && used.ok
			if used == nil || column.Type.Kind == model.Empty {
				return nil
			}
			row := &model.Local{Node: model.Node{Typ: model.Type{Kind: model.RowKind, Table: table}, At: at}, Slot: len(axes)}
			return filled(&model.Field{Node: model.Node{Typ: column.Type, At: at}, X: row, Index: i}, table, column)
		}
	}
	return s, reads
}

type computation struct {
	*checker
	table    *model.Table
	index    int
	formula  model.Expr
	declared decl.Column
	bounds   bounds
	frame    []model.Value
}

func (r computation) keysAreNumbers(reads []bool) bool {
	for slot, axis := range r.table.Axes() {
		for i := 0; reads[slot] && i < len(axis.Keys); i++ {
			if key := axis.Keys[i]; key.Ranges != nil && !isOneNumber(key.Ranges) {
				r.errorf(diag.Type, key.Origin, "a formula reads this key, so it must be one number, not %s", syntax.FormatRanges(key.Ranges)).
					WithNote(r.declared.Formula, "is the formula").WithHint("give each number a row of its own, or have the formula read a column instead")
				return false
			}
		}
	}
	return true
}

func keyValue(key model.Key) model.Value {
	if key.Ranges != nil {
		return model.IntValue(key.Ranges[0].Low)
	}
	return key.Value
}

func (r computation) fill() bool {
	table, machine, each := r.table, r.machine(), cost(r.formula)
	from, to, down := r.index, r.index+1, table.Down()
	if table.Across != nil {
		from, to = 0, len(table.Across.Keys)
	}
	if !r.afford(each*int64(len(table.Rows)*(to-from)), r.declared.Formula) {
		return false
	}
	for i, row := range table.Rows {
		for slot, axis := range down {
			r.frame[slot] = keyValue(axis.Keys[i])
		}
		for at := from; at < to; at++ {
			if table.Across != nil {
				r.frame[len(down)] = keyValue(table.Across.Keys[at])
			} else {
				r.frame[len(down)] = model.RowValue(i, keyValue(table.Key.Keys[i]))
			}
			value, err := machine.Eval(r.formula, r.frame)
			if err != nil {
				r.failed(err, r.declared.Formula, r.given(i, at))
				return false
			}
			if !r.accept(&value, i, at) {
				return false
			}
			row.Cells[at] = model.Cell{Value: value, Origin: r.declared.Formula}
		}
	}
	return true
}

func (r computation) accept(value *model.Value, row, at int) bool {
	column := r.table.Columns[r.index]
	column.Wide = column.Wide || value.IsWide()
	switch {
	case value.Kind == model.Empty: // of a mixed cell
		column.Optional = true
		return true
	case value.Kind == model.Text: // braces are only rolled in the cell that they were written in
		*value = model.TextValue(value.S, nil)
	case column.Type.Chance && !isChance(*value):
		r.errorf(diag.Type, r.declared.Formula, "%sa chance is from 0 to 1, and this gives %s", r.given(row, at), diag.Cut(value.Plain(column.Type))).
			WithHint(`correct the formula, or make the type "fraction"`)
		return false
	case value.Kind == model.Fraction:
		value.S = ""
	}
	return r.bounds == bounds{} || r.within(r.bounds, *value, r.declared.Formula, r.given(row, at))
}

// given words the keys of a cell, as the start of a message.
func (r computation) given(row, at int) string {
	words := func(axis *model.Axis, key model.Key) string {
		if key.Ranges != nil {
			return axis.ID + " " + syntax.FormatRanges(key.Ranges)
		}
		return axis.ID + " " + diag.Cut(key.Value.Plain(axis.Type))
	}
	var keys []string
	for _, axis := range r.table.Down() {
		keys = append(keys, words(axis, axis.Keys[row]))
	}
	if across := r.table.Across; across != nil {
		keys = append(keys, words(across, across.Keys[at]))
	}
	if keys == nil {
		return "in row " + strconv.Itoa(row+1) + ": "
	}
	return "for " + diag.Join(keys, "and") + ": "
}
