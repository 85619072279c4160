package odds

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
)

const (
	noTimes = math.MaxInt64
	// firstTallyHorizon is how far to follow a tally with no end before anything is known of the question.
	firstTallyHorizon = 32
)

// startsOf returns the values that a loop's carried steps start from, as Lists.
func (g *Engine) startsOf(n *node, frame []model.Value) *dist {
	carried := n.kids[len(n.kids)-len(n.loop.Args):][:len(n.loop.Body.Outputs)]
	return g.listOf(slice.Map(carried, func(arg *node) *dist { return g.rollOpen(arg, frame) }))
}

// sharingLoop returns what a stage that is a loop uses in place of eachState and of a roll. States that differ only in
// where the loop starts from are visited as one, and share its chain. The slots kept are read again later.
func (a *activation) sharingLoop(n *node, kept []int) (each func([]group, func(weight)) weight, roll func() *dist) {
	g, l := a.g, n.loop
	read := map[int]fields{}
	for _, slot := range kept {
		read[slot] = allFields
	}
	for i, kid := range n.kids {
		input, some := i-(len(n.kids)-len(l.Args)), allFields
		if input >= 0 && input < len(l.Body.Outputs) {
			continue
		} else if input >= 0 && !kid.rolls {
			some = l.fieldsRead(input)
		}
		for _, slot := range kid.reads {
			read[slot] |= some
		}
	}
	var starts *dist
	each = func(groups []group, visit func(weight)) weight {
		var slots []int
		for _, part := range groups {
			slots = append(slots, slices.DeleteFunc(slices.Clone(part.slots), func(slot int) bool { return read[slot] == 0 })...)
		}
		classes, row := g.newTally(len(slots)), make([]model.Value, len(slots))
		var startsByClass []tally
		total := a.eachState(groups, func(w weight) {
			for i, slot := range slots {
				row[i] = read[slot].only(a.frame[slot])
			}
			class := classes.addRow(row, w, one)
			if class == len(startsByClass) {
				startsByClass = append(startsByClass, g.newTally(1))
			}
			startsByClass[class].mix(w, g.startsOf(n, a.frame))
		})
		for class, w := range classes.weights {
			a.load(group{slots: slots, dist: classes.unsorted(total)}, class)
			starts = g.reduced(startsByClass[class].unsorted(w))
			visit(w)
		}
		return total
	}
	return each, func() *dist { return g.rollLoop(n, starts, a.frame) }
}

// rollLoop returns the last states of a loop.
func (g *Engine) rollLoop(n *node, starts *dist, frame []model.Value) *dist {
	e := n.loop.Loop
	args, carried := n.kids[len(n.kids)-len(e.Args):], len(e.Body.Outputs)
	inner, times := make([]model.Value, e.Body.Slots), int64(noTimes)
	fixed := slices.Concat(args[carried:], n.kids[:len(n.kids)-len(e.Args)])
	return g.withOperands(fixed, frame, func(kid int, v model.Value) {
		if carried+kid < len(args) {
			inner[carried+kid] = v
			return
		}
		g.refuseOpen(v, e.Times)
		times = v.N
		if times > model.RollSteps/e.Body.Cost { // no roll can tell that from no limit
			times = noTimes
		}
	}, func() *dist { return g.newExplorer(n.loop, inner, starts, times).lastStates() })
}

func (g *Engine) newExplorer(l *loopPlan, frame []model.Value, starts *dist, times int64) *explorer {
	g.spend(60 + int64(len(frame)))
	x := &explorer{
		loopPlan: l, g: g, frame: frame, starts: starts, times: times, values: rowSet{width: 1},
		known: map[*segment]map[string]*outcomes{}, small: map[uint64]*big.Int{},
		reductions: map[reduction]int32{}, seen: make([]int32, len(frame)),
		count: &horizon{name: l.Body.Inputs[model.CountField].ID, least: 1, reached: 1, inRound: true}, limits: make([]tallyLimit, len(l.tallies)),
	}
	return x
}

func (x *explorer) lastStates() *dist {
	if x.times != noTimes {
		x.exploreFully()
		return x.solve(false)
	}
	for i := range x.limits {
		x.limits[i].isOpen = true
	}
	x.exploreFully()
	parts := x.states.Parts()
	x.refuseTrap(parts)
	isCyclic := slices.ContainsFunc(parts, x.states.IsCycle)
	if x.limitTallies(parts) {
		x.exploreFully()
	}
	return x.solve(isCyclic)
}

// exploreFully explores, with the count of rounds followed as far as the loop's own steps need.
func (x *explorer) exploreFully() {
	err := x.g.untilFarEnough(x.At, func(h *horizon) bool { return h == x.count }, x.explore, func() {})
	if fault, ok := errors.AsType[*model.Fault](err); ok && fault.Message == model.OverBudget && len(x.states) > 1000 {
		err = model.Locate(model.Faultf(diag.Limit, "this loop has more states than the limit allows%s", x.widest()), x.At, "")
	}
	if err != nil {
		panic(stop{err})
	}
}

// widest says which step has had the most values, and the last of them.
func (x *explorer) widest() (words string) {
	row, most := make([]int32, len(x.frame)), 0
	for _, slot := range x.liveAt(0) {
		seen, last := map[int32]bool{}, ""
		for state, stage := range slices.Backward(x.stages) {
			if stage == 0 && state > 0 {
				x.load(state, row)
				seen[row[slot]] = true
				if len(seen) == 1 {
					last = x.fact(slot, row)
				}
			}
		}
		if len(seen) > most && last != "" {
			most, words = len(seen), fmt.Sprintf(", and may go on for ever: it has reached %s, after %d other values", diag.Cut(last), len(seen)-1)
		}
	}
	if most < mostValues/10 {
		return ""
	}
	return words
}

// fact words the value of a carried slot, or returns "" if it is not known.
func (x *explorer) fact(slot int, row []int32) string {
	input, isKnown := x.Body.Inputs[slot], !x.isTally[slot]
	if isKnown {
		eachOpen(x.value(row[slot]), nil, func(model.Value, []int) { isKnown = false })
	}
	if !isKnown {
		return ""
	}
	return input.ID + " = " + x.value(row[slot]).Plain(input.Type)
}

// refuseTrap stops if play can reach a state from which it never ends, and names one.
func (x *explorer) refuseTrap(parts [][]int) {
	trap := x.states.Trap(parts)
	if trap == nil {
		return
	}
	row := make([]int32, len(x.frame))
	x.load(slices.Min(slices.DeleteFunc(slices.Clone(trap), func(state int) bool { return x.stages[state] != 0 })), row)
	var facts []string
	for _, slot := range x.liveAt(0) {
		if fact := x.fact(slot, row); fact != "" {
			facts = append(facts, fact)
		}
	}
	if facts == nil {
		stopOn(model.Faultf(diag.Limit, "this loop can go on for ever: nothing that it changes can end it"), x.Loop)
	}
	stopOn(model.Faultf(diag.Limit, "this loop can go on for ever: no dice can end it once %s", diag.Join(facts, "and")), x.Loop)
}

// limitTallies decides how far to follow each tally, from what was added to it while all were open. It reports whether any is to be.
func (x *explorer) limitTallies(parts [][]int) (isFollowed bool) {
	if x.tallies == nil {
		return false
	}
	partOf := x.states.PartOf(parts)
	for tally, slot := range x.tallies {
		var grows, rises, falls bool
		for _, gain := range x.gains {
			if gain.tally == tally && gain.state > 0 {
				grows = grows || partOf[gain.state] == partOf[x.states[gain.state].Edges[gain.edge].To]
				rises = rises || gain.amount.high == nil || gain.amount.high.Sign() > 0
				falls = falls || gain.amount.low == nil || gain.amount.low.Sign() < 0
			}
		}
		if grows && rises && falls {
			continue // it has a mean, but no outcome has all its weight at any horizon
		}
		isFollowed, x.limits[tally] = true, tallyLimit{}
		if !grows {
			continue
		}
		h, first := x.g.horizonOf(x.Loop, slot), x.g.asOpen(x.starts.values[0].Items()[slot])
		far := h.least
		if x.g.lists {
			far = max(far, firstTallyHorizon)
		}
		h.reached = max(h.reached, far)
		x.limits[tally].past = &open{low: new(big.Rat).Add(cmp.Or(first.low, first.high, new(big.Rat)), big.NewRat(far, 1))}
		if falls {
			x.limits[tally].past = &open{high: new(big.Rat).Sub(cmp.Or(first.low, first.high, new(big.Rat)), big.NewRat(far, 1))}
		}
	}
	return isFollowed
}
