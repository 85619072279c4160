// Package chain solves absorbing Markov chains exactly: "roll again" in tables, and loops in procedures.
//
// It takes the strongly connected parts in topological order and pushes whole-number weights through them, all over one
// denominator. That costs one multiplication for each edge. Only inside a part is there a linear system to solve.
package chain

import (
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
)

// Chain is states, which edges name by position.
type Chain []State

// State leads along each edge Weight/Total times on average. These may add up to more than one, as they do for
// "roll twice". A state with no edges is absorbing.
type State struct {
	Edges []Edge
	Total *big.Int
}

// Edge has a weight above zero, which the solver never changes. Several edges may lead to the same state.
type Edge struct {
	To     int
	Weight *big.Int
}

// Endless is the error for a chain whose expected number of steps is infinite.
type Endless struct {
	Part []int // the strongly connected part that is at fault
}

func (*Endless) Error() string { return "this can go on for ever" }

// Absorb returns, over one total, how often each absorbing state is reached from the state start.
// The weight is nil for any other state, and for one that is never reached.
func (c Chain) Absorb(start int, budget *model.Budget) (weights []*big.Int, total *big.Int, err error) {
	f := newFlow(c, budget)
	f.at(start).SetInt64(1)
	for _, part := range c.Parts() {
		if err := f.drain(part); err != nil {
			return nil, nil, err
		}
	}
	total, err = f.settle(f.weights)
	return slice.Map(f.weights, func(w scaled) *big.Int { return w.n }), total, err
}

// Trap returns a part that can be gone round and never left, or nil if there is none.
func (c Chain) Trap(parts [][]int) []int {
	partOf := c.PartOf(parts)
	for number, part := range parts {
		leaves := func(state int) bool {
			return slices.ContainsFunc(c[state].Edges, func(e Edge) bool { return partOf[e.To] != number })
		}
		if c.IsCycle(part) && !slices.ContainsFunc(part, leaves) {
			return part
		}
	}
	return nil
}

// Ends reports whether the expected number of steps inside a strongly connected part is finite.
func (c Chain) Ends(part []int, budget *model.Budget) (bool, error) {
	s := c.systemOf(part)
	// By Perron and Frobenius the row sums settle it, unless some are above one and some below.
	if leaks, grows := s.rowSums(); !leaks || !grows {
		return leaks, nil
	}
	ones := make([]*big.Int, len(part))
	for i := range ones {
		ones[i] = big.NewInt(1)
	}
	visits, _, err := s.solve(ones, budget)
	return visits != nil, err
}
