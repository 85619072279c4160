package golang

import (
	"math"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

// precedence is how tightly a Go expression binds.
type precedence int

const (
	// precLiteral is for Fraction{1, 2} and its like, which need parentheses in the head of an if.
	precLiteral precedence = iota
	precOr
	precAnd
	precCompare
	precAdd
	precMul
	precUnary
	precPrimary
)

// value is a Go expression, with what package bounds knows of its result. It never fails: checks are statements before it.
type value struct {
	text string
	prec precedence
	kind model.Kind
	bounds.Value
	reads []string // the variables that it mentions

	constant *model.Value
	rolls    bool   // it throws dice, so it must be evaluated exactly once, and in its turn
	pointer  bool   // it points to a row
	address  string // of a record that the function was passed, the pointer to it
	key      *value // of a row, if the function reads it

	fields    []*value // of a loop, the variables of its state; it has no text
	unreduced string   // of a ratio, the same in any terms, which do for Cmp
	factors   string   // of a product of fractions, "x, y", which can be rounded without being reduced

	negation string   // of a comparison, the opposite one; of !x, x
	subject  string   // of "x == 1", "x=="
	terms    []string // of a chain of && or ||
}

func (v *value) String() string { return v.text }

// operand is a value in a place that needs at least some precedence.
type operand struct {
	*value
	least precedence
}

func (v *value) as(least precedence) operand { return operand{v, least} }

func (o operand) String() string {
	if o.prec < o.least {
		return "(" + o.text + ")"
	}
	return o.text
}

// valuesIn picks the values out of the arguments to a format.
func valuesIn(args []any) (values []*value) {
	for _, arg := range args {
		switch arg := arg.(type) {
		case *value:
			values = append(values, arg)
		case operand:
			values = append(values, arg.value)
		}
	}
	return values
}

// isCheap reports whether the value may be written twice.
func (v *value) isCheap() bool {
	const shortEnough = 60
	return v.constant != nil && v.kind != model.List ||
		!v.rolls && v.prec == precPrimary && len(v.text) <= shortEnough && !strings.ContainsAny(v.text, "({")
}

// isVariable reports whether the value is a variable or a field of one.
func (v *value) isVariable() bool {
	return v.constant == nil && v.prec == precPrimary && !strings.ContainsAny(v.text, "([{")
}

// isStored reports whether the value is only read from a variable or a table, with no call.
func (v *value) isStored() bool { return !v.rolls && !strings.Contains(v.text, "(") }

// isBorrowed reports whether the value is one that the function must not change.
func (v *value) isBorrowed() bool { return strings.HasPrefix(v.text, "in.") || v.address != "" }

// of sets the kind of the value.
func (v *value) of(kind model.Kind) *value {
	v.kind = kind
	return v
}

// within sets what is known of the value.
func (v *value) within(known bounds.Value) *value {
	v.Value = known
	return v
}

func anyInt() bounds.Value { return bounds.Between(math.MinInt64, math.MaxInt64) }

func readsOf(values []*value) (reads []string) {
	for _, v := range values {
		reads = append(reads, v.reads...)
	}
	return reads
}

// variable returns a value that is just a name.
func variable(name string, kind model.Kind) *value {
	return &value{text: name, prec: precPrimary, kind: kind, Value: anyInt(), reads: []string{name}}
}

func (g *generator) constant(v model.Value, t model.Type) *value {
	c := &value{text: g.literal(v, t), prec: precPrimary, kind: t.Kind, Value: g.analyzer.ExactlyAs(v, t), constant: &v}
	switch {
	case v.Kind == model.Fraction || v.Kind == model.DiceKind || v.Kind == model.Record || t.Kind == model.Mixed:
		c.prec = precLiteral
	case v.Kind == model.Int && v.N < 0:
		c.prec = precUnary
	}
	return c
}

func (g *generator) integer(n int64) *value {
	return g.constant(model.IntValue(n), model.Type{Kind: model.Int})
}
