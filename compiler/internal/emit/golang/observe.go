package golang

import "github.com/tablec/tablec/compiler/internal/model"

// observedSources writes each procedure a second time, with its steps told to an observer, so that the first pays nothing for it.
func (g *generator) observedSources() (sources []string) {
	for _, p := range g.book.Procedures {
		var out source
		named, f := g.names.procedures[p], g.startProcedure(p)
		f.statement("if observe == nil {\nreturn %s(r, in)\n}", named.run)
		f.statement("observer := &stepObserver{r: r, observe: observe}")
		f.writeObserving(p)
		out.printf("\n%sfunc %s(r Roller, in %s, observe func(%s)) (%s, error) {\n%s}\n",
			docComment(named.observe+" is "+named.run+", and calls observe after each step, those of called procedures too."),
			named.observe, named.input, g.names.yielded["ObservedStep"], named.result, f.body())
		if inner := g.planOf(p).inner[observed]; inner != nil {
			out.WriteString(inner.source)
		}
		sources = append(sources, out.String())
	}
	return sources
}

func (f *function) writeObserving(p *model.Procedure) {
	f.metered = true
	f.start(p, "observer.observedSource()", true)
	inner, args := f.innerOf(p, observed), make([]*value, len(p.Inputs))
	for i := range args {
		args[i] = f.inputIn(variable("in", model.Record), p, i)
	}
	results, err := "result", "nil"
	if inner.canFail {
		results, err = "result, err", "err"
	}
	f.statement("%s := %s", results, f.callInner(p, inner, args))
	f.checkRoller()
	f.statement("return result, %s", err)
}

// tell reports a step's value to the observer, if there is one.
func (f *function) tell(p *model.Procedure, step *model.Step, v *value) {
	if !f.observed {
		return
	}
	if v.fields != nil {
		v = v.fields[model.CountField]
	}
	told := &value{text: v.text, reads: v.reads}
	switch v.kind {
	case model.RowKind:
		told.text = "*" + v.text
	case model.List:
		f.orderShows, told.text = true, f.copyText(v, step.Expr.Type())
	}
	f.statement("observer.tell(d, %q, %q, %q, %s)", p.ID, p.Within+step.ID, proseText(step.Sentence), told)
}
