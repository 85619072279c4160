package bounds

import (
	"math"
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// Value is a set of values of one type. The zero Value has none, and is called never.
type Value struct {
	Kind model.Kind // Empty if there is no value, but perhaps an empty cell
	// Low and High enclose an int, a fraction, the total of dice, or the position of a row or an enum value. A bool is 0 or 1.
	Low, High int64
	pieces    []model.Range // the parts of Low to High, if it has gaps; not of a fraction

	// Open is set if the value comes from an input that lacks a min or a max.
	Open       bool
	CanBeEmpty bool // of an optional cell

	// Of a fraction:
	least, most *big.Rat
	den         int64 // the largest denominator
	notZero     bool

	// Of a list:
	Fewest, Most int64
	Unsorted     bool

	// Of dice:
	Work  int64 // the most steps that a roll spends
	risks []Failure

	parts []Value // the fields of a record or the sorts of a mixed value; or alone, the items of a list or the key that found a row
}

// IsNever reports whether there is no such value.
func (v Value) IsNever() bool { return v.Kind == model.Empty && !v.CanBeEmpty }

// Item returns the values of a list's items.
func (v Value) Item() Value { return v.Field(0) }

// Key returns the keys that found a row.
func (v Value) Key() Value { return v.Field(0) }

// Field returns the values of a record's field.
func (v Value) Field(index int) Value {
	if v.parts == nil {
		return Value{}
	}
	return v.parts[index]
}

// WithField returns a record with other values for one field.
func (v Value) WithField(index int, field Value) Value {
	v.parts = slices.Clone(v.parts)
	v.parts[index] = field
	return v
}

// IsRisky reports whether rolling dice can fail.
func (v Value) IsRisky() bool { return v.risks != nil }

// Any returns all the values of a type.
func Any(t model.Type) Value {
	switch t.Kind {
	case model.Bool:
		return span(t.Kind, 0, 1)
	case model.EnumKind:
		return span(t.Kind, 0, int64(len(t.Enum.Values)-1))
	case model.Fraction:
		return fractionsBetween(whole(math.MinInt64), whole(math.MaxInt64), math.MaxInt64)
	case model.Mixed:
		return anyMixed()
	case model.RowKind:
		return rowsOf(span(model.Int, 0, int64(len(t.Table.Rows)-1)), Any(t.Table.Key.Type))
	case model.List:
		return listOf(Any(*t.Elem), 0, math.MaxInt64)
	case model.Record:
		fields := make([]Value, len(t.Procedure.Outputs))
		for i := range fields {
			fields[i] = Any(t.Procedure.Output(i).Expr.Type())
		}
		return recordOf(fields)
	}
	return span(t.Kind, math.MinInt64, math.MaxInt64)
}

// Exactly returns the set of one value.
func (a *Analyzer) Exactly(v model.Value) Value {
	switch v.Kind {
	case model.Empty:
		return Value{CanBeEmpty: true}
	case model.Text:
		n := a.numberOfText(v)
		return span(model.Text, n, n)
	case model.DiceKind:
		facts := a.Dice(v.Dice())
		dice := facts.Result
		if dice.IsNever() {
			dice = Between(0, 0)
		}
		dice.Kind, dice.Work, dice.risks = model.DiceKind, facts.Work, facts.Failures
		return dice
	case model.Fraction:
		if v.IsWide() {
			return Any(model.Type{Kind: model.Fraction})
		}
		return fractionsBetween(v.Rat(), v.Rat(), v.D)
	case model.RowKind:
		return rowsOf(Between(v.N, v.N), a.Exactly(v.Key()))
	case model.List, model.Record:
		parts := make([]Value, len(v.Items()))
		for i, part := range v.Items() {
			parts[i] = a.Exactly(part)
		}
		if v.Kind == model.Record {
			return recordOf(parts)
		}
		return listOf(unionOf(parts), int64(len(parts)), int64(len(parts)))
	}
	return span(v.Kind, v.N, v.N)
}

func recordOf(fields []Value) Value { return Value{Kind: model.Record, parts: fields} }

func rowsOf(positions, key Value) Value {
	if positions.IsNever() || key.IsNever() {
		return Value{}
	}
	positions.Kind, positions.parts = model.RowKind, []Value{key}
	return positions
}

func listOf(item Value, fewest, most int64) Value {
	if item.IsNever() {
		most = 0
	}
	if fewest > most {
		return Value{}
	}
	return Value{Kind: model.List, Fewest: fewest, Most: most, Unsorted: true, Open: item.Open, parts: []Value{item}}
}

func unionOf(values []Value) (all Value) {
	for _, v := range values {
		all = all.Union(v)
	}
	return all
}

// Union returns a set with the values of both.
func (v Value) Union(u Value) Value {
	canBeEmpty := v.CanBeEmpty || u.CanBeEmpty
	if v.Kind == model.Empty {
		v, u = u, v
	}
	v.CanBeEmpty = canBeEmpty
	if u.Kind == model.Empty {
		return v
	}
	if v.Kind == model.Fraction {
		both := fractionsBetween(minRat(v.least, u.least), maxRat(v.most, u.most), max(v.den, u.den))
		both.notZero, both.Open, both.CanBeEmpty = !v.canBeZero() && !u.canBeZero(), v.Open || u.Open, canBeEmpty
		return both
	}
	v = v.withRanges(append(v.Ranges(), u.Ranges()...))
	v.Open, v.Unsorted = v.Open || u.Open, v.Unsorted || u.Unsorted
	v.Fewest, v.Most, v.Work = min(v.Fewest, u.Fewest), max(v.Most, u.Most), max(v.Work, u.Work)
	v.risks = mergedRisks(v.risks, u.risks)
	v.parts = slices.Clone(v.parts)
	for i := range v.parts {
		v.parts[i] = v.parts[i].Union(u.parts[i])
	}
	return v
}

func mergedRisks(risks, more []Failure) []Failure {
	for _, risk := range more {
		if !slices.Contains(risks, risk) {
			risks = append(slices.Clip(risks), risk)
		}
	}
	return risks
}

// Intersect returns a set with the values that are in both. It is Open if v is.
func (v Value) Intersect(u Value) Value {
	var both Value
	switch {
	case v.Kind == model.Empty || u.Kind == model.Empty:
	case v.Kind == model.DiceKind:
		both = v
	case v.Kind == model.Fraction:
		both = fractionsBetween(maxRat(v.least, u.least), minRat(v.most, u.most), min(v.den, u.den))
		if v.notZero || u.notZero {
			both = both.withoutZero()
		}
	case v.Kind == model.Mixed:
		both = mixedOf(v.parts[0].Intersect(u.parts[0]), v.parts[1].Intersect(u.parts[1]), v.parts[2].Intersect(u.parts[2]))
	case v.Kind == model.List:
		both = listOf(v.Item().Intersect(u.Item()), max(v.Fewest, u.Fewest), min(v.Most, u.Most))
		both.Unsorted = v.Unsorted && u.Unsorted
	default:
		both = v
		// Most often u has all of v's numbers, as for each field of a record but the one that a condition tests.
		if u.pieces != nil || v.Low < u.Low || v.High > u.High {
			both = v.withRanges(model.Subtract(v.Ranges(), model.Subtract(v.Ranges(), u.Ranges())))
		}
		both.parts = slices.Clone(both.parts)
		for i := range both.parts {
			both.parts[i] = v.parts[i].Intersect(u.parts[i])
		}
		if slices.ContainsFunc(both.parts, Value.IsNever) {
			both = Value{}
		}
	}
	both.Open, both.CanBeEmpty = v.Open, v.CanBeEmpty && u.CanBeEmpty
	return both
}

// farOut is past any number that a rulebook means, so an end beyond it is what is left of an open one.
const farOut = 1 << 31

func (v Value) openBelow() bool { return v.Open && v.Low < -farOut }
func (v Value) openAbove() bool { return v.Open && v.High > farOut }
func (v Value) openEnded() bool { return v.openBelow() || v.openAbove() }

// from marks a value as worked out from others.
func (v Value) from(x, y Value) Value {
	v.Open = x.Open || y.Open
	return v
}
