package failure

import (
	"errors"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// call returns this path's result of a call. If the outputs are not wanted, there is just one.
func (r *run) call(e *model.Call, frame []model.Value, wantsOutputs bool) (model.Value, error) {
	args := make([]model.Value, len(e.Args))
	for _, arg := range e.Args {
		var err error
		args[arg.Input], err = r.operand(arg.Value, frame)
		if err != nil {
			return model.Value{}, err
		}
	}
	if _, err := e.Procedure.Accept(args); err != nil {
		return model.Value{}, err
	}
	return r.pick(r.results(e.Procedure, args, wantsOutputs))
}

func (s *search) results(p *model.Procedure, args []model.Value, wantsOutputs bool) ([]outcome, error) {
	key := model.ListValue(args).AppendKey(model.BoolValue(wantsOutputs).AppendKey(nil))
	return s.recall(question{procedure: p, values: string(key)}, func() ([]outcome, error) {
		a := &activation{search: s, procedure: p, frame: make([]model.Value, p.Slots)}
		if wantsOutputs {
			a.outputs = p.Outputs
		}
		copy(a.frame, args)
		return a.run()
	})
}

// activation is the search through the steps of one call. It keeps the distinct states of the slots that vary and
// are still to be read.
//
// A step that is read at most once, and reads none of those, is deferred: it is searched by itself, and one of its values is
// chosen only where it is read. Three d100 that are added up then take 30,000 paths and not a million.
type activation struct {
	*search
	procedure *model.Procedure
	outputs   []int
	frame     []model.Value
	varying   []int     // slots
	states    []outcome // Lists of their values
	fallbacks []*trail  // see trail.deferred
}

// deferredValue stands in a slot for the outcomes of its step. It is an empty value whose N finds them.
func (s *search) deferredValue(outcomes []outcome) model.Value {
	s.deferred = append(s.deferred, outcomes)
	return model.Value{N: int64(len(s.deferred))}
}

func isDeferred(v model.Value) bool { return v.Kind == model.Empty && v.N > 0 }

func (a *activation) run() ([]outcome, error) {
	p := a.procedure
	if a.budget.Spend(4*p.Cost) != nil {
		return nil, errOutOfBudget
	}
	reads, lastRead := a.countReads()
	a.noteCountedLoops(reads)
	a.states = []outcome{{}}
	for i := 0; i < len(p.Steps) && len(a.states) > 0; i++ {
		var err error
		readsVarying := slices.ContainsFunc(a.readsOf(p.Steps[i].Expr), func(slot int) bool { return slices.Contains(a.varying, slot) })
		if !readsVarying && reads[p.SlotOf(i)] <= 1 {
			err = a.deferStep(i)
		} else {
			err = a.takeStep(i, lastRead)
		}
		if reached, ok := errors.AsType[*reachedFault](err); ok {
			return nil, &reachedFault{a.wrap(reached.dice), reached.endless}
		} else if err != nil {
			return nil, err
		}
	}
	results := make([]outcome, len(a.states))
	for i, state := range a.states {
		a.load(state.value)
		fields := make([]model.Value, len(a.outputs))
		for field, step := range a.outputs {
			fields[field] = a.frame[p.SlotOf(step)]
		}
		results[i] = outcome{model.RecordValue(fields), a.wrap(state.dice)}
	}
	return results, nil
}

// countReads returns, by slot, how often it may be read and the last step that reads it. 2 stands for any more than once.
func (a *activation) countReads() (reads, lastRead []int) {
	p := a.procedure
	reads, lastRead = make([]int, p.Slots), make([]int, p.Slots)
	var visit func(e model.Expr, step, times int)
	visit = func(e model.Expr, step, times int) {
		if local, ok := e.(*model.Local); ok {
			reads[local.Slot] += times
			lastRead[local.Slot] = step
		}
		if _, does := repeats(e); does {
			times = 2
		}
		for _, child := range model.Children(e) {
			visit(child, step, times)
		}
	}
	for i, step := range p.Steps {
		visit(step.Expr, i, 1)
	}
	for _, step := range a.outputs {
		reads[p.SlotOf(step)], lastRead[p.SlotOf(step)] = 2, len(p.Steps)
	}
	return reads, lastRead
}

// noteCountedLoops finds the hidden steps that take the count out of a loop's state, and are read.
func (a *activation) noteCountedLoops(reads []int) {
	p := a.procedure
	for i, step := range p.Steps {
		field, isField := step.Expr.(*model.Field)
		if !isField || !step.Hidden || field.Index != model.CountField || reads[p.SlotOf(i)] == 0 {
			continue
		}
		if state, ok := field.X.(*model.Local); ok && state.Slot >= len(p.Inputs) {
			a.counted[model.LoopOf(p.Steps[state.Slot-len(p.Inputs)])] = true
		}
	}
}

func (a *activation) wrap(dice *trail) *trail {
	return &trail{kind: ofCall, first: dice, deferred: a.fallbacks}
}

func (a *activation) load(state model.Value) {
	for i, slot := range a.varying {
		a.frame[slot] = state.Items()[i]
	}
}

func (a *activation) deferStep(step int) error {
	found, err := a.outcomes(a.procedure.Steps[step].Expr, a.frame)
	if reached, ok := errors.AsType[*reachedFault](err); ok {
		return &reachedFault{join(a.states[0].dice, inStep(step, reached.dice)), reached.endless}
	}
	if len(found) == 0 {
		a.states = nil
		return err
	}
	marked := make([]outcome, len(found))
	for i, o := range found {
		marked[i] = outcome{o.value, inStep(step, o.dice)}
	}
	a.fallbacks = append(a.fallbacks, marked[0].dice)
	a.frame[a.procedure.SlotOf(step)] = found[0].value
	if len(found) > 1 {
		a.frame[a.procedure.SlotOf(step)] = a.deferredValue(marked)
	}
	return nil
}

func (a *activation) takeStep(step int, lastRead []int) error {
	own := a.procedure.SlotOf(step)
	kept := slices.DeleteFunc(append(slices.Clone(a.varying), own), func(slot int) bool { return lastRead[slot] <= step })
	states, err := a.advance(a.states, func(r *run, state model.Value) (model.Value, error) {
		a.load(state)
		before := r.dice
		r.dice = nil
		value, err := r.operand(a.procedure.Steps[step].Expr, a.frame)
		if reached, ok := errors.AsType[*reachedFault](err); ok {
			r.dice, err = join(r.dice, reached.dice), &reachedFault{endless: reached.endless}
		}
		a.frame[own], r.dice = value, join(before, inStep(step, r.dice))
		next := make([]model.Value, len(kept))
		for i, slot := range kept {
			next[i] = a.frame[slot]
		}
		return model.ListValue(next), err
	})
	if err != nil {
		return err
	}
	a.states, a.varying, a.fallbacks = states, kept, append(a.fallbacks, nil)
	if len(states) == 1 {
		a.load(states[0].value)
		a.varying = nil
	}
	return nil
}
