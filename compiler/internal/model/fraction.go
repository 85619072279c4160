package model

import (
	"cmp"
	"math"
	"math/big"
)

// FractionValue returns num/den in lowest terms. den must be above 0.
func FractionValue(num, den int64) Value {
	divisor, rest := den, num%den
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	divisor = max(divisor, -divisor)
	return Value{Kind: Fraction, N: num / divisor, D: den / divisor}
}

// RatValue returns r as a Fraction, a wide one if need be. It keeps r.
func RatValue(r *big.Rat) Value {
	if r.Num().IsInt64() && r.Denom().IsInt64() {
		return Value{Kind: Fraction, N: r.Num().Int64(), D: r.Denom().Int64()}
	}
	return Value{Kind: Fraction, more: &more{wide: r}}
}

// IsWide reports whether v is a Fraction past 64 bits, whose N and D are 0. Exact odds can be;
// a procedure never sees one.
func (v Value) IsWide() bool { return v.Kind == Fraction && v.D == 0 }

// Rat returns an Int or a Fraction as a big.Rat. The caller must not change it.
func (v Value) Rat() *big.Rat {
	switch {
	case v.Kind == Int:
		return new(big.Rat).SetInt64(v.N)
	case v.IsWide():
		return v.more.wide
	}
	return big.NewRat(v.N, v.D)
}

// small reports whether products of a fraction's terms, and sums of two such, fit in 64 bits.
func (v Value) small() bool {
	return v.D != 0 && v.D <= math.MaxInt32 && v.N <= math.MaxInt32 && v.N >= -math.MaxInt32
}

func compareFractions(a, b Value) int {
	if a.small() && b.small() {
		return cmp.Compare(a.N*b.D, b.N*a.D)
	}
	return a.Rat().Cmp(b.Rat())
}

// fractionArithmetic does Add, Sub, Mul or Div. The divisor is not zero.
func fractionArithmetic(op Op, a, b Value) Value {
	if !a.small() || !b.small() {
		result := new(big.Rat)
		switch op {
		case Add:
			result.Add(a.Rat(), b.Rat())
		case Sub:
			result.Sub(a.Rat(), b.Rat())
		case Mul:
			result.Mul(a.Rat(), b.Rat())
		default:
			result.Quo(a.Rat(), b.Rat())
		}
		return RatValue(result)
	}
	switch {
	case op == Add:
		return FractionValue(a.N*b.D+b.N*a.D, a.D*b.D)
	case op == Sub:
		return FractionValue(a.N*b.D-b.N*a.D, a.D*b.D)
	case op == Mul:
		return FractionValue(a.N*b.N, a.D*b.D)
	case b.N < 0:
		return FractionValue(-a.N*b.D, a.D*-b.N)
	}
	return FractionValue(a.N*b.D, a.D*b.N)
}

func roundFraction(v Value, up bool) (Value, error) {
	r := v.Rat()
	whole, rest := new(big.Int).DivMod(r.Num(), r.Denom(), new(big.Int))
	if up && rest.Sign() != 0 {
		whole.Add(whole, big.NewInt(1))
	}
	if !whole.IsInt64() {
		return Value{}, overflow()
	}
	return IntValue(whole.Int64()), nil
}
