package chain

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tablec/tablec/compiler/internal/model"
)

func fullBudget() *model.Budget { return &model.Budget{Left: model.OddsSteps} }

// state takes a total, and then pairs of a state and a weight.
func state(total int64, edges ...int64) State {
	s := State{Total: big.NewInt(total)}
	for pair := range slices.Chunk(edges, 2) {
		s.Edges = append(s.Edges, Edge{int(pair[0]), big.NewInt(pair[1])})
	}
	return s
}

// A gambler who wins 2 times in 3 gets from i to n before 0 with the chance (1 − 2⁻ⁱ) / (1 − 2⁻ⁿ).
func TestGamblersRuin(t *testing.T) {
	const n = 300
	c := make(Chain, n+1)
	for i := int64(1); i < n; i++ {
		c[i] = state(3, i-1, 1, i+1, 2)
	}
	weights, total, err := c.Absorb(1, fullBudget())
	if err != nil {
		t.Fatal(err)
	}
	power := new(big.Int).Lsh(big.NewInt(1), n)
	want := new(big.Rat).SetFrac(new(big.Int).Rsh(power, 1), power.Sub(power, big.NewInt(1)))
	if got := new(big.Rat).SetFrac(weights[n], total); got.Cmp(want) != 0 {
		t.Errorf("%v, want %v", got, want)
	}
}

// byRationals eliminates one state after another in plain fractions, and returns what is left of the row of state 0.
// It returns nil if some state comes to lead to itself once or more.
func byRationals(c Chain) []*big.Rat {
	rows := make([][]*big.Rat, len(c)+1)
	for i, s := range append(slices.Clone(c), state(1, 0, 1)) {
		for range c {
			rows[i] = append(rows[i], new(big.Rat))
		}
		for _, e := range s.Edges {
			rows[i][e.To].Add(rows[i][e.To], new(big.Rat).SetFrac(e.Weight, s.Total))
		}
	}
	for k := range c {
		if c[k].Edges == nil {
			continue
		}
		onward := new(big.Rat).Sub(big.NewRat(1, 1), rows[k][k])
		if onward.Sign() <= 0 {
			return nil
		}
		for _, row := range rows[k+1:] {
			share := new(big.Rat).Quo(row[k], onward)
			for j := range row {
				row[j].Add(row[j], new(big.Rat).Mul(share, rows[k][j]))
			}
			row[k].SetInt64(0)
		}
	}
	return rows[len(c)]
}

func TestRandomChainsAgreeWithPlainElimination(t *testing.T) {
	finite := 0
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 0))
		n := 2 + r.Int64N(9)
		c := make(Chain, n+2)
		for i := range n {
			c[i] = state(3+r.Int64N(6), i+1, 1, r.Int64N(n+2), 1+r.Int64N(4), r.Int64N(n+2), 1+r.Int64N(3))
			if seed%4 == 0 {
				c[i].Total.Lsh(c[i].Total, 70)
				c[i].Edges[1].Weight.Lsh(c[i].Edges[1].Weight, 71)
			}
		}
		want := byRationals(c)
		ends := !slices.ContainsFunc(c.Parts(), func(part []int) bool {
			if !c.IsCycle(part) {
				return false
			}
			ends, err := c.Ends(part, fullBudget())
			return !ends || err != nil
		})
		weights, total, err := c.Absorb(0, fullBudget())
		if _, isEndless := errors.AsType[*Endless](err); isEndless != (want == nil) || ends != (want != nil) {
			t.Fatalf("seed %d: Absorb gives %v and Ends %t, want %v", seed, err, ends, want)
		}
		for i, p := range want {
			if weights[i] == nil && p.Sign() != 0 || weights[i] != nil && new(big.Rat).SetFrac(weights[i], total).Cmp(p) != 0 {
				t.Fatalf("seed %d, state %d: %v of %v, want %v", seed, i, weights[i], total, p)
			}
		}
		if want != nil {
			finite++
		}
	}
	if finite < 100 || finite > 380 {
		t.Errorf("%d of 400 chains end; many but not all should", finite)
	}
}

func TestPivotThatThePrimeDivides(t *testing.T) {
	if !new(big.Int).SetUint64(firstPrime).ProbablyPrime(0) {
		t.Fatal("firstPrime is not prime")
	}
	c := Chain{state(2, 1, 1, 2, 1), state(firstPrime, 0, 1, 2, firstPrime-1), {}}
	weights, total, err := c.Absorb(0, fullBudget())
	if err != nil || weights[2].Cmp(total) != 0 {
		t.Errorf("%v of %v, %v; want a certainty", weights, total, err)
	}
}

func TestOneMoreOnAverageNeverEnds(t *testing.T) {
	c := Chain{state(1, 1, 2), state(2, 0, 1)}
	if ends, err := c.Ends([]int{0, 1}, fullBudget()); ends || err != nil {
		t.Errorf("%t, %v", ends, err)
	}
}
