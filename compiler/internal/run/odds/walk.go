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

// face is the faces of a pile that no question tells apart.
type face struct {
	pile   int
	source model.Expr
	value  model.Value // of the first of them
	weight weight
	key    model.Value // by which it is put in order; empty if no question cares

	later   weight     // of the faces of its pile that come after it
	factors [][]weight // by how many items are left, and then by how many show it
}

// feed is a source and the Maps and Filters that follow it: all of a list that can be worked out face by face.
type feed struct {
	list    *stream
	of      *question // set if the question is asked of the feed itself, and in no order
	ordered bool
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

func (q *question) needsOrder() bool {
	return q.bySize != nil || slices.Contains([]model.Op{model.Matches, model.Sets, model.Straight, model.Beats, model.Nth}, q.op)
}

// sourceOfFeed returns nil if the stream is no feed.
func (s *stream) sourceOfFeed() model.Expr {
	for s.isItemwise() {
		s = s.kids[0]
	}
	if s.kids != nil {
		return nil
	}
	return s.expr
}

func appendFeeds(feeds []feed, f feed) []feed {
	if f.list.sourceOfFeed() != nil {
		if f.ordered {
			f.of = nil
		}
		return append(feeds, f)
	}
	for _, kid := range f.list.kids {
		feeds = appendFeeds(feeds, feed{list: kid, ordered: f.ordered || !f.list.isItemwise() && f.list.op() != model.Join})
	}
	return feeds
}

func (w *walk) fed(list *stream, item model.Value) model.Value {
	if list.kids == nil {
		return item
	}
	return w.change(list, w.fed(list.kids[0], item))
}

// sortFaces merges the faces that mean the same in every feed. Each takes its key from the ordered feed that tells most apart.
func (w *walk) sortFaces() {
	var feeds []feed
	for _, f := range w.followers {
		for _, list := range f.lists {
			feeds = appendFeeds(feeds, feed{list, f.question, f.needsOrder()})
		}
	}
	for _, source := range w.sources {
		own := slices.DeleteFunc(slices.Clone(feeds), func(f feed) bool { return f.list.sourceOfFeed() != source })
		for i, p := range w.deals[source].piles {
			merged, row, first := w.g.newTally(len(own)), make([]model.Value, len(own)), len(w.faces)
			for at, value := range p.values {
				for j, f := range own {
					row[j] = w.fed(f.list, value)
					if f.of != nil {
						row[j] = w.meaning(f.of, row[j])
					}
				}
				merged.addRow(row, p.weights[at], one)
				if first+merged.count > len(w.faces) {
					w.g.keep(8+2*len(own), valueBytes)
					w.faces = append(w.faces, &face{pile: w.firstPile[source] + i, source: source, value: value})
				}
			}
			for at, f := range w.faces[first:] {
				f.weight = merged.weights[at]
			}
			for _, j := range w.finestFirst(own, &merged) {
				for at, f := range w.faces[first:] {
					if f.key.Kind == model.Empty {
						f.key = merged.row(at)[j]
					}
				}
			}
		}
	}
}

// finestFirst returns the positions of the ordered feeds, by how many values they have.
func (w *walk) finestFirst(feeds []feed, merged *tally) (positions []int) {
	values := make([]rowSet, len(feeds))
	for j, f := range feeds {
		if f.ordered {
			positions, values[j].width = append(positions, j), 1
			for at := range merged.count {
				values[j].number(w.g, merged.row(at)[j:j+1])
			}
		}
	}
	slices.SortStableFunc(positions, func(a, b int) int { return values[b].count - values[a].count })
	return positions
}

// arrange puts the faces in layers, one for each key, and has each question plan for them. It returns how many
// questions can't be answered in that order, and so must keep their items to the end.
func (w *walk) arrange(direction order) (unordered int) {
	faces := slices.Clone(w.faces)
	slices.SortStableFunc(faces, func(a, b *face) int { return model.Compare(a.key, b.key) })
	if direction == falling {
		slices.Reverse(faces)
	}
	w.direction, w.layers, w.start = direction, nil, slices.Repeat([]model.Value{model.IntValue(0)}, len(w.piles))
	for i, f := range faces {
		if i == 0 || f.key.Kind == model.Empty || model.Compare(f.key, faces[i-1].key) != 0 {
			w.layers = append(w.layers, nil)
		}
		w.layers[len(w.layers)-1] = append(w.layers[len(w.layers)-1], f)
	}
	w.later = make([]weight, len(w.piles))
	for _, f := range slices.Backward(faces) {
		f.later, w.later[f.pile] = w.later[f.pile], w.g.plus(w.later[f.pile], f.weight)
	}
	for _, f := range w.followers {
		if width := len(w.start); !f.plan(false) {
			w.start = w.start[:width]
			f.plan(true)
			unordered++
		}
	}
	return unordered
}

// bestDirection is the one in which the items that are kept come first, since the others then need not be walked.
func (w *walk) bestDirection() order {
	votes := 0
	for _, f := range w.followers {
		f.eachStream(func(list *stream) bool {
			votes += map[model.Op]int{model.Highest: -2, model.Lowest: 2}[list.op()]
			return true
		})
		votes += map[model.Op]int{model.Beats: -8, model.Max: -1, model.Min: 1, model.Nth: int(f.lists[0].order)}[f.op]
	}
	if votes < 0 {
		return falling
	}
	return rising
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
