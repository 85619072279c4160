package odds

import (
	"math/big"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
)

// outcomes is the results of a segment in one state.
type outcomes struct {
	rows    []int32
	weights []*big.Int
	total   *big.Int
}

// outcomesOf returns the results of a segment. Those of the test are 1 to end the loop and 0 to go on.
func (x *explorer) outcomesOf(s *segment, row []int32) *outcomes {
	for s.condition != nil {
		s = s.branches[x.value(x.outcomesOf(s.condition, row).rows[0]).N]
	}
	if s.isCopy {
		return x.sure[row[s.reads[0]]]
	}
	for _, slot := range s.reads {
		x.seen[slot] = x.reduce(row[slot], s.fieldsRead[slot])
	}
	g, known := x.g, x.known[s]
	if found := known[string(x.keyOf(0, s.reads, x.seen))]; found != nil {
		return found
	}
	if known == nil {
		known = map[string]*outcomes{}
		x.known[s] = known
	}
	key, found := string(x.key), new(outcomes)
	for _, slot := range s.reads {
		x.frame[slot] = x.value(x.seen[slot])
	}
	var results *dist
	if s.plan == nil {
		results = certain(model.BoolValue(false))
		if s.until != nil {
			results = g.roll(s.until, x.frame)
		}
		found.rows = slice.Map(results.values, func(v model.Value) int32 { return int32(v.N) })
	} else {
		results = x.run(s, found)
	}
	if s.plan != nil && len(found.rows) == 1 && len(results.weights) == 1 {
		g.keep(1, 40)
		known[key] = x.sure[found.rows[0]]
		return known[key]
	}
	results = g.reduced(results)
	found.weights, found.total = slice.Map(results.weights, x.weight), x.weight(results.total)
	g.keep(1, 120+int64(12*len(found.weights)+4*len(found.rows)))
	known[key] = found
	return found
}

// reduce empties the fields of a Record that are not read, so that more states share the outcomes of a segment.
func (x *explorer) reduce(number int32, read fields) int32 {
	if read == allFields || x.value(number).Kind != model.Record {
		return number
	}
	key := reduction{number, read}
	reduced, isKnown := x.reductions[key]
	if !isKnown {
		reduced = x.number(read.only(x.value(number)))
		x.reductions[key] = reduced
	}
	return reduced
}

type reduction struct {
	number int32
	read   fields
}

// run fills in the rows of a segment's outcomes, and returns their weights.
func (x *explorer) run(s *segment, found *outcomes) *dist {
	for slot := range x.Body.SlotOf(s.plan.from) {
		if x.isTally[slot] {
			x.frame[slot] = model.Zero(x.kindOf(slot))
		}
	}
	a, results := activation{plan: s.plan, g: x.g, frame: x.frame}, new(dist)
	a.runStages()
	results.total = a.eachState(a.groups, func(w weight) {
		for _, slot := range s.writes {
			found.rows = append(found.rows, x.number(x.frame[slot]))
		}
		results.weights = append(results.weights, w)
	})
	return results
}

func (x *explorer) kindOf(slot int) model.Kind {
	if slot < len(x.Body.Inputs) {
		return x.Body.Inputs[slot].Type.Kind
	}
	return x.Body.Steps[slot-len(x.Body.Inputs)].Expr.Type().Kind
}
