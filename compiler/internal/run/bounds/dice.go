package bounds

import (
	"math"

	"github.com/tablec/tablec/compiler/internal/model"
)

// times checks a number of dice or repeats as model.Times does, and spends steps for each.
func (w *walker) times(e model.Expr, n Value, steps int64) Value {
	if n.High > model.MaxDice {
		w.mayFail(e, TooManyDice, n.openAbove())
	}
	allowed := n.Within(math.MinInt64, model.MaxDice)
	if allowed.IsNever() {
		return allowed
	}
	allowed = clamped(allowed, Between(0, model.MaxDice)).from(n, n)
	w.spend(allowed.High, steps, n.openAbove())
	return allowed
}

func (w *walker) throw(e model.Expr, n Value, die model.Die, keeps ...model.Keep) Value {
	count := w.times(e, n, 1)
	if count.IsNever() {
		return count
	}
	var kept Value
	for _, keep := range keeps {
		fewest, _ := keep.Of(int(count.Low))
		most, _ := keep.Of(int(count.High))
		kept = kept.Union(Between(int64(fewest), int64(most)))
	}
	kept = Between(kept.Low, kept.High)
	sum, _ := summed(facesOf(die), model.Int, kept.Low, kept.High)
	if w.luck != nil {
		return w.luck.total(e, die, kept, sum)
	}
	return sum
}

func (w *walker) variableThrow(e *model.VariableThrow, operands []Value) Value {
	sides, kept := Between(0, 0), Between(0, 0)
	if e.Kept != nil {
		kept = operands[len(operands)-1]
	}
	if e.Sides != nil {
		sides = operands[1]
		if sides.Low < 1 {
			w.mayFail(e, NotADie, sides.openBelow())
		}
		if sides.High > model.MaxSides {
			w.mayFail(e, NotADie, sides.openAbove())
		}
		sides = sides.Within(1, model.MaxSides)
		if !w.learn(e.Sides, sides) {
			return Value{}
		}
	}
	smallest, _ := e.Fixed(sides.Low, kept.Low)
	largest, _ := e.Fixed(sides.High, kept.High)
	before := w.cost
	low := w.throw(e, operands[0], smallest.Die, smallest.Keep, largest.Keep)
	w.cost = before
	all := low.Union(w.throw(e, operands[0], largest.Die, smallest.Keep, largest.Keep))
	if all.IsNever() {
		return all
	}
	return Between(all.Low, all.High)
}

// facesOf returns what one die can come to, with its explosions.
func facesOf(die model.Die) Value {
	ends := die.Bounds()
	switch {
	case die.Explode:
		return Between(ends.Low+min(ends.High, 0)*model.MaxExplosions, ends.High+max(ends.High, 0)*model.MaxExplosions)
	case die.Faces == nil:
		return Between(ends.Low, ends.High)
	}
	ranges := make([]model.Range, len(die.Faces))
	for i, face := range die.Faces {
		ranges[i] = model.Range{Low: face, High: face}
	}
	return Value{Kind: model.Int}.withRanges(ranges)
}

func (w *walker) chance(e *model.Chance, p Value) Value {
	if p.Low < 0 {
		w.mayFail(e, NotAChance, p.openBelow())
	}
	if p.High > 1 {
		w.mayFail(e, NotAChance, p.openAbove())
	}
	p = p.Within(0, 1)
	if p.IsNever() {
		return p
	}
	if p.den > model.MaxSides {
		// No bound of an input limits its denominator.
		w.mayFail(e, ChanceTooFine, p.den > farOut)
	}
	all := truth(p.Low == 0, p.High == 1)
	if w.luck != nil {
		return w.luck.succeeds(e, p, all)
	}
	return all
}

// roll rolls a value of type dice, which e reads.
func (w *walker) roll(e model.Expr, dice Value) Value {
	w.spend(1, dice.Work, dice.Open)
	w.takeOver(e, dice.risks)
	return Value{Kind: model.Int, Low: dice.Low, High: dice.High, pieces: dice.pieces, Open: dice.Open}
}

// rollKnown rolls dice that are known beforehand.
func (w *walker) rollKnown(e model.Expr, dice *model.Dice) Value {
	total := w.roll(e, w.Exactly(model.DiceValue(dice)))
	if w.luck != nil {
		return w.newWalker(dice.Slots).expr(dice.Expr)
	}
	return total
}

// takeOver lists the failures of dice as those of the step that rolls them.
func (w *walker) takeOver(e model.Expr, risks []Failure) {
	for _, risk := range risks {
		if risk.Node == nil {
			risk.Node = e
		}
		risk.Procedure, risk.Step = w.procedure, w.step
		w.add(risk)
	}
}

// PlainDice describes dice that cannot fail, by their totals and the most work that a roll takes.
func PlainDice(low, high, work int64) Value {
	return Value{Kind: model.DiceKind, Low: low, High: high, Work: work}
}
