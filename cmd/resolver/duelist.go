package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/tablec/tablec/output/blackmoor"
)

// duelist is a figure in a Blackmoor duel. The flags fill one in, and each duel plays with a copy.
type duelist struct {
	prefix, name                  string
	armor                         blackmoor.Armor
	proficiency, strength, health int
	level, htk                    int
	weaponBonus, armorBonus       int
	morale                        int
	npc, civilian, helm, dagger   bool

	fullHealth, fullHTK int
	tested              bool // has tested morale
	stunned             bool // loses the next turn
	movesBack           int  // rounds still to spend falling back
}

func declareDuelist(o *options, name string) *duelist {
	const rolled = " (default: rolled)"
	d := &duelist{prefix: strings.ToLower(name) + "-", name: name, armor: blackmoor.ArmorUnarmored, level: 1}
	o.text(&d.name, d.prefix+"name", "what to call "+name)
	choice(o, &d.armor, blackmoor.AllArmor(), blackmoor.ParseArmor, d.prefix+"armor", "what "+name+" wears")
	o.number(&d.proficiency, d.prefix+"proficiency", "score with the weapon"+rolled)
	o.number(&d.strength, d.prefix+"strength", "Strength"+rolled)
	o.number(&d.health, d.prefix+"health", "Health, which fatigue drains"+rolled)
	o.number(&d.htk, d.prefix+"htk", "hits to kill"+rolled)
	o.number(&d.level, d.prefix+"level", "levels to roll hits to kill for")
	o.toggle(&d.civilian, d.prefix+"civilian", "is no warrior, and rolls fewer hits to kill")
	o.toggle(&d.npc, d.prefix+"npc", "is a monster or NPC, and strikes after a player")
	o.toggle(&d.helm, d.prefix+"helm", "wears a helm, which absorbs one blow to the brains")
	o.toggle(&d.dagger, d.prefix+"dagger", "has a dagger too, for a chance of an extra attack")
	o.number(&d.weaponBonus, d.prefix+"weapon-bonus", "the plus of an enchanted weapon")
	o.number(&d.armorBonus, d.prefix+"armor-bonus", "the plus of enchanted armor")
	o.number(&d.morale, d.prefix+"morale", "modifier to morale")
	return d
}

// enter returns a fresh copy, with all that the flags left open rolled.
func (d duelist) enter(p *play, o *options) (*duelist, error) {
	if err := cmp.Or(d.rollScores(p, o), d.rollHTK(p, o), d.check()); err != nil {
		return nil, fmt.Errorf("%s: %w", d.name, err)
	}
	d.fullHealth, d.fullHTK = d.health, d.htk
	p.say("%s: %s, proficiency %d, Strength %d, Health %d, %d HTK.", d.name, describeArmor(d.armor), d.proficiency, d.strength, d.health, d.htk)
	return &d, nil
}

func (d *duelist) rollScores(p *play, o *options) error {
	for _, score := range []struct {
		flag  string
		value *int
	}{{"proficiency", &d.proficiency}, {"strength", &d.strength}, {"health", &d.health}} {
		if o.given(d.prefix + score.flag) {
			continue
		}
		rolled, err := blackmoor.NewScore(p.dice, blackmoor.NewNewScoreInput())
		if err != nil {
			return err
		}
		*score.value = rolled.Score
	}
	return nil
}

func (d *duelist) rollHTK(p *play, o *options) error {
	switch {
	case o.given(d.prefix+"htk") && d.htk < 1:
		return fmt.Errorf("--%shtk must be 1 or more", d.prefix)
	case o.given(d.prefix + "htk"):
		return nil
	case d.level < 1 || d.level > patience:
		return fmt.Errorf("--%slevel must be from 1 to %d", d.prefix, patience)
	}
	for range d.level {
		gained, err := blackmoor.HitsGained(p.dice, blackmoor.NewHitsGainedInput(!d.civilian, d.health))
		if err != nil {
			return err
		}
		d.htk += gained.Hits
	}
	return nil
}

// check has the rules judge every score now, on spare dice, and not only in a duel that happens to use it.
func (d *duelist) check() error {
	spare := rand.New(&rand.PCG{})
	_, health := blackmoor.HitsGained(spare, blackmoor.NewHitsGainedInput(!d.civilian, d.health))
	_, blow := blackmoor.MeleeAttack(spare, d.blowAt(d))
	_, morale := blackmoor.Morale(spare, blackmoor.MoraleInput{Modifier: d.morale})
	return cmp.Or(health, blow, morale)
}

func (d *duelist) blowAt(foe *duelist) blackmoor.MeleeAttackInput {
	in := blackmoor.NewMeleeAttackInput(d.proficiency, foe.armor)
	in.Strength, in.WeaponBonus, in.ArmorBonus, in.Exhausted = d.strength, d.weaponBonus, foe.armorBonus, d.exhausted()
	return in
}

func (d *duelist) exhausted() bool { return d.health <= 0 }

func (d *duelist) slain() bool { return d.htk <= 0 }
