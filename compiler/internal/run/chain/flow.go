package chain

import (
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// flow is how often each state has been entered so far, as whole numbers over one denominator. When a division would
// leave a remainder, the denominator grows by the missing factor, and each weight catches up when it is next touched.
type flow struct {
	chain      Chain
	budget     *model.Budget
	weights    []scaled
	factors    []*big.Int // whose product is the denominator
	ratios     []scaled   // by position in factors, the product of that one and those after it
	term, rest big.Int
	owed       int64           // steps of catching up, which the next charge takes with it
	spare      []*big.Int      // that states have done with
	onEntry    func(state int) // if set, is told of each state that had no weight and is about to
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
		w.n = f.zero()
		if f.onEntry != nil {
			f.onEntry(state)
		}
	} else {
		f.present(*w)
	}
	w.upTo = len(f.factors)
	return w.n
}

func (f *flow) zero() *big.Int {
	if len(f.spare) == 0 {
		return new(big.Int)
	}
	n := f.spare[len(f.spare)-1]
	f.spare = f.spare[:len(f.spare)-1]
	return n.SetInt64(0)
}

// take removes the weight of a state.
func (f *flow) take(state int) scaled {
	w := f.weights[state]
	f.weights[state] = scaled{}
	return w
}

func (f *flow) takeOrZero(state int) scaled {
	f.at(state)
	return f.take(state)
}

// present brings a weight over the present denominator, in place.
func (f *flow) present(w scaled) *big.Int {
	if w.upTo < len(f.factors) {
		w.n.Set(f.term.Mul(w.n, f.ratio(w.upTo)))
	}
	return w.n
}

func (f *flow) denominator() *big.Int {
	if len(f.factors) == 0 {
		return big.NewInt(1)
	}
	return f.ratio(0)
}

func (f *flow) ratio(from int) *big.Int {
	r := &f.ratios[from]
	for ; r.upTo < len(f.factors); r.upTo++ {
		f.owed += productSteps(words(r.n), words(f.factors[r.upTo]))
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
	if order := s.orderAroundHub(); order != nil {
		return f.drainAroundHub(s, order)
	}
	entered := make([]*big.Int, len(part))
	for i, state := range s.states {
		entered[i] = f.present(f.takeOrZero(state))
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
	return f.pass(state, f.divide(f.present(f.take(state)), onward), func(to int) bool { return to == state })
}

// divide divides a weight in place, growing the denominator by whatever that takes.
func (f *flow) divide(weight, by *big.Int) *big.Int {
	f.owed += 2 * productSteps(words(weight), words(by))
	f.term.QuoRem(weight, by, &f.rest)
	if f.rest.Sign() == 0 {
		return weight.Set(&f.term)
	}
	f.owed += 10 * words(by)
	common := new(big.Int).GCD(nil, nil, &f.rest, by)
	weight.Quo(weight, common)
	f.grow(common.Quo(by, common))
	return weight
}

func (f *flow) spend(steps int64) error {
	steps, f.owed = steps+f.owed, 0
	return f.budget.Spend(steps)
}

// pass sends share along each unit of weight that leaves a state, but for the edges to skip. It takes share over.
func (f *flow) pass(state int, share *big.Int, skips func(to int) bool) error {
	edges := f.chain[state].Edges
	if err := f.spend(4 + int64(len(edges))*productSteps(words(share), words(f.chain[state].Total))); err != nil {
		return err
	}
	for _, e := range edges {
		if skips == nil || !skips(e.To) {
			sum := f.at(e.To)
			sum.Add(sum, f.term.Mul(share, e.Weight))
		}
	}
	f.spare = append(f.spare, share)
	return nil
}

// settle brings some weights over the present denominator, which it returns. No more may flow after it.
func (f *flow) settle(weights []scaled) (total *big.Int, err error) {
	order := make([]*scaled, 0, len(weights))
	for i := range weights {
		if weights[i].n != nil {
			order = append(order, &weights[i])
		}
	}
	slices.SortFunc(order, func(a, b *scaled) int { return b.upTo - a.upTo })
	total, from := big.NewInt(1), len(f.factors)
	catchUp := func(upTo int) {
		for ; from > upTo; from-- {
			f.owed += productSteps(words(total), words(f.factors[from-1]))
			total.Mul(total, f.factors[from-1])
		}
	}
	for _, w := range order {
		catchUp(w.upTo)
		if err := f.spend(2*(words(total)+words(w.n)) + productSteps(words(w.n), words(total))); err != nil {
			return nil, err
		}
		w.n.Mul(w.n, total)
	}
	catchUp(0)
	return total, f.spend(0)
}

// wordOpsPerStep is how many multiplications of machine words make one step of a budget.
const wordOpsPerStep = 40

// words counts in 64 bits on every machine, so that all refuse the same work.
func words(n *big.Int) int64 { return int64(n.BitLen())/64 + 1 }

func productSteps(a, b int64) int64 { return 1 + a*(max(b, 1)+1)/wordOpsPerStep }
