package play

import (
	"math/big"

	"github.com/tablec/tablec/compiler/internal/check"
	"github.com/tablec/tablec/compiler/internal/export"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/odds"
)

// Odds is the exact distribution of a roll.
type Odds struct {
	*odds.Dist
	Type model.Type
}

// Weigh works out the odds. With expand, it follows the {…} in a table's text.
func Weigh(query *check.Query, expand bool) (result *Odds, err error) {
	budget := &model.Budget{Left: model.OddsSteps}
	engine := odds.New(budget)
	result = &Odds{Type: query.Type()}
	if query.Table != nil {
		result.Dist, err = engine.Table(query.Table, expand)
	} else {
		result.Dist, err = engine.Of(query.Program.Expr, make([]model.Value, query.Program.Slots))
	}
	if err == nil {
		// Writing the fractions out is work too, which grows faster than their length.
		words := int64(len(result.Total.Bits()))
		err = budget.Spend(int64(len(result.Outcomes)) * (10 + words*words/16))
	}
	return result, model.Locate(err, query.Origin, "")
}

// JSON writes the odds as one line.
func (o *Odds) JSON() []byte {
	text := []byte(`{"outcomes":[`)
	for i, outcome := range o.Outcomes {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(append(append(text, `{"value":`...), export.Value(outcome.Value, o.Type)...), `,"p":"`...)
		text = append(appendFraction(text, o.P(i)), `"}`...)
	}
	if text = append(text, ']'); o.Type.IsNumber() {
		text = append(appendFraction(append(text, `,"mean":"`...), o.Mean()), '"')
	}
	return append(text, "}\n"...)
}

func appendFraction(text []byte, r *big.Rat) []byte {
	if text = r.Num().Append(text, 10); r.IsInt() {
		return text
	}
	return r.Denom().Append(append(text, '/'), 10)
}
