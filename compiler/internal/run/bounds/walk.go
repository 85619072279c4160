package bounds

import (
	"math"

	"github.com/tablec/tablec/compiler/internal/model"
)

// walker analyses one run of a procedure, or one roll of dice.
type walker struct {
	*Analyzer
	*Facts
	procedure *model.Procedure
	step      *model.Step
	frame     []Value
	repeats   int64 // the most times that the current expression is evaluated
	// isScratch is set while what is found will be thrown away, so that nothing need be shown to end.
	isScratch bool
	inherited [kinds][2]int

	// known has what the conditions so far say of the expressions that roll no dice, and trail can undo it.
	known      map[number]Value
	trail      []change
	narrowFuel int
}

func (a *Analyzer) newWalker(slots int) *walker {
	return &walker{Analyzer: a, Facts: newFacts(), frame: make([]Value, slots), repeats: 1, known: map[number]Value{}}
}

func (w *walker) mayFail(e model.Expr, kind Kind, openEnded bool) {
	w.add(Failure{Kind: kind, Node: e, Procedure: w.procedure, Step: w.step, OpenEnded: openEnded})
}

// spend adds to the most work that a run can take.
func (w *walker) spend(times, steps int64, open bool) {
	w.cost = w.plus(capped(model.Mul, times, w.repeats), cost{steps, steps, open})
}

// spendByLuck notes that there is no most work.
func (w *walker) spendByLuck() { w.Work = math.MaxInt64 }

// steps analyses the steps of a procedure, and returns its outputs. They are never, if it always fails.
func (w *walker) steps(p *model.Procedure) []Value {
	w.procedure = p
	outputs := make([]Value, len(p.Outputs))
	for i, step := range p.Steps {
		w.step = step
		w.frame[p.SlotOf(i)] = w.expr(step.Expr)
		if w.frame[p.SlotOf(i)].IsNever() {
			return outputs
		}
	}
	for i, step := range p.Outputs {
		outputs[i] = w.slot(p.SlotOf(step))
	}
	return outputs
}

// expr returns the values of an expression, and records them.
func (w *walker) expr(e model.Expr) Value {
	w.visits++
	v := w.narrowed(w.numberOf(e), w.node(e))
	w.values[e] = w.values[e].Union(v)
	return v
}

func (w *walker) slot(slot int) Value { return w.narrowed(w.numberOfSlot(slot), w.frame[slot]) }

// node handles the nodes that choose which operands to evaluate, or how often.
func (w *walker) node(e model.Expr) Value {
	switch e := e.(type) {
	case *model.If:
		return w.branch(e.Cond, func() Value { return w.expr(e.Then) }, func() Value { return w.expr(e.Else) })
	case *model.Binary:
		right := func() Value { return w.expr(e.Y) }
		if e.Op == model.And {
			return w.branch(e.X, right, func() Value { return truth(true, false) })
		} else if e.Op == model.Or {
			return w.branch(e.X, func() Value { return truth(false, true) }, right)
		}
	case *model.Repeat:
		return w.repeat(e)
	case *model.Map:
		return w.mapList(e)
	case *model.Filter:
		return w.filter(e)
	case *model.Again:
		return w.again(e)
	case *model.RollOn:
		return w.rollOn(e)
	}
	children := model.Children(e)
	operands := make([]Value, len(children))
	for i, child := range children {
		operands[i] = w.expr(child)
		if operands[i].IsNever() {
			return Value{}
		}
	}
	return w.apply(e, operands)
}

// apply handles the nodes that evaluate each operand once.
func (w *walker) apply(e model.Expr, operands []Value) Value {
	switch e := e.(type) {
	case *model.Const:
		return w.ExactlyAs(e.Value, e.Typ)
	case *model.Local:
		return w.frame[e.Slot]
	case *model.Fail:
		w.mayFail(e, Intended, false)
		return Value{}
	case *model.Unary:
		return w.unary(e, operands[0])
	case *model.Binary:
		return w.binary(e, operands[0], operands[1])
	case *model.Throw:
		return w.throw(e, operands[0], e.Die, e.Keep)
	case *model.VariableThrow:
		return w.variableThrow(e, operands)
	case *model.ListOp:
		return w.listOp(e, operands)
	case *model.Draw:
		return w.draw(e, operands[0])
	case *model.Loop:
		return w.loop(e, operands)
	case *model.Chance:
		return w.chance(e, operands[0])
	case *model.RollDice:
		if dice, ok := e.X.(*model.Const); ok {
			return w.rollKnown(e, dice.Value.Dice())
		}
		return w.roll(e, operands[0])
	case *model.MakeList:
		return listOf(unionOf(operands), int64(len(operands)), int64(len(operands)))
	case *model.Fold:
		return w.fold(e, operands[0])
	case *model.Lookup:
		return w.lookup(e, operands)
	case *model.Pick:
		return w.pick(e, operands)
	case *model.Expand:
		return w.expand(e, operands[0])
	case *model.Field:
		return w.field(e, operands[0])
	case *model.KeyOf:
		return operands[0].Key()
	case *model.Filled:
		return w.filled(e, operands[0])
	case *model.Has:
		if cell := operands[0]; cell.Kind == model.Mixed {
			return truth(cell.is(asEmpty).CanBe(true), cell.is(asEmpty).CanBe(false))
		}
		return truth(operands[0].CanBeEmpty, operands[0].Kind != model.Empty)
	case *model.Call:
		return w.call(e, operands)
	}
	panic(model.UnknownNode(e))
}

// branch follows both ways from a condition. If only one of them can go on, its condition holds from then on.
func (w *walker) branch(condition model.Expr, ifTrue, ifFalse func() Value) Value {
	if w.expr(condition).IsNever() {
		return Value{}
	}
	var results [2]Value
	before, most := w.cost, w.cost
	for i, follow := range [...]func() Value{ifFalse, ifTrue} {
		mark := len(w.trail)
		w.cost = before
		if w.learn(condition, truth(i == 0, i == 1)) {
			results[i] = follow()
		}
		most = most.orMore(w.cost)
		w.undo(mark)
	}
	w.cost = most
	if !w.learn(condition, truth(!results[0].IsNever(), !results[1].IsNever())) {
		return Value{}
	}
	return results[0].Union(results[1])
}

// looped analyses the body of a loop that runs up to most times. Nothing that is learned in it outlasts it.
func (w *walker) looped(most int64, body model.Expr) Value {
	if most == 0 {
		return Value{}
	}
	mark, outer := len(w.trail), w.repeats
	w.repeats = capped(model.Mul, outer, most)
	v := w.expr(body)
	w.repeats = outer
	w.undo(mark)
	return v
}
