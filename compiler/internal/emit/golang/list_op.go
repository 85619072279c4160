package golang

import (
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

// itemOf returns what `it` is, given the variable for an item of a list.
func (f *function) itemOf(item *value, t model.Type) *value {
	if t.Kind != model.RowKind {
		return item
	}
	row := f.compose(precPrimary, "%s.Row", item).of(model.RowKind)
	row.key = f.compose(precPrimary, "%s.Key", item).of(t.Table.Key.Type.Kind)
	return row
}

// copied returns a list in a new variable, which may be changed, with room for so many items.
func (f *function) copied(list *value, t model.Type, most int64) *value {
	own := f.newList(t, list.Fewest, most)
	f.assign(own.text, f.compose(precPrimary, "append(%s, %s...)", own, list))
	f.silence(own.text)
	return own.of(model.List).within(list.Value)
}

// sorted returns a list rising: itself, or else a copy.
func (f *function) sorted(list *value, t model.Type) *value {
	f.orderShows = true
	if !list.Unsorted {
		return list
	}
	own := f.copied(list, t, list.Most)
	f.statement("%s", f.orderedCall("Sort", own, t.Elem.Kind))
	return own
}

func (f *function) filter(e *model.Filter) *value {
	list := f.expr(e.List)
	f.spendEach(list, e.Cost)
	each := f.listLoop(list, *e.Typ.Elem, func(it *value) *value {
		f.frame[e.Slot] = it
		return f.expr(e.Test)
	})
	kept := f.newList(e.Typ, 0, list.Most)
	f.run(each, func(passes *value) {
		f.statement("if %s {", passes)
		f.assign(kept.text, f.compose(precPrimary, "append(%s, %s)", kept, variable(each.it, model.Empty)))
		f.statement("}")
	})
	f.silence(kept.text)
	return kept
}

func (f *function) listOp(e *model.ListOp) *value {
	t, list, y := e.List.Type(), f.reusable(f.expr(e.List), "list"), f.optional(e.Y)
	size := f.length(list)
	if y != nil && y.kind == model.List {
		size = f.infix(model.Add, size, f.length(f.reusable(y, "others"))).within(anyInt())
	} else if y != nil {
		f.reusable(y, "n")
	}
	f.spend(size, 1)
	f.orderShows = true
	switch e.Op {
	case model.Highest, model.Lowest:
		return f.extremes(e.Op, list, y, t)
	case model.Nth:
		return f.nth(e, list, y)
	case model.Join:
		if f.facts.CanFail(e, bounds.TooManyItems) {
			f.failIf(test("%s > %d", size, model.MaxItems), model.TooManyItems)
		}
		both := f.newList(t, list.Fewest, orAny(f.facts.Of(e), t).Most)
		f.assign(both.text, f.compose(precPrimary, "append(append(%s, %s...), %s...)", both, list, y))
		f.silence(both.text)
		return both
	case model.Without:
		rest := f.copied(list, t, list.Most)
		return f.store(f.compose(precPrimary, "removeEach(%s, %s)", rest, y), f.local("rest"))
	case model.Beats:
		list, y = f.sorted(list, t), f.sorted(y, t)
		if compare := compareFunc(t.Elem.Kind); compare != "" {
			return f.compose(precPrimary, "countWinsFunc(%s, %s, %s)", list, y, compare)
		}
		return f.compose(precPrimary, "countWins(%s, %s)", list, y)
	case model.Sets:
		list = f.sorted(list, t)
		sizes := f.newList(e.Typ, 0, orAny(f.facts.Of(e), e.Typ).Most)
		return f.store(f.compose(precPrimary, "groupSizes(%s, %s)", sizes, list), f.local("sizes"))
	case model.Straight:
		return f.compose(precPrimary, "longestRun(%s)", f.sorted(list, t))
	}
	panic(model.UnknownNode(e))
}

// extremes does Highest or Lowest.
func (f *function) extremes(op model.Op, list, n *value, t model.Type) *value {
	ordered := f.sorted(list, t)
	if op == model.Highest {
		if ordered == list {
			ordered = f.copied(list, t, list.Most)
		}
		f.statement("slices.Reverse(%s)", ordered)
	}
	if n.Low < 0 || n.High > list.Fewest {
		n = f.compose(precPrimary, "max(min(%s, len(%s)), 0)", n, ordered)
	}
	return f.compose(precPrimary, "%s[:%s]", ordered, n)
}

func (f *function) nth(e *model.ListOp, list, n *value) *value {
	if n.constant != nil && n.Low < 1 {
		f.fail(model.NoItem, f.length(list), n)
		return nil
	}
	if f.facts.CanFail(e, bounds.NoItem) {
		beyond := f.compare(model.Gt, n, f.length(list))
		if n.Low < 1 {
			beyond = f.chain(model.Or, f.compare(model.Lt, n, f.integer(1)), beyond)
		}
		f.failIf(beyond, model.NoItem, f.length(list), n)
	}
	if n.constant != nil {
		return f.compose(precPrimary, "%s[%d]", list, n.Low-1)
	}
	return f.compose(precPrimary, "%s[%s - 1]", list, n)
}

// compareFunc names the function that orders items which Go cannot order by itself, or is "".
func compareFunc(kind model.Kind) string {
	switch kind {
	case model.Fraction:
		return "Fraction.Cmp"
	case model.Bool:
		return "compareBools"
	}
	return ""
}
