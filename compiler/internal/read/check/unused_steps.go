package check

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

// reportUnusedSteps warns of each step that a patch adds and whose work reaches no output. Its sentence would print, and do nothing.
func (c *checker) reportUnusedSteps() {
	for _, procedure := range c.book.Procedures {
		if procedure.Change == model.Unchanged || !c.need(taskKey{procedure: procedure}, nil).ok {
			continue
		}
		declaredIn := c.stack.LayerOf(diag.SpanOf(procedure.Origin).File)
		needed := neededSteps(procedure)
		added := map[diag.Origin]bool{}
		c.findAddedSteps(c.declared[procedure.ID].Procedure.Steps, declaredIn, added)
		for _, step := range allSteps(procedure) {
			if added[step.Origin] && !step.Hidden && !needed[step] {
				d := c.diags.Warnf(diag.Unused, step.Origin, "step %s has no effect: no output of %s depends on it", step.ID, procedure.ID).About(procedure.ID)
				if slices.Contains(procedure.Steps, step) {
					d.WithHint("use %s in a step that follows it, or make it a result with outputs = [%s]", step.ID, outputsWith(procedure, step))
				} else {
					d.WithHint("use %s in a later step of the loop; to keep it from round to round, also add a step %[1]s before the loop", step.ID)
				}
			}
		}
	}
}

// reportMisspeltSteps warns of a step in a loop, such as ["hpp", "hp - d6"], that was meant to give a new value and instead is lost.
func (c *checker) reportMisspeltSteps() {
	for _, procedure := range c.book.Procedures {
		if !c.need(taskKey{procedure: procedure}, nil).ok || !slices.ContainsFunc(procedure.Steps, func(step *model.Step) bool { return model.LoopOf(step) != nil }) {
			continue
		}
		needed := neededSteps(procedure)
		for _, outer := range allSteps(procedure) {
			if loop := model.LoopOf(outer); loop != nil {
				c.reportMisspeltIn(loop.Body, needed, procedure.ID)
			}
		}
	}
}

func (c *checker) reportMisspeltIn(body *model.Procedure, needed map[*model.Step]bool, item string) {
	earlier := slice.Map(body.Inputs, func(input *model.Input) string { return input.ID })
	for _, step := range body.WrittenSteps() {
		if needed[step] || step.House || slices.Contains(earlier, step.ID) { // one that a patch adds has its own warning
			continue
		}
		read := slices.DeleteFunc(syntax.Variables(step.Source), func(id string) bool { return !slices.Contains(earlier, id) || len(step.ID) > len(id)+1 })
		if meant := ident.Nearest(step.ID, read); meant != "" {
			c.diags.Warnf(diag.Unused, step.Origin, "step %s lasts one round, and no output depends on it", step.ID).
				WithHint("to give %s a new value, call this step %[1]s too", meant).About(item)
		}
	}
}

func (c *checker) findAddedSteps(steps []decl.Step, declaredIn int, added map[diag.Origin]bool) {
	for _, step := range steps {
		if step.House && c.stack.LayerOf(step.ID.Span().File) > declaredIn {
			added[step.At] = true
		}
		c.findAddedSteps(step.Repeat, declaredIn, added)
	}
}

func outputsWith(procedure *model.Procedure, step *model.Step) string {
	names := slice.Map(procedure.Outputs, func(at int) string { return diag.Quote(procedure.Steps[at].ID) })
	return strings.Join(append(names, diag.Quote(step.ID)), ", ")
}

func allSteps(procedure *model.Procedure) []*model.Step {
	steps := slices.Clone(procedure.Steps)
	for _, step := range procedure.Steps {
		if loop := model.LoopOf(step); loop != nil {
			steps = append(steps, allSteps(loop.Body)...)
		}
	}
	return steps
}

// neededSteps is liveness analysis. It starts from the outputs, and from the steps that stop play with error(…) on purpose.
func neededSteps(procedure *model.Procedure) map[*model.Step]bool {
	l := liveness{needed: map[*model.Step]bool{}, inputs: map[*model.Input]bool{}}
	top := &frame{procedure: procedure}
	for _, output := range procedure.Outputs {
		l.slot(top, procedure.SlotOf(output))
	}
	l.guards(top)
	return l.needed
}

type liveness struct {
	needed map[*model.Step]bool
	inputs map[*model.Input]bool
}

// frame is a procedure, or the body of a loop with the frame around it.
type frame struct {
	procedure *model.Procedure
	loop      *model.Loop
	outer     *frame
}

func (l liveness) guards(f *frame) (found bool) {
	for i, step := range f.procedure.Steps {
		stops := false
		model.Walk(step.Expr, func(e model.Expr) {
			_, isFail := e.(*model.Fail)
			stops = stops || isFail
		})
		if loop := model.LoopOf(step); loop != nil {
			stops = l.guards(&frame{loop.Body, loop, f})
		}
		if stops {
			l.slot(f, f.procedure.SlotOf(i))
		}
		found = found || stops
	}
	return found
}

func (l liveness) slot(f *frame, slot int) {
	p := f.procedure
	switch {
	case slot >= p.SlotOf(len(p.Steps)): // an `it`
	case slot >= len(p.Inputs):
		l.step(f, p.Steps[slot-len(p.Inputs)])
	case f.loop != nil && !l.inputs[p.Inputs[slot]]:
		// The state of a loop comes from before it, and from the round before.
		l.inputs[p.Inputs[slot]] = true
		l.expr(f.outer, f.loop.Args[slot])
		if slot < len(p.Outputs) {
			l.step(f, p.Output(slot))
		}
	}
}

func (l liveness) step(f *frame, step *model.Step) {
	if l.needed[step] {
		return
	}
	l.needed[step] = true
	loop := model.LoopOf(step)
	if loop == nil {
		l.expr(f, step.Expr)
		return
	}
	l.expr(f, loop.Times)
	l.expr(&frame{loop.Body, loop, f}, loop.Until)
}

func (l liveness) expr(f *frame, root model.Expr) {
	if root == nil {
		return
	}
	model.Walk(root, func(e model.Expr) {
		switch e := e.(type) {
		case *model.Local:
			l.slot(f, e.Slot)
		case *model.Field:
			if loop := loopRead(f.procedure, e.X); loop != nil {
				l.slot(&frame{loop.Body, loop, f}, e.Index)
			}
		}
	})
}

// loopRead returns the loop whose last state an expression is, or nil.
func loopRead(p *model.Procedure, e model.Expr) *model.Loop {
	if local, ok := e.(*model.Local); ok && local.Slot >= len(p.Inputs) && local.Slot < p.SlotOf(len(p.Steps)) {
		return model.LoopOf(p.Steps[local.Slot-len(p.Inputs)])
	}
	return nil
}
