package golang_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tablec/tablec/output/blackmoor"
)

// What follows is a part of blackmoor as a programmer would type it: arrays, the same checks of the input, and no more.

type handAttribute struct {
	rating            uint8
	carry, adjustment int
}

var (
	handArmor = [...]struct {
		ac, move int
		shield   bool
	}{{}, {1, 6, true}, {2, 6, false}, {3, 6, true}, {4, 9, false}, {5, 9, true}, {6, 9, false}, {7, 12, true}, {8, 12, false}}

	handAttributes = [...]handAttribute{
		2: {1, 135, -1}, {1, 135, -1}, {1, 135, -1}, {1, 135, -1},
		6: {2, 150, 0}, {2, 150, 0}, {2, 150, 0},
		9: {3, 165, 1}, {3, 165, 1}, {3, 165, 1}, {3, 165, 1},
	}
	handLocationDie = [...]int{1: 4, 6, 8, 10, 12, 0}
	handSizeFactor  = [...]struct{ num, den int }{1: {2, 1}, {1, 1}, {1, 2}}

	errHandInput = errors.New("an input is out of bounds")
)

func handMove(armor blackmoor.Armor) int {
	if int(armor) >= len(handArmor) {
		return 0
	}
	return handArmor[armor].move
}

func handLookupAttribute(total int) (handAttribute, bool) {
	if total < 2 || total > 12 {
		return handAttribute{}, false
	}
	return handAttributes[total], true
}

func handMeleeAttack(r blackmoor.Roller, in blackmoor.MeleeAttackInput) (result blackmoor.MeleeAttackResult, err error) {
	if in.Proficiency < 2 || in.Proficiency > 20 || !in.Armor.IsValid() || in.WeaponBonus < -5 || in.WeaponBonus > 10 ||
		in.ArmorBonus < 0 || in.ArmorBonus > 10 || in.Strength < 2 || in.Strength > 12 || !in.Size.IsValid() {
		return result, errHandInput
	}
	if in.Exhausted && r.IntN(2) > 0 || in.Swamp && r.IntN(2) > 0 || in.Tree && r.IntN(2) > 0 || in.Wall && r.IntN(2) > 0 {
		return result, nil
	}
	if result.Hit = r.IntN(6)+r.IntN(6)+2 < min(in.Proficiency+in.WeaponBonus, 12); !result.Hit {
		return result, nil
	}
	armor := &handArmor[in.Armor]
	ac := armor.ac - in.ArmorBonus
	if armor.shield && !(in.Frontal && r.IntN(2) == 0) {
		ac++
	}
	if result.Wounded = r.IntN(10) <= max(ac, 0); !result.Wounded {
		return result, nil
	}
	sides := 6
	if in.Locations {
		result.Location = r.IntN(6) + 1
		if sides = handLocationDie[result.Location]; sides == 0 {
			sides = handLocationDie[r.IntN(6)+1]
		}
	}
	if sides > 0 {
		size := handSizeFactor[in.Size]
		result.Damage = (max(1, r.IntN(sides)+1+handAttributes[in.Strength].adjustment)*size.num + size.den - 1) / size.den
	}
	return result, nil
}

// attacks are a spread of inputs, of a number that lets a benchmark pick one with a mask.
func attacks() (inputs [256]blackmoor.MeleeAttackInput) {
	r := rand.New(rand.NewPCG(1, 0))
	for i := range inputs {
		in := blackmoor.NewMeleeAttackInput(2+r.IntN(11), pick(r, blackmoor.AllArmor()))
		in.Strength, in.Frontal, in.Locations, in.Swamp = 2+r.IntN(11), r.IntN(4) > 0, r.IntN(4) == 0, r.IntN(8) == 0
		in.Size = pick(r, blackmoor.AllFoeSize())
		inputs[i] = in
	}
	return inputs
}

// The benchmarks are fair only if both sides do the same.
func TestHandWrittenRulesAreTheGeneratedOnes(t *testing.T) {
	wantAlike(t, attacks(), blackmoor.MeleeAttack, handMeleeAttack)
	for _, in := range attacks() {
		row, _ := blackmoor.LookupAttribute(in.Strength)
		if want, _ := handLookupAttribute(in.Strength); row.Carry != want.carry || blackmoor.LookupArmor(in.Armor).Move != handMove(in.Armor) {
			t.Fatalf("%+v: the lookups differ", in)
		}
	}
}

func wantAlike[Roller, In any, Result comparable](t *testing.T, inputs [256]In, generated, hand func(Roller, In) (Result, error)) {
	t.Helper()
	first, second := seeded[Roller](), seeded[Roller]()
	for range 20 {
		for _, in := range inputs {
			got, err := generated(first, in)
			if want, _ := hand(second, in); got != want || err != nil {
				t.Fatalf("%+v: generated code gives %+v, %v; by hand it is %+v", in, got, err, want)
			}
		}
	}
}

// seeded returns the same dice each time, as one package's Roller.
func seeded[Roller any]() Roller { return any(rand.New(rand.NewPCG(2, 0))).(Roller) }

var sink int

// BenchmarkLookup looks up a named row and a number in each round. It counts to b.N, as b.Loop would hinder inlining.
func BenchmarkLookup(b *testing.B) {
	inputs := attacks()
	b.Run("generated", func(b *testing.B) {
		b.ReportAllocs()
		sum := 0
		for i := range b.N {
			in := &inputs[uint8(i)]
			row, _ := blackmoor.LookupAttribute(in.Strength)
			sum += blackmoor.LookupArmor(in.Armor).Move + row.Carry
		}
		sink = sum
	})
	b.Run("hand", func(b *testing.B) {
		b.ReportAllocs()
		sum := 0
		for i := range b.N {
			in := &inputs[uint8(i)]
			row, _ := handLookupAttribute(in.Strength)
			sum += handMove(in.Armor) + row.carry
		}
		sink = sum
	})
}

func BenchmarkProcedure(b *testing.B) {
	sideBySide(b, attacks(), blackmoor.MeleeAttack, handMeleeAttack)
}

// sideBySide times the two by turns, both on the same new dice in each turn. It reports medians, which a busy machine does not move.
func sideBySide[Roller, In, Result any](b *testing.B, inputs [256]In, generated, hand func(Roller, In) (Result, error)) {
	source := rand.NewPCG(0, 0)
	r, times := any(rand.New(source)).(Roller), [2][]float64{}
	for turn := uint64(0); b.Loop(); turn++ {
		for side, rule := range [...]func(Roller, In) (Result, error){generated, hand} {
			source.Seed(turn, 0)
			start := time.Now()
			for i := range inputs {
				rule(r, inputs[i])
			}
			times[side] = append(times[side], float64(time.Since(start))/float64(len(inputs)))
		}
	}
	median := func(side int) float64 { return slices.Sorted(slices.Values(times[side]))[len(times[side])/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(0), "generated-ns")
	b.ReportMetric(median(1), "hand-ns")
	b.ReportMetric(median(0)/median(1), "times")
}
