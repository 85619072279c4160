// Package bounds works out, without running a procedure, what values each of its expressions can have and
// what can fail. It is abstract interpretation over sets of intervals, and it is sound: whatever package
// eval can do is among what it finds, so a failure that it does not list cannot happen.
//
// value.go, set.go and fraction.go hold the abstract values. walk.go follows an expression as eval does,
// with arithmetic.go, dice.go, list.go, table.go, pick.go, text.go and call.go for the kinds of node. narrow.go learns
// from conditions, and numbering.go tells when two expressions must be equal.
package bounds

import "github.com/tablec/tablec/compiler/internal/model"

// Analyzer analyses the procedures of one book, and remembers what it has found. It is not safe for concurrent use.
type Analyzer struct {
	// GivenDice describes the dice that may be passed to an input of type dice. Change it before any procedure is analysed.
	GivenDice Value

	declared map[*model.Procedure]*Facts
	dice     map[*model.Dice]*Facts
	columns  map[*model.Column]Value
	keys     map[*model.Axis]Value
	numbering
	texts
	// callFuel is how much more the current question may spend on analysing callees for their own arguments.
	callFuel int64
}

// New returns an analyzer that takes nothing for granted of the dice that a caller passes in.
func New() *Analyzer {
	given := Any(model.Type{Kind: model.DiceKind})
	given.Open, given.risks = true, []Failure{{Kind: InDice, OpenEnded: true}}
	return &Analyzer{
		GivenDice: given,
		declared:  map[*model.Procedure]*Facts{},
		dice:      map[*model.Dice]*Facts{},
		columns:   map[*model.Column]Value{},
		keys:      map[*model.Axis]Value{},
		numbering: newNumbering(),
		texts:     newTexts(),
	}
}

// Procedure analyses a procedure for all the inputs that it accepts.
func (a *Analyzer) Procedure(p *model.Procedure) *Facts {
	if a.declared[p] == nil {
		a.declared[p] = a.Given(p, a.Inputs(p))
	}
	return a.declared[p]
}

// Given analyses a procedure for some of the inputs that it accepts: those of Inputs, narrowed.
func (a *Analyzer) Given(p *model.Procedure, inputs []Value) *Facts {
	outer := a.callFuel
	a.callFuel = fuelForCalls
	facts := a.run(p, inputs)
	a.callFuel = outer
	if capped(model.Add, p.Cost, facts.planned) > model.RollSteps {
		facts.add(Failure{Kind: OverBudget, Procedure: p, OpenEnded: facts.open})
	}
	return facts
}

func (a *Analyzer) run(p *model.Procedure, inputs []Value) *Facts {
	w := a.newWalker(p.Slots)
	w.procedure = p
	copy(w.frame, inputs)
	for i, step := range p.Steps {
		w.step = step
		value := w.expr(step.Expr)
		if value.IsNever() {
			return w.Facts
		}
		w.frame[p.SlotOf(i)] = value
	}
	outputs := make([]Value, len(p.Outputs))
	for i, step := range p.Outputs {
		outputs[i] = w.slot(p.SlotOf(step))
	}
	w.Result = recordOf(outputs)
	return w.Facts
}

// Dice analyses one roll of dice. Its Work includes their Cost.
func (a *Analyzer) Dice(dice *model.Dice) *Facts {
	if a.dice[dice] == nil {
		w := a.newWalker(dice.Slots)
		w.spend(1, dice.Cost, false)
		w.Result = w.expr(dice.Expr)
		a.dice[dice] = w.Facts
	}
	return a.dice[dice]
}

// Inputs returns, in a new slice, the values that each input of a procedure accepts.
func (a *Analyzer) Inputs(p *model.Procedure) []Value {
	inputs := make([]Value, len(p.Inputs))
	for i, input := range p.Inputs {
		inputs[i] = a.accepted(input, input.Type)
	}
	return inputs
}

func (a *Analyzer) accepted(input *model.Input, t model.Type) Value {
	v := Any(t)
	switch t.Kind {
	case model.DiceKind:
		return a.GivenDice
	case model.List:
		item := a.accepted(input, *t.Elem)
		// No value may be given twice.
		return listOf(item, 0, item.Count())
	case model.Int, model.Fraction:
		if input.Min != nil {
			v = v.compared(model.Ge, a.Exactly(*input.Min))
		}
		if input.Max != nil {
			v = v.compared(model.Le, a.Exactly(*input.Max))
		}
		v.Open = input.Min == nil || input.Max == nil
	}
	return v
}
