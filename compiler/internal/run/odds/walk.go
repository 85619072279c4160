package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
)

// The walk takes the faces in turn, branches on how many dice show each, and merges the states that have as many dice
// left and have given each question the same so far. Cards are dealt alike. It is the method of Albert Liu's Icepool.

// walk answers the questions of a sitting for one deal of each source.
type walk struct {
	*sitting
	piles     []pile             // of all sources; a state begins with how many items each has left
	firstPile map[model.Expr]int // by source
	answers   []model.Value      // those that are known beforehand
	followers []*follower        // for the other questions
	faces     []*face
	layers    [][]*face
	later     []weight // by pile, of the faces that are still to come
	direction order
	start     []model.Value // the first state, but for its counts
	mayFail   bool          // some item faults
}

func (s *sitting) newWalk() *walk {
	s.g.spend(40)
	w := &walk{sitting: s, firstPile: map[model.Expr]int{}, answers: make([]model.Value, len(s.questions))}
	for _, source := range s.sources {
		w.firstPile[source] = len(w.piles)
		w.piles = append(w.piles, s.deals[source].piles...)
	}
	for i, q := range s.questions {
		w.answers[i] = s.faultBeforehand(q)
		mayFault := !isFault(w.answers[i]) && s.mayFault(q)
		if isFault(w.answers[i]) || q.op == 0 && !mayFault {
			continue
		}
		w.mayFail = w.mayFail || mayFault
		w.followers = append(w.followers, &follower{walk: w, question: q, index: i})
	}
	return w
}

func (w *walk) run() *dist {
	if answers := w.asThrow(); answers != nil {
		return answers
	}
	w.sortFaces()
	best := w.bestDirection()
	if unordered := w.arrange(best); unordered > 0 && w.arrange(-best) >= unordered {
		w.arrange(best)
	}
	g := w.g
	states, total := w.firstStates()
	for layer := range w.layers {
		states = w.addLayer(&states, layer)
	}
	t := g.newTally(1)
	t.distinct = !slices.ContainsFunc(w.followers, func(f *follower) bool { return !f.isItsState() })
	for state := range states.count {
		g.keep(len(w.answers)+2, valueBytes)
		answers := slices.Clone(w.answers)
		for _, f := range w.followers {
			answers[f.index] = f.finish(states.row(state))
		}
		t.add(model.RecordValue(answers), states.weights[state], one)
	}
	g.freed += states.bytes
	return t.dist(total)
}

// firstStates has a state for each number of items that the piles may give.
func (w *walk) firstStates() (states tally, total weight) {
	g, row := w.g, slices.Clone(w.start)
	states = g.newTally(len(row))
	counts := slice.Map(w.sources, func(source model.Expr) *dist { return w.deals[source].counts() })
	total = g.combinations(counts, func(positions []int, often weight) {
		picks := one
		for i, source := range w.sources {
			copy(row[w.firstPile[source]:], counts[i].values[positions[i]].Items())
		}
		for i, p := range w.piles {
			picks = g.times(picks, g.picks(p, p.total, int(row[i].N)))
		}
		common := g.gcd(often, picks)
		states.addRow(row, states.spread(g.over(often, common), g.over(picks, common)), one)
	})
	return states, g.times(total, states.scale)
}

// addLayer lets any number of the items that are left show each face of a layer. The last face of a pile takes them all.
func (w *walk) addLayer(states *tally, layer int) tally {
	g, faces := w.g, w.layers[layer]
	next, row, after := g.newTally(states.width), make([]model.Value, states.width), make([]model.Value, states.width)
	counts := make([]int64, len(faces))
	for _, f := range faces {
		w.later[f.pile] = f.later
	}
	var before weight
	var show func(at int, factor weight)
	show = func(at int, factor weight) {
		if at == len(faces) {
			copy(after, row)
			g.spend(int64(1+len(w.followers)) / 2)
			for _, f := range w.followers {
				f.take(layer, after, counts)
			}
			next.addRow(after, before, w.dropIfSettled(layer, after, factor))
			return
		}
		left := &row[faces[at].pile].N
		had := *left
		for shown, ways := range w.factors(faces[at], int(had)) {
			if !ways.isZero() {
				counts[at], *left = int64(shown), had-int64(shown)
				show(at+1, g.times(factor, ways))
			}
		}
		*left = had
	}
	for state := range states.count {
		copy(row, states.row(state))
		before = states.weights[state]
		show(0, one)
	}
	g.freed += states.bytes
	return next
}

// factors returns, for each number of the items left, the ways for so many to show a face. Those are 0 if the rest can't follow.
func (w *walk) factors(f *face, left int) []weight {
	g, p := w.g, w.piles[f.pile]
	for len(f.factors) <= left {
		f.factors = append(f.factors, nil)
	}
	if f.factors[left] != nil {
		return f.factors[left]
	}
	g.keep(left+1, weightBytes)
	factors := make([]weight, left+1)
	f.factors[left] = factors
	if f.later.isZero() {
		factors[left] = g.picks(p, f.weight, left)
		return factors
	}
	term := one
	for shown := 0; shown <= left && !term.isZero(); shown++ {
		if !p.isDeck {
			factors[shown], term = term, g.nextTerm(term, f.weight, left-shown, shown+1)
			continue
		}
		if uint64(left-shown) <= f.later.small {
			factors[shown] = term
		}
		term = g.nextTerm(term, one, int(f.weight.small)-shown, shown+1)
	}
	return factors
}

// dropIfSettled takes the items that are left out of a state, if they can change no answer. It returns factor times their ways.
func (w *walk) dropIfSettled(layer int, row []model.Value, factor weight) weight {
	if w.mayFail || slices.ContainsFunc(w.followers, func(f *follower) bool { return !f.isSettled(layer, row) }) {
		return factor
	}
	for i, p := range w.piles {
		factor, row[i].N = w.g.times(factor, w.g.picks(p, w.later[i], int(row[i].N))), 0
	}
	return factor
}
