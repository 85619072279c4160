package golang

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

// function is the body of a Go function in the making.
type function struct {
	*generator
	*block

	// giveUp writes the statement that returns an error.
	giveUp func(err string) string
	place  string // what errors start with, or ""
	// metered is set where the work may pass the budget, so that it must be counted.
	metered bool

	frame    []*value
	keysRead map[*model.Table]bool // the tables whose rows must keep their keys
	locals   map[string]int        // by name, how often it was asked for

	work      int64 // the most steps that the function can take
	repeats   int64 // the most times that the block being written can run
	canFail   bool
	rollsDice bool
	// orderShows is set if the order of a list can change a result, a fault or the order of the dice.
	orderShows bool
	calls      []*model.Procedure
}

func (g *generator) newFunction(giveUp func(err string) string) *function {
	return &function{generator: g, block: &block{}, giveUp: giveUp, locals: map[string]int{}, repeats: 1}
}

// returning makes a giveUp that returns a zero result and the error.
func returning(zero string) func(string) string {
	return func(err string) string { return "return " + zero + ", " + err }
}

// ignoring makes a giveUp for a function that returns no error.
func ignoring(results string) func(string) string {
	return func(string) string { return "return " + results }
}

// local returns a name like the given one that hides nothing, and that the function has not used.
func (f *function) local(like string) string {
	if isReserved(like) || f.names.scope.owners[like] != nil {
		like += "Value"
	}
	name := like
	for f.locals[name] > 0 || f.names.scope.owners[name] != nil {
		f.locals[like]++
		name = like + strconv.Itoa(f.locals[like])
	}
	f.locals[name]++
	return name
}

// fail ends the block with an error. The message is a format for args, which are values or strings.
func (f *function) fail(message string, args ...any) {
	f.failWith(f.errorText(message, args))
}

func (f *function) failWith(err string) {
	f.canFail = f.canFail || !f.ended
	f.statement("%s", f.giveUp(err))
	f.ended = true
}

// errorText writes an error, with the strings among args filled in now and the values left to run time.
func (f *function) errorText(message string, args []any) string {
	pieces := strings.Split(strings.ReplaceAll(message, "%d", "%s"), "%s")
	plain, verbs := pieces[0], pieces[0]
	if f.place != "" {
		plain, verbs = f.place+": "+plain, f.place+": "+verbs
	}
	var values string
	for i, arg := range args {
		filling := fmt.Sprint(arg)
		if _, isValue := arg.(*value); isValue {
			verbs, values = verbs+"%v"+pieces[i+1], values+", "+filling
		} else {
			plain, verbs = plain+filling+pieces[i+1], verbs+strings.ReplaceAll(filling, "%", "%%")+pieces[i+1]
		}
	}
	if values == "" {
		return fmt.Sprintf("ruleError(%q)", plain)
	}
	return fmt.Sprintf("fmt.Errorf(%q%s)", verbs, values)
}

// failIf fails under a condition, which is known to be false from then on.
func (f *function) failIf(condition *value, message string, args ...any) {
	f.guard(condition, func() { f.fail(message, args...) })
}

func (f *function) guard(condition *value, leave func()) {
	if condition.constant != nil {
		if condition.constant.IsTrue() {
			leave()
		}
		return
	}
	f.statement("if %s {", condition)
	f.closeWith(f.nested(nil, leave))
	f.assume(condition.factsIf(false))
}

// test writes a condition that nothing more is known of.
func test(format string, args ...any) *value {
	// It may change from one test to the next, so it is marked as rolling: no facts are kept of it.
	return &value{text: fmt.Sprintf(format, args...), prec: precCompare, kind: model.Bool, rolls: true}
}

// spend charges steps for each of a number of things.
func (f *function) spend(number *value, steps int64) {
	most := capped(model.Mul, max(number.high, 0), steps)
	f.charge(most)
	if !f.metered || most == 0 {
		return
	}
	switch {
	case number.constant != nil:
		number = f.integer(most)
	case steps > 1:
		number = f.compose(precMul, "%s * %d", number.as(precMul), steps)
	}
	f.failIf(test("!work.spend(%s)", number), model.OverBudget)
}

// charge adds to the function's worst case, without writing anything.
func (f *function) charge(steps int64) {
	f.work = capped(model.Add, f.work, capped(model.Mul, steps, f.repeats))
}

// times checks a number of dice or repeats, and spends steps for each, as model.Times does. The result may be below 0.
func (f *function) times(n *value, steps int64) *value {
	if n.high > model.MaxDice || f.metered {
		f.reusable(n, "n")
	}
	if n.high > model.MaxDice {
		f.failIf(f.compare(model.Gt, n, f.integer(model.MaxDice)), model.TooManyDice, n)
		n.low, n.high = min(n.low, model.MaxDice), model.MaxDice
	}
	if f.metered && n.low < 0 && n.constant == nil {
		f.spend(f.compose(precPrimary, "max(%s, 0)", n).with(model.Int, n.bounds), steps)
	} else {
		f.spend(n, steps)
	}
	return n
}
