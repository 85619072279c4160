package golang_test

import (
	"errors"
	"math/rand/v2"
	"testing"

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
	generated, hand := rand.New(rand.NewPCG(2, 0)), rand.New(rand.NewPCG(2, 0))
	for range 40 {
		for _, in := range attacks() {
			got, err := blackmoor.MeleeAttack(generated, in)
			if want, _ := handMeleeAttack(hand, in); got != want || err != nil {
				t.Fatalf("%+v: generated code gives %+v, %v; by hand it is %+v", in, got, err, want)
			}
			row, _ := blackmoor.LookupAttribute(in.Strength)
			if want, _ := handLookupAttribute(in.Strength); row.Carry != want.carry || blackmoor.LookupArmor(in.Armor).Move != handMove(in.Armor) {
				t.Fatalf("%+v: the lookups differ", in)
			}
		}
	}
}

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
	inputs := attacks()
	run := func(name string, attack func(blackmoor.Roller, blackmoor.MeleeAttackInput) (blackmoor.MeleeAttackResult, error)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			r := rand.New(rand.NewPCG(3, 0))
			for i := range b.N {
				result, _ := attack(r, inputs[uint8(i)])
				sink += result.Damage
			}
		})
	}
	run("generated", blackmoor.MeleeAttack)
	run("hand", handMeleeAttack)
}
