package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/cli"
)

// TestMain lets the test program stand in for tablec.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "tablec" {
		os.Exit(cli.Run(os.Args[1:], os.Stdout, os.Stderr))
	}
	m.Run()
}

func TestOdds(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("PATH", folder)
	if _, stderr, code := call("colour-melee fight --odds"); code != exitWrongCall || !strings.Contains(stderr, `tablec odds "fight(brawler(`) {
		t.Errorf("with no tablec, exit %d and:\n%s", code, stderr)
	}
	self, err := os.Executable()
	if err := cmp.Or(err, os.Symlink(self, filepath.Join(folder, "tablec"))); err != nil {
		t.Skip("cannot link the test program:", err)
	}
	// With 1 HTK each, the first wound ends a duel, and the player strikes first.
	const a, b = 15.0 / 36 * 7 / 10, 26.0 / 36 * 3 / 10
	for line, want := range map[string]string{
		"blackmoor duel --no-locations --no-fatigue --a-name Aldo --b-npc --a-htk 1 --b-htk 1 " +
			"--a-proficiency 7 --a-armor plate --b-proficiency 9 --b-armor leather": fmt.Sprintf("Aldo wins %.2f%%", 100*a/(a+b-a*b)),
		"colour-melee fight":  "A wins 27.78% B wins 27.78% Draw: neither can fell the other 44.44%",
		"colour-melee attack": "Both still stand 88.89%",
		"blackmoor attack --proficiency 7 --armor plate_shield":                       "0 damage 89.58%",
		"blackmoor shoot --proficiency 7 --armor plate --weapon short_bow --yards 31": "0 damage 100.00%",
		"skirmish attack --needed 11 --damage d4+1":                                   "0 damage 50.00% 2 damage 12.50%",
		"skirmish shoot --needed 15":                                                  "Hits ally 25.00%",
		"arcade attack --attack-dice 1 --defense-dice 1":                              "1 damage 33.33%",
	} {
		if got := succeed(t, line+" --odds"); !strings.Contains(strings.Join(strings.Fields(got), " "), want) {
			t.Errorf("%s: no %q in:\n%s", line, want, got)
		}
	}
	if _, stderr, code := call("blackmoor duel --a-proficiency 2 --b-proficiency 2 --odds"); code != exitWrongCall || !strings.Contains(stderr, "would never end") {
		t.Errorf("a hopeless duel gives exit %d and:\n%s", code, stderr)
	}
}
