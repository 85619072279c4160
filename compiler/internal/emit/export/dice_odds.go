package export

import (
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/odds"
)

// scales weighs the dice of one export, on one budget.
type scales struct {
	*odds.Engine
	ends map[string]model.Range // by the dice's text
}

func newScales() *scales {
	return &scales{odds.New(&model.Budget{Left: model.OddsSteps}), map[string]model.Range{}}
}

// totals returns the lowest and the highest total of dice.
func (s *scales) totals(dice *model.Dice) (model.Range, error) {
	if ends, known := s.ends[dice.Text]; known {
		return ends, nil
	}
	dist, err := s.Of(dice.Expr, make([]model.Value, dice.Slots))
	if err != nil {
		return model.Range{}, err
	}
	s.ends[dice.Text] = model.Range{Low: dist.Outcomes[0].Value.N, High: dist.Outcomes[len(dist.Outcomes)-1].Value.N}
	return s.ends[dice.Text], nil
}
