package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// follower is one question in a walk. It has some slots of the state, of which the first holds its answer or its fault.
type follower struct {
	*walk
	*question
	index int // of the question

	first, end int      // its slots
	moves      [][]move // by layer
	counters   []int    // by layer, how many its moves append
	spare      []int64
	settled    func(layer int, row []model.Value) bool // nil if it never is
	kept       map[*stream]int                         // if it can't be answered in order, the slots that list its feeds
}

// adds reports whether the answer is the sum of the items' meanings.
func (q *question) adds() bool {
	return q.op == model.Count || q.op == model.Sum || q.op == model.Length
}

// seeks says whether the answer is the highest of the items' meanings, or the lowest.
func (q *question) seeks() order {
	switch q.op {
	case model.Max, model.In, model.Matches:
		return rising
	case model.Min:
		return falling
	}
	return unsorted
}

func (f *follower) newSlot(start model.Value) int {
	f.start = append(f.start, start)
	f.end = len(f.start)
	return f.end - 1
}

func (f *follower) failWith(row []model.Value, fault model.Value) {
	if !isFault(row[f.first]) {
		row[f.first] = f.fail(f.question, fault)
	}
}

// take makes the moves of a layer.
func (f *follower) take(layer int, row []model.Value, counts []int64) {
	if len(f.moves[layer]) == 0 {
		return
	}
	f.spare = append(f.spare[:0], counts...)
	for _, move := range f.moves[layer] {
		if isFault(row[f.first]) {
			break
		}
		f.spare = move(row, f.spare)
	}
}

func (f *follower) isSettled(layer int, row []model.Value) bool {
	return f.settled != nil && f.settled(layer, row)
}

// eachLayer adds a last move to every layer that gives a list items.
func (f *follower) eachLayer(list flow, do func(layer int, row []model.Value, counts []int64)) {
	for layer, lanes := range list.lanes {
		if len(lanes) > 0 {
			f.moves[layer] = append(f.moves[layer], func(row []model.Value, counts []int64) []int64 {
				do(layer, row, counts)
				return counts
			})
		}
	}
}

// plan makes the moves. Unless it is to keep its items, it reports whether they come in the order that it needs.
func (f *follower) plan(keepsItems bool) bool {
	f.moves, f.counters, f.settled, f.kept = make([][]move, len(f.layers)), make([]int, len(f.layers)), nil, nil
	f.first = f.newSlot(f.firstAnswer())
	if keepsItems {
		f.keepItems()
		return true
	}
	lists := make([]flow, len(f.lists))
	for i, list := range f.lists {
		var ok bool
		lists[i], ok = f.flowOf(list)
		if !ok {
			return false
		}
	}
	list := lists[0]
	if list.isClosed != nil && f.op != model.Beats {
		f.settled = func(_ int, row []model.Value) bool { return list.isClosed(row) }
	}
	switch {
	case f.op == model.Beats:
		f.planBeats(list, lists[1])
		return f.direction == falling && f.inOrder(joined(list, lists[1]))
	case f.op == model.Nth:
		f.planNth(list)
		return f.inOrder(list) && (f.lists[0].order == f.direction || list.toCome != nil)
	case f.op == model.Straight:
		f.planStraight(list)
	case f.needsOrder():
		f.planSizes(list)
	default:
		f.planItems(f.changed(list, func(item model.Value) model.Value { return f.meaning(f.question, item) }))
		return true
	}
	return f.inOrder(list)
}

// firstAnswer is the answer before any item. It is empty for one that only an item can give.
func (f *follower) firstAnswer() model.Value {
	switch f.op {
	case 0, model.Min, model.Max, model.Nth:
		return model.Value{}
	case model.In:
		return model.BoolValue(false)
	case model.Pool, model.Sets:
		return model.ListValue(nil)
	}
	return model.Zero(f.expr.Type().Kind)
}

// note takes count items of one meaning into the answer.
func (f *follower) note(row []model.Value, item model.Value, count int64) {
	switch answer := &row[f.first]; {
	case count == 0 || isFault(*answer):
	case f.adds():
		f.addTo(row, item, count)
	case f.seeks() == unsorted:
		*answer = f.inserted(*answer, item, count)
	case answer.Kind == model.Empty || order(model.Compare(item, *answer)) == f.seeks():
		*answer = item
	}
}

func (f *follower) addTo(row []model.Value, item model.Value, count int64) {
	times := model.IntValue(count)
	if item.Kind == model.Fraction {
		f.g.spend(2 * (fractionSteps(item) + fractionSteps(row[f.first])))
		times = model.FractionValue(count, 1)
	}
	sum, err := model.Arithmetic(model.Mul, item, times, false)
	if err == nil {
		sum, err = model.Arithmetic(model.Add, row[f.first], sum, false)
	}
	if err != nil {
		sum = f.hold(model.Locate(err, f.expr.Origin(), ""))
	}
	row[f.first] = sum
}

// inserted returns a rising list with count more of an item.
func (f *follower) inserted(list, item model.Value, count int64) model.Value {
	items := list.Items()
	f.g.spend(4 + int64(len(items)) + count)
	at, _ := slices.BinarySearchFunc(items, item, model.Compare)
	longer := append(make([]model.Value, 0, len(items)+int(count)), items[:at]...)
	for range count {
		longer = append(longer, item)
	}
	return model.ListValue(append(longer, items[at:]...))
}

func (f *follower) planItems(list flow) {
	// For a Min or a Max, the least and the most that an item of a later layer can do.
	worst, best := make([]model.Value, len(list.lanes)), make([]model.Value, len(list.lanes))
	for layer := len(list.lanes) - 1; layer > 0 && f.seeks() != unsorted; layer-- {
		worst[layer-1], best[layer-1] = worst[layer], best[layer]
		for _, l := range list.lanes[layer] {
			if worst[layer-1].Kind == model.Empty || order(model.Compare(worst[layer-1], l.value)) == f.seeks() {
				worst[layer-1] = l.value
			}
			if best[layer-1].Kind == model.Empty || order(model.Compare(l.value, best[layer-1])) == f.seeks() {
				best[layer-1] = l.value
			}
		}
	}
	f.eachLayer(list, func(layer int, row []model.Value, counts []int64) {
		for _, l := range list.lanes[layer] {
			f.note(row, l.value, counts[l.counter])
		}
		if worst[layer].Kind != model.Empty && list.toCome != nil { // what is sure to come is taken now, so that more states merge
			f.note(row, worst[layer], list.toCome(row))
		}
	})
	if f.seeks() != unsorted {
		f.settled = func(layer int, row []model.Value) bool {
			return list.isClosed != nil && list.isClosed(row) || best[layer].Kind == model.Empty ||
				row[f.first].Kind != model.Empty && order(model.Compare(best[layer], row[f.first])) != f.seeks()
		}
	}
}

// planSizes is for a question about the sizes of the sets of like items.
func (f *follower) planSizes(list flow) {
	meanings := map[int64]model.Value{}
	f.eachLayer(list, func(layer int, row []model.Value, counts []int64) {
		size := countOf(list.lanes[layer], counts)
		if f.op == model.Matches {
			row[f.first].N = max(row[f.first].N, size)
			if later := int64(len(f.layers) - 1 - layer); later > 0 && list.toCome != nil { // by the pigeonhole principle
				row[f.first].N = max(row[f.first].N, (list.toCome(row)+later-1)/later)
			}
			return
		}
		if size == 0 {
			return
		}
		item, isKnown := meanings[size]
		if !isKnown {
			item = f.meaning(f.question, f.sized(model.IntValue(size)))
			meanings[size] = item
		}
		if isFault(item) {
			f.failWith(row, item)
		} else if item.Kind != model.Empty {
			f.note(row, item, 1)
		}
	})
}

func (f *follower) sized(size model.Value) model.Value {
	for _, change := range f.bySize {
		size = f.change(change, size)
	}
	return size
}

func (f *follower) planStraight(list flow) {
	run, follows := f.newSlot(model.IntValue(0)), make([]bool, len(list.lanes))
	var last *lane
	for layer, lanes := range list.lanes {
		if len(lanes) > 0 {
			follows[layer], last = last != nil && last.value.N+int64(f.direction) == lanes[0].value.N, &lanes[0]
		}
	}
	f.eachLayer(list, func(layer int, row []model.Value, counts []int64) {
		switch {
		case countOf(list.lanes[layer], counts) == 0:
			row[run].N = 0
		case follows[layer]:
			row[run].N++
		default:
			row[run].N = 1
		}
		row[f.first].N = max(row[f.first].N, row[run].N)
	})
}

func (f *follower) planBeats(ours, theirs flow) {
	lead := f.newSlot(model.IntValue(0)) // how many more of our items have come than of theirs
	f.eachLayer(joined(ours, theirs), func(layer int, row []model.Value, counts []int64) {
		others := countOf(theirs.lanes[layer], counts)
		row[f.first].N += min(max(row[lead].N, 0), others)
		row[lead].N += countOf(ours.lanes[layer], counts) - others
	})
	if theirs.isClosed != nil {
		f.settled = func(_ int, row []model.Value) bool { return theirs.isClosed(row) }
	}
}

func (f *follower) planNth(list flow) {
	seen, n := f.newSlot(model.IntValue(0)), f.operands[f.operand].N // it counts items until it has found one
	f.eachLayer(list, func(layer int, row []model.Value, counts []int64) {
		if row[f.first].Kind != model.Empty {
			return
		}
		count, before := countOf(list.lanes[layer], counts), row[seen].N
		if f.lists[0].order != f.direction {
			before = list.toCome(row)
		}
		row[seen].N += count
		if before < n && n <= before+count {
			row[f.first], row[seen].N = list.lanes[layer][0].value, 0
		}
	})
	f.settled = func(_ int, row []model.Value) bool { return row[f.first].Kind != model.Empty }
}

// isItsState reports whether states that differ in its slots have different answers.
func (f *follower) isItsState() bool { return f.end == f.first+1 }

// finish returns the answer in a state that has no items left.
func (f *follower) finish(row []model.Value) model.Value {
	answer := row[f.first]
	switch {
	case isFault(answer):
		return answer
	case f.kept != nil:
		answer = f.held(f.question, func() model.Value { return f.answerFromItems(row) })
	case answer.Kind == model.Empty && f.op == model.Nth:
		return f.hold(model.Locate(model.Faultf(diag.RuleFailed, model.NoItem, row[f.end-1].N, f.operands[f.operand].N), f.expr.Origin(), ""))
	case answer.Kind == model.Empty && f.op != 0:
		return f.hold(model.Locate(model.Faultf(diag.RuleFailed, model.EmptyList), f.expr.Origin(), ""))
	case f.op == model.Sets || f.op == model.Pool && f.lists[0].order == falling:
		items := slices.Clone(answer.Items())
		slices.Reverse(items)
		return model.ListValue(items)
	}
	return answer
}
