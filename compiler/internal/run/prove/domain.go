package prove

import (
	"math/big"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

// domain is some of the values of one input, or of one field of a record.
type domain interface {
	// abstract returns a set that holds them all.
	abstract(*bounds.Analyzer) bounds.Value
	// sample spells one of them, a plain one if it can.
	sample() string
	// split returns parts that together hold them all, the plainest first, or nil for a single value.
	// If the values cannot be listed, the parts are only some of them, and whole is false.
	split() (parts []domain, whole bool)
}

func domainOf(in *model.Input) domain {
	switch in.Type.Kind {
	case model.Int, model.Bool, model.EnumKind:
		return wholeNumbers(in, in.Type)
	case model.Fraction:
		return fractionsOf(in)
	case model.List:
		return subsetsOf(in)
	case model.DiceKind:
		return samples{in.Type, withDefault(in, "d6", "d6-1", "d20", "d100")}
	}
	return samples{in.Type, withDefault(in, "''")}
}

func withDefault(in *model.Input, spellings ...string) []string {
	if in.Default == nil {
		return spellings
	}
	return append([]string{byDefault}, spellings...)
}

// byDefault is the sample of an input that is best left out of a call.
const byDefault = ""

// numbers is a range of ints, or of the positions of bools or enum values.
type numbers struct {
	model.Range
	of     model.Type
	usual  int64 // samples are as near to it as they can be
	isOpen bool  // the input lacks a min or a max
	input  *model.Input
}

func wholeNumbers(in *model.Input, of model.Type) numbers {
	all := bounds.Any(of)
	n := numbers{Range: model.Range{Low: all.Low, High: all.High}, of: of, input: in}
	if of.Kind == model.Int {
		n.isOpen = in.Min == nil || in.Max == nil
		if in.Min != nil {
			n.Low = in.Min.N
		}
		if in.Max != nil {
			n.High = in.Max.N
		}
	}
	if in.Default != nil && in.Default.Kind == of.Kind {
		n.usual = in.Default.N
	}
	return n
}

func (n numbers) abstract(*bounds.Analyzer) bounds.Value {
	v := bounds.Any(n.of).Within(n.Low, n.High)
	v.Open = n.isOpen
	return v
}

func (n numbers) nearest() int64 { return min(max(n.usual, n.Low), n.High) }

func (n numbers) sample() string {
	if in := n.input; in.Default != nil && in.Default.Kind == n.of.Kind && n.nearest() == n.usual {
		return byDefault
	}
	return n.spell(n.nearest())
}

func (n numbers) spell(position int64) string {
	if n.of.Kind == model.EnumKind {
		return "'" + n.of.Enum.Values[position].ID + "'"
	}
	return model.Value{Kind: n.of.Kind, N: position}.Plain(n.of)
}

func (n numbers) within(low, high int64) numbers {
	n.Range = model.Range{Low: low, High: high}
	return n
}

// split bisects. A range with no end is cut ever further from its other end, as in an exponential search.
func (n numbers) split() ([]domain, bool) {
	const farthest = 1 << 40
	if n.Low == n.High {
		return nil, true
	}
	last := n.Low + int64((uint64(n.High)-uint64(n.Low))/2) // of the lower part
	switch {
	case n.Low == model.NoLow && n.High == model.NoHigh:
		last = n.usual - 1
	case n.High == model.NoHigh && n.Low < farthest:
		last = max(n.Low, 0)*4 + 7
	case n.Low == model.NoLow && n.High > -farthest:
		last = min(n.High, 0)*4 - 8
	}
	lower, upper := n.within(n.Low, last), n.within(last+1, n.High)
	if n.usual > last {
		return []domain{upper, lower}, true
	}
	return []domain{lower, upper}, true
}

// finest is the largest denominator of a fraction that is given to a procedure. Past some fineness any sum overflows.
const finest = 1000

// fractions is the fractions between two others.
type fractions struct {
	least, most *big.Rat
	input       *model.Input
}

func fractionsOf(in *model.Input) fractions {
	f := fractions{big.NewRat(model.NoLow, 1), big.NewRat(model.NoHigh, 1), in}
	if in.Min != nil {
		f.least = in.Min.Rat()
	}
	if in.Max != nil {
		f.most = in.Max.Rat()
	}
	return f
}

func (f fractions) abstract(*bounds.Analyzer) bounds.Value {
	den := int64(finest)
	if f.least.Cmp(f.most) == 0 {
		den = f.least.Denom().Int64()
	}
	v := bounds.Fractions(f.least, f.most, den)
	v.Open = f.input.Min == nil || f.input.Max == nil
	return v
}

func (f fractions) sample() string { return simplest(f.least, f.most).RatString() }

// split takes out the simplest fraction, and leaves those on either side of it.
func (f fractions) split() ([]domain, bool) {
	if f.least.Cmp(f.most) == 0 {
		return nil, true
	}
	middle := simplest(f.least, f.most)
	gap := big.NewRat(1, finest*middle.Denom().Int64()) // no other fraction is nearer to it
	parts := []domain{fractions{middle, middle, f.input}}
	for _, side := range []fractions{{new(big.Rat).Add(middle, gap), f.most, f.input}, {f.least, new(big.Rat).Sub(middle, gap), f.input}} {
		if side.least.Cmp(side.most) <= 0 && simplest(side.least, side.most).Denom().Cmp(big.NewInt(finest)) <= 0 {
			parts = append(parts, side)
		}
	}
	return parts, true
}

// simplest returns the fraction with the smallest terms in a range, by continued fractions.
func simplest(least, most *big.Rat) *big.Rat {
	switch {
	case most.Sign() < 0:
		mirrored := simplest(new(big.Rat).Neg(most), new(big.Rat).Neg(least))
		return new(big.Rat).Neg(mirrored)
	case least.Sign() <= 0:
		return new(big.Rat)
	case least.IsInt():
		return least
	}
	floor := new(big.Rat).SetInt(new(big.Int).Quo(least.Num(), least.Denom()))
	if next := new(big.Rat).Add(floor, big.NewRat(1, 1)); next.Cmp(most) <= 0 {
		return next
	}
	inverseOfRest := func(r *big.Rat) *big.Rat { return new(big.Rat).Inv(new(big.Rat).Sub(r, floor)) }
	return floor.Add(floor, new(big.Rat).Inv(simplest(inverseOfRest(most), inverseOfRest(least))))
}

// subsets is the lists of an input with `many` that have all of some items, and any of some others.
type subsets struct {
	item            numbers
	sure, undecided []int64
}

func subsetsOf(in *model.Input) domain {
	const mostItems = 256
	if kind := in.Type.Elem.Kind; kind != model.Int && kind != model.Bool && kind != model.EnumKind {
		return samples{in.Type, withDefault(in, "[]")}
	}
	s := subsets{item: wholeNumbers(in, *in.Type.Elem)}
	if uint64(s.item.High)-uint64(s.item.Low) >= mostItems {
		return samples{in.Type, withDefault(in, "[]", "["+s.item.spell(s.item.nearest())+"]")}
	}
	for offset := range s.item.High - s.item.Low + 1 {
		s.undecided = append(s.undecided, s.item.Low+offset)
	}
	return s
}

func (s subsets) abstract(a *bounds.Analyzer) bounds.Value {
	v := a.Exactly(model.ListValue(slice.Map(slices.Concat(s.sure, s.undecided), func(n int64) model.Value {
		return model.Value{Kind: s.item.of.Kind, N: n}
	})))
	v.Fewest = int64(len(s.sure))
	return v
}

func (s subsets) sample() string {
	if usual := s.item.input.Default; s.sure == nil && usual != nil && len(usual.Items()) == 0 {
		return byDefault
	}
	return "[" + strings.Join(slice.Map(s.sure, s.item.spell), ", ") + "]"
}

func (s subsets) split() ([]domain, bool) {
	if len(s.undecided) == 0 {
		return nil, true
	}
	rest := s.undecided[1:]
	return []domain{subsets{s.item, s.sure, rest}, subsets{s.item, append(slices.Clip(s.sure), s.undecided[0]), rest}}, true
}

// samples stands for values that cannot be listed, such as all dice.
type samples struct {
	of        model.Type
	spellings []string
}

// abstract gives nothing, which leaves the set as the input declares it.
func (s samples) abstract(*bounds.Analyzer) bounds.Value { return bounds.Value{} }

func (s samples) sample() string { return s.spellings[0] }

func (s samples) split() ([]domain, bool) {
	if len(s.spellings) == 1 {
		return nil, false
	}
	return slice.Map(s.spellings, func(spelling string) domain { return samples{s.of, []string{spelling}} }), false
}
