package odds

import (
	"errors"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// sitting is a summary in one frame, with its operands worked out.
type sitting struct {
	*summary
	g        *Engine
	frame    []model.Value
	operands map[model.Expr]model.Value // but for those of Maps and Filters; a fault stands under its source too
	deals    map[model.Expr]*deal       // by source, as it is at present
}

// summarise returns the distribution of the answers.
func (g *Engine) summarise(e *summary, frame []model.Value) *dist {
	s := &sitting{e, g, frame, map[model.Expr]model.Value{}, map[model.Expr]*deal{}}
	shares := map[model.Expr][]share{}
	for _, q := range e.questions {
		q.eachStream(func(list *stream) bool {
			if list.kids == nil && shares[list.expr] == nil {
				shares[list.expr] = []share{{fixedDeal(nil), one, one}}
				s.operands[list.expr] = s.held(q, func() model.Value {
					shares[list.expr] = g.deals(e.nodes[list.expr], frame)
					return model.Value{}
				})
			} else if list.operand != nil && !list.isItemwise() {
				s.evaluate(q, list.operand)
			}
			return true
		})
		if q.operand != nil {
			s.evaluate(q, q.operand)
		}
	}
	t := g.newTally(1)
	var choose func(source int, w, total weight) *dist
	choose = func(source int, w, total weight) (last *dist) {
		if source == len(e.sources) {
			answers := s.tryGuesses(e.guesses)
			if w == total {
				return answers
			}
			t.mix(w, &dist{values: answers.values, weights: answers.weights, total: g.times(answers.total, total)})
			return nil
		}
		for _, share := range shares[e.sources[source]] {
			s.deals[e.sources[source]] = share.deal
			last = choose(source+1, g.times(w, share.ways), g.times(total, share.total))
		}
		return last
	}
	if only := choose(0, one, one); only != nil {
		return only
	}
	return t.dist(one)
}

func (s *sitting) evaluate(q *question, operand model.Expr) {
	s.operands[operand] = s.held(q, func() model.Value { return s.g.value(s.nodes[operand], s.frame) })
}

// held returns the value that work gives, or holds its fault for when the question is asked. A step is always asked.
func (s *sitting) held(q *question, work func() model.Value) (v model.Value) {
	err := s.g.try(nil, func() { v = work() })
	if _, isTooOpen := errors.AsType[*tooOpen](err); isTooOpen {
		panic(stop{err})
	} else if err != nil {
		return s.fail(q, s.hold(err))
	}
	return v
}

func (s *sitting) hold(err error) model.Value {
	s.g.spendEach(len(s.faults)+10, 10)
	return s.faults.hold(err)
}

// fail returns a held fault, or stops with it if the question stands for a step.
func (s *sitting) fail(q *question, fault model.Value) model.Value {
	if q != nil && q.op == 0 {
		s.g.place = q.place
		stopOn(s.faults[fault.N-1], q.expr)
	}
	return fault
}

// change returns what a Map or a Filter makes of an item: a value, a held fault, or an empty value if it is left out.
func (s *sitting) change(list *stream, item model.Value) model.Value {
	if item.Kind == model.Empty {
		return item
	}
	s.g.spend(3)
	slot, _ := itSlot(list.expr)
	s.frame[slot] = item
	result := s.held(nil, func() model.Value { return s.g.value(s.nodes[list.operand], s.frame) })
	switch _, isFilter := list.expr.(*model.Filter); {
	case !isFilter || isFault(result):
		return result
	case result.IsTrue():
		return item
	}
	return model.Value{}
}

// meaning returns all that a question needs to know of an item of its list. Every count then is a sum, and In a Max.
func (s *sitting) meaning(q *question, item model.Value) model.Value {
	switch {
	case item.Kind == model.Empty:
	case q.op == 0:
		return model.Value{}
	case q.op == model.In:
		return model.BoolValue(model.Compare(item, s.operands[q.operand]) == 0)
	case q.op == model.Count:
		return model.IntValue(item.N)
	case q.op == model.Length:
		return model.IntValue(1)
	default:
		if at := slices.IndexFunc(s.guesses, func(g *guess) bool { return g.of == q.expr }); at >= 0 {
			return s.guesses[at].coarsen(item)
		}
	}
	return item
}

// faultBeforehand returns the fault of a question that has no need of dice, or an empty value.
func (s *sitting) faultBeforehand(q *question) (fault model.Value) {
	note := func(v model.Value) {
		if isFault(v) && !isFault(fault) {
			fault = s.fail(q, v)
		}
	}
	q.eachStream(func(list *stream) bool {
		note(s.operands[list.expr])
		note(s.operands[list.operand])
		if list.op() == model.Join && s.mostItems(list) > model.MaxItems {
			note(s.hold(model.Locate(model.Faultf(diag.Limit, model.TooManyItems), list.expr.Origin(), "")))
		}
		return true
	})
	note(s.operands[q.operand])
	return fault
}

func (s *sitting) mostItems(list *stream) (most int64) {
	switch list.op() {
	case model.Join:
		return s.mostItems(list.kids[0]) + s.mostItems(list.kids[1])
	case model.Highest, model.Lowest:
		return min(s.mostItems(list.kids[0]), max(s.operands[list.operand].N, 0))
	}
	if list.kids != nil {
		return s.mostItems(list.kids[0])
	}
	for _, counts := range s.deals[list.expr].counts().values {
		var sum int64
		for _, count := range counts.Items() {
			sum += count.N
		}
		most = max(most, sum)
	}
	return most
}

// possibleItems returns the items that a list may have, and the faults that making it may meet.
func (s *sitting) possibleItems(list *stream) (items []model.Value) {
	if list.kids == nil {
		for _, p := range s.deals[list.expr].piles {
			items = append(items, p.values...)
		}
	}
	for _, kid := range list.kids {
		items = append(items, s.possibleItems(kid)...)
	}
	s.g.spend(int64(len(items)) / 4)
	if list.isItemwise() {
		for i, item := range items {
			items[i] = s.change(list, item)
		}
	}
	return items
}

// mayFault reports whether some item makes a Map or a Filter in a question fault.
func (s *sitting) mayFault(q *question) bool {
	isRisky := false
	q.eachStream(func(list *stream) bool {
		isRisky = isRisky || list.isItemwise() && !isHarmless(list.operand)
		return true
	})
	return isRisky && slices.ContainsFunc(q.lists, func(list *stream) bool { return slices.ContainsFunc(s.possibleItems(list), isFault) })
}
