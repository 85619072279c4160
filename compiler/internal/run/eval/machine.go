// Package eval runs expressions, procedures and tables, one die at a time. It is the
// definition of the language: the odds and the generated code are tested against it.
package eval

import "github.com/tablec/tablec/compiler/internal/model"

// Roller is a source of random numbers from 0 to n-1.
type Roller interface {
	IntN(n int) int
}

// Machine runs rules.
type Machine struct {
	// Throw throws one die, and returns the position of its face.
	Throw  func(model.Die) (int, error)
	Budget *model.Budget
	// Exact works out odds(…) and mean(…). It may be nil where there are none.
	Exact func(e *model.Exact, frame []model.Value) (model.Value, error)
	// Witness is told what happens. It may be nil.
	Witness Witness
	// Detour, if set, evaluates each expression in place of the machine, and may hand it back through Direct.
	Detour func(e model.Expr, frame []model.Value) (model.Value, error)
}

// Witness follows a roll, to tell of it.
type Witness interface {
	// Threw follows each throw of like dice, with their sum.
	Threw(e *model.Throw, count int, sum int64)
	// Chanced follows the die thrown for a chance.
	Chanced(sides, successes int, success bool)
	// RolledOn follows a roll on a table, with the total of each rolled key and the row or cell found.
	RolledOn(table *model.Table, totals []int64, found model.Value)
	// Drew follows the dice of a reference in text, with the position of the key that they give. A distinct draw has no total.
	Drew(strip *model.Strip, totals []int64, key int)
	// Entered and Left surround the steps of a procedure.
	Entered(procedure *model.Procedure, args []model.Value)
	Left()
	// BeganRound and Left surround the steps of a round, counted from 1.
	BeganRound(loop *model.Loop, round int64)
	// Stepped follows each step that is not hidden. The value of a loop is its last state.
	Stepped(step *model.Step, value model.Value)
}

// New returns a machine with the budget of one roll.
func New(r Roller) *Machine {
	return &Machine{
		Throw:  func(die model.Die) (int, error) { return r.IntN(die.Sides), nil },
		Budget: &model.Budget{Left: model.RollSteps},
	}
}

// Run rolls a program once.
func Run(p model.Program, r Roller) (model.Value, error) { return New(r).Run(p) }

// Expand rolls a table once, and expands its text.
func Expand(t *model.Table, r Roller) (model.Value, error) { return New(r).Expand(t) }

// Run evaluates a program in a frame of its own.
func (m *Machine) Run(p model.Program) (model.Value, error) {
	return m.Eval(p.Expr, make([]model.Value, p.Slots))
}

func (m *Machine) call(e *model.Call, caller []model.Value) (model.Value, error) {
	procedure := e.Procedure
	frame := make([]model.Value, procedure.Slots)
	for _, arg := range e.Args {
		var err error
		frame[arg.Input], err = m.Eval(arg.Value, caller)
		if err != nil {
			return model.Value{}, err
		}
	}
	if err := m.Budget.Spend(procedure.Cost); err != nil {
		return model.Value{}, err
	}
	if bad, err := procedure.Accept(frame); err != nil {
		for _, arg := range e.Args {
			if arg.Input == bad {
				err = model.Locate(err, arg.Value.Origin(), "")
			}
		}
		return model.Value{}, err
	}
	return m.runSteps(procedure, frame)
}

func (m *Machine) runSteps(procedure *model.Procedure, frame []model.Value) (model.Value, error) {
	if m.Witness != nil && !procedure.IsRecord {
		m.Witness.Entered(procedure, frame[:len(procedure.Inputs)])
		defer m.Witness.Left()
	}
	if err := m.steps(procedure, frame); err != nil {
		return model.Value{}, err
	}
	outputs := make([]model.Value, len(procedure.Outputs))
	for i, step := range procedure.Outputs {
		outputs[i] = frame[procedure.SlotOf(step)]
	}
	return model.RecordValue(outputs), nil
}

func (m *Machine) steps(procedure *model.Procedure, frame []model.Value) error {
	for i, step := range procedure.Steps {
		value, err := m.Eval(step.Expr, frame)
		if err != nil {
			return model.Locate(err, step.Origin, model.StepPlace(procedure, step))
		}
		frame[procedure.SlotOf(i)] = value
		if m.Witness != nil && !step.Hidden {
			m.Witness.Stepped(step, value)
		}
	}
	return nil
}
