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

func (w *walker) filter(e *model.Filter) Value {
	list := w.expr(e.List)
	if list.IsNever() || list.Most == 0 {
		return list
	}
	w.spend(list.Most, e.Cost, list.Open)
	w.frame[e.Slot] = list.Item()
	mark, outer := len(w.trail), w.repeats
	w.repeats = capped(model.Mul, outer, list.Most)
	passes, item, fewest := w.expr(e.Test), Value{}, list.Fewest
	if passes.CanBe(true) && w.learn(e.Test, truth(false, true)) {
		item = w.slot(e.Slot)
	}
	w.undo(mark)
	w.repeats = outer
	if passes.CanBe(false) {
		fewest = 0
	}
	return list.like(listOf(item, fewest, list.Most))
}

// like gives a part of a list the same order, and the same open ends.
func (v Value) like(part Value) Value {
	part.Unsorted, part.Open = v.Unsorted, v.Open
	return part
}

func (w *walker) listOp(e *model.ListOp, operands []Value) Value {
	list, y := operands[0], Value{}
	if e.Y != nil {
		y = operands[1]
	}
	w.spend(capped(model.Add, list.Most, y.Most), 1, list.Open || y.Kind == model.List && y.Open)
	switch e.Op {
	case model.Highest, model.Lowest:
		part := list.like(listOf(list.Item(), min(list.Fewest, max(y.Low, 0)), min(list.Most, max(y.High, 0))))
		part.Unsorted = e.Op == model.Highest
		return part
	case model.Nth:
		return w.nth(e, list, y)
	case model.Join:
		most := capped(model.Add, list.Most, y.Most)
		if most > model.MaxItems {
			w.mayFail(e, TooManyItems, most > farOut && (list.Open || y.Open))
		}
		return listOf(list.Item().Union(y.Item()), list.Fewest+y.Fewest, min(most, model.MaxItems)).from(list, y)
	case model.Without:
		return list.like(listOf(list.Item(), max(list.Fewest-y.Most, 0), list.Most))
	case model.Beats:
		return Between(0, min(list.Most, y.Most)).from(list, y)
	case model.Sets:
		return listOf(Between(1, list.Most).from(list, list), min(list.Fewest, 1), min(list.Most, list.Item().Count()))
	case model.Straight:
		return Between(min(list.Fewest, 1), min(list.Most, list.Item().Count())).from(list, list)
	}
	panic(model.UnknownNode(e))
}

func (w *walker) nth(e *model.ListOp, list, n Value) Value {
	if n.Low < 1 {
		w.mayFail(e, NoItem, n.openBelow())
	}
	if n.High > list.Fewest {
		w.mayFail(e, NoItem, n.openAbove())
	}
	if n.Within(1, list.Most).IsNever() {
		return Value{}
	}
	return list.Item()
}

func (w *walker) draw(e *model.Draw, n Value) Value {
	count := w.times(e, n, e.Cost)
	if count.High > e.Total {
		w.mayFail(e, TooFewCards, n.openAbove())
	}
	count = count.Within(0, e.Total)
	if count.IsNever() {
		return count
	}
	if _, known := w.cards[e]; !known {
		var rows, keys []model.Range
		for at, row := range e.Rows {
			if e.Cards[at] > 0 {
				rows, keys = append(rows, model.Range{Low: row.N, High: row.N}), append(keys, model.Range{Low: row.Key().N, High: row.Key().N})
			}
		}
		key := Any(e.Table.Key.Type)
		if key.Kind != model.Fraction {
			key = key.withRanges(keys)
		}
		w.cards[e] = rowsOf(Value{Kind: model.Int}.withRanges(rows), key)
	}
	return listOf(w.cards[e], count.Low, count.High)
}
