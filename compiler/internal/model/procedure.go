package model

import "github.com/tablec/tablec/compiler/internal/base/diag"

// Procedure is a rule that runs. Its frame has Slots values: the inputs, the steps, and then each `it`.
type Procedure struct {
	Item
	Inputs  []*Input
	Steps   []*Step
	Outputs []int // positions in Steps
	Slots   int
	Cost    int64 // steps of work that a call spends before its inputs are checked

	// Failure is a roll that goes wrong, if check found one.
	Failure *Failure

	// IsRecord marks a [record]: a procedure that only checks its inputs, the fields, and gives them back through one
	// Hidden step each. The record's type is that of its result, so making one is a Call and reading one is a Field.
	IsRecord bool
	// Within is set in the Body of a Loop, to the path of its steps, such as "rounds.". ID is then that of the procedure around it.
	Within string
}

// Failure is an example of a procedure failing, with inputs that it accepts.
type Failure struct {
	diag.Example
	Message string
}

// Input is a value that a procedure is given.
type Input struct {
	Name
	Type     Type   // a List if it has `many`, and then no value is in it twice
	Min, Max *Value // of a number, or of each number in a list
	Default  *Value // nil if it is required
	Unit     string
	House    bool
	Was      *Input // that of the base, if it differs
	Origin   diag.Origin
}

// Step is a named value, worked out once.
type Step struct {
	ID       string
	Expr     Expr
	Source   string // the expression as written
	Sentence Prose  // inline Markdown; Source is "" if there is none
	Hidden   bool   // not written, but added for a loop or a record; it may share the id of another, and is neither printed nor told
	Was      *Step  // that of the base, if it differs
	House    bool
	Origin   diag.Origin
}

// SlotOf returns the slot that holds the value of the step at a position.
func (p *Procedure) SlotOf(step int) int { return len(p.Inputs) + step }

// Output returns the step behind the field at a position in the procedure's Record.
func (p *Procedure) Output(field int) *Step { return p.Steps[p.Outputs[field]] }

// Walk visits every expression in the procedure's steps. It does not follow calls.
// It does go into loops, where a Local is a slot of the loop's own frame.
func (p *Procedure) Walk(visit func(Expr)) {
	for _, step := range p.Steps {
		Walk(step.Expr, visit)
		if loop := LoopOf(step); loop != nil {
			if loop.Until != nil {
				Walk(loop.Until, visit)
			}
			loop.Body.Walk(visit)
		}
	}
}

// WalkThrough is Walk that also goes into loops, and once into each procedure that is called.
func WalkThrough(e Expr, visit func(Expr)) {
	entered := map[*Procedure]bool{}
	var follow func(Expr)
	follow = func(e Expr) {
		visit(e)
		if call, ok := e.(*Call); ok && !entered[call.Procedure] {
			entered[call.Procedure] = true
			call.Procedure.Walk(follow)
		}
	}
	(&Procedure{Steps: []*Step{{Expr: e}}}).Walk(follow)
}

// Program is an expression that stands alone, with the size of its frame.
type Program struct {
	Expr  Expr
	Slots int
}

// Dice is an Int expression with no names in it, such as 2d6+1. It runs in a frame of its own.
type Dice struct {
	Program
	Text string // in the usual spelling: ASCII and lower case, with no spaces but around words
	Cost int64  // steps of work that a roll spends first
	// Identity is Text without what is only spelling, so that 1d100 and d% are the same dice.
	Identity string
	// Label is the die that a referee picks up, where that is not Text: "d100" for a table that runs 00-99.
	Label string
}
