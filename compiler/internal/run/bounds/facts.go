package bounds

import "github.com/tablec/tablec/compiler/internal/model"

// Kind is a way to fail.
type Kind uint8

// The kinds of failure.
const (
	Intended Kind = iota + 1 // error(…)
	DivisionByZero
	Overflow
	NoRow
	NoColumn
	EmptyCell
	EmptyList
	NotANumber // number(…) of a word or an empty cell
	TooManyDice
	NotAChance
	ChanceTooFine
	NotADie
	NoItem
	TooManyItems
	TooFewCards
	NeverEnds  // a loop, or an until(…), is not shown to end with probability 1
	BadInput   // an argument is outside the bounds of its input, or has an item twice
	InDice     // dice or text that were passed in may fail in any way
	OverBudget // it has no Node

	kinds
)

func (k Kind) String() string {
	return [kinds]string{
		Intended: "error(…)", DivisionByZero: "division by zero", Overflow: "a number past 64 bits", NoRow: "no row", NoColumn: "no column",
		EmptyCell: "an empty cell", EmptyList: "an empty list", NotANumber: "no number", NotADie: "no such die", NoItem: "no such item",
		TooManyItems: "too many items", TooFewCards: "too few cards", NeverEnds: "no end",
		TooManyDice: "too many dice", NotAChance: "a chance outside 0 to 1",
		ChanceTooFine: "too fine a chance", BadInput: "an input out of bounds", InDice: "dice that fail", OverBudget: "too much work",
	}[k]
}

// Danger words a kind of failure to follow "safe from".
func (k Kind) Danger() string {
	switch k {
	case NoRow, NoColumn, NotANumber, NotADie, NoItem:
		return "finding " + k.String()
	case NeverEnds:
		return "going on for ever"
	}
	return k.String()
}

// Failure is something that may go wrong. It may be a false alarm.
type Failure struct {
	Kind Kind
	Node model.Expr // of a BadInput, the argument
	// Procedure and Step hold the node, or roll the dice that hold it.
	Procedure *model.Procedure
	Step      *model.Step
	Via       *model.Call // the call, in the procedure that was analysed, that leads to it; or nil
	// OpenEnded is set if the failure lies toward the missing min or max of an input. A node that can
	// also fail elsewhere, as in a gap between rows, has a second Failure without it.
	OpenEnded bool
}

// Facts is what is known of a procedure, or of dice. The caller must not change it.
type Facts struct {
	// Failures includes those in the procedures that are called. Of these, many of one kind are cut short.
	Failures []Failure
	Result   Value // a record of the outputs, or the total of dice; never, if it always fails
	Effort   int64 // how many nodes were visited to find this out
	cost

	values  map[model.Expr]Value
	totals  map[*model.RollOn]Value
	drifts  map[driftKey]drift // over all the rounds of a loop
	failing map[failureKey]bool
}

// cost is the steps of work that a run spends, beside the procedure's own Cost.
type cost struct {
	Work int64 // the most; the largest int64 if bad luck can make it go on and on
	// planned leaves such luck aside. Only this is held against the procedure as OverBudget.
	planned int64
	open    bool // some of planned grows with an open end
}

func (c cost) plus(times int64, d cost) cost {
	return cost{capped(model.Add, c.Work, capped(model.Mul, times, d.Work)), capped(model.Add, c.planned, capped(model.Mul, times, d.planned)), c.open || d.open}
}

func (c cost) orMore(d cost) cost {
	return cost{max(c.Work, d.Work), max(c.planned, d.planned), c.open || d.open}
}

type failureKey struct {
	node      model.Expr
	kind      Kind
	openEnded bool
}

func newFacts() *Facts {
	return &Facts{values: map[model.Expr]Value{}, totals: map[*model.RollOn]Value{}, drifts: map[driftKey]drift{}}
}

// Of returns the values that an expression can have. It is never, if the expression is not reached or always fails.
func (f *Facts) Of(e model.Expr) Value { return f.values[e] }

// Total returns the totals, with the modifier, that a roll on a table can come to.
func (f *Facts) Total(e *model.RollOn) Value { return f.totals[e] }

// CanFail reports whether a node itself, and not an operand of it, may fail in some way.
func (f *Facts) CanFail(e model.Expr, kind Kind) bool {
	return f.failing[failureKey{e, kind, false}] || f.failing[failureKey{e, kind, true}]
}

// add lists a failure, and reports whether it is new.
func (f *Facts) add(failure Failure) bool {
	key := failureKey{failure.Node, failure.Kind, failure.OpenEnded}
	if f.failing[key] {
		return false
	}
	if f.failing == nil {
		f.failing = map[failureKey]bool{}
	}
	f.failing[key] = true
	f.Failures = append(f.Failures, failure)
	return true
}
