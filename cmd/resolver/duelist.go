package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tablec/tablec/output/blackmoor"
)

// duelist is a figure in a Blackmoor duel. The flags fill one in, and each duel plays with a copy.
type duelist struct {
	blackmoor.Figure
	prefix, name string
	level        int
	civilian     bool
	now          blackmoor.DuelCondition
}

func declareDuelist(o *options, name string) *duelist {
	const rolled = " (default: rolled)"
	d := &duelist{Figure: blackmoor.Figure{Armor: blackmoor.ArmorUnarmored}, prefix: strings.ToLower(name) + "-", name: name, level: 1}
	o.text(&d.name, d.prefix+"name", "what to call "+name)
	choice(o, &d.Armor, blackmoor.AllArmor(), blackmoor.ParseArmor, d.prefix+"armor", "what "+name+" wears")
	o.number(&d.Proficiency, d.prefix+"proficiency", "score with the weapon"+rolled)
	o.number(&d.Strength, d.prefix+"strength", "Strength"+rolled)
	o.number(&d.Health, d.prefix+"health", "Health, which fatigue drains"+rolled)
	o.number(&d.HTK, d.prefix+"htk", "hits to kill"+rolled)
	o.number(&d.level, d.prefix+"level", "levels to roll hits to kill for")
	o.toggle(&d.civilian, d.prefix+"civilian", "is no warrior, and rolls fewer hits to kill")
	o.toggle(&d.NPC, d.prefix+"npc", "is a monster or NPC, and strikes after a player")
	o.toggle(&d.Helm, d.prefix+"helm", "wears a helm, which absorbs one blow to the brains")
	o.toggle(&d.Dagger, d.prefix+"dagger", "has a dagger too, for a chance of an extra attack")
	o.number(&d.WeaponBonus, d.prefix+"weapon-bonus", "the plus of an enchanted weapon")
	o.number(&d.ArmorBonus, d.prefix+"armor-bonus", "the plus of enchanted armor")
	o.number(&d.Morale, d.prefix+"morale", "modifier to morale")
	return d
}

// enter returns a fresh copy, with all that the flags left open rolled.
func (d duelist) enter(p *play, o *options) (*duelist, error) {
	if err := cmp.Or(d.rollScores(p, o), d.rollHTK(p, o), d.check()); err != nil {
		return nil, fmt.Errorf("%s: %w", d.name, err)
	}
	p.say("%s: %s, proficiency %d, Strength %d, Health %d, %d HTK.", d.name, describeArmor(d.Armor), d.Proficiency, d.Strength, d.Health, d.HTK)
	return &d, nil
}

func (d *duelist) rollScores(p *play, o *options) error {
	for _, score := range []struct {
		flag  string
		value *int
	}{{"proficiency", &d.Proficiency}, {"strength", &d.Strength}, {"health", &d.Health}} {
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
	case o.given(d.prefix+"htk") && d.HTK < 1:
		return fmt.Errorf("--%shtk must be 1 or more", d.prefix)
	case o.given(d.prefix + "htk"):
		return nil
	case d.level < 1 || d.level > patience:
		return fmt.Errorf("--%slevel must be from 1 to %d", d.prefix, patience)
	}
	for range d.level {
		gained, err := blackmoor.HitsGained(p.dice, blackmoor.NewHitsGainedInput(!d.civilian, d.Health))
		if err != nil {
			return err
		}
		d.HTK += gained.Hits
	}
	return nil
}

// check has the rules judge the figure by itself, so that an error can name it.
func (d *duelist) check() error {
	_, err := blackmoor.DuelThreat(nil, blackmoor.NewDuelThreatInput(d.Figure, d.Figure))
	return err
}
