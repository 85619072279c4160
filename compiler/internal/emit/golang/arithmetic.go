package golang

import (
	"math"

	"github.com/tablec/tablec/compiler/internal/model"
)

// operation is how Add, Sub, Mul or Div is written.
type operation struct {
	symbol        string
	prec          precedence
	result        string // a name for a variable that holds it
	checked       string
	method        string // on fractions
	checkedMethod string
}

func operationOf(op model.Op) operation {
	return [...]operation{
		model.Add: {"+", precAdd, "sum", "checkedAdd", "plus", "checkedPlus"},
		model.Sub: {"-", precAdd, "difference", "checkedSub", "minus", "checkedMinus"},
		model.Mul: {"*", precMul, "product", "checkedMul", "times", "checkedTimes"},
		model.Div: {result: "quotient", method: "over", checkedMethod: "checkedOver"},
	}[op]
}

// arithmetic does Add, Sub, Mul or Div on two values that are not both constants.
func (f *function) arithmetic(op model.Op, x, y *value) *value {
	if op == model.Div {
		f.refuseZero(y)
	}
	how, kind := operationOf(op), x.kind
	b, fits := arithmeticBounds(op, kind, x.bounds, y.bounds)
	switch {
	case !fits && kind == model.Fraction:
		return f.checked(how.result, f.compose(precPrimary, "%s.%s(%s)", x.as(precPrimary), how.checkedMethod, y)).with(kind, b)
	case !fits:
		return f.checked(how.result, f.compose(precPrimary, "%s(%s, %s)", how.checked, x, y)).with(kind, b)
	}
	if kind == model.Fraction {
		result := f.compose(precPrimary, "%s.%s(%s)", x.as(precPrimary), how.method, y).with(kind, b)
		if op == model.Mul {
			result.factors = x.text + ", " + y.text
		}
		return result
	}
	return f.infix(op, x, y).with(kind, b)
}

// infix writes Add, Sub or Mul on ints, which are known not to overflow.
func (f *function) infix(op model.Op, x, y *value) *value {
	if op != model.Mul && y.constant != nil && y.low == 0 {
		return x
	}
	if op == model.Add && y.constant != nil && y.low < 0 && y.low > math.MinInt64 {
		op, y = model.Sub, f.integer(-y.low)
	}
	how := operationOf(op)
	right := how.prec + 1
	switch {
	case op == model.Sub:
		f.tellApart(x, y)
	case op == model.Add && x.constant == nil:
		// Sums may be regrouped, since ints wrap around, so long as no two constants meet.
		right = how.prec
	}
	return f.compose(how.prec, "%s %s %s", x.as(how.prec), how.symbol, y.as(right))
}

// tellApart renames the first of two operands that are written alike, which linters would take for a slip.
func (f *function) tellApart(x, y *value) {
	if x.text == y.text {
		f.store(x, f.local("first"))
	}
}

// checked makes a call that returns a number and whether it fits, and fails if it does not.
func (f *function) checked(like string, call *value) *value {
	name := f.local(like)
	f.write(declaring(name), "%s, ok := %s", name, call)
	f.failIf(test("!ok"), model.NumberTooLarge)
	return &value{text: name, prec: precPrimary}
}

func (f *function) refuseZero(divisor *value) {
	switch {
	case !divisor.canBeZero():
	case divisor.constant != nil:
		f.fail(model.DivisionByZero)
	case divisor.kind == model.Fraction:
		f.failIf(test("%s.num == 0", f.reusable(divisor, "divisor")), model.DivisionByZero)
	default:
		f.failIf(f.compare(model.Eq, f.reusable(divisor, "divisor"), f.integer(0)), model.DivisionByZero)
	}
}

// wholeOperands returns the two sides of a division, if both are whole numbers.
func wholeOperands(e model.Expr) (x, y model.Expr, ok bool) {
	division, ok := e.(*model.Binary)
	if !ok || division.Op != model.Div {
		return nil, nil, false
	}
	x, y = asWhole(division.X), asWhole(division.Y)
	return x, y, x != nil && y != nil
}

// asWhole returns the int that a fraction was made from, or nil.
func asWhole(e model.Expr) model.Expr {
	switch e := e.(type) {
	case *model.Unary:
		if e.Op == model.Widen {
			return e.X
		}
	case *model.Const:
		if e.Value.D == 1 {
			return &model.Const{Node: model.Node{Typ: model.Type{Kind: model.Int}}, Value: model.IntValue(e.Value.N)}
		}
	}
	return nil
}

// wholeRatio writes a division of two ints, or returns nil for any other expression.
func (f *function) wholeRatio(e *model.Binary) *value {
	top, bottom, ok := wholeOperands(e)
	if !ok {
		return nil
	}
	return f.ratio(f.expr(top), f.expr(bottom))
}

func (f *function) ratio(x, y *value) *value {
	fraction := model.Type{Kind: model.Fraction}
	widen := func(v *value) *value {
		if v.constant != nil {
			return f.constant(model.FractionValue(v.low, 1), fraction)
		}
		return f.compose(precPrimary, "asFraction(%s)", v).with(model.Fraction, v.bounds)
	}
	if x.constant != nil && y.constant != nil {
		result, err := model.Arithmetic(model.Div, *widen(x).constant, *widen(y).constant, false)
		return f.folded(result, err, fraction)
	}
	if !divisible(x, y) {
		return f.arithmetic(model.Div, widen(x), widen(y))
	}
	f.refuseZero(y)
	b, _ := arithmeticBounds(model.Div, model.Fraction, x.bounds, y.bounds)
	return f.compose(precPrimary, "reduce(%s, %s)", x, y).with(model.Fraction, b)
}

// divisible reports whether the lowest terms of a ratio of ints must fit. Only a change of sign can make them overflow.
func divisible(x, y *value) bool { return y.low >= 0 || min(x.low, y.low) > math.MinInt64 }

// wholeQuotient writes floor or ceil of a division of two ints with no fraction between, or returns nil for any other expression.
func (f *function) wholeQuotient(e *model.Unary) *value {
	top, bottom, ok := wholeOperands(e.X)
	if !ok || e.Op != model.Floor && e.Op != model.Ceil {
		return nil
	}
	x, y := f.expr(top), f.expr(bottom)
	if x.constant != nil && y.constant != nil || !divisible(x, y) {
		return f.applyUnary(e, f.ratio(x, y))
	}
	f.refuseZero(y)
	b, _ := arithmeticBounds(model.Div, model.Fraction, x.bounds, y.bounds)
	b = between(b.low, b.high)
	switch {
	case e.Op == model.Ceil:
		return f.compose(precPrimary, "ceilDiv(%s, %s)", x, y).with(model.Int, b)
	case x.low < 0 || y.low < 0:
		return f.compose(precPrimary, "floorDiv(%s, %s)", x, y).with(model.Int, b)
	}
	f.tellApart(x, y)
	return f.compose(precMul, "%s / %s", x.as(precMul), y.as(precUnary)).with(model.Int, between(0, x.high/max(y.low, 1)))
}

// round does Floor or Ceil.
func (f *function) round(op model.Op, x *value) *value {
	method, ofProduct := "Floor", "floorProduct"
	if op == model.Ceil {
		method, ofProduct = "Ceil", "ceilProduct"
	}
	v := f.compose(precPrimary, "%s.%s()", x, method).with(model.Int, between(x.low, x.high))
	if x.factors != "" {
		v.text = ofProduct + "(" + x.factors + ")"
	}
	return v
}

// changeSign does Neg or Abs.
func (f *function) changeSign(op model.Op, x *value) *value {
	if op == model.Abs && x.low >= 0 {
		return x
	}
	switch {
	case x.kind == model.Int && x.low == math.MinInt64:
		f.failIf(test("%s == math.MinInt", f.reusable(x, "n")), model.NumberTooLarge)
	case x.kind == model.Fraction && x.low < 0 && x.num() == math.MaxInt64:
		f.failIf(test("%s.num == math.MinInt", f.reusable(x, "n")), model.NumberTooLarge)
	}
	b := bounds{low: capped(model.Sub, 0, x.high), high: capped(model.Sub, 0, x.low), den: x.den, notZero: !x.canBeZero()}
	if op == model.Abs {
		b.low, b.high = 0, x.size()
	}
	switch {
	case x.kind == model.Fraction && op == model.Abs:
		return f.compose(precPrimary, "%s.absolute()", x).with(x.kind, b)
	case x.kind == model.Fraction:
		return f.compose(precPrimary, "%s.negated()", x).with(x.kind, b)
	case op == model.Abs:
		return f.compose(precPrimary, "absInt(%s)", x).with(x.kind, b)
	}
	return f.compose(precUnary, "-%s", x.as(precPrimary)).with(x.kind, b)
}

// extreme does Min or Max.
func (f *function) extreme(op model.Op, x, y *value) *value {
	b := x.union(y.bounds)
	name, method := "min", "atMost"
	if op == model.Min {
		b.high = min(x.high, y.high)
	} else {
		name, method, b.low = "max", "atLeast", max(x.low, y.low)
	}
	if x.kind == model.Fraction {
		return f.compose(precPrimary, "%s.%s(%s)", x.as(precPrimary), method, y).with(x.kind, b)
	}
	return f.compose(precPrimary, "%s(%s, %s)", name, x, y).with(x.kind, b)
}
