package golang

import "github.com/tablec/tablec/compiler/internal/model"

// plan is what decides the functions that a procedure gets, beside the exported one and the observed one.
type plan struct {
	callees    []*model.Procedure
	needsDice  bool // it or a callee rolls
	overBudget bool // its own work could pass the budget
	// isCalled says that a procedure which counts no work calls it. The two then share an inner function.
	isCalled bool
	inner    map[mode]*innerFunction
}

func (g *generator) planProcedures() {
	for _, p := range g.book.Procedures {
		own := g.planOf(p)
		if own.overBudget {
			continue
		}
		for _, callee := range own.callees {
			g.planOf(callee).isCalled = true
		}
	}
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
			if !e.Procedure.IsRecord {
				own.callees, own.needsDice = append(own.callees, e.Procedure), g.planOf(e.Procedure).needsDice || own.needsDice
			}
		}
	})
	return own
}
