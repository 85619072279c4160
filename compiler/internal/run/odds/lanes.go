package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// lane is the items of one value that a layer gives a list. Its counter says how many they are, in one state.
type lane struct {
	value   model.Value
	counter int
}

// flow is a list through all the layers of a walk.
type flow struct {
	lanes [][]lane // by layer
	// toCome returns how many items later layers will give. It is nil if that can't be told from a state.
	toCome func(row []model.Value) int64
	// isClosed reports that they will give none. It is nil if it never knows before the dice run out.
	isClosed func(row []model.Value) bool
}

// move is what an operation does to a state in one layer. It appends a counter of its own if it gives items.
type move func(row []model.Value, counts []int64) []int64

func countOf(lanes []lane, counts []int64) (sum int64) {
	for _, l := range lanes {
		sum += counts[l.counter]
	}
	return sum
}

// flowOf plans the moves that make a list. It reports false if its items don't come in the order that it needs.
func (f *follower) flowOf(list *stream) (result flow, ok bool) {
	f.g.spendEach(len(f.layers), 4)
	if list.kids == nil {
		return f.sourceFlow(list.expr), true
	}
	kids := make([]flow, len(list.kids))
	for i, kid := range list.kids {
		kids[i], ok = f.flowOf(kid)
		if !ok {
			return flow{}, false
		}
	}
	switch list.op() {
	case model.Join:
		return joined(kids[0], kids[1]), true
	case model.Without:
		return f.cancelled(kids[0], kids[1]), f.inOrder(joined(kids[0], kids[1]))
	case model.Highest, model.Lowest:
		isFirst := list.order == f.direction
		return f.window(kids[0], max(f.operands[list.operand].N, 0), isFirst), f.inOrder(kids[0]) && (isFirst || kids[0].toCome != nil)
	}
	result = f.changed(kids[0], func(item model.Value) model.Value { return f.change(list, item) })
	return result, true
}

func (f *follower) sourceFlow(source model.Expr) flow {
	from := f.firstPile[source]
	to := from + len(f.deals[source].piles)
	result := flow{lanes: make([][]lane, len(f.layers)), toCome: func(row []model.Value) (sum int64) {
		for i := from; i < to; i++ {
			sum += row[i].N
		}
		return sum
	}}
	for layer, faces := range f.layers {
		for i, face := range faces {
			if face.source == source {
				result.lanes[layer] = append(result.lanes[layer], lane{face.value, i})
			}
		}
	}
	return result
}

// inOrder reports whether each layer gives items of one value, which is farther on than those before it.
func (f *follower) inOrder(list flow) bool {
	var last model.Value
	for _, lanes := range list.lanes {
		for i, l := range lanes {
			step := order(model.Compare(l.value, last))
			if i > 0 && step != 0 || i == 0 && last.Kind != model.Empty && step != f.direction {
				return false
			}
			last = l.value
		}
	}
	return true
}

// changed gives each item another value. It leaves out those that become empty, and fails on those that fault.
func (f *follower) changed(list flow, change func(model.Value) model.Value) flow {
	result := flow{make([][]lane, len(list.lanes)), list.toCome, list.isClosed}
	for layer, lanes := range list.lanes {
		for _, l := range lanes {
			value := change(l.value)
			if value.Kind != model.Empty {
				result.lanes[layer] = append(result.lanes[layer], lane{value, l.counter})
				continue
			}
			result.toCome = nil
			if isFault(value) {
				f.moves[layer] = append(f.moves[layer], func(row []model.Value, counts []int64) []int64 {
					if counts[l.counter] > 0 {
						f.failWith(row, value)
					}
					return counts
				})
			}
		}
	}
	return result
}

func joined(a, b flow) flow {
	result := flow{lanes: make([][]lane, len(a.lanes))}
	for layer := range result.lanes {
		result.lanes[layer] = slices.Concat(a.lanes[layer], b.lanes[layer])
	}
	if a.toCome != nil && b.toCome != nil {
		result.toCome = func(row []model.Value) int64 { return a.toCome(row) + b.toCome(row) }
	}
	if a.isClosed != nil && b.isClosed != nil {
		result.isClosed = func(row []model.Value) bool { return a.isClosed(row) && b.isClosed(row) }
	}
	return result
}

// thinned returns the lanes of a list of which, in each layer, only so many items pass.
func (f *follower) thinned(list flow, passing func(layer int, row []model.Value, counts []int64) int64) [][]lane {
	result := make([][]lane, len(list.lanes))
	for layer, lanes := range list.lanes {
		if len(lanes) > 0 {
			result[layer] = []lane{{lanes[0].value, len(f.layers[layer]) + f.counters[layer]}}
			f.counters[layer]++
			f.moves[layer] = append(f.moves[layer], func(row []model.Value, counts []int64) []int64 {
				return append(counts, passing(layer, row, counts))
			})
		}
	}
	return result
}

// cancelled is Without.
func (f *follower) cancelled(list, taken flow) flow {
	return flow{isClosed: list.isClosed, lanes: f.thinned(list, func(layer int, _ []model.Value, counts []int64) int64 {
		return max(countOf(list.lanes[layer], counts)-countOf(taken.lanes[layer], counts), 0)
	})}
}

// window passes the first or the last n items of a list.
func (f *follower) window(list flow, n int64, isFirst bool) (result flow) {
	room := func([]model.Value) int64 { return n }
	if isFirst {
		slot := f.newSlot(model.IntValue(n))
		room = func(row []model.Value) int64 { return row[slot].N }
		result.isClosed = func(row []model.Value) bool { return row[slot].N == 0 }
		result.lanes = f.thinned(list, func(layer int, row []model.Value, counts []int64) int64 {
			passing := min(countOf(list.lanes[layer], counts), row[slot].N)
			row[slot].N -= passing
			return passing
		})
	} else {
		result.isClosed = list.isClosed
		result.lanes = f.thinned(list, func(layer int, row []model.Value, counts []int64) int64 {
			return min(countOf(list.lanes[layer], counts), max(n-list.toCome(row), 0))
		})
	}
	if list.toCome != nil {
		result.toCome = func(row []model.Value) int64 { return min(list.toCome(row), room(row)) }
	}
	return result
}
