package eval

import "github.com/tablec/tablec/compiler/internal/model"

func (m *Machine) filter(e *model.Filter, list, frame []model.Value) (model.Value, error) {
	if err := m.Budget.Spend(int64(len(list)) * e.Cost); err != nil {
		return model.Value{}, err
	}
	var kept []model.Value
	for _, item := range list {
		frame[e.Slot] = item
		passes, err := m.Eval(e.Test, frame)
		if err != nil {
			return model.Value{}, err
		}
		if passes.IsTrue() {
			kept = append(kept, item)
		}
	}
	return model.ListValue(kept), nil
}

func (m *Machine) listOp(e *model.ListOp, list model.Value, frame []model.Value) (model.Value, error) {
	y, err := m.optional(e.Y, frame)
	if err != nil {
		return model.Value{}, err
	}
	if err := m.Budget.Spend(int64(len(list.Items()) + len(y.Items()))); err != nil {
		return model.Value{}, err
	}
	return e.Apply(list, y)
}
