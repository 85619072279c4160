package odds

import (
	"math"
	"math/big"
	"math/bits"
)

// divisor puts fractions with one denominator in lowest terms. A total is a product of the sides of dice, so it has
// a few small prime factors, and trying those is far quicker than finding a greatest common divisor.
type divisor struct {
	total  *big.Int
	primes []primePower // the odd ones
	rest   *big.Int     // what is left of total without its small primes
	word   big.Int
	spare  big.Int
}

// primePower is a prime and how many times it divides the total.
type primePower struct {
	prime uint
	times int
	chunk uint // its highest power that fits in a word
}

const largestTriedPrime = 1000

func newDivisor(total *big.Int) *divisor {
	d := &divisor{total: total, rest: new(big.Int).Rsh(total, total.TrailingZeroBits())}
	for prime := uint(3); prime < largestTriedPrime && d.rest.BitLen() > 1; prime += 2 {
		if remainder(d.rest, prime) != 0 {
			continue
		}
		p := primePower{prime: prime, times: math.MaxInt, chunk: prime}
		for p.chunk <= math.MaxUint/prime {
			p.chunk *= prime
		}
		p.times = d.cancel(p, d.rest)
		d.primes = append(d.primes, p)
	}
	return d
}

func (d *divisor) divide(weight *big.Int) *big.Rat {
	if weight.Sign() == 0 {
		return new(big.Rat)
	}
	// Num and Denom of a Rat that has been set are references, and setting them skips the reduction.
	result := new(big.Rat).SetInt64(1)
	twos := min(weight.TrailingZeroBits(), d.total.TrailingZeroBits())
	above, under := result.Num().Rsh(weight, twos), result.Denom().Rsh(d.total, twos)
	for _, p := range d.primes {
		d.cancel(p, above, under)
	}
	if d.rest.BitLen() > 1 {
		common := d.spare.GCD(nil, nil, above, d.rest)
		above.Quo(above, common)
		under.Quo(under, common)
	}
	return result
}

// cancel divides some numbers by a prime as often as it divides the first of them, up to p.times, and returns how often.
func (d *divisor) cancel(p primePower, numbers ...*big.Int) (times int) {
	for factor := p.chunk; factor == p.chunk; {
		factor = 1
		for left := remainder(numbers[0], p.chunk); left%p.prime == 0 && factor < p.chunk && times < p.times; left /= p.prime {
			factor, times = factor*p.prime, times+1
		}
		if factor > 1 {
			for _, n := range numbers {
				n.QuoRem(n, d.word.SetUint64(uint64(factor)), &d.spare)
			}
		}
	}
	return times
}

func remainder(n *big.Int, by uint) (left uint) {
	words := n.Bits()
	for i := len(words) - 1; i >= 0; i-- {
		_, left = bits.Div(left, uint(words[i]), by)
	}
	return left
}
