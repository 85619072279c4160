package odds

import "github.com/tablec/tablec/compiler/internal/model"

// throwKey names a throw of dice whose faces are consecutive numbers.
type throwKey struct {
	sides, count int
	low          int64
	explode      bool
	keep         model.Keep
}

func (g *Engine) throw(e *model.Throw, counts *dist) *dist {
	if e.Keep.Rule == model.KeepAll && len(counts.values) > 1 {
		return g.sumRepeats(e, counts, g.throwOf(e, 1, model.Keep{}))
	}
	return g.then(counts, func(count model.Value) *dist { return g.throwOf(e, int(count.N), e.Keep) })
}

// variableThrow takes the distributions of the node's operands.
func (g *Engine) variableThrow(e *model.VariableThrow, operands []*dist) *dist {
	sides, kept := certain(model.Value{}), certain(model.Value{})
	if e.Sides != nil {
		sides = operands[1]
	}
	if e.Kept != nil {
		kept = operands[len(operands)-1]
	}
	return g.then(sides, func(sides model.Value) *dist {
		return g.then(kept, func(kept model.Value) *dist {
			throw, err := e.Fixed(sides.N, kept.N)
			stopOn(err, e)
			return g.throw(throw, g.counts(e, operands[0]))
		})
	})
}

func (g *Engine) throwOf(e *model.Throw, count int, keep model.Keep) *dist {
	if e.Die.Faces != nil {
		return g.throwAfresh(e, count, keep)
	}
	key := throwKey{e.Die.Sides, count, e.Die.Low, e.Die.Explode, keep}
	if g.throws[key] == nil {
		g.throws[key] = g.throwAfresh(e, count, keep)
	}
	return g.throws[key]
}

func (g *Engine) throwAfresh(e *model.Throw, count int, keep model.Keep) *dist {
	switch kept, _ := keep.Of(count); {
	case kept == 0:
		return certain(model.IntValue(0))
	case count == 1 && e.Die.Explode:
		return g.exploding(g.faces(e.Die))
	case count == 1:
		return g.faces(e.Die)
	}
	return g.sumKept(e, g.throwOf(e, 1, model.Keep{}), count, keep)
}

// sumKept returns the distribution of the sum of those of count rolls that are kept.
func (g *Engine) sumKept(e model.Expr, die *dist, count int, keep model.Keep) *dist {
	kept, highest := keep.Of(count)
	switch kept {
	case 0, count:
		return g.power(e, die, kept)
	case 1:
		return g.best(die, count, highest)
	}
	return g.keepSome(e, die, count, kept, highest)
}

func (g *Engine) faces(die model.Die) *dist {
	if die.Faces != nil {
		t := g.newTally(1)
		for _, face := range die.Faces {
			t.add(model.IntValue(face), one, one)
		}
		return t.dist(ways(die.Sides))
	}
	d := g.newDense(die.Sides, 1)
	for i := range die.Sides {
		d.append(die.Face(i), one)
	}
	d.total = ways(die.Sides)
	return d
}

func (g *Engine) exploding(die *dist) *dist {
	g.afford(int64(len(die.values)) * model.MaxExplosions * (valueBytes + weightBytes) / bytesPerStep)
	t, top := g.newTally(1), len(die.values)-1
	for explosions := range model.MaxExplosions + 1 {
		stops := die.values[:top]
		if explosions == model.MaxExplosions {
			stops = die.values
		}
		factor := g.times(g.raise(die.weights[top], explosions), g.raise(die.total, model.MaxExplosions-explosions))
		for i, face := range stops {
			t.add(model.IntValue(int64(explosions)*die.highest().N+face.N), die.weights[i], factor)
		}
	}
	return t.dist(g.raise(die.total, model.MaxExplosions+1))
}

// sumRepeats returns the distribution of the sum of a varying number of rolls. True counts as 1.
func (g *Engine) sumRepeats(e model.Expr, counts, die *dist) *dist {
	die = g.numbers(die)
	most := int(counts.highest().N)
	if powerWords(die.total, most) > 1 {
		die = g.reduced(die)
	}
	if len(counts.values) == 1 {
		return g.then(counts, func(model.Value) *dist { return g.power(e, die, most) })
	}
	g.keep(most, weightBytes)
	factors := make([]weight, most+1)
	for i, count := range counts.values {
		factors[count.N] = g.times(counts.weights[i], g.raise(die.total, most-int(count.N)))
	}
	t := g.newTally(1)
	g.series(e, &t, factors, die, model.Zero(die.lowest().Kind))
	return t.dist(g.times(counts.total, g.raise(die.total, most)))
}

// numbers turns Bools into 0 and 1.
func (g *Engine) numbers(d *dist) *dist {
	if d.lowest().Kind != model.Bool {
		return d
	}
	return g.each(d, func(v model.Value) model.Value { return model.IntValue(v.N) })
}

// fromWorst returns the position of the value that has rank others worse than it.
func (d *dist) fromWorst(rank int, highestIsBest bool) int {
	if highestIsBest {
		return rank
	}
	return len(d.values) - 1 - rank
}

// best returns the distribution of the highest or the lowest of count rolls.
func (g *Engine) best(die *dist, count int, highest bool) *dist {
	g.keep(len(die.values), weightBytes+2*bytesPerStep)
	weights := make([]weight, len(die.values))
	var noBetter, allWorse weight
	for rank := range die.values {
		i := die.fromWorst(rank, highest)
		noBetter = g.plus(noBetter, die.weights[i])
		allNoBetter := g.raise(noBetter, count)
		weights[i], allWorse = g.minus(allNoBetter, allWorse), allNoBetter
	}
	return &dist{values: die.values, weights: weights, total: allWorse}
}

// keepSome returns the distribution of the sum of the best kept of count rolls. It branches on the face of the worst die
// that is kept: the sum is kept times that face, and what the dice that beat it have over it.
func (g *Engine) keepSome(e model.Expr, die *dist, count, kept int, highest bool) *dist {
	g.afford(product(int64(len(die.values)), int64(len(die.values)*kept)) / 2)
	t := g.newTally(1)
	var worse weight
	for rank := range die.values {
		i := die.fromWorst(rank, highest)
		face, from, to := die.values[i].N, 0, i
		if highest {
			from, to = i+1, len(die.values)
		}
		factors, offset := g.waysToBeat(count, kept, die.weights[i], worse), model.IntValue(int64(kept)*face)
		worse = g.plus(worse, die.weights[i])
		if from == to {
			t.add(offset, factors[0], one)
			continue
		}
		margins := &dist{values: make([]model.Value, to-from), weights: die.weights[from:to], total: die.total}
		for j, better := range die.values[from:to] {
			margins.values[j] = model.IntValue(better.N - face)
		}
		g.series(e, &t, factors, margins, offset)
	}
	return t.dist(g.raise(die.total, count))
}

// waysToBeat counts the throws in which some face is the worst die kept. For each n below kept, it returns the ways to
// pick the n dice that beat that face, times the ways for the others to show it or a worse one, of which all the worse
// must be dropped. equal is the weight of the face on one die, and worse that of all the worse faces.
func (g *Engine) waysToBeat(count, kept int, equal, worse weight) []weight {
	g.spendEach(kept, 8)
	dropped, either := count-kept, g.plus(equal, worse)
	factors := make([]weight, kept)
	// For a number of other dice: allowed counts the ways in which at most `dropped` are worse, and full exactly that many.
	allowed, full := g.raise(either, dropped), g.raise(worse, dropped)
	for rest := dropped + 1; rest <= count; rest++ {
		allowed = g.minus(g.times(allowed, either), g.times(full, worse))
		full = g.nextTerm(full, equal, rest, rest-dropped)
		factors[count-rest] = allowed
	}
	choices := one
	for n := range factors {
		factors[n] = g.times(factors[n], choices)
		choices = g.nextTerm(choices, one, count-n, n+1)
	}
	return factors
}
