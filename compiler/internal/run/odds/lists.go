package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// rollItems rolls each item of a MakeList or a Map by itself, and leaves it to join to put them together.
func (g *Engine) rollItems(n *node, frame []model.Value, join func(items []*dist) *dist) *dist {
	e, isMap := n.expr.(*model.Map)
	if !isMap {
		return join(g.rollAll(n.kids, frame))
	}
	return g.then(g.roll(n.kids[0], frame), func(list model.Value) *dist {
		items := make([]*dist, len(list.Items()))
		for i, item := range list.Items() {
			frame[e.Slot] = item
			items[i] = g.roll(n.kids[1], frame)
		}
		return join(items)
	})
}

func (g *Engine) rollAll(nodes []*node, frame []model.Value) []*dist {
	all := make([]*dist, len(nodes))
	for i, n := range nodes {
		all[i] = g.roll(n, frame)
	}
	return all
}

func (g *Engine) listOf(items []*dist) *dist { return g.tuples(items, model.ListValue) }

// tuples returns the distribution of independent values side by side. They come out in order, with no two alike.
func (g *Engine) tuples(items []*dist, wrap func([]model.Value) model.Value) *dist {
	result := new(dist)
	result.total = g.combinations(items, func(positions []int, w weight) {
		g.keep(len(items)+4, valueBytes)
		values := make([]model.Value, len(items))
		for i, item := range items {
			values[i] = item.values[positions[i]]
		}
		result.values, result.weights = append(result.values, wrap(values)), append(result.weights, w)
	})
	return result
}

// foldItems answers a question about a list of separate rolls two items at a time. It returns nil for any other list.
func (g *Engine) foldItems(e *model.Fold, list *node, frame []model.Value) *dist {
	_, isMap := list.expr.(*model.Map)
	_, isWritten := list.expr.(*model.MakeList)
	if !isWritten && !(isMap && list.kids[1].rolls) || e.Op == model.Matches {
		return nil
	}
	return g.rollItems(list, frame, func(items []*dist) *dist {
		if len(items) == 0 || e.Op == model.Length {
			return certain(g.unary(e, model.ListValue(make([]model.Value, len(items)))))
		}
		if e.Op == model.Min || e.Op == model.Max {
			return fold(items[0], items[1:], func(x, y *dist) *dist { return g.extreme(e.Op, x, y) })
		}
		return fold(certain(model.Zero(e.Typ.Kind)), items, func(x, y *dist) *dist { return g.add(e, x, g.numbers(y)) })
	})
}

func fold(result *dist, rest []*dist, join func(x, y *dist) *dist) *dist {
	for _, next := range rest {
		result = join(result, next)
	}
	return result
}

// pool returns every sorted list of count rolls. It is for pools that a summary can't stand for.
func (g *Engine) pool(die *dist, count int) *dist {
	lists := int64(1)
	for i := 1; i <= count && lists < 1<<32; i++ {
		lists = lists * int64(len(die.values)-1+i) / int64(i)
	}
	g.keep(int(min(lists, 1<<30)), int64(count+4)*valueBytes)
	result := &dist{total: g.raise(die.total, count)}
	items := make([]model.Value, count)
	// The item at a position shows the face at first or a later one; run items just before it show that face.
	var extend func(position, first, run int, w weight)
	extend = func(position, first, run int, w weight) {
		if position == count {
			result.values, result.weights = append(result.values, model.ListValue(slices.Clone(items))), append(result.weights, w)
			return
		}
		for face := first; face < len(die.values); face, run = face+1, 0 {
			items[position] = die.values[face]
			extend(position+1, face, run+1, g.nextTerm(w, die.weights[face], position+1, run+1))
		}
	}
	extend(0, 0, 0, one)
	return result
}

// filter returns the lists that are left once each item has been tested.
func (g *Engine) filter(e *model.Filter, items []model.Value, test *node, frame []model.Value) *dist {
	verdicts := make([]*dist, len(items))
	for i, item := range items {
		frame[e.Slot] = item
		verdicts[i] = g.roll(test, frame)
	}
	t := g.newTally(1)
	total := g.combinations(verdicts, func(positions []int, w weight) {
		var kept []model.Value
		for i, at := range positions {
			if verdicts[i].values[at].IsTrue() {
				kept = append(kept, items[i])
			}
		}
		t.add(model.ListValue(kept), w, one)
	})
	return t.dist(total)
}

func (g *Engine) listOp(e *model.ListOp, list, y model.Value) model.Value {
	g.spend(6 + 3*(rowSize(list.Items())+rowSize(y.Items())))
	result, err := e.Apply(list, y)
	stopOn(err, e)
	return result
}

// handSizes turns the numbers asked for into numbers of cards.
func (g *Engine) handSizes(e *model.Draw, asked *dist) *dist {
	counts := g.counts(e, asked)
	for _, count := range counts.values {
		stopOn(e.Enough(int(count.N)), e)
	}
	return counts
}

// hands returns every list of count cards, in the order drawn. It is for hands that a summary can't stand for.
func (g *Engine) hands(e *model.Draw, count int) *dist {
	t, left, hand := g.newTally(1), slices.Clone(e.Cards), make([]model.Value, count)
	t.distinct = true
	var deal func(position int, w weight)
	deal = func(position int, w weight) {
		if position == count {
			g.keep(2*count+2, valueBytes)
			t.add(model.ListValue(slices.Clone(hand)), w, one)
			return
		}
		g.spend(1 + int64(len(left))/8)
		for row, cards := range left {
			if cards > 0 {
				hand[position], left[row] = e.Rows[row], cards-1
				deal(position+1, g.times(w, ways(int(cards))))
				left[row] = cards
			}
		}
	}
	deal(0, one)
	total := one
	for drawn := range count {
		total = g.times(total, ways(int(e.Total)-drawn))
	}
	return t.dist(total)
}
