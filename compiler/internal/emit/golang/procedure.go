package golang

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

func (g *generator) procedureSources() (sources []string) {
	for _, p := range g.book.Procedures {
		sources = append(sources, g.procedureSource(p))
	}
	// Only now is it known which inner functions are called.
	for i, p := range g.book.Procedures {
		for _, m := range []mode{plain, metered} {
			if inner := g.planOf(p).inner[m]; inner != nil {
				sources[i] += inner.source
			}
		}
	}
	return sources
}

func (g *generator) procedureSource(p *model.Procedure) string {
	var out source
	named, own := g.names.procedures[p], g.planOf(p)
	g.writeInputType(&out, p, docComment(named.input+" is what "+named.run+" is given. "+named.newInput+" fills in the defaults."))
	g.writeResultType(&out, p)
	f := g.startProcedure(p)
	if own.overBudget {
		f.writeMetered(p, metered, "&diceSource{r: r}")
	} else {
		f.writeUnmetered(p)
	}
	out.printf("\n%sfunc %s(r Roller, in %s) (%s, error) {\n%s}\n",
		itemDoc(named.run+` follows the rule "`+p.Title+`"`, &p.Item), named.run, named.input, named.result, f.body())
	return out.String()
}

func (g *generator) startProcedure(p *model.Procedure) *function {
	f := g.newFunction(returning(g.names.procedures[p].result + "{}"))
	f.facts, f.frame, f.keysRead = g.analyzer.Procedure(p), make([]*value, p.Slots), keysReadBy(p)
	f.stepNames = map[*model.Step]string{}
	f.reserveStepNames(p)
	return f
}

// checkCaller writes the checks on what a program passes in.
func (f *function) checkCaller(p *model.Procedure) {
	f.acceptInputs(p, variable("in", model.Record))
	if f.planOf(p).needsDice {
		f.guard(test("r == nil"), func() { f.failWith("nilRoller()") })
	}
}

func (f *function) writeUnmetered(p *model.Procedure) {
	f.checkCaller(p)
	own, giveUp := f.planOf(p), f.giveUp
	if own.needsDice {
		f.statement("d := &diceSource{r: r}")
	}
	if own.isCalled {
		f.giveInner(p, plain, own.needsDice)
		return
	}
	if own.needsDice {
		f.giveUp = func(err string) string { return giveUp("d.blame(" + err + ")") }
	}
	f.writeSteps(p)
	f.statement("")
	if own.needsDice {
		f.giveUp = giveUp
		f.checkRoller()
	}
	f.statement("return %s, nil", f.outputs(p))
}

// writeMetered writes an exported function that makes dice and a budget, for an inner one that counts its work.
func (f *function) writeMetered(p *model.Procedure, m mode, dice string) {
	if p.Cost > model.RollSteps {
		f.failWith(`overBudget("")`)
		return
	}
	f.checkCaller(p)
	f.statement("d, work := %s, budgetAfter(%d)", dice, p.Cost)
	f.giveInner(p, m, true)
}

// giveInner returns what an inner function makes of the caller's inputs.
func (f *function) giveInner(p *model.Procedure, m mode, hasDice bool) {
	inner, args := f.innerOf(p, m), make([]*value, len(p.Inputs))
	for i := range args {
		args[i] = f.inputIn(variable("in", model.Record), p, i)
	}
	call, results, ending := f.callInner(p, inner, args), "result", ", nil"
	if inner.canFail {
		results, ending = "result, err", ""
	}
	if !hasDice {
		f.statement("return %s"+ending, call)
		return
	}
	f.statement("%s := %s", results, call)
	f.checkRoller()
	f.statement("return %s", results+ending)
}

func (f *function) checkRoller() {
	f.guard(test("d.broken"), func() { f.failWith("brokenRoller()") })
}

func (g *generator) writeResultType(out *source, p *model.Procedure) {
	named := g.names.procedures[p]
	out.printf("\n// %s is what %s gives.\ntype %[1]s struct {\n", named.result, named.run)
	for i, field := range named.outputs {
		t := p.Output(i).Expr.Type()
		out.printf("%s %s%s\n", field, g.goType(t), g.jsonTag(p.Output(i).ID))
		if t.Kind == model.RowKind {
			out.printf("%s %s%s // the key that found %s\n", named.keys[i], g.goType(t.Table.Key.Type), g.jsonTag("-"), field)
		}
	}
	out.printf("}\n")
}

// keysReadBy finds the tables whose rows a procedure reads the key of, or gives as outputs.
func keysReadBy(p *model.Procedure) map[*model.Table]bool {
	tables := map[*model.Table]bool{}
	p.Walk(func(e model.Expr) {
		if key, ok := e.(*model.KeyOf); ok {
			if _, needsNoRow := key.Row.(*model.RollOn); !needsNoRow {
				tables[key.Row.Type().Table] = true
			}
		}
	})
	for i := range p.Outputs {
		tables[p.Output(i).Expr.Type().Table] = true
	}
	return tables
}

// outputs writes a procedure's result.
func (f *function) outputs(p *model.Procedure) *value {
	named := f.names.procedures[p]
	var fields []string
	var outputs []*value
	for i, step := range p.Outputs {
		v := f.frame[p.SlotOf(step)]
		outputs = append(outputs, v)
		switch v.kind {
		case model.RowKind:
			outputs = append(outputs, v.key)
			fields = append(fields, named.outputs[i]+": *"+v.text, named.keys[i]+": "+v.key.text)
		case model.List:
			f.orderShows = true
			// The list is on the stack, or is the caller's.
			fields = append(fields, named.outputs[i]+": "+f.copyText(v, p.Output(i).Expr.Type()))
		default:
			fields = append(fields, named.outputs[i]+": "+v.text)
		}
	}
	return &value{text: structLiteral(named.result, fields), reads: readsOf(outputs)}
}

// structLiteral writes a struct on one line if it is short, and otherwise a field to a line.
func structLiteral(goType string, fields []string) string {
	const shortLine = 90
	if text := goType + "{" + strings.Join(fields, ", ") + "}"; len(text) <= shortLine {
		return text
	}
	return goType + "{\n" + strings.Join(fields, ",\n") + ",\n}"
}

// copyText writes a copy of a list.
func (g *generator) copyText(list *value, t model.Type) string {
	if g.options.EncodeByID {
		// A nil slice would be null in JSON.
		return "append(" + g.goType(t) + "{}, " + list.text + "...)"
	}
	return "slices.Clone(" + list.text + ")"
}
