package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// A question such as count(p, it == max(p)) needs the answer to another about the same dice. The walk is then made once
// for each value that the other may have, and each time keeps only the outcomes in which it does have it.

// guess stands for the highest or lowest item of a list, within another question about that list.
type guess struct {
	model.Node
	of    model.Expr // the question that it stands for
	value model.Value

	// Since a wrong guess is thrown away, the question takes all items below it as the lowest, and all above as the highest.
	lowest, highest model.Value
}

func (g *guess) coarsen(item model.Value) model.Value {
	return [...]model.Value{g.lowest, g.value, g.highest}[1+model.Compare(item, g.value)]
}

// noteGuesses finds such a use in an operand of a question about the step in a slot: written out, or as an earlier step.
func (s *survey) noteGuesses(a *asked, operand model.Expr, slot int) {
	model.Walk(operand, func(e model.Expr) {
		s.g.spend(1)
		of := e
		if local, ok := e.(*model.Local); ok && s.steps[local.Slot] != nil {
			of = s.steps[local.Slot]
		}
		fold, ok := of.(*model.Fold)
		if !ok || fold.Op != model.Min && fold.Op != model.Max {
			return
		}
		if list, ok := fold.List.(*model.Local); !ok || list.Slot != slot {
			return
		}
		if of == e {
			s.ask(s.question(e), new(usage), 1)
		}
		s.guessed[e] = true
		a.guesses = append(a.guesses, guessing{e, of})
	})
}

// guessing is an expression, and the question whose answer is guessed in its place.
type guessing struct{ in, of model.Expr }

// guess has some expressions read a guess. Those that ask the same of the same list share one.
func (p *planner) guess(s *summary, uses []guessing) {
	for _, use := range uses {
		fold := use.of.(*model.Fold)
		at := slices.IndexFunc(s.guesses, func(known *guess) bool {
			other := known.of.(*model.Fold)
			return other.Op == fold.Op && other.List.(*model.Local).Slot == fold.List.(*model.Local).Slot
		})
		if at < 0 {
			at, s.guesses = len(s.guesses), append(s.guesses, &guess{Node: fold.Node, of: fold})
		}
		p.answers[use.in] = p.join(s.guesses[at])
	}
}

// tryGuesses walks for every value of some guesses. It returns only the outcomes in which they were right.
func (s *sitting) tryGuesses(guesses []*guess) *dist {
	if len(guesses) == 0 {
		return s.newWalk().run()
	}
	index := slices.IndexFunc(s.questions, func(q *question) bool { return q.expr == guesses[0].of })
	values := slices.DeleteFunc(s.possibleItems(s.questions[index].lists[0]), func(v model.Value) bool { return v.Kind == model.Empty })
	slices.SortFunc(values, model.Compare)
	values = slices.CompactFunc(values, func(a, b model.Value) bool { return model.Compare(a, b) == 0 })
	if len(values) == 0 {
		return s.tryGuesses(guesses[1:]) // there is no item to test
	}
	guesses[0].lowest, guesses[0].highest = values[0], values[len(values)-1]
	t := s.g.newTally(1)
	for i, value := range values {
		guesses[0].value = value
		all := s.tryGuesses(guesses[1:])
		right := &dist{total: all.total}
		for at, answers := range all.values {
			if answer := answers.Items()[index]; model.Compare(answer, value) == 0 || isFault(answer) && i == 0 {
				right.values, right.weights = append(right.values, answers), append(right.weights, all.weights[at])
			}
		}
		t.mix(one, right)
	}
	return t.dist(one)
}
