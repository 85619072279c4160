package odds

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// combine applies an operator to two independent values, where it can without trying every pair.
func (g *Engine) combine(e *model.Binary, x, y *dist) *dist {
	switch {
	case isOpen(x.highest()) || isOpen(y.highest()):
	case isComparison(e.Op):
		return g.compare(e, x, y)
	case e.Op == model.Min || e.Op == model.Max:
		return g.extreme(e.Op, x, y)
	case (e.Op == model.Add || e.Op == model.Sub) && worthPacking(x, y):
		return g.convolve(e, e.Op, x, y)
	}
	return g.pairs(x, y, func(a, b model.Value) model.Value { return g.binary(e, a, b) })
}

func isComparison(op model.Op) bool { return model.Eq <= op && op <= model.Ge }

// add returns the distribution of the sum of two independent numbers.
func (g *Engine) add(e model.Expr, x, y *dist) *dist {
	if worthPacking(x, y) {
		return g.convolve(e, model.Add, x, y)
	}
	return g.pairs(x, y, func(a, b model.Value) model.Value { return g.sumOf(e, a, b) })
}

// split returns the weight of the values below v, and of those up to v.
func (g *Engine) split(d *dist, v model.Value) (under, upTo weight) {
	g.spend(int64(bits.Len(uint(len(d.values)))) * (1 + fractionSteps(v)) / 2)
	below := g.below(d)
	at, found := slices.BinarySearchFunc(d.values, v, model.Compare)
	if found {
		return below[at], below[at+1]
	}
	return below[at], below[at]
}

func (g *Engine) compare(e *model.Binary, x, y *dist) *dist {
	sign := int64(1)
	if len(x.values) > len(y.values) {
		x, y, sign = y, x, -1
	}
	var greater, notLess weight
	for i, v := range x.values {
		under, upTo := g.split(y, v)
		g.addProduct(&greater, x.weights[i], under)
		g.addProduct(&notLess, x.weights[i], upTo)
	}
	total := g.times(x.total, y.total)
	t := g.newTally(1)
	for order, w := range [...]weight{g.minus(total, notLess), g.minus(notLess, greater), greater} {
		if !w.isZero() {
			t.add(g.binary(e, model.IntValue(sign*int64(order-1)), model.IntValue(0)), w, one)
		}
	}
	return t.dist(total)
}

// extreme returns the distribution of the Min or the Max of two independent values.
func (g *Engine) extreme(op model.Op, x, y *dist) *dist {
	t := g.newTally(1)
	wins := func(d, other *dist, winsTies bool) {
		for i, v := range d.values {
			beaten, upTo := g.split(other, v)
			if winsTies == (op == model.Max) {
				beaten = upTo
			}
			if op == model.Min {
				beaten = g.minus(other.total, beaten)
			}
			if !beaten.isZero() {
				t.add(v, d.weights[i], beaten)
			}
		}
	}
	wins(x, y, true)
	wins(y, x, false)
	return t.dist(g.times(x.total, y.total))
}

// span returns how many whole numbers there are from the lowest value to the highest, or a number past any budget.
func (d *dist) span() int64 {
	if d.lowest().Kind != model.Int || isOpen(d.highest()) {
		return 1 << 40
	}
	return int64(min(uint64(d.highest().N-d.lowest().N), 1<<40)) + 1
}

func packedWords(x, y *dist) int64 { return (x.total.bits() + y.total.bits() + 63) / 64 }

func packingSteps(x, y *dist) int64 {
	words := packedWords(x, y)
	return multiplySteps(product(x.span(), words), product(y.span(), words)) + product(x.span()+y.span(), 2+4*words)
}

func worthPacking(x, y *dist) bool {
	pairs := int64(len(x.values)) * int64(len(y.values))
	return pairs > fewOutcomes && packingSteps(x, y) < product(pairs, 2+multiplySteps(x.total.words(), y.total.words()))
}

// convolve adds or subtracts Ints by Kronecker substitution: it lays out each side's weights as the digits of one huge
// number, and multiplies the two.
func (g *Engine) convolve(e model.Expr, op model.Op, x, y *dist) *dist {
	first, last := y.lowest(), y.highest()
	if op == model.Sub {
		first, last = last, first
	}
	low, err := model.Arithmetic(op, x.lowest(), first, false)
	stopOn(err, e)
	_, err = model.Arithmetic(op, x.highest(), last, false)
	stopOn(err, e)

	g.spend(packingSteps(x, y))
	count, words := int(x.span()+y.span()-1), packedWords(x, y)
	result := g.newDense(count, words)
	width := int(words) * 64 / bits.UintSize
	digits := new(big.Int).Mul(g.pack(x, x.lowest().N, width), g.pack(y, first.N, width)).Bits()
	for i := 0; i*width < len(digits); i++ {
		end := min((i+1)*width, len(digits))
		result.append(low.N+int64(i), copyOf(new(big.Int).SetBits(digits[i*width:end])))
	}
	result.total = g.times(x.total, y.total)
	return result
}

// pack places each weight by the distance of its value from first, in digits of width words.
func (g *Engine) pack(d *dist, first int64, width int) *big.Int {
	digits := make([]big.Word, int(d.span())*width)
	for i, v := range d.values {
		copy(digits[int(max(v.N-first, first-v.N))*width:], d.weights[i].in(&g.scratch[0]).Bits())
	}
	return new(big.Int).SetBits(digits)
}

// newDense returns room for count Ints with weights of so many words, to be appended in order.
func (g *Engine) newDense(count int, words int64) *dist {
	g.keep(count, valueBytes+weightSize(words))
	return &dist{values: make([]model.Value, 0, count), weights: make([]weight, 0, count)}
}

func (d *dist) append(n int64, w weight) {
	if !w.isZero() {
		d.values, d.weights = append(d.values, model.IntValue(n)), append(d.weights, w)
	}
}
