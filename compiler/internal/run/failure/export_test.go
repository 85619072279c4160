package failure

import (
	"errors"
	"fmt"

	"github.com/tablec/tablec/compiler/internal/model"
)

// FailsForSomeDice plays every sequence of dice.
func FailsForSomeDice(p model.Program) bool {
	odometer := new(run)
	for more := true; more; more = odometer.nextPath() {
		if play(p, &model.Budget{Left: model.RollSteps}, odometer.choose) != nil {
			return true
		}
	}
	return false
}

// SearchAlone returns a search that does not ask the odds or guess first. It is an error if the dice that it finds do not fail.
func SearchAlone() func(model.Program) (fails bool, err error) {
	s := newSearch(&model.Budget{Left: 10 * model.OddsSteps})
	return func(p model.Program) (bool, error) {
		err := s.run(p)
		reached, fails := errors.AsType[*reachedFault](err)
		if !fails {
			return false, err
		}
		if replay(p, reached) == nil {
			return true, fmt.Errorf("the dice %v do not fail", reached.dice.faces())
		}
		return true, nil
	}
}
