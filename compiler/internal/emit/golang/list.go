package golang

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

func (f *function) makeList(e *model.MakeList) *value {
	items := make([]*value, len(e.Items))
	for i, item := range e.Items {
		items[i] = f.expr(item)
	}
	if !slices.ContainsFunc(items, func(item *value) bool { return item.constant == nil }) {
		constants := make([]model.Value, len(items))
		for i, item := range items {
			constants[i] = *item.constant
		}
		return f.constant(model.ListValue(constants), e.Typ)
	}
	b := items[0].bounds
	for _, item := range items {
		b = b.union(item.bounds)
	}
	return f.composite(f.goType(e.Typ), make([]string, len(items)), items).with(model.List, b.listOf(int64(len(items))))
}

// composite writes a composite literal. Each item has a label before it, which may be empty.
func (f *function) composite(goType string, labels []string, items []*value) *value {
	all := &value{}
	texts := make([]string, len(items))
	rolling := 0
	for i, item := range items {
		if texts[i] = labels[i] + item.text; item.rolls {
			rolling++
		}
	}
	if all.text, all.prec = goType+"{"+strings.Join(texts, ", ")+"}", precPrimary; rolling > 0 {
		all.rolls = true
		f.pending = append(f.pending[:len(f.pending)-rolling], all)
	}
	return all
}

// contains does In.
func (f *function) contains(e *model.Binary) *value {
	const shortList = 4
	x, list := f.expr(e.X), f.expr(e.Y)
	f.spendEach(list, 1)
	if x.constant != nil && list.constant != nil {
		result, err := e.Apply(*x.constant, *list.constant)
		return f.folded(result, err, e.Typ)
	}
	if list.constant == nil || list.most == 0 || list.most > shortList || x.kind == model.Bool {
		if x.rolls && list.rolls {
			f.store(x, f.local("sought"))
		}
		return f.compose(precPrimary, "slices.Contains(%s, %s)", list, x)
	}
	f.reusable(x, "sought")
	var found *value
	for _, item := range list.constant.Items() {
		if equal := f.compare(model.Eq, x, f.constant(item, e.X.Type())); found == nil {
			found = equal
		} else {
			found = f.chain(model.Or, found, equal)
		}
	}
	return found
}

func (f *function) fold(e *model.Fold) *value {
	t := e.List.Type()
	var list *value
	if mapping, ok := e.List.(*model.Map); ok && !f.metered && (e.Op == model.Count || e.Op == model.Sum) {
		// With no fault to keep in its order, there is no need for a list between the two loops.
		each := f.mapLoop(mapping)
		if e.Op == model.Count || each.sumFits() {
			f.charge(each.most)
			return f.total(e, each)
		}
		list = f.collect(each, t)
	} else {
		list = f.expr(e.List)
	}
	f.spendEach(list, 1)
	switch e.Op {
	case model.Length:
		return f.length(list)
	case model.Count, model.Sum:
		return f.total(e, f.listLoop(list, t.Elem.Kind, func(it *value) *value { return it }))
	case model.Matches:
		if f.orderShows = true; list.unsorted {
			list = f.sortedCopy(list, t)
		}
		return f.compose(precPrimary, "mostAlike(%s)", list).with(model.Int, between(min(list.fewest, 1), list.most))
	}
	return f.extremeOf(e.Op, list, t.Elem.Kind)
}

func (f *function) sortedCopy(list *value, t model.Type) *value {
	copied := f.newList(t, list.fewest, list.most)
	f.assign(copied.text, f.compose(precPrimary, "append(%s, %s...)", copied, list))
	f.statement("%s", orderedCall("Sort", copied, t.Elem.Kind))
	return copied.with(model.List, list.bounds)
}

// total does Count or Sum.
func (f *function) total(e *model.Fold, each *loop) *value {
	if e.Op == model.Count {
		return f.count(each)
	}
	f.orderShows = f.orderShows || !each.sumFits()
	return f.sum(each, e.Typ.Kind)
}

// extremeOf does Min or Max on a list.
func (f *function) extremeOf(op model.Op, list *value, kind model.Kind) *value {
	f.reusable(list, "list")
	if list.fewest == 0 {
		f.failIf(test("len(%s) == 0", list), model.EmptyList)
	}
	name := "Min"
	if op == model.Max {
		name = "Max"
	}
	return variable(orderedCall(name, list, kind), kind, list.bounds)
}
