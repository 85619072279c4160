package failure

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// times returns this path's number of dice or repeats.
func (r *run) times(e model.Expr, frame []model.Value) (int, error) {
	n, err := r.operand(e, frame)
	if err != nil {
		return 0, err
	}
	return model.Times(n.N)
}

// fold returns the states after a step has been taken n times. It is remembered as the answer to a question about e.
func (s *search) fold(e model.Expr, frame []model.Value, n int, start model.Value, step func(*run, model.Value) (model.Value, error)) ([]outcome, error) {
	key := model.IntValue(int64(n)).AppendKey([]byte("fold"))
	for _, slot := range s.readsOf(e) {
		key = frame[slot].AppendKey(key)
	}
	return s.recall(question{expr: e, values: string(key)}, func() (states []outcome, err error) {
		states = []outcome{{value: start}}
		for i := 0; i < n && err == nil; i++ {
			states, err = s.advance(states, step)
		}
		return states, err
	})
}

// advance returns the states that a step leads to from any of some states.
func (s *search) advance(states []outcome, step func(*run, model.Value) (model.Value, error)) ([]outcome, error) {
	return s.explore(func(r *run) (model.Value, error) {
		state, err := r.pick(states, nil)
		if err != nil {
			return state, err
		}
		return step(r, state)
	})
}

// withItem returns a sorted list with one more item.
func withItem(list, item model.Value) []model.Value {
	at, _ := slices.BinarySearchFunc(list.Items(), item, model.Compare)
	return slices.Insert(slices.Clip(list.Items()), at, item)
}

func (r *run) repeat(e *model.Repeat, frame []model.Value) (model.Value, error) {
	n, err := r.times(e.N, frame)
	if err != nil {
		return model.Value{}, err
	}
	start := model.Zero(e.Typ.Kind)
	if e.Op == model.Pool {
		start = model.ListValue(nil)
	}
	return r.pick(r.fold(e, frame, n, start, func(r *run, state model.Value) (model.Value, error) {
		item, err := r.operand(e.Body, frame)
		switch {
		case err != nil:
			return item, err
		case e.Op == model.Pool:
			return model.ListValue(withItem(state, item)), nil
		case e.Op == model.Count:
			return model.IntValue(state.N + item.N), nil
		}
		return model.Arithmetic(model.Add, state, item, false)
	}))
}

// throwMany throws the dice one at a time. The state is their sum, or where some are dropped the list of those kept so far.
func (r *run) throwMany(e *model.Throw, frame []model.Value) (model.Value, error) {
	count, err := r.times(e.Count, frame)
	if err != nil {
		return model.Value{}, err
	}
	kept, highest := e.Keep.Of(count)
	single := &model.Throw{Node: e.Node, Count: &model.Const{Value: model.IntValue(1)}, Die: e.Die}
	if count == 1 && kept == 1 {
		return r.machine.Direct(single, nil)
	}
	var faces []outcome
	state, err := r.pick(r.fold(e, frame, count, model.IntValue(0), func(r *run, state model.Value) (face model.Value, err error) {
		if faces == nil {
			faces, err = r.explore(func(r *run) (model.Value, error) { return r.machine.Direct(single, nil) })
		}
		face, err = r.pick(faces, err)
		if kept == count {
			return model.IntValue(state.N + face.N), err
		}
		items := withItem(state, face)
		if highest {
			return model.ListValue(items[max(len(items)-kept, 0):]), err
		}
		return model.ListValue(items[:min(len(items), kept)]), err
	}))
	sum := state.N
	for _, item := range state.Items() {
		sum += item.N
	}
	return model.IntValue(sum), err
}
