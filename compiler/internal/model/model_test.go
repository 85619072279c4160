package model

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

var awkward = []int64{math.MinInt64, math.MinInt64 + 1, -1 << 32, -math.MaxInt32, -7, -1, 0, 1, 2, 6, math.MaxInt32, 1 << 31, 1 << 32, math.MaxInt64}

func exactly(op Op, x, y *big.Rat) *big.Rat {
	return map[Op]func(_, _, _ *big.Rat) *big.Rat{Add: (*big.Rat).Add, Sub: (*big.Rat).Sub, Mul: (*big.Rat).Mul, Div: (*big.Rat).Quo}[op](new(big.Rat), x, y)
}

func TestArithmeticIsExactOrOverflows(t *testing.T) {
	var ints, fractions []Value
	for _, n := range awkward {
		ints = append(ints, IntValue(n))
		for _, d := range []int64{1, 6, math.MaxInt32, math.MaxInt64} {
			fractions = append(fractions, FractionValue(n, d))
		}
	}
	for _, values := range [][]Value{ints, fractions} {
		for _, x := range values {
			for _, y := range values {
				if Compare(x, y) != x.Rat().Cmp(y.Rat()) {
					t.Errorf("%v and %v are in the wrong order", x.Rat(), y.Rat())
				}
				for _, op := range []Op{Add, Sub, Mul, Div} {
					if op == Div && (x.Kind == Int || y.N == 0) {
						continue
					}
					got, err := Arithmetic(op, x, y, false)
					want := exactly(op, x.Rat(), y.Rat())
					if fits := want.Num().IsInt64() && want.Denom().IsInt64(); fits != (err == nil) || fits && (got.N != want.Num().Int64() || got.Rat().Cmp(want) != 0) {
						t.Errorf("%v op %d %v = %v, %v; want %v", x.Rat(), op, y.Rat(), got, err, want)
					}
				}
			}
		}
	}
}

func TestSubtractAgreesWithSets(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	random := func() (ranges []Range) {
		for range r.IntN(5) {
			low := r.Int64N(30)
			ranges = append(ranges, [...]Range{{low, low + r.Int64N(6)}, {low, low}, {low, low + 3}, {NoLow, low / 4}, {low + 15, NoHigh}}[r.IntN(5)])
		}
		return ranges
	}
	has := func(ranges []Range, n int64) bool {
		return slices.ContainsFunc(ranges, func(r Range) bool { return r.Low <= n && n <= r.High })
	}
	for range 2000 {
		ranges, cut := random(), random()
		left := Subtract(ranges, cut)
		for n := int64(-2); n < 50; n++ {
			if has(left, n) != (has(ranges, n) && !has(cut, n)) || !slices.Equal(left, Union(left)) {
				t.Fatalf("%v less %v is %v", ranges, cut, left)
			}
		}
	}
}

func TestAnUnknownNodePanics(t *testing.T) {
	type forgotten struct{ Node }
	defer func() {
		if got := recover(); got != "unknown node *model.forgotten" {
			t.Errorf("got %v", got)
		}
	}()
	Children(&forgotten{})
}
