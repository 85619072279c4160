package odds

import (
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// stop carries a fault up to the nearest try. Nearly every line of arithmetic here can run out of budget,
// so faults unwind the stack rather than pass through each return. None leaves the package as a panic.
type stop struct{ err error }

// place is the step that is being worked out.
type place struct {
	procedure *model.Procedure
	step      *model.Step
}

// try runs work and returns its fault, which is given the origin at if it has no better.
func (g *Engine) try(at diag.Origin, work func()) (err error) {
	outer, repeats := g.place, g.repeats
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case stop:
			err = cause.err
			if g.place != outer {
				err = model.Locate(err, g.place.step.Expr.Origin(), model.StepPlace(g.place.procedure, g.place.step))
			}
			err = model.Locate(err, at, "")
			g.place, g.repeats = outer, repeats
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}

// stopOn stops with err, if there is one, as a fault of the expression.
func stopOn(err error, e model.Expr) {
	if err != nil {
		panic(stop{model.Locate(err, e.Origin(), "")})
	}
}
