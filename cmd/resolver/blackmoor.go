package main

import (
	"fmt"
	"strings"

	"github.com/tablec/tablec/output/blackmoor"
)

func blackmoorCommands() []command {
	return []command{
		{"blackmoor", "duel", "Fight a Blackmoor duel to the end",
			"--a-name Aldo --a-armor chainmail --a-level 3 --b-name Orc --b-armor leather_shield --b-level 2 --b-npc", "rounds", declareDuel},
		{"blackmoor", "attack", "Strike one blow in melee", "--proficiency 9 --armor chainmail --locations", "damage", declareBlow},
		{"blackmoor", "shoot", "Shoot one missile", "--proficiency 8 --weapon longbow --yards 60 --armor plate", "damage", declareShot},
	}
}

func declareBlow(o *options) scene {
	in := blackmoor.NewMeleeAttackInput(0, 0)
	behind := declareTarget(o, &in.Proficiency, &in.Armor, &in.WeaponBonus, &in.ArmorBonus, &in.Locations)
	o.number(&in.Strength, "strength", "the attacker's Strength")
	choice(o, &in.Size, blackmoor.AllFoeSize(), blackmoor.ParseFoeSize, "size", "the foe's size, beside the attacker's")
	o.toggle(&in.Exhausted, "exhausted", "the attacker has no Health left")
	o.toggle(&in.Swamp, "swamp", "the attacker is in a swamp")
	o.toggle(&in.Tree, "tree", "the foe is behind a tree")
	o.toggle(&in.Wall, "wall", "the attacker fights from a low wall")
	return func(p *play) (outcome, error) {
		in.Frontal = !*behind
		p.say("Proficiency %d strikes at %s.", in.Proficiency, describeTarget(in.Armor, in.Frontal))
		if p.wantsOdds {
			return outcome{}, p.weigh(callOf("melee_attack", in)+".damage", damageNamed)
		}
		blow, err := blackmoor.ObserveMeleeAttack(p.quietDice, in, blackmoorDice(p))
		return tellAttack(p, "blow", blow), err
	}
}

func declareShot(o *options) scene {
	in := blackmoor.NewMissileAttackInput(0, 0, 0, 0)
	choice(o, &in.Weapon, blackmoor.AllMissileWeapon(), blackmoor.ParseMissileWeapon, "weapon", "what shoots")
	o.require()
	o.number(&in.Yards, "yards", "how far off the target is")
	o.require()
	behind := declareTarget(o, &in.Proficiency, &in.Armor, &in.WeaponBonus, &in.ArmorBonus, &in.Locations)
	o.number(&in.ArrowBonus, "arrow-bonus", "the plus of an enchanted arrow")
	choice(o, &in.Size, blackmoor.AllTargetSize(), blackmoor.ParseTargetSize, "size", "the target's size")
	o.toggle(&in.Unfavorable, "unfavorable", "wind, rain, part cover and the like")
	o.toggle(&in.Swamp, "swamp", "the shooter is in a swamp")
	o.toggle(&in.Wall, "wall", "the shooter is on a low wall")
	o.toggle(&in.OutOfSlit, "out-of-slit", "shoot out of an arrow slit")
	o.toggle(&in.IntoSlit, "into-slit", "shoot into an arrow slit")
	return func(p *play) (outcome, error) {
		in.Frontal = !*behind
		p.say("%s, proficiency %d, shoots %s at %s.", in.Weapon, in.Proficiency, count(in.Yards, "yard"), describeTarget(in.Armor, in.Frontal))
		if p.wantsOdds {
			return outcome{}, p.weigh(callOf("missile_attack", in)+".damage", damageNamed)
		}
		shot, err := blackmoor.ObserveMissileAttack(p.quietDice, in, blackmoorDice(p))
		if reach := blackmoor.LookupMissileWeapon(in.Weapon).Long; in.Yards > reach && !shot.Hit {
			p.say("The shot falls short: the weapon carries %s.", count(reach, "yard"))
			return outcome{label: "Out of range"}, err
		}
		return tellAttack(p, "shot", blackmoor.MeleeAttackResult(shot)), err
	}
}

// blackmoorDice returns an observer that shows the dice, or nil if they are not wanted.
func blackmoorDice(p *play) func(blackmoor.ObservedStep) {
	if !p.showsDice {
		return nil
	}
	return func(step blackmoor.ObservedStep) { showDice(p, step.ID, step.Dice) }
}

// declareTarget declares the flags that a blow and a shot share.
func declareTarget(o *options, proficiency *int, armor *blackmoor.Armor, weaponBonus, armorBonus *int, locations *bool) (behind *bool) {
	o.number(proficiency, "proficiency", "the attacker's score with the weapon")
	o.require()
	choice(o, armor, blackmoor.AllArmor(), blackmoor.ParseArmor, "armor", "what the target wears")
	o.require()
	behind = new(bool)
	o.toggle(behind, "behind", "attack from the side or rear, past any shield")
	o.toggle(locations, "locations", "roll for hit location")
	o.number(weaponBonus, "weapon-bonus", "the plus of an enchanted weapon")
	o.number(armorBonus, "armor-bonus", "the plus of enchanted armor")
	return behind
}

func describeTarget(armor blackmoor.Armor, frontal bool) string {
	if frontal {
		return describeArmor(armor)
	}
	return describeArmor(armor) + ", from behind"
}

func describeArmor(armor blackmoor.Armor) string {
	return fmt.Sprintf("%s (AC %d)", armor, blackmoor.LookupArmor(armor).AC)
}

func tellAttack(p *play, what string, attack blackmoor.MeleeAttackResult) outcome {
	p.say("The %s %s.", what, describeAttack(attack))
	switch {
	case attack.Wounded:
		return outcome{label: "Wound", amount: attack.Damage}
	case attack.Hit:
		return outcome{label: "Hit, but no wound"}
	}
	return outcome{label: "Miss"}
}

// describeAttack gives the words that follow an attacker's name.
func describeAttack(attack blackmoor.MeleeAttackResult) string {
	spot, located := blackmoor.LookupHitLocation(attack.Location)
	switch {
	case !attack.Hit:
		return "misses"
	case !attack.Wounded:
		return "hits, but does not wound"
	case located && !spot.Damage.Valid && attack.Damage == 0:
		return fmt.Sprintf("rolls %s twice, for no damage (%s)", spot.Location, spot.Covers)
	case located && !spot.Damage.Valid:
		effect, _, _ := strings.Cut(spot.Covers, ";") // the rest is the second roll, which is made already
		return fmt.Sprintf("wounds for %d (%s: %s)", attack.Damage, spot.Location, effect)
	case located:
		return fmt.Sprintf("wounds for %d (%s)", attack.Damage, spot.Location)
	}
	return fmt.Sprintf("wounds for %d", attack.Damage)
}
