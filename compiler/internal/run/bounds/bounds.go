// Package bounds works out, without running a procedure, what values each of its expressions can have and
// what can fail. It is abstract interpretation over sets of intervals, and it is sound: whatever package
// eval can do is among what it finds, so a failure that it does not list cannot happen.
//
// value.go, set.go and fraction.go hold the abstract values. walk.go follows an expression as eval does,
// with arithmetic.go, dice.go, list.go, table.go, pick.go, text.go and call.go for the kinds of node. narrow.go learns
// from conditions, and numbering.go tells when two expressions must be equal. For loops, loop.go and
// widen.go find the states that can be reached, drift.go how far a round moves a number, and luck.go a way to end.
package bounds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// Analyzer analyses the procedures of one book, and remembers what it has found. It is not safe for concurrent use.
type Analyzer struct {
	// GivenDice describes the dice that may be passed to an input of type dice. Change it before any procedure is analysed.
	GivenDice Value

	declared map[*model.Procedure]*Facts
	dice     map[*model.Dice]*Facts
	columns  map[*model.Column]Value
	keys     map[*model.Axis]Value
	cards    map[*model.Draw]Value
	numbering
	texts
	// callFuel is how much more the current question may spend on analysing callees for their own arguments.
	callFuel int64
	loopFuel int64 // likewise, on loops
	luck     *luck // nil unless a way to end is being sought
	visits   int64
	isRough  bool // loops get one pass
	lastLuck map[model.Expr]int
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
		cards:     map[*model.Draw]Value{},
		lastLuck:  map[model.Expr]int{},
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
	defer a.afresh()()
	return a.analyse(p, inputs)
}

// Roughly is Procedure at far less cost, and with more false alarms. It takes a procedure that is called, and the
// state of a loop, to have any values that their types allow.
func (a *Analyzer) Roughly(p *model.Procedure) *Facts {
	defer a.afresh()()
	a.callFuel, a.isRough = 0, true
	return a.analyse(p, a.Inputs(p))
}

func (a *Analyzer) analyse(p *model.Procedure, inputs []Value) *Facts {
	before := a.visits
	facts := a.run(p, inputs, false)
	facts.Effort = a.visits - before
	if capped(model.Add, p.Cost, facts.planned) > model.RollSteps {
		facts.add(Failure{Kind: OverBudget, Procedure: p, OpenEnded: facts.open})
	}
	return facts
}

func (a *Analyzer) run(p *model.Procedure, inputs []Value, isScratch bool) *Facts {
	w := a.newWalker(p.Slots)
	w.isScratch = isScratch
	copy(w.frame, inputs)
	if outputs := w.steps(p); !slices.ContainsFunc(outputs, Value.IsNever) {
		w.Result = recordOf(outputs)
	}
	return w.Facts
}

// afresh starts a question of its own, and returns what goes back to the one before.
func (a *Analyzer) afresh() (resume func()) {
	callFuel, loopFuel, luck, isRough := a.callFuel, a.loopFuel, a.luck, a.isRough
	a.callFuel, a.loopFuel, a.luck, a.isRough = fuelForCalls, fuelForLoops, nil, false
	return func() { a.callFuel, a.loopFuel, a.luck, a.isRough = callFuel, loopFuel, luck, isRough }
}

// Dice analyses one roll of dice. Its Work includes their Cost.
func (a *Analyzer) Dice(dice *model.Dice) *Facts {
	if a.dice[dice] == nil {
		defer a.afresh()()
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
	case model.Record:
		return recordOf(a.Inputs(t.Procedure))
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
