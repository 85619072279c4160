package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// question is something asked of a pool: a Fold of it or of Maps of it, or whether a value is In it.
type question struct {
	expr   model.Expr
	op     model.Op
	maps   []*model.Map // innermost first
	sought model.Expr   // of In
}

// questionOf returns the question that an expression asks, if it is one, and the list that it asks it of.
func questionOf(e model.Expr) (q *question, list model.Expr) {
	if fold, ok := e.(*model.Fold); ok {
		q, list = &question{expr: e, op: fold.Op}, fold.List
	} else if in, ok := e.(*model.Binary); ok && in.Op == model.In {
		q, list = &question{expr: e, op: model.In, sought: in.X}, in.Y
	} else {
		return nil, nil
	}
	for inner, ok := list.(*model.Map); ok; inner, ok = list.(*model.Map) {
		q.maps, list = slices.Insert(q.maps, 0, inner), inner.List
	}
	if q.op == model.Matches && q.maps != nil {
		return nil, nil // faces that differ may map to values that are alike
	}
	return q, list
}

// inputs returns the expressions in a question, other than its list: the body of each Map, and then the value sought.
func (q *question) inputs() (inputs []model.Expr) {
	for _, m := range q.maps {
		inputs = append(inputs, m.Body)
	}
	if q.sought != nil {
		inputs = append(inputs, q.sought)
	}
	return inputs
}

// isPool reports whether a list is a pool, whichever branch gives it.
func isPool(e model.Expr) bool {
	if choice, ok := e.(*model.If); ok {
		return isPool(choice.Then) && isPool(choice.Else)
	}
	repeat, ok := e.(*model.Repeat)
	return ok && repeat.Op == model.Pool
}

// summary stands for a pool. Its value is a Record of the answers to all the questions that are ever asked of it.
type summary struct {
	model.Node
	pool      *model.Repeat
	questions []*question
	inputs    [][]*node // by question
	faults    *faultList
}

// answer stands for a question. It reads a field of a summary.
type answer struct {
	model.Node
	index  int
	faults *faultList
}

// faultList holds the faults of questions until they are asked, which they may never be.
// In a summary, such a fault is an empty value whose N is its position here, from 1.
type faultList []error

func (l *faultList) hold(err error) model.Value {
	at := slices.IndexFunc(*l, func(held error) bool { return held.Error() == err.Error() })
	if at < 0 {
		at, *l = len(*l), append(*l, err)
	}
	return model.Value{N: int64(at + 1)}
}

func isFault(v model.Value) bool { return v.Kind == model.Empty && v.N > 0 }

func (e *answer) read(answers model.Value) (model.Value, error) {
	v := answers.Items()[e.index]
	if isFault(v) {
		return v, (*e.faults)[v.N-1]
	}
	return v, nil
}

// summary returns the node that stands for a pool.
func (p *planner) summary(list model.Expr, questions []*question, faults *faultList) *node {
	if choice, ok := list.(*model.If); ok {
		return p.join(choice, p.node(choice.Cond), p.summary(choice.Then, questions, faults), p.summary(choice.Else, questions, faults))
	}
	pool := list.(*model.Repeat)
	s := &summary{Node: pool.Node, pool: pool, questions: questions, faults: faults}
	n := p.join(s, p.node(pool.N), p.node(pool.Body))
	for _, q := range questions {
		var inputs []*node
		for i, e := range q.inputs() {
			input := p.node(e)
			reads := input.reads
			if i < len(q.maps) {
				reads = without(reads, q.maps[i].Slot)
			}
			inputs, n.reads = append(inputs, input), union(n.reads, reads)
		}
		s.inputs = append(s.inputs, inputs)
	}
	return n
}

// answer returns the node that stands for the question at a position.
func (p *planner) answer(q *question, index int, of *node, faults *faultList) *node {
	return p.join(&answer{Node: model.Node{At: q.expr.Origin()}, index: index, faults: faults}, of)
}
