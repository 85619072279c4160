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
}

func newChances(steps int64) *chances {
	return &chances{engine: odds.New(&model.Budget{Left: steps})}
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
