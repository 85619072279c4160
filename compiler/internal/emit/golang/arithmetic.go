package golang

import (
	"fmt"
	"math"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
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

// arithmetic does Add, Sub, Mul or Div, for the node e, on two values that are not both constants.
func (f *function) arithmetic(e model.Expr, op model.Op, x, y *value) *value {
	if op == model.Div {
		f.refuseZero(e, y)
	}
	how, kind := operationOf(op), x.kind
	switch canOverflow := f.facts.CanFail(e, bounds.Overflow); {
	case canOverflow && kind == model.Fraction:
		return f.checked(how.result, kind, f.compose(precPrimary, "%s.%s(%s)", x.as(precPrimary), how.checkedMethod, y))
	case canOverflow:
		return f.checked(how.result, kind, f.compose(precPrimary, "%s(%s, %s)", how.checked, x, y))
	case kind == model.Int:
		return f.infix(op, x, y).of(kind)
	}
	result := f.compose(precPrimary, "%s.%s(%s)", x.as(precPrimary), how.method, y).of(kind)
	if op == model.Mul {
		result.factors = x.text + ", " + y.text
	}
	return result
}

// infix writes Add, Sub or Mul on ints, which are known not to overflow.
func (f *function) infix(op model.Op, x, y *value) *value {
	if op != model.Mul && y.constant != nil && y.Low == 0 {
		return x
	}
	if op == model.Add && y.constant != nil && y.Low < 0 && y.Low > math.MinInt64 {
		op, y = model.Sub, f.integer(-y.Low)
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
func (f *function) checked(like string, kind model.Kind, call *value) *value {
	name := f.local(like)
	f.write(declaring(name), "%s, ok := %s", name, call)
	f.failIf(test("!ok"), model.NumberTooLarge)
	return variable(name, kind)
}

func (f *function) refuseZero(division model.Expr, divisor *value) {
	switch {
	case divisor.constant != nil && divisor.constant.N == 0:
		f.fail(model.DivisionByZero)
	case !f.facts.CanFail(division, bounds.DivisionByZero):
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
	return f.ratio(e, f.expr(top), f.expr(bottom))
}

func (f *function) ratio(e model.Expr, x, y *value) *value {
	fraction := model.Type{Kind: model.Fraction}
	widen := func(v *value) *value {
		if v.constant != nil {
			return f.constant(model.FractionValue(v.Low, 1), fraction)
		}
		return f.compose(precPrimary, "asFraction(%s)", v).of(model.Fraction)
	}
	if x.constant != nil && y.constant != nil {
		result, err := model.Arithmetic(model.Div, *widen(x).constant, *widen(y).constant, false)
		return f.folded(result, err, fraction)
	}
	if f.facts.CanFail(e, bounds.Overflow) {
		return f.arithmetic(e, model.Div, widen(x), widen(y))
	}
	f.refuseZero(e, y)
	v := f.compose(precPrimary, "reduce(%s, %s)", x, y).of(model.Fraction)
	if y.Low > 0 {
		v.unreduced = fmt.Sprintf("(Fraction{%s, %s})", x, y)
	}
	return v
}

// wholeQuotient writes floor or ceil of a division of two ints with no fraction between, or returns nil for any other expression.
func (f *function) wholeQuotient(e *model.Unary) *value {
	top, bottom, ok := wholeOperands(e.X)
	if !ok || e.Op != model.Floor && e.Op != model.Ceil {
		return nil
	}
	x, y := f.expr(top), f.expr(bottom)
	if x.constant != nil && y.constant != nil || f.facts.CanFail(e.X, bounds.Overflow) {
		return f.applyUnary(e, f.ratio(e.X, x, y))
	}
	f.refuseZero(e.X, y)
	switch {
	case e.Op == model.Ceil:
		return f.compose(precPrimary, "ceilDiv(%s, %s)", x, y)
	case x.Low < 0 || y.Low < 0:
		return f.compose(precPrimary, "floorDiv(%s, %s)", x, y)
	}
	f.tellApart(x, y)
	return f.compose(precMul, "%s / %s", x.as(precMul), y.as(precUnary))
}

func (f *function) modulo(e *model.Binary, x, y *value) *value {
	f.refuseZero(e, y)
	if x.Low < 0 || y.Low < 0 {
		return f.compose(precPrimary, "floorMod(%s, %s)", x, y)
	}
	f.tellApart(x, y)
	return f.compose(precMul, "%s %% %s", x.as(precMul), y.as(precUnary))
}

// round does Floor or Ceil.
func (f *function) round(op model.Op, x *value) *value {
	method, ofProduct := "Floor", "floorProduct"
	if op == model.Ceil {
		method, ofProduct = "Ceil", "ceilProduct"
	}
	v := f.compose(precPrimary, "%s.%s()", x, method)
	if x.factors != "" {
		v.text = ofProduct + "(" + x.factors + ")"
	}
	return v
}

// changeSign does Neg or Abs.
func (f *function) changeSign(e *model.Unary, x *value) *value {
	if e.Op == model.Abs && x.Low >= 0 {
		return x
	}
	switch {
	case !f.facts.CanFail(e, bounds.Overflow):
	case x.kind == model.Int:
		f.failIf(test("%s == math.MinInt", f.reusable(x, "n")), model.NumberTooLarge)
	default:
		f.failIf(test("%s.num == math.MinInt", f.reusable(x, "n")), model.NumberTooLarge)
	}
	switch {
	case x.kind == model.Fraction && e.Op == model.Abs:
		return f.compose(precPrimary, "%s.absolute()", x)
	case x.kind == model.Fraction:
		return f.compose(precPrimary, "%s.negated()", x)
	case e.Op == model.Abs:
		return f.compose(precPrimary, "absInt(%s)", x)
	}
	return f.compose(precUnary, "-%s", x.as(precPrimary))
}

// extreme does Min or Max.
func (f *function) extreme(op model.Op, x, y *value) *value {
	name, method := "min", "atMost"
	if op == model.Max {
		name, method = "max", "atLeast"
	}
	if x.kind == model.Fraction {
		return f.compose(precPrimary, "%s.%s(%s)", x.as(precPrimary), method, y)
	}
	return f.compose(precPrimary, "%s(%s, %s)", name, x, y)
}
