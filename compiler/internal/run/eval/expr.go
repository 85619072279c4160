package eval

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// Eval evaluates an expression in a frame.
func (m *Machine) Eval(e model.Expr, frame []model.Value) (model.Value, error) {
	if m.Detour != nil {
		return m.Detour(e, frame)
	}
	return m.Direct(e, frame)
}

// Direct evaluates the top node of an expression without the Detour, which its operands still take.
func (m *Machine) Direct(e model.Expr, frame []model.Value) (model.Value, error) {
	value, err := m.node(e, frame)
	if err != nil {
		return model.Value{}, model.Locate(err, e.Origin(), "")
	}
	return value, nil
}

func (m *Machine) node(e model.Expr, frame []model.Value) (model.Value, error) {
	switch e := e.(type) {
	case *model.Const:
		return e.Value, nil
	case *model.Local:
		return frame[e.Slot], nil
	case *model.Fail:
		return model.Value{}, model.Faultf(diag.RuleFailed, "%s", e.Message)
	case *model.Call:
		return m.call(e, frame)
	case *model.Exact:
		return m.Exact(e, frame)
	case *model.RollOn:
		return m.rollOn(e, frame)
	case *model.Pick:
		return m.pick(e, frame)
	case *model.Loop:
		return m.loop(e, frame)
	case *model.Again:
		return m.again(e, frame)
	case *model.MakeList:
		items, err := m.each(len(e.Items), func(i int) model.Expr { return e.Items[i] }, frame)
		return model.ListValue(items), err
	}
	first, err := m.Eval(firstOperand(e), frame)
	if err != nil {
		return model.Value{}, err
	}
	return m.finish(e, first, frame)
}

// firstOperand is Children(e)[0], without its allocation.
func firstOperand(e model.Expr) model.Expr {
	switch e := e.(type) {
	case *model.Binary:
		return e.X
	case *model.If:
		return e.Cond
	case *model.Throw:
		return e.Count
	case *model.Field:
		return e.X
	}
	return model.Children(e)[0]
}

// finish evaluates a node whose first operand is known.
func (m *Machine) finish(e model.Expr, first model.Value, frame []model.Value) (model.Value, error) {
	switch e := e.(type) {
	case *model.Unary:
		return e.Apply(first)
	case *model.Binary:
		return m.binary(e, first, frame)
	case *model.If:
		if first.IsTrue() {
			return m.Eval(e.Then, frame)
		}
		return m.Eval(e.Else, frame)
	case *model.Throw:
		return m.throw(e, first.N)
	case *model.Chance:
		return m.chance(first)
	case *model.RollDice:
		return m.roll(first.Dice())
	case *model.Repeat:
		return m.repeat(e, first.N, frame)
	case *model.Map:
		return m.mapList(e, first.Items(), frame)
	case *model.Filter:
		return m.filter(e, first.Items(), frame)
	case *model.ListOp:
		return m.listOp(e, first, frame)
	case *model.VariableThrow:
		return m.variableThrow(e, first.N, frame)
	case *model.Draw:
		return m.deal(e, first.N)
	case *model.Fold:
		if err := m.Budget.Spend(int64(len(first.Items()))); err != nil {
			return model.Value{}, err
		}
		return e.Apply(first.Items())
	case *model.Lookup:
		across, err := m.optional(e.Across, frame)
		if err != nil {
			return model.Value{}, err
		}
		return e.Table.Find(first, across)
	case *model.Field:
		return e.Apply(first), nil
	case *model.Expand:
		return m.ExpandValue(first, e.Typ)
	case *model.KeyOf:
		return first.Key(), nil
	case *model.Filled:
		return e.Apply(first)
	case *model.Has:
		return model.BoolValue(first.Kind != model.Empty), nil
	}
	panic(model.UnknownNode(e))
}

func (m *Machine) optional(e model.Expr, frame []model.Value) (model.Value, error) {
	if e == nil {
		return model.Value{}, nil
	}
	return m.Eval(e, frame)
}

func (m *Machine) binary(e *model.Binary, x model.Value, frame []model.Value) (model.Value, error) {
	if e.Op == model.And && !x.IsTrue() || e.Op == model.Or && x.IsTrue() {
		return x, nil
	}
	y, err := m.Eval(e.Y, frame)
	if err != nil {
		return model.Value{}, err
	}
	if err := m.Budget.Spend(int64(len(y.Items())) + wideCost(x) + wideCost(y)); err != nil {
		return model.Value{}, err
	}
	return e.Apply(x, y)
}

// wideCost is the work of reducing a fraction past 64 bits: Euclid's algorithm is quadratic in its length.
func wideCost(v model.Value) int64 {
	if !v.IsWide() {
		return 0
	}
	words := int64(len(v.Rat().Num().Bits()) + len(v.Rat().Denom().Bits()))
	return 20 + words*words/8
}

func (m *Machine) repeat(e *model.Repeat, n int64, frame []model.Value) (model.Value, error) {
	times, err := m.spendTimes(n, e.Cost)
	if err != nil {
		return model.Value{}, err
	}
	if e.Op == model.Pool {
		items, err := m.each(times, func(int) model.Expr { return e.Body }, frame)
		slices.SortFunc(items, model.Compare)
		return model.ListValue(items), err
	}
	sum := model.Zero(e.Typ.Kind)
	for range times {
		value, err := m.Eval(e.Body, frame)
		if err != nil {
			return model.Value{}, err
		}
		if e.Op == model.Count {
			sum.N += value.N
			continue
		}
		sum, err = model.Arithmetic(model.Add, sum, value, false)
		if err != nil {
			return model.Value{}, err
		}
	}
	return sum, nil
}

func (m *Machine) mapList(e *model.Map, list, frame []model.Value) (model.Value, error) {
	if err := m.Budget.Spend(int64(len(list)) * e.Cost); err != nil {
		return model.Value{}, err
	}
	items, err := m.each(len(list), func(i int) model.Expr {
		frame[e.Slot] = list[i]
		return e.Body
	}, frame)
	return model.ListValue(items), err
}

func (m *Machine) each(n int, item func(int) model.Expr, frame []model.Value) ([]model.Value, error) {
	items := make([]model.Value, n)
	for i := range items {
		var err error
		items[i], err = m.Eval(item(i), frame)
		if err != nil {
			return nil, err
		}
	}
	return items, nil
}
