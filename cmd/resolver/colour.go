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
	colour.Brawler
	name string
}

func declareBrawler(o *options, name string) *brawler {
	b, prefix := &brawler{colour.NewBrawler(), name}, strings.ToLower(name)+"-"
	o.text(&b.name, prefix+"name", "what to call "+name)
	o.toggle(&b.Unarmed, prefix+"unarmed", "has no weapon")
	choice(o, &b.Style, colour.AllStyle(), colour.ParseStyle, prefix+"style", "how the move die is marked, if unarmed")
	o.toggle(&b.Hero, prefix+"hero", "may hit without the advantage")
	o.toggle(&b.Skilled, prefix+"skilled", "is skilled")
	o.toggle(&b.Mounted, prefix+"mounted", "is mounted")
	o.toggle(&b.LongerWeapon, prefix+"longer-weapon", "has the longer weapon")
	o.toggle(&b.Armoured, prefix+"armoured", "wears armour")
	o.toggle(&b.Wounded, prefix+"wounded", "starts wounded")
	return b
}

// declareBrawl plays until a figure is down, or for so many exchanges.
func declareBrawl(most int) func(*options) scene {
	return func(o *options) scene {
		a, b := declareBrawler(o, "A"), declareBrawler(o, "B")
		return func(p *play) (outcome, error) {
			if err := checkNames(a.name, b.name); err != nil {
				return outcome{}, err
			}
			in := colour.FightInput{A: a.Brawler, B: b.Brawler, MostExchanges: most}
			if p.wantsOdds {
				undecided := bothStand
				if most == patience {
					in.MostExchanges, undecided = 0, stalemate
				}
				return outcome{}, p.weigh(callOf("fight", in)+".winner", winnerNamed(a.name, b.name, undecided))
			}
			var follow func(colour.ObservedStep)
			if p.story != nil {
				follow = (&brawlStory{play: p, first: a, second: b}).follow
			}
			result, err := colour.ObserveFight(p.quietDice, in, follow)
			return tellResult(p, result, a, b, most), err
		}
	}
}

// The ways for a melee to end with no winner.
const (
	stalemate = "Draw: neither can fell the other"
	bothStand = "Both still stand"
)

func tellResult(p *play, result colour.FightResult, a, b *brawler, most int) outcome {
	winner := a
	switch {
	case result.Winner == colour.FightWinnerDraw && result.Exchanges == most:
		return outcome{label: bothStand, amount: most}
	case result.Winner == colour.FightWinnerDraw:
		p.say("\nNeither can now roll high enough to put the other down. It is a draw.")
		return outcome{label: stalemate, amount: result.Exchanges}
	case result.Winner == colour.FightWinnerB:
		winner = b
	}
	p.say("\n%s wins.", winner.name)
	return outcome{label: winner.name + " wins", amount: result.Exchanges}
}

// brawlStory puts the steps of the rule fight into words. It decides nothing.
type brawlStory struct {
	*play
	first, second *brawler // A and B on the matrix
	firstMove     fmt.Stringer
}

func (s *brawlStory) follow(step colour.ObservedStep) {
	showDice(s.play, step.ID, step.Dice)
	switch step.ID {
	case "swapped":
		if step.Value.(bool) {
			s.first, s.second = s.second, s.first
		}
	case "move_a":
		s.firstMove = step.Value.(fmt.Stringer)
	case "move_b":
		s.say("Exchange %d: %s tries %s; %s tries %s.", step.Round, s.first.name, s.firstMove, s.second.name, step.Value)
	case "exchanges.blows":
		s.tellBlows(step.Value.(colour.FightBlows))
	}
}

func (s *brawlStory) tellBlows(blows colour.FightBlows) {
	a, b := s.first, s.second
	switch blows.Advantage {
	case colour.AdvantageAdvantageA:
		s.say("  %s has the advantage, %s.", a.name, a.describeBlow(blows.Result, b))
	case colour.AdvantageAdvantageB:
		s.say("  %s has the advantage, %s.", b.name, b.describeBlow(blows.Result, a))
	default:
		s.say("  Neither has the advantage.")
	}
	if blows.HeroAHits {
		s.say("  %s, a hero, strikes anyway, %s.", a.name, a.describeBlow(colour.BlowResultWound, b))
	}
	if blows.HeroBHits {
		s.say("  %s, a hero, strikes anyway, %s.", b.name, b.describeBlow(colour.BlowResultWound, a))
	}
}

func (b *brawler) describeBlow(result colour.BlowResult, foe *brawler) string {
	armed, unarmed := "wounded", "winded"
	switch result {
	case colour.BlowResultMiss:
		return "but misses"
	case colour.BlowResultIncapacitated:
		armed, unarmed = "incapacitated", "unconscious"
	}
	if b.Unarmed {
		return "and " + foe.name + " is " + unarmed
	}
	return "and " + foe.name + " is " + armed
}
