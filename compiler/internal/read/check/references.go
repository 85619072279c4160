package check

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/chain"
)

// draw is a reference in a cell to a table.
type draw struct {
	part model.Part
	from *model.Table
	at   diag.Origin
}

func (d draw) to() *model.Table { return d.part.Target.(*model.Table) }

func (c *checker) isSound(table *model.Table) bool { return c.tasks[taskKey{table: table}] == nil }

// checkDraws checks that there are rows enough for each `distinct`, and that rolls which lead back to their table end.
func (c *checker) checkDraws() {
	if len(c.draws) == 0 {
		return
	}
	position := make(map[*model.Table]int, len(c.book.Tables))
	for i, table := range c.book.Tables {
		position[table] = i
	}
	// The edges get their weights only inside a cycle, since those take the odds of each table.
	tables, draws := make(chain.Chain, len(position)), map[*model.Table][]draw{}
	for _, d := range c.draws {
		if c.isSound(d.from) && c.isSound(d.to()) && (!d.part.Distinct || c.checkDistinct(d)) {
			from := &tables[position[d.from]]
			from.Edges, draws[d.from] = append(from.Edges, chain.Edge{To: position[d.to()]}), append(draws[d.from], d)
		}
	}
	for _, part := range slices.Backward(tables.Parts()) {
		if tables.IsCycle(part) {
			cycle := slice.Map(part, func(i int) *model.Table { return c.book.Tables[i] })
			c.checkCycle(cycle, draws[cycle[0]])
		}
	}
}

// checkCycle checks that one roll on tables that lead to one another makes a finite number of rolls on average.
// A fault is reported at the first of some references that stays in the cycle.
func (c *checker) checkCycle(cycle []*model.Table, references []draw) {
	at := references[slices.IndexFunc(references, func(d draw) bool { return slices.Contains(cycle, d.to()) })].at
	if ends, err := c.rollsEnd(cycle); err != nil {
		c.failed(err, at, "")
	} else if !ends {
		const mostNamed = 6
		names := ids(cycle)
		if len(names) > mostNamed {
			names = append(names[:mostNamed-1], fmt.Sprintf("%d other tables", len(names)-mostNamed+1))
		}
		c.errorf(diag.Cycle, at, "a roll on %s need never end: on average it leads to at least one more", diag.Join(names, "or")).
			WithHint("make the rows that roll again rarer, or have them roll fewer times")
	}
}

func (c *checker) checkDistinct(d draw) bool {
	table := d.to()
	if table.Weights == nil {
		weights, total, err := c.engine.KeyWeights(table.Key)
		if err != nil {
			c.failed(err, d.at, "")
			return false
		}
		if !total.IsInt64() {
			c.errorf(diag.Limit, d.at, "the dice of %s have too many outcomes to draw distinct rows from", table.ID).WithHint(`take out "distinct"`)
			return false
		}
		table.Weights = slice.Map(weights, (*big.Int).Int64)
	}
	counts := c.totalsOf(d.part.Dice, d.at)
	if counts == nil {
		return false
	}
	most, rows := counts[len(counts)-1].High, int64(0)
	for _, weight := range table.Weights {
		rows += min(weight, 1)
		if rows >= most {
			return true
		}
	}
	c.errorf(diag.Type, d.at, "this may ask for %d distinct rows, and %s has only %d to give", most, table.ID, rows).
		WithHint(`ask for fewer, or take out "distinct"`)
	return false
}

func (c *checker) rollsEnd(cycle []*model.Table) (bool, error) {
	position := make(map[*model.Table]int, len(cycle))
	for i, table := range cycle {
		position[table] = i
	}
	rolls := make(chain.Chain, len(cycle))
	for i, table := range cycle {
		var err error
		rolls[i], err = c.expectedRolls(table, position)
		if err != nil {
			return false, err
		}
	}
	// Only first columns are rolled on again, and only rows that the dice can give, so the cycle may have come apart.
	for _, part := range rolls.Parts() {
		if !rolls.IsCycle(part) {
			continue
		}
		if ends, err := rolls.Ends(part, c.budget); !ends {
			return false, err
		}
	}
	return true, nil
}

// expectedRolls returns how many rolls on each of some tables one roll on a table makes on average.
func (c *checker) expectedRolls(table *model.Table, position map[*model.Table]int) (state chain.State, err error) {
	weights, total, err := c.engine.KeyWeights(table.Key)
	if err != nil {
		return state, err
	}
	var means []*big.Rat
	common := big.NewInt(1) // the least common multiple of their denominators
	for i, row := range table.Rows {
		for _, part := range row.Cells[0].Value.Parts() {
			target, _ := part.Target.(*model.Table)
			to, isInCycle := position[target]
			if !isInCycle || weights[i].Sign() == 0 {
				continue
			}
			mean, err := c.expectedDraws(part)
			if err != nil {
				return state, err
			}
			if mean.Sign() > 0 {
				common.Mul(common, new(big.Rat).SetFrac(common, mean.Denom()).Denom())
				means, state.Edges = append(means, mean), append(state.Edges, chain.Edge{To: to, Weight: weights[i]})
			}
		}
	}
	for i, mean := range means {
		scaled := new(big.Int).Quo(common, mean.Denom())
		state.Edges[i].Weight = scaled.Mul(scaled.Mul(scaled, mean.Num()), state.Edges[i].Weight)
	}
	state.Total = common.Mul(common, total)
	return state, nil
}

func (c *checker) expectedDraws(part model.Part) (*big.Rat, error) {
	if part.Dice == nil {
		return big.NewRat(1, 1), nil
	}
	dist, err := c.engine.Of(part.Dice.Expr, make([]model.Value, part.Dice.Slots))
	if err != nil {
		return nil, err
	}
	mean := new(big.Rat)
	for i, outcome := range dist.Outcomes {
		if err := c.budget.Spend(30); err != nil {
			return nil, err
		}
		draws := big.NewRat(max(outcome.Value.N, 0), 1)
		if part.Distinct {
			if draws, err = c.distinctDraws(part.Target.(*model.Table), outcome.Value.N); err != nil {
				return nil, err
			}
		}
		mean.Add(mean, draws.Mul(draws, dist.P(i)))
	}
	return mean, nil
}

// distinctDraws returns a number of ordinary draws that give each row with a reference at least as often as n distinct
// draws do. That is n if the rows weigh alike. Otherwise it is an upper bound, found by taking the heaviest rows out first.
func (c *checker) distinctDraws(table *model.Table, n int64) (*big.Rat, error) {
	if err := c.budget.Spend(int64(len(table.Weights)) * 30); err != nil {
		return nil, err
	}
	var total, lightest int64
	for i, weight := range table.Weights {
		total += weight
		if weight > 0 && table.Rows[i].Cells[0].Value.Parts() != nil && (lightest == 0 || weight < lightest) {
			lightest = weight
		}
	}
	if lightest == 0 {
		return new(big.Rat), nil
	}
	others := slices.Sorted(slices.Values(table.Weights))
	at, _ := slices.BinarySearch(others, lightest)
	others = slices.Delete(others, at, at+1)
	missed, left := big.NewRat(1, 1), total
	for drawn := 0; drawn < int(n) && missed.Sign() > 0; drawn++ {
		missed.Mul(missed, big.NewRat(left-lightest, left))
		if drawn < len(others) {
			left -= others[len(others)-1-drawn]
		}
	}
	return missed.Mul(missed.Sub(big.NewRat(1, 1), missed), big.NewRat(total, lightest)), nil
}
