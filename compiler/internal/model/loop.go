package model

// Loop plays rounds. A round is Body, a procedure from state to state, so every slot is still assigned once.
//
// The first len(Body.Outputs) inputs of Body are the state: the count of rounds finished, and then each step that
// the loop gives new values. Its other inputs are the values that it only reads. None has bounds, and they are not
// passed to Accept. The loop's value is a Record of the last state, which the Hidden steps after it take apart.
//
// Times is evaluated once, and then Args. Before each round the loop ends if the count has reached Times. Otherwise it
// spends Body.Cost, which covers Until, and ends if Until holds. A loop that never ends thus runs out of budget.
//
// A Loop is always the whole expression of a step.
type Loop struct {
	Node
	Times Expr   // an Int, or nil
	Args  []Expr // one for each input of Body: a Const 0 for the count, and then Locals
	Body  *Procedure
	Until Expr // a Bool in the frame of Body, which reads only its inputs and may roll dice; or nil

	// ReadsCount says that Until or a written step reads the count. If not, only the last step of Body does, to add 1,
	// and the odds need not tell states apart by it.
	ReadsCount bool

	UntilSource, TimesSource string // as written
}

// CountField is where the count of rounds stands in a loop's state.
const CountField = 0

// LoopOf returns the loop that a step is, or nil.
func LoopOf(step *Step) *Loop {
	loop, _ := step.Expr.(*Loop)
	return loop
}

// WrittenSteps returns the steps that the rulebook declares, without the Hidden ones.
func (p *Procedure) WrittenSteps() (written []*Step) {
	for _, step := range p.Steps {
		if !step.Hidden {
			written = append(written, step)
		}
	}
	return written
}
