package failure

import "github.com/tablec/tablec/compiler/internal/model"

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
