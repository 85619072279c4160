package diff

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// mostCases is how many combinations of inputs are tried for one item, in one pass.
const mostCases = 2048

// variable is an input of either version of a subject, or of both.
type variable struct {
	input    *model.Input // the newer
	older    *model.Input
	at       pair[int] // its position on each side, or none
	choices  []choice  // an optional input's first is its default
	optional bool
	all      bool     // the choices are every value that both sides accept
	unshared []string // the names that only one side has
}

// choice is a value as each side knows it.
type choice struct {
	pair[model.Value]
	isDefault bool
}

// shown returns the value that goes with the variable's input.
func (v *variable) shown(c choice) model.Value {
	if v.at.new == none {
		return c.old
	}
	return c.new
}

func variablesOf(inputs pair[[]*model.Input], boundaries func() []model.Value) (variables []*variable) {
	for _, at := range matchBy(inputs, func(in *model.Input) string { return in.ID + " " + typeIdentity(in.Type) }).all() {
		var sides pair[*model.Input]
		switch {
		case at.old == none:
			sides = pair[*model.Input]{inputs.new[at.new], inputs.new[at.new]}
		case at.new == none:
			sides = pair[*model.Input]{inputs.old[at.old], inputs.old[at.old]}
		default:
			sides = pick(inputs, at)
		}
		variables = append(variables, newVariable(sides, at, boundaries))
	}
	return variables
}

// typeIdentity is alike for types whose values can be matched.
func typeIdentity(t model.Type) string {
	if t.Kind == model.List {
		return "list of " + typeIdentity(*t.Elem)
	}
	if t.IsNumber() {
		return "number"
	}
	return fmt.Sprint(t.Kind)
}

func newVariable(sides pair[*model.Input], at pair[int], boundaries func() []model.Value) *variable {
	v := &variable{input: sides.new, older: sides.old, at: at, optional: sides.old.Default != nil && sides.new.Default != nil}
	if v.optional {
		v.choices = []choice{{pair[model.Value]{*sides.old.Default, *sides.new.Default}, true}}
	}
	values, all := valuesOf(sides.new, boundaries)
	v.all = all
	for _, value := range values {
		old, exists := translate(value, sides.new.Type, sides.old.Type)
		switch {
		case !exists && value.Kind == model.EnumKind:
			v.unshared = append(v.unshared, present.Value(value, sides.new.Type))
		case !exists || sides.old.Accept(old) != nil:
		case !v.optional || model.Compare(old, *sides.old.Default) != 0 || model.Compare(value, *sides.new.Default) != 0:
			v.choices = append(v.choices, choice{pair: pair[model.Value]{old, value}})
		}
	}
	return v
}

// translate finds a value of one book in the other.
func translate(v model.Value, from, to model.Type) (translated model.Value, exists bool) {
	switch v.Kind {
	case model.Int, model.Fraction:
		if to.Kind == model.Fraction {
			return model.FractionValue(v.N, max(v.D, 1)), true
		}
		return model.IntValue(v.N), v.D <= 1
	case model.EnumKind:
		index, exists := to.Enum.Names.ByID(from.Enum.Values[v.N].ID)
		return model.EnumAt(index), exists
	case model.List:
		items := make([]model.Value, len(v.Items()))
		for i, item := range v.Items() {
			items[i], exists = translate(item, *from.Elem, *to.Elem)
			if !exists {
				return v, false
			}
		}
		return model.ListValue(items), true
	}
	return v, true
}

// A case is the position of a choice for each variable.

// countCases returns how many cases there are if some variables vary, or a number above mostCases.
func countCases(variables []*variable, varies func(*variable) bool) int {
	count := 1
	for _, v := range variables {
		if varies(v) {
			count = min(count*len(v.choices), mostCases+1)
		}
	}
	return count
}

func isRequired(v *variable) bool { return !v.optional }

func anyVariable(*variable) bool { return true }

// casesOf yields each case in which only some variables vary. If there are too many, it yields a sample that is always the same.
func casesOf(variables []*variable, varies func(*variable) bool, most int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		count, source, seen := countCases(variables, varies), rand.NewPCG(1, 1), map[string]bool{}
		for number := range min(count, most) {
			positions := make([]int, len(variables))
			for i, v := range slices.Backward(variables) {
				if n := len(v.choices); varies(v) && count > most {
					positions[i] = int(source.Uint64() % uint64(n))
				} else if varies(v) {
					positions[i], number = number%n, number/n
				}
			}
			if count > most {
				key := fmt.Sprint(positions)
				if seen[key] {
					continue
				}
				seen[key] = true
			}
			if !yield(positions) {
				return
			}
		}
	}
}

// labels lists the names of the inputs that a test picks.
func labels(variables []*variable, test func(*variable) bool) string {
	var names []string
	for _, v := range variables {
		if test(v) {
			names = append(names, inWords(v.input.ID))
		}
	}
	return diag.Join(names, "and")
}
