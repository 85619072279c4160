package odds

import (
	"math/bits"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// dist is a distribution: distinct values, rising, each with a weight above zero. Nothing changes its outcomes once it is made.
type dist struct {
	values  []model.Value
	weights []weight
	total   weight
	running []weight // cumulative weights, which Engine.below fills in when first asked
}

// certain returns the distribution of a value that is sure.
func certain(v model.Value) *dist {
	together := &struct {
		dist
		value  [1]model.Value
		weight [1]weight
	}{value: [1]model.Value{v}, weight: [1]weight{one}}
	together.dist = dist{values: together.value[:], weights: together.weight[:], total: one}
	return &together.dist
}

func (d *dist) lowest() model.Value  { return d.values[0] }
func (d *dist) highest() model.Value { return d.values[len(d.values)-1] }

// below returns, for each position and the one past the end, the weight of the values before it.
func (g *Engine) below(d *dist) []weight {
	if d.running == nil {
		g.keep(len(d.weights), weightBytes)
		running := make([]weight, len(d.weights)+1)
		for i, w := range d.weights {
			running[i+1] = g.plus(running[i], w)
		}
		d.running = running
	}
	return d.running
}

// reduced returns the same odds in the smallest weights.
func (g *Engine) reduced(d *dist) *dist {
	g.spendEach(len(d.weights), 2)
	divisor := d.total
	for _, w := range slices.Backward(d.weights) { // the last rounds of a loop have the fewest factors
		divisor = g.gcd(divisor, w)
		if divisor == one {
			return d
		}
	}
	weights := make([]weight, len(d.weights))
	for i, w := range d.weights {
		weights[i] = g.over(w, divisor)
	}
	return &dist{values: d.values, weights: weights, total: g.over(d.total, divisor)}
}

// tally adds up the weights of equal rows.
type tally struct {
	rowSet
	g       *Engine
	weights []weight
	scale   weight // what all weights have been multiplied by, so that distributions with different totals can be mixed
}

func (g *Engine) newTally(width int) tally {
	return tally{rowSet: rowSet{width: width}, g: g, scale: one}
}

// addRow adds a×b to the weight of a row, whatever the scale, and returns its number.
func (t *tally) addRow(row []model.Value, a, b weight) int {
	i, isNew := t.number(t.g, row)
	if isNew {
		if len(t.weights) == cap(t.weights) {
			t.weights = slices.Grow(t.weights, max(4, len(t.weights)))
		}
		t.weights = append(t.weights, weight{})
		if t.count > fewOutcomes && !t.distinct {
			t.bytes += t.g.keep(int(rowSize(row))-len(row), valueBytes)
		}
	}
	t.g.addProduct(&t.weights[i], a, b)
	return i
}

func (t *tally) add(v model.Value, a, b weight) { t.addRow([]model.Value{v}, a, b) }

// spread prepares to mix in a distribution with some total, which comes about in w ways. It raises the scale to a
// multiple of that total, and returns the factor for the distribution's weights.
func (t *tally) spread(w, total weight) weight {
	g := t.g
	if total == one {
		return g.times(w, t.scale)
	}
	common := g.gcd(t.scale, total)
	share := g.over(t.scale, common)
	if factor := g.over(total, common); factor != one {
		g.spendEach(len(t.weights), 1)
		for i, old := range t.weights {
			t.weights[i] = weight{}
			g.addProduct(&t.weights[i], old, factor)
		}
		t.scale = g.times(t.scale, factor)
	}
	return g.times(w, share)
}

// mix adds a distribution that comes about in w ways.
func (t *tally) mix(w weight, d *dist) {
	factor := t.spread(w, d.total)
	for i := range d.values {
		t.addRow(d.values[i:i+1], d.weights[i], factor)
	}
}

// unsorted returns the rows in the order that they came. total is the sum of the ways that were added.
func (t *tally) unsorted(total weight) *dist {
	return &dist{values: t.values, weights: t.weights, total: t.g.times(total, t.scale)}
}

// dist is unsorted for a tally of single values, put in order.
func (t *tally) dist(total weight) *dist { return t.g.sorted(t.unsorted(total)) }

func (g *Engine) sorted(d *dist) *dist {
	if slices.IsSortedFunc(d.values, model.Compare) {
		return d
	}
	g.spend(rowSize(d.values) * int64(bits.Len(uint(len(d.values)))) / 2)
	order := make([]int32, len(d.values))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return model.Compare(d.values[a], d.values[b]) })
	result := &dist{values: make([]model.Value, len(order)), weights: make([]weight, len(order)), total: d.total}
	for to, from := range order {
		result.values[to], result.weights[to] = d.values[from], d.weights[from]
	}
	return result
}

// each returns the distribution of a function of a value.
func (g *Engine) each(d *dist, f func(model.Value) model.Value) *dist {
	if len(d.values) == 1 && d.total == one {
		g.spend(2)
		return certain(f(d.values[0]))
	}
	t := g.newTally(1)
	for i, v := range d.values {
		t.add(f(v), d.weights[i], one)
	}
	return t.dist(d.total)
}

// then returns the distribution of a roll that depends on an earlier one.
func (g *Engine) then(d *dist, next func(model.Value) *dist) *dist {
	if len(d.values) == 1 && d.total == one {
		return next(d.values[0])
	}
	t := g.newTally(1)
	for i, v := range d.values {
		t.mix(d.weights[i], next(v))
	}
	return t.dist(d.total)
}

// pairs returns the distribution of a function of two independent values.
func (g *Engine) pairs(x, y *dist, f func(a, b model.Value) model.Value) *dist {
	return g.sorted(g.pairsInOrder(x, y, f))
}

// pairsInOrder is pairs with the results in the order that they come.
func (g *Engine) pairsInOrder(x, y *dist, f func(a, b model.Value) model.Value) *dist {
	g.afford(product(int64(len(x.values)), int64(len(y.values))))
	t := g.newTally(1)
	for i, a := range x.values {
		for j, b := range y.values {
			t.add(f(a, b), x.weights[i], y.weights[j])
		}
	}
	return t.unsorted(g.times(x.total, y.total))
}

// combinations visits every choice of one position in each of some independent distributions, and returns their total.
func (g *Engine) combinations(parts []*dist, visit func(positions []int, w weight)) (total weight) {
	count, total := int64(1), one
	for _, part := range parts {
		count, total = product(count, int64(len(part.weights))), g.times(total, part.total)
	}
	g.afford(product(count, int64(len(parts))))
	positions := make([]int, len(parts))
	for range count {
		g.spend(1 + int64(len(parts))/2)
		w := one
		for i, part := range parts {
			w = g.times(w, part.weights[positions[i]])
		}
		visit(positions, w)
		for i := len(parts) - 1; i >= 0; i-- {
			positions[i]++
			if positions[i] < len(parts[i].weights) {
				break
			}
			positions[i] = 0
		}
	}
	return total
}
