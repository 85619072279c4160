package export

import (
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/odds"
)

// diceOdds works out the odds of the dice of one export, on one budget.
type diceOdds struct {
	*odds.Engine
	ends map[string]model.Range // by the dice's text
}

func newDiceOdds() *diceOdds {
	return &diceOdds{odds.New(&model.Budget{Left: model.OddsSteps}), map[string]model.Range{}}
}

// totals returns the lowest and the highest total of dice.
func (d *diceOdds) totals(dice *model.Dice) (model.Range, error) {
	if ends, known := d.ends[dice.Text]; known {
		return ends, nil
	}
	dist, err := d.Of(dice.Expr, make([]model.Value, dice.Slots))
	if err != nil {
		return model.Range{}, err
	}
	d.ends[dice.Text] = model.Range{Low: dist.Outcomes[0].Value.N, High: dist.Outcomes[len(dist.Outcomes)-1].Value.N}
	return d.ends[dice.Text], nil
}
