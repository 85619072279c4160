// Package failure finds dice that make a rule fail, or shows that there are none.
//
// The odds engine is asked first, as it is the quickest way to show that nothing fails. If it meets a fault, a few
// extreme rolls are tried, and then a search through every value that each expression can have.
package failure

import (
	"errors"
	"math/rand/v2"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/eval"
	"github.com/tablec/tablec/compiler/internal/run/odds"
)

// Verdict is what a search found.
type Verdict uint8

// The verdicts. Reaching error(…) is intended, and is no failure.
const (
	OutOfBudget Verdict = iota
	Safe
	Fails
)

// Failure is a roll that goes wrong.
type Failure struct {
	Fault *model.Fault
	Path  []model.Expr // that was being evaluated, from the innermost node out
	Dice  []int64      // the faces, in the order thrown, as `roll --dice` takes them
	// Endless says that the roll does not stop at the last of the Dice. Whatever is thrown after them, it runs out of budget.
	Endless bool
	// Seed is set in place of Dice for a roll that ran out of budget, and so threw too many to list.
	Seed uint64
}

// Finder remembers what it has worked out, so it is quicker to ask one about many calls. It is for one goroutine.
type Finder struct {
	budget *model.Budget
	engine *odds.Engine
	search *search
}

// NewFinder returns a Finder that knows nothing yet.
func NewFinder() *Finder {
	budget := new(model.Budget)
	return &Finder{budget: budget, engine: odds.New(budget), search: newSearch(budget)}
}

// Find looks for dice that make a program fail. A Failure has been played through the interpreter.
func (f *Finder) Find(p model.Program, budget *model.Budget) (Verdict, *Failure) {
	isSafe := false
	f.spending(budget, budget.Left/2, func() { isSafe = f.engine.Try(p.Expr, make([]model.Value, p.Slots)) == nil })
	if isSafe {
		return Safe, nil
	}
	var found *Failure
	f.spending(budget, budget.Left/8, func() { found = f.probe(p) })
	if found != nil {
		return Fails, found
	}
	var err error
	f.spending(budget, budget.Left, func() { err = f.search.run(p) })
	if err == nil && !f.search.isPartial {
		return Safe, nil
	}
	if reached, ok := errors.AsType[*reachedFault](err); ok {
		found = replay(p, reached)
	}
	if found == nil {
		return OutOfBudget, nil
	}
	return Fails, found
}

// spending lets some work spend a share of a budget.
func (f *Finder) spending(budget *model.Budget, share int64, work func()) {
	share = max(share, 0)
	f.budget.Left = share
	work()
	budget.Left -= share - max(f.budget.Left, 0)
}

// errIntended ends a roll that has reached error(…).
var errIntended = errors.New("the rule stops here on purpose")

// play runs a program in the interpreter, and returns its fault if it has one that is not intended.
func play(p model.Program, budget *model.Budget, pick func(sides int) int) *Failure {
	result := new(Failure)
	m := &eval.Machine{Budget: budget}
	m.Throw = func(die model.Die) (int, error) {
		index := pick(die.Sides)
		result.Dice = append(result.Dice, die.Face(index))
		return index, nil
	}
	m.Detour = func(e model.Expr, frame []model.Value) (model.Value, error) {
		if _, isIntended := e.(*model.Fail); isIntended {
			return model.Value{}, errIntended
		}
		value, err := m.Direct(e, frame)
		if err != nil {
			result.Path = append(result.Path, e)
		}
		return value, err
	}
	// Text that says "roll again" goes too deep only for dice that nobody will ever throw.
	if _, err := m.Run(p); !errors.As(err, &result.Fault) || result.Fault.Message == model.TextTooDeep {
		return nil
	}
	return result
}

// probe tries rolls in which every die is low, or high, or in between, and then rolls that favour the ends of each die.
func (f *Finder) probe(p model.Program) *Failure {
	const evenRolls, randomRolls, stepsForARoll = 6, 26, 20_000
	random := rand.New(rand.NewPCG(0, 0))
	for try := range evenRolls + randomRolls {
		pick := func(sides int) int {
			if try < evenRolls {
				return (sides - 1) * [evenRolls]int{0, 5, 1, 2, 3, 4}[try] / (evenRolls - 1)
			}
			return [...]int{0, sides - 1, random.IntN(sides)}[random.IntN(3)]
		}
		roll := &model.Budget{Left: stepsForARoll}
		found := play(p, roll, pick)
		if found != nil && roll.Left >= 0 {
			return found
		}
		if f.budget.Spend(10+stepsForARoll-roll.Left) != nil {
			break
		}
	}
	return nil
}

// replay plays the dice that the search found, and returns nil unless the interpreter fails too.
func replay(p model.Program, reached *reachedFault) *Failure {
	const stepsOfEndlessPlay = 20_000
	faces := reached.dice.faces()
	budget, thrown := &model.Budget{Left: model.RollSteps}, 0
	found := play(p, budget, func(int) int {
		thrown++
		if thrown <= len(faces) {
			return faces[thrown-1]
		}
		budget.Left = min(budget.Left, stepsOfEndlessPlay)
		return 0
	})
	switch {
	case found == nil || thrown < len(faces):
		return nil
	case reached.endless != nil && budget.Left < 0:
		found.Fault.Message = reached.endless.Error()
		return &Failure{Fault: found.Fault, Path: found.Path, Dice: found.Dice[:len(faces)], Endless: true}
	case thrown > len(faces):
		return nil
	}
	return found
}

// Runaway tries an ordinary roll with a whole budget. That catches a loop which never ends and yet never repeats a state.
func Runaway(p model.Program) *Failure {
	const seed = 1
	roll := &model.Budget{Left: model.RollSteps}
	found := play(p, roll, rand.New(rand.NewPCG(seed, 0)).IntN)
	if found != nil && roll.Left < 0 {
		return &Failure{Fault: found.Fault, Path: found.Path, Seed: seed}
	}
	return found
}
