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
	dice  roller
	story *strings.Builder // nil if no one listens
}

// say adds a line to the story.
func (p *play) say(format string, args ...any) {
	if p.story != nil {
		fmt.Fprintf(p.story, format+"\n", args...)
	}
}

func narrate(scene scene, dice roller) (string, error) {
	var story strings.Builder
	_, err := scene(&play{dice, &story})
	return story.String(), err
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
