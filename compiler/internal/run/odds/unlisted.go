package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
)

// A step that is a pool, a hand or a list made of them stays unlisted if all that reads it is a question. Steps that
// share a question make one cluster, whose summary takes the slot of the first of them.

// asked is a question about unlisted steps.
type asked struct {
	*question
	steps []int // the slots that it names
	needs usage // of its operands
}

// surveyPools surveys a part, and again for as long as some more steps turn out to need listing.
func (g *Engine) surveyPools(p part) *survey {
	listed := map[int]bool{}
	for _, result := range p.results {
		listed[result.slot] = true
	}
	for {
		f := finder{g: g, unlisted: map[int]model.Expr{}}
		for i := p.from; i < p.to; i++ {
			e, slot := p.procedure.Steps[i].Expr, p.procedure.SlotOf(i)
			if !listed[slot] && e.Type().Kind == model.List && f.stream(e).isRandom {
				f.unlisted[slot] = e
			}
		}
		s := g.survey(p, f.unlisted)
		if s.mustList == nil {
			s.formClusters()
		}
		if s.mustList == nil {
			return s
		}
		for _, slot := range s.mustList {
			listed[slot] = true
		}
	}
}

// ask notes a question of the step reader, if it is about unlisted steps and can be answered when they are rolled.
func (s *survey) ask(q *question, reader *usage, times int) bool {
	a, isFresh := &asked{question: q}, false
	var sources, tests, operands []model.Expr
	q.eachStream(func(list *stream) bool {
		switch {
		case list.step != noStep:
			a.steps = append(a.steps, list.step)
			return false
		case list.kids == nil:
			sources = append(sources, list.expr)
			isFresh = isFresh || times > 1 && s.g.rollsAny(list.expr) // it is rolled afresh each time
		case list.isItemwise():
			tests = append(tests, list.operand)
		case list.operand != nil:
			operands = append(operands, list.operand)
		}
		return true
	})
	if q.op != 0 && (a.steps == nil || isFresh || s.readsOuterIt(q.expr)) {
		return false
	}
	for _, e := range sources {
		s.visit(e, &a.needs, 1)
	}
	for _, e := range tests {
		if q.op != 0 && len(a.steps) == 1 && sources == nil { // so that if that step is empty, there is nothing to test
			s.noteGuesses(a, e, a.steps[0])
		}
	}
	for _, e := range slices.Concat(tests, operands, []model.Expr{q.operand}) {
		s.visit(e, &a.needs, manyReads)
	}
	if q.op != 0 {
		s.note(a.steps[0], reader, times)
	}
	s.asked = append(s.asked, a)
	return true
}

// readsOuterIt reports whether an expression reads the `it` of one around it.
func (s *survey) readsOuterIt(e model.Expr) (reads bool) {
	var own []int
	model.Walk(e, func(e model.Expr) {
		s.g.spend(1)
		if slot, binds := itSlot(e); binds {
			own = append(own, slot)
		}
		local, ok := e.(*model.Local)
		reads = reads || ok && local.Slot >= len(s.slots) && !slices.Contains(own, local.Slot)
	})
	return reads
}

// formClusters moves the questions, and all that they need, to the first step of each cluster. That may come to need steps
// written after it. If it comes to need its own answers, the lists that the questions at fault name must be listed.
func (s *survey) formClusters() {
	if s.asked == nil {
		return
	}
	parent := map[int]int{}
	first := func(slot int) int {
		for next, joined := parent[slot]; joined; next, joined = parent[slot] {
			s.g.spend(1)
			slot = next
		}
		return slot
	}
	for _, a := range s.asked {
		for _, slot := range a.steps[1:] {
			if x, y := first(slot), first(a.steps[0]); x != y {
				parent[max(x, y)] = min(x, y)
			}
		}
	}
	for _, a := range slices.Backward(s.asked) {
		u := &s.slots[first(a.steps[0])]
		u.questions, u.needs = append(u.questions, a.question), append(u.needs, a.needs.needs...)
	}
	for slot := range s.slots {
		u := &s.slots[slot]
		u.needs = slice.Map(u.needs, first)
		if first(slot) != slot {
			s.slots[first(slot)].reads += u.reads
			u.isIdle = true
		}
	}
	for _, a := range s.asked {
		if slices.Contains(s.inOrder(slice.Map(a.needs.needs, first)), first(a.steps[0])) {
			s.mustList = append(s.mustList, a.steps...)
		}
	}
}
