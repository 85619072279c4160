package model

import (
	"math"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
)

// Apply does the operator.
func (e *Unary) Apply(x Value) (Value, error) {
	switch e.Op {
	case Not:
		return BoolValue(!x.IsTrue()), nil
	case Mix:
		return x, nil
	case IsNumber:
		return BoolValue(x.Kind == Int), nil
	case Number:
		return numberIn(x)
	case Widen:
		return FractionValue(x.N, 1), nil
	case Floor, Ceil:
		return roundFraction(x, e.Op == Ceil)
	}
	zero := Zero(x.Kind)
	if e.Op == Abs && Compare(x, zero) >= 0 {
		return x, nil
	}
	return Arithmetic(Sub, zero, x, e.Wide)
}

func numberIn(mixed Value) (Value, error) {
	switch mixed.Kind {
	case Int:
		return mixed, nil
	case Empty:
		return Value{}, Faultf(diag.RuleFailed, NoNumber)
	}
	return Value{}, Faultf(diag.RuleFailed, NotANumber, mixed.S)
}

// Apply does the operator on both values. Skipping the right side of And and Or is the caller's job.
func (e *Binary) Apply(x, y Value) (Value, error) {
	switch e.Op {
	case Add, Sub, Mul, Div:
		return Arithmetic(e.Op, x, y, e.Wide)
	case Mod:
		return modulo(x.N, y.N)
	case And:
		return BoolValue(x.IsTrue() && y.IsTrue()), nil
	case Or:
		return BoolValue(x.IsTrue() || y.IsTrue()), nil
	case In:
		return BoolValue(slices.ContainsFunc(y.Items(), func(item Value) bool { return Compare(x, item) == 0 })), nil
	case Shift:
		last := int64(len(e.Typ.Enum.Values) - 1)
		return EnumAt(int(min(max(x.N+min(max(y.N, -last), last), 0), last))), nil
	}
	order := Compare(x, y)
	switch e.Op {
	case Min, Max:
		if (order > 0) == (e.Op == Min) {
			return y, nil
		}
		return x, nil
	case Eq, Ne:
		return BoolValue((order == 0) == (e.Op == Eq)), nil
	case Lt, Ge:
		return BoolValue((order < 0) == (e.Op == Lt)), nil
	}
	return BoolValue((order > 0) == (e.Op == Gt)), nil
}

// Apply asks the question of a list's items.
func (e *Fold) Apply(items []Value) (Value, error) {
	switch e.Op {
	case Length:
		return IntValue(int64(len(items))), nil
	case Count:
		var count int64
		for _, item := range items {
			count += item.N
		}
		return IntValue(count), nil
	case Sum:
		sum := Zero(e.Typ.Kind)
		for _, item := range items {
			var err error
			sum, err = Arithmetic(Add, sum, item, false)
			if err != nil {
				return Value{}, err
			}
		}
		return sum, nil
	case Matches:
		return IntValue(mostAlike(items)), nil
	}
	if len(items) == 0 {
		return Value{}, Faultf(diag.RuleFailed, EmptyList)
	}
	if e.Op == Min {
		return slices.MinFunc(items, Compare), nil
	}
	return slices.MaxFunc(items, Compare), nil
}

func mostAlike(items []Value) (most int64) {
	sorted := slices.SortedFunc(slices.Values(items), Compare)
	var run int64
	for i, item := range sorted {
		if i > 0 && Compare(item, sorted[i-1]) != 0 {
			run = 0
		}
		run++
		most = max(most, run)
	}
	return most
}

// Zero returns 0 as an Int or a Fraction.
func Zero(kind Kind) Value {
	if kind == Fraction {
		return FractionValue(0, 1)
	}
	return IntValue(0)
}

// Arithmetic does Add, Sub or Mul on two Ints, or those or Div on two Fractions.
// A fraction overflows if its lowest terms are past 64 bits, unless wide is set.
func Arithmetic(op Op, x, y Value, wide bool) (Value, error) {
	if x.Kind == Int {
		n, fits := IntArithmetic(op, x.N, y.N)
		if !fits {
			return Value{}, overflow()
		}
		return IntValue(n), nil
	}
	if op == Div && y.N == 0 && !y.IsWide() {
		return Value{}, Faultf(diag.RuleFailed, DivisionByZero)
	}
	result := fractionArithmetic(op, x, y)
	switch {
	case !result.IsWide():
	case !wide:
		return Value{}, overflow()
	case max(result.Rat().Num().BitLen(), result.Rat().Denom().BitLen()) > MaxFractionBits:
		return Value{}, Faultf(diag.Limit, "this fraction has too many digits to work with")
	}
	return result, nil
}

// IntArithmetic does Add, Sub or Mul, and reports whether the result fits in 64 bits.
func IntArithmetic(op Op, x, y int64) (result int64, fits bool) {
	switch op {
	case Add:
		return x + y, (x+y > x) == (y > 0)
	case Sub:
		return x - y, (x-y < x) == (y > 0)
	}
	return x * y, x == 0 || (x*y)/x == y && (x != -1 || y != math.MinInt64)
}
