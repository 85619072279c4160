package bounds

import (
	"math"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// fuelForLoops is the total Cost of the rounds that one question analyses in search of invariants and of ways to end.
// After that a loop's state counts as anything, since loops inside loops would take exponential time.
const fuelForLoops = 60_000

// loop is a model.Loop with the values that it starts from. A state is a value for each output of its body.
type loop struct {
	*model.Loop
	outer *walker
	times Value
	args  []Value
}

// round is what one round makes of a set of states.
type round struct {
	*walker
	ended   []Value // the states in which the loop ends instead; nil if there are none, as for the next two
	playing []Value // those in which the round is played
	next    []Value
}

func (w *walker) loop(e *model.Loop, operands []Value) Value {
	l := &loop{Loop: e, outer: w, times: Between(math.MaxInt64, math.MaxInt64), args: operands}
	if e.Times != nil {
		l.times, l.args = clamped(operands[0], Between(0, math.MaxInt64)).from(operands[0], operands[0]), operands[1:]
	}
	// Luck that is fixed outside a loop might keep it from ever ending, which would prove nothing.
	luck := w.luck
	w.luck = nil
	defer func() { w.luck = luck }()

	start := l.args[:len(e.Body.Outputs)]
	if w.isRough || w.loopFuel <= 0 {
		return l.roughly()
	}
	first := l.play(start, w.Facts)
	if first.next == nil {
		w.cost = w.plus(w.repeats, first.cost)
		return stateValue(first.ended)
	}
	// The first round is kept apart from the others, so that what is true only before it stays out of the result.
	later := l.invariant(first.next)
	all := unionOfStates(start, later)
	whole := l.play(all, nil)
	most := min(l.times.High, l.roundsToEnd(whole, all).most())
	rest := l.play(l.withinDrift(whole, later, min(most, l.affordable())), w.Facts)
	l.spend(first.cost.orMore(rest.cost), most, all)
	return stateValue(unionOfStates(first.ended, rest.ended))
}

// roughly analyses a loop in one pass, from any state at all.
func (l *loop) roughly() Value {
	all := l.anyState()
	only := l.play(all, l.outer.Facts)
	l.spend(only.cost, l.times.High, all)
	return stateValue(only.ended)
}

func (l *loop) anyState() []Value {
	state := make([]Value, len(l.Body.Outputs))
	for i := range state {
		state[i] = l.outer.anything(l.Body.Inputs[i].Type)
	}
	state[model.CountField] = Between(0, min(l.times.High, l.affordable()+1))
	return state
}

// affordable is how many rounds the budget allows.
func (l *loop) affordable() int64 { return model.RollSteps/max(l.Body.Cost, 1) + 1 }

// spend charges for the rounds, and notes if the loop is not shown to end.
func (l *loop) spend(each cost, most int64, all []Value) {
	w := l.outer
	planned := distance{most, l.times.Open}
	if capped(model.Mul, most, each.planned) > model.RollSteps && !w.isScratch && !l.times.openAbove() {
		planned = l.roundsWithLuck(all)
		if planned.rounds == never && l.Times == nil {
			w.mayFail(l.Loop, NeverEnds, false)
			planned.rounds = 0
		} else if planned.most() > most {
			planned = distance{most, l.times.Open}
		}
	}
	// The test is made once more than there are rounds.
	work := capped(model.Mul, capped(model.Add, most, 1), each.Work)
	w.cost = w.plus(w.repeats, cost{work, capped(model.Mul, capped(model.Add, planned.most(), 1), each.planned), each.open || planned.open})
}

// play analyses one round. It records what it finds in facts, if that is not nil.
func (l *loop) play(state []Value, facts *Facts) *round {
	w := l.outer.newWalker(l.Body.Slots)
	w.isScratch = l.outer.isScratch || facts == nil
	if facts != nil {
		w.values, w.totals, w.drifts = facts.values, facts.totals, facts.drifts
		defer func() {
			for _, failure := range w.Failures {
				facts.add(failure)
			}
		}()
	}
	// Each pass gives the callees the same attention, or the passes would not agree.
	callFuel := w.callFuel
	defer func() { w.loopFuel, w.callFuel = w.loopFuel-l.Body.Cost-(callFuel-w.callFuel), callFuel }()
	copy(w.frame, l.args)
	copy(w.frame, state)
	r, count := &round{walker: w}, state[model.CountField]

	w.frame[model.CountField] = count.compared(model.Ge, l.times)
	r.ended = r.state(len(state))
	w.frame[model.CountField] = count.compared(model.Lt, l.times).Within(0, l.affordable())
	if w.frame[model.CountField].IsNever() {
		return r
	}
	w.spend(1, l.Body.Cost, false)
	if l.Until != nil && !l.test(r) {
		return r
	}
	r.playing = r.state(len(state))
	if outputs := w.steps(l.Body); !slices.ContainsFunc(outputs, Value.IsNever) {
		r.next = outputs
	}
	return r
}

// test follows Until, and reports whether the round may be played.
func (l *loop) test(r *round) bool {
	r.procedure, r.step = &model.Procedure{}, l.outer.step
	defer func() {
		for i := range r.Failures {
			if r.Failures[i].Procedure == r.procedure {
				r.Failures[i].Procedure = l.outer.procedure
			}
		}
	}()
	if r.expr(l.Until).IsNever() {
		return false
	}
	mark := len(r.trail)
	if r.learn(l.Until, truth(false, true)) {
		r.ended = unionOfStates(r.ended, r.state(len(l.Body.Outputs)))
	}
	r.undo(mark)
	return r.learn(l.Until, truth(true, false))
}

// state returns the first slots of the frame, or nil if one of them can have no value.
func (r *round) state(size int) []Value {
	state := make([]Value, size)
	for i := range state {
		state[i] = r.slot(i)
		if state[i].IsNever() {
			return nil
		}
	}
	return state
}

func unionOfStates(a, b []Value) []Value {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return recordOf(a).Union(recordOf(b)).parts
}

func stateValue(state []Value) Value {
	if state == nil {
		return Value{}
	}
	return recordOf(state)
}

// invariant returns a set of states that has some, and all that rounds lead to from them. It is a fixed point, found by
// widening and then made tighter by playing one more round.
func (l *loop) invariant(start []Value) []Value {
	const withoutWidening, withThresholds, most = 1, 5, 10
	state, thresholds := slices.Clone(start), l.thresholds()
	state[model.CountField] = Between(1, min(l.times.High, l.affordable()+1))
	for i := 0; i < most && l.outer.loopFuel > 0; i++ {
		next := l.play(state, nil).next
		grown := unionOfStates(state, next)
		if recordOf(grown).equals(recordOf(state)) {
			return unionOfStates(start, next)
		}
		if i == withThresholds {
			thresholds = nil
		}
		if i >= withoutWidening {
			grown = recordOf(state).widenedTo(recordOf(grown), thresholds).parts
		}
		state = grown
	}
	copy(state[1:], l.anyState()[1:])
	return state
}

// thresholds returns the numbers at which a growing range is likely to stop, rising.
func (l *loop) thresholds() []int64 {
	numbers := []int64{0}
	var note func(Value)
	note = func(v Value) {
		if v.Kind == model.Int {
			numbers = append(numbers, v.Low, v.High)
		}
		for _, part := range v.parts {
			note(part)
		}
	}
	note(recordOf(l.args))
	l.Body.Walk(func(e model.Expr) {
		if limit, ok := e.(*model.Binary); ok && (limit.Op == model.Min || limit.Op == model.Max) {
			for _, side := range []model.Expr{limit.X, limit.Y} {
				if c, ok := side.(*model.Const); ok && c.Value.Kind == model.Int {
					numbers = append(numbers, c.Value.N)
				}
			}
		}
	})
	slices.Sort(numbers)
	return numbers
}
