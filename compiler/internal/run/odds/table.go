package odds

import (
	"math/big"

	"github.com/tablec/tablec/compiler/internal/model"
)

// KeyWeights returns, for each of the Keys of a Rolled axis, how many outcomes of its dice give it, and of how many.
// The weights are not reduced: those of 2d6 are of 36.
func (g *Engine) KeyWeights(axis *model.Axis) (weights []*big.Int, total *big.Int, err error) {
	err = g.try(axis.Dice.Expr.Origin(), func() {
		keys := g.keyWeights(axis)
		weights, total = g.bigInts(keys.weights), keys.total.int()
	})
	return weights, total, err
}

// keyOdds is a weight for each key of an axis, which may be zero.
type keyOdds struct {
	weights []weight
	total   weight
}

func (g *Engine) keyWeights(axis *model.Axis) keyOdds {
	totals := g.rollDice(axis.Dice)
	weights := make([]weight, len(axis.Keys))
	for _, span := range axis.Spans {
		under, _ := g.split(totals, model.IntValue(span.Low))
		_, upTo := g.split(totals, model.IntValue(span.High))
		g.addProduct(&weights[span.Index], g.minus(upTo, under), one)
	}
	return keyOdds{weights, totals.total}
}

// Table returns the distribution of a table that CanRoll, in the table's order with equal rows merged: Records of the
// cells of a row, or the cells of a matrix. With expand, the {…} in text are rolled too.
func (g *Engine) Table(t *model.Table, expand bool) (result *Dist, err error) {
	err = g.try(t.Origin, func() {
		read := g.cellReader(expand)
		result = g.publish(g.table(t, read, func(row []model.Cell) *dist {
			cells := make([]*dist, len(row))
			for i, cell := range row {
				cells[i] = read(cell)
			}
			return g.tuples(cells, model.RecordValue)
		}))
	})
	return result, err
}

// Column is Table for the cells of one column, not in Records. Numbers are put in order.
func (g *Engine) Column(t *model.Table, column int, expand bool) (result *Dist, err error) {
	err = g.try(t.Origin, func() {
		read := g.cellReader(expand)
		cells := g.table(t, read, func(row []model.Cell) *dist { return read(row[column]) })
		if t.Columns[column].Type.IsNumber() {
			cells = g.sorted(cells)
		}
		result = g.publish(cells)
	})
	return result, err
}

func (g *Engine) cellReader(expand bool) func(model.Cell) *dist {
	if expand {
		return g.newExpander().cell
	}
	return func(cell model.Cell) *dist { return certain(cell.Value) }
}

// table mixes what each cell of a matrix gives, or each row of any other table.
func (g *Engine) table(t *model.Table, ofCell func(model.Cell) *dist, ofRow func([]model.Cell) *dist) *dist {
	down, across := g.keyWeights(t.Key), keyOdds{total: one}
	if t.Across != nil {
		across = g.keyWeights(t.Across)
	}
	outcomes := g.newTally(1)
	for row, w := range down.weights {
		if w.isZero() {
			continue
		}
		if t.Across == nil {
			outcomes.mix(w, ofRow(t.Rows[row].Cells))
		}
		for column, columnWeight := range across.weights {
			if !columnWeight.isZero() {
				outcomes.mix(g.times(w, columnWeight), ofCell(t.Rows[row].Cells[column]))
			}
		}
	}
	return outcomes.unsorted(g.times(down.total, across.total))
}
