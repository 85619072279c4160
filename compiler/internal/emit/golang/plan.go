package golang

import (
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

// plan is what decides the functions that a procedure gets. Beside the exported one and the observed one,
// it has one that counts its work if it, or a procedure that calls it, could pass the budget.
type plan struct {
	callees    []*model.Procedure
	throws     bool // it has dice of its own
	needsDice  bool // it or a callee has
	overBudget bool // its own work could pass the budget
	metered    bool
	badCalls   bool // some procedure may call it with inputs that it refuses
}

func (g *generator) planProcedures() {
	for _, p := range g.book.Procedures {
		if g.planOf(p).overBudget {
			g.markMetered(p)
		}
	}
}

func (g *generator) planOf(p *model.Procedure) *plan {
	if g.procedures[p] != nil {
		return g.procedures[p]
	}
	facts := g.analyzer.Procedure(p)
	own := &plan{overBudget: facts.Work > model.RollSteps-p.Cost}
	g.procedures[p] = own
	p.Walk(func(e model.Expr) {
		switch e := e.(type) {
		case *model.Throw, *model.Chance, *model.RollDice, *model.RollOn, *model.Expand, *model.VariableThrow, *model.Draw:
			own.throws, own.needsDice = true, true
		case *model.Call:
			if e.Procedure.IsRecord {
				return
			}
			callee := g.planOf(e.Procedure)
			own.callees, own.needsDice = append(own.callees, e.Procedure), own.needsDice || callee.needsDice
			callee.badCalls = callee.badCalls || mayBeRefused(facts, e)
		}
	})
	return own
}

func mayBeRefused(facts *bounds.Facts, e *model.Call) bool {
	for _, arg := range e.Args {
		if facts.CanFail(arg.Value, bounds.BadInput) {
			return true
		}
	}
	return false
}

func (g *generator) markMetered(p *model.Procedure) {
	if own := g.planOf(p); !own.metered {
		own.metered = true
		for _, callee := range own.callees {
			g.markMetered(callee)
		}
	}
}
