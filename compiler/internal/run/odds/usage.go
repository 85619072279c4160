package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
)

// usage is how the steps of a procedure read one of its slots.
type usage struct {
	reads     int            // how many; being an output, or being read inside a repeat, counts as manyReads
	fields    fields         // of a Record
	inner     map[int]fields // of the state of a loop, by field, what is read of that in turn
	questions []*question    // of the first step of a cluster
	needs     []int          // the slots that must be worked out before it
	isOutput  bool
	isIdle    bool // nothing reads it, and it cannot fault
}

const manyReads = 2

// survey is the usage of every input and step of a procedure.
type survey struct {
	finder
	slots    []usage
	asked    []*asked           // from the last step to the first
	steps    map[int]model.Expr // by slot, those of the part
	guessed  map[model.Expr]bool
	mustList []int // unlisted slots that turn out to be needed whole
}

// survey looks at the steps of a part. Those before it are as inputs to it.
func (g *Engine) survey(p part, unlisted map[int]model.Expr) *survey {
	s := &survey{finder: finder{g: g, unlisted: unlisted}, slots: make([]usage, p.procedure.SlotOf(len(p.procedure.Steps)))}
	g.spend(int64(len(s.slots)) / 4)
	if len(unlisted) > 0 {
		s.steps, s.guessed = map[int]model.Expr{}, map[model.Expr]bool{}
		for i := p.from; i < p.to; i++ {
			s.steps[p.procedure.SlotOf(i)] = p.procedure.Steps[i].Expr
		}
	}
	for _, result := range p.results {
		u := &s.slots[result.slot]
		u.reads, u.fields, u.isOutput = manyReads, result.fields, true
	}
	for i := p.to - 1; i >= p.from; i-- {
		step, slot := p.procedure.Steps[i], p.procedure.SlotOf(i)
		switch u := &s.slots[slot]; {
		case unlisted[slot] != nil:
			s.ask(&question{expr: step.Expr, lists: []*stream{s.stream(step.Expr)}, place: place{p.procedure, step}}, u, 1)
			own := s.asked[len(s.asked)-1]
			own.steps = append(own.steps, slot)
		case u.reads == 0 && isHarmless(step.Expr):
			u.isIdle = true
		default:
			s.visit(step.Expr, u, 1)
			s.noteInner(step, u)
		}
	}
	return s
}

// noteInner passes on what is read of a step that takes the last state of a loop apart.
func (s *survey) noteInner(step *model.Step, u *usage) {
	if e, ok := step.Expr.(*model.Field); ok && step.Hidden {
		state := &s.slots[e.X.(*model.Local).Slot]
		if state.inner == nil {
			state.inner = map[int]fields{}
		}
		state.inner[e.Index] = u.fields
	}
}

func (s *survey) fieldsRead() []fields {
	return slice.Map(s.slots, func(u usage) fields { return u.fields })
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
func (s *survey) visit(e model.Expr, reader *usage, times int) {
	if e == nil || s.guessed[e] {
		return
	}
	s.g.spend(4)
	if len(s.unlisted) > 0 {
		if q := s.question(e); q != nil && s.ask(q, reader, times) {
			return
		}
	}
	if s.read(e, reader, times, allFields) {
		return
	}
	if e, ok := e.(*model.Field); ok && s.read(e.X, reader, times, field(e.Index)) {
		return
	}
	for i, child := range model.Children(e) {
		call, isCall := e.(*model.Call)
		switch {
		case isCall && child.Type().Kind == model.Record &&
			s.read(child, reader, times, s.g.planOf(call.Procedure, allFields).fieldsRead[call.Args[i].Input]):
		case isRepeated(e, i):
			s.visit(child, reader, manyReads)
		default:
			s.visit(child, reader, times)
		}
	}
}

// isRepeated reports whether the operand at a position is evaluated many times, or would be by a walk over faces.
func isRepeated(e model.Expr, operand int) bool {
	switch e := e.(type) {
	case *model.Repeat, *model.Map, *model.Filter:
		return operand == 1
	case *model.ListOp:
		return operand == 1 && e.Y.Type().Kind != model.List
	case *model.Binary:
		return operand == 0 && e.Op == model.In
	case *model.Again:
		return operand > 0 || e.N == nil
	}
	return false
}

// read counts a read of some fields, and reports whether the expression is an input or a step.
func (s *survey) read(e model.Expr, reader *usage, times int, some fields) bool {
	local, ok := e.(*model.Local)
	if !ok || local.Slot >= len(s.slots) {
		return false
	}
	s.note(local.Slot, reader, times)
	s.slots[local.Slot].fields |= some
	if s.unlisted[local.Slot] != nil {
		s.mustList = append(s.mustList, local.Slot)
	}
	return true
}

func (s *survey) note(slot int, reader *usage, times int) {
	reader.needs = append(reader.needs, slot)
	s.slots[slot].reads += times
}

// inOrder returns some slots and all that they need, each after what it needs.
func (s *survey) inOrder(slots []int) (order []int) {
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
