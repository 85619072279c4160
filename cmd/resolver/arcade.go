package main

import (
	"fmt"

	"github.com/tablec/tablec/output/arcade"
)

func arcadeCommands() []command {
	return []command{
		{"arcade", "attack", "Roll attack dice against defense dice", "--attack-dice 4 --defense-dice 2 --magic-weapon", "damage", declareArcadeAttack},
	}
}

func declareArcadeAttack(o *options) scene {
	in := arcade.NewAttackInput(0, 0)
	o.number(&in.AttackDice, "attack-dice", "the attacker's MAR or RAR")
	o.require()
	o.number(&in.DefenseDice, "defense-dice", "the defender's MDR or RDR")
	o.require()
	o.toggle(&in.MagicWeapon, "magic-weapon", "the attacker's Symbols hit")
	o.toggle(&in.MagicArmor, "magic-armor", "the defender's Symbols save")
	o.toggle(&in.CanJam, "can-jam", "the attacker's Symbols jam the weapon")
	return func(p *play) (outcome, error) {
		p.say("The attacker rolls %s%s; the defender rolls %s%s.", count(in.AttackDice, "die"), wordsIf(in.MagicWeapon, " with a magic weapon"),
			count(in.DefenseDice, "die"), wordsIf(in.MagicArmor, " in magic armor"))
		if p.wantsOdds {
			return outcome{}, p.weigh(callOf("attack", in)+".damage", damageNamed)
		}
		attack, err := arcade.Attack(p.dice, in)
		label := fmt.Sprint(attack.Damage, " damage", wordsIf(attack.Jammed, ", and the weapon jams"))
		p.say("The attack does %s.", label)
		return outcome{label: label, amount: attack.Damage}, err
	}
}
