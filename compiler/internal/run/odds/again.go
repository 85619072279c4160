package odds

import (
	"sync"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// sorting is a roll's outcomes parted by the test of an Again. Both parts have the total of the whole, and either may be empty.
type sorting struct {
	again, stop *dist
	either      *dist
}

const endlessRerolls = "this can go on for ever, since no roll passes its test"

func (g *Engine) rollAgain(e *model.Again, n *node, frame []model.Value) *dist {
	if e.Op == model.Pool {
		return g.pools(g.dealAgain(e, n, frame))
	}
	if e.Most == nil {
		kept := g.sortRolls(e, n, 1, frame).stop
		if len(kept.values) == 0 {
			stopOn(model.Faultf(diag.Limit, endlessRerolls), e)
		}
		return g.given(kept)
	}
	limits := g.counts(e, g.roll(n.kids[0], frame))
	rolls := g.sortRolls(e, n, limits.highest().N, frame)
	return g.then(limits, func(most model.Value) *dist {
		if e.Op == model.Sum {
			return g.explode(e, rolls, int(most.N))
		}
		return g.reroll(rolls, int(most.N))
	})
}

// sortRolls rolls the body of an Again, and tests each outcome unless no extra roll is allowed.
func (g *Engine) sortRolls(e *model.Again, n *node, most int64, frame []model.Value) sorting {
	body, test := g.roll(n.kids[len(n.kids)-2], frame), n.kids[len(n.kids)-1]
	if most == 0 {
		return sorting{again: &dist{total: body.total}, stop: body, either: body}
	}
	t := g.newTally(2)
	t.distinct = true
	for i, v := range body.values {
		frame[e.Slot] = v
		verdicts := g.roll(test, frame)
		factor := t.spread(body.weights[i], verdicts.total)
		for j, verdict := range verdicts.values {
			t.addRow([]model.Value{v, verdict}, verdicts.weights[j], factor)
		}
	}
	total := g.times(body.total, t.scale)
	rolls := sorting{again: &dist{total: total}, stop: &dist{total: total}, either: body}
	for i, w := range t.weights {
		part := rolls.stop
		if t.row(i)[1].IsTrue() {
			part = rolls.again
		}
		part.values, part.weights = append(part.values, t.row(i)[0]), append(part.weights, w)
	}
	return rolls
}

// mass returns the sum of the weights, which in a part of a distribution is less than its total.
func (g *Engine) mass(part *dist) weight { return g.below(part)[len(part.weights)] }

// given returns a part of a distribution as a whole one: the odds once it is known that the outcome is in that part.
func (g *Engine) given(part *dist) *dist {
	return &dist{values: part.values, weights: part.weights, total: g.mass(part)}
}

// reroll returns the last roll: one that failed the test, or else the one after all the rerolls.
func (g *Engine) reroll(rolls sorting, most int) *dist {
	total := g.raise(rolls.stop.total, most)
	allPass := g.raise(g.mass(rolls.again), most)
	t := g.newTally(1)
	if !allPass.isZero() {
		t.mix(allPass, rolls.either)
	}
	if someFails := g.minus(total, allPass); !someFails.isZero() {
		t.mix(someFails, g.given(rolls.stop))
	}
	return t.dist(total)
}

// explode returns the sum of a chain, built from its last roll backwards.
func (g *Engine) explode(e model.Expr, rolls sorting, most int) *dist {
	sum := rolls.either
	if len(rolls.again.values) == 0 {
		return sum
	}
	for range most {
		t := g.newTally(1)
		t.mix(one, rolls.stop)
		t.mix(one, g.add(e, rolls.again, sum))
		sum = t.dist(one)
		g.freed += t.bytes
	}
	return sum
}

// chains is a pool with extra rolls.
type chains struct {
	rolls         sorting
	count, limits *dist // of chains, and of extra rolls in each
}

// dealAgain describes a pool with extra rolls as two plain pools: the rolls that pass the test, and those that don't.
// Once it is known how many there are of each, they are independent.
func (g *Engine) dealAgain(e *model.Again, n *node, frame []model.Value) *deal {
	c := &chains{count: g.counts(e, g.roll(n.kids[0], frame)), limits: g.counts(e, g.roll(n.kids[1], frame))}
	if c.count.highest().N == 0 {
		return fixedDeal(nil)
	}
	c.rolls = g.sortRolls(e, n, c.limits.highest().N, frame)
	if len(c.rolls.again.values) == 0 {
		return g.onePile(pile{dist: c.rolls.either}, c.count)
	}
	d := &deal{piles: []pile{{dist: g.given(c.rolls.again)}}, chains: c}
	if len(c.rolls.stop.values) > 0 {
		d.piles = append(d.piles, pile{dist: g.given(c.rolls.stop)})
	}
	d.counts = sync.OnceValue(func() *dist { return g.chainCounts(e, c, len(d.piles)) })
	return d
}

// chainCounts adds up the two numbers as the digits of one, with the rolls that don't pass as the last digit.
func (g *Engine) chainCounts(e model.Expr, c *chains, piles int) *dist {
	base, passes, fails, total := c.count.highest().N+1, g.mass(c.rolls.again), g.mass(c.rolls.stop), c.rolls.stop.total
	packed := g.then(c.limits, func(limit model.Value) *dist {
		most := int(limit.N)
		single := g.newDense(most+2, powerWords(total, most+1))
		for extra := range most + 1 {
			single.append(int64(extra)*base+1, g.times(g.times(g.raise(passes, extra), fails), g.raise(total, most-extra)))
		}
		single.append((limit.N+1)*base, g.raise(passes, most+1))
		single.total = g.raise(total, most+1)
		return g.sumRepeats(e, c.count, single)
	})
	return g.each(packed, func(v model.Value) model.Value {
		return model.ListValue([]model.Value{model.IntValue(v.N / base), model.IntValue(v.N % base)}[:piles])
	})
}
