package odds

import (
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/chain"
)

// explorer makes the Markov chain of a loop. A state is a stage, which is the segment to come, and the values of the
// slots that are live there. Each value is known by a number, so that a state is a few bytes.
type explorer struct {
	*loopPlan
	g      *Engine
	frame  []model.Value
	starts *dist // Lists of the values of the carried slots
	times  int64

	values     rowSet
	sure       []*outcomes                       // by value, the outcomes of a segment that is sure to give just that
	known      map[*segment]map[string]*outcomes // by the values that the segment reads
	small      map[uint64]*big.Int               // weights, which many edges share
	count      *horizon                          // past which the loop's own steps see the count as an open number
	limits     []tallyLimit                      // by position in tallies
	key        []byte
	seen       []int32 // a row as a segment sees it
	reductions map[reduction]int32
	graph
}

// graph is what exploring has found. Its first state is the origin, which leads to those in which the loop may begin.
type graph struct {
	states  chain.Chain
	stages  []int
	rows    []int32 // the values of the states, one after another
	rowAt   []int
	numbers map[string]int
	gains   []gain
}

// tallyLimit says where a tally stops being part of the state. From there on, what is added is noted beside the edges.
type tallyLimit struct {
	isOpen bool  // everywhere
	past   *open // or else within these bounds, if it has any
}

// gain is what an edge adds to a tally that is past its limit.
type gain struct {
	tally, state, edge int
	amount             *open
}

// pastLimit is the number that stands for the value of such a tally.
const pastLimit = -1

// mostValues is how many different values the steps of a loop may take. It soon stops a number that grows for ever.
const mostValues = 100_000

// stateBytes is what a state costs beside its values and edges, in the graph and while it is solved.
const stateBytes = 180

func (x *explorer) number(v model.Value) int32 {
	number, isNew := x.values.number(x.g, []model.Value{v})
	if number == mostValues {
		x.g.spend(x.g.budget.Left + 1)
	} else if isNew {
		x.g.keep(len(v.Items())+2, valueBytes)
		x.sure = append(x.sure, &outcomes{[]int32{int32(number)}, []*big.Int{x.weight(one)}, x.weight(one)})
	}
	return int32(number)
}

func (x *explorer) value(number int32) model.Value { return x.values.values[number] }

func (x *explorer) keyOf(stage int, slots []int, row []int32) []byte {
	x.g.spend(1 + int64(len(slots))/8)
	x.key = binary.AppendVarint(x.key[:0], int64(stage))
	for _, slot := range slots {
		x.key = binary.AppendUvarint(x.key, uint64(row[slot]+1))
	}
	return x.key
}

func (x *explorer) liveAt(stage int) []int {
	if stage == chain.Ended {
		return x.ends
	}
	return x.segments[stage].live
}

func (x *explorer) state(stage int, row []int32) int {
	live := x.liveAt(stage)
	key := x.keyOf(stage, live, row)
	number, isKnown := x.numbers[string(key)]
	if !isKnown {
		x.g.keep(1, stateBytes+8*int64(len(live)))
		number = len(x.states)
		x.numbers[string(key)] = number
		x.states, x.stages, x.rowAt = append(x.states, chain.State{}), append(x.stages, stage), append(x.rowAt, len(x.rows))
		for _, slot := range live {
			x.rows = append(x.rows, row[slot])
		}
	}
	return number
}

func (x *explorer) load(state int, row []int32) {
	for i, slot := range x.liveAt(x.stages[state]) {
		row[slot] = x.rows[x.rowAt[state]+i]
	}
}

// explore finds every state that play can reach, a round at a time, so as to go no further than the loop's times.
func (x *explorer) explore() {
	x.graph = graph{states: chain.Chain{{}}, stages: []int{0}, rowAt: []int{0}, numbers: map[string]int{}}
	x.begin()
	from, to := make([]int32, len(x.frame)), make([]int32, len(x.frame))
	for round, first := int64(0), 1; round < x.times && first < len(x.states); round++ {
		next := len(x.states) // the states of stage 0 from here on are first met in the next round
		for state := first; state < len(x.states); state++ {
			if stage := x.stages[state]; x.states[state].Edges == nil && (stage > 0 || stage == 0 && state < next) {
				x.load(state, from)
				x.expand(state, from, to)
			}
		}
		first = next
	}
}

func (x *explorer) begin() {
	row := make([]int32, len(x.frame))
	for i, start := range x.starts.values {
		for _, slot := range x.liveAt(0) {
			row[slot] = x.number(start.Items()[slot])
		}
		for tally, slot := range x.tallies {
			row[slot] = x.number(model.Zero(x.kindOf(slot)))
			x.add(tally, start.Items()[slot], row, 0)
		}
		x.link(0, x.state(0, row), x.weight(x.starts.weights[i]))
	}
	x.states[0].Total = x.starts.total.int()
}

func (x *explorer) link(from, to int, w *big.Int) {
	x.g.keep(1, 16)
	x.states[from].Edges = append(x.states[from].Edges, chain.Edge{To: to, Weight: w})
}

func (x *explorer) weight(w weight) *big.Int {
	if w.big != nil {
		return w.big
	}
	if x.small[w.small] == nil {
		x.small[w.small] = w.int()
	}
	return x.small[w.small]
}

// expand gives a state its edges. Each runs on through the segments that have only one outcome.
func (x *explorer) expand(state int, from, to []int32) {
	first := x.outcomesOf(x.segments[x.stages[state]], from)
	x.states[state] = chain.State{Total: first.total, Edges: make([]chain.Edge, 0, len(first.weights))}
	for i, w := range first.weights {
		copy(to, from)
		stage := x.apply(x.stages[state], first, i, to, state)
		for stage > 0 {
			next := x.outcomesOf(x.segments[stage], to)
			if len(next.weights) > 1 {
				break
			}
			stage = x.apply(stage, next, 0, to, state)
		}
		x.link(state, x.state(stage, to), w)
	}
}

// apply puts an outcome of a segment in a row, on behalf of the next edge of a state, and returns the stage that follows.
func (x *explorer) apply(stage int, results *outcomes, outcome int, row []int32, state int) int {
	s := x.segments[stage]
	if stage == 0 && results.rows[outcome] == 1 {
		x.reduceEnds(row)
		return chain.Ended
	}
	for i, slot := range s.writes {
		number := results.rows[outcome*len(s.writes)+i]
		if s.adds[i] == 0 {
			row[slot] = number
		} else {
			x.add(slices.Index(x.tallies, s.adds[i]), x.value(number), row, state)
		}
	}
	if stage+1 < len(x.segments) {
		return stage + 1
	}
	for _, slot := range x.liveAt(0) {
		if slot == model.CountField {
			row[slot] = x.number(x.nextCount(x.value(row[slot])))
		} else if !x.isTally[slot] {
			row[slot] = row[x.Body.SlotOf(x.Body.Outputs[slot])]
			x.keepCountOut(row[slot])
		}
	}
	return 0
}

func (x *explorer) reduceEnds(row []int32) {
	for _, slot := range x.ends {
		if x.endFields != nil && !x.isTally[slot] {
			row[slot] = x.reduce(row[slot], x.endFields[slot])
		}
	}
}

func (x *explorer) nextCount(count model.Value) model.Value {
	next := count.N + 1
	if isOpen(count) {
		next = x.g.asOpen(count).low.Num().Int64() + 1
	}
	if next < x.count.least {
		return model.IntValue(next)
	}
	low := x.count.least + (next-x.count.least)%x.period
	return x.g.newOpen(open{low: big.NewRat(low, 1), stride: x.period, horizon: x.count})
}

// keepCountOut stops if a value that outlasts the round has been made of an open count.
func (x *explorer) keepCountOut(number int32) {
	if x.ReadsCount {
		eachOpen(x.value(number), nil, func(v model.Value, _ []int) {
			if o := x.g.asOpen(v); o.horizon == x.count {
				x.g.stopOpen(o, x.Loop, 0)
			}
		})
	}
}

// add adds to the tally at a position, on behalf of the next edge of a state.
func (x *explorer) add(tally int, amount model.Value, row []int32, state int) {
	g, slot, limit := x.g, x.tallies[tally], x.limits[tally]
	if row[slot] != pastLimit {
		amount = g.sumOf(x.Loop, x.value(row[slot]), amount)
		if !limit.isOpen && !x.isPast(amount, limit.past) {
			row[slot] = x.number(amount)
			x.keepCountOut(row[slot])
			return
		}
	}
	row[slot] = pastLimit
	if isOpen(amount) || amount.N != 0 {
		g.keep(1, 3*bigBytes)
		o := g.asOpen(amount)
		if o.mean == nil {
			g.stopOpen(o, x.Loop, 0)
		}
		x.gains = append(x.gains, gain{tally, state, len(x.states[state].Edges), o})
	}
}

func (x *explorer) isPast(total model.Value, past *open) bool {
	if past == nil {
		return false
	}
	x.g.spend(10)
	op, end := model.Ge, past.low
	if end == nil {
		op, end = model.Le, past.high
	}
	if !isOpen(total) {
		total = model.RatValue(total.Rat())
	}
	return x.g.binary(&model.Binary{Node: x.Node, Op: op}, total, model.RatValue(end)).IsTrue()
}
