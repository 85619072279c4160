package model

import (
	"errors"
	"fmt"

	"github.com/tablec/tablec/compiler/internal/base/diag"
)

// The wording of faults. The interpreter, the odds and generated code all say the same.
const (
	DivisionByZero = "division by zero"
	NumberTooLarge = "the number is too large (past 64 bits)"
	NoRow          = "table %s has no row for %s"
	NoColumn       = "table %s has no column for %s"
	EmptyCell      = "%s is empty here"
	NotANumber     = "%s is a word, not a number"
	NoNumber       = "an empty cell is not a number"
	EmptyList      = "an empty list has no lowest or highest value"
	TooManyDice    = "%d dice or repeats are more than the limit of 10,000"
	NotAChance     = "a chance is from 0 to 1, and %s is not"
	ChanceTooFine  = "a chance of %s needs a die of more than 1,000,000 sides"
	OverBudget     = "this is more work than the limit allows"
	TextTooDeep    = "references in text lead more than 10,000 deep"
	BelowMin       = "%s is below the lowest allowed, %s"
	AboveMax       = "%s is above the highest allowed, %s"
	NotADie        = "a die has from 1 to 1,000,000 sides, and cannot have %d"
	NoItem         = "a list of %d has no item %d"
	TooManyItems   = "this list would have more items than the limit of 10,000"
	TooFewCards    = "table %s has only %d to draw, and not %d"
	GivenTwice     = "%s is given twice"
)

// Fault is why a rule could not be run to its end.
type Fault struct {
	Code    diag.Code
	Message string
	Where   string      // the innermost step or input, as StepPlace or InputPlace words it; or ""
	At      diag.Origin // the innermost expression; may be nil
}

// Faultf returns a new Fault.
func Faultf(code diag.Code, format string, args ...any) error {
	return &Fault{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (f *Fault) Error() string {
	if f.Where == "" {
		return f.Message
	}
	return f.Where + ": " + f.Message
}

// Locate gives a Fault the origin and the place that it lacks, either of which may be zero.
// It copies, since a cached fault may surface in several places. Other errors pass through.
func Locate(err error, at diag.Origin, where string) error {
	fault, ok := errors.AsType[*Fault](err)
	if !ok || (fault.At != nil || at == nil) && (fault.Where != "" || where == "") {
		return err
	}
	located := *fault
	if located.At == nil {
		located.At = at
	}
	if located.Where == "" {
		located.Where = where
	}
	return &located
}

// StepPlace names a step in a fault.
func StepPlace(p *Procedure, step *Step) string { return p.ID + ", step " + p.Within + step.ID }

// InputPlace names an input in a fault.
func InputPlace(p *Procedure, input *Input) string {
	if p.IsRecord {
		return p.ID + ", field " + input.ID
	}
	return p.ID + ", input " + input.ID
}

func overflow() error { return Faultf(diag.RuleFailed, NumberTooLarge) }
