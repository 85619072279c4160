package golang

import "github.com/tablec/tablec/compiler/internal/model"

func (f *function) call(e *model.Call) *value {
	named, callee := f.names.procedures[e.Procedure], f.procedureOf(e.Procedure)
	labels, args := make([]string, len(e.Args)), make([]*value, len(e.Args))
	for i, arg := range e.Args {
		labels[i], args[i] = named.inputs[arg.Input]+": ", f.expr(arg.Value)
		f.orderShows = f.orderShows || args[i].kind == model.List
	}
	f.spend(f.integer(1), e.Procedure.Cost)
	f.calls, f.rollsDice = append(f.calls, e.Procedure), f.rollsDice || callee.rollsDice

	start := named.run + "(r"
	if f.metered {
		start = named.within + "(r, work"
	}
	name := f.local(privateName(e.Procedure.ID))
	f.write(declaring(name), "%s, err := %s, %s)", name, start, f.composite(named.input, labels, args))
	f.guard(test("err != nil"), func() { f.failWith("err") })
	return variable(name, model.Record)
}
