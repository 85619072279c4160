package odds

import (
	"math"
	"math/bits"

	"github.com/tablec/tablec/compiler/internal/model"
)

// What work costs. A step is about 25 ns, or bytesPerStep of memory that is kept, so that a budget bounds both.
// The figures are whole numbers that depend on no machine, so every machine refuses the same things.
const (
	bytesPerStep       = 6
	reusedBytesPerStep = 64
	mostBytes          = 2 * model.OddsSteps * bytesPerStep // for one question, however many steps there are
	valueBytes         = 48
	weightBytes        = 16
	bigBytes           = 64 // a big.Int and its spare room, without its words
	wordOpsPerStep     = 24
	karatsubaCutoff    = 40
	// fewOutcomes is how many a distribution may have before its memory is charged. Small ones come and go.
	fewOutcomes = 64
)

func (g *Engine) spend(steps int64) {
	if err := g.budget.Spend(steps); err != nil {
		panic(stop{err})
	}
}

// spendEach spends the same for each of count things.
func (g *Engine) spendEach(count int, steps int64) { g.spend(product(int64(count), steps)) }

// keep charges for count things of a size in bytes, and returns their size. Memory that was freed costs only the time to fill it.
func (g *Engine) keep(count int, bytes int64) int64 {
	bytes = product(int64(count), bytes)
	reused := min(bytes, g.freed)
	g.spend((bytes-reused)/bytesPerStep + reused/reusedBytesPerStep)
	g.freed, g.kept = g.freed-reused, g.kept+bytes-reused
	if g.kept > mostBytes {
		g.spend(g.budget.Left + 1)
	}
	return bytes
}

// product multiplies two amounts of work. It stops far past any budget, yet leaves room to add a few such.
func product(a, b int64) int64 {
	const most = math.MaxInt64 >> 8
	high, low := bits.Mul64(uint64(a), uint64(b))
	if high != 0 || low > most {
		return most
	}
	return int64(low)
}

// multiplySteps is the cost of multiplying numbers of so many words, and adding the result to another.
func multiplySteps(a, b int64) int64 {
	short, long := min(a, b), max(a, b)
	if long <= 1 {
		return 1
	}
	return 2 + product((long+short-1)/short, squareOps(short)+2*short)/wordOpsPerStep
}

func squareOps(words int64) int64 {
	if words <= karatsubaCutoff {
		return words * words
	}
	return product(3, squareOps((words+1)/2)) + 4*words
}

// divideSteps is the cost of work that is quadratic in a number's words: a greatest common divisor, or its decimal digits.
func divideSteps(words int64) int64 { return 4*words + product(words, words)/wordOpsPerStep }

// weightSize is the memory of a weight of so many words.
func weightSize(words int64) int64 {
	if words <= 1 {
		return weightBytes
	}
	return weightBytes + bigBytes + 8*words
}

// powerWords returns how many words base to the power n has at most.
func powerWords(base weight, n int) int64 {
	if base.big == nil && base.small <= math.MaxUint16 {
		fourth := base.small * base.small * base.small * base.small
		return int64(bits.Len64(fourth-1))*int64(n)/256 + 1
	}
	return product(base.bits(), int64(n))/64 + 1
}

// afford refuses at once work that is sure to cost more than is left. The work itself does the spending.
func (g *Engine) afford(steps int64) {
	if steps > g.budget.Left {
		g.spend(steps)
	}
}
