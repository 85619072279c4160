package odds

import "github.com/tablec/tablec/compiler/internal/model"

// A question whose items do not come in the order that it needs, as suits don't in a walk by rank, lists them instead.

// keepItems plans to list each feed, and to answer at the end as the interpreter would.
func (f *follower) keepItems() {
	f.kept = map[*stream]int{}
	var keep func(lists []*stream)
	keep = func(lists []*stream) {
		for _, list := range lists {
			if list.sourceOfFeed() == nil {
				keep(list.kids)
				continue
			}
			items, _ := f.flowOf(list)
			slot := f.newSlot(model.ListValue(nil))
			f.kept[list] = slot
			f.eachLayer(items, func(layer int, row []model.Value, counts []int64) {
				for _, l := range items.lanes[layer] {
					if counts[l.counter] > 0 {
						row[slot] = f.inserted(row[slot], l.value, counts[l.counter])
					}
				}
			})
		}
	}
	keep(f.lists)
}

func (f *follower) answerFromItems(row []model.Value) model.Value {
	g, list := f.g, f.listed(f.lists[0], row)
	if f.bySize != nil {
		list = f.changeAll(g.listOp(&model.ListOp{Op: model.Sets}, list, model.Value{}), f.sized)
	}
	switch f.op {
	case 0:
		return model.Value{}
	case model.Pool:
		return list
	case model.In:
		return g.binary(f.expr.(*model.Binary), f.operands[f.operand], list)
	case model.Beats:
		return g.listOp(f.expr.(*model.ListOp), list, f.listed(f.lists[1], row))
	case model.Nth, model.Sets, model.Straight:
		return g.listOp(f.expr.(*model.ListOp), list, f.operands[f.operand])
	}
	return g.unary(f.expr, list)
}

func (f *follower) listed(list *stream, row []model.Value) model.Value {
	if slot, isKept := f.kept[list]; isKept {
		return row[slot]
	}
	items, y := f.listed(list.kids[0], row), f.operands[list.operand]
	if list.isItemwise() {
		return f.changeAll(items, func(item model.Value) model.Value { return f.change(list, item) })
	}
	if len(list.kids) == 2 {
		y = f.listed(list.kids[1], row)
	}
	return f.g.listOp(list.expr.(*model.ListOp), items, y)
}

func (f *follower) changeAll(list model.Value, change func(model.Value) model.Value) model.Value {
	var items []model.Value
	for _, item := range list.Items() {
		item = change(item)
		if isFault(item) {
			panic(stop{f.faults[item.N-1]})
		} else if item.Kind != model.Empty {
			items = append(items, item)
		}
	}
	return model.ListValue(items)
}
