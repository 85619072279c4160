package chain

import (
	"math/big"
	"math/bits"

	"github.com/tablec/tablec/compiler/internal/model"
)

const (
	primeBits         = 62 // every prime used is just above 2 to this power
	firstPrime        = 1<<primeBits + 135
	modularOpsPerStep = 12
)

// prime is a modulus.
type prime uint64

func (p prime) next() prime {
	candidate := uint64(p) + 2
	for !new(big.Int).SetUint64(candidate).ProbablyPrime(0) { // which is exact below 2⁶⁴
		candidate += 2
	}
	return prime(candidate)
}

func (p prime) reduce(n *big.Int) uint64 {
	if n.IsUint64() {
		return n.Uint64() % uint64(p)
	}
	return new(big.Int).Mod(n, new(big.Int).SetUint64(uint64(p))).Uint64()
}

func (p prime) times(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return bits.Rem64(high, low, uint64(p))
}

func (p prime) minus(a, b uint64) uint64 {
	difference := a - b
	return min(difference, difference+uint64(p))
}

func (p prime) inverse(n uint64) uint64 {
	return new(big.Int).ModInverse(new(big.Int).SetUint64(n), new(big.Int).SetUint64(uint64(p))).Uint64()
}

// entry is a number in a sparse row.
type entry struct {
	column int
	n      uint64
}

// subtract takes a multiple of a sparse row from a dense one. Shoup's method needs one division for the whole row.
func (p prime) subtract(dense []uint64, factor uint64, row []entry) {
	scaled, _ := bits.Div64(factor, 0, uint64(p))
	for _, e := range row {
		quotient, _ := bits.Mul64(scaled, e.n)
		product := factor*e.n - quotient*uint64(p)
		dense[e.column] = p.minus(dense[e.column], min(product, product-uint64(p)))
	}
}

// factors is a sparse LU decomposition modulo a prime.
type factors struct {
	p            prime
	lower, upper [][]entry // without their diagonals
	inverses     []uint64  // of the diagonal of upper
	size         int64     // entries
}

// factorise returns nil if a leading minor is zero, which it never is where the visits are finite.
// A zero pivot may be the prime's doing, until more primes have divided that minor than it has room for.
func (s *system) factorise(minorBits int, budget *model.Budget) (*factors, error) {
	zeroPivots := map[int]int{}
	for p := prime(firstPrime); ; p = p.next() {
		lu, err := s.eliminate(p, budget)
		if err != nil {
			return nil, err
		}
		done := len(lu.inverses)
		if done == len(s.rows) {
			return lu, nil
		}
		zeroPivots[done]++
		if zeroPivots[done]*primeBits >= minorBits {
			return nil, nil
		}
	}
}

// eliminate is Gaussian elimination, a row at a time. It stops short at a zero pivot.
func (s *system) eliminate(p prime, budget *model.Budget) (*factors, error) {
	lu := &factors{p: p}
	dense := make([]uint64, len(s.rows))
	for i, row := range s.rows {
		first, last := i, i
		dense[i] = p.reduce(row.Total)
		for _, e := range row.Edges {
			dense[e.To] = p.minus(dense[e.To], p.reduce(e.Weight))
			first, last = min(first, e.To), max(last, e.To)
		}
		var lower, upper []entry
		ops := 0
		for column := first; column <= last; column++ {
			n := dense[column]
			switch {
			case n == 0 || column == i:
				continue
			case column > i:
				upper = append(upper, entry{column, n})
			default:
				factor, above := p.times(n, lu.inverses[column]), lu.upper[column]
				lower, ops = append(lower, entry{column, factor}), ops+len(above)
				p.subtract(dense, factor, above)
				if len(above) > 0 {
					last = max(last, above[len(above)-1].column)
				}
			}
			dense[column] = 0
		}
		size := int64(len(lower) + len(upper))
		if err := budget.Spend(40 + 4*size + int64(ops+(last-first)/2)/modularOpsPerStep); err != nil || dense[i] == 0 {
			return lu, err
		}
		lu.lower, lu.upper, lu.size = append(lu.lower, lower), append(lu.upper, upper), lu.size+size
		lu.inverses, dense[i] = append(lu.inverses, p.inverse(dense[i])), 0
	}
	return lu, nil
}

// solve replaces b with the y for which y·L·U = b.
func (lu *factors) solve(b []uint64) {
	for i := range b {
		b[i] = lu.p.times(b[i], lu.inverses[i])
		lu.p.subtract(b, b[i], lu.upper[i])
	}
	for i := len(b) - 1; i >= 0; i-- {
		lu.p.subtract(b, b[i], lu.lower[i])
	}
}
