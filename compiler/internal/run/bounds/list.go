package bounds

import "github.com/tablec/tablec/compiler/internal/model"

func (w *walker) repeat(e *model.Repeat) Value {
	n := w.expr(e.N)
	if n.IsNever() {
		return n
	}
	n = w.times(e, n, e.Cost)
	if n.IsNever() {
		return n
	}
	list := listOf(w.looped(n.High, e.Body), n.Low, n.High)
	if list.IsNever() || e.Op == model.Pool {
		list.Unsorted = false
		return list
	}
	return w.total(e, e.Op, list)
}

func (w *walker) mapList(e *model.Map) Value {
	list := w.expr(e.List)
	if list.IsNever() {
		return list
	}
	w.spend(list.Most, e.Cost, list.Open)
	w.frame[e.Slot] = list.Item()
	mapped := listOf(w.looped(list.Most, e.Body), list.Fewest, list.Most)
	return mapped.from(mapped, list)
}

func (w *walker) fold(e *model.Fold, list Value) Value {
	w.spend(list.Most, 1, list.Open)
	switch e.Op {
	case model.Length:
		return Between(list.Fewest, list.Most).from(list, list)
	case model.Count, model.Sum:
		return w.total(e, e.Op, list)
	case model.Matches:
		return Between(min(list.Fewest, 1), list.Most).from(list, list)
	case model.Min, model.Max:
		if list.Fewest == 0 {
			w.mayFail(e, EmptyList, false)
		}
		return list.Item()
	}
	panic(model.UnknownNode(e))
}

// total does Count or Sum.
func (w *walker) total(e model.Expr, op model.Op, list Value) Value {
	item := list.Item()
	if op == model.Count {
		return Between(item.Low*list.Fewest, item.High*list.Most).from(list, list)
	}
	sum, fits := summed(item, e.Type().Kind, list.Fewest, list.Most)
	sum = sum.from(list, item)
	if !fits {
		w.mayFail(e, Overflow, sum.openEnded())
	}
	return sum
}

// contains does In.
func contains(x, list Value, written model.Expr) Value {
	return truth(!withoutItems(x, written).IsNever(), !x.Intersect(list.Item()).IsNever())
}

// withoutItems returns x less the constants in a list.
func withoutItems(x Value, list model.Expr) Value {
	var items []model.Value
	switch list := list.(type) {
	case *model.Const:
		items = list.Value.Items()
	case *model.MakeList:
		for _, item := range list.Items {
			if c, ok := item.(*model.Const); ok {
				items = append(items, c.Value)
			}
		}
	}
	if x.Kind != model.Int && x.Kind != model.EnumKind && x.Kind != model.Bool {
		return x
	}
	cut := make([]model.Range, len(items))
	for i, item := range items {
		cut[i] = model.Range{Low: item.N, High: item.N}
	}
	return x.withRanges(model.Subtract(x.Ranges(), cut))
}
