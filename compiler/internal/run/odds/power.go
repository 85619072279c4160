package odds

import (
	"math/big"
	"math/bits"

	"github.com/tablec/tablec/compiler/internal/model"
)

// A distribution of Ints is a polynomial P, with the weight of each value as the coefficient of that power of x.
// The sum of n rolls is then Pⁿ.

// term is the coefficients at one power of x, of P and of x·P′.
type term struct {
	at       int
	p, slope int64
}

// maxDifferences is how many times sparsest multiplies by 1−x, each of which may double a coefficient.
const maxDifferences = 3

// termsOf returns the terms of a die, counted from the value first, if it is dense and has weights small enough for n rolls.
func (g *Engine) termsOf(die *dist, first int64, n int) []term {
	span := die.span() + die.lowest().N - first
	room := 62 - maxDifferences - 1 - int64(bits.Len64(uint64(product(span+maxDifferences, int64(n+1)))))
	if span > 16*int64(len(die.values)) {
		return nil
	}
	g.keep(len(die.values), 24)
	terms := make([]term, len(die.values))
	for i, v := range die.values {
		if die.weights[i].bits() > room {
			return nil
		}
		terms[i] = term{at: int(v.N - first), p: int64(die.weights[i].small)}
	}
	return terms
}

// sparsest multiplies by 1−x as often as leaves the fewest terms. A plain die of any size has just two after once.
func (g *Engine) sparsest(terms []term) (best []term, differences int) {
	best = terms
	for times := 1; times <= maxDifferences; times++ {
		g.spendEach(len(terms), 1)
		if terms = difference(terms); len(terms)+times < len(best)+differences {
			best, differences = terms, times
		}
	}
	return best, differences
}

func difference(terms []term) (result []term) {
	for _, t := range terms {
		shifted := term{t.at + 1, -t.p, -t.slope}
		if last := len(result) - 1; last >= 0 && result[last].at == t.at {
			t.p, t.slope, result = t.p+result[last].p, t.slope+result[last].slope, result[:last]
		}
		if t.p != 0 || t.slope != 0 {
			result = append(result, t)
		}
		result = append(result, shifted)
	}
	return result
}

// power returns the distribution of the sum of n rolls.
func (g *Engine) power(e model.Expr, die *dist, n int) *dist {
	switch {
	case n == 0:
		return certain(model.Zero(die.lowest().Kind))
	case n == 1:
		return die
	case die.span() > 16*int64(len(die.values)):
		sum := die
		for range n - 1 {
			sum = g.add(e, sum, die)
		}
		return sum
	}
	checkSums(e, die, n)
	count, words := product(die.span()-1, int64(n))+1, powerWords(die.total, n)
	g.afford(product(count, weightSize(words)) / bytesPerStep)
	if terms := g.termsOf(die, die.lowest().N, n); terms != nil {
		for i := range terms {
			terms[i].slope = int64(terms[i].at) * terms[i].p
		}
		terms, _ = g.sparsest(terms)
		steps, half := product(count, int64(len(terms)+1)*(1+words/wordOpsPerStep)), product(count, words)/2+1
		if steps < 2*multiplySteps(half, half)+8*count {
			g.spend(steps)
			return g.recurrence(die, n, terms, g.newDense(int(count), words))
		}
	}
	half := g.power(e, die, n/2)
	if n%2 == 0 {
		return g.add(e, half, half)
	}
	return g.add(e, half, g.add(e, half, die))
}

// checkSums stops if n rolls of a die of Ints can overflow.
func checkSums(e model.Expr, die *dist, n int) {
	for _, end := range [...]model.Value{die.lowest(), die.highest()} {
		_, err := model.Arithmetic(model.Mul, end, model.IntValue(int64(n)), false)
		stopOn(err, e)
	}
}

// recurrence is J. C. P. Miller's: it fills in Q = Pⁿ a coefficient at a time, from P·Q′ = n·P′·Q.
// The terms may have both sides multiplied by a power of 1−x, to make them fewer.
func (g *Engine) recurrence(die *dist, n int, terms []term, result *dist) *dist {
	q := make([]weight, cap(result.values))
	q[0] = g.raise(die.weights[0], n)
	var sum signedSum
	var room, divisor, quotient, rest big.Int
	for k := 1; k < len(q); k++ {
		sum.reset()
		for _, t := range terms[1:] {
			if t.at > k {
				break
			}
			sum.add(q[k-t.at].in(&room), int64(n)*t.slope-int64(k-t.at)*t.p)
		}
		quotient.QuoRem(sum.result(), divisor.SetInt64(int64(k)*terms[0].p), &rest)
		q[k] = copyOf(&quotient)
	}
	for k, w := range q {
		result.append(die.lowest().N*int64(n)+int64(k), w)
	}
	result.total = g.raise(die.total, n)
	return result
}

// signedSum adds up small multiples of big numbers.
type signedSum struct{ sum, factor, term big.Int }

func (s *signedSum) reset() { s.sum.SetInt64(0) }

func (s *signedSum) add(x *big.Int, times int64) { s.addTo(&s.sum, x, times) }

func (s *signedSum) addTo(sum, x *big.Int, times int64) {
	switch times {
	case 1:
		sum.Add(sum, x)
	case -1:
		sum.Sub(sum, x)
	default:
		sum.Add(sum, s.term.Mul(x, s.factor.SetInt64(times)))
	}
}

func (s *signedSum) result() *big.Int { return &s.sum }

// series adds to a tally, for each n, the sum of n rolls and offset, with its weights multiplied by factors[n].
func (g *Engine) series(e model.Expr, t *tally, factors []weight, die *dist, offset model.Value) {
	most, used := len(factors)-1, 0
	for _, factor := range factors {
		if !factor.isZero() {
			used++
		}
	}
	low, high := min(die.lowest().N, 0), max(die.highest().N, 0)
	if offset.Kind == model.Int && 8*used > most && uint64(high-low) <= 16*uint64(len(die.values)) {
		if terms := g.termsOf(die, low, 1); terms != nil {
			sums := g.horner(factors, terms, int(-low), int(high-low), powerWords(die.total, most))
			for i := range sums {
				if sums[i].Sign() != 0 {
					t.add(model.IntValue(offset.N+low*int64(most)+int64(i)), weightOf(&sums[i]), one)
				}
			}
			return
		}
	}
	for n, factor := range factors {
		if !factor.isZero() {
			sum := g.power(e, die, n)
			for i, v := range sum.values {
				t.add(g.sumOf(e, v, offset), sum.weights[i], factor)
			}
		}
	}
}

// horner returns the coefficients of Σ factors[n]·Pⁿ, lowest first, by Horner's rule. One roll spans the values from
// −under to reach−under.
func (g *Engine) horner(factors []weight, terms []term, under, reach int, words int64) []big.Int {
	most := len(factors) - 1
	count := most*reach + 1
	for _, factor := range factors {
		words = max(words, factor.words())
	}
	terms, differences := g.sparsest(terms)
	g.keep(2*count, weightSize(words))
	g.spend(product(product(int64(count), int64(most)), int64(len(terms)+differences)*(wordOpsPerStep/2+words)) / (2 * wordOpsPerStep))
	sums, next := bigSlab(count, words+1), bigSlab(count, words+1)
	var work signedSum
	sums[0].Set(factors[most].in(&g.scratch[0]))
	for rolls := 1; rolls <= most; rolls++ {
		size := rolls*reach + 1
		for k := range size {
			next[k].SetInt64(0)
		}
		for _, t := range terms {
			for k := range min(size-reach, size-t.at) {
				work.addTo(&next[k+t.at], &sums[k], t.p)
			}
		}
		for range differences {
			for k := 1; k < size; k++ {
				next[k].Add(&next[k], &next[k-1])
			}
		}
		zero := &next[rolls*under]
		zero.Add(zero, factors[most-rolls].in(&g.scratch[0]))
		sums, next = next, sums
	}
	return sums
}

// bigSlab returns zeros that can grow to so many words without allocating.
func bigSlab(count int, words int64) []big.Int {
	width := int(words) * 64 / bits.UintSize
	numbers, room := make([]big.Int, count), make([]big.Word, count*width)
	for i := range numbers {
		numbers[i].SetBits(room[i*width : i*width : (i+1)*width])
	}
	return numbers
}
