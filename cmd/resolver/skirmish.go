package main

import (
	"errors"

	"github.com/tablec/tablec/output/skirmish"
)

func skirmishCommands() []command {
	return []command{
		{"skirmish", "attack", "Make one attack in a dungeon skirmish", "--needed 14 --stance offensive --charging", "damage", declareSkirmishAttack},
		{"skirmish", "shoot", "Shoot into a melee", "--needed 14 --bonus 1", "", declareSkirmishShot},
	}
}

func declareNeeded(o *options, needed *int) {
	o.number(needed, "needed", "the number to hit, from your D&D's attack table")
	o.require()
}

func declareSkirmishAttack(o *options) scene {
	in := skirmish.NewAttackInput(0)
	declareNeeded(o, &in.Needed)
	o.value("damage", "DICE", withDefault("the weapon's damage", in.WeaponDamage), func(text string) (err error) {
		in.WeaponDamage, err = skirmish.ParseDice(text)
		if err != nil {
			return errors.New("write dice like d8 or 2d4+1")
		}
		return nil
	})
	choice(o, &in.Stance, skirmish.AllStance(), skirmish.ParseStance, "stance", "the attacker's stance")
	choice(o, &in.TargetStance, skirmish.AllStance(), skirmish.ParseStance, "target-stance", "the target's stance")
	o.toggle(&in.Charging, "charging", "the attacker charges")
	o.toggle(&in.Flanking, "flanking", "the attacker flanks")
	o.toggle(&in.TargetCharged, "target-charged", "the target itself charged")
	o.toggle(&in.TargetBreaking, "target-breaking", "the target tries to break the line")
	return func(p *play) (outcome, error) {
		p.say("The attacker (%s%s%s) needs %d, before modifiers, against the target (%s%s%s).",
			lower(in.Stance), wordsIf(in.Charging, ", charging"), wordsIf(in.Flanking, ", flanking"), in.Needed,
			lower(in.TargetStance), wordsIf(in.TargetCharged, ", charging"), wordsIf(in.TargetBreaking, ", breaking the line"))
		if p.wantsOdds {
			return outcome{}, p.weigh(callOf("attack", in)+".damage", damageNamed)
		}
		attack, err := skirmish.ObserveAttack(p.quietDice, in, func(step skirmish.ObservedStep) { showDice(p, step.ID, step.Dice) })
		switch {
		case attack.Hit:
			p.say("The attack hits for %d.", attack.Damage)
			return outcome{label: "Hit", amount: attack.Damage}, err
		case !skirmish.LookupStance(in.Stance).Attacks:
			p.say("In that stance a figure makes no attack.")
			return outcome{label: "No attack"}, err
		}
		p.say("The attack misses.")
		return outcome{label: "Miss"}, err
	}
}

func declareSkirmishShot(o *options) scene {
	in := skirmish.NewShootIntoMeleeInput(0)
	declareNeeded(o, &in.Needed)
	o.number(&in.Bonus, "bonus", "the shooter's bonus to hit")
	return func(p *play) (outcome, error) {
		p.say("A shot into the melee at %+d, needing %d.", in.Bonus, in.Needed)
		if p.wantsOdds {
			return outcome{}, p.weigh(callOf("shoot_into_melee", in)+".result", func(id string) string {
				shot, _ := skirmish.ParseShot(id)
				return shot.String()
			})
		}
		shot, err := skirmish.ShootIntoMelee(p.dice, in)
		switch shot.Result {
		case skirmish.ShotHit:
			p.say("It hits the target.")
		case skirmish.ShotHitsAlly:
			p.say("It hits the ally nearest the target.")
		default:
			p.say("It misses.")
		}
		return outcome{label: shot.Result.String()}, err
	}
}
