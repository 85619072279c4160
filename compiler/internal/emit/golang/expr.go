package golang

import (
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

// longestExpression is where an expression is cut off into a variable, for the reader's sake and the compiler's.
const longestExpression = 400

// expr writes the statements that an expression needs, and returns its value.
func (f *function) expr(e model.Expr) *value {
	if f.ended {
		return unreached(e.Type().Kind)
	}
	v := f.node(e)
	if f.ended {
		return unreached(e.Type().Kind)
	}
	v.kind = e.Type().Kind
	if v.constant == nil && v.fields == nil {
		v.Value = orAny(f.facts.Of(e), e.Type())
	}
	if len(v.text) > longestExpression && v.constant == nil && v.kind != model.RowKind {
		f.store(v, f.local("part"))
	}
	return v
}

// orAny lets code that is never run, of which nothing is known, be written like any other.
func orAny(known bounds.Value, t model.Type) bounds.Value {
	if known.IsNever() {
		return bounds.Any(t)
	}
	return known
}

// unreached stands for the value of an expression that always fails. It is never written.
func unreached(kind model.Kind) *value {
	v := variable("_", kind)
	v.key = variable("_", model.Int)
	return v
}

func (f *function) node(e model.Expr) *value {
	switch e := e.(type) {
	case *model.Const:
		return f.constant(e.Value, e.Typ)
	case *model.Local:
		read := *f.frame[e.Slot]
		return &read
	case *model.Fail:
		f.fail(ownMessage, e.Message)
		return nil
	case *model.Unary:
		return f.unary(e)
	case *model.Binary:
		return f.binary(e)
	case *model.If:
		return f.choose(f.expr(e.Cond), e)
	case *model.Throw:
		return f.throw(e)
	case *model.Chance:
		return f.chance(e, f.exprOrCell(e.P))
	case *model.RollDice:
		return f.rollValue(f.expr(e.X))
	case *model.Repeat:
		return f.repeat(e)
	case *model.MakeList:
		return f.makeList(e)
	case *model.Map:
		return f.collect(f.mapLoop(e), e.Typ)
	case *model.Fold:
		return f.fold(e)
	case *model.Lookup:
		return f.lookup(e)
	case *model.RollOn:
		return f.rollOn(e)
	case *model.Pick:
		return f.pick(e)
	case *model.Expand:
		return f.expand(e)
	case *model.VariableThrow:
		return f.variableThrow(e)
	case *model.Again:
		return f.again(e)
	case *model.Filter:
		return f.filter(e)
	case *model.ListOp:
		return f.listOp(e)
	case *model.Draw:
		return f.draw(e)
	case *model.Loop:
		return f.loop(e)
	case *model.Field:
		return f.field(e)
	case *model.KeyOf:
		return f.keyOf(e)
	case *model.Filled:
		return f.filled(e)
	case *model.Has:
		return f.has(e.Cell)
	case *model.Call:
		return f.call(e)
	}
	panic(model.UnknownNode(e))
}

// exprOrCell is expr, but gives a constant for a cell that is named outright, as in hindrance['swamp'].chance.
func (f *function) exprOrCell(e model.Expr) *value {
	field, isField := e.(*model.Field)
	if !isField {
		return f.expr(e)
	}
	lookup, isLookup := field.X.(*model.Lookup)
	if !isLookup || lookup.Table.Outer != nil {
		return f.expr(e)
	}
	key, isKnown := lookup.Key.(*model.Const)
	if column := lookup.Table.Columns[field.Index]; !isKnown || key.Value.Kind != model.EnumKind || column.Optional || column.Wide {
		return f.expr(e)
	}
	row, found := lookup.Table.Key.Find(key.Value)
	if !found {
		return f.expr(e)
	}
	return f.constant(lookup.Table.Rows[row].Cells[field.Index].Value, field.Typ)
}

// optional is expr for an operand that may be missing.
func (f *function) optional(e model.Expr) *value {
	if e == nil {
		return nil
	}
	return f.expr(e)
}

func (f *function) unary(e *model.Unary) *value {
	if quotient := f.wholeQuotient(e); quotient != nil {
		return quotient
	}
	return f.applyUnary(e, f.expr(e.X))
}

func (f *function) applyUnary(e *model.Unary, x *value) *value {
	if e.Op == model.Mix && x.constant == nil || e.Op == model.IsNumber || e.Op == model.Number {
		return f.mixed(e, x)
	}
	if x.constant != nil {
		result, err := e.Apply(*x.constant)
		return f.folded(result, err, e.Typ)
	}
	switch e.Op {
	case model.Not:
		return f.not(x)
	case model.Widen:
		return f.compose(precPrimary, "asFraction(%s)", x)
	case model.Floor, model.Ceil:
		return f.round(e.Op, x)
	}
	return f.changeSign(e, x)
}

func (f *function) binary(e *model.Binary) *value {
	switch e.Op {
	case model.And, model.Or:
		return f.logic(e)
	case model.In:
		return f.contains(e)
	}
	if ratio := f.wholeRatio(e); ratio != nil {
		return ratio
	}
	x, y := f.expr(e.X), f.expr(e.Y)
	if x.constant != nil && y.constant != nil {
		result, err := e.Apply(*x.constant, *y.constant)
		return f.folded(result, err, e.Typ)
	}
	if e.Op == model.Mul && (isNothing(x) && y.isStored() || isNothing(y) && x.isStored()) {
		return f.constant(model.Zero(e.Typ.Kind), e.Typ)
	}
	switch e.Op {
	case model.Add, model.Sub, model.Mul, model.Div:
		return f.arithmetic(e, e.Op, x, y)
	case model.Mod:
		return f.modulo(e, x, y)
	case model.Min, model.Max:
		return f.extreme(e.Op, x, y)
	case model.Shift:
		return f.compose(precPrimary, "shiftValue(%s, %s, %s)", x, y, f.names.enums[e.Typ.Enum].last())
	}
	return f.compare(e.Op, x, y)
}

func isNothing(v *value) bool { return v.constant != nil && isZero(*v.constant) }

// folded is an operation on constants, which is done here because Go's compiler would refuse one that fails.
func (f *function) folded(result model.Value, err error, t model.Type) *value {
	if err != nil {
		f.fail(err.Error())
		return unreached(t.Kind)
	}
	return f.constant(result, t)
}
