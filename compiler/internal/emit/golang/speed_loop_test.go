package golang_test

import (
	"math/rand/v2"
	"testing"

	"github.com/tablec/tablec/compiler/internal/emit/golang/testdata/small"
	"github.com/tablec/tablec/output/blackmoor"
)

// handFight is small.Fight as a programmer would type it.
func handFight(r small.Roller, in small.FightInput) (result small.FightResult, err error) {
	for _, f := range [...]*small.Fighter{&in.Knight, &in.Ogre} {
		if f.Hits < 1 || f.Hits > 100 || f.Needs < 2 || f.Needs > 20 {
			return result, errHandInput
		}
	}
	mine, theirs := in.Knight.Hits, in.Ogre.Hits
	for ; mine > 0 && theirs > 0; result.Rounds++ {
		if r.IntN(20)+1 >= in.Knight.Needs {
			theirs -= r.IntN(8) + 3
		}
		if theirs > 0 && r.IntN(20)+1 >= in.Ogre.Needs {
			mine -= r.IntN(6) + 2
		}
	}
	result.Won = theirs <= 0
	return result, nil
}

// handDuelist is a figure in handDuel, which is blackmoor.Duel as a programmer would type it.
type handDuelist struct {
	*blackmoor.Figure
	htk, health, retreat      int
	helm, tested, dazed, fled bool
}

func (d *handDuelist) out() bool { return d.htk <= 0 || d.fled }

func (d *handDuelist) isValid() bool {
	return d.Proficiency >= 2 && d.Proficiency <= 20 && d.Armor.IsValid() && d.HTK >= 1 && d.Strength >= 2 && d.Strength <= 12 &&
		d.Health >= 2 && d.Health <= 12 && d.WeaponBonus >= -5 && d.WeaponBonus <= 10 && d.ArmorBonus >= 0 && d.ArmorBonus <= 10 &&
		d.Morale >= -2 && d.Morale <= 2
}

func (d *handDuelist) strike(r blackmoor.Roller, foe *handDuelist, locations, dagger bool) {
	if d.out() || foe.out() || d.dazed || dagger && (!d.Dagger || r.IntN(2) > 0) {
		return
	}
	blow, _ := handMeleeAttack(r, blackmoor.MeleeAttackInput{
		Proficiency: d.Proficiency, Armor: foe.Armor, Frontal: true, WeaponBonus: d.WeaponBonus, ArmorBonus: foe.ArmorBonus,
		Strength: d.Strength, Locations: locations, Exhausted: d.health == 0, Size: blackmoor.FoeSizeSimilar})
	if foe.helm && blow.Location == 5 {
		foe.helm = false
	} else {
		foe.htk -= blow.Damage
	}
}

func (d *handDuelist) breathe(apart, fatigue bool) {
	change := -2
	if d.retreat > 0 {
		change, d.retreat = 1, d.retreat-1
	} else if apart {
		change = 2
	}
	if fatigue {
		d.health = min(max(d.health+change, 0), d.Health)
	}
	d.dazed = false
}

func (d *handDuelist) testMorale(r blackmoor.Roller, foe *handDuelist) {
	if d.out() || foe.out() || d.tested || 3*(d.HTK-d.htk) < d.HTK {
		return
	}
	d.tested = true
	if r.IntN(6)+r.IntN(6)+2+d.Morale >= 7 {
		return
	}
	switch face := r.IntN(6) + 1; {
	case face <= 2:
		d.fled = true
	case face <= 4:
		d.retreat = face - 2
	default:
		d.dazed = true
	}
}

func handDuel(r blackmoor.Roller, in blackmoor.DuelInput) (result blackmoor.DuelResult, err error) {
	a := &handDuelist{Figure: &in.A, htk: in.A.HTK, health: in.A.Health, helm: in.A.Helm}
	b := &handDuelist{Figure: &in.B, htk: in.B.HTK, health: in.B.Health, helm: in.B.Helm}
	if !a.isValid() || !b.isValid() {
		return result, errHandInput
	}
	for ; !a.out() && !b.out(); result.Rounds++ {
		first, second, apart := a, b, a.retreat > 0 || b.retreat > 0
		if !apart {
			lead := 0
			for a.NPC == b.NPC && lead == 0 {
				lead = r.IntN(6)
				lead -= r.IntN(6)
			}
			if lead < 0 || a.NPC && !b.NPC {
				first, second = b, a
			}
			first.strike(r, second, in.Locations, false)
			second.strike(r, first, in.Locations, false)
			early, late := first, second
			if a.NPC != b.NPC {
				early, late = late, early
			}
			early.strike(r, late, in.Locations, true)
			late.strike(r, early, in.Locations, true)
		}
		a.breathe(apart, in.Fatigue)
		b.breathe(apart, in.Fatigue)
		if in.Morale {
			first.testMorale(r, second)
			second.testMorale(r, first)
		}
	}
	result.Winner, result.Fled = blackmoor.DuelWinnerA, a.fled || b.fled
	if a.out() {
		result.Winner = blackmoor.DuelWinnerB
	}
	return result, nil
}

func fights() (inputs [256]small.FightInput) {
	r := rand.New(rand.NewPCG(1, 0))
	fighter := func() small.Fighter { return small.Fighter{Hits: 10 + r.IntN(21), Needs: 8 + r.IntN(8)} }
	for i := range inputs {
		inputs[i] = small.NewFightInput(fighter(), fighter())
	}
	return inputs
}

func duels() (inputs [256]blackmoor.DuelInput) {
	r := rand.New(rand.NewPCG(1, 0))
	figure := func() blackmoor.Figure {
		f := blackmoor.NewFigure(5+r.IntN(6), pick(r, blackmoor.AllArmor()), 1+r.IntN(20))
		f.Strength, f.Health, f.Morale = 2+r.IntN(11), 2+r.IntN(11), r.IntN(5)-2
		f.NPC, f.Helm, f.Dagger = r.IntN(3) == 0, r.IntN(3) == 0, r.IntN(4) == 0
		return f
	}
	for i := range inputs {
		inputs[i] = blackmoor.NewDuelInput(figure(), figure())
	}
	return inputs
}

func TestHandWrittenLoopsAreTheGeneratedOnes(t *testing.T) {
	wantAlike(t, fights(), small.Fight, handFight)
	wantAlike(t, duels(), blackmoor.Duel, handDuel)
}

func BenchmarkLoop(b *testing.B) { sideBySide(b, fights(), small.Fight, handFight) }

func BenchmarkDuel(b *testing.B) { sideBySide(b, duels(), blackmoor.Duel, handDuel) }
