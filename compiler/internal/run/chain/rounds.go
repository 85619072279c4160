package chain

import (
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// Rounds follows a chain one round at a time, where Absorb goes straight to the end.
//
// Each state has a stage. A round begins at the states of stage 0, and every edge leads to a later stage, to stage 0
// of the next round, or to a state of the stage Ended.
type Rounds struct {
	flow    *flow
	waiting [][]int // by stage, the states that have weight
	ended   []int
	parcels []Parcel
	weights []scaled // of the parcels
}

// Ended is the stage of an absorbing state.
const Ended = -1

// Parcel is the weight that was in a state when it was set aside.
type Parcel struct {
	State  int
	Label  int64
	Weight *big.Int
}

// Rounds puts all the weight in a state of stage 0.
func (c Chain) Rounds(start int, stages []int, budget *model.Budget) *Rounds {
	r := &Rounds{flow: newFlow(c, budget), waiting: make([][]int, slices.Max(stages)+1)}
	r.flow.onEntry = func(state int) {
		if stage := stages[state]; stage == Ended {
			r.ended = append(r.ended, state)
		} else {
			r.waiting[stage] = append(r.waiting[stage], state)
		}
	}
	r.flow.at(start).SetInt64(1)
	return r
}

// Play plays a round.
func (r *Rounds) Play() error {
	f := r.flow
	var weights []scaled
	for stage := range r.waiting {
		states := r.waiting[stage]
		r.waiting[stage], weights = nil, weights[:0]
		for _, state := range states {
			weights = append(weights, f.take(state))
		}
		for i, state := range states {
			if err := f.pass(state, f.divide(f.present(weights[i]), f.chain[state].Total), nil); err != nil {
				return err
			}
		}
	}
	return nil
}

// IsOver reports whether all the weight has been absorbed.
func (r *Rounds) IsOver() bool { return len(r.waiting[0]) == 0 }

// IsLeftBelow reports whether less than 1/n is still in play, in the states before the one at a position.
func (r *Rounds) IsLeftBelow(n int64, before int) bool {
	left := new(big.Int)
	for _, state := range r.waiting[0] {
		if state < before {
			left.Add(left, r.flow.at(state))
		}
	}
	return left.Mul(left, big.NewInt(n)).Cmp(r.flow.denominator()) < 0
}

// SetAside makes a parcel of each absorbing state's weight so far.
func (r *Rounds) SetAside(label int64) {
	r.parcel(r.ended, label)
	r.ended = r.ended[:0]
}

func (r *Rounds) parcel(states []int, label int64) {
	for _, state := range states {
		w := r.flow.take(state)
		r.parcels, r.weights = append(r.parcels, Parcel{state, label, w.n}), append(r.weights, w)
	}
}

// Close ends the play. It returns what was set aside and what was still in play, over one total.
func (r *Rounds) Close() (aside, inPlay []Parcel, total *big.Int, err error) {
	ended := len(r.parcels)
	r.parcel(r.waiting[0], 0)
	total, err = r.flow.settle(r.weights)
	return r.parcels[:ended], r.parcels[ended:], total, err
}
