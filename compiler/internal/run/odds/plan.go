package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// plan is how to work out some of the outputs of a procedure.
type plan struct {
	procedure *model.Procedure
	want      fields
	stages    []stage
	lastRead  []int // by slot, the last stage that reads it: past them all for an output, and -1 for none
	rolls     bool
	calls     memo // by the arguments
}

// stage is a step. Even one that nothing reads is worked out, since it may fault.
type stage struct {
	step  *model.Step
	slot  int
	node  *node
	proxy *node // stands for the step in the one place that reads it, or nil
}

type planKey struct {
	procedure *model.Procedure
	want      fields
}

// maxInlinedReads bounds the width of the key under which the distribution of an inlined step is remembered.
const maxInlinedReads = 32

func (g *Engine) planOf(procedure *model.Procedure, want fields) *plan {
	key := planKey{procedure, want}
	if g.plans[key] == nil {
		result := &plan{procedure: procedure, want: want, stages: g.stagesOf(procedure, want)}
		result.findLastReads()
		result.rolls = slices.ContainsFunc(result.stages, func(s stage) bool { return s.node.rolls })
		g.plans[key] = result
	}
	return g.plans[key]
}

func (g *Engine) stagesOf(procedure *model.Procedure, want fields) (stages []stage) {
	survey := g.survey(procedure, want)
	slots, summarised := make([]int, len(procedure.Steps)), map[int]bool{}
	for i, step := range procedure.Steps {
		slots[i] = procedure.SlotOf(i)
		if isPool(step.Expr) {
			summarised[slots[i]] = survey.askEarly(slots[i])
		}
	}
	p := &planner{g: g, inlined: map[int]*node{}, answers: map[model.Expr]*node{}}
	components := newComponents(survey)
	for _, slot := range survey.inOrder(slots) {
		if slot < len(procedure.Inputs) || survey.slots[slot].isIdle {
			continue
		}
		step, use, faults := procedure.Steps[slot-len(procedure.Inputs)], survey.slots[slot], new(faultList)
		var n *node
		if summarised[slot] {
			n = p.summary(step.Expr, use.questions, faults)
		} else {
			n = p.wanting(step.Expr, use.fields)
		}
		if n.rolls {
			n.remember()
		}
		// A roll that is read once, and is tied to no other that is still to be read, might as well be made where it is
		// read. There, sums and comparisons have quicker ways than trying every pair.
		if c := components.add(slot, n); c != nil && c.unread == 1 && use.reads == 1 && len(c.fixed) <= maxInlinedReads {
			p.inlined[slot] = &node{expr: &model.Local{Slot: slot}, reads: c.fixed, rolls: true, memo: new(memo)}
		}
		if summarised[slot] {
			for i, q := range use.questions {
				p.answers[q.expr] = p.answer(q, i, p.node(&model.Local{Slot: slot}), faults)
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
	for i, step := range p.procedure.Outputs {
		if p.want.has(i) {
			p.lastRead[p.procedure.SlotOf(step)] = len(p.stages)
		}
	}
}
