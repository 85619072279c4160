package present

import (
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/model/spell"
	"github.com/tablec/tablec/compiler/internal/run/odds"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

// chances works out the odds of one sheet's dice, from one budget.
type chances struct {
	engine *odds.Engine
	dice   map[string]*doc.Dice // by their spelling; nil if they were refused
}

func newChances(steps int64) *chances {
	return &chances{engine: odds.New(&model.Budget{Left: steps}), dice: map[string]*doc.Dice{}}
}

// chanceColumn adds the head of a roll table's chance column, if the sheet asks for one, and returns its cells.
// Where other keys are given, each group has chances of its own.
func (p *presenter) chanceColumn(block *doc.Block, grid *doc.Table, t *model.Table) []string {
	if !p.withOdds || !isRolled(t.Key) || t.Across != nil {
		return nil
	}
	index := t.Index
	if index == nil {
		index = model.IndexOf(t.Key)
	}
	cells := make([]string, len(t.Rows))
	err := p.chances.ofRows(index, big.NewInt(1), big.NewInt(1), func(row int, weight, total *big.Int) {
		cells[row] = inline.Label(p.language.Number(spell.PercentOf(weight, total)))
	})
	if err != nil {
		addFootnote(block, "", doc.Plain(p.word("no_chances")), t.Origin)
		return nil
	}
	grid.Columns = append(grid.Columns, doc.Column{Head: doc.Cell{Text: doc.Plain(p.word("chance")), Origin: t.Origin}, Align: doc.Right})
	return cells
}

// ofRows gives the chance of each row of a group, whose own chance is weight out of total.
func (c *chances) ofRows(group *model.Index, weight, total *big.Int, give func(row int, weight, total *big.Int)) error {
	weights := slices.Repeat([]*big.Int{weight}, len(group.Axis.Keys))
	if isRolled(group.Axis) {
		own, outOf, err := c.engine.KeyWeights(group.Axis)
		if err != nil {
			return err
		}
		total = new(big.Int).Mul(total, outOf)
		for i := range weights {
			weights[i] = new(big.Int).Mul(weight, own[i])
		}
	}
	for i, row := range group.Rows {
		give(row, weights[i], total)
	}
	for i, next := range group.Next {
		if err := c.ofRows(next, weights[i], total, give); err != nil {
			return err
		}
	}
	return nil
}

// roll returns how to roll an axis, or nil if it is not rolled or its odds are refused.
func (c *chances) roll(axis *model.Axis) *doc.Roll {
	if !isRolled(axis) {
		return nil
	}
	dice, known := c.dice[axis.Dice.Text]
	if !known {
		dice = c.totals(axis.Dice)
		c.dice[axis.Dice.Text] = dice
	}
	if dice == nil {
		return nil
	}
	picks := make([]doc.Pick, len(axis.Spans))
	for i, span := range axis.Spans {
		picks[i] = doc.Pick{From: span.Low, Index: span.Index}
	}
	return &doc.Roll{Dice: dice, Picks: picks}
}

// weightBits is as fine as a random float is. Larger weights are scaled down to it.
const weightBits = 53

func (c *chances) totals(dice *model.Dice) *doc.Dice {
	dist, err := c.engine.Of(dice.Expr, make([]model.Value, dice.Slots))
	if err != nil {
		return nil
	}
	excess := uint(max(dist.Total.BitLen()-weightBits, 0))
	var runs []doc.Run
	var scaled big.Int
	for _, outcome := range dist.Outcomes {
		total, weight := outcome.Value.N, scaled.Rsh(outcome.Weight, excess).Int64()
		if last := len(runs) - 1; last >= 0 && runs[last].High == total-1 && runs[last].Weight == weight {
			runs[last].High = total
		} else if weight > 0 {
			runs = append(runs, doc.Run{Low: total, High: total, Weight: weight})
		}
	}
	return &doc.Dice{Runs: runs}
}
