package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// part is some steps of a procedure, and the slots that are wanted of them.
type part struct {
	procedure *model.Procedure
	from, to  int // positions in Steps
	results   []result
	varying   fields // the inputs that are given as distributions
}

// result is a slot, and the fields that are read of it if it is a Record.
type result struct {
	slot   int
	fields fields
}

// plan is how to work out a part.
type plan struct {
	part
	stages     []stage
	lastRead   []int    // by slot, the last stage that reads it: past them all for a result, and -1 for none
	fieldsRead []fields // by slot
	rolls      bool

	want  fields // of a whole procedure, its outputs that are results
	calls memo   // by the arguments
}

// stage is a step. Even one that nothing reads is worked out, since it may fault.
type stage struct {
	step  *model.Step
	slot  int
	node  *node
	proxy *node // stands for the step in the one place that reads it, or nil
}

type planKey struct {
	procedure     *model.Procedure
	want, varying fields
}

// maxInlinedReads bounds the width of the key under which the distribution of an inlined step is remembered.
const maxInlinedReads = 32

func (g *Engine) planOf(procedure *model.Procedure, want fields) *plan {
	return g.planFor(planKey{procedure, want, 0})
}

func (g *Engine) planFor(key planKey) *plan {
	procedure, want := key.procedure, key.want
	if g.plans[key] == nil {
		whole := part{procedure: procedure, to: len(procedure.Steps), varying: key.varying}
		for i, step := range procedure.Outputs {
			if want.has(i) {
				whole.results = append(whole.results, result{procedure.SlotOf(step), allFields})
			}
		}
		p := g.newPlan(whole)
		p.want, g.plans[key] = want, p
	}
	return g.plans[key]
}

func (g *Engine) newPlan(of part) *plan {
	uses := g.surveyPools(of)
	p := &plan{part: of, stages: g.stagesOf(of, uses), fieldsRead: uses.fieldsRead()}
	p.findLastReads()
	p.rolls = slices.ContainsFunc(p.stages, func(s stage) bool { return s.node.rolls })
	return p
}

func (g *Engine) stagesOf(of part, survey *survey) (stages []stage) {
	procedure := of.procedure
	var slots []int
	for i := of.from; i < of.to; i++ {
		slots = append(slots, procedure.SlotOf(i))
	}
	p := &planner{g: g, inlined: map[int]*node{}, answers: map[model.Expr]*node{}}
	components := newComponents(survey, of.varying)
	for _, slot := range survey.inOrder(slots) {
		if slot < procedure.SlotOf(of.from) || survey.slots[slot].isIdle {
			continue
		}
		step, use := procedure.Steps[slot-len(procedure.Inputs)], survey.slots[slot]
		var pools *summary
		var n *node
		if use.questions != nil {
			pools, n = p.summary(step.Expr.Origin(), use.questions)
		} else {
			n = p.wanting(step.Expr, use.fields)
		}
		if n.loop != nil && !use.isOutput {
			n.loop.endFields = use.inner
		}
		if n.rolls {
			n.remember()
		}
		// A roll that is read once, and is tied to no other that is still to be read, might as well be made where it is
		// read. There, sums and comparisons have quicker ways than trying every pair.
		if c := components.add(slot, n); c != nil && c.unread == 1 && use.reads == 1 && len(c.fixed) <= maxInlinedReads {
			p.inlined[slot] = &node{expr: &model.Local{Slot: slot}, reads: c.fixed, rolls: true, memo: new(memo)}
		}
		for i, q := range use.questions {
			if q.op != 0 {
				p.answers[q.expr] = p.answer(pools, i, p.node(&model.Local{Slot: slot}))
			}
		}
		stages = append(stages, stage{step, slot, n, p.inlined[slot]})
	}
	return stages
}

func (p *plan) findLastReads() {
	p.lastRead = slices.Repeat([]int{-1}, p.procedure.Slots)
	for i, stage := range p.stages {
		for _, slot := range stage.node.reads {
			p.lastRead[slot] = i
		}
	}
	for _, result := range p.results {
		p.lastRead[result.slot] = len(p.stages)
	}
}
