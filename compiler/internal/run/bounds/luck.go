package bounds

import (
	"math/rand/v2"

	"github.com/tablec/tablec/compiler/internal/model"
)

// luck fixes what each throw gives. If under some luck a loop ends within so many rounds from any state, then it has
// a chance to do so at every point, and ends with probability 1. Dice that luck leaves alone may give anything.
type luck struct {
	try     int
	random  *rand.Rand
	choices map[model.Expr]int // drawn once for each throw
}

// The tries: all dice high, all low, each at one end or the other, and all at one total.
const (
	allHigh = iota
	allLow
	firstMixed
	firstLevel = firstMixed + 40
	tries      = firstLevel + 20
)

func newLuck(try int) *luck {
	return &luck{try, rand.New(rand.NewPCG(uint64(try), 0)), map[model.Expr]int{}}
}

func (l *luck) isHigh(e model.Expr) bool {
	if l.try < firstMixed || l.try >= firstLevel {
		return l.try != allLow
	}
	if _, drawn := l.choices[e]; !drawn {
		l.choices[e] = l.random.IntN(2)
	}
	return l.choices[e] == 1
}

// total returns what a throw of so many kept dice gives, among all that it can.
func (l *luck) total(e model.Expr, die model.Die, kept, all Value) Value {
	faces := facesOf(die)
	switch {
	case die.Explode && (die.Bounds().High <= 0 || die.Bounds().Low == die.Bounds().High):
		return all
	case l.try >= firstLevel && kept.isSingle() && die.Faces == nil && !die.Explode:
		n := min(all.Low+int64(l.try-firstLevel), all.High)
		return Between(n, n)
	case l.isHigh(e):
		faces.Low = faces.High
	}
	total, _ := intArithmetic(model.Mul, Between(faces.Low, faces.Low), kept)
	return total
}

// succeeds returns what a chance gives.
func (l *luck) succeeds(e model.Expr, p, all Value) Value {
	switch high := l.isHigh(e); {
	case high && !p.canBeZero():
		return truth(false, true)
	case !high && p.most.Cmp(whole(1)) < 0:
		return truth(true, false)
	}
	return all
}

// withSomeLuck reports whether something can be shown under one luck or another. It starts with what served last time.
func (a *Analyzer) withSomeLuck(e model.Expr, isShown func() bool) bool {
	defer func() { a.luck = nil }()
	for i := 0; i < tries && a.loopFuel > 0; i++ {
		try := (a.lastLuck[e] + i) % tries
		a.luck = newLuck(try)
		if isShown() {
			a.lastLuck[e] = try
			return true
		}
	}
	return false
}

// roundsWithLuck returns in how many rounds the loop can end from any of some states, if the dice fall right.
func (l *loop) roundsWithLuck(all []Value) distance {
	found := distance{rounds: never}
	l.outer.withSomeLuck(l.Loop, func() bool {
		r := l.play(all, nil)
		found = l.roundsToEnd(r, all)
		if found.rounds == never && l.play(r.next, nil).playing == nil {
			found = distance{1, false}
		}
		return found.rounds != never
	})
	return found
}
