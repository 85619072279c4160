package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// node is an expression with what is known about it before it runs.
type node struct {
	expr  model.Expr
	kids  []*node // as model.Children
	reads []int   // the slots that its distribution depends on, rising
	rolls bool    // it may have several outcomes in one frame
	memo  *memo   // by the values of reads; nil unless it is worth remembering
	loop  *loopPlan
	plan  *plan // of a Call
}

// planner makes the nodes of one procedure, or of one expression that stands alone.
type planner struct {
	g       *Engine
	inlined map[int]*node        // by slot, the proxies of steps: nodes whose memo the step fills
	answers map[model.Expr]*node // questions that the summary of a pool answers
}

// nodeSteps is the cost of making and keeping a node.
const nodeSteps = 24

func (p *planner) node(e model.Expr) *node { return p.wanting(e, allFields) }

// wanting is node for an expression of which, if it is a call, only some outputs are read.
func (p *planner) wanting(e model.Expr, want fields) *node {
	if n := p.answers[e]; n != nil {
		return n
	}
	if q := (finder{g: p.g, answered: p.answers}).question(e); q != nil {
		s, n := p.summary(e.Origin(), []*question{q})
		return p.answer(s, 0, n)
	}
	switch e := e.(type) {
	case *model.Local:
		if n := p.inlined[e.Slot]; n != nil {
			return n
		}
		return p.slot(e.Slot)
	case *model.Field:
		return p.join(e, p.wanting(e.X, field(e.Index)))
	}
	var kids []*node
	for _, child := range model.Children(e) {
		kids = append(kids, p.node(child))
	}
	n := p.join(e, kids...)
	switch e := e.(type) {
	case *model.Call:
		n.plan = p.g.planFor(planKey{e.Procedure, want, varyingInputs(e, kids)})
		if n.plan.varying != 0 {
			n.remember()
		}
		n.rolls = n.rolls || n.plan.rolls
	case *model.Loop:
		n.loop = p.g.planLoop(e, want)
	}
	if slot, binds := itSlot(e); binds {
		n.reads = without(n.reads, slot)
	}
	return n
}

// varyingInputs returns the inputs that a call rolls, if the procedure has a loop, which can then start from all their values at once.
func varyingInputs(e *model.Call, args []*node) (varying fields) {
	if slices.ContainsFunc(e.Procedure.Steps, func(step *model.Step) bool { return model.LoopOf(step) != nil }) {
		for i, arg := range args {
			if arg.rolls {
				varying |= field(e.Args[i].Input)
			}
		}
	}
	return varying
}

// itSlot returns the slot in which an expression puts each item or roll for its last operand to read.
func itSlot(e model.Expr) (slot int, binds bool) {
	switch e := e.(type) {
	case *model.Map:
		return e.Slot, true
	case *model.Filter:
		return e.Slot, true
	case *model.Again:
		return e.Slot, true
	}
	return 0, false
}

func (p *planner) slot(slot int) *node {
	p.g.spend(nodeSteps)
	return &node{expr: &model.Local{Slot: slot}, reads: []int{slot}}
}

// join returns a node over its operands.
func (p *planner) join(e model.Expr, kids ...*node) *node {
	n := &node{expr: e, kids: kids, rolls: throwsDice(e)}
	for _, kid := range kids {
		n.reads, n.rolls = union(n.reads, kid.reads), n.rolls || kid.rolls
		p.g.keep(len(n.reads), 8)
	}
	p.g.spend(nodeSteps)
	switch e.(type) {
	case *model.Exact:
		n.rolls = false
		n.remember()
	case *model.Throw, *model.Repeat, *model.RollOn, *model.Again, *model.VariableThrow, *model.Draw, *model.Expand, *model.Loop, *summary:
		n.remember()
	}
	if len(n.reads) == 0 && n.rolls {
		n.remember()
	}
	return n
}

func (n *node) remember() {
	if n.memo == nil {
		n.memo = new(memo)
	}
}

// throwsDice reports whether an expression rolls by itself, whatever its operands do.
func throwsDice(e model.Expr) bool {
	switch e.(type) {
	case *model.Throw, *model.Chance, *model.RollDice, *model.RollOn, *model.VariableThrow, *model.Draw, *model.Expand, *model.Again, *model.Loop:
		return true
	}
	return false
}

// rollsAny reports whether there are dice anywhere in an expression, which may be nil, or in what it calls.
func (g *Engine) rollsAny(e model.Expr) (rolls bool) {
	if e == nil {
		return false
	}
	model.Walk(e, func(e model.Expr) {
		g.spend(2)
		call, isCall := e.(*model.Call)
		rolls = rolls || throwsDice(e) || isCall && g.planOf(call.Procedure, allFields).rolls
	})
	return rolls
}

// union merges two rising lists of slots. It may return either.
func union(a, b []int) []int {
	if len(a) == 0 {
		return b
	}
	if len(b) == 0 {
		return a
	}
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}

func without(slots []int, slot int) []int {
	return slices.DeleteFunc(slices.Clone(slots), func(s int) bool { return s == slot })
}

// fields is a set of a procedure's outputs. Those past the 64th are always in it.
type fields uint64

const allFields = ^fields(0)

func field(index int) fields { return 1 << index }

func (f fields) has(index int) bool { return index >= 64 || f&field(index) != 0 }

// only empties the other fields of a Record. It returns any other value as it is.
func (f fields) only(v model.Value) model.Value {
	if f == allFields || v.Kind != model.Record {
		return v
	}
	items := slices.Clone(v.Items())
	for i := range items {
		if !f.has(i) {
			items[i] = model.Value{}
		}
	}
	return model.RecordValue(items)
}
