package main

import (
	"fmt"
	"strings"

	colour "github.com/tablec/tablec/output/colour-melee"
)

func colourCommands() []command {
	return []command{
		{"colour-melee", "fight", "Play a colour melee, exchange by exchange",
			"--a-name Flint --a-hero --a-unarmed --a-style boxer --b-name Guard --b-longer-weapon", "exchanges", declareBrawl(patience)},
		{"colour-melee", "attack", "Play one exchange", "--a-skilled --b-armoured", "", declareBrawl(1)},
	}
}

// brawler is a figure in a colour melee.
type brawler struct {
	name                                     string
	style                                    colour.Style
	unarmed, hero                            bool
	skilled, mounted, longerWeapon, armoured bool
	wounded, down                            bool
}

func declareBrawler(o *options, name string) *brawler {
	b, prefix := &brawler{name: name, style: colour.NewMixedExchangeInput().StyleA}, strings.ToLower(name)+"-"
	o.text(&b.name, prefix+"name", "what to call "+name)
	o.toggle(&b.unarmed, prefix+"unarmed", "has no weapon")
	choice(o, &b.style, colour.AllStyle(), colour.ParseStyle, prefix+"style", "how the move die is marked, if unarmed")
	o.toggle(&b.hero, prefix+"hero", "may hit without the advantage")
	o.toggle(&b.skilled, prefix+"skilled", "is skilled")
	o.toggle(&b.mounted, prefix+"mounted", "is mounted")
	o.toggle(&b.longerWeapon, prefix+"longer-weapon", "has the longer weapon")
	o.toggle(&b.armoured, prefix+"armoured", "wears armour")
	o.toggle(&b.wounded, prefix+"wounded", "starts wounded")
	return b
}

func (b *brawler) modifierAgainst(foe *brawler) int {
	add := func(applies bool, row colour.BlowModifier) int {
		if !applies {
			return 0
		}
		return colour.LookupBlowModifier(row).Modifier
	}
	return add(b.skilled, colour.BlowModifierSkilled) + add(b.mounted, colour.BlowModifierMounted) +
		add(b.longerWeapon, colour.BlowModifierLongerWeapon) + add(b.wounded, colour.BlowModifierWounded) +
		add(foe.armoured, colour.BlowModifierArmouredTarget)
}

// luckiest is dice that always show their highest face.
type luckiest struct{}

func (luckiest) IntN(sides int) int { return sides - 1 }

func (b *brawler) canFell(foe *brawler) bool {
	return colour.RollBlowWith(luckiest{}, b.modifierAgainst(foe)).Result == colour.BlowResultIncapacitated
}

// declareBrawl plays until a figure is down, or for so many exchanges.
func declareBrawl(most int) func(*options) scene {
	return func(o *options) scene {
		first, second := declareBrawler(o, "A"), declareBrawler(o, "B")
		return func(p *play) (outcome, error) {
			a, b := *first, *second
			if !a.unarmed && b.unarmed { // on the mixed matrix, A is the unarmed one
				a, b = b, a
			}
			if err := checkNames(a.name, b.name); err != nil {
				return outcome{}, err
			}
			return brawl(p, &a, &b, most)
		}
	}
}

func brawl(p *play, a, b *brawler, most int) (outcome, error) {
	for n := 1; n <= most; n++ {
		rolled, err := rollExchange(p, a, b)
		if err != nil {
			return outcome{}, err
		}
		p.say("Exchange %d: %s tries %s; %s tries %s.", n, a.name, rolled.moveA, b.name, rolled.moveB)
		rolled.apply(p, a, b)
		if a.down || b.down {
			winner := a
			if a.down {
				winner = b
			}
			p.say("\n%s wins.", winner.name)
			return outcome{label: winner.name + " wins", amount: n}, nil
		}
		if n < most && !a.canFell(b) && !b.canFell(a) {
			p.say("\nNeither can now roll high enough to put the other down. It is a draw.")
			return outcome{label: "Draw: neither can fell the other", amount: n}, nil
		}
	}
	return outcome{label: "Both still stand", amount: most}, nil
}

// exchange is the result of any of the three kinds of exchange.
type exchange struct {
	moveA, moveB         fmt.Stringer
	advantage            colour.Advantage
	result               colour.BlowResult
	heroAHits, heroBHits bool
}

func rollExchange(p *play, a, b *brawler) (exchange, error) {
	modifierA, modifierB := a.modifierAgainst(b), b.modifierAgainst(a)
	switch {
	case b.unarmed:
		in := colour.NewUnarmedExchangeInput()
		in.ModifierA, in.ModifierB, in.HeroA, in.HeroB, in.StyleA, in.StyleB = modifierA, modifierB, a.hero, b.hero, a.style, b.style
		e, err := colour.UnarmedExchange(p.dice, in)
		return exchange{e.MoveA, e.MoveB, e.Advantage, e.Result, e.HeroAHits, e.HeroBHits}, err
	case a.unarmed:
		in := colour.NewMixedExchangeInput()
		in.ModifierA, in.ModifierB, in.HeroA, in.HeroB, in.StyleA = modifierA, modifierB, a.hero, b.hero, a.style
		e, err := colour.MixedExchange(p.dice, in)
		return exchange{e.MoveA, e.MoveB, e.Advantage, e.Result, e.HeroAHits, e.HeroBHits}, err
	}
	in := colour.NewArmedExchangeInput()
	in.ModifierA, in.ModifierB, in.HeroA, in.HeroB = modifierA, modifierB, a.hero, b.hero
	e, err := colour.ArmedExchange(p.dice, in)
	return exchange{e.MoveA, e.MoveB, e.Advantage, e.Result, e.HeroAHits, e.HeroBHits}, err
}

func (e exchange) apply(p *play, a, b *brawler) {
	switch e.advantage {
	case colour.AdvantageAdvantageA:
		p.say("  %s has the advantage, %s.", a.name, a.land(e.result, b))
	case colour.AdvantageAdvantageB:
		p.say("  %s has the advantage, %s.", b.name, b.land(e.result, a))
	default:
		p.say("  Neither has the advantage.")
	}
	if e.heroAHits {
		p.say("  %s, a hero, strikes anyway, %s.", a.name, a.land(colour.BlowResultWound, b))
	}
	if e.heroBHits {
		p.say("  %s, a hero, strikes anyway, %s.", b.name, b.land(colour.BlowResultWound, a))
	}
}

// land does a blow's result to the foe, and words it.
func (b *brawler) land(result colour.BlowResult, foe *brawler) string {
	armed, unarmed := "wounded", "winded"
	switch result {
	case colour.BlowResultMiss:
		return "but misses"
	case colour.BlowResultIncapacitated:
		foe.down, armed, unarmed = true, "incapacitated", "unconscious"
	default:
		foe.wounded = true
	}
	if b.unarmed {
		return "and " + foe.name + " is " + unarmed
	}
	return "and " + foe.name + " is " + armed
}
