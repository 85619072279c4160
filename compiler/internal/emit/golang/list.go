package golang

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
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
	return f.composite(f.goType(e.Typ), make([]string, len(items)), items)
}

// composite writes a composite literal. Each item has a label before it, which may be empty.
func (f *function) composite(goType string, labels []string, items []*value) *value {
	texts := make([]string, len(items))
	rolling := 0
	for i, item := range items {
		texts[i] = labels[i] + item.text
		if item.rolls {
			rolling++
		}
	}
	all := &value{text: goType + "{" + strings.Join(texts, ", ") + "}", prec: precPrimary, reads: readsOf(items)}
	if rolling > 0 {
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
	if list.constant == nil || list.Most == 0 || list.Most > shortList || x.kind == model.Bool {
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
		if e.Op == model.Count || !f.facts.CanFail(e, bounds.Overflow) {
			return f.total(e, each)
		}
		list = f.collect(each, t).within(orAny(f.facts.Of(mapping), t))
	} else {
		list = f.expr(e.List)
	}
	f.spendEach(list, 1)
	switch e.Op {
	case model.Length:
		return f.length(list)
	case model.Count, model.Sum:
		return f.total(e, f.listLoop(list, *t.Elem, func(it *value) *value { return it }))
	case model.Matches:
		return f.compose(precPrimary, "mostAlike(%s)", f.sorted(list, t))
	}
	return f.extremeOf(e, list, t.Elem.Kind)
}

// total does Count or Sum.
func (f *function) total(e *model.Fold, each *iteration) *value {
	if e.Op == model.Count {
		return f.count(each)
	}
	f.orderShows = f.orderShows || f.facts.CanFail(e, bounds.Overflow)
	return f.sum(e, each)
}

// extremeOf does Min or Max on a list.
func (f *function) extremeOf(e *model.Fold, list *value, kind model.Kind) *value {
	f.reusable(list, "list")
	if f.facts.CanFail(e, bounds.EmptyList) {
		f.failIf(test("len(%s) == 0", list), model.EmptyList)
	}
	name := "Min"
	if e.Op == model.Max {
		name = "Max"
	}
	return f.orderedCall(name, list, kind)
}
