package play

import (
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/emit/export"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/run/odds"
)

// Odds is the exact distribution of a roll.
type Odds struct {
	*odds.Dist
	Type model.Type

	isShortened  bool              // the text has rounded a long fraction
	mayShorten   bool              // as it may those of a loop, which run to thousands of digits
	denominators map[string]string // as digits, by their bytes
}

// Weigh works out the odds. With expand, it follows the {…} in the text of the result.
func Weigh(query *check.Query, expand bool) (result *Odds, err error) {
	if expand {
		query = query.Expanded()
	}
	engine := odds.New(&model.Budget{Left: model.OddsSteps})
	engine.AllowForLoops(model.LoopSteps)
	result = &Odds{Type: query.Type(), mayShorten: hasLoop(query), denominators: map[string]string{}}
	if query.Table != nil {
		result.Dist, err = engine.Table(query.Table, expand)
	} else {
		result.Dist, err = engine.Of(query.Program.Expr, make([]model.Value, query.Program.Slots))
	}
	if err == nil && query.Table == nil {
		result.mergeRows()
	}
	return result, blameLoop(model.Locate(err, query.Origin, ""), query,
		"see that the test of until can always come true; or ask for one output, or give the loop a limit, as with times = 100")
}

func (o *Odds) mergeRows() {
	if hasRow(o.Type) {
		o.Outcomes = merged(o.Outcomes, func(v model.Value) model.Value { return withoutKeys(v, o.Type) })
	}
}

// field returns the odds of one output of a procedure.
func (o *Odds) field(index int, t model.Type) *Odds {
	output := &Odds{Dist: o.Field(index), Type: t, mayShorten: o.mayShorten, denominators: o.denominators}
	output.mergeRows()
	return output
}

func hasRow(t model.Type) bool {
	return t.Kind == model.RowKind || t.Kind == model.Record && slices.ContainsFunc(t.Procedure.Outputs, func(step int) bool {
		return hasRow(t.Procedure.Steps[step].Expr.Type())
	})
}

// withoutKeys turns each row into a Record of its cells. The total that found it does not print, so it must not tell outcomes apart.
func withoutKeys(v model.Value, t model.Type) model.Value {
	var parts []model.Value
	switch t.Kind {
	case model.RowKind:
		if v.Kind == model.Record { // it has been expanded
			return v
		}
		for _, cell := range t.Table.Rows[v.N].Cells {
			parts = append(parts, cell.Value)
		}
	case model.Record:
		for i, field := range v.Items() {
			parts = append(parts, withoutKeys(field, t.Procedure.Output(i).Expr.Type()))
		}
	default:
		return v
	}
	return model.RecordValue(parts)
}

// merged returns the outcomes of a function of the values, in the order in which they first come.
func merged(outcomes []odds.Outcome, of func(model.Value) model.Value) (fewer []odds.Outcome) {
	positions := map[string]int{}
	for _, outcome := range outcomes {
		value := of(outcome.Value)
		key := string(value.AppendKey(nil))
		if _, seen := positions[key]; !seen {
			positions[key], fewer = len(fewer), append(fewer, odds.Outcome{Value: value, Weight: new(big.Int)})
		}
		weight := fewer[positions[key]].Weight
		weight.Add(weight, outcome.Weight)
	}
	return fewer
}

// JSON writes the odds as one line.
func (o *Odds) JSON() []byte {
	text := []byte(`{"outcomes":[`)
	for i, outcome := range o.Outcomes {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(append(append(text, `{"value":`...), export.Value(outcome.Value, o.Type)...), `,"p":"`...)
		text = append(o.appendFraction(text, o.P(i)), `"}`...)
	}
	text = append(text, ']')
	if o.Rest != nil {
		text = append(o.appendFraction(append(text, `,"rest":"`...), o.Share(o.Rest)), '"')
	}
	if o.Type.IsNumber() && o.Mean() != nil {
		text = append(o.appendFraction(append(text, `,"mean":"`...), o.Mean()), '"')
	}
	return append(text, "}\n"...)
}

func (o *Odds) appendFraction(text []byte, r *big.Rat) []byte {
	text = r.Num().Append(text, 10)
	if r.IsInt() {
		return text
	}
	// Thousands of outcomes share a few long denominators.
	key := string(r.Denom().Bytes())
	if o.denominators[key] == "" {
		o.denominators[key] = r.Denom().String()
	}
	return append(append(text, '/'), o.denominators[key]...)
}
