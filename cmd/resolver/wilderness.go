package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tablec/tablec/output/wilderness"
)

func wildernessCommands() []command {
	return []command{
		{"wilderness", "encounter", "Set up a wilderness encounter, and draw its map", "--hexes 3 --monster-hd 4", "distance in inches", declareEncounter},
		{"wilderness", "attack", "Find the dice and troop types of an attack",
			"--class fighter --ac 5 --dice 2 --situation flanking,higher_elevation", "", declareWildernessAttack},
	}
}

func declareWildernessAttack(o *options) scene {
	var class wilderness.Attack
	var ac int
	in := wilderness.NewMeleeDiceInput(1)
	choice(o, &class, wilderness.AllAttack(), wilderness.ParseAttack, "class", "the attacker's class")
	o.require()
	o.number(&ac, "ac", "the defender's armor class")
	o.require()
	o.number(&in.Base, "dice", "the attacker's dice before the situation")
	choices(o, &in.Situation, wilderness.AllSituation(), wilderness.ParseSituation, "situation", "what applies")
	return func(p *play) (outcome, error) {
		defense, found := wilderness.LookupDefense(ac)
		if !found {
			return outcome{}, fmt.Errorf("the rules have no troop type for AC %d", ac)
		}
		melee, err := wilderness.MeleeDice(p.dice, in)
		p.say("The %s attacks as %s; AC %d defends as %s.", lower(class), wilderness.LookupAttack(class).Troop, ac, defense.Troop)
		for _, situation := range in.Situation {
			p.say("  %s: %+d", situation, wilderness.LookupSituation(situation).Modifier)
		}
		p.say("Roll %s on Chainmail's combat table.", count(melee.Dice, "die"))
		return outcome{label: count(melee.Dice, "die")}, err
	}
}

// The sides of an encounter.
const (
	party    = "party"
	monsters = "monsters"
)

// encounter is what the flags say of a wilderness encounter.
type encounter struct {
	*options
	hexes, monsterHD int
	surprised        string // party, monsters or ""
	spot             square // that the party would pick
}

func declareEncounter(o *options) scene {
	e := &encounter{options: o}
	o.value("surprised", "SIDE", "the side that is surprised, if one is: party or monsters", func(side string) error {
		e.surprised = strings.ToLower(side)
		if e.surprised != party && e.surprised != monsters {
			return errors.New("choose party or monsters")
		}
		return nil
	})
	o.value("party", "X,Y", "the square that the party picks, unless it is surprised", func(text string) error {
		if _, err := fmt.Sscanf(text+"\n", "%d,%d\n", &e.spot.x, &e.spot.y); err != nil || !e.spot.onGrid() {
			return fmt.Errorf("give two numbers from 1 to %d, as in 4,20", gridSide())
		}
		return nil
	})
	o.number(&e.hexes, "hexes", "hexes from the nearest settlement, to roll the hit dice met")
	o.number(&e.monsterHD, "monster-hd", "the hit dice of one monster, to find how many appear")
	return e.play
}

func (e *encounter) play(p *play) (outcome, error) {
	if e.given("monster-hd") && !e.given("hexes") {
		return outcome{}, errors.New("--monster-hd needs --hexes")
	}
	field, err := dropDice(p)
	if err != nil {
		return outcome{}, err
	}
	surprised, err := e.muster(p)
	if err != nil {
		return outcome{}, err
	}
	distance, err := wilderness.EncounterDistance(p.dice, wilderness.NewEncounterDistanceInput(surprised != ""))
	if err != nil {
		return outcome{}, err
	}
	random, err := wilderness.Location(p.dice, wilderness.NewLocationInput())
	if err != nil {
		return outcome{}, err
	}
	label := describeSurprise(surprised)
	p.say("%s. The encounter distance is %s (%s).", label, count(distance.Inches, "inch"), count(distance.Yards, "yard"))
	e.place(field, surprised, square{random.X, random.Y}, distance.Inches)
	if field.party.squaredTo(field.monsters) < distance.Inches*distance.Inches {
		p.say("No clear square is that far off, so the sides are as far apart as they can be.")
	}
	field.draw(p)
	return outcome{label: label, amount: distance.Inches}, nil
}

// muster rolls how many monsters appear, and returns the side that is surprised.
func (e *encounter) muster(p *play) (surprised string, err error) {
	if !e.given("hexes") {
		return e.surprised, nil
	}
	most, err := wilderness.MaxHitDice(p.dice, wilderness.NewMaxHitDiceInput(e.hexes))
	p.say("%s from a settlement, up to %d HD of monsters appear.", count(e.hexes, "hex"), most.HitDice)
	if err != nil || !e.given("monster-hd") {
		return e.surprised, err
	}
	lone, err := wilderness.LoneMonster(p.dice, wilderness.NewLoneMonsterInput(most.HitDice, e.monsterHD))
	switch {
	case err != nil:
	case !lone.Alone:
		p.say("That is %s of %d HD.", count(most.HitDice/e.monsterHD, "creature"), e.monsterHD)
	case lone.Surprised && e.surprised == party:
		p.say("A creature of %d HD is alone, and as surprised as the party, so neither gains by it.", e.monsterHD)
		return "", nil
	case lone.Surprised:
		p.say("A creature of %d HD is alone, and off its guard.", e.monsterHD)
		return monsters, nil
	default:
		p.say("A creature of %d HD is alone.", e.monsterHD)
	}
	return e.surprised, err
}

func describeSurprise(side string) string {
	switch side {
	case party:
		return "The party is surprised, and the monsters act first"
	case monsters:
		return "The monsters are surprised, and the party acts first"
	}
	return "Neither side is surprised"
}

// place puts the sides on the field. A side that may choose, and was not told where, comes as near as the rules let it;
// but with no surprise the party starts in a corner, as only from there is every distance on the grid.
func (e *encounter) place(f *field, surprised string, random square, distance int) {
	wish := e.spot
	switch surprised {
	case party:
		f.party = f.clearNear(random, square{}, 0)
		f.monsters = f.clearNear(f.party, f.party, distance)
	case monsters:
		f.monsters = f.clearNear(random, square{}, 0)
		if !e.given("party") {
			wish = f.monsters
		}
		f.party = f.clearNear(wish, f.monsters, distance)
	default:
		if !e.given("party") {
			wish = square{1, gridSide()}
		}
		f.party = f.clearNear(wish, square{}, 0)
		f.monsters = f.clearNear(random, f.party, distance)
	}
}
