package golang

import (
	"fmt"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

// The wordings of failures that the interpreter cannot meet, and the format of the rulebook's own.
const (
	notAValue  = "%s is not a value of %s"
	noDice     = "no dice are given"
	ownMessage = "%s"
)

// errorKindOf returns the sentinel for the wording of a failure.
func errorKindOf(message string) string {
	switch message {
	case ownMessage:
		return "ErrRefused"
	case model.BelowMin, model.AboveMax, model.GivenTwice, notAValue, noDice:
		return "ErrBadInput"
	case model.NoRow, model.NoColumn:
		return "ErrNoRow"
	case model.EmptyCell, model.EmptyList, model.NotANumber, model.NoNumber, model.NoItem:
		return "ErrNoValue"
	case model.DivisionByZero:
		return "ErrDivisionByZero"
	case model.NumberTooLarge:
		return "ErrOverflow"
	case model.NotAChance, model.NotADie, model.TooFewCards:
		return "ErrBadDice"
	case model.TooManyDice, model.ChanceTooFine, model.TooManyItems:
		return "ErrLimit"
	}
	panic("golang: no kind of error for " + message)
}

// fail ends the block with an error. The message is a format for args: strings are filled in now, and values at run time.
func (f *function) fail(message string, args ...any) {
	pieces := strings.Split(strings.ReplaceAll(message, "%d", "%s"), "%s")
	format, values := pieces[0], ""
	for i, arg := range args {
		if v, isValue := arg.(*value); isValue {
			format, values = format+"%v"+pieces[i+1], values+", "+v.text
		} else {
			format += strings.ReplaceAll(fmt.Sprint(arg), "%", "%%") + pieces[i+1]
		}
	}
	f.failWith(fmt.Sprintf("ruleErrorf(%s, %q, %q%s)", f.names.yielded[errorKindOf(message)], f.place, format, values))
}

func (f *function) failWith(err string) {
	f.canFail = f.canFail || !f.ended
	f.statement("%s", f.giveUp(err))
	f.ended = true
}

func (f *function) failIf(condition *value, message string, args ...any) {
	f.guard(condition, func() { f.fail(message, args...) })
}

// guard writes what leaves the function under a condition.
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

// passOn returns the error of a call that was just written, if it has one.
func (f *function) passOn(err string) { f.guard(test("err != nil"), func() { f.failWith(err) }) }

// test writes the condition of a check.
func test(format string, args ...any) *value {
	return &value{text: fmt.Sprintf(format, args...), prec: precCompare, kind: model.Bool, reads: readsOf(valuesIn(args))}
}
