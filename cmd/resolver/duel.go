package main

import (
	"cmp"

	"github.com/tablec/tablec/output/blackmoor"
)

// duelRules are the rules that a duel may go without.
type duelRules struct{ noLocations, noFatigue, noMorale bool }

// duel is a Blackmoor fight between two figures, face to face.
type duel struct {
	*play
	duelRules
	a, b *duelist
	end  outcome // who won and how, once it is over
}

func declareDuel(o *options) scene {
	a, b := declareDuelist(o, "A"), declareDuelist(o, "B")
	var rules duelRules
	o.toggle(&rules.noLocations, "no-locations", "play without hit locations")
	o.toggle(&rules.noFatigue, "no-fatigue", "play without fatigue")
	o.toggle(&rules.noMorale, "no-morale", "fight to the death")
	return func(p *play) (outcome, error) {
		first, errA := a.enter(p, o)
		second, errB := b.enter(p, o)
		if err := cmp.Or(checkNames(a.name, b.name), errA, errB); err != nil {
			return outcome{}, err
		}
		return (&duel{play: p, duelRules: rules, a: first, b: second}).fight()
	}
}

func (d *duel) fight() (outcome, error) {
	for round := 1; round <= patience; round++ {
		d.say("\nRound %d", round)
		if err := d.round(); err != nil {
			return outcome{}, err
		}
		if d.isOver() {
			d.say("\n%s: %s.", d.end.label, d.end.detail)
			d.end.amount = round
			return d.end, nil
		}
	}
	d.say("\nNeither has won after %s.", count(patience, "round"))
	return outcome{label: "Neither wins", amount: patience}, nil
}

func (d *duel) isOver() bool { return d.end.label != "" }

func (d *duel) lose(who *duelist, how string) {
	d.end = outcome{label: d.foeOf(who).name + " wins", detail: who.name + " " + how}
}

func (d *duel) round() error {
	if d.a.movesBack > 0 || d.b.movesBack > 0 {
		d.rest(d.a)
		d.rest(d.b)
		return nil
	}
	first, second, err := d.order()
	if err != nil {
		return err
	}
	// Extra attacks go the other way: monsters and NPCs first.
	firstExtra, secondExtra := first, second
	if first.npc != second.npc {
		firstExtra, secondExtra = second, first
	}
	for _, step := range []struct {
		act func(*duelist) error
		who *duelist
	}{
		{d.blow, first}, {d.blow, second},
		{d.extraAttack, firstExtra}, {d.extraAttack, secondExtra},
		{d.endTurn, first}, {d.endTurn, second},
		{d.testMorale, first}, {d.testMorale, second},
	} {
		if err := step.act(step.who); err != nil || d.isOver() {
			return err
		}
	}
	return nil
}

// order has a player strike before an NPC, and two alike dice off.
func (d *duel) order() (first, second *duelist, err error) {
	aFirst := d.b.npc
	if d.a.npc == d.b.npc {
		var off blackmoor.DiceOffResult
		for tries := 0; off.Lead == 0 && err == nil && tries < patience; tries++ {
			off, err = blackmoor.DiceOff(d.dice, blackmoor.NewDiceOffInput())
		}
		aFirst = off.Lead >= 0
	}
	if aFirst {
		return d.a, d.b, err
	}
	return d.b, d.a, err
}

func (d *duel) foeOf(who *duelist) *duelist {
	if who == d.a {
		return d.b
	}
	return d.a
}

func (d *duel) blow(who *duelist) error {
	if who.stunned {
		d.say("  %s loses the turn.", who.name)
		return nil
	}
	return d.strike(who, who.name)
}

func (d *duel) extraAttack(who *duelist) error {
	if !who.dagger || who.stunned {
		return nil
	}
	extra, err := blackmoor.ExtraAttack(d.dice, blackmoor.NewExtraAttackInput())
	if err != nil || !extra.Granted {
		return err
	}
	return d.strike(who, who.name+"'s dagger")
}

func (d *duel) strike(who *duelist, subject string) error {
	foe := d.foeOf(who)
	in := who.blowAt(foe)
	in.Locations = !d.noLocations
	blow, err := blackmoor.MeleeAttack(d.dice, in)
	if err != nil {
		return err
	}
	spot, _ := blackmoor.LookupHitLocation(blow.Location)
	switch {
	case !blow.Wounded:
		d.say("  %s %s.", subject, describeAttack(blow))
	case foe.helm && spot.Location == blackmoor.HitLocationLocationBrains:
		foe.helm = false
		d.say("  %s hits the head, but %s's helm absorbs the blow.", subject, foe.name)
	default:
		foe.htk -= blow.Damage
		d.say("  %s %s. %s has %d of %d HTK.", subject, describeAttack(blow), foe.name, max(foe.htk, 0), foe.fullHTK)
	}
	if foe.slain() {
		d.lose(foe, "is slain")
	}
	return nil
}

func (d *duel) endTurn(who *duelist) error {
	who.stunned = false
	d.tire(who, blackmoor.FatigueInMelee)
	return nil
}

// rest spends a round out of reach, because one of the two is falling back.
func (d *duel) rest(who *duelist) {
	who.stunned = false
	if who.movesBack == 0 {
		d.say("  %s stands and waits.", who.name)
		d.tire(who, blackmoor.FatigueStandingStill)
		return
	}
	who.movesBack--
	d.say("  %s gives ground.", who.name)
	d.tire(who, blackmoor.FatigueOnlyMoving)
}

func (d *duel) tire(who *duelist, activity blackmoor.Fatigue) {
	if d.noFatigue {
		return
	}
	was := who.exhausted()
	who.health = min(max(who.health+blackmoor.LookupFatigue(activity).Health, 0), who.fullHealth)
	switch {
	case who.exhausted() && !was:
		d.say("  %s has no Health left, and not every blow will be delivered.", who.name)
	case was && !who.exhausted():
		d.say("  %s gets some breath back: Health %d.", who.name, who.health)
	}
}

// testMorale tests once, at the end of the round in which a figure's wounds call for it.
func (d *duel) testMorale(who *duelist) error {
	if d.noMorale || who.tested {
		return nil
	}
	test, err := blackmoor.MoraleDue(d.dice, blackmoor.NewMoraleDueInput(who.fullHTK, who.fullHTK-who.htk))
	if err != nil || !test.Due {
		return err
	}
	who.tested = true
	morale, err := blackmoor.Morale(d.dice, blackmoor.MoraleInput{Modifier: who.morale})
	if morale.Passed {
		d.say("  %s tests morale, and stands.", who.name)
	} else if err == nil {
		d.breakMorale(who)
	}
	return err
}

func (d *duel) breakMorale(who *duelist) {
	failure := blackmoor.RollMoraleFailure(d.dice)
	switch moves, fallsBack := failure.Moves.Get(); {
	case fallsBack:
		who.movesBack = moves
		d.say("  %s fails morale: %s %s.", who.name, lower(failure.Result), count(moves, "move"))
		return
	case failure.Result == blackmoor.MoraleFailureResultLosesATurn:
		who.stunned = true
	default:
		d.lose(who, "flees")
	}
	d.say("  %s fails morale: %s.", who.name, lower(failure.Result))
}
