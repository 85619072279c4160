package golang

import "github.com/tablec/tablec/compiler/internal/model"

func (f *function) call(e *model.Call) *value {
	named := f.names.procedures[e.Procedure]
	labels, args := make([]string, len(e.Args)), make([]*value, len(e.Args))
	for i, arg := range e.Args {
		labels[i], args[i] = named.inputs[arg.Input]+": ", f.expr(arg.Value)
		f.orderShows = f.orderShows || args[i].kind == model.List
		if args[i].kind == model.List && args[i].constant == nil && e.Procedure.IsRecord {
			// The record may outlast the list's room, which is the caller's or is written over each round.
			args[i] = f.compose(precPrimary, "slices.Clone(%s)", args[i])
		}
	}
	f.spend(f.integer(1), e.Procedure.Cost)
	if e.Procedure.IsRecord {
		return f.makeRecord(e, labels, args)
	}

	start := named.run + "(r"
	switch {
	case f.observed:
		f.statement("observer.enter(observer.round)")
		start = named.observed + "(d, work, observer"
	case f.metered:
		start = named.within + "(d, work"
	}
	name := f.local(privateName(e.Procedure.ID))
	f.write(declaring(name), "%s, err := %s, %s)", name, start, f.composite(named.input, labels, args))
	f.passOn("err")
	if f.observed {
		f.statement("observer.leave()")
	}
	return variable(name, model.Record)
}
