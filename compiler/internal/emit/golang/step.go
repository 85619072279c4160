package golang

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

// reserveStepNames gives the steps the first choice of names. One that renews the state of a loop needs none.
func (f *function) reserveStepNames(p *model.Procedure) {
	for _, step := range p.WrittenSteps() {
		renews := p.Within != "" && slices.ContainsFunc(p.Inputs, func(input *model.Input) bool { return input.ID == step.ID })
		switch {
		case !renews:
			f.stepNames[step] = f.local(privateName(step.ID))
		case step.Expr.Type().Kind == model.List:
			f.stepNames[step] = f.local("new" + exportedName(step.ID))
		}
	}
	for _, step := range p.Steps {
		if loop := model.LoopOf(step); loop != nil {
			f.hasLoops, f.stepName = true, f.stepNames[step]
			f.reserveStepNames(loop.Body)
			f.stepName = ""
		}
	}
}

func (f *function) takeStep(p *model.Procedure, at int) {
	step, slot := p.Steps[at], p.SlotOf(at)
	if step.Hidden {
		// It only names a variable of the loop before it.
		f.frame[slot] = f.expr(step.Expr)
		return
	}
	f.begin(p, step)
	f.frame[slot] = f.step(step, f.stepName)
	f.tell(p, step, f.frame[slot])
}

// begin sets a step apart from the one before, with its sentence.
func (f *function) begin(p *model.Procedure, step *model.Step) {
	f.place, f.stepName = model.StepPlace(p, step), cmp.Or(f.stepNames[step], privateName(step.ID))
	if len(f.lines) > 0 {
		f.statement("")
	}
	if comment := docComment(proseText(step.Sentence)); comment != "" && !f.observed {
		f.statement("%s", strings.TrimSuffix(comment, "\n"))
	}
}

// step writes a step, and returns the variable that holds it.
func (f *function) step(step *model.Step, name string) *value {
	firstLine := len(f.lines)
	if state := f.state[step.ID]; state != nil && state.kind == model.Record && !f.observed {
		f.update(state, step.Expr)
		return state
	}
	if f.renewIf(step) {
		return f.state[step.ID]
	}
	v := f.expr(step.Expr)
	switch {
	case f.ended || v.fields != nil:
		return v
	case f.state[step.ID] != nil:
		return f.renew(f.state[step.ID], v)
	case v.kind == model.RowKind:
		v = f.pointTo(v)
		if v.key != nil && f.hasLoops {
			// The key needs a variable of its own, which changes only with the row.
			v.key = f.store(f.compose(v.key.prec, "%s", v.key).of(v.key.kind), f.local("key"))
		}
	}
	if v.isVariable() && f.rename(firstLine, v.text, name) {
		v.text, v.reads = name, []string{name}
		return v
	}
	return f.store(v, name)
}
