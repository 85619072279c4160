package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

func indexOf(table *model.Table) *model.Index {
	if table.Index != nil {
		return table.Index
	}
	return model.IndexOf(table.Key)
}

// givenAxes returns the keys of a table that are not rolled.
func givenAxes(table *model.Table) []*model.Axis {
	return slices.DeleteFunc(table.Axes(), func(axis *model.Axis) bool { return axis.Kind == model.Rolled })
}

func axisID(axis *model.Axis) string { return axis.ID }

// exampleKey returns a key of an axis as an expression has it.
func exampleKey(axis *model.Axis) string {
	if len(axis.Keys) == 0 || axis.Type.Kind == model.Empty {
		return axis.ID
	}
	switch key := axis.Keys[0]; {
	case axis.Type.Kind == model.EnumKind:
		return "'" + diag.Cut(axis.Type.Enum.Values[key.Value.N].ID) + "'"
	case key.Ranges == nil:
		return key.Value.Plain(axis.Type)
	case key.Ranges[0].Low == model.NoLow:
		return strconv.FormatInt(key.Ranges[0].High, 10)
	default:
		return strconv.FormatInt(key.Ranges[0].Low, 10)
	}
}

// exampleLookup returns a table and some of its keys, such as saves['cleric', 1].
func exampleLookup(table *model.Table, axes []*model.Axis) string {
	return table.ID + "[" + strings.Join(slice.Map(axes, exampleKey), ", ") + "]"
}

// exampleUse returns an expression that looks up or rolls a table.
func exampleUse(table *model.Table) string {
	switch given := givenAxes(table); {
	case len(given) == len(table.Axes()):
		return exampleLookup(table, given)
	case len(given) > 0:
		return "roll(" + exampleLookup(table, given) + ")"
	}
	return "roll(" + table.ID + ")"
}

// key converts x, written as e, to a key of an axis. A number may stand for a name that is a range or a ratio.
func (s *scope) key(x model.Expr, e syntax.Expr, axis *model.Axis) model.Expr {
	if x != nil && x.Type().IsNumber() && axis.Numbers != nil {
		axis = axis.Numbers
	}
	return s.convert(x, e, axis.Type)
}

func (s *scope) keyFor(e syntax.Expr, axis *model.Axis) model.Expr {
	if axis.Type.Kind == model.Empty {
		return nil
	}
	return s.key(s.expr(e, &axis.Type), e, axis)
}

// needsPick reports whether Lookup and RollOn cannot find a row by keys, given in the order of the axes with nil for those rolled.
func needsPick(table *model.Table, keys []model.Expr) bool {
	for level, axis := range table.Axes() {
		if keys[level] != nil && keys[level].Type().Kind != axis.Type.Kind {
			return true
		}
	}
	return table.Outer != nil
}

// newPick returns a Pick that has the keys that are given.
func (s *scope) newPick(node model.Node, table *model.Table, keys []model.Expr) *model.Pick {
	pick := &model.Pick{Node: node, Table: table, Index: table.Index, Across: table.Across}
	down := table.Key
	for level, axis := range table.Axes() {
		if keys[level] == nil {
			continue
		}
		pick.Keys = append(pick.Keys, model.PickKey{Axis: level, Value: keys[level]})
		switch {
		case keys[level].Type().Kind == axis.Type.Kind:
		case axis == table.Across:
			pick.Across = axis.Numbers
		default:
			down = axis.Numbers
		}
	}
	if pick.Index == nil {
		s.afford(int64(len(down.Keys)), node.At)
		pick.Index = model.IndexOf(down)
	}
	return pick
}

// rolledPick is newPick with the dice of the other keys, and a modifier and a shift, either of which may be nil.
func (s *scope) rolledPick(e syntax.Expr, node model.Node, table *model.Table, keys []model.Expr, modifier, shift model.Expr) *model.Pick {
	pick := s.newPick(node, table, keys)
	pick.Rolled, pick.Shift = true, shift
	if shift != nil {
		last := &pick.Keys[len(pick.Keys)-1]
		last.Stretches, last.Shifts = true, true
	}
	for level, axis := range table.Axes() {
		if keys[level] != nil {
			continue
		}
		var total model.Expr = &model.RollDice{Node: s.node(e, intType), X: s.constant(e, diceType, model.DiceValue(axis.Dice))}
		if modifier != nil {
			total = s.join(e, model.Add, intType, total, modifier)
		}
		pick.Keys = append(pick.Keys, model.PickKey{Axis: level, Value: total, Stretches: modifier != nil})
	}
	return pick
}

// withoutShift returns a call of roll without its shift = …, and the value of that or nil.
func withoutShift(e *syntax.Call) (rest *syntax.Call, shift syntax.Expr) {
	at := slices.IndexFunc(e.Args, func(arg syntax.Arg) bool { return arg.Name != nil && arg.Name.ID == "shift" })
	if at < 0 {
		return e, nil
	}
	return &syntax.Call{Extent: e.Extent, Name: e.Name, Args: slices.Delete(slices.Clone(e.Args), at, at+1)}, e.Args[at].Value
}
