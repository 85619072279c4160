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

	denominators map[string]string // as digits, by their bytes
}

// Weigh works out the odds. With expand, it follows the {…} in a table's text.
func Weigh(query *check.Query, expand bool) (result *Odds, err error) {
	engine := odds.New(&model.Budget{Left: model.OddsSteps})
	result = &Odds{Type: query.Type(), denominators: map[string]string{}}
	if query.Table != nil {
		result.Dist, err = engine.Table(query.Table, expand)
	} else {
		result.Dist, err = engine.Of(query.Program.Expr, make([]model.Value, query.Program.Slots))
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
		text = append(o.appendFraction(text, o.P(i)), `"}`...)
	}
	if text = append(text, ']'); o.Type.IsNumber() {
		text = append(o.appendFraction(append(text, `,"mean":"`...), o.Mean()), '"')
	}
	return append(text, "}\n"...)
}

func (o *Odds) appendFraction(text []byte, r *big.Rat) []byte {
	if text = r.Num().Append(text, 10); r.IsInt() {
		return text
	}
	// Thousands of outcomes share a few long denominators.
	key := string(r.Denom().Bytes())
	if o.denominators[key] == "" {
		o.denominators[key] = r.Denom().String()
	}
	return append(append(text, '/'), o.denominators[key]...)
}
