package failure

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/eval"
)

// search finds every value that an expression can have, and keeps one trail of dice for each. It lets the interpreter
// run one node at a time, on every choice of the values of its operands and of its own dice. So it needs a case of its
// own only for a node that repeats something, where equal states must be merged on the way.
type search struct {
	budget   *model.Budget
	reads    map[model.Expr][]int
	known    map[question][]outcome
	deferred [][]outcome // of steps; see deferredValue
	// counted has the loops whose count of rounds is read after them.
	counted map[*model.Loop]bool
	// isPartial is set once some paths have been left out, so that finding no fault proves nothing.
	isPartial bool
}

// question is an expression or a procedure, with the values that it reads.
type question struct {
	expr      model.Expr
	procedure *model.Procedure
	values    string
}

// outcome is a value and some dice that give it.
type outcome struct {
	value model.Value
	dice  *trail
}

// reachedFault ends the search. On its way up, each level puts the dice that it threw before those below it.
type reachedFault struct {
	dice    *trail
	endless error // set if the dice lead to a state that play can never leave
}

func (*reachedFault) Error() string { return "a fault was reached" }

var errOutOfBudget = errors.New("the search is out of budget")

// The costs, in steps.
const (
	runSteps     = 6
	outcomeSteps = 30
)

func newSearch(budget *model.Budget) *search {
	return &search{budget: budget, reads: map[model.Expr][]int{}, known: map[question][]outcome{}, counted: map[*model.Loop]bool{}}
}

// run returns nil if no dice make a program fail.
func (s *search) run(p model.Program) error {
	frame := make([]model.Value, p.Slots)
	call, isCall := p.Expr.(*model.Call)
	if !isCall {
		_, err := s.outcomes(p.Expr, frame)
		return err
	}
	_, err := s.explore(func(r *run) (model.Value, error) { return r.call(call, frame, false) })
	return err
}

// outcomes returns the values of an expression. There are none if it always reaches error(…).
func (s *search) outcomes(e model.Expr, frame []model.Value) ([]outcome, error) {
	var key []byte
	if loop, ok := e.(*model.Loop); ok && s.counted[loop] {
		key = append(key, "counted"...)
	}
	for _, slot := range s.readsOf(e) {
		key = frame[slot].AppendKey(key)
	}
	return s.recall(question{expr: e, values: string(key)}, func() ([]outcome, error) {
		return s.explore(func(r *run) (model.Value, error) { return r.node(e, frame) })
	})
}

func (s *search) recall(q question, work func() ([]outcome, error)) ([]outcome, error) {
	if known, ok := s.known[q]; ok {
		return known, nil
	}
	found, err := work()
	if err == nil {
		s.known[q] = found
	}
	return found, err
}

// readsOf returns the slots whose values an expression depends on, rising.
func (s *search) readsOf(e model.Expr) []int {
	if reads, ok := s.reads[e]; ok {
		return reads
	}
	var reads []int
	if local, ok := e.(*model.Local); ok {
		reads = []int{local.Slot}
	}
	for _, child := range model.Children(e) {
		reads = append(reads, s.readsOf(child)...)
	}
	bound, _ := repeats(e)
	slices.Sort(reads)
	s.reads[e] = slices.DeleteFunc(slices.Compact(reads), func(slot int) bool { return slot == bound })
	return s.reads[e]
}

// repeats reports whether a node may evaluate an operand several times, and gives the slot of its `it`, or -1.
func repeats(e model.Expr) (slot int, does bool) {
	switch e := e.(type) {
	case *model.Repeat:
		return -1, true
	case *model.Map:
		return e.Slot, true
	case *model.Filter:
		return e.Slot, true
	case *model.Again:
		return e.Slot, true
	}
	return -1, false
}

// run is one path through some work. The paths are gone through as an odometer counts.
type run struct {
	*search
	machine eval.Machine
	choices []choice
	made    int // choices, on this path so far
	dice    *trail
}

type choice struct{ taken, of int }

// explore does some work on every path, and returns the distinct values that it gives.
func (s *search) explore(work func(*run) (model.Value, error)) ([]outcome, error) {
	r := &run{search: s}
	r.machine = eval.Machine{Budget: s.budget, Throw: r.throw, Detour: r.operand}
	var found []outcome
	var key []byte
	seen := map[string]bool{}
	for more := true; more; more = r.nextPath() {
		value, err := work(r)
		key = value.AppendKey(key[:0])
		switch {
		case s.budget.Spend(runSteps+int64(2*r.made+len(key)/4)) != nil || err == errOutOfBudget:
			return nil, errOutOfBudget
		case err == errIntended:
		case err != nil:
			return nil, r.reached(err)
		case !seen[string(key)]:
			seen[string(key)], found = true, append(found, outcome{value, r.dice})
			s.budget.Left -= outcomeSteps + int64(4*len(key)+8*r.made) // the next Spend finds it overdrawn
		}
	}
	return found, nil
}

func (r *run) reached(err error) error {
	if below, ok := errors.AsType[*reachedFault](err); ok {
		return &reachedFault{join(r.dice, below.dice), below.endless}
	}
	return &reachedFault{dice: r.dice}
}

func (r *run) nextPath() bool {
	r.made, r.dice = 0, nil
	for last := len(r.choices) - 1; last >= 0; last-- {
		r.choices = r.choices[:last+1]
		r.choices[last].taken++
		if r.choices[last].taken < r.choices[last].of {
			return true
		}
	}
	return false
}

// choose returns this path's choice among n.
func (r *run) choose(n int) int {
	if n == 1 {
		return 0
	}
	if r.made == len(r.choices) {
		r.choices = append(r.choices, choice{of: n})
	}
	r.made++
	return r.choices[r.made-1].taken
}

func (r *run) throw(die model.Die) (int, error) {
	face := r.choose(die.Sides)
	r.dice = join(r.dice, &trail{face: face})
	return face, nil
}

// pick returns this path's choice among some outcomes, unless there was an error in finding them.
func (r *run) pick(among []outcome, err error) (model.Value, error) {
	if err != nil {
		return model.Value{}, err
	}
	if len(among) == 0 {
		return model.Value{}, errIntended
	}
	taken := among[r.choose(len(among))]
	r.dice = join(r.dice, taken.dice)
	return taken.value, nil
}

// operand returns this path's choice among the values of an expression.
func (r *run) operand(e model.Expr, frame []model.Value) (model.Value, error) {
	switch e.(type) {
	case *model.Const, *model.Local, *model.Fail:
		return r.node(e, frame)
	}
	return r.pick(r.outcomes(e, frame))
}

func (r *run) node(e model.Expr, frame []model.Value) (model.Value, error) {
	switch e := e.(type) {
	case *model.Fail:
		return model.Value{}, errIntended
	case *model.Local:
		if v := frame[e.Slot]; isDeferred(v) {
			return r.pick(r.deferred[v.N-1], nil)
		}
	case *model.Call:
		return r.call(e, frame, true)
	case *model.Throw:
		return r.throwMany(e, e, frame)
	case *model.VariableThrow:
		return r.variableThrow(e, frame)
	case *model.Again:
		return r.again(e, frame)
	case *model.Loop:
		return r.loop(e, frame)
	case *model.Expand:
		return r.expand(e, frame)
	case *model.Repeat:
		return r.repeat(e, frame)
	}
	return r.machine.Direct(e, frame)
}

// expand takes one path through some text, since no rule can tell one text from another.
func (r *run) expand(e *model.Expand, frame []model.Value) (model.Value, error) {
	text, err := r.operand(e.X, frame)
	if err != nil {
		return text, err
	}
	random := rand.New(rand.NewPCG(0, 0))
	m := eval.Machine{Budget: r.budget, Throw: func(die model.Die) (int, error) {
		face := random.IntN(die.Sides)
		r.dice = join(r.dice, &trail{face: face})
		return face, nil
	}}
	return m.ExpandValue(text, e.Typ)
}
