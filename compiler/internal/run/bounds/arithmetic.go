package bounds

import (
	"math"

	"github.com/tablec/tablec/compiler/internal/model"
)

func (w *walker) unary(e *model.Unary, x Value) Value {
	switch e.Op {
	case model.Not:
		return truth(x.CanBe(true), x.CanBe(false))
	case model.Mix:
		return mixedOf(x, Value{}, Value{})
	case model.IsNumber:
		return x.is(asNumber)
	case model.Number:
		return w.number(e, x)
	case model.Widen:
		return x.widened()
	case model.Floor, model.Ceil:
		return Between(rounded(x.least, e.Op == model.Ceil), rounded(x.most, e.Op == model.Ceil)).from(x, x)
	case model.Neg:
		return w.negated(e, x)
	case model.Abs:
		zero := w.Exactly(model.Zero(x.Kind))
		return x.compared(model.Ge, zero).Union(w.negated(e, x.compared(model.Lt, zero)))
	}
	panic(model.UnknownNode(e))
}

func (w *walker) negated(e model.Expr, x Value) Value {
	if x.IsNever() {
		return x
	}
	result, _ := arithmetic(model.Mul, w.Exactly(minusOne(x.Kind)), x)
	if x.Low == math.MinInt64 || x.Kind == model.Fraction && x.Low < 0 && x.numerator() == math.MaxInt64 {
		w.mayFail(e, Overflow, x.openEnded())
	}
	return result
}

func minusOne(kind model.Kind) model.Value {
	if kind == model.Fraction {
		return model.FractionValue(-1, 1)
	}
	return model.IntValue(-1)
}

func (w *walker) binary(e *model.Binary, x, y Value) Value {
	switch e.Op {
	case model.Div:
		if y.canBeZero() {
			w.mayFail(e, DivisionByZero, false)
		}
		y = y.withoutZero()
		if !w.learn(e.Y, y) {
			return Value{}
		}
		return w.checked(e, e.Op, x, y)
	case model.Mod:
		if y.canBeZero() {
			w.mayFail(e, DivisionByZero, false)
		}
		y = y.compared(model.Ne, Between(0, 0))
		if !w.learn(e.Y, y) {
			return Value{}
		}
		return modulo(x, y)
	case model.Add, model.Sub, model.Mul:
		return w.checked(e, e.Op, x, y)
	case model.Min:
		return x.compared(model.Le, y).Union(y.compared(model.Le, x))
	case model.Max:
		return x.compared(model.Ge, y).Union(y.compared(model.Ge, x))
	case model.Shift:
		moved, _ := intArithmetic(model.Add, x, y)
		return clamped(moved, Any(e.Typ))
	case model.In:
		w.spend(y.Most, 1, y.Open)
		return contains(x, y, e.Y)
	case model.Eq, model.Ne, model.Lt, model.Le, model.Gt, model.Ge:
		return truth(!x.compared(opposite(e.Op), y).IsNever(), !x.compared(e.Op, y).IsNever())
	}
	panic(model.UnknownNode(e))
}

func modulo(x, y Value) Value {
	if x.Low >= 0 && x.High < y.Low {
		return x
	}
	if x.isSingle() && y.isSingle() {
		rest, _ := (&model.Binary{Op: model.Mod}).Apply(model.IntValue(x.Low), model.IntValue(y.Low))
		return Between(rest.N, rest.N)
	}
	return Between(min(y.Low, -1)+1, max(y.High, 1)-1).from(y, y)
}

// clamped moves the numbers that are past either end of a range to that end.
func clamped(v, to Value) Value {
	ranges := v.Ranges()
	for i, r := range ranges {
		ranges[i] = model.Range{Low: min(max(r.Low, to.Low), to.High), High: min(max(r.High, to.Low), to.High)}
	}
	return to.withRanges(ranges)
}

// checked does Add, Sub, Mul or Div, and notes if the result may not fit.
func (w *walker) checked(e model.Expr, op model.Op, x, y Value) Value {
	result, fits := arithmetic(op, x, y)
	if !fits {
		w.mayFail(e, Overflow, x.openEnded() || y.openEnded())
	}
	return result
}

func arithmetic(op model.Op, x, y Value) (result Value, fits bool) {
	if x.Kind == model.Fraction {
		return fractionArithmetic(op, x, y)
	}
	return intArithmetic(op, x, y)
}

// summed returns the sums of from fewest to most such items, and reports whether each sum on the way fits.
func summed(item Value, kind model.Kind, fewest, most int64) (sum Value, fits bool) {
	if item.IsNever() {
		item = Between(0, 0)
		if kind == model.Fraction {
			item = item.widened()
		}
	}
	if kind == model.Int {
		if fewest == 1 && most == 1 {
			return item, true
		}
		sum, fits = intArithmetic(model.Mul, Between(item.Low, item.High), Between(fewest, most))
		return Between(sum.Low, sum.High).from(item, item), fits
	}
	sum, _ = fractionArithmetic(model.Mul, item, Between(fewest, most).widened())
	sum.den, sum.notZero = commonDenominator(item.den, most), false
	_, fits = fractionArithmetic(model.Add, sum.Union(Between(0, 0).widened()), item)
	return sum, fits
}

// opposite returns the comparison that holds just where op does not.
func opposite(op model.Op) model.Op {
	return [...]model.Op{model.Eq: model.Ne, model.Ne: model.Eq, model.Lt: model.Ge, model.Le: model.Gt, model.Gt: model.Le, model.Ge: model.Lt}[op]
}

// mirrored returns the comparison that says the same with its operands swapped.
func mirrored(op model.Op) model.Op {
	return [...]model.Op{model.Eq: model.Eq, model.Ne: model.Ne, model.Lt: model.Gt, model.Le: model.Ge, model.Gt: model.Lt, model.Ge: model.Le}[op]
}
