package golang

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// loop writes a model.Loop. Its state lives in variables that the steps of a round assign, and its value is just those.
func (f *function) loop(e *model.Loop) *value {
	name, times := f.stepName, f.optional(e.Times)
	if times != nil && !times.isCheap() {
		f.store(times, f.local("times"))
	}
	frame := make([]*value, e.Body.Slots)
	for i, arg := range e.Args {
		frame[i] = f.expr(arg)
	}
	state := frame[:len(e.Body.Outputs)]
	count := f.store(state[model.CountField], name)
	for i := 1; i < len(state); i++ {
		state[i] = f.changeable(e, i, state[i])
	}

	changes := func(name string) bool { return slices.Contains(readsOf(state), name) }
	if times != nil && slices.ContainsFunc(times.reads, changes) {
		f.store(times, f.local("times"))
	}
	head := test("for {")
	if times != nil {
		head = test("for %s < %s {", count, times)
	}
	outerFrame, outerState, place := f.frame, f.state, f.place
	f.frame, f.state = frame, map[string]*value{}
	for i, v := range state {
		if v.kind != model.List {
			f.state[e.Body.Inputs[i].ID] = v
		}
	}
	f.repeatWhile(head, times != nil, func(leaveIf func(*value)) {
		f.spend(f.integer(1), e.Body.Cost)
		if e.Until != nil {
			leaveIf(f.expr(e.Until))
		}
		f.playRound(e, count)
	})
	f.frame, f.state, f.place, f.stepName = outerFrame, outerState, place, name
	return &value{kind: model.Record, fields: state}
}

// changeable returns a variable for a part of a loop's state. A step's own variable will do, as its old value is out of reach after the loop.
func (f *function) changeable(e *model.Loop, field int, v *value) *value {
	input := e.Body.Inputs[field]
	switch {
	case v.kind == model.List:
		most := max(v.Most, orAny(f.facts.Of(e.Body.Output(field).Expr), input.Type).Most)
		return f.copied(v, input.Type, most)
	case v.isBorrowed():
		return f.store(v, f.local(privateName(input.ID)))
	}
	return v
}

func (f *function) playRound(e *model.Loop, count *value) {
	if f.observed {
		f.statement("observer.enter(%s + 1)", count)
	}
	// The last step only counts the round.
	for i := range len(e.Body.Steps) - 1 {
		f.takeStep(e.Body, i)
	}
	f.keepLists(e)
	f.statement("%s++", count)
	if f.observed {
		f.statement("observer.leave()")
	}
}

// keepLists copies the new lists of the state into its own room. That waits for the end of the round,
// since until then other lists may share the room.
func (f *function) keepLists(e *model.Loop) {
	var fields []int
	for field := range e.Body.Outputs {
		if e.Body.Inputs[field].Type.Kind == model.List {
			fields = append(fields, field)
		}
	}
	lists := make([]*value, len(fields))
	for i, field := range fields {
		t := e.Body.Inputs[field].Type
		lists[i] = f.frame[e.Body.SlotOf(e.Body.Outputs[field])]
		if i > 0 {
			lists[i] = f.copied(lists[i].within(orAny(f.facts.Of(e.Body.Output(field).Expr), t)), t, lists[i].Most)
		}
	}
	for i, field := range fields {
		f.orderShows = true
		f.statement("%[1]s = append(%[1]s[:0], %s...)", f.frame[field], lists[i])
	}
}

// renew gives a variable of a loop's state a new value.
func (f *function) renew(state, v *value) *value {
	if v.text == state.text {
		return state
	}
	if v.kind == model.RowKind {
		v = f.pointTo(v)
		if state.key != nil {
			// The new key may be read from the old row, and the new row found by the old key.
			key := f.store(f.compose(v.key.prec, "%s", v.key), f.local("key"))
			f.assign(state.text, v)
			f.assign(state.key.text, key)
			return state
		}
	}
	f.assign(state.text, v)
	return state
}

// renewIf writes a step such as hits = if struck then hits - 1 else hits as an if with no else. It reports whether the step is one.
func (f *function) renewIf(step *model.Step) bool {
	choice, isChoice := step.Expr.(*model.If)
	state := f.state[step.ID]
	if !isChoice || state == nil {
		return false
	}
	if kept, isRead := choice.Else.(*model.Local); !isRead || f.frame[kept.Slot].text != state.text {
		return false
	}
	f.guard(f.expr(choice.Cond), func() {
		if v := f.expr(choice.Then); !f.ended {
			f.renew(state, v)
		}
	})
	return true
}
