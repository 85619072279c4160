package odds

import (
	"errors"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// A count of rounds, or a tally that a loop adds to, may have no highest value. It is followed exactly as far as a
// horizon, and all that lies past it becomes an open number. If a question turns out to need more than is known of
// that, the horizon is moved out and the question is asked again.

// horizon is how far to follow one number of one loop.
type horizon struct {
	name    string // of the step
	least   int64  // how far the question at hand is known to need
	reached int64  // how far it has been followed
	inRound bool   // it is the count of rounds as the loop's own steps see it, and the loop moves it
}

type horizonKey struct {
	loop  *model.Loop
	field int
}

func (g *Engine) horizonOf(loop *model.Loop, field int) *horizon {
	key := horizonKey{loop, field}
	if g.horizons[key] == nil {
		g.horizons[key] = &horizon{name: loop.Body.Inputs[field].ID}
	}
	return g.horizons[key]
}

// tooOpen is the fault of asking more of an open number than is known of it.
type tooOpen struct {
	fault    error
	horizons []*horizon // none if moving them can't help
	short    int64      // by how much they are too near; 0 if they may always be
}

func (e *tooOpen) Error() string { return e.fault.Error() }

func (e *tooOpen) moveOut() {
	for _, h := range e.horizons {
		h.least = max(2*h.reached, h.reached+e.short, 1)
		h.reached = h.least
	}
}

const endlessNumber = "%s can be any of endlessly many numbers, and from those the odds of this can't be worked out exactly"

// stopOpen stops at an expression that needs the value of an open number. A farther horizon may help if short is above 0.
func (g *Engine) stopOpen(o *open, e model.Expr, short int64) {
	cause := &tooOpen{fault: model.Locate(model.Faultf(diag.Limit, endlessNumber, o.horizon.name), e.Origin(), ""), short: short}
	if g.place.step != nil {
		cause.fault = model.Locate(cause.fault, g.place.step.Origin, model.StepPlace(g.place.procedure, g.place.step))
	}
	if short > 0 || o.horizon.inRound {
		cause.horizons = []*horizon{o.horizon}
	}
	panic(stop{cause})
}

// answer runs the work of a question, and again for as long as a farther horizon may help.
func (g *Engine) answer(e model.Expr, lists bool, work func()) error {
	g.lists, g.kept = lists, 0
	for _, h := range g.horizons {
		h.least = 0
	}
	err := g.untilFarEnough(e.Origin(), func(*horizon) bool { return true }, work, func() {
		clear(g.roots)
		clear(g.plans)
	})
	if cause, ok := errors.AsType[*tooOpen](err); ok {
		return model.Locate(cause.fault, e.Origin(), "")
	}
	return err
}

// mostGuessingSteps bounds the moving of a horizon where nothing says that any will be far enough.
const mostGuessingSteps = 4_000_000

// untilFarEnough tries work, and after a fault of some of its own horizons moves them, calls forget and tries again.
func (g *Engine) untilFarEnough(at diag.Origin, isOwn func(*horizon) bool, work, forget func()) error {
	start := g.budget.Left + g.forLoops
	for {
		err := g.try(at, work)
		cause, ok := errors.AsType[*tooOpen](err)
		if !ok || !slices.ContainsFunc(cause.horizons, isOwn) {
			return err
		}
		if cause.short == 0 && start-g.budget.Left > mostGuessingSteps {
			return cause.fault
		}
		cause.moveOut()
		forget()
	}
}
