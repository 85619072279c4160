package diff

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

const (
	mostNumbers     = 101 // a range of up to this many numbers is tried in full
	evenSteps       = 20  // a longer one is sampled at this many even steps
	mostListMembers = 6   // a list of up to this many possible values is tried in every combination
)

// valuesOf returns the values to try for an input, and whether they are all that it can have.
func valuesOf(in *model.Input, boundaries func() []model.Value) (values []model.Value, all bool) {
	switch in.Type.Kind {
	case model.Bool:
		return []model.Value{model.BoolValue(false), model.BoolValue(true)}, true
	case model.EnumKind:
		for i := range in.Type.Enum.Values {
			values = append(values, model.EnumAt(i))
		}
		return values, true
	case model.Int, model.Fraction:
		return numbersOf(in, boundaries)
	case model.List:
		member := *in
		member.Type, member.Default = *in.Type.Elem, nil
		members, all := valuesOf(&member, boundaries)
		return listsOf(members), all && len(members) <= mostListMembers
	}
	switch {
	case in.Default != nil:
		return []model.Value{*in.Default}, false
	case in.Type.Kind == model.DiceKind:
		return []model.Value{model.DiceValue(d6())}, false
	}
	return []model.Value{model.TextValue("…", nil)}, true // no rule can tell one text from another
}

func d6() *model.Dice {
	node := model.Node{Typ: model.Type{Kind: model.Int}}
	throw := &model.Throw{Node: node, Count: &model.Const{Node: node, Value: model.IntValue(1)}, Die: model.Die{Sides: 6, Low: 1}}
	return &model.Dice{Program: model.Program{Expr: throw}, Text: "d6", Identity: "d6"}
}

func listsOf(members []model.Value) []model.Value {
	lists := []model.Value{model.ListValue(nil)}
	for _, member := range members {
		before := lists
		if len(members) > mostListMembers {
			before = lists[:1]
		}
		for _, list := range before {
			lists = append(lists, model.ListValue(append(slices.Clone(list.Items()), member)))
		}
	}
	return lists
}

func numbersOf(in *model.Input, boundaries func() []model.Value) (values []model.Value, all bool) {
	if in.Type.Kind == model.Int {
		values, all = wholeNumbers(in)
	} else {
		for twelfths := range int64(13) {
			values = append(values, model.FractionValue(twelfths, 12), model.FractionValue(2+twelfths, 2))
		}
	}
	if all {
		return values, true
	}
	for _, v := range [...]*model.Value{in.Min, in.Max, in.Default} {
		if v != nil {
			values = append(values, *v)
		}
	}
	for _, boundary := range boundaries() {
		if in.Type.Kind == model.Fraction {
			values = append(values, model.FractionValue(boundary.N, max(boundary.D, 1)))
		} else if boundary.Kind == model.Int {
			values = append(values, model.IntValue(boundary.N-1), boundary, model.IntValue(boundary.N+1))
		}
	}
	values = slices.DeleteFunc(values, func(v model.Value) bool { return in.Accept(v) != nil })
	slices.SortFunc(values, model.Compare)
	return slices.CompactFunc(values, func(a, b model.Value) bool { return model.Compare(a, b) == 0 }), false
}

// wholeNumbers goes from end to end of a range. With an end missing, it takes the numbers next to the other or to zero.
func wholeNumbers(in *model.Input) (values []model.Value, all bool) {
	low, stride, steps := int64(-evenSteps/4), uint64(1), uint64(evenSteps+evenSteps/4)
	switch {
	case in.Min != nil && in.Max != nil:
		low, steps = in.Min.N, uint64(in.Max.N-in.Min.N)
		all = steps < mostNumbers
		if !all {
			stride, steps = steps/evenSteps, evenSteps
		}
	case in.Min != nil:
		low, steps = in.Min.N, evenSteps
	case in.Max != nil:
		low, steps = in.Max.N-evenSteps, evenSteps
	}
	for step := range steps + 1 {
		values = append(values, model.IntValue(low+int64(step*stride)))
	}
	return values, all
}
