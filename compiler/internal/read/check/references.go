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
	at   diag.Origin
}

func (c *checker) isSound(table *model.Table) bool { return c.tasks[taskKey{table: table}] == nil }

// checkDraws checks the references since it last ran: that each has cells to roll on, that there are rows enough
// for each `distinct`, and that rolls which lead back to their table end.
func (c *checker) checkDraws() {
	before, draws := c.diags.Errors(), c.draws
	c.draws = nil
	filled := c.fillStrips()
	var strips []*model.Strip
	position := map[*model.Strip]int{}
	for _, d := range draws {
		strip := d.part.Strip
		if strip.Axis == nil {
			continue
		}
		if d.part.Distinct && !c.checkDistinct(d) {
			filled = false
		}
		if _, seen := position[strip]; !seen {
			position[strip], strips = len(strips), append(strips, strip)
		}
	}
	// The edges get their weights only inside a cycle, since those take the odds of each table.
	leads := make(chain.Chain, len(strips))
	for from, strip := range strips {
		eachReference(strip, func(_ int, part model.Part, _ *big.Rat) {
			if to, isSound := position[part.Strip]; isSound && (!part.Distinct || filled) {
				leads[from].Edges = append(leads[from].Edges, chain.Edge{To: to})
			}
		})
	}
	for _, part := range slices.Backward(leads.Parts()) {
		if leads.IsCycle(part) {
			c.checkCycle(slice.Map(part, func(i int) *model.Strip { return strips[i] }), draws)
		}
	}
	c.drawsAreFaulty = c.drawsAreFaulty || !filled || c.diags.Errors() > before
}

// eachReference visits the references in the cells of a strip, each with its key and the chance that its text appears.
// That is nil for one that always does.
func eachReference(strip *model.Strip, visit func(key int, part model.Part, chance *big.Rat)) {
	var walk func(key int, parts []model.Part, chance *big.Rat)
	walk = func(key int, parts []model.Part, chance *big.Rat) {
		for _, part := range parts {
			switch {
			case part.Strip != nil:
				visit(key, part, chance)
			case part.Chance != nil && chance == nil:
				walk(key, part.Then, part.Chance.Rat())
			case part.Chance != nil:
				walk(key, part.Then, new(big.Rat).Mul(chance, part.Chance.Rat()))
			}
		}
	}
	for key := range strip.Places {
		walk(key, strip.Cell(key).Value.Parts(), nil)
	}
}

// checkCycle checks that one roll on tables that lead to one another makes a finite number of rolls on average.
func (c *checker) checkCycle(cycle []*model.Strip, draws []draw) {
	ends, err := c.rollsEnd(cycle)
	if ends {
		return
	}
	inBookOrder := func(a, b *model.Strip) int {
		return slices.Index(c.book.Tables, a.Table) - slices.Index(c.book.Tables, b.Table)
	}
	slices.SortStableFunc(cycle, inBookOrder)
	at := firstInCycle(cycle, draws)
	if err != nil {
		c.failed(err, at, "")
		return
	}
	const mostNamed = 6
	names := slices.Compact(slice.Map(cycle, func(strip *model.Strip) string { return strip.Table.ID }))
	if len(names) > mostNamed {
		names = append(names[:mostNamed-1], fmt.Sprintf("%d other tables", len(names)-mostNamed+1))
	}
	c.errorf(diag.Cycle, at, "a roll on %s need never end: on average it leads to at least one more", diag.Join(names, "or")).
		WithHint("make the rows that roll again rarer, or have them roll fewer times")
}

// firstInCycle returns where the first strip of a cycle refers to one in it.
func firstInCycle(cycle []*model.Strip, draws []draw) diag.Origin {
	var cell diag.Origin
	eachReference(cycle[0], func(key int, part model.Part, _ *big.Rat) {
		if cell == nil && slices.Contains(cycle, part.Strip) {
			cell = cycle[0].Cell(key).Origin
		}
	})
	whole := diag.SpanOf(cell)
	for _, d := range draws {
		if !slices.Contains(cycle, d.part.Strip) {
			continue
		}
		if at := diag.SpanOf(d.at); at.File == whole.File && at.Start >= whole.Start && at.End <= whole.End {
			return d.at
		}
	}
	return cell
}

func (c *checker) checkDistinct(d draw) bool {
	strip, table := d.part.Strip, d.part.Strip.Table
	if strip.Weights == nil {
		weights, total, err := c.engine.KeyWeights(strip.Axis)
		if err != nil {
			c.failed(err, d.at, "")
			return false
		}
		if !total.IsInt64() {
			c.errorf(diag.Limit, d.at, "the dice of %s have too many outcomes to draw distinct rows from", table.ID).WithHint(`take out "distinct"`)
			return false
		}
		strip.Weights = slice.Map(weights, (*big.Int).Int64)
		if strip.Axis == table.Key {
			table.Weights = strip.Weights
		}
	}
	counts := c.totalsOf(d.part.Dice, d.at)
	if counts == nil {
		return false
	}
	most, rows := counts[len(counts)-1].High, int64(0)
	for _, weight := range strip.Weights {
		rows += min(weight, 1)
		if rows >= most {
			return true
		}
	}
	c.errorf(diag.Type, d.at, "this may ask for %d distinct rows, and %s has only %d to give", most, table.ID, rows).
		WithHint(`ask for fewer, or take out "distinct"`)
	return false
}

func (c *checker) rollsEnd(cycle []*model.Strip) (bool, error) {
	position := make(map[*model.Strip]int, len(cycle))
	for i, strip := range cycle {
		position[strip] = i
	}
	rolls := make(chain.Chain, len(cycle))
	for i, strip := range cycle {
		var err error
		rolls[i], err = c.expectedRolls(strip, position)
		if err != nil {
			return false, err
		}
	}
	// Only rows that the dice can give count, so the cycle may have come apart.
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
func (c *checker) expectedRolls(strip *model.Strip, position map[*model.Strip]int) (state chain.State, err error) {
	weights, total, err := c.engine.KeyWeights(strip.Axis)
	if err != nil {
		return state, err
	}
	var means []*big.Rat
	common := big.NewInt(1) // the least common multiple of their denominators
	eachReference(strip, func(key int, part model.Part, chance *big.Rat) {
		to, isInCycle := position[part.Strip]
		if !isInCycle || weights[key].Sign() == 0 || err != nil {
			return
		}
		var mean *big.Rat
		mean, err = c.expectedDraws(part)
		if err == nil && chance != nil {
			mean.Mul(mean, chance)
		}
		if err == nil && mean.Sign() > 0 {
			common.Mul(common, new(big.Rat).SetFrac(common, mean.Denom()).Denom())
			means, state.Edges = append(means, mean), append(state.Edges, chain.Edge{To: to, Weight: weights[key]})
		}
	})
	if err != nil {
		return state, err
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
			if draws, err = c.distinctDraws(part.Strip, outcome.Value.N); err != nil {
				return nil, err
			}
		}
		mean.Add(mean, draws.Mul(draws, dist.P(i)))
	}
	return mean, nil
}

// distinctDraws returns a number of ordinary draws that give each row with a reference at least as often as n distinct
// draws do. That is n if the rows weigh alike. Otherwise it is an upper bound, found by taking the heaviest rows out first.
func (c *checker) distinctDraws(strip *model.Strip, n int64) (*big.Rat, error) {
	if err := c.budget.Spend(int64(len(strip.Weights)) * 30); err != nil {
		return nil, err
	}
	var total, lightest int64
	for i, weight := range strip.Weights {
		total += weight
		if weight > 0 && strip.Cell(i).Value.Parts() != nil && (lightest == 0 || weight < lightest) {
			lightest = weight
		}
	}
	if lightest == 0 {
		return new(big.Rat), nil
	}
	others := slices.Sorted(slices.Values(strip.Weights))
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
