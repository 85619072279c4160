package odds

import (
	"math"
	"math/bits"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// value evaluates a node that does not roll.
func (g *Engine) value(n *node, frame []model.Value) model.Value {
	v := g.valueOpen(n, frame)
	g.refuseOpen(v, n.expr)
	return v
}

// valueOpen is value for a caller that can deal with an open number.
func (g *Engine) valueOpen(n *node, frame []model.Value) model.Value {
	g.spend(1)
	switch e := n.expr.(type) {
	case *model.Const:
		return e.Value
	case *model.Local:
		return frame[e.Slot]
	case *guess:
		return e.value
	case *model.Fail:
		stopOn(model.Faultf(diag.RuleFailed, "%s", e.Message), e)
	case *model.If:
		return g.valueOpen(n.branch(g.value(n.kids[0], frame)), frame)
	case *model.Binary:
		x := g.valueOpen(n.kids[0], frame)
		if decides(e.Op, x) {
			return x
		}
		return g.binary(e, x, g.valueOpen(n.kids[1], frame))
	case *model.Lookup:
		key, across := g.valueOpen(n.kids[0], frame), model.Value{}
		if e.Across != nil {
			across = g.valueOpen(n.kids[1], frame)
		}
		return g.lookup(e, key, across)
	case *model.Unary, *model.Field, *model.KeyOf, *model.Filled, *model.Has, *model.Fold, *answer:
		return g.unary(e, g.valueOpen(n.kids[0], frame))
	}
	return g.rollAny(n, frame).values[0]
}

// branch returns the side of an If that a condition takes.
func (n *node) branch(condition model.Value) *node {
	if condition.IsTrue() {
		return n.kids[1]
	}
	return n.kids[2]
}

// decides reports whether the left side of an operator is its result.
func decides(op model.Op, left model.Value) bool {
	return op == model.And && !left.IsTrue() || op == model.Or && left.IsTrue()
}

// unary applies an expression of one operand that rolls nothing itself.
func (g *Engine) unary(e model.Expr, x model.Value) (result model.Value) {
	var err error
	switch e := e.(type) {
	case *model.Unary:
		if isOpen(x) {
			return g.unaryOpen(e, x)
		}
		g.spend(4 * fractionSteps(x))
		result, err = e.Apply(x)
	case *model.Field:
		result = e.Apply(x)
	case *model.KeyOf:
		result = x.Key()
	case *model.Filled:
		result, err = e.Apply(x)
	case *model.Has:
		result = model.BoolValue(x.Kind != model.Empty)
	case *model.Fold:
		g.spend(2 * rowSize(x.Items()))
		result, err = e.Apply(x.Items())
	case *answer:
		result, err = e.read(x)
	}
	stopOn(err, e)
	return result
}

func (g *Engine) binary(e *model.Binary, x, y model.Value) model.Value {
	if isOpen(x) || isOpen(y) {
		return g.binaryOpen(e, e.Op, x, y)
	}
	if !isPlain(y.Kind) {
		g.spend(fractionSteps(x) + fractionSteps(y) + int64(len(y.Items())))
	}
	result, err := e.Apply(x, y)
	stopOn(err, e)
	return result
}

// sumOf adds two numbers on behalf of an expression.
func (g *Engine) sumOf(e model.Expr, x, y model.Value) model.Value {
	if isOpen(x) || isOpen(y) {
		return g.binaryOpen(e, model.Add, x, y)
	}
	g.spend(fractionSteps(x) + fractionSteps(y))
	sum, err := model.Arithmetic(model.Add, x, y, false)
	stopOn(err, e)
	return sum
}

// fractionSteps is what a value adds to the cost of arithmetic if it is a fraction.
func fractionSteps(v model.Value) int64 {
	switch {
	case v.Kind != model.Fraction:
		return 0
	case v.IsWide():
		return 20 + 8*divideSteps(int64(v.Rat().Num().BitLen()+v.Rat().Denom().BitLen())/64)
	case max(v.N, -v.N, v.D) > math.MaxInt32:
		return 30
	}
	return 2 + int64(bits.Len64(uint64(v.D)))/3
}

func (g *Engine) lookup(e *model.Lookup, key, across model.Value) model.Value {
	g.spend(4 + 4*(fractionSteps(key)+fractionSteps(across)))
	found, err := e.Table.Find(g.keyFor(e, e.Table.Key, key, false), g.keyFor(e, e.Table.Across, across, false))
	stopOn(err, e)
	return foundBy(found, key)
}
