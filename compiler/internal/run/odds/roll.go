package odds

import "github.com/tablec/tablec/compiler/internal/model"

// roll returns the distribution of a node in a frame. Its operands are independent, since they share only the frame.
func (g *Engine) roll(n *node, frame []model.Value) *dist {
	d := g.rollOpen(n, frame)
	g.refuseOpen(d.highest(), n.expr)
	return d
}

// rollOpen is roll for a caller that can deal with open numbers.
func (g *Engine) rollOpen(n *node, frame []model.Value) *dist {
	if !n.rolls {
		g.spend(2)
		return certain(g.valueOpen(n, frame))
	}
	return g.rollAny(n, frame)
}

func (g *Engine) rollAny(n *node, frame []model.Value) *dist {
	if n.memo == nil {
		return g.rollAfresh(n, frame)
	}
	return g.recall(n, frame, func() *dist { return g.rollAfresh(n, frame) })
}

func (g *Engine) recall(n *node, frame []model.Value, work func() *dist) *dist {
	key := make([]model.Value, 0, 8)
	for _, slot := range n.reads {
		key = append(key, frame[slot])
	}
	return n.memo.recall(g, key, work)
}

func (g *Engine) rollAfresh(n *node, frame []model.Value) *dist {
	g.spend(6)
	switch e := n.expr.(type) {
	case *model.Call:
		return g.rollCall(e, n, frame)
	case *model.RollOn:
		return g.rollOn(e, n, frame)
	case *summary:
		return g.summarise(e, frame)
	case *model.Loop:
		return g.rollLoop(n, g.startsOf(n, frame), frame)
	case *model.Again:
		return g.rollAgain(e, n, frame)
	case *model.Pick:
		return g.pick(e, g.rollAll(n.kids, frame))
	case *model.VariableThrow:
		return g.variableThrow(e, g.rollAll(n.kids, frame))
	case *model.MakeList, *model.Map:
		return g.rollItems(n, frame, g.listOf)
	case *model.If:
		if !n.kids[0].rolls {
			return g.rollOpen(n.branch(g.value(n.kids[0], frame)), frame)
		}
	case *model.Fold:
		if folded := g.foldItems(e, n.kids[0], frame); folded != nil {
			return folded
		}
	}
	x := g.rollOpen(n.kids[0], frame)
	switch e := n.expr.(type) {
	case *model.If:
		return g.then(x, func(condition model.Value) *dist { return g.rollOpen(n.branch(condition), frame) })
	case *model.Binary:
		if e.Op != model.And && e.Op != model.Or {
			return g.combine(e, x, g.rollOpen(n.kids[1], frame))
		}
		return g.then(x, func(left model.Value) *dist {
			if decides(e.Op, left) {
				return certain(left)
			}
			return g.roll(n.kids[1], frame)
		})
	case *model.Lookup:
		across := g.rollIf(e.Across != nil, n, 1, frame)
		return g.pairs(x, across, func(key, across model.Value) model.Value { return g.lookup(e, key, across) })
	case *model.Exact:
		return certain(g.exactMean(e, x))
	case *model.Unary:
		return g.each(x, func(v model.Value) model.Value { return g.unary(e, v) })
	}
	g.refuseOpen(x.highest(), n.expr)
	switch e := n.expr.(type) {
	case *model.Filter:
		return g.then(x, func(list model.Value) *dist { return g.filter(e, list.Items(), n.kids[1], frame) })
	case *model.ListOp:
		return g.pairs(x, g.rollIf(e.Y != nil, n, 1, frame), func(list, y model.Value) model.Value { return g.listOp(e, list, y) })
	case *model.Draw:
		return g.then(g.handSizes(e, x), func(count model.Value) *dist { return g.hands(e, int(count.N)) })
	case *model.Expand:
		texts := g.newExpander()
		return g.sorted(g.then(x, func(v model.Value) *dist { return texts.value(v, e.Typ, e.At) }))
	case *model.Throw:
		return g.throw(e, g.counts(e, x))
	case *model.Chance:
		return g.then(x, func(p model.Value) *dist { return chance(e, p) })
	case *model.RollDice:
		return g.then(x, func(dice model.Value) *dist { return g.rollDice(dice.Dice()) })
	case *model.Repeat:
		counts, body := g.repeated(e, x, n.kids[1], frame)
		if e.Op == model.Pool {
			return g.then(counts, func(count model.Value) *dist { return g.pool(body, int(count.N)) })
		}
		return g.sumRepeats(e, counts, body)
	}
	return g.each(x, func(v model.Value) model.Value { return g.unary(n.expr, v) })
}

// rollIf rolls an operand that may be missing, in which case it is an empty value.
func (g *Engine) rollIf(present bool, n *node, kid int, frame []model.Value) *dist {
	if !present {
		return certain(model.Value{})
	}
	return g.roll(n.kids[kid], frame)
}

func chance(e *model.Chance, p model.Value) *dist {
	sides, successes, err := model.ChanceDie(p)
	stopOn(err, e)
	if sides == 1 {
		return certain(model.BoolValue(successes == 1))
	}
	return &dist{
		values:  []model.Value{model.BoolValue(false), model.BoolValue(true)},
		weights: []weight{ways(sides - successes), ways(successes)},
		total:   ways(sides),
	}
}

// counts turns the numbers asked for into numbers of dice or repeats.
func (g *Engine) counts(e model.Expr, asked *dist) *dist {
	return g.each(asked, func(n model.Value) model.Value {
		count, err := model.Times(n.N)
		stopOn(err, e)
		// Repeats within repeats that are too much to roll have no odds either.
		stopOn((&model.Budget{Left: model.RollSteps}).Spend(product(g.repeats, int64(count))), e)
		return model.IntValue(int64(count))
	})
}

// repeated returns how often a body is repeated, and its distribution. A body that is never reached can't fault.
func (g *Engine) repeated(e *model.Repeat, asked *dist, body *node, frame []model.Value) (counts, once *dist) {
	counts = g.counts(e, asked)
	most := counts.highest().N
	if most == 0 {
		return counts, certain(model.Zero(e.Typ.Kind))
	}
	return counts, g.rollOften(body, most, frame)
}

// rollOften rolls a node that the interpreter may evaluate so many times.
func (g *Engine) rollOften(n *node, times int64, frame []model.Value) *dist {
	outer := g.repeats
	g.repeats = product(outer, times)
	once := g.roll(n, frame)
	g.repeats = outer
	return once
}

func (g *Engine) pick(e *model.Pick, operands []*dist) *dist {
	t, values := g.newTally(1), make([]model.Value, len(operands))
	total := g.combinations(operands, func(positions []int, w weight) {
		for i, at := range positions {
			values[i] = operands[i].values[at]
			g.spend(2 + 4*fractionSteps(values[i]))
		}
		found, err := e.Apply(values)
		stopOn(err, e)
		t.add(found, w, one)
	})
	return t.dist(total)
}

func (g *Engine) rollOn(e *model.RollOn, n *node, frame []model.Value) *dist {
	t := e.Table
	given := g.rollIf(e.Given != nil, n, 0, frame)
	key, across := given, given
	if t.Key.Kind == model.Rolled {
		key = g.rollDice(t.Key.Dice)
	}
	if t.Across != nil && t.Across.Kind == model.Rolled {
		across = g.rollDice(t.Across.Dice)
	}
	if e.Modifier == nil {
		lookup := &model.Lookup{Node: e.Node, Table: t}
		return g.pairs(key, across, func(key, across model.Value) model.Value { return g.lookup(lookup, key, across) })
	}
	total, axis := key, t.Key
	if t.Key.Kind != model.Rolled {
		total, axis = across, t.Across
	}
	total = g.add(e, total, g.rollOpen(n.kids[len(n.kids)-1], frame))
	return g.pairs(total, given, func(total, given model.Value) model.Value {
		g.spend(4)
		found, err := t.Stretched(g.keyFor(e, axis, total, true).N, given)
		stopOn(err, e)
		return foundBy(found, total)
	})
}
