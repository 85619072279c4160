package golang

import (
	"fmt"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

// mode is what a function does beside following the rule.
type mode uint8

const (
	plain    mode = iota
	metered       // it counts its work, which may pass the budget
	observed      // it counts its work, and tells each step to an observer
)

// innerFunction is the steps of a procedure, for callers that have checked its inputs. It takes those
// one by one, and records by pointer, so that Go passes them in registers.
type innerFunction struct {
	name    string
	context []string // the arguments before the inputs
	canFail bool     // so it returns an error too
	source  string
}

// innerOf writes a procedure's inner function when it is first asked for.
func (g *generator) innerOf(p *model.Procedure, m mode) *innerFunction {
	own, named := g.planOf(p), g.names.procedures[p]
	if own.inner[m] != nil {
		return own.inner[m]
	}
	inner := &innerFunction{name: named.inner[m]}
	f, params := g.startInner(p, m, inner)
	f.stepsToReturn(p, func() { f.write(line{role: succeeds}, "return %s", f.outputs(p)) })
	results := named.result
	inner.canFail = f.canFail
	if inner.canFail {
		results, f.success = "("+results+", error)", ", nil"
	}
	about := [...]string{plain: "", metered: ", and counts the work", observed: ", and tells them to an observer"}[m]
	inner.source = fmt.Sprintf("\n// %s takes the steps of %s%s.\nfunc %[1]s(%[4]s) %s {\n%s}\n",
		inner.name, named.run, about, params, results, f.body())
	own.inner[m] = inner
	return inner
}

// startInner begins the body of an inner function, and returns its parameters too.
func (g *generator) startInner(p *model.Procedure, m mode, inner *innerFunction) (*function, string) {
	f := g.startProcedure(p)
	f.metered, f.observed, f.showsFaces = m >= metered, m == observed, m == observed
	var params []string
	for i, param := range []string{"d *diceSource", "work *budget", "observer *stepObserver"} {
		if i <= int(m) && (m != plain || g.planOf(p).needsDice) {
			name, _, _ := strings.Cut(param, " ")
			inner.context, params = append(inner.context, name), append(params, param)
		}
	}
	for i, input := range p.Inputs {
		name, goType := f.local(privateName(input.ID)), g.goType(input.Type)
		f.frame[i] = variable(name, input.Type.Kind)
		if input.Type.Kind == model.Record {
			f.frame[i].text, f.frame[i].prec, f.frame[i].address, goType = "*"+name, precUnary, name, "*"+goType
		}
		params = append(params, name+" "+goType)
	}
	return f, strings.Join(params, ", ")
}

// callInner writes a call with an argument for each input. Those that roll must be in the order of their dice.
func (f *function) callInner(p *model.Procedure, inner *innerFunction, args []*value) *value {
	var list []any
	for _, name := range inner.context {
		list = append(list, variable(name, model.Int))
	}
	for i, arg := range args {
		switch {
		case p.Inputs[i].Type.Kind != model.Record:
		case arg.address != "":
			arg = variable(arg.address, model.Record)
		default:
			arg = f.compose(precUnary, "&%s", arg)
		}
		list = append(list, arg)
	}
	format := inner.name + "(" + strings.TrimSuffix(strings.Repeat("%s, ", len(list)), ", ") + ")"
	if f.planOf(p).needsDice {
		return f.rolling(precPrimary, format, list...).of(model.Record)
	}
	return f.compose(precPrimary, format, list...).of(model.Record)
}
