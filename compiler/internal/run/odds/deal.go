package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// deal is how the items of a list come about, apart from their order: so many from each of some piles.
type deal struct {
	piles  []pile
	counts *dist // Lists, of how many items each pile gives
}

// pile is a die, or a deck whose weights are numbers of cards.
type pile struct {
	*dist
	isDeck bool
}

func (g *Engine) poolDeal(die, counts *dist) *deal {
	return &deal{[]pile{{dist: die}}, g.tuples([]*dist{counts}, model.ListValue)}
}

// fixedDeal has a pile for each item.
func fixedDeal(items []model.Value) *deal {
	d := &deal{counts: certain(model.ListValue(slices.Repeat([]model.Value{model.IntValue(1)}, len(items))))}
	for _, item := range items {
		d.piles = append(d.piles, pile{dist: certain(item)})
	}
	return d
}

// pools returns every sorted list that a deal of dice can give.
func (g *Engine) pools(d *deal) *dist {
	return g.then(d.counts, func(counts model.Value) *dist {
		lists := certain(model.ListValue(nil))
		for i, count := range counts.Items() {
			lists = g.pairs(lists, g.pool(d.piles[i].dist, int(count.N)), func(a, b model.Value) model.Value {
				g.keep(len(a.Items())+len(b.Items()), valueBytes)
				items := slices.Concat(a.Items(), b.Items())
				slices.SortFunc(items, model.Compare)
				return model.ListValue(items)
			})
		}
		return lists
	})
}
