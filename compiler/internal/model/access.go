package model

import "github.com/tablec/tablec/compiler/internal/base/diag"

// Find returns the row for a key, or the cell of a matrix for a key and across.
func (t *Table) Find(key, across Value) (Value, error) {
	row, found := t.Key.Find(key)
	if !found {
		return Value{}, Faultf(diag.RuleFailed, NoRow, t.ID, key.Plain(t.Key.Type))
	}
	return t.inRow(row, key, across)
}

// Stretched is Find for a modified roll on a table with one Rolled key. given is the other key of a matrix.
func (t *Table) Stretched(total int64, given Value) (Value, error) {
	if t.Key.Kind == Rolled {
		return t.inRow(t.Key.Stretch(total), IntValue(total), given)
	}
	row, found := t.Key.Find(given)
	if !found {
		return Value{}, Faultf(diag.RuleFailed, NoRow, t.ID, given.Plain(t.Key.Type))
	}
	return t.Rows[row].Cells[t.Across.Stretch(total)].Value, nil
}

func (t *Table) inRow(row int, key, across Value) (Value, error) {
	if t.Across == nil {
		return RowValue(row, key), nil
	}
	column, found := t.Across.Find(across)
	if !found {
		return Value{}, Faultf(diag.RuleFailed, NoColumn, t.ID, across.Plain(t.Across.Type))
	}
	return t.Rows[row].Cells[column].Value, nil
}

// Apply reads the field from a row or a Record.
func (e *Field) Apply(x Value) Value {
	if x.Kind == RowKind {
		return e.X.Type().Table.Rows[x.N].Cells[e.Index].Value
	}
	return x.Items()[e.Index]
}

// Apply passes on a cell that is not empty.
func (e *Filled) Apply(cell Value) (Value, error) {
	if cell.Kind == Empty {
		return Value{}, Faultf(diag.RuleFailed, EmptyCell, e.What)
	}
	return cell, nil
}

// Accept checks a procedure's arguments, in the order of its inputs, and returns the position of the first bad one.
func (p *Procedure) Accept(args []Value) (bad int, err error) {
	for i, input := range p.Inputs {
		if err := input.Accept(args[i]); err != nil {
			return i, Locate(err, nil, InputPlace(p, input))
		}
	}
	return 0, nil
}

// Accept checks a value against the input's bounds. A chance always has the bounds 0 and 1, or narrower.
// A record was checked when it was made; code that takes one from outside must pass its fields to its own Accept.
func (in *Input) Accept(v Value) error {
	if v.Kind != List {
		return in.acceptOne(v)
	}
	seen := make(map[[2]int64]bool, len(v.Items()))
	for _, item := range v.Items() {
		if err := in.acceptOne(item); err != nil {
			return err
		}
		if seen[[2]int64{item.N, item.D}] {
			return Faultf(diag.Type, GivenTwice, item.Plain(*in.Type.Elem))
		}
		seen[[2]int64{item.N, item.D}] = true
	}
	return nil
}

func (in *Input) acceptOne(v Value) error {
	switch {
	case v.IsWide():
		return overflow()
	case in.Min != nil && Compare(v, *in.Min) < 0:
		return Faultf(diag.Type, BelowMin, v.Plain(in.Type), in.Min.Plain(in.Type))
	case in.Max != nil && Compare(v, *in.Max) > 0:
		return Faultf(diag.Type, AboveMax, v.Plain(in.Type), in.Max.Plain(in.Type))
	}
	return nil
}
