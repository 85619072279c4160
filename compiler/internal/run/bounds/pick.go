package bounds

import "github.com/tablec/tablec/compiler/internal/model"

func (w *walker) pick(e *model.Pick, operands []Value) Value {
	keys := make([]int, len(e.Keys)) // by axis, the position of its operand
	for at, key := range e.Keys {
		keys[key.Axis] = at
	}
	groups, level := []*model.Index{e.Index}, 0
	var rows []model.Range
	for ; groups != nil; level++ {
		var next []*model.Index
		for _, group := range groups {
			for at := range w.picked(e, NoRow, group.Axis, keys[level], operands).each {
				if group.Next != nil {
					next = append(next, group.Next[at])
				} else {
					rows = append(rows, model.Range{Low: int64(group.Rows[at]), High: int64(group.Rows[at])})
				}
			}
		}
		groups = next
	}
	found := Value{Kind: model.Int}.withRanges(rows)
	switch {
	case found.IsNever():
		return found
	case e.Across != nil:
		return w.cells(e.Table, found, w.picked(e, NoColumn, e.Across, keys[level], operands))
	case e.Table.Key.IsNumeric():
		return rowsOf(found, operands[keys[level-1]])
	}
	return rowsOf(found, keysAt(e.Table.Key, found))
}

// picked returns the positions on one axis that an operand of a Pick finds.
func (w *walker) picked(e *model.Pick, missing Kind, axis *model.Axis, operand int, operands []Value) (positions Value) {
	key, keys := e.Keys[operand], operands[operand]
	if key.Stretches && axis.IsNumeric() {
		positions = positionsOf(axis, keys)
	} else {
		positions = positionsOf(axis, w.finding(e, missing, axis, keys))
	}
	if !key.Shifts || positions.IsNever() {
		return positions
	}
	moved, _ := intArithmetic(model.Add, positions, operands[len(e.Keys)])
	return clamped(moved, Between(0, int64(len(axis.Keys)-1)))
}
