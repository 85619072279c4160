package golang

import (
	"fmt"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

// procedureOf returns a procedure's body, written with no count of its work.
func (g *generator) procedureOf(p *model.Procedure) *function {
	if g.procedures[p] == nil {
		g.procedures[p] = g.writeBody(p, false)
	}
	return g.procedures[p]
}

func (g *generator) procedureSources() (sources []string) {
	metered := map[*model.Procedure]bool{}
	for _, p := range g.book.Procedures {
		if g.analyzer.Procedure(p).CanFail(nil, bounds.OverBudget) {
			g.markMetered(p, metered)
		}
	}
	for _, p := range g.book.Procedures {
		sources = append(sources, g.procedureSource(p, metered[p]))
	}
	return sources
}

func (g *generator) procedureSource(p *model.Procedure, metered bool) string {
	var out source
	named := g.names.procedures[p]
	g.writeInputType(&out, p)
	g.writeResultType(&out, p)
	signature := fmt.Sprintf("in %s) (%s, error) {\n", named.input, named.result)
	out.printf("\n%sfunc %s(r Roller, %s", itemDoc(named.run+` follows the rule "`+p.Title+`"`, &p.Item), named.run, signature)
	if !metered {
		out.printf("%s}\n", g.procedureOf(p).body())
		return out.String()
	}
	out.printf("work := fullBudget\nif !work.spend(%d) {\nreturn %s{}, errOverBudget\n}\n", p.Cost, named.result)
	out.printf("return %s(r, &work, in)\n}\n\n// %[1]s is %s, with its work counted.\n", named.within, named.run)
	out.printf("func %s(r Roller, work *budget, %s%s}\n", named.within, signature, g.writeBody(p, true).body())
	return out.String()
}

// markMetered marks a procedure as one that counts its work, and so all that it calls.
func (g *generator) markMetered(p *model.Procedure, metered map[*model.Procedure]bool) {
	if !metered[p] {
		metered[p] = true
		for _, callee := range g.procedureOf(p).calls {
			g.markMetered(callee, metered)
		}
	}
}

func (g *generator) writeResultType(out *source, p *model.Procedure) {
	named := g.names.procedures[p]
	out.printf("\n// %s is what %s gives.\ntype %[1]s struct {\n", named.result, named.run)
	for i, field := range named.outputs {
		t := p.Output(i).Expr.Type()
		out.printf("%s %s\n", field, g.goType(t))
		if t.Kind == model.RowKind {
			out.printf("%s %s // the key that found %s\n", named.keys[i], g.goType(t.Table.Key.Type), field)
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

// writeBody writes a procedure's statements.
func (g *generator) writeBody(p *model.Procedure, metered bool) *function {
	f := g.newFunction(returning(g.names.procedures[p].result + "{}"))
	f.facts = g.analyzer.Procedure(p)
	f.metered, f.frame, f.keysRead = metered, make([]*value, p.Slots), keysReadBy(p)
	// The steps have the first choice of names.
	locals := make([]string, len(p.Steps))
	for i, step := range p.Steps {
		locals[i] = f.local(privateName(step.ID))
	}
	for i := range p.Inputs {
		f.frame[i] = f.acceptInput(p, i)
	}
	steps := f.nested(func() {
		for i, step := range p.Steps {
			f.place = model.StepPlace(p, step)
			f.frame[p.SlotOf(i)] = f.step(step, locals[i])
		}
		f.giveOutputs(p)
	})
	if f.rollsDice {
		f.guard(test("r == nil"), func() { f.failWith("errNoRoller") })
	}
	if len(f.lines) == 0 && steps.lines[0].text == "" {
		steps.lines = steps.lines[1:]
	}
	f.splice(steps)
	return f
}

// step writes a step, and returns the variable that holds it.
func (f *function) step(step *model.Step, name string) *value {
	f.statement("")
	if comment := docComment(proseText(step.Sentence)); comment != "" {
		f.statement("%s", strings.TrimSuffix(comment, "\n"))
	}
	firstLine := len(f.lines)
	v := f.expr(step.Expr)
	if v.kind == model.RowKind {
		v = f.pointTo(v)
	}
	if v.isVariable() && f.rename(firstLine, v.text, name) {
		v.text, v.reads = name, []string{name}
		return v
	}
	return f.store(v, name)
}

func (f *function) giveOutputs(p *model.Procedure) {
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
			fields = append(fields, named.outputs[i]+": slices.Clone("+v.text+")")
		default:
			fields = append(fields, named.outputs[i]+": "+v.text)
		}
	}
	f.statement("")
	f.statement("return %s, nil", &value{text: structLiteral(named.result, fields), reads: readsOf(outputs)})
}

// structLiteral writes a struct on one line if it is short, and otherwise a field to a line.
func structLiteral(goType string, fields []string) string {
	const shortLine = 90
	if text := goType + "{" + strings.Join(fields, ", ") + "}"; len(text) <= shortLine {
		return text
	}
	return goType + "{\n" + strings.Join(fields, ",\n") + ",\n}"
}
