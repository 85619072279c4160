package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// usage is how the steps of a procedure read one of its slots.
type usage struct {
	reads     int         // how many; being an output, or being read inside a repeat, counts as manyReads
	fields    fields      // of a call's result
	questions []*question // of a list
	whole     bool        // something needs the list itself, and not only the answer to a question
	needs     []int       // the slots that must be worked out before it
	isOutput  bool
	isIdle    bool // nothing reads it, and it cannot fault
}

const manyReads = 2

// survey is the usage of every input and step of a procedure.
type survey struct {
	g     *Engine
	slots []usage
}

// survey looks at the steps of a part. Those before it are as inputs to it.
func (g *Engine) survey(p part) survey {
	s := survey{g, make([]usage, p.procedure.SlotOf(len(p.procedure.Steps)))}
	g.spend(int64(len(s.slots)) / 4)
	for _, result := range p.results {
		u := &s.slots[result.slot]
		u.reads, u.fields, u.whole, u.isOutput = manyReads, result.fields, true, true
	}
	for i := p.to - 1; i >= p.from; i-- {
		e, u := p.procedure.Steps[i].Expr, &s.slots[p.procedure.SlotOf(i)]
		u.isIdle = u.reads == 0 && isHarmless(e)
		if !u.isIdle {
			s.visit(e, u, 1)
		}
	}
	return s
}

// isHarmless reports whether an expression plainly rolls nothing and cannot fault.
func isHarmless(e model.Expr) bool {
	switch e := e.(type) {
	case *model.Const, *model.Local, *model.Field, *model.If, *model.KeyOf, *model.Has:
	case *model.Unary:
		if e.Op != model.Not && e.Op != model.Widen {
			return false
		}
	case *model.Binary:
		if e.Op < model.Min || e.Op > model.Shift {
			return false
		}
	default:
		return false
	}
	return !slices.ContainsFunc(model.Children(e), func(operand model.Expr) bool { return !isHarmless(operand) })
}

// visit notes the reads in an expression of the step reader, which is evaluated once or many times.
func (s survey) visit(e model.Expr, reader *usage, times int) {
	s.g.spend(4)
	if q, list := questionOf(e); q != nil {
		if u := s.read(list, reader, times); u != nil {
			u.questions = append(u.questions, q)
		} else {
			s.visit(list, reader, times)
		}
		for _, input := range q.inputs() {
			s.visit(input, reader, manyReads)
		}
		return
	}
	if u := s.read(e, reader, times); u != nil {
		u.fields, u.whole = allFields, true
	}
	switch e := e.(type) {
	case *model.Field:
		if u := s.read(e.X, reader, times); u != nil {
			u.fields |= field(e.Index)
			return
		}
	case *model.Repeat, *model.Map, *model.Filter:
		operands := model.Children(e)
		s.visit(operands[0], reader, times)
		s.visit(operands[1], reader, manyReads)
		return
	case *model.Again:
		times = manyReads
	}
	for _, child := range model.Children(e) {
		s.visit(child, reader, times)
	}
}

// read counts a read, if the expression is an input or a step, and returns its usage.
func (s survey) read(e model.Expr, reader *usage, times int) *usage {
	local, ok := e.(*model.Local)
	if !ok || local.Slot >= len(s.slots) {
		return nil
	}
	reader.needs = append(reader.needs, local.Slot)
	s.slots[local.Slot].reads += times
	return &s.slots[local.Slot]
}

// askEarly reports whether all that is asked of the pool in a slot can be answered as it is rolled. If so, the pool
// comes to need the steps that its questions read, even those written after it.
func (s survey) askEarly(slot int) bool {
	u := &s.slots[slot]
	if u.whole {
		return false
	}
	var needs []int
	for _, q := range u.questions {
		if s.g.rollsAny(q.inputs()) {
			return false
		}
		for i, input := range q.inputs() {
			reads := (&planner{g: s.g}).node(input).reads
			if i < len(q.maps) {
				reads = without(reads, q.maps[i].Slot)
			}
			needs = append(needs, reads...)
		}
	}
	readsOuterIt := slices.ContainsFunc(needs, func(need int) bool { return need >= len(s.slots) })
	if readsOuterIt || slices.Contains(s.inOrder(needs), slot) {
		return false
	}
	u.needs = append(u.needs, needs...)
	return true
}

// inOrder returns some slots and all that they need, each after what it needs.
func (s survey) inOrder(slots []int) (order []int) {
	seen := map[int]bool{}
	var visit func(slots []int)
	visit = func(slots []int) {
		s.g.spendEach(len(slots), 2)
		for _, slot := range slots {
			if !seen[slot] {
				seen[slot] = true
				visit(s.slots[slot].needs)
				order = append(order, slot)
			}
		}
	}
	visit(slots)
	return order
}
