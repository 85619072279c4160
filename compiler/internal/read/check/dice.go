package check

import (
	"regexp"
	"strings"
	"sync"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

var loneDie = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|\D)1d`) })

// diceIn reads text as dice, or returns nil.
func (c *checker) diceIn(text string, origin diag.Origin) *model.Dice {
	typed := text
	text = tree.LanguageOf(origin).ReadDice(typed)
	if dice := c.dice[text]; dice != nil {
		return dice
	}
	s := c.newScope(inDice)
	var expr model.Expr
	for _, d := range c.aside(func() { expr = s.lower(typed, origin, &intType) }).Sorted() {
		if d.Code != diag.Limit {
			d.Code = diag.BadDice
		}
		c.diags.Add(d)
	}
	if expr == nil {
		return nil
	}
	tidy := syntax.Tidy(text)
	identity := strings.ReplaceAll(loneDie().ReplaceAllString(tidy, "${1}d"), "d%", "d100")
	c.dice[text] = &model.Dice{Program: model.Program{Expr: expr, Slots: s.slots}, Text: tidy, Identity: identity, Cost: cost(expr)}
	return c.dice[text]
}

// totalsOf returns the totals that dice can give, or nil.
func (c *checker) totalsOf(dice *model.Dice, origin diag.Origin) []model.Range {
	if totals := c.totals[dice]; totals != nil {
		return totals
	}
	totals := plainTotals(dice.Expr)
	if totals == nil {
		dist, err := c.engine.Of(dice.Expr, make([]model.Value, dice.Slots))
		if err != nil {
			c.failed(err, origin, "")
			return nil
		}
		for _, outcome := range dist.Outcomes {
			totals = append(totals, model.Range{Low: outcome.Value.N, High: outcome.Value.N})
		}
		totals = model.Union(totals)
	}
	if !areKeys(totals) {
		c.errorf(diag.Limit, origin, "these dice give totals too large for a table").WithHint("a total may have 18 digits at most")
		return nil
	}
	c.totals[dice] = totals
	return totals
}

func areKeys(totals []model.Range) bool {
	return totals[0].Low >= -model.MaxKey && totals[len(totals)-1].High <= model.MaxKey
}

// plainTotals finds the totals of sums of ordinary dice without their odds, however large they are. It returns nil for other dice.
func plainTotals(e model.Expr) (totals []model.Range) {
	switch e := e.(type) {
	case *model.Const:
		totals = []model.Range{{Low: e.Value.N, High: e.Value.N}}
	case *model.Throw:
		count, fixed := e.Count.(*model.Const)
		if !fixed || count.Value.N > model.MaxDice || e.Die.Faces != nil || e.Die.Explode {
			return nil
		}
		kept, _ := e.Keep.Of(int(max(count.Value.N, 0)))
		totals = []model.Range{{Low: int64(kept) * e.Die.Bounds().Low, High: int64(kept) * e.Die.Bounds().High}}
	case *model.Binary:
		if e.Op != model.Add && e.Op != model.Sub {
			return nil
		}
		x, y := plainTotals(e.X), plainTotals(e.Y)
		if x == nil || y == nil {
			return nil
		}
		if e.Op == model.Sub {
			y[0] = model.Range{Low: -y[0].High, High: -y[0].Low}
		}
		totals = sums(x, y)
	}
	if totals == nil || !areKeys(totals) {
		return nil
	}
	return totals
}

// sums returns every sum of a number in x and one in y.
func sums(x, y []model.Range) (all []model.Range) {
	for _, a := range x {
		for _, b := range y {
			all = append(all, model.Range{Low: a.Low + b.Low, High: a.High + b.High})
		}
	}
	return model.Union(all)
}
