package bounds

import (
	"maps"
	"math"

	"github.com/tablec/tablec/compiler/internal/model"
)

func (w *walker) again(e *model.Again) Value {
	chains, extra := w.timesOr(1, e, e.N), Value{}
	if !chains.IsNever() {
		extra = w.timesOr(model.RollSteps, e, e.Most)
	}
	if extra.IsNever() {
		return extra
	}
	if e.Most == nil {
		return w.endless(e, chains.High)
	}
	w.spend(chains.High*(extra.High+1), e.Cost, chains.Open || extra.Open)
	roll := w.looped(chains.High*(extra.High+1), e.Body)
	w.frame[e.Slot] = roll
	if !roll.IsNever() && !w.looped(chains.High*extra.High, e.Test).CanBe(true) {
		extra = Between(0, 0)
	}
	return w.gathered(e, roll, chains, extra.High)
}

// timesOr analyses a number of repeats, which is absent if n is nil.
func (w *walker) timesOr(absent int64, e, n model.Expr) Value {
	if n == nil {
		return Between(absent, absent)
	}
	times := w.expr(n)
	if times.IsNever() {
		return times
	}
	return w.times(e, times, 0)
}

// gathered returns what an Again makes of its rolls.
func (w *walker) gathered(e *model.Again, roll, chains Value, extra int64) Value {
	list := listOf(roll, chains.Low, chains.High*(extra+1))
	switch {
	case list.IsNever():
		return list
	case e.Op == model.Last:
		return roll
	case e.Op == model.Sum:
		return w.total(e, model.Sum, list)
	}
	list.Unsorted = false
	return list
}

// endless does an Again that only its test ends.
func (w *walker) endless(e *model.Again, chains int64) Value {
	luck := w.luck
	w.luck = nil
	defer func() { w.luck = luck }()
	w.spend(chains, e.Cost, false)
	w.spendByLuck()

	mark := len(w.trail)
	roll, last := w.expr(e.Body), Value{}
	w.frame[e.Slot] = roll
	if !roll.IsNever() && !w.expr(e.Test).IsNever() && w.learn(e.Test, truth(true, false)) {
		last = w.slot(e.Slot)
	}
	w.undo(mark)
	if !w.isScratch && !w.withSomeLuck(e, func() bool { return w.stopsAtOnce(e) }) {
		w.mayFail(e, NeverEnds, false)
	}
	if e.Op == model.Last {
		return last
	}
	return w.gathered(e, roll, Between(0, chains), math.MaxInt32)
}

// stopsAtOnce reports whether the first roll is sure to be the last.
func (w *walker) stopsAtOnce(e *model.Again) bool {
	facts, mark, callFuel := w.Facts, len(w.trail), w.callFuel
	// The narrowing of earlier steps reads their values, so those are kept and only the two expressions start afresh.
	kept := map[model.Expr]Value{}
	for _, operand := range []model.Expr{e.Body, e.Test} {
		model.Walk(operand, func(node model.Expr) {
			if _, isKept := kept[node]; !isKept {
				kept[node] = facts.values[node]
			}
			delete(facts.values, node)
		})
	}
	w.Facts, w.isScratch = newFacts(), true
	w.values = facts.values
	w.frame[e.Slot] = w.expr(e.Body)
	stops := w.frame[e.Slot].IsNever() || !w.expr(e.Test).CanBe(true)

	w.undo(mark)
	maps.Copy(facts.values, kept)
	w.Facts, w.isScratch, w.loopFuel, w.callFuel = facts, false, w.loopFuel-e.Cost-(callFuel-w.callFuel), callFuel
	return stops
}
