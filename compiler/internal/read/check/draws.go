package check

import (
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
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
	leads := map[*model.Table][]draw{}
	for _, d := range c.draws {
		if c.isSound(d.from) && c.isSound(d.to()) && (!d.part.Distinct || c.checkDistinct(d)) {
			leads[d.from] = append(leads[d.from], d)
		}
	}
	for _, circle := range circles(c.book.Tables, leads) {
		first := leads[circle[0]][slices.IndexFunc(leads[circle[0]], func(d draw) bool { return slices.Contains(circle, d.to()) })]
		if ends, err := c.rollsEnd(circle); err != nil {
			c.failed(err, first.at, "")
		} else if !ends {
			c.errorf(diag.Cycle, first.at, "a roll on %s need never end: on average it leads to at least one more", diag.Join(ids(circle), "or")).
				WithHint("make the rows that roll again rarer, or have them roll fewer times")
		}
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
		if rows += min(weight, 1); rows >= most {
			return true
		}
	}
	c.errorf(diag.Type, d.at, "this may ask for %d distinct rows, and %s has only %d to give", most, table.ID, rows).
		WithHint(`ask for fewer, or take out "distinct"`)
	return false
}

// circles returns the groups of tables that lead back to one another, by Tarjan's method.
func circles(tables []*model.Table, leads map[*model.Table][]draw) (found [][]*model.Table) {
	order, low := map[*model.Table]int{}, map[*model.Table]int{}
	var open []*model.Table
	var visit func(*model.Table)
	visit = func(table *model.Table) {
		order[table] = len(order) + 1
		low[table] = order[table]
		from, loops := len(open), false
		open = append(open, table)
		for _, d := range leads[table] {
			if order[d.to()] == 0 {
				visit(d.to())
			}
			if reach, isOpen := low[d.to()]; isOpen {
				low[table] = min(low[table], reach)
			}
			loops = loops || d.to() == table
		}
		if low[table] < order[table] {
			return
		}
		if loops || len(open) > from+1 {
			found = append(found, slices.Clone(open[from:]))
		}
		for _, closed := range open[from:] {
			delete(low, closed)
		}
		open = open[:from]
	}
	for _, table := range tables {
		if order[table] == 0 && leads[table] != nil {
			visit(table)
		}
	}
	return found
}

// rollsEnd reports whether the expected number of rolls is finite. It takes the tables out of the circle
// one by one, handing their rolls on to those that lead to them; the number is finite unless one comes to lead to itself once or more.
func (c *checker) rollsEnd(circle []*model.Table) (bool, error) {
	expected := make(map[*model.Table]map[*model.Table]*big.Rat, len(circle))
	ledFrom := map[*model.Table][]*model.Table{}
	add := func(from, to *model.Table, rolls *big.Rat) {
		if expected[from][to] == nil {
			expected[from][to], ledFrom[to] = new(big.Rat), append(ledFrom[to], from)
		}
		expected[from][to].Add(expected[from][to], rolls)
	}
	for _, table := range circle {
		expected[table] = map[*model.Table]*big.Rat{}
	}
	for _, table := range circle {
		err := c.eachExpectedRoll(table, func(to *model.Table) bool { return expected[to] != nil }, func(to *model.Table, rolls *big.Rat) { add(table, to, rolls) })
		if err != nil {
			return false, err
		}
	}
	for _, table := range circle {
		onward, escapes := expected[table], big.NewRat(1, 1)
		if again := onward[table]; again != nil && escapes.Sub(escapes, again).Sign() <= 0 {
			return false, nil
		}
		delete(onward, table)
		delete(expected, table)
		for _, from := range ledFrom[table] {
			if expected[from] == nil {
				continue
			}
			share := new(big.Rat).Quo(expected[from][table], escapes)
			delete(expected[from], table)
			words := int64(len(share.Denom().Bits()))
			if err := c.budget.Spend(int64(len(onward)) * (30 + words*words/4)); err != nil {
				return false, err
			}
			for to, rolls := range onward {
				add(from, to, new(big.Rat).Mul(share, rolls))
			}
		}
	}
	return true, nil
}

// eachExpectedRoll tells, for each reference in a table's first column, how many rolls it makes on average for one roll on the table.
func (c *checker) eachExpectedRoll(table *model.Table, wanted func(*model.Table) bool, tell func(*model.Table, *big.Rat)) error {
	weights, total, err := c.engine.KeyWeights(table.Key)
	if err != nil {
		return err
	}
	for i, row := range table.Rows {
		for _, part := range row.Cells[0].Value.Parts() {
			if to, _ := part.Target.(*model.Table); wanted(to) {
				rolls, err := c.expectedDraws(part)
				if err != nil {
					return err
				}
				tell(to, rolls.Mul(rolls, new(big.Rat).SetFrac(weights[i], total)))
			}
		}
	}
	return nil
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

// distinctDraws returns how many ordinary draws would bring up the rows that roll again at least as often as n distinct ones.
// That is n where the rows weigh alike. Otherwise it is a bound: as if the heaviest rows had always gone first.
func (c *checker) distinctDraws(table *model.Table, n int64) (*big.Rat, error) {
	if err := c.budget.Spend(int64(len(table.Weights)) * 30); err != nil {
		return nil, err
	}
	var total, lightest int64
	for i, weight := range table.Weights {
		if total += weight; weight > 0 && table.Rows[i].Cells[0].Value.Parts() != nil && (lightest == 0 || weight < lightest) {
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
		if missed.Mul(missed, big.NewRat(left-lightest, left)); drawn < len(others) {
			left -= others[len(others)-1-drawn]
		}
	}
	return missed.Mul(missed.Sub(big.NewRat(1, 1), missed), big.NewRat(total, lightest)), nil
}
