package main

import (
	"slices"
	"strings"
	"testing"
)

// script is dice that show given faces, counted from 1.
type script struct {
	t     *testing.T
	faces []int
}

func (s *script) IntN(sides int) int {
	if len(s.faces) == 0 || s.faces[0] > sides {
		s.t.Fatalf("a d%d is rolled, but the faces left are %v", sides, s.faces)
	}
	face := s.faces[0]
	s.faces = s.faces[1:]
	return face - 1
}

// story narrates a command line with the faces given, all of which it must use.
func story(t *testing.T, line string, faces ...[]int) string {
	t.Helper()
	args, o := strings.Fields(line), newOptions()
	at := slices.IndexFunc(commands(), func(c command) bool { return c.game == args[0] && c.action == args[1] })
	scene := commands()[at].declare(o)
	p := new(play)
	o.toggle(&p.showsDice, "show-dice", "")
	if err := o.parse(args[2:]); err != nil {
		t.Fatal(err)
	}
	dice := &script{t, slices.Concat(faces...)}
	text, err := p.narrate(scene, dice)
	if err != nil || len(dice.faces) > 0 {
		t.Fatalf("error %v, with the faces %v left, after:\n%s", err, dice.faces, text)
	}
	return text
}

func wantEnding(t *testing.T, got, want string) {
	t.Helper()
	if !strings.HasSuffix(got, want) {
		t.Errorf("got:\n%s\nwant it to end:\n%s", got, want)
	}
}

func TestSingleAttacks(t *testing.T) {
	for _, c := range []struct {
		line  string
		faces []int
		want  string
	}{
		{"blackmoor attack --proficiency 7 --armor plate", []int{3, 4}, "Proficiency 7 strikes at Plate (AC 2).\nThe blow misses.\n"},
		{"blackmoor attack --proficiency 7 --armor plate", []int{3, 3, 4}, "The blow hits, but does not wound.\n"},
		{"blackmoor attack --proficiency 7 --armor plate_shield --behind --strength 9", []int{3, 3, 3, 4}, "from behind.\nThe blow wounds for 5.\n"},
		{"blackmoor shoot --proficiency 7 --armor leather --weapon longbow --yards 201", nil, "the weapon carries 200 yards.\n"},
		{"blackmoor shoot --proficiency 7 --armor leather --weapon longbow --yards 9 --locations", []int{4, 4, 1, 4, 10}, "wounds for 10 (Vitals).\n"},
		// The third face of the die numbered 0 to 9 is 2.
		{"blackmoor attack --proficiency 7 --armor plate --show-dice", []int{3, 1, 3, 5},
			"    [hit: d6 3, d6 1; saved: d10 2; rolled: d6 5]\nThe blow wounds for 5.\n"},
		{"arcade attack --attack-dice 2 --defense-dice 1 --show-dice", []int{1, 3, 6}, "    [d6 1; d6 3; d6 6]\nThe attack does 2 damage.\n"},
		{"skirmish attack --needed 14 --stance offensive --charging --damage d8", []int{10, 8}, "The attack hits for 20.\n"},
		{"skirmish attack --needed 1 --stance defensive", nil, "makes no attack.\n"},
		{"skirmish shoot --needed 2", []int{5}, "It hits the ally nearest the target.\n"},
		{"arcade attack --attack-dice 3 --defense-dice 1 --can-jam", []int{1, 3, 6, 4}, "The attack does 1 damage, and the weapon jams.\n"},
		{"wilderness attack --class cleric --ac 3 --dice 2 --situation rear,lower_elevation", nil,
			"The cleric attacks as Heavy Foot; AC 3 defends as Armored Foot.\n  Rear: +2\n  Lower elevation: -1\nRoll 3 dice on Chainmail's combat table.\n"},
	} {
		wantEnding(t, story(t, c.line, c.faces), c.want)
	}
}

const aldoAndOrc = `blackmoor duel
	--a-name Aldo --a-armor plate --a-proficiency 7 --a-strength 9 --a-health 12 --a-htk 9
	--b-name Orc --b-proficiency 8 --b-strength 7 --b-health 2 --b-htk 9 `

func TestDuel(t *testing.T) {
	wantEnding(t, story(t, aldoAndOrc+"--a-helm --b-npc",
		[]int{3, 3, 1, 3, 2}, []int{1, 1, 1, 5, 12}, []int{3, 3, 3},
		[]int{3, 4}, []int{2, 2, 4},
		[]int{6, 6}, []int{2},
		[]int{1, 2, 9, 6, 4, 5},
	), `Aldo: Plate (AC 2), proficiency 7, Strength 9, Health 12, 9 HTK.
Orc: Unarmored (AC 8), proficiency 8, Strength 7, Health 2, 9 HTK.

Round 1
  Aldo wounds for 3 (Guts). Orc has 6 of 9 HTK.
  Orc hits the head, but Aldo's helm absorbs the blow.
  Orc has no Health left, and not every blow will be delivered.
  Orc fails morale: falls back 1 move.

Round 2
  Aldo stands and waits.
  Orc gives ground.
  Orc gets some breath back: Health 1.

Round 3
  Aldo misses.
  Orc hits, but does not wound.
  Orc has no Health left, and not every blow will be delivered.

Round 4
  Aldo misses.
  Orc misses.

Round 5
  Aldo wounds for 6 (Special: an attribute loses 1d6). Orc has 0 of 9 HTK.

Aldo wins: Orc is slain.
`)
}

func TestDuelWithDiceOffDaggerAndBrokenMorale(t *testing.T) {
	wantEnding(t, story(t, aldoAndOrc+"--b-dagger --no-locations --no-fatigue",
		[]int{2, 2, 1, 6}, []int{6, 6}, []int{1, 1, 1, 2}, []int{1, 6, 6}, []int{1, 1, 5},
		[]int{6, 1}, []int{6, 6},
		[]int{1, 6}, []int{1, 1, 1, 3}, []int{6, 6}, []int{2}, []int{2, 4, 1},
	), `Round 1
  Orc misses.
  Aldo wounds for 3. Orc has 6 of 9 HTK.
  Orc's dagger misses.
  Orc fails morale: loses a turn.

Round 2
  Aldo misses.
  Orc loses the turn.

Round 3
  Orc wounds for 3. Aldo has 6 of 9 HTK.
  Aldo misses.
  Aldo fails morale: drops treasure and runs.

Orc wins: Aldo flees.
`)
}

func TestColourMelee(t *testing.T) {
	wantEnding(t, story(t, "colour-melee fight --a-name Guard --a-longer-weapon --b-name Flint --b-unarmed --b-hero",
		[]int{1, 1, 6}, []int{1, 5, 3, 1}, []int{3, 3, 6},
	), `Exchange 1: Flint tries Dodge Back; Guard tries Cut to Head.
  Neither has the advantage.
  Flint, a hero, strikes anyway, and Guard is winded.
Exchange 2: Flint tries Dodge Back; Guard tries Thrust.
  Guard has the advantage, but misses.
Exchange 3: Flint tries Kick to Kneecap; Guard tries Slash & Hack.
  Flint has the advantage, and Guard is unconscious.

Flint wins.
`)
}

func TestEncounterMap(t *testing.T) {
	text := story(t, "wilderness encounter --hexes 2 --monster-hd 4",
		[]int{13, 13, 3, 6}, []int{24, 1, 5, 4}, []int{5, 5, 1}, []int{6, 6, 2}, []int{24, 1, 4}, []int{2, 2, 1},
		[]int{4, 5}, []int{1, 2}, []int{3, 4, 3, 4})
	for _, want := range []string{
		"The drop of 6 dice gives 3 features",
		"up to 9 HD of monsters appear.\nThat is 2 creatures of 4 HD.\n",
		"Neither side is surprised. The encounter distance is 10 inches (100 yards).",
		"\n  1" + strings.Repeat("  .", 22) + "  %  ~\n",
		"\n 24  P" + strings.Repeat("  .", 23) + "\n\n",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
	wantEnding(t, text, `  P  1,24   The party
  M  13,12  The monsters
  ^  13,13  Steep hill (movement costs ×3)
  ~  24,1   Pond (can't be crossed)
  %  23,1   Rough ground (movement costs ×2)
`)
}
