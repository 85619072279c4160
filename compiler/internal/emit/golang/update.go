package golang

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

// A loop that renews a record, as in foe = blow(striker, foe).after, would spend most of its time copying.
// So the record is changed in place, by the called procedure too. That is safe because the change is the last thing done.

// update writes an expression whose value replaces a record.
func (f *function) update(record *value, e model.Expr) {
	if f.ended || f.isRecord(record, e) {
		return
	}
	switch e := e.(type) {
	case *model.If:
		f.updateIf(record, e)
		return
	case *model.Call:
		if e.Procedure.IsRecord {
			f.updateFields(record, e)
			return
		}
	case *model.Field:
		if call, isCall := e.X.(*model.Call); isCall {
			at := slices.IndexFunc(call.Args, func(arg model.Arg) bool { return canUpdate(call.Procedure, arg.Input) && f.isRecord(record, arg.Value) })
			if at >= 0 {
				f.callUpdater(call, call.Args[at].Input)
				return
			}
		}
	}
	if v := f.expr(e); record.address != "" {
		f.statement("%s = %s", record, v)
	} else {
		f.assign(record.text, v)
	}
}

// isRecord reports whether an expression only reads a record.
func (f *function) isRecord(record *value, e model.Expr) bool {
	read, isRead := e.(*model.Local)
	return isRead && f.frame[read.Slot].text == record.text
}

// canUpdate reports whether all that a procedure gives is its last step, a record like one of its inputs.
func canUpdate(p *model.Procedure, input int) bool {
	if p.IsRecord || len(p.Outputs) != 1 || p.Outputs[0] != len(p.Steps)-1 || p.Output(0).Hidden {
		return false
	}
	taken, given := p.Inputs[input].Type, p.Output(0).Expr.Type()
	return taken.Kind == model.Record && given.Kind == model.Record && taken.Procedure == given.Procedure
}

func (f *function) updateIf(record *value, e *model.If) {
	condition := f.expr(e.Cond)
	if condition.constant != nil {
		if condition.constant.IsTrue() {
			f.update(record, e.Then)
		} else {
			f.update(record, e.Else)
		}
		return
	}
	then, otherwise := f.nested(func() { f.update(record, e.Then) }), f.nested(func() { f.update(record, e.Else) })
	switch {
	case len(then.lines)+len(otherwise.lines) == 0:
		f.discard(condition)
	case len(otherwise.lines) == 0:
		f.writeBranches([]branch{{condition: condition, body: then}})
	case len(then.lines) == 0:
		f.writeBranches([]branch{{condition: f.not(condition), body: otherwise}})
	default:
		f.writeBranches([]branch{{condition: condition, body: then}, {body: otherwise}})
		f.ended = f.ended || then.ended && otherwise.ended
	}
}

// updateFields sets the fields that change, all at once, since each may read the others.
func (f *function) updateFields(record *value, e *model.Call) {
	args := f.arguments(e)
	if record.address != "" {
		record = variable(record.address, model.Record)
	}
	var fields, values []any
	for i, arg := range args {
		if field := f.inputIn(record, e.Procedure, i); arg.text != field.text {
			fields, values = append(fields, field), append(values, f.kept(arg))
		}
	}
	if fields != nil {
		list := strings.TrimSuffix(strings.Repeat("%s, ", len(fields)), ", ")
		f.statement(list+" = "+list, append(fields, values...)...)
	}
}

func (f *function) callUpdater(e *model.Call, input int) {
	args := f.arguments(e)
	if f.ended {
		return
	}
	updater := f.updaterOf(e.Procedure, f.mode(), input)
	call := f.callInner(e.Procedure, updater, args)
	if !updater.canFail {
		f.statement("%s", call)
		return
	}
	f.statement("if err := %s; err != nil {", call)
	f.closeWith(f.nested(func() { f.failWith("err") }))
}

// updaterOf writes, when it is first asked for, an inner function that leaves its output in one of its inputs.
func (g *generator) updaterOf(p *model.Procedure, m mode, input int) *innerFunction {
	own, named := g.planOf(p), g.names.procedures[p]
	name := named.updaters[input][m]
	if at := slices.IndexFunc(own.updaters, func(u *innerFunction) bool { return u.name == name }); at >= 0 {
		return own.updaters[at]
	}
	updater := &innerFunction{name: name}
	f, params := g.startInner(p, m, updater)
	f.updated, f.giveUp = f.frame[input], func(err string) string { return "return " + err }
	f.stepsToReturn(p, func() { f.write(line{role: succeeds}, "return") })
	results := ""
	updater.canFail = f.canFail
	if updater.canFail {
		results, f.success = "error", " nil"
	} else if !f.ended {
		f.lines = f.lines[:len(f.lines)-1] // the last return is needless
	}
	doc := docComment(name + " takes the steps of " + named.run + ", and leaves the result in " + f.frame[input].address + ".")
	updater.source = fmt.Sprintf("\n%sfunc %s(%s) %s {\n%s\n}\n", doc, name, params, results, strings.TrimSpace(f.body()))
	own.updaters = append(own.updaters, updater)
	return updater
}
