package check

import (
	"cmp"
	"math/big"
	"slices"
	"sort"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/run/odds"
)

// cover checks that ranges hold each number once. Gaps are reported only if every key could be parsed, since a bad key would look like a gap too.
func (a *axisCheck) cover(written []writtenKey, complete bool) {
	axis := a.axis
	axis.Spans = make([]model.Span, 0, len(axis.Keys))
	for i, key := range axis.Keys {
		axis.Spans = appendSpans(axis.Spans, i, key.Ranges)
	}
	sortSpans(axis.Spans)
	a.reportOverlaps(written)
	if axis.Type.Kind == model.Empty || len(axis.Spans) == 0 {
		return
	}
	held := slice.Map(axis.Spans, func(span model.Span) model.Range { return span.Range })
	if axis.Kind == model.Bands {
		a.requireBands(written, held)
	} else {
		a.reportUnreachable(written)
	}
	if gaps := model.Subtract(a.required, held); complete && len(gaps) > 0 {
		a.reportGaps(written, gaps)
	}
}

func appendSpans(spans []model.Span, key int, ranges []model.Range) []model.Span {
	if len(ranges) > 1 {
		ranges = model.Union(ranges)
	}
	for _, r := range ranges {
		spans = append(spans, model.Span{Range: r, Index: key})
	}
	return spans
}

func sortSpans(spans []model.Span) {
	slices.SortStableFunc(spans, func(x, y model.Span) int { return cmp.Compare(x.Low, y.Low) })
}

func listRanges(ranges []model.Range, conjunction string) string {
	return diag.Join(slice.Map(ranges, syntax.FormatRange), conjunction)
}

func isOneNumber(ranges []model.Range) bool {
	return len(ranges) == 1 && ranges[0].Low == ranges[0].High
}

// reportOverlaps sweeps the sorted spans, comparing each with the one that reaches furthest so far.
func (a *axisCheck) reportOverlaps(written []writtenKey) {
	type overlap struct {
		own, other model.Span
		numbers    []model.Range
		earlier    []int
	}
	var byLater map[int]*overlap
	var furthest model.Span
	for i, span := range a.axis.Spans {
		if i > 0 && span.Low <= furthest.High {
			later, earlier := span, furthest
			if later.Index < earlier.Index {
				later, earlier = earlier, later
			}
			if byLater == nil {
				byLater = map[int]*overlap{}
			}
			if byLater[later.Index] == nil {
				byLater[later.Index] = &overlap{own: later, other: earlier}
			}
			o := byLater[later.Index]
			o.numbers = append(o.numbers, model.Range{Low: span.Low, High: min(span.High, furthest.High)})
			if len(o.earlier) < 3 && !slices.Contains(o.earlier, earlier.Index) {
				o.earlier = append(o.earlier, earlier.Index)
			}
		}
		if i == 0 || span.High > furthest.High {
			furthest = span
		}
	}
	for index := 0; byLater != nil && index < len(written); index++ {
		o := byLater[index]
		if o == nil {
			continue
		}
		numbers, verb, them := model.Union(o.numbers), "are", "them"
		if isOneNumber(numbers) || len(numbers) == 1 && (numbers[0].Low == model.NoLow || numbers[0].High == model.NoHigh) {
			verb, them = "is", "it"
		}
		d := a.errorf(diag.Overlap, written[index].node, "%s %s in two %ss%s", listRanges(numbers, "and"), verb, a.what, a.inGroup())
		for _, earlier := range o.earlier {
			d.WithNote(written[earlier].node, "has %s too", them)
		}
		a.hintOverlap(d, o.own.Range, o.other.Range)
	}
}

func (a *axisCheck) hintOverlap(d *diag.Diagnostic, own, other model.Range) {
	switch {
	case other.Low < own.Low && other.High < own.High:
		d.WithHint("start this %s at %d, or end that one at %d", a.what, other.High+1, own.Low-1)
	case own.Low < other.Low && own.High < other.High:
		d.WithHint("end this %s at %d, or start that one at %d", a.what, other.Low-1, own.High+1)
	case own == other:
		d.WithHint("give this %s other numbers, or merge the two", a.what)
	case own.Low <= other.Low && own.High >= other.High:
		d.WithHint("change this %s to %q", a.what, syntax.FormatRanges(model.Subtract([]model.Range{own}, []model.Range{other})))
	default:
		d.WithHint("change that %s to %q, or give this one other numbers", a.what, syntax.FormatRanges(model.Subtract([]model.Range{other}, []model.Range{own})))
	}
}

func (a *axisCheck) requireBands(written []writtenKey, held []model.Range) {
	all := model.Union(held)
	whole := model.Range{Low: all[0].Low, High: all[len(all)-1].High}
	if a.bounds.min != nil {
		whole.Low = a.bounds.min.N
	}
	if a.bounds.max != nil {
		whole.High = a.bounds.max.N
	}
	if whole.Low <= whole.High {
		a.required = []model.Range{whole}
	}
	for _, span := range a.axis.Spans {
		for _, end := range []int64{span.Low, span.High} {
			if end != model.NoLow && end != model.NoHigh && !a.within(a.bounds, model.IntValue(end), written[span.Index].node, "") {
				break
			}
		}
	}
}

// canGive reports whether the dice, with their modifier, can give any number of a range.
func (a *axisCheck) canGive(r model.Range) bool {
	at := sort.Search(len(a.required), func(i int) bool { return a.required[i].High >= r.Low })
	return at < len(a.required) && a.required[at].Low <= r.High
}

func (a *axisCheck) reportUnreachable(written []writtenKey) {
	for i, key := range a.axis.Keys {
		var never []model.Range
		for _, r := range key.Ranges {
			if !a.canGive(r) {
				never = append(never, r)
				continue
			}
			for _, end := range []int64{r.Low, r.High} {
				if one := (model.Range{Low: end, High: end}); r.Low != model.NoLow && r.High != model.NoHigh && !a.canGive(one) {
					never = append(never, one)
				}
			}
		}
		if never != nil {
			d := a.diags.Warnf(diag.Unreachable, written[i].node, "%s never gives %s", a.rollWords(), listRanges(never, "or")).About(a.table.ID)
			a.hintUnreachable(d, never)
		}
	}
}

func (a *axisCheck) rollWords() string {
	dice := diag.Cut(cmp.Or(a.axis.Dice.Label, a.axis.Dice.Text))
	if a.decl.Modifier != nil {
		return dice + " with its modifier"
	}
	return dice
}

func (a *axisCheck) hintUnreachable(d *diag.Diagnostic, never []model.Range) {
	totals := a.totalsOf(a.axis.Dice, a.decl.Roll)
	lowest, highest := totals[0].Low, totals[len(totals)-1].High
	var by model.Range
	for _, span := range []model.Span{a.axis.Spans[0], a.axis.Spans[len(a.axis.Spans)-1]} {
		for _, end := range []int64{span.Low, span.High} {
			if end != model.NoLow && end != model.NoHigh {
				by = model.Range{Low: min(by.Low, end-lowest), High: max(by.High, end-highest)}
			}
		}
	}
	if never[0].Low >= lowest && never[len(never)-1].High <= highest {
		by = model.Range{Low: -1, High: 1}
	}
	d.WithHint("it gives %s; keep to those, or if the roll can be modified, write modifier = { min = %d, max = %d }",
		listRanges(a.required[:min(len(a.required), 100)], "and"), by.Low, by.High)
}

func (a *axisCheck) reportGaps(written []writtenKey, gaps []model.Range) {
	at, chance := a.decl.At, ""
	if a.axis.Kind == model.Rolled {
		at, chance = a.decl.Roll, a.chanceOf(gaps)
	}
	d := a.errorf(diag.Gap, at, "no %s of %s%s holds %s%s", a.what, a.table.ID, a.inGroup(), listRanges(gaps, "or"), chance)
	first, spans := gaps[0], a.axis.Spans
	next := sort.Search(len(spans), func(i int) bool { return spans[i].Low > first.Low })
	neighbour, side := spans[max(next-1, 0)], "before"
	if next == 0 {
		side = "after"
	}
	widened := model.Range{Low: min(neighbour.Low, first.Low), High: max(neighbour.High, first.High)}
	d.WithNote(written[neighbour.Index].node, "comes just %s %s", side, syntax.FormatRange(first)).
		WithHint("add a %s for %q, or widen that one to %q", a.what, syntax.FormatRange(first), syntax.FormatRange(widened)).
		WithPatchHint(`under [patch.%s], write add = { %q = { like = %q } }`, a.table.ID, syntax.FormatRange(first), syntax.FormatRange(neighbour.Range))
	if len(gaps) > 1 && a.axis.Kind == model.Bands && a.table.Outer == nil && !slices.ContainsFunc(spans, func(span model.Span) bool { return span.Low < span.High }) {
		key := map[string]string{"row": "key", "column": "across"}[a.what]
		d.WithHint("if only these numbers have a %s, write %s = %s; if each holds up to the next, add thresholds = true", a.what, key, diag.Quote(cmp.Or(a.axis.Label, "Number")))
	}
}

// chanceOf words how often the dice give some totals, if that is quick to tell.
func (a *axisCheck) chanceOf(totals []model.Range) string {
	const quick = 2_000_000
	budget := &model.Budget{Left: min(quick, max(a.budget.Left/2, 0))}
	before := budget.Left
	probe := &model.Axis{Kind: model.Rolled, Dice: a.axis.Dice, Keys: []model.Key{{Ranges: totals}}}
	probe.Spans = slice.Map(totals, func(r model.Range) model.Span { return model.Span{Range: r} })
	weights, all, err := odds.New(budget).KeyWeights(probe)
	a.budget.Left -= before - max(budget.Left, 0)
	switch {
	case err != nil:
		return ""
	case weights[0].Sign() == 0:
		return ", which a modified roll can give"
	}
	return ", which " + diag.Cut(cmp.Or(a.axis.Dice.Label, a.axis.Dice.Text)) + " gives " + shareWords(new(big.Rat).SetFrac(weights[0], all)) + " of the time"
}

// shareWords words a probability as a fraction, if that is short, and a percentage.
func shareWords(p *big.Rat) string {
	percent := new(big.Rat).Mul(p, big.NewRat(100, 1)).FloatString(1) + "%"
	if fraction := p.RatString(); len(fraction) <= 24 {
		return fraction + " (" + percent + ")"
	}
	return "about " + percent
}
