package model

import "github.com/tablec/tablec/compiler/internal/base/diag"

// The limits of the format.
const (
	MaxNesting    = 100
	MaxTerms      = 10_000
	MaxCells      = 5_000_000
	MaxDice       = 10_000
	MaxItems      = 10_000 // of a list that join makes
	MaxSides      = 1_000_000
	MaxFace       = 1_000_000_000_000
	MaxPages      = 10_000
	MaxKey        = 1_000_000_000_000_000_000 // of a range, so that its neighbours and its length fit in 64 bits
	MaxExplosions = 10
	// MaxTextDepth is how deep {…} references may lead in one roll.
	MaxTextDepth = 10_000
	// MaxFractionBits bounds the terms of a wide fraction that arithmetic makes.
	MaxFractionBits = 1 << 17
)

// The budgets, in steps. A step is some tens of nanoseconds of work, or some tens of bytes kept.
const (
	RollSteps    = 5_000_000
	OddsSteps    = 60_000_000
	LoopSteps    = 340_000_000 // that the odds command adds if there is a loop to solve
	CompileSteps = 60_000_000
	DiffSteps    = 120_000_000
)

// Budget is the work that is left.
type Budget struct {
	Left int64
}

// Spend takes steps from the budget, and fails once it is overdrawn.
func (b *Budget) Spend(steps int64) error {
	if steps > b.Left {
		b.Left = -1
		return Faultf(diag.Limit, OverBudget)
	}
	b.Left -= steps
	return nil
}
