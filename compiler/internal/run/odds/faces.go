package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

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
					w.g.keep(5+len(own), valueBytes)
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
	for j, f := range feeds {
		if f.ordered {
			positions = append(positions, j)
		}
	}
	if len(positions) < 2 {
		return positions
	}
	values := make([]rowSet, len(feeds))
	for _, j := range positions {
		values[j].width = 1
		for at := range merged.count {
			values[j].number(w.g, merged.row(at)[j:j+1])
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
