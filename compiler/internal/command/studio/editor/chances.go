package editor

import (
	"math/big"
	"sort"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/model/spell"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
	"github.com/tablec/tablec/compiler/internal/run/odds"
)

// addChances gives each row of a roll table its chance. It needs only the dice and the keys, so it works while
// the table has gaps and overlaps.
func (g *Grid) addChances(t *table) {
	g.IsRolled = t.Key.Roll != nil
	totals := totalsOf(t.Key.Roll)
	if totals == nil {
		return
	}
	keys := make([]syntax.Ranges, len(t.Rows))
	for i, row := range t.Rows {
		if row.Key() != nil {
			keys[i], _ = decl.KeyRanges(row.Key()) // a finding says what is wrong with it
		}
	}
	lowest := int64(0)
	if t.Key.ReadZeros(keys) > 0 {
		lowest = 1 // the die is numbered from 0
	}
	// below[i] is the weight of the first i totals.
	below := []*big.Int{new(big.Int)}
	for i, outcome := range totals.Outcomes {
		below = append(below, new(big.Int).Add(below[i], outcome.Weight))
	}
	countOf := func(isPast func(total int64) bool) int {
		return sort.Search(len(totals.Outcomes), func(i int) bool { return isPast(totals.Outcomes[i].Value.N - lowest) })
	}
	for i, key := range keys {
		weight := new(big.Int)
		for _, r := range model.Union(key.List) {
			weight.Add(weight, below[countOf(func(total int64) bool { return total > r.High })])
			weight.Sub(weight, below[countOf(func(total int64) bool { return total >= r.Low })])
		}
		if key.List != nil {
			g.Rows[i].Chance = spell.PercentOf(weight, totals.Total)
			g.Rows[i].Share, _ = new(big.Rat).SetFrac(weight, totals.Total).Float64()
		}
	}
}

// totalsOf returns the odds of some dice, or nil if they are faulty, or too slow to work out between two keystrokes.
func totalsOf(dice *tree.Node) *odds.Dist {
	const quick = 1_000_000
	if dice == nil {
		return nil
	}
	query := check.Ask(nil, dice.English(), &diag.List{})
	if query == nil || query.Type().Kind != model.Int {
		return nil
	}
	totals, err := odds.New(&model.Budget{Left: quick}).Of(query.Program.Expr, make([]model.Value, query.Program.Slots))
	if err != nil {
		return nil
	}
	return totals
}
