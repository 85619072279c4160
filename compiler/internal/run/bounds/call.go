package bounds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

const (
	// fuelForCalls is the total Cost of the callees that one question analyses for their own arguments. After
	// that, a callee counts as if called with any, since the paths through calls can be exponentially many.
	fuelForCalls = 5000
	// mostInherited is how many failures of one kind a procedure takes over from those that it calls.
	mostInherited = 50
)

func (w *walker) call(e *model.Call, args []Value) Value {
	p := e.Procedure
	w.spend(1, p.Cost, false)
	inputs := w.Inputs(p)
	for i, arg := range e.Args {
		w.checkArgument(arg.Value, args[i], inputs[arg.Input])
		inputs[arg.Input] = args[i].Intersect(inputs[arg.Input])
	}
	if slices.ContainsFunc(inputs, Value.IsNever) {
		return Value{}
	}
	if p.IsRecord {
		return recordOf(inputs)
	}
	callee := w.callee(p, inputs)
	w.cost = w.plus(w.repeats, callee.cost)
	w.inherit(callee, e)
	return callee.Result
}

func (w *walker) callee(p *model.Procedure, inputs []Value) *Facts {
	if len(inputs) == 0 && w.luck == nil || w.callFuel < p.Cost {
		return w.Procedure(p)
	}
	w.callFuel -= max(p.Cost, 1)
	return w.run(p, inputs, w.isScratch)
}

func (w *walker) inherit(callee *Facts, via *model.Call) {
	for _, failure := range callee.Failures {
		count := &w.inherited[failure.Kind][0]
		if failure.OpenEnded {
			count = &w.inherited[failure.Kind][1]
		}
		failure.Via = via
		// The caller's own total decides whether it passes the budget.
		if failure.Kind != OverBudget && *count < mostInherited && w.add(failure) {
			*count++
		}
	}
}

// checkArgument notes if an argument may be refused, as by model.Input.Accept.
func (w *walker) checkArgument(written model.Expr, arg, accepted Value) {
	if arg.Kind == model.List {
		if arg.Most > 1 && !w.hasDistinctItems(written) {
			w.mayFail(written, BadInput, false)
		}
		arg, accepted = arg.Item(), accepted.Item()
	}
	if arg.Kind == model.Int {
		arg, accepted = arg.widened(), accepted.widened()
	}
	if arg.Kind != model.Fraction {
		return
	}
	if arg.least.Cmp(accepted.least) < 0 {
		w.mayFail(written, BadInput, arg.openBelow())
	}
	if arg.most.Cmp(accepted.most) > 0 {
		w.mayFail(written, BadInput, arg.openAbove())
	}
}

// hasDistinctItems reports whether a list is sure to have no item twice.
func (w *walker) hasDistinctItems(list model.Expr) bool {
	var items []Value
	switch list := list.(type) {
	case *model.Local:
		return w.procedure != nil && w.procedure.Within == "" && list.Slot < len(w.procedure.Inputs)
	case *model.Field:
		return list.X.Type().Kind == model.Record && list.X.Type().Procedure.IsRecord
	case *model.Const:
		for _, item := range list.Value.Items() {
			items = append(items, w.Exactly(item))
		}
	case *model.MakeList:
		for _, item := range list.Items {
			items = append(items, w.values[item])
		}
	default:
		return false
	}
	var seen Value
	for _, item := range items {
		if !seen.Intersect(item).IsNever() {
			return false
		}
		seen = seen.Union(item)
	}
	return true
}
