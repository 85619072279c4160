package golang_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/emit/golang"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/eval"
)

// repeatedly makes some trials, and fewer of them if they roll millions of dice.
func (ts *trials) repeatedly(times int, add func() (effort int)) {
	for effort := 0; times > 0 && effort < 1_000_000; times-- {
		effort += add()
	}
}

func (ts *trials) procedure(p *model.Procedure, functions golang.Functions) {
	var required []string
	defaults := ts.arguments(p, func(input *model.Input) bool { return input.Default != nil })
	for i, input := range p.Inputs {
		if input.Default == nil {
			required = append(required, describe(defaults[i], input.Type))
		}
	}
	ts.addFixed(functions.NewInput, required, false, inputText(p, defaults))

	ts.repeatedly(40+40*min(len(p.Inputs), 10), func() int {
		values := ts.arguments(p, func(input *model.Input) bool { return input.Default != nil && ts.rand.IntN(3) == 0 })
		call := &model.Call{Node: model.Node{Typ: model.Type{Kind: model.Record, Procedure: p}}, Procedure: p}
		for i, input := range p.Inputs {
			call.Args = append(call.Args, model.Arg{Input: i, Value: literal(values[i], input.Type)})
		}
		if ts.rand.IntN(8) == 0 {
			return ts.add(functions.Observe, []string{inputText(p, values)}, false, func(r eval.Roller) string { return observed(call, r) })
		}
		return ts.add(functions.Run, []string{inputText(p, values)}, !allocates(p), func(r eval.Roller) string {
			result, err := eval.Run(model.Program{Expr: call}, r)
			return outcome(result, err, call.Typ)
		})
	})
}

// allocates reports whether a procedure, or one that it calls, expands text or has a list among its outputs.
func allocates(p *model.Procedure) bool {
	gives := slices.ContainsFunc(p.Outputs, func(step int) bool { return p.Steps[step].Expr.Type().Kind == model.List })
	p.Walk(func(e model.Expr) {
		if _, ok := e.(*model.Expand); ok {
			gives = true
		} else if call, ok := e.(*model.Call); ok {
			gives = gives || allocates(call.Procedure)
		}
	})
	return gives
}

func inputText(p *model.Procedure, values []model.Value) string {
	fields := make([]string, len(values))
	for i, input := range p.Inputs {
		fields[i] = describe(values[i], input.Type)
	}
	return "[" + strings.Join(fields, ",") + "]"
}

func (ts *trials) arguments(p *model.Procedure, useDefault func(*model.Input) bool) (values []model.Value) {
	for _, input := range p.Inputs {
		if useDefault(input) {
			values = append(values, *input.Default)
		} else {
			values = append(values, ts.argument(input, input.Type))
		}
	}
	return values
}

// argument picks a value for an input. Most are allowed.
func (ts *trials) argument(input *model.Input, t model.Type) model.Value {
	switch t.Kind {
	case model.Bool, model.EnumKind:
		return pick(ts.rand, everyValue(t))
	case model.Text:
		return model.TextValue("some text", nil)
	case model.DiceKind:
		if len(ts.dice) == 0 {
			return *input.Default
		}
		return pick(ts.rand, ts.dice)
	case model.Record:
		for {
			fields := ts.arguments(t.Procedure, func(*model.Input) bool { return false })
			if _, err := t.Procedure.Accept(fields); err == nil {
				return model.RecordValue(fields)
			}
		}
	case model.List:
		items := make([]model.Value, ts.rand.IntN(4))
		for i := range items {
			items[i] = ts.argument(input, *t.Elem)
		}
		return model.ListValue(items)
	}
	for {
		v := ts.number(t.Kind)
		if input.Min != nil && ts.rand.IntN(4) == 0 {
			v = *input.Min
		} else if input.Max != nil && ts.rand.IntN(4) == 0 {
			v = *input.Max
		}
		if input.Accept(v) == nil || ts.rand.IntN(60) == 0 {
			return v
		}
	}
}

// number picks a small number, or one near where 32 or 64 bits run out.
func (ts *trials) number(kind model.Kind) model.Value {
	whole := func() int64 {
		edges := []int64{math.MinInt64, math.MaxInt64, 1 << 62, -1 << 62, 1 << 32, 3037000500, math.MaxInt64 / 3, 10_000, 200}
		if ts.rand.IntN(3) > 0 {
			return ts.rand.Int64N(16) - 3
		}
		return pick(ts.rand, edges) + pick(ts.rand, []int64{0, 0, 1, -1})
	}
	if kind == model.Int {
		return model.IntValue(whole())
	}
	return model.FractionValue(whole(), max(whole(), 1))
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }
