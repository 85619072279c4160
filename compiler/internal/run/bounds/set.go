package bounds

import (
	"math"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// mostPieces is how many intervals a set keeps apart, which is enough for d666. With more, its gaps are forgotten.
const mostPieces = 64

// Between returns the ints from low to high.
func Between(low, high int64) Value { return span(model.Int, low, high) }

func span(kind model.Kind, low, high int64) Value {
	if low > high {
		return Value{}
	}
	return Value{Kind: kind, Low: low, High: high}
}

func truth(canBeFalse, canBeTrue bool) Value {
	low, high := int64(1), int64(0)
	if canBeFalse {
		low = 0
	}
	if canBeTrue {
		high = 1
	}
	return span(model.Bool, low, high)
}

// CanBe reports whether a bool can have a value.
func (v Value) CanBe(b bool) bool {
	return v.Kind != model.Empty && (b && v.High == 1 || !b && v.Low == 0)
}

// Ranges returns the numbers or positions in the set, rising, in a new slice.
func (v Value) Ranges() []model.Range {
	switch {
	case v.Kind == model.Empty:
		return nil
	case v.pieces != nil:
		return slices.Clone(v.pieces)
	}
	return []model.Range{{Low: v.Low, High: v.High}}
}

// withRanges returns v with other numbers, which may be in any order.
func (v Value) withRanges(ranges []model.Range) Value {
	if len(ranges) == 0 {
		return Value{}
	}
	ranges = model.Union(ranges)
	v.Low, v.High, v.pieces = ranges[0].Low, ranges[len(ranges)-1].High, nil
	if len(ranges) > 1 && len(ranges) <= mostPieces {
		v.pieces = ranges
	}
	return v
}

// Within returns the part of a set from low to high. For a bool or an enum, those are positions from 0.
func (v Value) Within(low, high int64) Value {
	if v.Kind == model.Fraction {
		return v.Intersect(fractionsBetween(whole(low), whole(high), math.MaxInt64))
	}
	if low > high {
		return Value{}
	}
	return v.withRanges(model.Subtract(v.Ranges(), model.Subtract(v.Ranges(), []model.Range{{Low: low, High: high}})))
}

// Count returns how many values there are, or the largest int64 if they are more or are fractions.
func (v Value) Count() (count int64) {
	if v.Kind == model.Fraction && !v.isSingle() {
		return math.MaxInt64
	} else if v.Kind == model.Fraction {
		return 1
	}
	for _, r := range v.Ranges() {
		count = capped(model.Add, count, capped(model.Add, capped(model.Sub, r.High, r.Low), 1))
	}
	return count
}

// each yields the numbers or positions of a small set.
func (v Value) each(yield func(int64) bool) {
	for _, r := range v.Ranges() {
		for i := range r.High - r.Low + 1 {
			if !yield(r.Low + i) {
				return
			}
		}
	}
}

func (v Value) isSingle() bool {
	if v.Kind == model.Fraction {
		return v.least.Cmp(v.most) == 0
	}
	return v.Low == v.High
}

func (v Value) canBeZero() bool {
	if v.Kind == model.Fraction {
		return !v.notZero && v.least.Sign() <= 0 && v.most.Sign() >= 0
	}
	return !v.Within(0, 0).IsNever()
}

// compared returns the values of v for which "v op u" holds for some value of u.
func (v Value) compared(op model.Op, u Value) Value {
	switch {
	case v.Kind == model.Empty || u.Kind == model.Empty:
		return Value{}
	case op == model.Eq:
		return v.Intersect(u)
	case v.Kind == model.Mixed:
		return v.unequal(u)
	case v.Kind == model.Fraction:
		return v.comparedFraction(op, u)
	case op == model.Ne && u.isSingle():
		return v.withRanges(model.Subtract(v.Ranges(), u.Ranges()))
	case op == model.Lt && u.High == math.MinInt64, op == model.Gt && u.Low == math.MaxInt64:
		return Value{}
	case op == model.Lt:
		return v.Within(math.MinInt64, u.High-1)
	case op == model.Le:
		return v.Within(math.MinInt64, u.High)
	case op == model.Gt:
		return v.Within(u.Low+1, math.MaxInt64)
	case op == model.Ge:
		return v.Within(u.Low, math.MaxInt64)
	}
	return v
}

// capped does Add, Sub or Mul, and gives the nearest int64 to the result.
func capped(op model.Op, x, y int64) int64 {
	if result, fits := model.IntArithmetic(op, x, y); fits {
		return result
	}
	if op == model.Mul && (x < 0) != (y < 0) || op != model.Mul && x < 0 {
		return math.MinInt64
	}
	return math.MaxInt64
}

// intArithmetic does Add, Sub or Mul on every pair of ints, and reports whether all the results fit in 64 bits.
func intArithmetic(op model.Op, x, y Value) (result Value, fits bool) {
	xs, ys := x.Ranges(), y.Ranges()
	if op == model.Mul && y.isSingle() {
		xs = x.points()
	} else if op == model.Mul && x.isSingle() {
		ys = y.points()
	}
	if len(xs)*len(ys) > mostPieces {
		xs, ys = Between(x.Low, x.High).Ranges(), Between(y.Low, y.High).Ranges()
	}
	var ranges []model.Range
	fits = true
	for _, a := range xs {
		for _, b := range ys {
			r := model.Range{Low: math.MaxInt64, High: math.MinInt64}
			for _, corner := range [...][2]int64{{a.Low, b.Low}, {a.Low, b.High}, {a.High, b.Low}, {a.High, b.High}} {
				_, cornerFits := model.IntArithmetic(op, corner[0], corner[1])
				n := capped(op, corner[0], corner[1])
				r, fits = model.Range{Low: min(r.Low, n), High: max(r.High, n)}, fits && cornerFits
			}
			ranges = append(ranges, r)
		}
	}
	return Value{Kind: model.Int}.withRanges(ranges).from(x, y), fits
}

// points is Ranges with a range for each number of a small set, so that the tens of d66 keep their gaps.
func (v Value) points() (ranges []model.Range) {
	const few = 20
	if v.Count() > few {
		return v.Ranges()
	}
	for n := range v.each {
		ranges = append(ranges, model.Range{Low: n, High: n})
	}
	return ranges
}
