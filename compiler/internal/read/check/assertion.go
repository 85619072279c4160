package check

import (
	"math"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
)

// assertion tests a [check] for every value of its variables.
func (c *checker) assertion(check *model.Check, item *decl.Item) {
	declared, before := item.Check, c.diags.Errors()
	if declared.Assert == nil {
		c.errorf(diag.MissingKey, item.Key, "check %s asserts nothing", check.ID).WithHint(`add a condition that must be true, as in assert = "odds(2d6 >= 7) > 1/2"`)
		return
	}
	check.Assert = declared.Assert.Text
	s := c.newScope(inFormula)
	s.sides = map[*model.Binary][2]string{}
	variables := s.inputs(declared.For, newNames("variable"))
	check.For = variables
	ranges := slice.Map(variables, c.rangeOf)
	condition := s.lower(check.Assert, declared.Assert, &boolType)
	if !s.ok || c.diags.Errors() > before {
		return
	}
	work := cost(condition)
	for _, r := range ranges {
		size, sizeFits := model.IntArithmetic(model.Sub, r.High, r.Low)
		product, fits := model.IntArithmetic(model.Mul, work, min(size, math.MaxInt64-1)+1)
		work = product
		if !fits || !sizeFits {
			work = math.MaxInt64
		}
	}
	if !c.afford(work, declared.Assert) {
		return
	}
	current := assignment{scope: s, variables: variables, frame: make([]model.Value, s.slots)}
	for i, variable := range variables {
		current.frame[i] = model.Value{Kind: variable.Type.Kind, N: ranges[i].Low}
	}
	for machine, more := c.machine(), true; more; more = current.next(ranges) {
		holds, err := machine.Eval(condition, current.frame)
		if err != nil {
			c.failed(err, declared.Assert, current.given("for ", ": "))
			return
		}
		if !holds.IsTrue() {
			current.report(check, declared, condition)
			return
		}
	}
}

// rangeOf returns the values of a variable, as the N of a Value.
func (c *checker) rangeOf(variable *model.Input) model.Range {
	switch t := variable.Type; {
	case t.Kind == model.Bool:
		return model.Range{High: 1}
	case t.Kind == model.EnumKind:
		return model.Range{High: int64(len(t.Enum.Values) - 1)}
	case t.Kind == model.Int && variable.Min != nil && variable.Max != nil:
		return model.Range{Low: variable.Min.N, High: variable.Max.N}
	case t.Kind != model.Empty:
		c.errorf(diag.Type, variable.Origin, "a check tries every value, and there is no end to those of %s", variable.ID).
			WithHint("use an enum, a table with named rows, bool, or int with a min and a max")
	}
	return model.Range{}
}

// assignment is one setting of a check's variables.
type assignment struct {
	*scope
	variables []*model.Input
	frame     []model.Value
}

func (a assignment) next(ranges []model.Range) bool {
	for i := len(ranges) - 1; i >= 0; i-- {
		if a.frame[i].N < ranges[i].High {
			a.frame[i].N++
			return true
		}
		a.frame[i].N = ranges[i].Low
	}
	return false
}

func (a assignment) given(before, after string) string {
	if len(a.variables) == 0 {
		return ""
	}
	values := make([]string, len(a.variables))
	for i, variable := range a.variables {
		values[i] = variable.ID + " = " + diag.Cut(a.frame[i].Plain(variable.Type))
	}
	return before + strings.Join(values, ", ") + after
}

func (a assignment) report(check *model.Check, declared *decl.Check, condition model.Expr) {
	d := a.errorf(diag.CheckFailed, declared.Assert, "check %s fails%s", check.ID, a.given(" for ", "")).
		WithHint("correct the rule that it guards; if the change is meant, change or remove the check").
		WithPatchHint("change this house rule; or if it is meant, drop the check: under [patch.%s], write remove = true", check.ID)
	if sentence, _, _ := strings.Cut(strings.TrimSpace(check.Text.Source), "\n"); sentence != "" && len(sentence) < 300 {
		d.WithNote(nil, "it says: %s", sentence)
	}
	if sides := a.explain(condition); len(sides) > 0 {
		// The values belong in the message, which is all that a CI annotation may show.
		d.Message += ": " + strings.Join(sides[max(len(sides)-3, 0):], "; ")
	}
}

// explain words both sides of each comparison that decided a condition.
func (a assignment) explain(e model.Expr) []string {
	value := func(e model.Expr) model.Value {
		v, _ := a.machine().Eval(e, a.frame) // it has just been worked out without a fault
		return v
	}
	switch e := e.(type) {
	case *model.Unary:
		return a.explain(e.X)
	case *model.If:
		if value(e.Cond).IsTrue() {
			return a.explain(e.Then)
		}
		return a.explain(e.Else)
	case *model.Binary:
		if written, compares := a.sides[e]; compares {
			return []string{sideWords(written[0], e.X, value(e.X)) + " " + joiner(e) + " " + sideWords(written[1], e.Y, value(e.Y))}
		}
		decides := e.Op == model.Or
		switch {
		case value(e.X).IsTrue() == decides:
			return a.explain(e.X)
		case value(e.Y).IsTrue() == decides:
			return a.explain(e.Y)
		}
		return append(a.explain(e.X), a.explain(e.Y)...)
	}
	return nil
}

// joiner is the word between the two sides of a comparison.
func joiner(e *model.Binary) string {
	if _, known := e.Y.(*model.Const); known {
		return "against"
	}
	return "and"
}

func sideWords(written string, e model.Expr, value model.Value) string {
	words := diag.Cut(value.Plain(e.Type()))
	if _, known := e.(*model.Const); known {
		return words
	}
	if value.Kind == model.Fraction && e.Type().Chance {
		words = shareWords(value.Rat())
	}
	return written + " is " + words
}
