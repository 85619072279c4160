package model

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
)

// Index finds a row one key at a time. It is a tree with a level for each key down the table.
type Index struct {
	// Axis has the keys of one group, each once. Where it is Named, ByValue is -1 for a name that the group lacks.
	Axis *Axis
	Next []*Index // by position in Axis.Keys; nil at the last key
	Rows []int    // at the last key: positions in Table.Rows, by position in Axis.Keys
}

// IndexOf returns the index of an axis that has a key for each row.
func IndexOf(axis *Axis) *Index {
	index := &Index{Axis: axis, Rows: make([]int, len(axis.Keys))}
	for i := range index.Rows {
		index.Rows[i] = i
	}
	return index
}

// EachRow visits the rows of a table that has keys, group by group. It gives each key as it stands among those of its
// own group, where a threshold ends at the next. The list is good only during the visit.
func (t *Table) EachRow(visit func(row int, keys []KeyAt)) {
	keys := make([]KeyAt, len(t.Outer)+1)
	var walk func(index *Index, level int)
	walk = func(index *Index, level int) {
		for at, next := range index.Next {
			keys[level] = KeyAt{index.Axis, at}
			walk(next, level+1)
		}
		for at, row := range index.Rows {
			keys[level] = KeyAt{index.Axis, at}
			visit(row, keys)
		}
	}
	if t.Index == nil {
		walk(IndexOf(t.Key), 0)
	} else {
		walk(t.Index, 0)
	}
}

// Pick finds a row, or the cell of a matrix, where Lookup and RollOn do not reach: by several keys, by a number among
// names, or with a shift. It throws no dice of its own: a rolled key is an operand like the others, with its modifier added.
// An empty cell is a value here, and the key of a row is the last key down.
type Pick struct {
	Node
	Table  *Table
	Index  *Index
	Across *Axis     // Table.Across or its Numbers; nil unless the table is a matrix
	Keys   []PickKey // one for each of Table.Axes, in the order of evaluation
	Shift  Expr      // an Int, evaluated last; nil unless a key Shifts
	Rolled bool      // it was written as roll(…), and so is told as a roll
}

// PickKey gives a value to the axis at a position in Table.Axes.
type PickKey struct {
	Axis      int
	Value     Expr
	Stretches bool // a number that no key holds takes the key below it, or else the first
	Shifts    bool // then it moves by Shift through the keys as they are written, and stops at either end
}

// Apply finds the row or the cell, given the values of the node's Children.
func (e *Pick) Apply(operands []Value) (Value, error) {
	row, column, key, err := e.Place(operands)
	switch {
	case err != nil:
		return Value{}, err
	case e.Across != nil:
		return e.Table.Rows[row].Cells[column].Value, nil
	case e.Table.Key.IsNumeric():
		return RowValue(row, key), nil
	}
	return RowValue(row, e.Table.Key.Keys[row].Value), nil
}

// Place returns the position of what Apply finds, and the value of the last key down.
func (e *Pick) Place(operands []Value) (row, column int, key Value, err error) {
	for level, index := 0, e.Index; index != nil; level++ {
		at, value, found := e.position(level, index.Axis, operands)
		if !found {
			return 0, 0, key, Faultf(diag.RuleFailed, NoRow, e.Table.ID, e.keyWords(level, operands))
		}
		if index.Next != nil {
			index = index.Next[at]
		} else {
			index, row, key = nil, index.Rows[at], value
		}
	}
	if e.Across == nil {
		return row, 0, key, nil
	}
	column, value, found := e.position(len(e.Keys)-1, e.Across, operands)
	if !found {
		return 0, 0, key, Faultf(diag.RuleFailed, NoColumn, e.Table.ID, value.Plain(e.Across.Type))
	}
	return row, column, key, nil
}

// operand returns the position among the Keys of the one for an axis.
func (e *Pick) operand(axis int) (at int) {
	for e.Keys[at].Axis != axis {
		at++
	}
	return at
}

func (e *Pick) position(level int, axis *Axis, operands []Value) (at int, value Value, found bool) {
	operand := e.operand(level)
	key, value := e.Keys[operand], operands[operand]
	at, found = axis.Find(value)
	if !found && key.Stretches && axis.IsNumeric() {
		at, found = 0, true
		if axis.Kind != Thresholds {
			at = axis.Stretch(value.N)
		}
	}
	if found && key.Shifts {
		last := int64(len(axis.Keys) - 1)
		by := min(max(operands[len(e.Keys)].N, -last), last)
		at = int(min(max(int64(at)+by, 0), last))
	}
	return at, value, found
}

// keyWords lists the keys as far as the one at a level, with commas between.
func (e *Pick) keyWords(level int, operands []Value) string {
	words := make([]string, level+1)
	for axis := range words {
		at := e.operand(axis)
		words[axis] = operands[at].Plain(e.Keys[at].Value.Type())
	}
	return strings.Join(words, ", ")
}

func (e *Pick) operands() []Expr {
	operands := make([]Expr, len(e.Keys), len(e.Keys)+1)
	for i, key := range e.Keys {
		operands[i] = key.Value
	}
	if e.Shift != nil {
		operands = append(operands, e.Shift)
	}
	return operands
}
