package check

import (
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

func (s *scope) unary(e *syntax.Unary) model.Expr {
	if e.Op == model.Not {
		return s.apply(e, e.Op, s.as(e.X, boolType))
	}
	return s.apply(e, e.Op, s.number(e.X))
}

// apply makes a Unary that keeps the type of its operand. A negative number stays a constant.
func (s *scope) apply(e syntax.Expr, op model.Op, x model.Expr) model.Expr {
	if x == nil {
		return nil
	}
	unary := &model.Unary{Node: s.node(e, model.Type{Kind: x.Type().Kind}), Op: op, X: x, Wide: s.setting == inFormula}
	if known, ok := x.(*model.Const); ok && op == model.Neg {
		if value, err := unary.Apply(known.Value); err == nil {
			return s.constant(e, unary.Typ, value)
		}
	}
	return unary
}

func (s *scope) join(e syntax.Expr, op model.Op, t model.Type, x, y model.Expr) model.Expr {
	if x == nil || y == nil {
		return nil
	}
	t.Chance = false
	return &model.Binary{Node: s.node(e, t), Op: op, X: x, Y: y, Wide: s.setting == inFormula}
}

func (s *scope) binary(e *syntax.Binary) model.Expr {
	switch e.Op {
	case model.And, model.Or:
		return s.join(e, e.Op, boolType, s.as(e.X, boolType), s.as(e.Y, boolType))
	case model.Add, model.Sub, model.Mul, model.Div:
		return s.arithmetic(e)
	case model.In:
		return s.membership(e)
	}
	return s.comparison(e)
}

func (s *scope) arithmetic(e *syntax.Binary) model.Expr {
	x, y := s.number(e.X), s.number(e.Y)
	if x == nil || y == nil {
		return nil
	}
	t := intType
	if e.Op == model.Div || x.Type().Kind == model.Fraction || y.Type().Kind == model.Fraction {
		t, x, y = fractionType, s.convert(x, e.X, fractionType), s.convert(y, e.Y, fractionType)
	}
	dividend, _ := x.(*model.Const)
	if divisor, known := y.(*model.Const); known && e.Op == model.Div {
		if divisor.Value.N == 0 {
			s.alwaysFails(e.Y, model.Faultf(diag.RuleFailed, model.DivisionByZero))
		} else if dividend != nil { // 2/3 is how a fraction is written
			if value, err := model.Arithmetic(model.Div, dividend.Value, divisor.Value, false); err == nil {
				return s.constant(e, t, value)
			}
		}
	}
	return s.join(e, e.Op, t, x, y)
}

// alwaysFails warns of a part of a procedure that fails whenever it is reached. Formulas and checks need no warning, as they are run at once.
func (s *scope) alwaysFails(e syntax.Expr, err error) {
	if s.setting == inProcedure {
		s.diags.Warnf(diag.RuleFailed, s.at(e), "this fails whenever it is reached: %v", err).WithHint("correct the value").About(s.task.name)
	}
}

func (s *scope) comparison(e *syntax.Binary) model.Expr {
	sides := s.alike(nil, e.X, e.Y)
	if sides == nil {
		return nil
	}
	switch t := sides[0].Type(); {
	case t.Kind == model.Bool && e.Op != model.Eq && e.Op != model.Ne:
		s.errorf(diag.Type, s.at(e), "true and false have no order").WithHint("use == or !=")
		return nil
	case t.Kind == model.Mixed && e.Op != model.Eq && e.Op != model.Ne:
		s.errorf(diag.Type, s.at(e), "this may be a word, and words have no order").WithHint("%s", conversionHint(t, intType))
		return nil
	case t.Kind == model.Mixed:
	case t.Kind == model.Text:
		s.errorf(diag.Type, s.at(e), "text cannot be compared").WithHint(`give the column type = "enum", so that a misspelt value is caught`)
		return nil
	case !s.canList(sides[0], e.X):
		return nil
	}
	s.suspectPool(e, sides[0], sides[1])
	return s.compared(e, sides[0], sides[1])
}

func (s *scope) compared(e *syntax.Binary, x, y model.Expr) model.Expr {
	joined := s.join(e, e.Op, boolType, x, y)
	if s.sides != nil && joined != nil {
		s.sides[joined.(*model.Binary)] = [2]string{s.written(e.X), s.written(e.Y)}
	}
	return joined
}

func (s *scope) membership(e *syntax.Binary) model.Expr {
	if isUntyped(e.X) {
		list := s.plainList(e.Y)
		if list == nil {
			return nil
		}
		return s.compared(e, s.as(e.X, *list.Type().Elem), list)
	}
	x := s.expr(e.X, nil)
	if x == nil || !s.canList(x, e.X) {
		return nil
	}
	list := s.expr(e.Y, new(model.ListOf(x.Type())))
	if list != nil && list.Type().Same(model.ListOf(fractionType)) {
		return s.compared(e, s.convert(x, e.X, fractionType), list)
	}
	return s.compared(e, x, s.convert(list, e.Y, model.ListOf(x.Type())))
}

// listValue lowers an expression that must be a list.
func (s *scope) listValue(e syntax.Expr) model.Expr {
	list := s.expr(e, nil)
	if list != nil && list.Type().Kind != model.List {
		s.mistyped(list, e, "a list").WithHint("%s", listHint(e))
		return nil
	}
	return list
}
