package chain

import (
	"math/big"
	"slices"
)

// A round of a fight in which nothing happens makes a part whose every cycle goes through one state, its hub.
// Such a part needs no system of equations: one geometric series gives the visits to the hub, and the rest has no cycle.

// mostAroundHub bounds the parts in which a hub is sought, since every state may have to be tried.
const mostAroundHub = 200

// orderAroundHub returns the positions of the states, with a hub first and each other one before those that it leads to.
// It returns nil if there is no hub.
func (s *system) orderAroundHub() []int {
	if len(s.rows) > mostAroundHub {
		return nil
	}
	entries := make([]int, len(s.rows))
	for _, row := range s.rows {
		for _, e := range row.Edges {
			entries[e.To]++
		}
	}
	waiting, order := make([]int, len(s.rows)), make([]int, 0, len(s.rows))
	for hub := range slices.Backward(s.rows) { // Kahn's algorithm, without the edges to the hub
		copy(waiting, entries)
		order = append(order[:0], hub)
		for i := 0; i < len(order); i++ {
			for _, e := range s.rows[order[i]].Edges {
				waiting[e.To]--
				if waiting[e.To] == 0 && e.To != hub {
					order = append(order, e.To)
				}
			}
		}
		if len(order) == len(s.rows) {
			return order
		}
	}
	return nil
}

func (f *flow) drainAroundHub(s *system, order []int) error {
	// returns[i]/sure is how often the hub is reached from a state.
	hub, sure, returns := order[0], big.NewInt(1), make([]big.Int, len(order))
	for _, row := range s.rows {
		sure.Mul(sure, row.Total)
	}
	returns[hub].Set(sure)
	var sum big.Int
	for _, at := range slices.Backward(order) {
		row := s.rows[at]
		if err := f.spend(20 + int64(len(row.Edges)+3)*productSteps(words(sure), words(row.Total))); err != nil {
			return err
		}
		sum.SetInt64(0)
		for _, e := range row.Edges {
			sum.Add(&sum, f.term.Mul(e.Weight, &returns[e.To]))
		}
		returns[at].Quo(&sum, row.Total)
	}
	onward := new(big.Int).Sub(sure, &returns[hub])
	if onward.Sign() <= 0 {
		return &Endless{s.states}
	}
	returns[hub].Set(sure)
	arrivals := f.zero()
	for at, state := range s.states {
		if f.weights[state].n != nil {
			f.owed += productSteps(words(f.at(state)), words(sure))
			arrivals.Add(arrivals, sum.Mul(f.at(state), &returns[at]))
		}
	}
	f.divide(arrivals, onward)
	f.weights[s.states[hub]] = scaled{arrivals, len(f.factors)}
	for _, at := range order {
		share := f.divide(f.present(f.takeOrZero(s.states[at])), s.rows[at].Total)
		if err := f.pass(s.states[at], share, func(to int) bool { return to == s.states[hub] }); err != nil {
			return err
		}
	}
	return nil
}
