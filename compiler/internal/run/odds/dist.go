package odds

import (
	"math"
	"math/big"

	"github.com/tablec/tablec/compiler/internal/model"
)

// Dist is a distribution, as whole weights that add up to Total, with Rest if there is one. It is for one goroutine.
type Dist struct {
	Outcomes []Outcome
	Total    *big.Int
	// Rest is nil unless there is no end to the outcomes. It is then the weight of all that are not listed, under 1/10,000 of Total.
	Rest *big.Int
	// RestBelow is how much of the Rest lies below the numbers that are listed.
	RestBelow *big.Int

	mean    *big.Rat
	fields  []*Dist // of Records with a Rest
	divisor *divisor
}

// Outcome is a value and its weight, which is above zero.
type Outcome struct {
	Value  model.Value
	Weight *big.Int
}

// P returns the probability of the outcome at a position.
func (d *Dist) P(i int) *big.Rat { return d.Share(d.Outcomes[i].Weight) }

// Share returns a weight, such as the sum of several outcomes' weights, over Total. It is much quicker than SetFrac.
func (d *Dist) Share(weight *big.Int) *big.Rat {
	if d.divisor == nil {
		d.divisor = newDivisor(d.Total)
	}
	return d.divisor.divide(weight)
}

// Mean returns the mean of numbers, or the probability that a Bool is true. It covers the Rest too.
// It is nil for other values, and for a Rest that has been rounded.
func (d *Dist) Mean() *big.Rat {
	if d.mean == nil && d.Rest == nil {
		numbers := &dist{total: weightOf(d.Total)}
		for _, outcome := range d.Outcomes {
			if kind := outcome.Value.Kind; kind != model.Int && kind != model.Bool && kind != model.Fraction {
				return nil
			}
			numbers.values, numbers.weights = append(numbers.values, outcome.Value), append(numbers.weights, weightOf(outcome.Weight))
		}
		d.mean = unlimited().mean(numbers).Rat()
	}
	return d.mean
}

// Field returns the distribution of one field of Records. Unlike their sum over Outcomes, it takes in the Rest.
func (d *Dist) Field(field int) *Dist {
	if d.fields != nil {
		return d.fields[field]
	}
	g := unlimited()
	t := g.newTally(1)
	for _, outcome := range d.Outcomes {
		t.add(outcome.Value.Items()[field], weightOf(outcome.Weight), one)
	}
	return g.publish(t.dist(weightOf(d.Total)))
}

// unlimited returns an engine for work that publish has charged for.
func unlimited() *Engine { return &Engine{budget: &model.Budget{Left: math.MaxInt64}} }

// publish charges for what callers go on to do, too: finding means, and printing each weight in lowest terms.
func (g *Engine) publish(d *dist) *Dist {
	g.keep(len(d.values), valueBytes+8)
	g.spendEach(len(d.values), divideSteps(d.total.words()))
	result := &Dist{Outcomes: make([]Outcome, len(d.values)), Total: d.total.int()}
	for i, w := range g.bigInts(d.weights) {
		result.Outcomes[i] = Outcome{d.values[i], w}
	}
	g.chargeMeans(d.values)
	return result
}

// bigInts converts weights. Neighbours that are equal share one number.
func (g *Engine) bigInts(weights []weight) []*big.Int {
	numbers := make([]*big.Int, len(weights))
	for i, w := range weights {
		if i > 0 && w == weights[i-1] {
			numbers[i] = numbers[i-1]
		} else {
			g.keep(1, 40)
			numbers[i] = w.int()
		}
	}
	return numbers
}

// chargeMeans spends what the mean of some values, or of each field of theirs, will take. That is next to nothing
// unless they are fractions with many denominators.
func (g *Engine) chargeMeans(values []model.Value) {
	if values[0].Kind != model.Record {
		g.spendEach(len(values), 2*(g.commonDenominator(values).words()-1))
		return
	}
	field := make([]model.Value, len(values))
	for at := range values[0].Items() {
		for i, v := range values {
			field[i] = v.Items()[at]
		}
		g.spend(int64(len(values)) / 2)
		g.chargeMeans(field)
	}
}

func (g *Engine) commonDenominator(values []model.Value) weight {
	common := one
	for _, v := range values {
		if _, _, under := parts(v); under != one {
			common = g.times(common, g.over(under, g.gcd(common, under)))
		}
	}
	return common
}

// mean returns the mean of numbers or Bools as a Fraction.
func (g *Engine) mean(d *dist) model.Value {
	// The values are brought over one denominator, so that only the last step needs a greatest common divisor.
	common := g.commonDenominator(d.values)
	var gains, losses weight
	for i, v := range d.values {
		sum := &gains
		negative, size, under := parts(v)
		if negative {
			sum = &losses
		}
		g.addProduct(sum, d.weights[i], g.times(size, g.over(common, under)))
	}
	total := g.times(d.total, common)
	g.spendEach(len(d.values), 1)
	if max(gains.bits(), losses.bits(), total.bits()) < 64 {
		return model.FractionValue(int64(gains.small)-int64(losses.small), int64(total.small))
	}
	g.spend(4 * divideSteps(total.words()))
	return model.RatValue(new(big.Rat).SetFrac(new(big.Int).Sub(gains.int(), losses.int()), total.int()))
}

// parts returns the sign, numerator and denominator of a number.
func parts(v model.Value) (negative bool, size, under weight) {
	if v.IsWide() || v.N == math.MinInt64 {
		r := v.Rat()
		return r.Sign() < 0, weightOf(new(big.Int).Abs(r.Num())), weightOf(r.Denom())
	}
	return v.N < 0, weight{small: uint64(max(v.N, -v.N))}, weight{small: uint64(max(v.D, 1))}
}
