package golang

import "github.com/tablec/tablec/compiler/internal/model"

// plan is what is known of a procedure before its code is written, and the inner functions that have been written since.
type plan struct {
	needsDice  bool // it or a callee rolls
	overBudget bool // its own work could pass the budget
	inner      map[mode]*innerFunction
	updaters   []*innerFunction
}

func (g *generator) planOf(p *model.Procedure) *plan {
	if g.procedures[p] != nil {
		return g.procedures[p]
	}
	own := &plan{overBudget: g.analyzer.Procedure(p).Work > model.RollSteps-p.Cost, inner: map[mode]*innerFunction{}}
	g.procedures[p] = own
	p.Walk(func(e model.Expr) {
		switch e := e.(type) {
		case *model.Throw, *model.Chance, *model.RollDice, *model.RollOn, *model.Expand, *model.VariableThrow, *model.Draw:
			own.needsDice = true
		case *model.Call:
			own.needsDice = own.needsDice || !e.Procedure.IsRecord && g.planOf(e.Procedure).needsDice
		}
	})
	return own
}
