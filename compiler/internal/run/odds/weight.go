package odds

import (
	"math/big"
	"math/bits"
)

// weight is a count of ways, of any size. Most fit in 64 bits, and those never allocate.
type weight struct {
	small uint64
	big   *big.Int // set only past 64 bits
}

var one = weight{small: 1}

func ways(n int) weight { return weight{small: uint64(n)} }

// weightOf keeps n.
func weightOf(n *big.Int) weight {
	if n.IsUint64() {
		return weight{small: n.Uint64()}
	}
	return weight{big: n}
}

// copyOf does not keep n.
func copyOf(n *big.Int) weight {
	if n.IsUint64() {
		return weight{small: n.Uint64()}
	}
	return weight{big: new(big.Int).Set(n)}
}

// in returns w as a big.Int that must not be changed, using room if w is small.
func (w weight) in(room *big.Int) *big.Int {
	if w.big != nil {
		return w.big
	}
	return room.SetUint64(w.small)
}

func (w weight) int() *big.Int { return w.in(new(big.Int)) }

func (w weight) isZero() bool { return w == weight{} }

func (w weight) bits() int64 {
	if w.big != nil {
		return int64(w.big.BitLen())
	}
	return int64(bits.Len64(w.small))
}

func (w weight) words() int64 {
	if w.big == nil {
		return 1
	}
	return (w.bits() + 63) / 64
}

// addProduct adds a×b to a sum in place. The sum must have grown from zero by this alone, so that it shares no memory.
func (g *Engine) addProduct(sum *weight, a, b weight) {
	if sum.big == nil && a.big == nil && b.big == nil {
		high, low := bits.Mul64(a.small, b.small)
		if total, carry := bits.Add64(sum.small, low, 0); high|carry == 0 {
			sum.small = total
			return
		}
	}
	g.spend(multiplySteps(a.words(), b.words()) + sum.words()/wordOpsPerStep)
	term := g.scratch[0].Mul(a.in(&g.scratch[1]), b.in(&g.scratch[2]))
	if sum.big != nil {
		sum.big.Add(sum.big, term)
		return
	}
	*sum = copyOf(term.Add(term, sum.in(&g.scratch[1])))
	g.keep(1, weightSize(sum.words()))
}

func (g *Engine) times(a, b weight) (result weight) {
	switch one {
	case a:
		return b
	case b:
		return a
	}
	g.addProduct(&result, a, b)
	return result
}

func (g *Engine) plus(a, b weight) (sum weight) {
	g.addProduct(&sum, a, one)
	g.addProduct(&sum, b, one)
	return sum
}

// minus needs a ≥ b.
func (g *Engine) minus(a, b weight) weight {
	if a.big == nil {
		return weight{small: a.small - b.small}
	}
	g.keep(1, weightSize(a.words()))
	return weightOf(new(big.Int).Sub(a.big, b.in(&g.scratch[0])))
}

// over needs b to divide a.
func (g *Engine) over(a, b weight) weight {
	if a.big == nil {
		return weight{small: a.small / b.small}
	}
	g.spend(4 + 2*multiplySteps(a.words()-b.words()+1, b.words()))
	return weightOf(new(big.Int).Quo(a.big, b.in(&g.scratch[0])))
}

func (g *Engine) gcd(a, b weight) weight {
	if a.big == nil && b.big == nil {
		x, y := a.small, b.small
		for y != 0 {
			x, y = y, x%y
		}
		return weight{small: x}
	}
	g.spend(multiplySteps(a.words(), b.words()) + 4*divideSteps(min(a.words(), b.words())))
	return weightOf(new(big.Int).GCD(nil, nil, a.in(&g.scratch[0]), b.in(&g.scratch[1])))
}

func (g *Engine) raise(base weight, n int) weight {
	result := one
	for bit := bits.Len(uint(n)) - 1; bit >= 0; bit-- {
		result = g.times(result, result)
		if n>>bit&1 == 1 {
			result = g.times(result, base)
		}
	}
	return result
}

// nextTerm takes a term of a binomial expansion to the next: it returns term × factor × up / down.
func (g *Engine) nextTerm(term, factor weight, up, down int) weight {
	return g.over(g.times(term, g.times(factor, ways(up))), ways(down))
}
