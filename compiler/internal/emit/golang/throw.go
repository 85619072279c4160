package golang

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

// fewDice is how many dice are written out one by one, which is quicker than a loop.
const fewDice = 3

func (f *function) throw(e *model.Throw) *value {
	count := f.times(e, f.expr(e.Count), 1)
	most := max(count.High, 0)
	keptOfMost, highest := e.Keep.Of(int(most))
	keepsAll := int64(keptOfMost) == most
	switch {
	case count.constant != nil && most == 0:
		return f.integer(0)
	case count.constant != nil && most <= fewDice && (keepsAll || keptOfMost == 1):
		return f.fewThrows(e.Die, int(most), keepsAll, highest)
	case keepsAll && e.Die.Faces == nil && e.Die.Low == 1 && !e.Die.Explode:
		return f.rolling(precPrimary, "d.rollMany(%s, %d)", count, e.Die.Sides)
	}
	each := f.countedLoop(count, func() *value { return f.throwOne(e.Die) })
	if keepsAll {
		return f.sum(e, each)
	}
	return f.sumKept(each, e.Keep.Rule, f.integer(int64(e.Keep.N)))
}

// sumKept adds up the dice that a rule keeps.
func (f *function) sumKept(each *iteration, rule model.KeepRule, n *value) *value {
	rolls, helper := f.collect(each, model.ListOf(model.Type{Kind: model.Int})), "sumLowest"
	if rule == model.DropHighest || rule == model.DropLowest {
		n = f.compose(precAdd, "len(%s) - %s", rolls, n.as(precMul))
	}
	if rule == model.KeepHighest || rule == model.DropLowest {
		helper = "sumHighest"
	}
	return f.compose(precPrimary, "%s(%s, %s)", helper, rolls, n)
}

func (f *function) variableThrow(e *model.VariableThrow) *value {
	count, kept := f.reusable(f.expr(e.Count), "n"), f.integer(int64(e.Keep.N))
	var sides *value
	if e.Sides != nil {
		sides = f.reusable(f.expr(e.Sides), "sides")
	}
	if e.Kept != nil {
		kept = f.compose(precPrimary, "max(%s, 0)", f.reusable(f.expr(e.Kept), "kept"))
	}
	if f.facts.CanFail(e, bounds.NotADie) {
		f.failIf(f.outside(sides, 1, model.MaxSides), model.NotADie, sides)
	}
	f.times(e, count, 1)
	if count.constant != nil && count.Low == 1 && e.Keep.Rule == model.KeepAll && !e.Die.Explode {
		return f.rolling(precPrimary, "d.roll(%s)", sides)
	}
	each := f.countedLoop(count, func() *value {
		switch {
		case sides == nil:
			return f.throwOne(e.Die)
		case e.Die.Explode:
			return f.rolling(precPrimary, "d.explode(1, %s)", sides).of(model.Int)
		}
		return f.rolling(precPrimary, "d.roll(%s)", sides).of(model.Int)
	})
	if e.Keep.Rule == model.KeepAll {
		return f.sum(e, each)
	}
	return f.sumKept(each, e.Keep.Rule, kept)
}

// fewThrows writes the sum of a few dice, or the highest or lowest of them.
func (f *function) fewThrows(die model.Die, count int, keepsAll, highest bool) *value {
	one, prec := f.dieText(die)
	all := slices.Repeat([]string{one}, count)
	switch {
	case count == 1:
		return f.rolling(prec, "%s", one)
	case keepsAll:
		return f.rolling(precAdd, "%s", strings.Join(all, " + "))
	case highest:
		return f.rolling(precPrimary, "max(%s)", strings.Join(all, ", "))
	}
	return f.rolling(precPrimary, "min(%s)", strings.Join(all, ", "))
}

func (f *function) throwOne(die model.Die) *value {
	text, prec := f.dieText(die)
	return f.rolling(prec, "%s", text).of(model.Int)
}

func (f *function) dieText(die model.Die) (string, precedence) {
	faces := strings.ReplaceAll(strings.Trim(fmt.Sprint(die.Faces), "[]"), " ", ", ")
	switch {
	case die.Faces != nil && die.Explode:
		return "d.explodeFaces(" + faces + ")", precPrimary
	case die.Faces != nil:
		return "d.rollFaces(" + faces + ")", precPrimary
	case die.Explode:
		return fmt.Sprintf("d.explode(%d, %d)", die.Low, die.Bounds().High), precPrimary
	case die.Low != 1 && f.showsFaces:
		return fmt.Sprintf("d.showing(d.roll(%d) %+d)", die.Sides, die.Low-1), precPrimary
	case die.Low != 1:
		return fmt.Sprintf("d.roll(%d) %+d", die.Sides, die.Low-1), precAdd
	}
	return fmt.Sprintf("d.roll(%d)", die.Sides), precPrimary
}

func (f *function) chance(e *model.Chance, p *value) *value {
	if p.constant != nil {
		sides, successes, err := model.ChanceDie(*p.constant)
		if err != nil {
			message := model.ChanceTooFine
			if p.Low < 0 || p.High > 1 {
				message = model.NotAChance
			}
			f.fail(message, p.constant.Plain(model.Type{}))
			return nil
		}
		draw := f.rolling(precPrimary, "d.roll(%d)", sides).of(model.Int)
		return f.compare(model.Le, draw, f.integer(int64(successes)))
	}
	if f.facts.CanFail(e, bounds.NotAChance) {
		f.failIf(test("%[1]s.num < 0 || %[1]s.num > %[1]s.Den()", f.reusable(p, "chance")), model.NotAChance, p)
	}
	if f.facts.CanFail(e, bounds.ChanceTooFine) {
		f.failIf(test("%s.den > %d", f.reusable(p, "chance"), model.MaxSides), model.ChanceTooFine, p)
	}
	return f.rolling(precPrimary, "d.rollChance(%s)", p)
}

// rollValue rolls a value of type Dice.
func (f *function) rollValue(dice *value) *value {
	if dice.constant != nil {
		return f.inline(dice.constant.Dice())
	}
	var call *value
	switch {
	case f.metered:
		call = f.rolling(precPrimary, "d.rollWithin(%s, %s)", dice, workLeft())
	case dice.IsRisky():
		call = f.rolling(precPrimary, "d.tryValue(%s)", dice)
	default:
		return f.rolling(precPrimary, "d.rollValue(%s)", dice)
	}
	name := f.local("total")
	f.write(declaring(name), "%s, err := %s", name, call)
	f.passOn(fmt.Sprintf("placeError(%q, err)", f.place))
	return variable(name, model.Int)
}

// inline rolls dice that are known beforehand.
func (f *function) inline(dice *model.Dice) *value {
	f.spend(f.integer(1), dice.Cost)
	frame, facts := f.frame, f.facts
	f.frame, f.facts = make([]*value, dice.Slots), f.analyzer.Dice(dice)
	total := f.expr(dice.Expr)
	f.frame, f.facts = frame, facts
	return total
}
