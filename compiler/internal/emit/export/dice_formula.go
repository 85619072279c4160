package export

import (
	"fmt"
	"strconv"

	"github.com/tablec/tablec/compiler/internal/model"
)

// dialect is how a virtual tabletop spells dice.
type dialect struct {
	explode   string
	hasMinMax bool
}

// formula spells dice in a dialect, or reports that it has no way to.
func (d dialect) formula(dice *model.Dice) (text string, ok bool) {
	speller := speller{dialect: d}
	text = speller.expr(dice.Expr, sum)
	return text, !speller.failed
}

// How tightly an expression binds.
const (
	sum = iota
	product
	atom
)

type speller struct {
	dialect
	failed bool
}

// expr spells an expression, in parentheses if it binds less tightly than its place needs.
func (s *speller) expr(e model.Expr, needs int) string {
	text, binds := s.bare(e)
	if binds < needs {
		return "(" + text + ")"
	}
	return text
}

func (s *speller) bare(e model.Expr) (text string, binds int) {
	switch e := e.(type) {
	case *model.Const:
		if isWhole(e.Value) && e.Value.N >= 0 {
			return e.Value.Plain(e.Typ), atom
		}
		if e.Typ.IsNumber() {
			return e.Value.Plain(e.Typ), sum
		}
	case *model.Throw:
		return s.throw(e)
	case *model.Unary:
		switch e.Op {
		case model.Widen:
			return s.bare(e.X)
		case model.Neg:
			return "0-" + s.expr(e.X, product), sum
		case model.Abs:
			return "abs(" + s.expr(e.X, sum) + ")", atom
		case model.Floor:
			return "floor(" + s.expr(e.X, sum) + ")", atom
		case model.Ceil:
			return "ceil(" + s.expr(e.X, sum) + ")", atom
		}
	case *model.Binary:
		return s.binary(e)
	}
	return s.fail()
}

func (s *speller) fail() (text string, binds int) {
	s.failed = true
	return "", atom
}

func (s *speller) binary(e *model.Binary) (text string, binds int) {
	switch {
	case e.Op == model.Add:
		return s.expr(e.X, sum) + "+" + s.expr(e.Y, product), sum
	case e.Op == model.Sub:
		return s.expr(e.X, sum) + "-" + s.expr(e.Y, product), sum
	case e.Op == model.Mul:
		return s.expr(e.X, product) + "*" + s.expr(e.Y, atom), product
	case e.Op == model.Div:
		return s.expr(e.X, product) + "/" + s.expr(e.Y, atom), product
	case e.Op == model.Min && s.hasMinMax:
		return "min(" + s.expr(e.X, sum) + "," + s.expr(e.Y, sum) + ")", atom
	case e.Op == model.Max && s.hasMinMax:
		return "max(" + s.expr(e.X, sum) + "," + s.expr(e.Y, sum) + ")", atom
	}
	return s.fail()
}

func (s *speller) throw(e *model.Throw) (text string, binds int) {
	die := e.Die
	fudge := die.Low == -1 && die.Sides == 3
	fixed, isFixed := e.Count.(*model.Const)
	shifted := die.Low != 1 && !fudge
	// Both tabletops would keep or drop a die's explosions as dice of their own.
	if die.Faces != nil || die.Explode && (die.Low != 1 || e.Keep.Rule != model.KeepAll) || shifted && !isFixed {
		return s.fail()
	}
	if isFixed {
		text = strconv.FormatInt(max(fixed.Value.N, 0), 10)
	} else {
		text = "(" + s.expr(e.Count, sum) + ")"
	}
	if fudge {
		text += "dF"
	} else {
		text += "d" + strconv.Itoa(die.Sides)
	}
	if die.Explode {
		text += s.explode
	}
	if e.Keep.Rule != model.KeepAll {
		rule := [...]string{model.KeepHighest: "kh", model.KeepLowest: "kl", model.DropHighest: "dh", model.DropLowest: "dl"}
		text += rule[e.Keep.Rule] + strconv.Itoa(e.Keep.N)
	}
	if !shifted {
		return text, atom
	}
	kept, _ := e.Keep.Of(int(max(fixed.Value.N, 0)))
	return fmt.Sprintf("%s%+d", text, (die.Low-1)*int64(kept)), sum
}
