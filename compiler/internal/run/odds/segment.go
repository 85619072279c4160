package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// loopPlan is how to follow a loop. A round is cut into segments, each of which changes a little of the state, so that
// a state of the chain has the few outcomes of one blow and not the many of a whole round.
type loopPlan struct {
	*model.Loop
	segments []*segment // the test of the loop, and then its steps
	ends     []int      // the slots that are wanted when it ends, but for the count
	counts   bool       // the count is wanted
	tallies  []int      // the wanted slots that the loop only ever adds to
	isTally  []bool     // by slot, whether it holds any tally, wanted or not, before or after an addition
	period   int64      // the least common multiple of the constants in mod(…)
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
	next, hasRenewed, busyUntil := part{procedure: body}, false, 0
	for i, step := range body.Steps[:round.to] {
		g.spend(int64(round.to) / 8)
		last := min(lastRead[body.SlotOf(i)], round.to-1)
		if renews(step) {
			hasRenewed = true
		} else if last > i && (!slices.Contains(rolls[i+1:last+1], true) || step.Expr.Type().Kind == model.List) {
			busyUntil = max(busyUntil, last)
		}
		for j := next.from; j < i && rolls[i]; j++ { // what was made before these dice may be done with right after them
			if last := lastRead[body.SlotOf(j)]; !renews(body.Steps[j]) && last > i && !slices.Contains(rolls[i+1:min(last+1, round.to)], true) {
				busyUntil = max(busyUntil, last)
			}
		}
		if hasRenewed && i >= busyUntil || i == round.to-1 {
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

// tallyVersions returns the slots of a carried number that the loop only adds to and never otherwise reads, or else nil.
func tallyVersions(e *model.Loop, field int) []int {
	body := e.Body
	versions, inner := []int{field}, map[int]int{} // by the slot of a loop inside, its field that is this tally
	reads := func(e model.Expr) (found bool) {
		if e != nil {
			model.Walk(e, func(e model.Expr) {
				local, ok := e.(*model.Local)
				found = found || ok && slices.Contains(versions, local.Slot)
			})
		}
		return found
	}
	var adds func(e model.Expr) bool
	adds = func(e model.Expr) bool {
		switch e := e.(type) {
		case *model.Local:
			return e.Slot == versions[len(versions)-1]
		case *model.If:
			return !reads(e.Cond) && adds(e.Then) && adds(e.Else)
		case *model.Binary:
			return (e.Op == model.Add || e.Op == model.Sub) && adds(e.X) && !reads(e.Y) || e.Op == model.Add && adds(e.Y) && !reads(e.X)
		case *model.Field:
			loop, ok := e.X.(*model.Local)
			return ok && e.Index > 0 && inner[loop.Slot] == e.Index
		}
		return false
	}
	if !body.Inputs[field].Type.IsNumber() || reads(e.Until) {
		return nil
	}
	for i, step := range body.Steps {
		loop := model.LoopOf(step)
		switch {
		case loop != nil && reads(loop):
			at := slices.IndexFunc(loop.Args, reads)
			if reads(loop.Times) || at >= len(loop.Body.Outputs) || tallyVersions(loop, at) == nil {
				return nil
			}
			inner[body.SlotOf(i)] = at
		case step.ID == body.Inputs[field].ID && adds(step.Expr):
			versions = append(versions, body.SlotOf(i))
		case step.ID == body.Inputs[field].ID || reads(step.Expr):
			return nil
		}
	}
	return versions
}

// periodOf returns after how many rounds a step such as mod(rounds, 3) comes round again.
func periodOf(e *model.Loop) int64 {
	const longest = 1000
	period := int64(1)
	note := func(e model.Expr) {
		if mod, ok := e.(*model.Binary); ok && mod.Op == model.Mod {
			if by, ok := mod.Y.(*model.Const); ok && by.Value.N > 0 && by.Value.N <= longest {
				if next := period * model.FractionValue(period, by.Value.N).D; next <= longest {
					period = next
				}
			}
		}
	}
	if e.ReadsCount {
		e.Body.Walk(note)
		if e.Until != nil {
			model.Walk(e.Until, note)
		}
	}
	return period
}
