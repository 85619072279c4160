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
		for _, updater := range g.planOf(p).updaters {
			sources[i] += updater.source
		}
	}
	return sources
}

func (g *generator) procedureSource(p *model.Procedure) string {
	var out source
	named := g.names.procedures[p]
	g.writeInputType(&out, p, docComment(named.input+" is what "+named.run+" is given. "+named.newInput+" fills in the defaults."))
	g.writeResultType(&out, p)
	f := g.startProcedure(p)
	f.writeExported(p)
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

// writeExported writes the steps out, which is quicker than a call of the inner function.
func (f *function) writeExported(p *model.Procedure) {
	own, giveUp := f.planOf(p), f.giveUp
	f.metered = own.overBudget
	hasDice := own.needsDice || f.metered
	f.start(p, "&diceSource{r: r}", hasDice)
	if hasDice {
		f.giveUp = func(err string) string { return giveUp("d.blame(" + err + ")") }
	}
	for i := range p.Inputs {
		f.frame[i] = f.inputIn(variable("in", model.Record), p, i)
	}
	f.stepsToReturn(p, func() {
		if hasDice {
			f.guard(test("d.broken"), func() { f.statement("%s", giveUp("brokenRoller()")) })
		}
		f.statement("return %s, nil", f.outputs(p))
	})
}

// start writes what an exported function does before any step: it checks its caller, and makes dice and a budget.
func (f *function) start(p *model.Procedure, dice string, hasDice bool) {
	if f.metered && p.Cost > model.RollSteps {
		f.failWith(`overBudget("")`)
	}
	f.checkCaller(p)
	if hasDice {
		f.statement("d := %s", dice)
	}
	if f.metered {
		f.write(declaring("work"), "work := budgetAfter(%d)", p.Cost)
	}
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
			if v.constant == nil || v.kind == model.Mixed || !isZero(*v.constant) {
				fields = append(fields, named.outputs[i]+": "+v.text)
			}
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
