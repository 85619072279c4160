package golang

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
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

	facts    *bounds.Facts // of the procedure or the dice being written
	frame    []*value
	keysRead map[*model.Table]bool // the tables whose rows must keep their keys
	locals   map[string]int        // by name, how often it was asked for

	rollsDice bool
	// orderShows is set if the order of a list can change a result, a fault or the order of the dice.
	orderShows bool
	calls      []*model.Procedure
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

// failIf fails under a condition.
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
	f.closeWith(f.nested(leave))
}

// test writes the condition of a check.
func test(format string, args ...any) *value {
	return &value{text: fmt.Sprintf(format, args...), prec: precCompare, kind: model.Bool, reads: readsOf(valuesIn(args))}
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
	f.failIf(test("!work.spend(%s)", number), model.OverBudget)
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
	if f.metered && n.Low < 0 && n.constant == nil {
		f.spend(f.compose(precPrimary, "max(%s, 0)", n).within(n.Value), steps)
	} else {
		f.spend(n, steps)
	}
	return n
}
