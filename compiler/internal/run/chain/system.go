package chain

import (
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// system is the equations of one strongly connected part. With y as the visits to each state over its Total, and b as
// what enters from outside, y·M = b, where M has the totals on its diagonal, less the weights of the edges.
type system struct {
	states   []int
	position map[int]int // in states
	rows     []State     // by position, with only the edges inside the part, which lead to positions too
}

// systemOf orders the states by reverse Cuthill–McKee, which keeps elimination from filling in a sparse matrix.
func (c Chain) systemOf(part []int) *system {
	const unseen = -1
	s := &system{states: []int{part[0]}, position: make(map[int]int, len(part)), rows: make([]State, len(part))}
	for _, state := range part {
		s.position[state] = unseen
	}
	s.position[part[0]] = len(part) - 1
	for i := 0; i < len(s.states); i++ {
		row := &s.rows[len(part)-1-i]
		row.Total = c[s.states[i]].Total
		for _, e := range c[s.states[i]].Edges {
			to, isInPart := s.position[e.To]
			if to == unseen {
				s.states = append(s.states, e.To)
				to = len(part) - len(s.states)
				s.position[e.To] = to
			}
			if isInPart {
				row.Edges = append(row.Edges, Edge{to, e.Weight})
			}
		}
	}
	slices.Reverse(s.states)
	return s
}

func (s *system) has(state int) bool {
	_, found := s.position[state]
	return found
}

func (row State) sum() *big.Int {
	sum := new(big.Int)
	for _, e := range row.Edges {
		sum.Add(sum, e.Weight)
	}
	return sum
}

// rowSums reports whether some state leads on within the part less than once on average, and whether some does more than once.
func (s *system) rowSums() (leaks, grows bool) {
	for _, row := range s.rows {
		order := row.sum().Cmp(row.Total)
		leaks, grows = leaks || order < 0, grows || order > 0
	}
	return leaks, grows
}

// minorBits is Hadamard's bound on the size of any minor of the matrix.
func (s *system) minorBits() int {
	bound := big.NewInt(1)
	for _, row := range s.rows {
		sum := row.sum()
		bound.Mul(bound, sum.Add(sum, row.Total))
	}
	return bound.BitLen()
}

// solve returns y as numerators over a denominator, or nil if the visits are infinite.
//
// This is Dixon's p-adic lifting. Gaussian elimination is done once, modulo a prime that fits in a word; y is then found
// one digit at a time in base p, and turned into fractions. No long number is ever eliminated or put in lowest terms.
func (s *system) solve(b []*big.Int, budget *model.Budget) (y []*big.Int, denominator *big.Int, err error) {
	denominatorBits := s.minorBits()
	lu, err := s.factorise(denominatorBits, budget)
	if lu == nil {
		return nil, nil, err
	}
	entered := new(big.Int)
	for _, weight := range b {
		entered.Add(entered, weight)
	}
	numeratorBits := denominatorBits + entered.BitLen()
	digits := (numeratorBits+denominatorBits+1)/primeBits + 1
	if err := budget.Spend(s.liftingSteps(lu, int64(digits), words(entered))); err != nil {
		return nil, nil, err
	}
	y, modulus := s.lift(lu, b, digits)
	denominator = reconstruct(y, modulus, numeratorBits)
	// A solution that is not positive is no sum of the series of visits, which then diverges.
	if slices.ContainsFunc(y, func(n *big.Int) bool { return n.Sign() <= 0 }) {
		return nil, nil, nil
	}
	return y, denominator, nil
}

func (s *system) liftingSteps(lu *factors, digits, enteredWords int64) int64 {
	perDigit := lu.size/modularOpsPerStep + 20*productSteps(digits, 1)
	for _, row := range s.rows {
		perDigit += int64(len(row.Edges))*productSteps(words(row.Total), 1) + 4*productSteps(digits/2+enteredWords, 1)
	}
	return min(digits, 1<<24) * min(perDigit, 1<<36)
}

// lift returns y modulo p to the power of digits, and that power.
func (s *system) lift(lu *factors, b []*big.Int, digits int) (y []*big.Int, modulus *big.Int) {
	y, modulus = make([]*big.Int, len(b)), big.NewInt(1)
	residual, inflow, digit := make([]big.Int, len(b)), make([]big.Int, len(b)), make([]uint64, len(b))
	for i := range b {
		y[i] = new(big.Int)
		residual[i].Set(b[i])
	}
	p := new(big.Int).SetUint64(uint64(lu.p))
	var word, term big.Int
	for range digits {
		for i := range residual {
			digit[i] = term.Mod(&residual[i], p).Uint64()
		}
		lu.solve(digit)
		for i, row := range s.rows {
			word.SetUint64(digit[i])
			y[i].Add(y[i], term.Mul(modulus, &word))
			inflow[i].Sub(&inflow[i], term.Mul(row.Total, &word))
			for _, e := range row.Edges {
				inflow[e.To].Add(&inflow[e.To], term.Mul(e.Weight, &word))
			}
		}
		for i := range residual {
			residual[i].QuoRem(term.Add(&residual[i], &inflow[i]), p, &word)
			inflow[i].SetInt64(0)
		}
		modulus.Mul(modulus, p)
	}
	return y, modulus
}

// reconstruct turns residues into the numerators of the fractions that they stand for, and returns their common
// denominator. It is Wang's rational reconstruction: Euclid's algorithm, stopped once the remainder is small enough.
func reconstruct(residues []*big.Int, modulus *big.Int, numeratorBits int) *big.Int {
	denominator := big.NewInt(1)
	var quotient, term big.Int
	for i, residue := range residues {
		before, remainder := new(big.Int).Set(modulus), new(big.Int).Mod(term.Mul(residue, denominator), modulus)
		factorBefore, factor := big.NewInt(0), big.NewInt(1)
		for remainder.BitLen() > numeratorBits {
			quotient.QuoRem(before, remainder, &term)
			before, remainder = remainder, before.Set(&term)
			factorBefore, factor = factor, factorBefore.Sub(factorBefore, term.Mul(&quotient, factor))
		}
		if factor.Sign() < 0 {
			factor.Neg(factor)
			remainder.Neg(remainder)
		}
		residue.Set(remainder)
		if factor.BitLen() > 1 {
			denominator.Mul(denominator, factor)
			for _, earlier := range residues[:i] {
				earlier.Mul(earlier, factor)
			}
		}
	}
	return denominator
}
