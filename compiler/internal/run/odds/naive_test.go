package odds_test

import (
	"math/big"
	"slices"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/model"
)

// plain is the obvious way to keep odds, which the engine is checked against and measured beside.
type plain map[int64]*big.Rat

func (p plain) addChance(value int64, a, b *big.Rat) {
	if p[value] == nil {
		p[value] = new(big.Rat)
	}
	p[value].Add(p[value], new(big.Rat).Mul(a, b))
}

func plainDie(sides int64) plain {
	die := plain{}
	for face := range sides {
		die[face+1] = big.NewRat(1, sides)
	}
	return die
}

func (p plain) with(q plain, f func(a, b int64) int64) plain {
	result := plain{}
	for a, x := range p {
		for b, y := range q {
			result.addChance(f(a, b), x, y)
		}
	}
	return result
}

func plus(a, b int64) int64 { return a + b }

// plainSums returns the sums of from none to n rolls.
func plainSums(n int, die plain) []plain {
	sums := []plain{{0: big.NewRat(1, 1)}}
	for i := range n {
		sums = append(sums, sums[i].with(die, plus))
	}
	return sums
}

func plainExploding(sides int64) plain {
	die := plainDie(sides)
	for range model.MaxExplosions {
		die = plainDie(sides).with(die, func(face, rest int64) int64 { return face + face/sides*rest })
	}
	return die
}

func plainDiceOfDice(counts, die plain, most int) plain {
	result, sums := plain{}, plainSums(most, die)
	for count, x := range counts {
		for sum, y := range sums[count] {
			result.addChance(sum, x, y)
		}
	}
	return result
}

// plainKeep packs the dice kept so far into a number, five bits each.
func plainKeep(n int, sides int64, kept int) plain {
	unpack := func(state int64) (faces []int64) {
		for ; state > 0; state >>= 5 {
			faces = append(faces, state&31)
		}
		return faces
	}
	sure := plain{0: big.NewRat(1, 1)}
	states := sure
	for range n {
		states = states.with(plainDie(sides), func(state, face int64) (next int64) {
			faces := slices.Sorted(slices.Values(append(unpack(state), face)))
			for _, face := range faces[max(len(faces)-kept, 0):] {
				next = next<<5 | face
			}
			return next
		})
	}
	return states.with(sure, func(state, _ int64) (sum int64) {
		for _, face := range unpack(state) {
			sum += face
		}
		return sum
	})
}

func plainAdvantage(sides int64) plain {
	return plainDie(sides).with(plainDie(sides), func(a, b int64) int64 { return max(a, b) })
}

type race struct {
	source string
	plain  func() plain
}

func races() []race {
	return []race{
		{"100d20", func() plain { return plainSums(100, plainDie(20))[100] }},
		{"40d20kh10", nil}, // the plain way would keep 20 million states
		{"40d20kh3", func() plain { return plainKeep(40, 20, 3) }},
		{"20d6!", func() plain { return plainSums(20, plainExploding(6))[20] }},
		{"total(60, max(d20, d20))", func() plain { return plainSums(60, plainAdvantage(20))[60] }},
		{"(4d20)d10", func() plain { return plainDiceOfDice(plainSums(4, plainDie(20))[4], plainDie(10), 80) }},
	}
}

// Every total here is past 64 bits.
func TestLargeNumbersAgreeWithPlainMethod(t *testing.T) {
	for _, c := range []race{
		{"30d6", func() plain { return plainSums(30, plainDie(6))[30] }},
		{"30d6kh4", func() plain { return plainKeep(30, 6, 4) }},
		{"30d6kh1", func() plain { return plainKeep(30, 6, 1) }},
		{"4d6!", func() plain { return plainSums(4, plainExploding(6))[4] }},
		{"total(15, max(d6, d6))", func() plain { return plainSums(15, plainAdvantage(6))[15] }},
		{"total(3, 25d6)", func() plain { return plainSums(75, plainDie(6))[75] }},
		{"(3d12)d4", func() plain { return plainDiceOfDice(plainSums(3, plainDie(12))[3], plainDie(4), 36) }},
		{"30d6 - 20d4", func() plain {
			return plainSums(30, plainDie(6))[30].with(plainSums(20, plainDie(4))[20], func(a, b int64) int64 { return a - b })
		}},
	} {
		want := c.plain()
		got, err := oddsOf(newEngine(), booktest.Expr(t, nil, c.source))
		if err != nil || len(got.Outcomes) != len(want) {
			t.Fatalf("%s: %v, or not %d outcomes", c.source, err, len(want))
		}
		for i, outcome := range got.Outcomes {
			if p := want[outcome.Value.N]; p == nil || p.String() != got.P(i).String() {
				t.Fatalf("%s: %d has the odds %v, want %v", c.source, outcome.Value.N, got.P(i), p)
			}
		}
	}
}

// BenchmarkOdds times both ways up to a fraction in lowest terms for every outcome.
func BenchmarkOdds(b *testing.B) {
	for _, c := range races() {
		program := booktest.Expr(b, nil, c.source)
		b.Run(c.source+"/tablec", func(b *testing.B) {
			for b.Loop() {
				d, err := oddsOf(newEngine(), program)
				if err != nil {
					b.Fatal(err)
				}
				for i := range d.Outcomes {
					d.P(i)
				}
			}
		})
		if c.plain != nil {
			b.Run(c.source+"/plain", func(b *testing.B) {
				for b.Loop() {
					c.plain()
				}
			})
		}
	}
}
