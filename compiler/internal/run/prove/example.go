package prove

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
	"github.com/tablec/tablec/compiler/internal/run/failure"
)

// guess tries the plainest call, the lowest and the highest, and then seeded random ones.
func (s *search) guess(b box, calls int) {
	random := rand.New(rand.NewPCG(0, 0))
	places := []func() float64{nil, func() float64 { return 0 }, func() float64 { return 1 }}
	for i := 0; i < calls && s.result.Failure == nil && s.budget.Left > 0; i++ {
		point := b
		if i >= len(places) {
			point = b.corner(func() float64 { return [...]float64{0, 1, random.Float64(), random.Float64()}[random.IntN(4)] })
		} else if i > 0 {
			point = b.corner(places[i])
		}
		if s.fails(point) {
			s.shrink(point, b)
		}
	}
}

func (s *search) fails(point box) bool {
	const stepsForAGuess = 20_000
	before := s.result.Failure
	s.try(point, suspects{}, stepsForAGuess)
	return s.result.Failure != before
}

// shrink gives each variable of a failing call its plain value, or the nearest to that with which it still fails.
// It starts with the last, as those are the ones that have defaults.
func (s *search) shrink(point, plain box) {
	for i := range slices.Backward(point) {
		if point[i].sample() == plain[i].sample() {
			continue
		}
		if plainer := point.with(i, plain.point()[i]); s.fails(plainer) {
			point = plainer
			continue
		}
		n := point[i].(numbers) // as nothing else is varied by a guess
		for safe := plain[i].(numbers).nearest(); n.of.Kind == model.Int; {
			middle := safe>>1 + n.Low>>1 + safe&n.Low&1
			if middle <= min(safe, n.Low) || middle >= max(safe, n.Low) {
				break
			}
			if nearer := n.within(middle, middle); s.fails(point.with(i, nearer)) {
				n, point = nearer, point.with(i, nearer)
			} else {
				safe = middle
			}
		}
	}
}

// try searches the dice of a box's sample, and reports whether that settled it.
func (s *search) try(b box, in suspects, steps int64) (settled bool) {
	const stepsToParse = 1000
	expression, _ := b.call(s.p)
	program, ok := s.parse(expression)
	if !ok {
		return false
	}
	share := &model.Budget{Left: steps}
	verdict, found := s.finder.Find(program, share)
	s.budget.Left -= stepsToParse + steps - share.Left
	mayNotEnd := slices.ContainsFunc(in.real, func(f bounds.Failure) bool { return f.Kind == bounds.NeverEnds || f.Kind == bounds.OverBudget })
	if verdict == failure.OutOfBudget && mayNotEnd && !s.ranAway {
		s.ranAway, found = true, failure.Runaway(program)
	}
	if found == nil || s.isOnOpenEnd(b.point(), found) {
		return verdict == failure.Safe
	}
	s.result = Result{Failure: &model.Failure{
		Example: diag.Example{Expression: expression, Dice: found.Dice, Seed: found.Seed, Endless: found.Endless},
		Message: found.Fault.Message,
	}}
	if found.Fault.Code == diag.Type { // a refused argument, whose message does not name the input
		s.result.Failure.Message = found.Fault.Error()
	}
	s.result.At, s.result.Within = s.places(found)
	return true
}

// isOnOpenEnd reports whether a real failure is one that an open end is not blamed for.
func (s *search) isOnOpenEnd(point box, found *failure.Failure) bool {
	isHere := func(f bounds.Failure) bool {
		return f.Kind != bounds.Intended && (f.Node == nil && found.Fault.Message == model.OverBudget || len(found.Path) > 0 && f.Node == found.Path[0])
	}
	return slices.ContainsFunc(append(point.rays(), point), func(ray box) bool {
		in := s.suspects(ray)
		return slices.ContainsFunc(in.excused, isHere) && !slices.ContainsFunc(in.real, isHere)
	})
}

// places returns where a failure is in the procedure, and where in something that it uses, if that is elsewhere.
func (s *search) places(found *failure.Failure) (at, within diag.Origin) {
	for i, node := range found.Path {
		_, isOwn := s.dependence.stepOf[node]
		_, isLoop := node.(*model.Loop)
		if found.Fault.Message == model.OverBudget || found.Endless {
			_, isAgain := node.(*model.Again)
			isOwn = isOwn && (isLoop || isAgain || i == len(found.Path)-2)
		}
		if !isOwn || node.Origin() == nil {
			continue
		}
		if _, isCall := node.(*model.Call); isCall && i > 0 {
			return node.Origin(), found.Fault.At
		} else if i == 0 {
			return cmp.Or(found.Fault.At, node.Origin()), nil
		}
		return node.Origin(), nil
	}
	return s.p.Origin, nil
}
