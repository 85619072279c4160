package failure

import (
	"fmt"
	"math"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// mostRounds is how far a loop is followed when its count of rounds matters and has no limit.
const mostRounds = 200

// loop returns this path's last state of a loop.
func (r *run) loop(e *model.Loop, frame []model.Value) (model.Value, error) {
	times := model.IntValue(math.MaxInt64)
	var err error
	if e.Times != nil {
		times, err = r.operand(e.Times, frame)
		if err != nil {
			return times, err
		}
	}
	args := make([]model.Value, len(e.Args))
	for i, arg := range e.Args {
		args[i], err = r.operand(arg, frame)
		if err != nil {
			return args[i], err
		}
	}
	key := model.ListValue(args).AppendKey(fmt.Append([]byte("loop"), times.N, r.counted[e]))
	return r.pick(r.recall(question{expr: e, values: string(key)}, func() ([]outcome, error) {
		// Leaving out the count first finds a loop with no way out, and most faults, at far less cost.
		mustCount := e.ReadsCount || e.Times != nil
		walk := loopWalk{search: r.search, Loop: e, args: args, times: times.N, counts: mustCount}
		ends, err := walk.run()
		if err != nil || mustCount || !r.counted[e] {
			return ends, err
		}
		walk = loopWalk{search: r.search, Loop: e, args: args, times: times.N, counts: true}
		return walk.run()
	}))
}

// loopWalk is a breadth-first search of the states that a loop can reach.
type loopWalk struct {
	*search
	*model.Loop
	args   []model.Value
	times  int64
	counts bool // states that differ only in their count of rounds are told apart

	states  []outcome
	numbers map[string]int // positions in states
	sources [][]int        // by state, those that lead to it
}

func (w *loopWalk) run() (ends []outcome, err error) {
	size := len(w.Body.Outputs)
	w.numbers = map[string]int{}
	w.reach(outcome{value: model.RecordValue(w.args[:size])})
	var exits []int
	for at := 0; at < len(w.states); at++ {
		state := w.states[at]
		if w.counts && w.Times == nil && state.value.Items()[model.CountField].N > mostRounds {
			w.isPartial = true
			return ends, nil
		}
		next, err := w.round(state, slices.Concat(state.value.Items(), w.args[size:]))
		if err != nil {
			return nil, err
		}
		over, going := splitByFlag(next)
		if len(over) > 0 {
			ends, exits = append(ends, over[0]), append(exits, at)
		}
		for _, o := range going {
			to := w.reach(o)
			w.sources[to] = append(w.sources[to], at)
		}
	}
	if trap := w.trapped(exits); trap >= 0 && !mayStopOnPurpose(w.Loop) {
		return nil, &reachedFault{w.states[trap].dice, fmt.Errorf("the loop never ends%s", w.describe(w.states[trap].value))}
	}
	return ends, nil
}

// round returns what can follow a state, each with a flag that is true if the loop has ended.
func (w *loopWalk) round(state outcome, inputs []model.Value) ([]outcome, error) {
	frame := make([]model.Value, w.Body.Slots)
	copy(frame, inputs)
	return w.advance([]outcome{state}, func(r *run, state model.Value) (model.Value, error) {
		over := model.BoolValue(inputs[model.CountField].N >= w.times)
		var err error
		if !over.IsTrue() && w.Until != nil {
			over, err = r.operand(w.Until, frame)
		}
		if err == nil && !over.IsTrue() {
			state, err = r.pick(r.results(w.Body, inputs, true))
		}
		return model.ListValue([]model.Value{over, state}), err
	})
}

// reach returns the number of a state, and adds it if it is new.
func (w *loopWalk) reach(state outcome) int {
	parts := state.value.Items()
	if !w.counts {
		parts = parts[model.CountField+1:]
	}
	key := string(model.ListValue(parts).AppendKey(nil))
	if _, known := w.numbers[key]; !known {
		w.numbers[key] = len(w.states)
		w.states, w.sources = append(w.states, state), append(w.sources, nil)
	}
	return w.numbers[key]
}

// trapped returns the first state from which no exit can be reached, or -1.
func (w *loopWalk) trapped(exits []int) int {
	escapes := make([]bool, len(w.states))
	for queue := exits; len(queue) > 0; queue = queue[1:] {
		if !escapes[queue[0]] {
			escapes[queue[0]] = true
			queue = append(queue, w.sources[queue[0]]...)
		}
	}
	return slices.Index(escapes, false)
}

func (w *loopWalk) describe(state model.Value) string {
	var parts []string
	for i, input := range w.Body.Inputs[:len(state.Items())] {
		if i != model.CountField {
			parts = append(parts, input.ID+" is "+state.Items()[i].Plain(input.Type))
		}
	}
	if parts == nil {
		return ""
	}
	return " once " + diag.Join(parts, "and")
}

// mayStopOnPurpose reports whether there is an error(…) in an expression. That is a way out which the search does not record.
func mayStopOnPurpose(e model.Expr) (may bool) {
	model.WalkThrough(e, func(e model.Expr) {
		_, isFail := e.(*model.Fail)
		may = may || isFail
	})
	return may
}
