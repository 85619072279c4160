package bounds

import (
	"math"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

func (v Value) equals(u Value) bool {
	if v.Kind == model.Fraction && u.Kind == model.Fraction && (v.least.Cmp(u.least) != 0 || v.most.Cmp(u.most) != 0 || v.canBeZero() != u.canBeZero()) {
		return false
	}
	return v.Kind == u.Kind && v.Low == u.Low && v.High == u.High && slices.Equal(v.pieces, u.pieces) && v.Open == u.Open && v.CanBeEmpty == u.CanBeEmpty &&
		v.den == u.den && v.Fewest == u.Fewest && v.Most == u.Most && v.Unsorted == u.Unsorted && v.Work == u.Work && len(v.risks) == len(u.risks) &&
		slices.EqualFunc(v.parts, u.parts, Value.equals)
}

// widenedTo returns grown, which has all of v, with each end that has moved taken out to the next threshold or as far as it goes.
func (v Value) widenedTo(grown Value, thresholds []int64) Value {
	if v.Kind == model.Empty || v.equals(grown) {
		return grown
	}
	low, high := grown.Low, grown.High
	if low < v.Low {
		at, found := slices.BinarySearch(thresholds, low)
		if !found && at == 0 {
			low = math.MinInt64
		} else if !found {
			low = thresholds[at-1]
		}
	}
	if high > v.High {
		high = math.MaxInt64
		if at, _ := slices.BinarySearch(thresholds, grown.High); at < len(thresholds) {
			high = thresholds[at]
		}
	}
	switch v.Kind {
	case model.Int:
		return Between(low, high).from(grown, grown)
	case model.Fraction:
		den := grown.den
		if den > v.den && thresholds == nil {
			den = math.MaxInt64
		}
		return fractionsBetween(whole(low), whole(high), den).from(grown, grown)
	case model.List:
		if grown.Fewest < v.Fewest {
			grown.Fewest = 0
		}
		if grown.Most > v.Most {
			grown.Most = max(grown.Most, model.MaxItems)
		}
	default:
		if thresholds == nil {
			grown.pieces = nil
		}
	}
	grown.parts = slices.Clone(grown.parts)
	for i := range grown.parts {
		grown.parts[i] = v.parts[i].widenedTo(grown.parts[i], thresholds)
	}
	return grown
}

// anything is Any, with what dice can do.
func (a *Analyzer) anything(t model.Type) Value {
	v := Any(t)
	switch t.Kind {
	case model.DiceKind:
		return a.GivenDice
	case model.List:
		v.parts[0] = a.anything(*t.Elem)
	case model.Record:
		for i := range v.parts {
			v.parts[i] = a.anything(t.Procedure.Output(i).Expr.Type())
		}
	}
	return v
}
