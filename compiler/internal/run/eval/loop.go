package eval

import (
	"math"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

func (m *Machine) loop(e *model.Loop, outer []model.Value) (model.Value, error) {
	times := model.IntValue(math.MaxInt64)
	var err error
	if e.Times != nil {
		times, err = m.Eval(e.Times, outer)
		if err != nil {
			return model.Value{}, err
		}
	}
	frame := make([]model.Value, e.Body.Slots)
	for i, arg := range e.Args {
		frame[i], err = m.Eval(arg, outer)
		if err != nil {
			return model.Value{}, err
		}
	}
	for frame[model.CountField].N < times.N {
		if err := m.Budget.Spend(e.Body.Cost); err != nil {
			return model.Value{}, err
		}
		over, err := m.optional(e.Until, frame)
		if err != nil {
			return model.Value{}, err
		}
		if over.IsTrue() {
			break
		}
		if err := m.round(e, frame); err != nil {
			return model.Value{}, err
		}
	}
	return model.RecordValue(slices.Clone(frame[:len(e.Body.Outputs)])), nil
}

// round plays a round, and leaves the new state at the start of the frame.
func (m *Machine) round(e *model.Loop, frame []model.Value) error {
	if m.Witness != nil {
		m.Witness.BeganRound(e, frame[model.CountField].N+1)
		defer m.Witness.Left()
	}
	if err := m.steps(e.Body, frame); err != nil {
		return err
	}
	for i, step := range e.Body.Outputs {
		frame[i] = frame[e.Body.SlotOf(step)]
	}
	return nil
}
