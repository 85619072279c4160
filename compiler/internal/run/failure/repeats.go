package failure

import (
	"errors"
	"fmt"
	"math"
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

// fold returns the states after a step has been taken numbers[0] times. It is remembered as the answer to a question
// about e and all the numbers.
func (s *search) fold(e model.Expr, frame []model.Value, numbers []int, start model.Value, step func(*run, model.Value) (model.Value, error)) ([]outcome, error) {
	key := fmt.Append([]byte("fold"), numbers)
	for _, slot := range s.readsOf(e) {
		key = frame[slot].AppendKey(key)
	}
	return s.recall(question{expr: e, values: string(key)}, func() (states []outcome, err error) {
		states = []outcome{{value: start}}
		for i := 0; i < numbers[0] && err == nil; i++ {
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
	return r.pick(r.fold(e, frame, []int{n}, start, func(r *run, state model.Value) (model.Value, error) {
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

func (r *run) variableThrow(e *model.VariableThrow, frame []model.Value) (model.Value, error) {
	var operands [3]model.Value
	for i, operand := range [...]model.Expr{e.Count, e.Sides, e.Kept} {
		if operand == nil {
			continue
		}
		var err error
		operands[i], err = r.operand(operand, frame)
		if err != nil {
			return model.Value{}, err
		}
	}
	throw, err := e.Fixed(operands[1].N, operands[2].N)
	if err != nil {
		return model.Value{}, err
	}
	throw.Count = &model.Const{Value: operands[0]}
	return r.throwMany(e, throw, frame)
}

// throwMany throws the dice one at a time. The state is their sum, or where some are dropped the list of those kept so far.
func (r *run) throwMany(written model.Expr, e *model.Throw, frame []model.Value) (model.Value, error) {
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
	state, err := r.pick(r.fold(written, frame, []int{count, kept, e.Die.Sides}, model.IntValue(0), func(r *run, state model.Value) (face model.Value, err error) {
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

// again follows each chain of rolls, carrying what has been gathered: the last roll, the sum or the pool.
func (r *run) again(e *model.Again, frame []model.Value) (model.Value, error) {
	numbers := []int{1, math.MaxInt}
	for i, operand := range [...]model.Expr{e.N, e.Most} {
		if operand == nil {
			continue
		}
		var err error
		numbers[i], err = r.times(operand, frame)
		if err != nil {
			return model.Value{}, err
		}
	}
	start := model.Zero(e.Typ.Kind)
	if e.Op == model.Pool {
		start = model.ListValue(nil)
	}
	return r.pick(r.fold(e, frame, numbers, start, func(r *run, gathered model.Value) (model.Value, error) {
		key := gathered.AppendKey(fmt.Append([]byte("chain"), numbers))
		for _, slot := range r.readsOf(e) {
			key = frame[slot].AppendKey(key)
		}
		return r.pick(r.recall(question{expr: e, values: string(key)}, func() ([]outcome, error) {
			return r.chain(e, numbers[1], gathered, frame)
		}))
	}))
}

func (s *search) chain(e *model.Again, most int, start model.Value, frame []model.Value) (ended []outcome, err error) {
	going := []outcome{{value: start}}
	for extra := 0; len(going) > 0; extra++ {
		rolled, err := s.advance(going, func(r *run, gathered model.Value) (model.Value, error) {
			roll, err := r.operand(e.Body, frame)
			if err != nil {
				return roll, err
			}
			gathered, err = gather(e.Op, gathered, roll)
			goesOn := model.BoolValue(false)
			if err == nil && extra < most {
				frame[e.Slot] = roll
				goesOn, err = r.operand(e.Test, frame)
			}
			return model.ListValue([]model.Value{goesOn, gathered}), err
		})
		if err != nil {
			return nil, err
		}
		var stopped []outcome
		going, stopped = splitByFlag(rolled)
		ended = append(ended, stopped...)
		if e.Most != nil {
			continue
		}
		// With no limit only the last roll is kept, so every further roll is as this one.
		if len(ended) == 0 && len(going) > 0 && !mayStopOnPurpose(e) {
			return nil, &reachedFault{endless: errors.New("no roll passes the test, so the rolling never ends")}
		}
		break
	}
	return ended, nil
}

func gather(op model.Op, gathered, roll model.Value) (model.Value, error) {
	switch op {
	case model.Pool:
		return model.ListValue(withItem(gathered, roll)), nil
	case model.Sum:
		return model.Arithmetic(model.Add, gathered, roll, false)
	}
	return roll, nil
}

// splitByFlag takes apart outcomes that are lists of a bool and a value.
func splitByFlag(flagged []outcome) (with, without []outcome) {
	for _, o := range flagged {
		bare := outcome{o.value.Items()[1], o.dice}
		if o.value.Items()[0].IsTrue() {
			with = append(with, bare)
		} else {
			without = append(without, bare)
		}
	}
	return with, without
}
