package golang

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

// The Cost of plain dice, which generated code must know for the dice that ParseDice reads.
const (
	numberCost = 1 // 3
	throwCost  = 2 // 2d6
	bonusCost  = 2 // more, for 2d6+1
)

const specialDiceName = "specialDice"

// longestDice is the length of the longest text that ParseDice works through by itself.
const longestDice = 200

// diceSet is the values of type Dice that a package can meet.
type diceSet struct {
	byText   map[string]*diceValue
	special  []*diceValue // those that are not plain
	hasRisky bool
}

// diceValue is a value of type Dice. It is plain if it is just its count, sides and bonus.
type diceValue struct {
	*model.Dice
	bounds.Value
	count, sides, bonus int64
	plain               bool
}

// isRisky reports whether rolling the dice may end in an error.
func (d *diceValue) isRisky() bool { return d.IsRisky() || d.Work > model.RollSteps }

// collectDice finds every Dice value, since an input may be any of them.
func (g *generator) collectDice() {
	g.dice.byText = map[string]*diceValue{}
	// A program can pass in what ParseDice reads: dice within these bounds, and those that diceOf adds.
	g.analyzer.GivenDice = bounds.PlainDice(-model.MaxFace, model.MaxFace+model.MaxDice*model.MaxSides, 2*longestDice+model.MaxDice)
	eachConstant(g.book, func(v model.Value, _ *model.Column) {
		if v.Kind == model.DiceKind {
			g.diceOf(v.Dice())
		}
		model.WalkParts(v.Parts(), func(part model.Part) {
			if part.Dice != nil {
				g.diceOf(part.Dice)
			}
		})
	})
	for _, t := range g.book.Tables {
		for _, axis := range rolledAxes(t) {
			if g.texts.targets[t] || g.texts.expands(t) {
				g.diceOf(axis.Dice)
			}
		}
	}
}

func (g *generator) diceOf(dice *model.Dice) *diceValue {
	if d := g.dice.byText[dice.Text]; d != nil {
		return d
	}
	d := &diceValue{Dice: dice, Value: g.analyzer.Exactly(model.DiceValue(dice))}
	d.plain = d.takeApart()
	if !d.plain {
		g.dice.special = append(g.dice.special, d)
	}
	g.dice.byText[dice.Text] = d
	g.dice.hasRisky = g.dice.hasRisky || d.isRisky()
	g.analyzer.GivenDice = g.analyzer.GivenDice.Union(d.Value)
	return d
}

// takeApart fills in count, sides and bonus, and reports whether ParseDice would make the same of the text.
func (d *diceValue) takeApart() bool {
	e, cost, suffix := d.Expr, int64(throwCost), ""
	if c, ok := e.(*model.Const); ok {
		d.bonus = c.Value.N
		return d.Cost == numberCost && d.bonus >= 0 && d.bonus <= model.MaxFace && d.Text == strconv.FormatInt(d.bonus, 10)
	}
	if sum, ok := e.(*model.Binary); ok && (sum.Op == model.Add || sum.Op == model.Sub) {
		bonus, ok := sum.Y.(*model.Const)
		if !ok || bonus.Value.N > model.MaxFace {
			return false
		}
		d.bonus, suffix = bonus.Value.N, "+"
		if sum.Op == model.Sub {
			d.bonus, suffix = -d.bonus, "-"
		}
		e, cost, suffix = sum.X, cost+bonusCost, suffix+strconv.FormatUint(uint64(bonus.Value.N), 10)
	}
	throw, ok := e.(*model.Throw)
	if !ok {
		return false
	}
	count, ok := throw.Count.(*model.Const)
	if !ok {
		return false
	}
	d.count, d.sides = count.Value.N, int64(throw.Die.Sides)
	written, sides, _ := strings.Cut(d.Text, "d")
	return d.Cost == cost && (written == "" || written == strconv.FormatInt(d.count, 10)) && d.count >= 0 &&
		slices.Contains([]string{"%" + suffix, strconv.FormatInt(d.sides, 10) + suffix}, sides)
}

func (g *generator) diceLiteral(dice *model.Dice) string {
	d := g.diceOf(dice)
	fields := fmt.Sprintf("text: %q", d.Text)
	if d.plain && d.sides != 0 {
		fields += fmt.Sprintf(", count: %d, sides: %d", d.count, d.sides)
	}
	if d.plain && d.bonus != 0 {
		fields += fmt.Sprintf(", bonus: %d", d.bonus)
	}
	return "Dice{" + fields + "}"
}

// specialDiceSnippets is the support code for the dice that are not plain: a case for each.
func (g *generator) specialDiceSnippets() []snippet {
	var measures, quick, metered source
	for _, d := range g.dice.special {
		measures.printf("{%q, %s},\n", d.Text, g.measureText(d))
		if d.isRisky() {
			quick.printf("case %q:\ntotal, _ := d.tryValue(dice)\nreturn total\n", d.Text)
		} else {
			quick.printf("case %q:\n%s", d.Text, g.diceCase(d, false, "return %s"))
		}
		metered.printf("case %q:\n%s", d.Text, g.diceCase(d, true, "return %s, nil"))
	}
	return splitSnippets(execute("support/special.tmpl", struct{ Measures, Quick, Metered string }{measures.String(), quick.String(), metered.String()}))
}

// measureText writes the lowest, highest and mean total of dice, and whether they have a mean.
// Of dice that fail, or whose odds are out of reach, only bounds are known.
func (g *generator) measureText(d *diceValue) string {
	totals, err := g.odds.Of(d.Expr, make([]model.Value, d.Slots))
	if err != nil {
		return fmt.Sprintf("%s, %s, 0, false", endText(d.Low), endText(d.High))
	}
	mean, _ := totals.Mean().Float64()
	return fmt.Sprintf("%d, %d, %v, true", totals.Outcomes[0].Value.N, totals.Outcomes[len(totals.Outcomes)-1].Value.N, mean)
}

func (g *generator) diceCase(d *diceValue, metered bool, ending string) string {
	f := g.newFunction(returning("0"))
	f.metered, f.showsFaces = metered, metered
	f.statement(ending, f.inline(d.Dice))
	return f.body()
}
