package main

import (
	"fmt"
	"strings"
)

// patience is how many rounds a fight may last, as two figures may be unable to hurt each other.
const patience = 1000

// roller is a source of dice, as each generated package takes.
type roller interface{ IntN(n int) int }

// scene plays a command once.
type scene func(*play) (outcome, error)

// outcome is how a scene ended.
type outcome struct {
	label  string
	detail string // splits up the label's share of the trials; may be ""
	amount int    // of the command's measure
}

// play is one playing of a scene.
type play struct {
	// dice are shown as they fall, if that was asked for. quietDice are the same dice for a rule whose observer shows them.
	dice, quietDice roller
	story           *strings.Builder // nil if no one listens
	showsDice       bool
	thrown          []string // dice that are yet to be shown

	wantsOdds bool // in place of the rolls
	game      string
}

// stepOf names a step of a procedure.
type stepOf struct{ procedure, id string }

// say adds a line to the story, after the dice that led to it.
func (p *play) say(format string, args ...any) {
	if p.story == nil {
		return
	}
	if p.thrown != nil {
		fmt.Fprintf(p.story, "    [%s]\n", strings.Join(p.thrown, "; "))
		p.thrown = nil
	}
	fmt.Fprintf(p.story, format+"\n", args...)
}

func (p *play) narrate(scene scene, dice roller) (string, error) {
	p.dice, p.quietDice, p.story = dice, dice, new(strings.Builder)
	if p.showsDice {
		p.dice = shownDice{p}
	}
	_, err := scene(p)
	return p.story.String(), err
}

// shownDice note each die for the story.
type shownDice struct{ *play }

func (s shownDice) IntN(sides int) int {
	n := s.quietDice.IntN(sides)
	s.thrown = append(s.thrown, fmt.Sprintf("d%d %d", sides, n+1))
	return n
}

// showDice notes the dice of an observed step. Unlike a roller, an observer knows a die's faces, such as 0 to 9.
func showDice[Die ~struct{ Sides, Face int }](p *play, step string, dice []Die) {
	if !p.showsDice || len(dice) == 0 {
		return
	}
	faces := make([]string, len(dice))
	for i, each := range dice {
		die := struct{ Sides, Face int }(each)
		faces[i] = fmt.Sprintf("d%d %d", die.Sides, die.Face)
	}
	p.thrown = append(p.thrown, strings.ReplaceAll(step, "_", " ")+": "+strings.Join(faces, ", "))
}

// count words a number of things: "1 round", "3 rounds".
func count(n int, thing string) string {
	switch {
	case n == 1:
		return "1 " + thing
	case thing == "die":
		return fmt.Sprint(n, " dice")
	case strings.HasSuffix(thing, "x") || strings.HasSuffix(thing, "ch"):
		return fmt.Sprint(n, " ", thing, "es")
	}
	return fmt.Sprint(n, " ", thing, "s")
}

// checkNames makes sure that a story and a tally can tell two figures apart.
func checkNames(a, b string) error {
	if a == b {
		return fmt.Errorf("both figures are named %q; give them different names", a)
	}
	return nil
}

// lower returns a rulebook's name for use inside a sentence.
func lower(name fmt.Stringer) string { return strings.ToLower(name.String()) }

func wordsIf(so bool, words string) string {
	if so {
		return words
	}
	return ""
}
