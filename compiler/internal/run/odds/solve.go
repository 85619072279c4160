package odds

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/chain"
)

// ending is one way for a loop to end.
type ending struct {
	state  int
	rounds int64 // or openRounds
}

const openRounds = -1

// solution is the weight of each ending, over one total. The endings in the chain's copies are those of its moments.
type solution struct {
	weights map[ending]*big.Int
	order   []ending
	total   *big.Int
}

func (s *solution) add(at ending, w *big.Int) {
	s.weights[at], s.order = w, append(s.order, at)
}

// moment is a copy of a loop's chain that finds a mean. Each edge that adds to some number also leads into the copy, that
// many times over. What the copy absorbs at a state is then the mean of the number there, times the weight of the state.
type moment struct {
	tally  int // or countMoment
	offset int // of its states
	unit   *big.Rat
}

const countMoment = -1

// solver adds moments to the chain of an explorer, and solves it.
type solver struct {
	*explorer
	all     chain.Chain
	moments []moment
	played  int64 // the count of rounds from which it is open
}

func (x *explorer) solve(isCyclic bool) *dist {
	if len(x.ends) == 0 && !x.counts {
		return certain(model.RecordValue(make([]model.Value, len(x.Body.Outputs))))
	}
	s := &solver{explorer: x, all: x.states}
	for tally := range x.tallies {
		for _, sign := range [...]int{1, -1} {
			s.addMoment(tally, sign, slices.DeleteFunc(slices.Clone(x.gains), func(g gain) bool { return g.tally != tally || g.amount.mean.Sign() != sign }))
		}
	}
	if x.times == noTimes && !x.counts {
		return s.lastStates(s.absorb(0))
	}
	return s.lastStates(s.playRounds(isCyclic))
}

// addMoment adds a copy of the chain for some gains, all of one sign.
func (s *solver) addMoment(tally, sign int, gains []gain) {
	if len(gains) == 0 {
		return
	}
	m, common := moment{tally: tally, offset: len(s.all)}, one
	for _, gain := range gains {
		under := weightOf(gain.amount.mean.Denom())
		common = s.g.times(common, s.g.over(under, s.g.gcd(common, under)))
	}
	m.unit = new(big.Rat).SetFrac(big.NewInt(int64(sign)), common.int())
	s.all = slices.Grow(slices.Clip(s.all), len(s.states))
	for _, state := range s.states {
		s.g.keep(1, stateBytes/2+16*int64(len(state.Edges)))
		state.Edges = slices.Clone(state.Edges)
		for i := range state.Edges {
			state.Edges[i].To += m.offset
		}
		s.all = append(s.all, state)
	}
	for _, gain := range gains {
		s.g.keep(1, 32)
		e, mean := s.states[gain.state].Edges[gain.edge], gain.amount.mean
		times := s.g.times(weightOf(new(big.Int).Abs(mean.Num())), s.g.over(common, weightOf(mean.Denom())))
		from := &s.all[gain.state]
		from.Edges = append(from.Edges, chain.Edge{To: e.To + m.offset, Weight: s.weight(s.g.times(weightOf(e.Weight), times))})
	}
	s.moments = append(s.moments, m)
}

func (s *solver) absorb(start int) solution {
	weights, total, err := s.all.Absorb(start, s.g.budget)
	stopOn(err, s.Loop)
	found := solution{weights: map[ending]*big.Int{}, total: total}
	for state, w := range weights {
		if w != nil {
			found.add(ending{state, openRounds}, w)
		}
	}
	return found
}

// playRounds plays as many rounds as there are, or if there is no end to them as many as the question needs.
func (s *solver) playRounds(isCyclic bool) solution {
	rounds := s.all.Rounds(0, slices.Repeat(s.stages, len(s.moments)+1), s.g.budget)
	h := s.g.horizonOf(s.Loop, model.CountField)
	stopOn(rounds.Play(), s.Loop) // from the origin
	for ; s.played < s.times && !rounds.IsOver(); s.played++ {
		if isCyclic && s.played >= h.least && (!s.g.lists || rounds.IsLeftBelow(restBelow, len(s.states))) {
			h.reached = max(h.reached, s.played)
			break
		}
		stopOn(rounds.Play(), s.Loop)
		if s.counts {
			rounds.SetAside(s.played)
		}
	}
	rounds.SetAside(s.played)
	ended, inPlay, total, err := rounds.Close()
	stopOn(err, s.Loop)
	found := solution{weights: map[ending]*big.Int{}, total: total}
	if s.times != noTimes || len(inPlay) == 0 {
		for _, p := range inPlay {
			found.add(ending{p.State, s.played}, p.Weight)
		}
	} else {
		found = s.finish(inPlay)
		for _, p := range ended {
			s.g.spend(multiplySteps(weightOf(p.Weight).words(), weightOf(found.total).words()))
			p.Weight.Mul(p.Weight, found.total)
		}
		found.total = new(big.Int).Mul(found.total, total)
	}
	for _, p := range ended {
		found.add(ending{p.State, p.Label}, p.Weight)
	}
	return found
}

// finish absorbs what is still in play, and finds how many more rounds that takes.
func (s *solver) finish(inPlay []chain.Parcel) solution {
	var gains []gain
	round := s.g.asOpen(model.IntValue(1))
	for state := 1; state < len(s.states); state++ {
		for i, e := range s.states[state].Edges {
			if s.stages[e.To] == 0 {
				gains = append(gains, gain{countMoment, state, i, round})
			}
		}
	}
	s.addMoment(countMoment, 1, gains)
	s.all[0] = chain.State{Total: big.NewInt(1)}
	for _, p := range inPlay {
		s.all[0].Edges = append(s.all[0].Edges, chain.Edge{To: p.State, Weight: p.Weight})
	}
	return s.absorb(0)
}

// lastStates turns the endings into Records, in which the fields that are not wanted are empty.
func (s *solver) lastStates(found solution) *dist {
	g, row := s.g, make([]int32, len(s.frame))
	t := g.newTally(1)
	for _, at := range found.order {
		if at.state >= len(s.states) {
			continue
		}
		g.keep(len(s.Body.Outputs)+3, valueBytes)
		record := make([]model.Value, len(s.Body.Outputs))
		s.load(at.state, row)
		s.reduceEnds(row)
		for _, slot := range s.ends {
			if row[slot] != pastLimit {
				record[slot] = s.value(row[slot])
				continue
			}
			tally := slices.Index(s.tallies, slot)
			past := *cmp.Or(s.limits[tally].past, new(open))
			past.mean, past.horizon = s.meanAt(found, at, tally), g.horizonOf(s.Loop, slot)
			record[slot] = g.newOpen(past)
		}
		if s.counts && at.rounds == openRounds {
			played, more := big.NewRat(s.played, 1), s.meanAt(found, at, countMoment)
			record[model.CountField] = g.newOpen(open{low: played, mean: more.Add(more, played), horizon: g.horizonOf(s.Loop, model.CountField)})
		} else if s.counts {
			record[model.CountField] = model.IntValue(at.rounds)
		}
		t.add(model.RecordValue(record), weightOf(found.weights[at]), one)
	}
	return t.dist(weightOf(found.total))
}

func (s *solver) meanAt(found solution, at ending, tally int) *big.Rat {
	mean := new(big.Rat)
	for _, m := range s.moments {
		if w := found.weights[ending{at.state + m.offset, at.rounds}]; m.tally == tally && w != nil {
			s.g.spend(8 * divideSteps(weightOf(w).words()))
			term := new(big.Rat).SetFrac(w, found.weights[at])
			mean.Add(mean, term.Mul(term, m.unit))
		}
	}
	return mean
}
