package odds

import (
	"errors"
	"math"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/chain"
)

func (g *Engine) rollLoop(e *model.Loop, n *node, frame []model.Value) *dist {
	return g.then(g.listOf(g.rollAll(n.kids, frame)), func(operands model.Value) *dist {
		args, times := slices.Clone(operands.Items()), int64(math.MaxInt64)
		if e.Times != nil {
			times, args = args[0].N, args[1:]
		}
		width := len(e.Body.Outputs)
		rows := rowSet{width: width + 1}
		number := func(state []model.Value, over bool) int {
			row := append(slices.Clone(state), model.BoolValue(over))
			if e.Times == nil && !e.ReadsCount && !n.want.has(model.CountField) {
				row[model.CountField].N = 0
			}
			at, _ := rows.number(g, row)
			return at
		}
		number(args[:width], false)
		var states chain.Chain
		for at := 0; at < rows.count; at++ {
			row := rows.row(at)
			if row[width].IsTrue() {
				states = append(states, chain.State{})
				continue
			}
			copy(args, row[:width])
			over := certain(model.BoolValue(args[model.CountField].N >= times))
			if !over.values[0].IsTrue() && e.Until != nil {
				over = g.roll(g.root(e.Until), append(slices.Clone(args), make([]model.Value, e.Body.Slots)...))
			}
			next := g.then(over, func(over model.Value) *dist {
				if over.IsTrue() {
					return certain(model.IntValue(int64(number(row[:width], true))))
				}
				return g.each(g.runSteps(n.plan, args), func(v model.Value) model.Value { return model.IntValue(int64(number(v.Items(), false))) })
			})
			state := chain.State{Total: next.total.int()}
			for i, w := range g.bigInts(next.weights) {
				state.Edges = append(state.Edges, chain.Edge{To: int(next.values[i].N), Weight: w})
			}
			states = append(states, state)
		}
		weights, total, err := states.Absorb(0, g.budget)
		if _, isEndless := errors.AsType[*chain.Endless](err); isEndless {
			err = model.Faultf(diag.Limit, "this loop can go on for ever")
		}
		stopOn(err, e)
		result := &dist{total: weightOf(total)}
		for at, w := range weights {
			if w != nil {
				result.values, result.weights = append(result.values, model.RecordValue(rows.row(at)[:width])), append(result.weights, weightOf(w))
			}
		}
		return g.sorted(result)
	})
}
