package chain

import (
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// flow is how often each state has been entered so far, as whole numbers over one denominator. When a division would
// leave a remainder, the denominator grows by the missing factor, and each weight catches up when it is next touched.
type flow struct {
	chain   Chain
	budget  *model.Budget
	weights []scaled
	factors []*big.Int // whose product is the denominator
	ratios  []scaled   // by position in factors, the product of that one and those after it
	term    big.Int
}

// scaled is a number that has been multiplied by the factors before the position upTo.
type scaled struct {
	n    *big.Int
	upTo int
}

func newFlow(c Chain, budget *model.Budget) *flow {
	return &flow{chain: c, budget: budget, weights: make([]scaled, len(c))}
}

// at returns the weight of a state over the present denominator, to be changed in place.
func (f *flow) at(state int) *big.Int {
	w := &f.weights[state]
	if w.n == nil {
		w.n = new(big.Int)
	} else if w.upTo < len(f.factors) {
		w.n.Set(f.term.Mul(w.n, f.ratio(w.upTo)))
	}
	w.upTo = len(f.factors)
	return w.n
}

func (f *flow) ratio(from int) *big.Int {
	r := &f.ratios[from]
	for ; r.upTo < len(f.factors); r.upTo++ {
		r.n.Mul(r.n, f.factors[r.upTo])
	}
	return r.n
}

func (f *flow) grow(factor *big.Int) {
	if factor.BitLen() > 1 {
		f.ratios = append(f.ratios, scaled{big.NewInt(1), len(f.factors)})
		f.factors = append(f.factors, factor)
	}
}

// drain passes on all that has entered a part to the states after it.
func (f *flow) drain(part []int) error {
	isReached := slices.ContainsFunc(part, func(state int) bool { return f.weights[state].n != nil })
	if !isReached || len(f.chain[part[0]].Edges) == 0 {
		return nil
	}
	if len(part) == 1 {
		return f.drainOne(part)
	}
	s := f.chain.systemOf(part)
	if leaks, _ := s.rowSums(); !leaks {
		return &Endless{part}
	}
	entered := make([]*big.Int, len(part))
	for i, state := range s.states {
		entered[i] = f.at(state)
	}
	shares, denominator, err := s.solve(entered, f.budget)
	if err != nil {
		return err
	}
	if shares == nil {
		return &Endless{part}
	}
	f.grow(denominator)
	for i, state := range s.states {
		if err := f.pass(state, shares[i], s.has); err != nil {
			return err
		}
	}
	return nil
}

// drainOne is drain for a lone state. The ways back to itself are struck out, which is what rolling again does.
func (f *flow) drainOne(part []int) error {
	state := part[0]
	onward := new(big.Int).Set(f.chain[state].Total)
	for _, e := range f.chain[state].Edges {
		if e.To == state {
			onward.Sub(onward, e.Weight)
		}
	}
	if onward.Sign() <= 0 {
		return &Endless{part}
	}
	entered := f.at(state)
	share, rest := new(big.Int).QuoRem(entered, onward, new(big.Int))
	if rest.Sign() != 0 {
		common := rest.GCD(nil, nil, rest, onward)
		share.Quo(entered, common)
		f.grow(onward.Quo(onward, common))
	}
	return f.pass(state, share, func(to int) bool { return to == state })
}

// pass sends share along each unit of weight that leaves a state's part, and forgets the state.
func (f *flow) pass(state int, share *big.Int, isInPart func(int) bool) error {
	edges := f.chain[state].Edges
	steps := productSteps(words(share), words(f.chain[state].Total))
	if err := f.budget.Spend(int64(len(edges)+8) * steps); err != nil {
		return err
	}
	for _, e := range edges {
		if !isInPart(e.To) {
			sum := f.at(e.To)
			sum.Add(sum, f.term.Mul(share, e.Weight))
		}
	}
	f.weights[state] = scaled{}
	return nil
}

func (f *flow) absorbed() (weights []*big.Int, total *big.Int, err error) {
	total = big.NewInt(1)
	if len(f.factors) > 0 {
		total = f.ratio(0)
	}
	weights = make([]*big.Int, len(f.chain))
	for state, w := range f.weights {
		if w.n == nil {
			continue
		}
		if err := f.budget.Spend(2*words(total) + productSteps(words(w.n), words(total)-words(w.n)+1)); err != nil {
			return nil, nil, err
		}
		weights[state] = f.at(state)
	}
	return weights, total, nil
}

// wordOpsPerStep is how many multiplications of machine words make one step of a budget.
const wordOpsPerStep = 24

// words counts in 64 bits on every machine, so that all refuse the same work.
func words(n *big.Int) int64 { return int64(n.BitLen())/64 + 1 }

func productSteps(a, b int64) int64 { return 1 + a*(max(b, 1)+1)/wordOpsPerStep }
