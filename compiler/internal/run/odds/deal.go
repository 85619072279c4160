package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
)

// deal is how the items of a list come about, apart from their order: so many from each of some piles.
type deal struct {
	piles  []pile
	counts func() *dist // Lists, of how many items each pile gives
	chains *chains      // set for a pool with extra rolls
}

// pile is a die, or a deck whose weights are numbers of cards.
type pile struct {
	*dist
	isDeck bool
}

// share is a deal that comes about in some ways out of a total.
type share struct {
	*deal
	ways, total weight
}

// deals returns how the source of a stream may come about.
func (g *Engine) deals(n *node, frame []model.Value) (shares []share) {
	var only *deal
	switch e := n.expr.(type) {
	case *model.Repeat:
		counts, die := g.repeated(e, g.roll(n.kids[0], frame), n.kids[1], frame)
		only = g.onePile(pile{dist: die}, counts)
		if counts.highest().N == 0 {
			only = fixedDeal(nil)
		}
	case *model.Again:
		if e.Op == model.Pool {
			only = g.dealAgain(e, n, frame)
		}
	case *model.Draw:
		only = g.deckDeal(e, g.handSizes(e, g.roll(n.kids[0], frame)))
	case *model.MakeList:
		only = dealOnce(g.rollAll(n.kids, frame))
	case *model.If:
		conditions := g.roll(n.kids[0], frame)
		for i, condition := range conditions.values {
			for _, s := range g.deals(n.branch(condition), frame) {
				shares = append(shares, share{s.deal, g.times(s.ways, conditions.weights[i]), g.times(s.total, conditions.total)})
			}
		}
		return shares
	}
	if only != nil {
		return []share{{only, one, one}}
	}
	lists := g.roll(n, frame)
	for i, list := range lists.values {
		g.keep(len(list.Items())+1, 4*valueBytes)
		shares = append(shares, share{fixedDeal(list.Items()), lists.weights[i], lists.total})
	}
	return shares
}

func (g *Engine) deckDeal(e *model.Draw, counts *dist) *deal {
	g.keep(len(e.Cards), valueBytes)
	deck := &dist{total: ways(int(e.Total))}
	for row, cards := range e.Cards {
		if cards > 0 {
			deck.values, deck.weights = append(deck.values, e.Rows[row]), append(deck.weights, ways(int(cards)))
		}
	}
	return g.onePile(pile{deck, true}, counts)
}

// picks returns in how many ways count items come from so much of a pile.
func (g *Engine) picks(p pile, of weight, count int) weight {
	if !p.isDeck {
		return g.raise(of, count)
	}
	if uint64(count) > of.small {
		return weight{}
	}
	g.spend(int64(count))
	choices := one
	for taken := range count {
		choices = g.nextTerm(choices, one, int(of.small)-taken, taken+1)
	}
	return choices
}

func (g *Engine) onePile(p pile, counts *dist) *deal {
	lists := g.tuples([]*dist{counts}, model.ListValue)
	return &deal{piles: []pile{p}, counts: func() *dist { return lists }}
}

func fixedDeal(items []model.Value) *deal { return dealOnce(slice.Map(items, certain)) }

// dealOnce rolls each of some dice once. Like ones that stand together share a pile, and all that are sure make a deck that is dealt whole.
func dealOnce(dice []*dist) *deal {
	var counts []model.Value
	d, sure := new(deal), new(dist)
	for i, die := range dice {
		if len(die.values) == 1 {
			sure.values, sure.weights = append(sure.values, die.values[0]), append(sure.weights, one)
			sure.total = ways(len(sure.values))
			continue
		}
		if i == 0 || !slices.Equal(die.weights, dice[i-1].weights) || !sameRow(die.values, dice[i-1].values) {
			d.piles, counts = append(d.piles, pile{dist: die}), append(counts, model.IntValue(0))
		}
		counts[len(counts)-1].N++
	}
	if sure.values != nil {
		d.piles, counts = append(d.piles, pile{sure, true}), append(counts, model.IntValue(int64(len(sure.values))))
	}
	d.counts = func() *dist { return certain(model.ListValue(counts)) }
	return d
}

// pools returns every sorted list that a deal of dice can give.
func (g *Engine) pools(d *deal) *dist {
	return g.then(d.counts(), func(counts model.Value) *dist {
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
