package eval

import (
	"math"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

func (m *Machine) again(e *model.Again, frame []model.Value) (model.Value, error) {
	chains, err := m.timesOr(1, e.N, frame)
	if err != nil {
		return model.Value{}, err
	}
	most, err := m.timesOr(math.MaxInt, e.Most, frame)
	if err != nil {
		return model.Value{}, err
	}
	var items []model.Value
	result := model.Zero(e.Typ.Kind)
	take := func(roll model.Value) (err error) {
		switch e.Op {
		case model.Pool:
			items = append(items, roll)
		case model.Sum:
			result, err = model.Arithmetic(model.Add, result, roll, false)
		default:
			result = roll
		}
		return err
	}
	for range chains {
		if err := m.chain(e, most, frame, take); err != nil {
			return model.Value{}, err
		}
	}
	if e.Op == model.Pool {
		slices.SortFunc(items, model.Compare)
		return model.ListValue(items), nil
	}
	return result, nil
}

// timesOr evaluates a number of repeats, which is absent if e is nil.
func (m *Machine) timesOr(absent int, e model.Expr, frame []model.Value) (int, error) {
	if e == nil {
		return absent, nil
	}
	n, err := m.Eval(e, frame)
	if err != nil {
		return 0, err
	}
	return model.Times(n.N)
}

func (m *Machine) chain(e *model.Again, most int, frame []model.Value, take func(model.Value) error) error {
	for extra := 0; ; extra++ {
		if err := m.Budget.Spend(e.Cost); err != nil {
			return err
		}
		roll, err := m.Eval(e.Body, frame)
		if err != nil {
			return err
		}
		if err := take(roll); err != nil || extra == most {
			return err
		}
		frame[e.Slot] = roll
		passes, err := m.Eval(e.Test, frame)
		if err != nil || !passes.IsTrue() {
			return err
		}
	}
}

func (m *Machine) variableThrow(e *model.VariableThrow, count int64, frame []model.Value) (model.Value, error) {
	sides, err := m.optional(e.Sides, frame)
	if err != nil {
		return model.Value{}, err
	}
	kept, err := m.optional(e.Kept, frame)
	if err != nil {
		return model.Value{}, err
	}
	throw, err := e.Fixed(sides.N, kept.N)
	if err != nil {
		return model.Value{}, err
	}
	return m.throw(throw, count)
}

func (m *Machine) deal(e *model.Draw, n int64) (model.Value, error) {
	count, err := model.Times(n)
	if err != nil {
		return model.Value{}, err
	}
	if err := e.Enough(count); err != nil {
		return model.Value{}, err
	}
	if err := m.Budget.Spend(int64(count) * e.Cost); err != nil || count == 0 {
		return model.ListValue(nil), err
	}
	left, hand := slices.Clone(e.Cards), make([]model.Value, count)
	for i := range hand {
		card, err := m.Throw(model.Die{Sides: int(e.Total) - i, Low: 1})
		if err != nil {
			return model.Value{}, err
		}
		row := 0
		for ; int64(card) >= left[row]; row++ {
			card -= int(left[row])
		}
		left[row]--
		hand[i] = e.Rows[row]
		if m.Witness != nil {
			m.Witness.RolledOn(e.Table, nil, hand[i])
		}
	}
	return model.ListValue(hand), nil
}
