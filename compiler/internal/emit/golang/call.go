package golang

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

func (f *function) call(e *model.Call) *value {
	p := e.Procedure
	args := f.arguments(e)
	if p.IsRecord {
		return f.makeRecord(p, args)
	}
	if f.ended {
		return nil
	}
	inner := f.innerOf(p, f.mode())
	if f.observed {
		f.statement("observer.enter(observer.round)")
	}
	result := f.callInner(p, inner, args)
	switch {
	case inner.canFail:
		name := f.local(privateName(p.ID))
		f.write(declaring(name), "%s, err := %s", name, result)
		f.passOn("err")
		result = variable(name, model.Record)
	case f.metered || givesRows(p):
		// Work and steps must come in their turn, and a row is read through a pointer.
		f.store(result, f.local(privateName(p.ID)))
	}
	if f.observed {
		f.statement("observer.leave()")
	}
	return result
}

func (f *function) mode() mode {
	switch {
	case f.observed:
		return observed
	case f.metered:
		return metered
	}
	return plain
}

// givesRows reports whether a procedure's result has a row in it.
func givesRows(p *model.Procedure) bool {
	for i := range p.Outputs {
		if t := p.Output(i).Expr.Type(); t.Kind == model.RowKind || t.Kind == model.Record && !t.Procedure.IsRecord && givesRows(t.Procedure) {
			return true
		}
	}
	return false
}

// arguments evaluates those of a call as they are written, checks those that may be refused, and returns them in the order of the inputs.
func (f *function) arguments(e *model.Call) []*value {
	p := e.Procedure
	args, mayBeRefused := make([]*value, len(p.Inputs)), make([]bool, len(p.Inputs))
	inOrder := slices.IsSortedFunc(e.Args, func(a, b model.Arg) int { return a.Input - b.Input })
	for _, arg := range e.Args {
		v, input := f.expr(arg.Value), p.Inputs[arg.Input]
		args[arg.Input], mayBeRefused[arg.Input] = v, f.facts.CanFail(arg.Value, bounds.BadInput)
		f.orderShows = f.orderShows || v.kind == model.List
		needsAddress := v.kind == model.Record && !p.IsRecord && v.address == "" && !v.isVariable()
		if needsAddress || v.rolls && !inOrder || mayBeRefused[arg.Input] && !v.isCheap() {
			f.store(v, f.local(privateName(input.ID)))
		}
	}
	f.spend(f.integer(1), p.Cost)
	place := f.place
	for i, input := range p.Inputs {
		if mayBeRefused[i] {
			f.acceptInput(p, input, args[i])
		}
	}
	f.place = place
	return args
}
