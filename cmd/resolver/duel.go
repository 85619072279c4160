package main

import (
	"cmp"
	"fmt"

	"github.com/tablec/tablec/output/blackmoor"
)

func declareDuel(o *options) scene {
	a, b := declareDuelist(o, "A"), declareDuelist(o, "B")
	var noLocations, noFatigue, noMorale bool
	o.toggle(&noLocations, "no-locations", "play without hit locations")
	o.toggle(&noFatigue, "no-fatigue", "play without fatigue")
	o.toggle(&noMorale, "no-morale", "fight to the death")
	return func(p *play) (outcome, error) {
		first, errA := a.enter(p, o)
		second, errB := b.enter(p, o)
		if err := cmp.Or(checkNames(a.name, b.name), errA, errB); err != nil {
			return outcome{}, err
		}
		in := blackmoor.NewDuelInput(first.Figure, second.Figure)
		in.Locations, in.Fatigue, in.Morale = !noLocations, !noFatigue, !noMorale
		if p.wantsOdds {
			return outcome{}, p.weigh(callOf("duel", in)+".winner", winnerNamed(a.name, b.name, "Neither wins"))
		}
		in.MostRounds = patience
		story := &duelStory{play: p, a: first, b: second}
		var follow func(blackmoor.ObservedStep)
		if p.story != nil {
			follow = story.follow
		}
		result, err := blackmoor.ObserveDuel(p.quietDice, in, follow)
		return story.finish(result), err
	}
}

// duelStory puts the steps of the rule duel into words. It decides nothing.
type duelStory struct {
	*play
	a, b *duelist

	apart, aFirst, daggers bool     // of this round
	breathOfA              []string // lines that wait, if B is first
	call                   duelCall
}

// duelCall is what the steps of a called rule have told, before the duel's own step says to whom it happened.
type duelCall struct {
	procedure                       string
	engaged, strikes, absorbed, due bool
	blow                            blackmoor.MeleeAttackResult
	failure                         int // the roll on morale_failure
}

func (s *duelStory) follow(step blackmoor.ObservedStep) {
	showDice(s.play, step.ID, step.Dice)
	holds, _ := step.Value.(bool)
	switch (stepOf{step.Procedure, step.ID}) {
	case stepOf{"duel", "a_now"}:
		s.a.now = step.Value.(blackmoor.DuelCondition)
	case stepOf{"duel", "b_now"}:
		s.b.now = step.Value.(blackmoor.DuelCondition)
	case stepOf{"duel", "rounds.apart"}:
		s.apart, s.daggers = holds, false
		s.say("\nRound %d", step.Round)
	case stepOf{"duel", "rounds.a_first"}:
		s.aFirst = holds
	case stepOf{"duel", "rounds.a_early"}:
		s.daggers = true
	case stepOf{"duel_turn", "engaged"}:
		s.call = duelCall{procedure: step.Procedure, engaged: holds}
	case stepOf{"duel_turn", "strikes"}:
		s.call.strikes = holds
	case stepOf{"duel_blow", "blow"}:
		s.call.blow = step.Value.(blackmoor.MeleeAttackResult)
	case stepOf{"duel_blow", "absorbed"}:
		s.call.absorbed = holds
	case stepOf{"duel_breath", "after"}:
		s.call = duelCall{procedure: step.Procedure}
	case stepOf{"duel_nerve", "due"}:
		s.call = duelCall{procedure: step.Procedure, due: holds}
	case stepOf{"duel_nerve", "failure"}:
		s.call.failure = step.Value.(int)
	case stepOf{"duel", "rounds.a_now"}:
		s.change(s.a, s.b, step.Value.(blackmoor.DuelCondition))
	case stepOf{"duel", "rounds.b_now"}:
		s.change(s.b, s.a, step.Value.(blackmoor.DuelCondition))
	}
}

// change tells how a figure came to a new condition.
func (s *duelStory) change(who, foe *duelist, now blackmoor.DuelCondition) {
	before := who.now
	who.now = now
	switch {
	case s.call.procedure == "duel_turn":
		s.tellTurn(foe, who)
	case s.call.procedure == "duel_breath" && !now.Out && !foe.now.Out:
		s.tellBreath(who, before)
	case s.call.due:
		s.tellNerve(who)
	}
	s.call = duelCall{}
}

func (s *duelStory) tellTurn(who, foe *duelist) {
	subject := who.name + wordsIf(s.daggers, "'s dagger")
	switch {
	case !s.call.strikes && s.call.engaged && !s.daggers:
		s.say("  %s loses the turn.", subject)
	case !s.call.strikes:
	case !s.call.blow.Wounded:
		s.say("  %s %s.", subject, describeAttack(s.call.blow))
	case s.call.absorbed:
		s.say("  %s hits the head, but %s's helm absorbs the blow.", subject, foe.name)
	default:
		s.say("  %s %s. %s has %d of %d HTK.", subject, describeAttack(s.call.blow), foe.name, foe.HTK-foe.now.Lost, foe.HTK)
	}
}

// tellBreath tells of both figures in the order of their blows, though the rule always takes A first.
func (s *duelStory) tellBreath(who *duelist, before blackmoor.DuelCondition) {
	var lines []string
	switch {
	case before.Retreat > 0:
		lines = append(lines, who.name+" gives ground.")
	case s.apart:
		lines = append(lines, who.name+" stands and waits.")
	}
	switch {
	case who.now.Health == 0 && before.Health > 0:
		lines = append(lines, who.name+" has no Health left, and not every blow will be delivered.")
	case who.now.Health > 0 && before.Health == 0:
		lines = append(lines, fmt.Sprintf("%s gets some breath back: Health %d.", who.name, who.now.Health))
	}
	if who == s.a && !s.aFirst {
		s.breathOfA = lines
		return
	}
	for _, line := range append(lines, s.breathOfA...) {
		s.say("  %s", line)
	}
	s.breathOfA = nil
}

func (s *duelStory) tellNerve(who *duelist) {
	failure, failed := blackmoor.LookupMoraleFailure(s.call.failure)
	if !failed {
		s.say("  %s tests morale, and stands.", who.name)
		return
	}
	s.say("  %s fails morale: %s%s.", who.name, lower(failure.Result), wordsIf(who.now.Retreat > 0, " "+count(who.now.Retreat, "move")))
}

func (s *duelStory) finish(result blackmoor.DuelResult) outcome {
	winner, loser := s.a, s.b
	switch result.Winner {
	case blackmoor.DuelWinnerNeither:
		s.say("\nNeither has won after %s.", count(result.Rounds, "round"))
		return outcome{label: "Neither wins", amount: result.Rounds}
	case blackmoor.DuelWinnerB:
		winner, loser = loser, winner
	}
	end := outcome{label: winner.name + " wins", detail: loser.name + cmp.Or(wordsIf(result.Fled, " flees"), " is slain"), amount: result.Rounds}
	s.say("\n%s: %s.", end.label, end.detail)
	return end
}
