package golang

import (
	"fmt"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

// function is the body of a Go function in the making.
type function struct {
	*generator
	*block

	// giveUp writes the statement that returns an error.
	giveUp   func(err string) string
	canFail  bool   // giveUp has been used
	stepName string // of the variable for the step being written, or ""
	place    string // what errors start with, or ""
	success  string // what ends a return with no error; it is known only once the function is written
	// metered is set where the work may pass the budget, so that it must be counted.
	metered bool
	// observed is set where each step is told to an observer. The work is counted there too.
	observed bool
	// showsFaces is set where an observer may be told what each die shows.
	showsFaces bool

	facts     *bounds.Facts // of the procedure or the dice being written
	frame     []*value
	keysRead  map[*model.Table]bool // the tables whose rows must keep their keys
	hasLoops  bool                  // so that variables change
	state     map[string]*value     // by id, the variables of the loop being written
	updated   *value                // the input that the last step replaces, or nil
	stepNames map[*model.Step]string
	locals    map[string]int // by name, how often it was asked for

	// orderShows is set if the order of a list can change a result, a fault or the order of the dice.
	orderShows bool
}

func (g *generator) newFunction(giveUp func(err string) string) *function {
	return &function{generator: g, block: &block{}, giveUp: giveUp, locals: map[string]int{}, facts: &bounds.Facts{}}
}

// returning makes a giveUp that returns a zero result and the error.
func returning(zero string) func(string) string {
	return func(err string) string { return "return " + zero + ", " + err }
}

// ignoring makes a giveUp for a function that returns no error.
func ignoring(results string) func(string) string {
	return func(string) string { return "return " + results }
}

// workLeft is the budget of a function that counts its work.
func workLeft() *value { return variable("work", model.Int) }

// charge is the lines of a block that spend a fixed number of steps.
type charge struct {
	start, end int
	steps      int64
	place      string
}

// spend charges steps for each of a number of things, if the function counts its work.
func (f *function) spend(number *value, steps int64) {
	switch {
	case !f.metered || number.High <= 0 || steps == 0:
		return
	case number.constant != nil:
		number = f.integer(number.High * steps)
	case steps > 1:
		number = f.compose(precMul, "%s * %d", number.as(precMul), steps)
	}
	if last := f.lastSpent; last.end > 0 && last.end == len(f.lines) && last.place == f.place && number.constant != nil && len(f.pending) == 0 && !f.ended {
		// Two charges in a row are written as one.
		f.lines, number = f.lines[:last.start], f.integer(last.steps+number.High)
	}
	start := len(f.lines)
	canMerge := number.constant != nil && len(f.pending) == 0
	f.guard(test("!%s.spend(%s)", workLeft(), number), func() { f.failWith(fmt.Sprintf("overBudget(%q)", f.place)) })
	if canMerge {
		f.lastSpent = charge{start, len(f.lines), number.High, f.place}
	}
}

// times checks the number of dice or repeats of e, and spends steps for each, as model.Times does. The result may be below 0.
func (f *function) times(e model.Expr, n *value, steps int64) *value {
	canFail := f.facts.CanFail(e, bounds.TooManyDice)
	if canFail || f.metered {
		f.reusable(n, "n")
	}
	if canFail {
		f.failIf(f.compare(model.Gt, n, f.integer(model.MaxDice)), model.TooManyDice, n)
	}
	n.within(bounds.Between(min(n.Low, model.MaxDice), min(n.High, model.MaxDice)))
	f.spendTimes(n, steps)
	return n
}

// spendTimes is spend for a number that may be below 0.
func (f *function) spendTimes(n *value, steps int64) {
	if f.metered && n.Low < 0 && n.constant == nil {
		f.spend(f.compose(precPrimary, "max(%s, 0)", n).within(n.Value), steps)
	} else {
		f.spend(n, steps)
	}
}
