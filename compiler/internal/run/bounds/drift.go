package bounds

import (
	"math"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// drift relates a number to one of the state at the start of the round: it is that plus one of moved, or else it is one of set.
// Intervals alone cannot tell that hits go down, or that a sum grows by no more than 6 a round.
type drift struct{ moved, set Value }

func (d drift) union(e drift) drift { return drift{d.moved.Union(e.moved), d.set.Union(e.set)} }

// after returns what some values become.
func (d drift) after(v Value) Value {
	moved, _ := intArithmetic(model.Add, v, d.moved)
	return moved.Union(d.set)
}

// driftOf returns how a round changes an int or an enum value of the state.
func (l *loop) driftOf(r *round, field int) drift {
	t := tracer{r.walker, field, map[int]drift{}}
	return t.ofSlot(l.Body.SlotOf(l.Body.Outputs[field]))
}

// tracer follows one number of the state through the steps of a round.
type tracer struct {
	*walker
	field  int
	bySlot map[int]drift
}

func (t tracer) ofSlot(slot int) drift {
	if slot == t.field {
		return drift{moved: Between(0, 0)}
	}
	step := slot - t.procedure.SlotOf(0)
	if step < 0 {
		return drift{set: asInts(t.slot(slot))}
	}
	if _, known := t.bySlot[slot]; !known {
		t.bySlot[slot] = t.of(t.procedure.Steps[step].Expr)
	}
	return t.bySlot[slot]
}

func asInts(v Value) Value { return Value{Kind: model.Int}.withRanges(v.Ranges()).from(v, v) }

func (t tracer) of(e model.Expr) drift {
	values := asInts(t.values[e])
	if values.IsNever() {
		return drift{}
	}
	d := t.ofNode(e)
	if d.moved.IsNever() {
		return drift{set: values}
	}
	return drift{d.moved, d.set.Intersect(values)}
}

func (t tracer) ofNode(e model.Expr) drift {
	switch e := e.(type) {
	case *model.Local:
		return t.ofSlot(e.Slot)
	case *model.If:
		return t.of(e.Then).union(t.of(e.Else))
	case *model.Field:
		return t.ofInnerLoop(e)
	case *model.Binary:
		switch e.Op {
		case model.Min, model.Max:
			return t.of(e.X).union(t.of(e.Y))
		case model.Shift:
			return t.ofShift(e)
		case model.Add, model.Sub:
			if x := t.of(e.X); !x.moved.IsNever() || e.Op == model.Sub {
				return x.by(e.Op, t.values[e.Y])
			}
			return t.of(e.Y).by(e.Op, t.values[e.X])
		}
	}
	return drift{}
}

// by adds or subtracts some numbers.
func (d drift) by(op model.Op, numbers Value) drift {
	moved, fits := intArithmetic(op, d.moved, numbers)
	if !fits {
		return drift{}
	}
	set, _ := intArithmetic(op, d.set, numbers)
	return drift{moved, set}
}

func (t tracer) ofShift(e *model.Binary) drift {
	by, all := t.values[e.Y], asInts(Any(e.Typ))
	d := t.of(e.X).by(model.Add, by)
	if by.Low < 0 {
		d.set = d.set.Union(Between(all.Low, all.Low))
	}
	if by.High > 0 {
		d.set = d.set.Union(Between(all.High, all.High))
	}
	return d
}

// ofInnerLoop follows a part of the state that a loop inside this one gives back.
func (t tracer) ofInnerLoop(e *model.Field) drift {
	state, ok := e.X.(*model.Local)
	if !ok || state.Slot < t.procedure.SlotOf(0) {
		return drift{}
	}
	inner := model.LoopOf(t.procedure.Steps[state.Slot-t.procedure.SlotOf(0)])
	if inner == nil {
		return drift{}
	}
	// A loop that plays one round at most has no drift noted.
	whole, known := t.drifts[driftKey{inner, e.Index}]
	if !known || whole.moved.IsNever() {
		return drift{}
	}
	d := t.of(inner.Args[e.Index]).by(model.Add, whole.moved)
	d.set = d.set.Union(whole.set)
	return d
}

type driftKey struct {
	loop  *model.Loop
	field int
}

// withinDrift cuts from a set of states the numbers that so many rounds cannot reach.
func (l *loop) withinDrift(r *round, state []Value, rounds int64) []Value {
	state = slices.Clone(state)
	for field, v := range state {
		if v.Kind != model.Int || r.next == nil {
			continue
		}
		each := l.driftOf(r, field)
		moved, fits := intArithmetic(model.Mul, Between(min(each.moved.Low, 0), max(each.moved.High, 0)), Between(0, rounds))
		whole := drift{moved: moved}
		whole.set = whole.after(each.set)
		if !fits {
			whole = drift{Any(model.Type{Kind: model.Int}), Value{}}
		}
		key := driftKey{l.Loop, field}
		l.outer.drifts[key] = l.outer.drifts[key].union(whole)
		if reached := v.Intersect(whole.after(l.args[field])); fits && !reached.IsNever() {
			state[field] = reached
		}
	}
	return state
}

// never is the distance to an end that is not shown to come.
const never = -1

// distance is a number of rounds.
type distance struct {
	rounds int64
	open   bool // it grows with an open end
}

func (d distance) most() int64 {
	if d.rounds == never {
		return math.MaxInt64
	}
	return d.rounds
}

// roundsToEnd returns how many rounds can be played at most, if some number of the state is a ranking function: it
// moves one way in every round, and rounds are played only while it is within bounds.
func (l *loop) roundsToEnd(r *round, all []Value) distance {
	if r.next == nil {
		return distance{1, false}
	}
	best := distance{rounds: never}
	for field, v := range all {
		if v.Kind != model.Int && v.Kind != model.EnumKind {
			continue
		}
		playing, d := asInts(r.playing[field]), l.driftOf(r, field)
		falls, rises := d.moved.High < 0, d.moved.Low > 0
		switch {
		case !d.set.Intersect(playing).IsNever():
			continue
		case d.moved.IsNever():
			return distance{1, false}
		case field == model.CountField && playing.High >= l.affordable():
			continue
		case !(falls && playing.Low > -farOut || rises && playing.High < farOut):
			continue
		case playing.High-farOut > playing.Low && !playing.Open:
			continue
		}
		stride := max(d.moved.Low, capped(model.Sub, 0, d.moved.High))
		if rounds := capped(model.Add, capped(model.Sub, playing.High, playing.Low)/stride, 1); best.rounds == never || rounds < best.rounds {
			best = distance{rounds, playing.openEnded()}
		}
	}
	return best
}
