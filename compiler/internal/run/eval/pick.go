package eval

import "github.com/tablec/tablec/compiler/internal/model"

func (m *Machine) pick(e *model.Pick, frame []model.Value) (model.Value, error) {
	children := model.Children(e)
	operands, err := m.each(len(children), func(i int) model.Expr { return children[i] }, frame)
	if err != nil {
		return model.Value{}, err
	}
	found, err := e.Apply(operands)
	if err == nil && e.Rolled && m.Witness != nil {
		var totals []int64
		axes := e.Table.Axes()
		for i, key := range e.Keys {
			if axes[key.Axis].Kind == model.Rolled {
				totals = append(totals, operands[i].N)
			}
		}
		m.Witness.RolledOn(e.Table, totals, found)
	}
	return found, err
}
