package golang

import (
	"math"

	"github.com/tablec/tablec/compiler/internal/model"
)

// bounds is what is known of a value before anything runs. For a list it describes each item,
// for dice their total, and for a row its key.
type bounds struct {
	low, high int64 // whole numbers that enclose a number
	den       int64 // the largest denominator; 1 for an int
	notZero   bool  // even if low and high allow zero

	fewest, most int64 // items in a list
	unsorted     bool

	work    int64 // the most steps that rolling dice can take
	canFail bool  // dice can fail to roll

	canBeEmpty bool // of an optional cell
}

func between(low, high int64) bounds { return bounds{low: low, high: high, den: 1} }

func anyNumber(kind model.Kind) bounds {
	b := between(math.MinInt64, math.MaxInt64)
	if kind == model.Fraction {
		b.den = math.MaxInt64
	}
	return b
}

func (g *generator) boundsOf(v model.Value) bounds {
	switch {
	case v.Kind == model.DiceKind:
		return g.diceOf(v.Dice()).bounds
	case v.Kind == model.List:
		b := between(0, 0)
		for i, item := range v.Items() {
			if i == 0 {
				b = g.boundsOf(item)
			}
			b = b.union(g.boundsOf(item))
		}
		return b.listOf(int64(len(v.Items())))
	case v.IsWide():
		return anyNumber(model.Fraction)
	case v.Kind == model.Fraction:
		whole, rest := v.N/v.D, v.N%v.D
		return bounds{low: whole + max(min(rest, 0), -1), high: whole + min(max(rest, 0), 1), den: v.D, notZero: v.N != 0}
	}
	return between(v.N, v.N)
}

// columnBounds covers every cell of a column, or of a matrix.
func (g *generator) columnBounds(t *model.Table, index int) bounds {
	column := t.Columns[index]
	b, known := g.columns[column]
	if known {
		return b
	}
	hasEmpty := false
	for _, row := range t.Rows {
		for _, cell := range cellsIn(t, row, index) {
			switch {
			case cell.Value.Kind == model.Empty:
				hasEmpty = true
			case known:
				b = b.union(g.boundsOf(cell.Value))
			default:
				b, known = g.boundsOf(cell.Value), true
			}
		}
	}
	b.canBeEmpty = hasEmpty
	g.columns[column] = b
	return b
}

// cellsIn returns the cells of a row that a column describes.
func cellsIn(t *model.Table, row model.Row, column int) []model.Cell {
	if t.Across != nil {
		return row.Cells
	}
	return row.Cells[column : column+1]
}

func (b bounds) union(c bounds) bounds {
	return bounds{
		low: min(b.low, c.low), high: max(b.high, c.high), den: max(b.den, c.den), notZero: !b.canBeZero() && !c.canBeZero(),
		fewest: min(b.fewest, c.fewest), most: max(b.most, c.most), unsorted: b.unsorted || c.unsorted,
		work: max(b.work, c.work), canFail: b.canFail || c.canFail,
	}
}

// within narrows the bounds. If nothing would be left, the code cannot be reached, and they stay as they are.
func (b bounds) within(low, high int64) bounds {
	if low, high = max(b.low, low), min(b.high, high); low <= high {
		b.low, b.high = low, high
	}
	return b
}

// listOf describes n such items, in no order.
func (b bounds) listOf(n int64) bounds {
	b.fewest, b.most, b.unsorted = n, n, true
	return b
}

func (b bounds) canBeZero() bool { return !b.notZero && b.low <= 0 && b.high >= 0 }

// size is the largest magnitude of the value.
func (b bounds) size() int64 { return max(capped(model.Sub, 0, b.low), b.high) }

// num is the largest magnitude of the numerator.
func (b bounds) num() int64 { return capped(model.Mul, b.size(), b.den) }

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

// arithmeticBounds bounds the result of Add, Sub, Mul or Div, and reports whether every step of working it out fits in 64 bits.
func arithmeticBounds(op model.Op, kind model.Kind, x, y bounds) (result bounds, fits bool) {
	if op == model.Div {
		op, y = model.Mul, y.reciprocal()
	}
	result, fits = bounds{low: math.MaxInt64, high: math.MinInt64, den: capped(model.Mul, x.den, y.den)}, true
	for _, a := range []int64{x.low, x.high} {
		for _, b := range []int64{y.low, y.high} {
			_, cornerFits := model.IntArithmetic(op, a, b)
			corner := capped(op, a, b)
			result.low, result.high, fits = min(result.low, corner), max(result.high, corner), fits && cornerFits
		}
	}
	result.notZero = op == model.Mul && !x.canBeZero() && !y.canBeZero()
	if kind == model.Fraction {
		fits = max(largestTerm(op, x, y), result.den) < math.MaxInt64
	}
	return result, fits
}

// largestTerm bounds the numerator of a sum, difference or product of fractions, before it is reduced.
func largestTerm(op model.Op, x, y bounds) int64 {
	if op == model.Mul {
		return capped(model.Mul, x.num(), y.num())
	}
	return capped(model.Add, capped(model.Mul, x.num(), y.den), capped(model.Mul, y.num(), x.den))
}

func (b bounds) reciprocal() bounds {
	r := bounds{low: -b.den, high: b.den, den: max(b.num(), 1), notZero: true}
	if b.low >= 0 {
		r.low = 0
	}
	return r
}

// summed bounds the sum of from fewest to most such values, and reports whether each sum on the way fits.
func (b bounds) summed(fewest, most int64) (sum bounds, fits bool) {
	sum, fits = arithmeticBounds(model.Mul, model.Int, b, between(fewest, most))
	sum.notZero = false
	return sum, fits
}
