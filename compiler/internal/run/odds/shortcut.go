package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// asThrow answers a lone question that is really a throw of dice and can't fault. It returns nil for any other.
func (w *walk) asThrow() *dist {
	if len(w.followers) != 1 || len(w.sources) != 1 || w.mayFail || w.followers[0].needsOrder() {
		return nil
	}
	result := w.followers[0].asThrow(w.sources[0])
	if result == nil {
		return nil
	}
	return w.g.each(result, func(v model.Value) model.Value {
		answers := slices.Clone(w.answers)
		answers[w.followers[0].index] = v
		return model.RecordValue(answers)
	})
}

func (f *follower) asThrow(source model.Expr) *dist {
	g, d, list, keep := f.g, f.deals[source], f.lists[0], model.Keep{}
	rule := map[model.Op]model.KeepRule{model.Highest: model.KeepHighest, model.Lowest: model.KeepLowest}[list.op()]
	if rule != model.KeepAll && f.op == model.Sum {
		list, keep = list.kids[0], model.Keep{Rule: rule, N: int(min(max(f.operands[list.operand].N, 0), model.MaxDice))}
	}
	sumsAll := f.adds() && keep.Rule == model.KeepAll
	// meanings leaves an item empty if it is left out, unless it can as well be 0.
	meanings := func(die *dist) *dist {
		return g.each(die, func(item model.Value) model.Value {
			item = f.meaning(f.question, f.fed(list, item))
			if item.Kind == model.Empty && sumsAll {
				return model.Zero(f.expr.Type().Kind)
			}
			return item
		})
	}
	if list.sourceOfFeed() == nil {
		return nil
	}
	if c := d.chains; c != nil && sumsAll && isModest(meanings(c.rolls.either)) {
		rolls := sorting{meanings(c.rolls.again), meanings(c.rolls.stop), meanings(c.rolls.either)}
		return g.then(c.limits, func(most model.Value) *dist {
			return g.sumRepeats(f.expr, c.count, g.explode(f.expr, rolls, int(most.N)))
		})
	}
	if len(d.piles) != 1 || d.piles[0].isDeck {
		return nil
	}
	die, counts := meanings(d.piles[0].dist), g.each(d.counts(), func(counts model.Value) model.Value { return counts.Items()[0] })
	switch {
	case f.seeks() != unsorted && counts.lowest().N > 0 && die.lowest().Kind != model.Empty:
		return g.then(counts, func(count model.Value) *dist { return g.best(die, int(count.N), f.seeks() == rising) })
	case !f.adds() || !isModest(die):
		return nil
	case sumsAll:
		return g.sumRepeats(f.expr, counts, die)
	}
	return g.then(counts, func(count model.Value) *dist { return g.sumKept(f.expr, die, int(count.N), keep) })
}

// isModest reports whether a die has only Ints that a real die might, so that no sum of them overflows.
func isModest(die *dist) bool {
	return die.lowest().Kind == model.Int && -model.MaxFace <= die.lowest().N && die.highest().N <= model.MaxFace
}
