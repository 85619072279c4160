package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// summarise returns the distribution of the answers about count rolls. It takes the faces in turn, branches on how many
// dice show each, and merges the states that have used as many dice and have the same answers so far.
func (g *Engine) summarise(s *summary, die *dist, count int, frame []model.Value) *dist {
	width := len(s.questions)
	start := make([]model.Value, width+1) // the answers so far, and how many dice are used
	for i := range s.questions {
		start[i] = g.firstAnswer(s, i, count, frame)
	}
	if count == 0 {
		return certain(model.RecordValue(start[:width]))
	}
	faces := g.sortFaces(s, die, frame)
	if only := g.summariseOne(s, &faces, die.total, count); only != nil && !isFault(start[0]) {
		return g.each(only, func(v model.Value) model.Value { return model.RecordValue([]model.Value{v}) })
	}
	start[width] = model.IntValue(0)
	states := g.newTally(width + 1)
	states.addRow(start, one, one)
	for i, face := range g.layers(s, &faces) {
		states = g.addFace(s, &states, face, faces.weights[i], count)
	}
	g.keep(states.count, 3*valueBytes)
	answers := make([]model.Value, states.count)
	for i := range answers {
		answers[i] = model.RecordValue(states.row(i)[:width])
	}
	return g.sorted(&dist{values: answers, weights: states.weights, total: g.raise(die.total, count)})
}

// held returns the value that work gives, or holds its fault for later.
func (g *Engine) held(s *summary, work func() model.Value) (v model.Value) {
	err := g.try(nil, func() { v = work() })
	if err == nil {
		return v
	}
	g.spendEach(len(*s.faults)+10, 10)
	return s.faults.hold(err)
}

// firstAnswer returns the answer to a question before any die. A Min or a Max that dice will settle starts empty.
func (g *Engine) firstAnswer(s *summary, i, count int, frame []model.Value) model.Value {
	q := s.questions[i]
	if count > 0 && (q.op == model.Min || q.op == model.Max) {
		return model.Value{}
	}
	return g.held(s, func() model.Value {
		if q.op == model.In {
			g.value(s.inputs[i][len(q.maps)], frame)
			return model.BoolValue(false)
		}
		return g.unary(q.expr, model.ListValue(nil))
	})
}

// sortFaces returns what each face means to each question, with the faces that no question tells apart merged.
func (g *Engine) sortFaces(s *summary, die *dist, frame []model.Value) tally {
	faces := g.newTally(len(s.questions))
	row := make([]model.Value, len(s.questions))
	for face, shown := range die.values {
		for i, q := range s.questions {
			g.spend(2)
			row[i] = g.held(s, func() model.Value { return g.meaning(q, s.inputs[i], shown, frame) })
		}
		faces.addRow(row, die.weights[face], one)
	}
	return faces
}

func (g *Engine) meaning(q *question, inputs []*node, item model.Value, frame []model.Value) model.Value {
	for i, m := range q.maps {
		frame[m.Slot] = item
		item = g.value(inputs[i], frame)
	}
	switch q.op {
	case model.In:
		return model.BoolValue(model.Compare(item, g.value(inputs[len(q.maps)], frame)) == 0)
	case model.Count:
		return model.IntValue(item.N)
	case model.Length:
		return model.IntValue(1)
	}
	return item
}

// summariseOne answers a lone question that is really a throw of dice and can't fault. It returns nil for any other.
func (g *Engine) summariseOne(s *summary, faces *tally, total weight, count int) *dist {
	if len(s.questions) != 1 || slices.ContainsFunc(faces.values, isFault) {
		return nil
	}
	die := faces.dist(total)
	switch q := s.questions[0]; q.op {
	case model.Min, model.Max, model.In:
		return g.best(die, count, q.op != model.Min)
	case model.Count, model.Sum, model.Length:
		if die.lowest().Kind == model.Int && -model.MaxFace <= die.lowest().N && die.highest().N <= model.MaxFace {
			return g.sumRepeats(q.expr, certain(model.IntValue(int64(count))), die)
		}
	}
	return nil
}
