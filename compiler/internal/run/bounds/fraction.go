package bounds

import (
	"math"
	"math/big"

	"github.com/tablec/tablec/compiler/internal/model"
)

func whole(n int64) *big.Rat { return new(big.Rat).SetInt64(n) }

func minRat(a, b *big.Rat) *big.Rat {
	if a.Cmp(b) > 0 {
		return b
	}
	return a
}

func maxRat(a, b *big.Rat) *big.Rat {
	if a.Cmp(b) < 0 {
		return b
	}
	return a
}

// rounded returns the nearest int64 to the floor or the ceiling of r.
func rounded(r *big.Rat, up bool) int64 {
	n, rest := new(big.Int).DivMod(r.Num(), r.Denom(), new(big.Int))
	if up && rest.Sign() != 0 {
		n.Add(n, big.NewInt(1))
	}
	switch {
	case n.IsInt64():
		return n.Int64()
	case n.Sign() < 0:
		return math.MinInt64
	}
	return math.MaxInt64
}

// fractionsBetween returns the fractions from least to most whose denominators are den or less.
func fractionsBetween(least, most *big.Rat, den int64) Value {
	if least.Cmp(most) > 0 {
		return Value{}
	}
	v := Value{Kind: model.Fraction, Low: rounded(least, false), High: rounded(most, true), least: least, most: most, den: den}
	// An end whose terms pass 64 bits moves out to a whole number, so that the terms stay short.
	if model.RatValue(least).IsWide() {
		v.least = whole(v.Low)
	}
	if model.RatValue(most).IsWide() {
		v.most = whole(v.High)
	}
	return v
}

// Fractions returns the fractions from least to most whose denominators are den or less.
func Fractions(least, most *big.Rat, den int64) Value { return fractionsBetween(least, most, den) }

// widened returns ints as fractions.
func (v Value) widened() Value {
	fractions := fractionsBetween(whole(v.Low), whole(v.High), 1).from(v, v)
	fractions.notZero = !v.canBeZero()
	return fractions
}

func (v Value) withoutZero() Value {
	if v.Kind == model.Empty {
		return v
	}
	least, most := v.least, v.most
	if least.Sign() == 0 {
		least = big.NewRat(1, v.den)
	}
	if most.Sign() == 0 {
		most = big.NewRat(-1, v.den)
	}
	rest := fractionsBetween(least, most, v.den).from(v, v)
	rest.notZero = true
	return rest
}

// comparedFraction is compared, for any operator but Eq. An interval keeps its ends, so < narrows much as <= does.
func (v Value) comparedFraction(op model.Op, u Value) Value {
	edge := u.least
	switch op {
	case model.Lt, model.Le:
		edge = u.most
		v = v.Intersect(fractionsBetween(whole(math.MinInt64), edge, math.MaxInt64))
	case model.Gt, model.Ge:
		v = v.Intersect(fractionsBetween(edge, whole(math.MaxInt64), math.MaxInt64))
	default:
		if !u.isSingle() {
			return v
		}
	}
	switch {
	case op == model.Le || op == model.Ge || v.IsNever():
	case v.isSingle() && v.least.Cmp(edge) == 0:
		return Value{}
	case edge.Sign() == 0:
		return v.withoutZero()
	}
	return v
}

// numerator bounds the magnitude of a fraction's numerator.
func (v Value) numerator() int64 {
	size := maxRat(new(big.Rat).Neg(v.least), v.most)
	return rounded(new(big.Rat).Mul(size, whole(v.den)), true)
}

// reciprocal returns 1/v, for a v that is not zero.
func (v Value) reciprocal() Value {
	least, most := whole(-v.den), whole(v.den)
	if v.least.Sign() == v.most.Sign() {
		least, most = new(big.Rat).Inv(v.most), new(big.Rat).Inv(v.least)
	}
	inverse := fractionsBetween(least, most, max(v.numerator(), 1)).from(v, v)
	inverse.notZero = true
	return inverse
}

// fractionArithmetic does Add, Sub, Mul or Div by what is not zero. It reports whether the terms of every
// result fit in 64 bits even before they are reduced, which is what unchecked generated code needs.
func fractionArithmetic(op model.Op, x, y Value) (result Value, fits bool) {
	if op == model.Div {
		result, fits = fractionArithmetic(model.Mul, x, y.reciprocal())
		// A ratio of whole numbers has no larger terms than they, unless the lowest int changes its sign.
		return result, fits || x.den == 1 && y.den == 1 && (y.Low >= 0 || min(x.Low, y.Low) > math.MinInt64)
	}
	apply, largest := (*big.Rat).Mul, capped(model.Mul, x.numerator(), y.numerator())
	if op != model.Mul {
		apply, largest = (*big.Rat).Add, capped(model.Add, capped(model.Mul, x.numerator(), y.den), capped(model.Mul, y.numerator(), x.den))
	}
	if op == model.Sub {
		apply = (*big.Rat).Sub
	}
	least := apply(new(big.Rat), x.least, y.least)
	most := least
	for _, corner := range [...][2]*big.Rat{{x.least, y.most}, {x.most, y.least}, {x.most, y.most}} {
		r := apply(new(big.Rat), corner[0], corner[1])
		least, most = minRat(least, r), maxRat(most, r)
	}
	den := capped(model.Mul, x.den, y.den)
	result = fractionsBetween(least, most, den).from(x, y)
	result.notZero = op == model.Mul && !x.canBeZero() && !y.canBeZero()
	return result, max(largest, den) < math.MaxInt64
}

// commonDenominator bounds the denominator of a sum of n fractions whose own are den or less.
func commonDenominator(den, n int64) int64 {
	power, multiple := int64(1), int64(1)
	for range min(n, 64) {
		power = capped(model.Mul, power, den)
	}
	for d := int64(2); d <= den && multiple < math.MaxInt64; d++ {
		multiple = capped(model.Mul, multiple, model.FractionValue(multiple, d).D)
	}
	return min(power, multiple)
}
