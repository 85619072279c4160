package eval

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

func (m *Machine) spendTimes(n, cost int64) (int, error) {
	times, err := model.Times(n)
	if err != nil {
		return 0, err
	}
	return times, m.Budget.Spend(int64(times) * cost)
}

func (m *Machine) throw(e *model.Throw, n int64) (model.Value, error) {
	count, err := m.spendTimes(n, 1)
	if err != nil {
		return model.Value{}, err
	}
	var few [8]int64
	shown := few[:0]
	for range count {
		number, err := m.throwOne(e.Die)
		if err != nil {
			return model.Value{}, err
		}
		shown = append(shown, number)
	}
	if kept, highest := e.Keep.Of(count); kept < count {
		slices.Sort(shown)
		if highest {
			slices.Reverse(shown)
		}
		shown = shown[:kept]
	}
	var sum int64
	for _, number := range shown {
		sum += number
	}
	if m.Witness != nil {
		m.Witness.Threw(e, count, sum)
	}
	return model.IntValue(sum), nil
}

func (m *Machine) throwOne(die model.Die) (sum int64, err error) {
	for explosions := 0; ; explosions++ {
		index, err := m.Throw(die)
		if err != nil {
			return 0, err
		}
		sum += die.Face(index)
		if !die.Explode || explosions == model.MaxExplosions || die.Face(index) != die.Bounds().High {
			return sum, nil
		}
	}
}

func (m *Machine) chance(p model.Value) (model.Value, error) {
	sides, successes, err := model.ChanceDie(p)
	if err != nil {
		return model.Value{}, err
	}
	index, err := m.Throw(model.Die{Sides: sides, Low: 1})
	if err != nil {
		return model.Value{}, err
	}
	if m.Witness != nil {
		m.Witness.Chanced(sides, successes, index < successes)
	}
	return model.BoolValue(index < successes), nil
}

func (m *Machine) roll(dice *model.Dice) (model.Value, error) {
	if err := m.Budget.Spend(dice.Cost); err != nil {
		return model.Value{}, err
	}
	return m.Run(dice.Program)
}

func (m *Machine) rollOn(e *model.RollOn, frame []model.Value) (model.Value, error) {
	given, err := m.optional(e.Given, frame)
	if err != nil {
		return model.Value{}, err
	}
	keys := [2]model.Value{given, given}
	var rolled [2]int64
	totals := rolled[:0]
	for i, axis := range [2]*model.Axis{e.Table.Key, e.Table.Across} {
		if axis == nil || axis.Kind != model.Rolled {
			continue
		}
		keys[i], err = m.roll(axis.Dice)
		if err != nil {
			return model.Value{}, err
		}
		totals = append(totals, keys[i].N)
	}
	var found model.Value
	if e.Modifier == nil {
		found, err = e.Table.Find(keys[0], keys[1])
	} else {
		totals[0], err = m.modify(totals[0], e.Modifier, frame)
		if err != nil {
			return model.Value{}, err
		}
		found, err = e.Table.Stretched(totals[0], given)
	}
	if err == nil && m.Witness != nil {
		m.Witness.RolledOn(e.Table, slices.Clone(totals), found)
	}
	return found, err
}

func (m *Machine) modify(total int64, modifier model.Expr, frame []model.Value) (int64, error) {
	by, err := m.Eval(modifier, frame)
	if err != nil {
		return 0, err
	}
	sum, err := model.Arithmetic(model.Add, model.IntValue(total), by, false)
	return sum.N, err
}
