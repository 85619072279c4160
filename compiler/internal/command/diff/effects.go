package diff

import "github.com/tablec/tablec/compiler/internal/model"

// findEffects compares the odds of each procedure and roll table that both books have and the changes reach.
func findEffects(books pair[*model.Book], altered map[fact]bool) []Effect {
	r := follow(books.new, altered)
	helpers := helpersOfLoops(books.new)
	var reached []pair[model.Entry]
	for _, entry := range books.new.Entries {
		old := books.old.ByID[entry.Head().ID]
		if old != nil && !helpers[entry] && r.reaches(entry) && subjectOf(old, false) != nil && subjectOf(entry, false) != nil {
			reached = append(reached, pair[model.Entry]{old, entry})
		}
	}
	effects, steps := []Effect{}, int64(model.DiffSteps)
	for i, entries := range reached {
		// Most items need far less than an equal share of the work left, so each may use up to four times that.
		left := int64(len(reached) - i)
		share := min(steps*4/(left+3), model.OddsSteps)
		budget := &model.Budget{Left: share}
		effects = append(effects, effectOn(entries, r.through[entries.new.Head().ID], budget))
		steps -= share - max(budget.Left, 0)
	}
	return effects
}

func effectOn(entries pair[model.Entry], through []string, budget *model.Budget) Effect {
	rolled := both(entries, func(e model.Entry) bool { t, isTable := e.(*model.Table); return isTable && t.CanRoll() })
	expand := rolled.old && rolled.new && len(through) > 0
	var notes []string
	if expand {
		spare := budget.Left / 4
		budget.Left -= spare
		t := newOddsComparison(entries, true, through, budget)
		t.run()
		budget.Left = max(budget.Left, 0) + spare
		if !t.stopped {
			return t.effect()
		}
		notes = []string{"Its text has too many outcomes to follow its references, so it is compared as written."}
	}
	t := newOddsComparison(entries, false, through, budget)
	t.Notes, t.Complete = append(t.Notes, notes...), !expand
	t.run()
	return t.effect()
}
