package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// loopPlan is how to follow a loop. A round is cut into segments, each of which changes a little of the state, so that
// a state of the chain has the few outcomes of one blow and not the many of a whole round.
type loopPlan struct {
	*model.Loop
	segments  []*segment     // the test of the loop, and then its steps
	ends      []int          // the slots that are wanted when it ends, but for the count
	endFields map[int]fields // by slot, what is wanted of each of those; nil for all
	counts    bool           // the count is wanted
	tallies   []int          // the wanted slots that the loop only ever adds to
	isTally   []bool         // by slot, whether it holds any tally, wanted or not, before or after an addition
	period    int64          // the least common multiple of the constants in mod(…)
}

// segment is a part of a round. It sees each tally as 0, so the new value that it gives one is what to add.
type segment struct {
	plan       *plan    // nil for the test, and where there is a condition
	until      *node    // of the test, if the loop has one
	live       []int    // the slots that make up the state before it
	reads      []int    // those that it reads
	fieldsRead []fields // by slot
	writes     []int    // the slots of its results
	adds       []int    // by position in writes, the tally that the result is added to, or else 0

	// A lone step such as "if first then blow(…) else hits" is taken apart, as each part reads less than the whole.
	condition *segment
	branches  [2]*segment // for false and for true
	isCopy    bool        // its result is the one slot that it reads
}

func (g *Engine) planLoop(e *model.Loop, want fields) *loopPlan {
	g.budget.Left, g.forLoops = g.budget.Left+g.forLoops, 0
	body, carried := e.Body, len(e.Body.Outputs)
	l := &loopPlan{Loop: e, counts: want.has(model.CountField), isTally: make([]bool, body.Slots), period: periodOf(e)}
	tallyOf := make([]int, body.Slots)
	for field := 1; field < carried; field++ {
		g.spend(body.Cost)
		versions := tallyVersions(e, field)
		for _, slot := range versions {
			l.isTally[slot], tallyOf[slot] = true, field
		}
		if want.has(field) {
			l.ends = append(l.ends, field)
			if versions != nil {
				l.tallies = append(l.tallies, field)
			}
		}
	}
	test := new(segment)
	if e.Until != nil {
		test.until = g.root(e.Until)
		uses := g.survey(part{procedure: body}, nil)
		uses.visit(e.Until, new(usage), 1)
		test.reads, test.fieldsRead = test.until.reads, uses.fieldsRead()
	}
	round := part{procedure: body, to: len(body.Steps) - 1} // without the step that adds 1 to the count
	for field := 1; field < carried; field++ {
		round.results = append(round.results, result{body.SlotOf(body.Outputs[field]), allFields})
	}
	uses := g.survey(round, nil)
	l.segments = []*segment{test}
	for _, p := range g.cutRound(round, uses) {
		s := new(segment)
		for _, r := range p.results {
			if tally := tallyOf[r.slot]; tally == 0 || want.has(tally) {
				s.writes, s.adds = append(s.writes, r.slot), append(s.adds, tally)
			}
		}
		p.results = slices.DeleteFunc(p.results, func(r result) bool { return !slices.Contains(s.writes, r.slot) })
		s.plan = g.newPlan(p)
		s.fieldsRead = s.plan.fieldsRead
		for _, stage := range s.plan.stages {
			s.reads = union(s.reads, stage.node.reads)
		}
		s.reads = slices.DeleteFunc(slices.Clone(s.reads), func(slot int) bool { return slot >= body.SlotOf(p.from) })
		l.segments = append(l.segments, s)
	}
	l.findLive()
	for _, s := range l.segments[1:] {
		if stages := s.plan.stages; len(stages) == 1 && slices.Equal(s.writes, []int{stages[0].slot}) && s.adds[0] == 0 {
			whole := *s
			*s = *whole.takeApart(stages[0].node)
			s.live = whole.live
		}
	}
	return l
}

// fieldsRead returns the fields that a round reads of an input.
func (l *loopPlan) fieldsRead(input int) (read fields) {
	for _, s := range l.segments {
		if s.fieldsRead != nil {
			read |= s.fieldsRead[input]
		}
	}
	return read
}

// takeApart returns the segment for one node of a lone step.
func (s *segment) takeApart(n *node) *segment {
	part := &segment{fieldsRead: s.fieldsRead, writes: s.writes, adds: s.adds}
	part.reads = slices.DeleteFunc(slices.Clone(n.reads), func(slot int) bool { return !slices.Contains(s.reads, slot) })
	_, isLocal := n.expr.(*model.Local)
	if _, isIf := n.expr.(*model.If); isIf && !n.kids[0].rolls {
		part.condition, part.branches = s.takeApart(n.kids[0]), [2]*segment{s.takeApart(n.kids[2]), s.takeApart(n.kids[1])}
		return part
	}
	only, bare := *s.plan, *n
	bare.memo = nil // the segment is remembered, and by a shorter key
	only.stages = []stage{{step: s.plan.stages[0].step, slot: s.writes[0], node: &bare}}
	part.plan, part.isCopy = &only, isLocal && len(part.reads) == 1
	return part
}

// cutRound ends a segment once it has given a step a new value, and has finished with the values that led up to that.
func (g *Engine) cutRound(round part, uses *survey) (parts []part) {
	body := round.procedure
	lastRead, rolls := make([]int, len(uses.slots)), make([]bool, round.to)
	for i, step := range body.Steps[:round.to] {
		rolls[i] = g.rollsAny(step.Expr)
		for _, slot := range uses.slots[body.SlotOf(i)].needs {
			lastRead[slot] = i
		}
	}
	for _, r := range round.results {
		lastRead[r.slot] = round.to
	}
	renews := func(step *model.Step) bool {
		return slices.ContainsFunc(body.Inputs[:len(body.Outputs)], func(in *model.Input) bool { return in.ID == step.ID })
	}
	// A value holds its segment open if it is done with before any more dice. A list always does, to stay unlisted.
	holdsOpen := func(step, now int) bool {
		last := min(lastRead[body.SlotOf(step)], round.to-1)
		return last > now && !renews(body.Steps[step]) &&
			(body.Steps[step].Expr.Type().Kind == model.List || !slices.Contains(rolls[now+1:last+1], true))
	}
	next, hasRenewed := part{procedure: body}, false
	for i, step := range body.Steps[:round.to] {
		g.spend(int64(round.to) / 2)
		hasRenewed = hasRenewed || renews(step)
		isDone := hasRenewed
		for earlier := next.from; earlier <= i && isDone; earlier++ {
			isDone = !holdsOpen(earlier, i)
		}
		if isDone || i == round.to-1 {
			next.to = i + 1
			for slot := body.SlotOf(next.from); slot < body.SlotOf(next.to); slot++ {
				if lastRead[slot] > i {
					next.results = append(next.results, result{slot, uses.slots[slot].fields})
				}
			}
			parts, next, hasRenewed = append(parts, next), part{procedure: body, from: i + 1}, false
		}
	}
	return parts
}

// findLive works backwards through the round, and again while the start of the next turns out to need more.
func (l *loopPlan) findLive() {
	body := l.Body
	varies := func(slot int) bool { return !l.isTally[slot] && (slot < len(body.Outputs) || slot >= len(body.Inputs)) }
	for _, s := range l.segments {
		s.reads = slices.DeleteFunc(slices.Clone(s.reads), func(slot int) bool { return !varies(slot) })
	}
	for start, before := union(l.ends, l.segments[0].reads), -1; len(start) > before; {
		l.segments[0].live, before = start, len(start)
		var live []int
		for _, slot := range start {
			if slot != model.CountField && varies(slot) {
				slot = body.SlotOf(body.Outputs[slot])
			}
			live = append(live, slot)
		}
		slices.Sort(live)
		for _, s := range slices.Backward(l.segments[1:]) {
			live = union(s.reads, slices.DeleteFunc(slices.Clone(live), func(slot int) bool { return slices.Contains(s.writes, slot) }))
			s.live = live
		}
		start = union(start, live)
	}
}
