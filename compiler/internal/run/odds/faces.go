package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// layer is a face, and what is known about those that come after it.
type layer struct {
	face  []model.Value
	later int
	worst []model.Value // for a Min, a Max or an In, the least that a die can do with a later face
}

func (g *Engine) layers(s *summary, faces *tally) []layer {
	g.keep(faces.count*(faces.width+4), valueBytes)
	layers := make([]layer, faces.count)
	var worst []model.Value
	for i := faces.count - 1; i >= 0; i-- {
		layers[i] = layer{faces.row(i), faces.count - 1 - i, worst}
		worst = slices.Clone(faces.row(i))
		for j, later := range layers[i].worst {
			if isFault(later) || !isFault(worst[j]) && beats(s.questions[j].op, worst[j], later) {
				worst[j] = later
			}
		}
	}
	return layers
}

func isExtreme(op model.Op) bool { return op == model.Min || op == model.Max || op == model.In }

// beats reports whether a value settles a Min, a Max or an In in place of another.
func beats(op model.Op, a, b model.Value) bool {
	if op == model.Min {
		a, b = b, a
	}
	return model.Compare(a, b) > 0
}

// anticipate raises the answers to what the dice that are left must at least make of them, so that more states merge.
func (l layer) anticipate(s *summary, answers []model.Value, left int) {
	for i, q := range s.questions {
		switch answer := &answers[i]; {
		case q.op == model.Matches:
			answer.N = max(answer.N, int64((left+l.later-1)/l.later))
		case !isExtreme(q.op) || isFault(*answer) || isFault(l.worst[i]):
		case answer.Kind == model.Empty || beats(q.op, l.worst[i], *answer):
			*answer = l.worst[i]
		}
	}
}

// addFace lets any number of the dice that are left show a face. The last face takes them all.
func (g *Engine) addFace(s *summary, states *tally, l layer, w weight, count int) tally {
	next := g.newTally(states.width)
	row, anticipated := make([]model.Value, states.width), make([]model.Value, states.width)
	used := &row[len(l.face)].N
	arrangements := make([][]weight, count+1)
	for state := range states.count {
		copy(row, states.row(state))
		before := int(*used)
		if arrangements[before] == nil {
			arrangements[before] = g.arrangements(before, count-before, w)
		}
		for alike, factor := range arrangements[before] {
			if alike > 0 {
				g.addDie(s, row, l.face, alike)
				*used++
			}
			if left := count - int(*used); left == 0 {
				next.addRow(row, states.weights[state], factor)
			} else if l.later > 0 {
				copy(anticipated, row)
				l.anticipate(s, anticipated, left)
				next.addRow(anticipated, states.weights[state], factor)
			}
		}
	}
	g.freed += states.bytes
	return next
}

// arrangements returns, for each n up to most, the binomial coefficient C(before+n, n) times w to the power n.
func (g *Engine) arrangements(before, most int, w weight) []weight {
	g.keep(most+1, weightBytes)
	factors := append(make([]weight, 0, most+1), one)
	for alike := 1; alike <= most; alike++ {
		factors = append(factors, g.nextTerm(factors[alike-1], w, before+alike, alike))
	}
	return factors
}

// addDie updates the answers for one more die, which makes so many alike that show its face.
func (g *Engine) addDie(s *summary, answers, face []model.Value, alike int) {
	g.spend(1 + int64(len(face))/2)
	for i, q := range s.questions {
		answer, item := &answers[i], &face[i]
		switch {
		case isFault(*answer):
		case isFault(*item) || answer.Kind == model.Empty:
			*answer = *item
		case q.op == model.Matches:
			answer.N = max(answer.N, int64(alike))
		case isExtreme(q.op):
			if alike == 1 && beats(q.op, *item, *answer) {
				*answer = *item
			}
		default:
			g.spend(2 * fractionSteps(*answer))
			var err error
			if *answer, err = model.Arithmetic(model.Add, *answer, *item, false); err != nil {
				*answer = s.faults.hold(model.Locate(err, q.expr.Origin(), ""))
			}
		}
	}
}
