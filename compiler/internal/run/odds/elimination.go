package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// A procedure is worked out by variable elimination, as a Bayesian network is. Each step multiplies the joint
// distributions that it reads, and sums out the values that no later step reads. The price is the size of the largest
// joint distribution, which is the product of the values that are alive together and depend on one another.

func (g *Engine) rollCall(e *model.Call, n *node, frame []model.Value) *dist {
	args, single := make([]model.Value, len(e.Args)), n.kids
	var varying []group
	if n.plan.varying != 0 {
		single = slices.Clone(single)
		for i, arg := range e.Args {
			if n.plan.varying&field(arg.Input) != 0 {
				varying, single[i] = append(varying, group{slots: []int{arg.Input}, dist: g.rollOpen(n.kids[i], frame)}), nil
			}
		}
	}
	return g.withOperands(single, frame, func(kid int, v model.Value) { args[e.Args[kid].Input] = v }, func() *dist {
		if varying != nil {
			return g.run(e, n.plan, args, varying)
		}
		return n.plan.calls.recall(g, args, func() *dist { return g.run(e, n.plan, args, nil) })
	})
}

// withOperands sets every combination of the values of some nodes in turn, and mixes what work gives for each.
// It passes over a nil node.
func (g *Engine) withOperands(kids []*node, frame []model.Value, set func(kid int, v model.Value), work func() *dist) *dist {
	var rolled []*dist
	var which []int
	for i, kid := range kids {
		if kid != nil && kid.rolls {
			rolled, which = append(rolled, g.rollOpen(kid, frame)), append(which, i)
		} else if kid != nil {
			set(i, g.valueOpen(kid, frame))
		}
	}
	if rolled == nil {
		return work()
	}
	t := g.newTally(1)
	total := g.combinations(rolled, func(positions []int, w weight) {
		for i, kid := range which {
			set(kid, rolled[i].values[positions[i]])
		}
		t.mix(w, work())
	})
	return t.dist(total)
}

// group is the joint distribution of some slots. Each of its weights has a row of values, one for each slot, in no order.
type group struct {
	slots []int
	*dist
	bytes int64 // that are freed with it
}

// activation is one call. A slot that is still to be read is in the frame if it has only one value, and otherwise in
// exactly one of the groups, which are independent of each other.
type activation struct {
	*plan
	g      *Engine
	frame  []model.Value
	groups []group
}

// run calls a procedure. The inputs that vary have a group each, in place of their args.
func (g *Engine) run(e *model.Call, p *plan, args []model.Value, varying []group) *dist {
	g.spend(8 + int64(p.procedure.Slots) + rowSize(args))
	a := activation{plan: p, g: g, frame: make([]model.Value, p.procedure.Slots)}
	copy(a.frame, args)
	for input := range args {
		values := args[input : input+1]
		if at := slices.IndexFunc(varying, func(each group) bool { return each.slots[0] == input }); at >= 0 {
			values = varying[at].values
			if p.lastRead[input] >= 0 {
				a.groups = append(a.groups, varying[at])
			}
		}
		for _, v := range values {
			g.accept(e, input, v)
		}
	}
	a.runStages()
	return a.outputs()
}

// accept stops if an argument is out of its input's bounds.
func (g *Engine) accept(e *model.Call, position int, v model.Value) {
	input := e.Procedure.Inputs[position]
	if isOpen(v) {
		if input.Min != nil && g.binaryOpen(e, model.Lt, v, *input.Min).IsTrue() || input.Max != nil && g.binaryOpen(e, model.Gt, v, *input.Max).IsTrue() {
			g.stopOpen(g.asOpen(v), e, 1) // a farther horizon will give a number that is at fault
		}
	} else if err := input.Accept(v); err != nil {
		written := e.Args[slices.IndexFunc(e.Args, func(arg model.Arg) bool { return arg.Input == position })]
		stopOn(model.Locate(err, nil, model.InputPlace(e.Procedure, input)), written.Value)
	}
}

func (a *activation) runStages() {
	outer := a.g.place
	for i, stage := range a.stages {
		a.g.place = place{a.procedure, stage.step}
		a.advance(i, stage)
	}
	a.g.place = outer
}

// advance works out a stage. It joins only the groups that the stage reads, and keeps only the slots that later ones do.
func (a *activation) advance(index int, s stage) {
	g, isRead := a.g, a.lastRead[s.slot] > index || s.proxy != nil
	joined := a.take(s.node.reads)
	if joined == nil {
		if !s.node.rolls && s.proxy == nil {
			a.frame[s.slot] = g.valueOpen(s.node, a.frame)
		} else if d := g.rollOpen(s.node, a.frame); isRead {
			a.put(s, group{slots: []int{s.slot}, dist: d})
		}
		return
	}
	var kept []int
	forgets := false
	for _, old := range joined {
		for _, slot := range old.slots {
			if a.lastRead[slot] > index {
				kept = append(kept, slot)
			} else {
				forgets = true
			}
		}
	}
	each := a.eachState
	roll := func() *dist { return g.rollOpen(s.node, a.frame) }
	if s.node.loop != nil {
		each, roll = a.sharingLoop(s.node, kept)
	}
	if isRead {
		kept = append(kept, s.slot)
	}
	t, row := g.newTally(len(kept)), make([]model.Value, len(kept))
	t.distinct = !forgets && s.node.loop == nil
	add := func(v model.Value, w, factor weight) {
		a.frame[s.slot] = v
		for i, slot := range kept {
			row[i] = a.frame[slot]
		}
		t.addRow(row, w, factor)
	}
	total := each(joined, func(w weight) {
		if !s.node.rolls {
			add(g.valueOpen(s.node, a.frame), w, t.scale)
		} else if d := roll(); !isRead {
			add(model.Value{}, w, t.scale)
		} else {
			factor := t.spread(w, d.total)
			for i, v := range d.values {
				add(v, d.weights[i], factor)
			}
		}
	})
	a.put(s, group{kept, t.unsorted(total), t.bytes})
	for _, old := range joined {
		g.freed += old.bytes
	}
}

// take removes and returns the groups that hold any of some slots.
func (a *activation) take(slots []int) (taken []group) {
	a.groups = slices.DeleteFunc(a.groups, func(candidate group) bool {
		a.g.spend(1 + int64(len(candidate.slots))/4)
		for _, slot := range candidate.slots {
			if _, found := slices.BinarySearch(slots, slot); found {
				taken = append(taken, candidate)
				return true
			}
		}
		return false
	})
	return taken
}

// put keeps what a stage has worked out.
func (a *activation) put(s stage, fresh group) {
	if fresh.total.big != nil {
		fresh.dist = a.g.reduced(fresh.dist)
	}
	switch {
	case s.proxy != nil:
		a.g.recall(s.proxy, a.frame, func() *dist { return a.g.sorted(fresh.dist) })
	case len(fresh.weights) == 1:
		a.load(fresh, 0)
	default:
		a.groups = append(a.groups, fresh)
	}
}

func (a *activation) load(from group, row int) {
	for i, slot := range from.slots {
		a.frame[slot] = from.values[row*len(from.slots)+i]
	}
}

// eachState puts every state of some groups in the frame in turn, and returns the total of their weights.
func (a *activation) eachState(groups []group, visit func(weight)) weight {
	parts, width := make([]*dist, len(groups)), 0
	for i, part := range groups {
		parts[i], width = part.dist, width+len(part.slots)
	}
	return a.g.combinations(parts, func(rows []int, w weight) {
		a.g.spend(int64(width) / 4)
		for i, part := range groups {
			a.load(part, rows[i])
		}
		visit(w)
	})
}

// outputs returns the Records, in which the fields that are not wanted are empty. By now the groups hold only outputs.
func (a *activation) outputs() *dist {
	p, result := a.procedure, new(dist)
	result.total = a.eachState(a.groups, func(w weight) {
		a.g.keep(len(p.Outputs)+3, valueBytes)
		record := make([]model.Value, len(p.Outputs))
		for i, step := range p.Outputs {
			if a.want.has(i) {
				record[i] = a.frame[p.SlotOf(step)]
			}
		}
		result.values, result.weights = append(result.values, model.RecordValue(record)), append(result.weights, w)
	})
	return a.g.sorted(result)
}
