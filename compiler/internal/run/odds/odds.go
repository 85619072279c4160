// Package odds works out exact distributions. It never enumerates sequences of dice: it keeps whole-number
// weights over one total, merges equal states, and forgets a value once nothing reads it.
//
// A fault on any path that can be taken is the result, worded as the interpreter words it.
package odds

import (
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// Engine answers questions about the odds, and remembers what it has worked out. It is for one goroutine.
// Its results share memory with it and with each other, so the caller must not change them.
type Engine struct {
	budget   *model.Budget
	roots    map[model.Expr]*node
	plans    map[planKey]*plan
	throws   map[throwKey]*dist
	opens    opens
	horizons map[horizonKey]*horizon
	lists    bool // the outcomes are to be listed, so a loop should be followed until little is left
	place    place
	repeats  int64 // how many times the interpreter might evaluate the current expression in one roll
	freed    int64 // bytes that were charged for and are no longer in use
	kept     int64 // bytes that the question at hand has been charged for
	forLoops int64
	scratch  [3]big.Int
}

// New returns an Engine that spends from a budget.
func New(budget *model.Budget) *Engine {
	return &Engine{
		budget:   budget,
		roots:    map[model.Expr]*node{},
		plans:    map[planKey]*plan{},
		throws:   map[throwKey]*dist{},
		horizons: map[horizonKey]*horizon{},
		repeats:  1,
	}
}

// AllowForLoops has the Engine add some steps to its budget when it first meets a loop. Memory has a limit of its own.
func (g *Engine) AllowForLoops(steps int64) { g.forLoops = steps }

// Of returns the distribution of an expression, in the order of model.Compare.
// The frame is full-sized, with the slots that the expression reads filled in.
func (g *Engine) Of(e model.Expr, frame []model.Value) (result *Dist, err error) {
	err = g.answer(e, holdsNumbers(e.Type()), func() {
		result = g.publishListed(e, g.rollOpen(g.root(e), slices.Clone(frame)))
	})
	return result, err
}

// Try returns the fault that some dice give an expression, if any do. It is quicker than Of, as it keeps no outputs.
func (g *Engine) Try(e model.Expr, frame []model.Value) error {
	return g.answer(e, false, func() { g.rollOpen((&planner{g: g}).wanting(e, 0), slices.Clone(frame)) })
}

// Exact returns the value of odds(…) or mean(…).
func (g *Engine) Exact(e *model.Exact, frame []model.Value) (result model.Value, err error) {
	err = g.answer(e, false, func() { result = g.value(g.root(e), slices.Clone(frame)) })
	return result, err
}

// root returns the node for an expression that is no part of a procedure.
func (g *Engine) root(e model.Expr) *node {
	n := g.roots[e]
	if n == nil {
		n = (&planner{g: g}).node(e)
		g.roots[e] = n
	}
	return n
}

func (g *Engine) rollDice(dice *model.Dice) *dist {
	return g.roll(g.root(dice.Expr), make([]model.Value, dice.Slots))
}
