package golang

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

// iteration is a Go loop that gives a value each time round. It is written once it is known what becomes of the values.
type iteration struct {
	over         *value // a number, or a list
	it           string // the variable for each item of a list
	body         *block
	item         *value
	fewest, most int64
}

// stackItems is the room that a list gets when its length is not known closely. Past it, the list moves to the heap.
const stackItems = 1000

func (f *function) countedLoop(n *value, item func() *value) *iteration {
	return f.fillLoop(&iteration{over: n, fewest: max(n.Low, 0), most: max(n.High, 0)}, item)
}

// listLoop goes over a list. The value that item is given stands for each of its items.
func (f *function) listLoop(list *value, elem model.Type, item func(it *value) *value) *iteration {
	l := &iteration{over: list, it: f.local(itemName(elem)), fewest: list.Fewest, most: list.Most}
	f.fillLoop(l, func() *value { return item(f.itemOf(variable(l.it, elem.Kind), elem)) })
	f.orderShows = f.orderShows || len(l.body.lines) > 0 || l.item.rolls
	return l
}

func (f *function) fillLoop(l *iteration, item func() *value) *iteration {
	if l.over.rolls {
		f.store(l.over, f.local("n"))
	}
	l.body = f.nested(func() { l.item = item() })
	return l
}

func (f *function) mapLoop(e *model.Map) *iteration {
	list := f.expr(e.List)
	f.spendEach(list, e.Cost)
	return f.listLoop(list, *e.List.Type().Elem, func(it *value) *value {
		f.frame[e.Slot] = it
		return f.expr(e.Body)
	})
}

// spendEach charges steps for each item of a list.
func (f *function) spendEach(list *value, steps int64) {
	if f.metered {
		f.spend(f.length(f.reusable(list, "list")), steps)
	}
}

func (f *function) length(list *value) *value {
	return f.compose(precPrimary, "len(%s)", list).of(model.Int).within(bounds.Between(list.Fewest, list.Most))
}

// run writes the loop, with what take adds to its body.
func (f *function) run(l *iteration, take func(item *value)) {
	// A body that always returns is no loop.
	once := l.body.ended
	f.resume(l.body, func() { take(l.item) })
	readsItem := slices.ContainsFunc(l.body.lines, func(body line) bool { return slices.Contains(body.reads, l.it) })
	switch {
	case once && l.it == "":
		f.statement("if %s > 0 {", l.over)
	case once:
		f.statement("if len(%s) > 0 {", f.reusable(l.over, "list"))
		if readsItem {
			f.statement("%s := %s[0]", l.it, l.over)
		}
	case !readsItem:
		f.statement("for range %s {", l.over)
	default:
		f.statement("for _, %s := range %s {", l.it, l.over)
	}
	f.closeWith(l.body)
	// The next loop may use the name again.
	delete(f.locals, l.it)
}

func (f *function) repeat(e *model.Repeat) *value {
	each := f.countedLoop(f.times(e, f.expr(e.N), e.Cost), func() *value { return f.expr(e.Body) })
	switch e.Op {
	case model.Count:
		return f.count(each)
	case model.Sum:
		return f.sum(e, each)
	}
	pool := f.collect(each, e.Typ)
	f.write(line{role: sortsPool}, "%s", f.orderedCall("Sort", pool, e.Typ.Elem.Kind))
	return pool
}

func (f *function) count(l *iteration) *value {
	count := f.store(f.integer(0), f.local("count"))
	f.run(l, func(item *value) {
		f.statement("if %s {", item)
		f.statement("%s++", count)
		f.statement("}")
	})
	return count
}

// sum adds up a loop's items, for the node e.
func (f *function) sum(e model.Expr, l *iteration) *value {
	kind := e.Type().Kind
	sum := f.store(f.constant(model.Zero(kind), e.Type()), f.local("sum"))
	f.run(l, func(item *value) { f.addTo(e, sum, item) })
	return sum
}

func (f *function) addTo(e model.Expr, sum, item *value) {
	if kind := e.Type().Kind; kind == model.Int && !f.facts.CanFail(e, bounds.Overflow) {
		f.statement("%s += %s", sum, item)
	} else {
		f.assign(sum.text, f.arithmetic(e, model.Add, variable(sum.text, kind), item))
	}
}

// newList declares an empty list, on the stack, that will have from fewest to most items.
func (f *function) newList(t model.Type, fewest, most int64) *value {
	// Go keeps a larger slice on the stack only if its array is declared.
	const largestMade = 4000
	room := min(most, max(stackItems, fewest))
	list := f.compose(precPrimary, "make(%s, 0, %d)", f.goType(t), room)
	if room == 0 {
		list.text = f.goType(t) + "{}"
	} else if room > largestMade {
		array := f.local("room")
		f.declare(array, "["+f.integer(room).text+"]"+f.itemType(*t.Elem))
		list.text, list.reads = array+"[:0]", []string{array}
	}
	return f.store(list, f.local("items"))
}

// collect lists a loop's items.
func (f *function) collect(l *iteration, t model.Type) *value {
	if l.item.text == l.it && len(l.body.lines) == 0 {
		return l.over
	}
	list := f.newList(t, l.fewest, l.most)
	f.run(l, func(item *value) { f.assign(list.text, f.compose(precPrimary, "append(%s, %s)", list, item)) })
	f.silence(list.text)
	return list.of(model.List)
}

// orderedCall writes a call of slices.Sort, Min or Max.
func (f *function) orderedCall(name string, list *value, kind model.Kind) *value {
	if compare := compareFunc(kind); compare != "" {
		return f.compose(precPrimary, "slices.%sFunc(%s, %s)", name, list, compare)
	}
	return f.compose(precPrimary, "slices.%s(%s)", name, list)
}
