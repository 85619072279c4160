package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
)

// Most lists are never listed. What is asked of a pool or a hand is found before anything is rolled, and one walk over
// the faces then answers all of it: see walk.go.

// stream is a list as that walk sees it: a source, or an operation on other streams.
type stream struct {
	expr     model.Expr
	kids     []*stream  // none in a source
	operand  model.Expr // the body of a Map, the test of a Filter or the number for Highest or Lowest; it rolls nothing
	step     int        // the slot of the step whose value this is, or else noStep
	isRandom bool       // a pool, a draw or a list of dice is among its sources
	order    order
}

const noStep = -1

// order is how the items of a list are sorted, as the sign of each compared with the one before.
type order int

const (
	falling order = iota - 1
	unsorted
	rising
)

// question is something asked of lists, whose answer the order of their items cannot change, or is known for.
type question struct {
	expr    model.Expr
	op      model.Op // of a Fold or a ListOp; In; Pool for the list itself; or 0 for a step, which only its faults answer
	lists   []*stream
	bySize  []*stream  // if not nil, it is asked of the sizes of the sets in its list, after these Maps and Filters
	operand model.Expr // what In seeks, or the position for Nth
	guesses []guessing // in its Maps and Filters
	place   place      // of a step
}

// finder finds questions.
type finder struct {
	g        *Engine
	unlisted map[int]model.Expr // by slot, the steps that stand for their streams
	answered map[model.Expr]*node
}

func (f finder) stream(e model.Expr) *stream {
	f.g.spend(4)
	s := &stream{expr: e, step: noStep}
	if local, ok := e.(*model.Local); ok && f.unlisted[local.Slot] != nil {
		s = f.stream(f.unlisted[local.Slot])
		s.step = local.Slot
		return s
	}
	var lists []model.Expr
	switch e := e.(type) {
	case *model.Map:
		lists, s.operand = []model.Expr{e.List}, e.Body
	case *model.Filter:
		lists, s.operand = []model.Expr{e.List}, e.Test
	case *model.ListOp:
		if e.Op == model.Highest || e.Op == model.Lowest {
			lists, s.operand = []model.Expr{e.List}, e.Y
		} else if e.Op != model.Sets {
			lists = []model.Expr{e.List, e.Y}
		}
	}
	if lists == nil || f.answered[e] != nil || f.g.rollsAny(s.operand) {
		s.operand = nil
		s.isRandom, s.order = f.describeSource(e)
		return s
	}
	s.kids = slice.Map(lists, f.stream)
	s.isRandom = slices.ContainsFunc(s.kids, func(kid *stream) bool { return kid.isRandom })
	switch _, isFilter := e.(*model.Filter); {
	case isFilter || s.op() == model.Without:
		s.order = s.kids[0].order
	case s.op() == model.Highest:
		s.order = falling
	case s.op() == model.Lowest:
		s.order = rising
	}
	return s
}

func (f finder) describeSource(e model.Expr) (isRandom bool, sorted order) {
	switch e := e.(type) {
	case *model.Repeat, *model.Again:
		if isPool(e) {
			return true, rising
		}
	case *model.Draw:
		return true, unsorted
	case *model.MakeList:
		return f.g.rollsAny(e), unsorted
	case *model.If:
		thenIsRandom, sorted := f.describeSource(e.Then)
		elseIsRandom, other := f.describeSource(e.Else)
		if sorted != other {
			sorted = unsorted
		}
		return thenIsRandom || elseIsRandom, sorted
	}
	return false, unsorted
}

func isPool(e model.Expr) bool {
	switch e := e.(type) {
	case *model.Repeat:
		return e.Op == model.Pool
	case *model.Again:
		return e.Op == model.Pool
	}
	return false
}

// op returns the operation of a stream that is a ListOp, and otherwise 0.
func (s *stream) op() model.Op {
	if e, ok := s.expr.(*model.ListOp); ok && s.kids != nil {
		return e.Op
	}
	return 0
}

// isItemwise reports whether the stream is a Map or a Filter.
func (s *stream) isItemwise() bool { return s.kids != nil && s.op() == 0 }

// question returns what an expression asks of a pool or a hand, or nil.
func (f finder) question(e model.Expr) *question {
	q := &question{expr: e}
	var lists []model.Expr
	switch e := e.(type) {
	case *model.Fold:
		if _, isWritten := e.List.(*model.MakeList); !isWritten || e.Op == model.Matches { // foldItems is quicker
			q.op, lists = e.Op, []model.Expr{e.List}
		}
	case *model.Binary:
		if e.Op == model.In {
			q.op, q.operand, lists = e.Op, e.X, []model.Expr{e.Y}
		}
	case *model.Filter:
		q.op, lists = model.Pool, []model.Expr{e}
	case *model.ListOp:
		q.op, lists = e.Op, []model.Expr{e.List}
		switch e.Op {
		case model.Beats:
			lists = append(lists, e.Y)
		case model.Nth:
			q.operand = e.Y
		case model.Highest, model.Lowest, model.Without, model.Join:
			q.op, lists = model.Pool, []model.Expr{e}
		}
	}
	if lists == nil || f.g.rollsAny(q.operand) {
		return nil
	}
	q.lists = slice.Map(lists, f.stream)
	f.lookUnderSets(q)
	needsOrder := q.op == model.Pool || q.op == model.Nth
	if !slices.ContainsFunc(q.lists, func(s *stream) bool { return s.isRandom }) || needsOrder && q.lists[0].order == unsorted {
		return nil
	}
	return q
}

// lookUnderSets turns a question such as count(sets(p), it == 2) into one about p, which need not keep the sizes.
func (f finder) lookUnderSets(q *question) {
	if !slices.Contains([]model.Op{model.Count, model.Sum, model.Length, model.Min, model.Max, model.In}, q.op) {
		return
	}
	s, changes := q.lists[0], []*stream{}
	for ; s.isItemwise(); s = s.kids[0] {
		changes = slices.Insert(changes, 0, s)
	}
	if sets, ok := s.expr.(*model.ListOp); ok && sets.Op == model.Sets && f.answered[sets] == nil {
		q.lists[0], q.bySize = f.stream(sets.List), changes
	}
}

// eachStream visits the streams of a question, and goes on to the kids of those for which visit is true.
func (q *question) eachStream(visit func(*stream) bool) {
	var descend func(streams []*stream)
	descend = func(streams []*stream) {
		for _, s := range streams {
			if visit(s) {
				descend(s.kids)
			}
		}
	}
	for _, change := range q.bySize {
		visit(change)
	}
	descend(q.lists)
}

// summary stands for some pools and hands. Its value is a Record of the answers to all that is ever asked of them.
type summary struct {
	model.Node
	questions []*question
	sources   []model.Expr
	nodes     map[model.Expr]*node // of the sources and the operands
	guesses   []*guess
	faults    faultList
}

// answer stands for a question. It reads a field of a summary.
type answer struct {
	model.Node
	index int
	of    *summary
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
		return v, e.of.faults[v.N-1]
	}
	return v, nil
}

// summary returns the node that answers some questions together.
func (p *planner) summary(at diag.Origin, questions []*question) (*summary, *node) {
	s := &summary{Node: model.Node{At: at}, questions: questions, nodes: map[model.Expr]*node{}}
	n := p.join(s)
	for _, q := range questions {
		p.guess(s, q.guesses)
	}
	note := func(e model.Expr, within model.Expr) {
		if e != nil && s.nodes[e] == nil {
			s.nodes[e] = p.node(e)
			reads := s.nodes[e].reads
			if slot, binds := itSlot(within); binds {
				reads = without(reads, slot)
			}
			n.reads, n.rolls = union(n.reads, reads), n.rolls || s.nodes[e].rolls
		}
	}
	for _, q := range questions {
		note(q.operand, nil)
		q.eachStream(func(list *stream) bool {
			if list.kids == nil && s.nodes[list.expr] == nil {
				s.sources = append(s.sources, list.expr)
				note(list.expr, nil)
			}
			note(list.operand, list.expr)
			return true
		})
	}
	return s, n
}

// answer returns the node that stands for the question at a position.
func (p *planner) answer(s *summary, index int, of *node) *node {
	return p.join(&answer{Node: model.Node{At: s.questions[index].expr.Origin()}, index: index, of: s}, of)
}
