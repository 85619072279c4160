package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func call(line string) (stdout, stderr string, code int) {
	var out, errs strings.Builder
	code = run(strings.Fields(line), &out, &errs)
	return out.String(), errs.String(), code
}

func succeed(t *testing.T, line string) string {
	t.Helper()
	stdout, stderr, code := call(line)
	if code != exitOK {
		t.Fatalf("%s: exit %d: %s", line, code, stderr)
	}
	return stdout
}

func TestOnlyGeneratedCodeKnowsTheRules(t *testing.T) {
	names, err := filepath.Glob("*.go")
	if err != nil || len(names) == 0 {
		t.Fatal("no source files", err)
	}
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.ImportSpec:
				path, _ := strconv.Unquote(node.Path.Value)
				if host, _, _ := strings.Cut(path, "/"); strings.Contains(host, ".") && !strings.HasPrefix(path, "github.com/tablec/tablec/output/") {
					t.Errorf("%s imports %s", name, path)
				}
			case *ast.ValueSpec:
				return node.Names[0].Name != "patience" && node.Names[0].Name != "percent"
			case *ast.BasicLit:
				if node.Kind != token.STRING && node.Kind != token.CHAR && node.Value != "0" && node.Value != "0.0" && node.Value != "1" {
					t.Errorf("%s holds the number %s", name, node.Value)
				}
			}
			return true
		})
	}
}

func TestEveryExampleRunsAndRepeats(t *testing.T) {
	for _, c := range commands() {
		line := c.name() + " " + c.example
		if help := succeed(t, "help "+c.name()); !strings.Contains(help, line) || !strings.Contains(help, "--trials N") {
			t.Errorf("the help is:\n%s", help)
		}
		first, hint, code := call(line)
		seed := regexp.MustCompile(`--seed \d+`).FindString(hint)
		if code != exitOK || first == "" || first != succeed(t, line+" "+seed) {
			t.Errorf("%s: exit %d, and %q does not repeat:\n%s", line, code, hint, first)
		}
	}
}

func TestTrialsMatchTheExactOdds(t *testing.T) {
	const trials = 10_000
	// With 1 HTK each, the first wound ends a duel, and the player strikes first.
	const a, b = 15.0 / 36 * 7 / 10, 26.0 / 36 * 3 / 10
	const duel = "blackmoor duel --no-locations --no-fatigue --b-npc --a-htk 1 --b-htk 1 --a-proficiency 7 --a-armor plate --b-proficiency 9 --b-armor leather"
	for _, c := range []struct {
		line, label string
		p           float64
	}{
		{duel, "A wins", a / (a + b - a*b)},
		{"blackmoor attack --proficiency 7 --armor plate_shield", "Wound", 5.0 / 48},
		{"blackmoor shoot --proficiency 7 --armor plate --weapon short_bow --yards 31", "Hit, but no wound", 15.0 / 36},
		{"skirmish attack --needed 15 --flanking", "Hit", 10.0 / 20},
		{"skirmish shoot --needed 15", "Hits ally", 5.0 / 20},
		{"colour-melee attack", "Both still stand", 8.0 / 9},
		// A first blow that lands is a wound 2 times in 3. The wounded can only wound, and do so before they fall 2 times in 3.
		{"colour-melee fight", "Draw: neither can fell the other", 4.0 / 9},
		{"colour-melee fight", "A wins", 5.0 / 18},
		{"wilderness encounter --hexes 0 --monster-hd 1", "The monsters are surprised, and the party acts first", 1.0 / 6},
		{"arcade attack --attack-dice 1 --defense-dice 1", "1 damage", 1.0 / 3},
	} {
		report := succeed(t, fmt.Sprint(c.line, " --seed 1 --trials ", trials))
		var share, times float64
		_, rest, _ := strings.Cut(report, "\n  "+c.label+"  ")
		if _, err := fmt.Sscanf(rest, "%f%% %f", &share, &times); err != nil {
			t.Fatalf("%s: no line for %q in:\n%s", c.line, c.label, report)
		}
		deviation := math.Sqrt(c.p * (1 - c.p) * trials)
		if math.Abs(times-c.p*trials) > 4*deviation || math.Abs(share-100*times/trials) > 0.051 {
			t.Errorf("%s: want %q near %.1f%% in:\n%s", c.line, c.label, 100*c.p, report)
		}
	}
}

// The reports are those of the first release, whose fights were written by hand.
func TestASeedKeepsItsResults(t *testing.T) {
	for line, want := range map[string]string{
		"blackmoor duel": "A wins 51.1% 511 B flees 2.7% 27 B is slain 48.4% 484 B wins 48.6% 486 A flees 2.8% 28 A is slain 45.8% 458 " +
			"Neither wins 0.3% 3 Average rounds: 7.41",
		"blackmoor duel --a-level 4 --a-armor chain_shield --a-helm --a-dagger --a-morale -2 " +
			"--b-level 5 --b-npc --b-dagger --b-helm --b-weapon-bonus 1 --b-armor-bonus 2": "A wins 44.5% 445 B flees 6.9% 69 B is slain 37.6% 376 " +
			"B wins 55.5% 555 A flees 16.3% 163 A is slain 39.2% 392 Average rounds: 19.98",
		"colour-melee fight --a-skilled --b-unarmed --b-hero --b-style cad": "A wins 85.8% 858 B wins 14.2% 142 Average exchanges: 12.71",
		"colour-melee fight --a-unarmed --a-armoured --b-unarmed --b-mounted": "A wins 26.8% 268 B wins 29.4% 294 " +
			"Draw: neither can fell the other 43.8% 438 Average exchanges: 7.00",
	} {
		if got := strings.Join(strings.Fields(succeed(t, line+" --seed 5 --trials 1000")), " "); got != "In 1000 trials: "+want {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
	}
}

func TestAFightThatCannotEndStops(t *testing.T) {
	wantEnding(t, succeed(t, "blackmoor duel --a-proficiency 2 --b-proficiency 2"), "Neither has won after 1000 rounds.\n")
}

func TestSidesStandClearAndApart(t *testing.T) {
	facts := regexp.MustCompile(`(?s)distance is (\d+) inch.*\n  P  (\d+),(\d+) .*\n  M  (\d+),(\d+) `)
	for seed := range 40 {
		for _, flags := range []string{"", "--surprised party", "--surprised monsters", "--surprised monsters --party 13,13"} {
			text := succeed(t, fmt.Sprint("wilderness encounter --seed ", seed, " ", flags))
			found := facts.FindStringSubmatch(text)
			if found == nil || strings.Count(text, "\n  P ") != 1 || strings.Count(text, "\n  M ") != 1 {
				t.Fatalf("a side is missing, or stands on a feature:\n%s", text)
			}
			var n [5]float64
			for i := range n {
				n[i], _ = strconv.ParseFloat(found[i+1], 64)
			}
			if math.Hypot(n[1]-n[3], n[2]-n[4]) < n[0]-1e-9 {
				t.Fatalf("the sides are too near:\n%s", text)
			}
		}
	}
}

func TestWrongCalls(t *testing.T) {
	for line, want := range map[string]string{
		"chess":            `there is no game "chess"`,
		"arcade duel":      `arcade has no action "duel"`,
		"blackmoor attack": "missing --proficiency and --armor",
		"blackmoor attack --proficiency 7 --armor tin":                  `"tin" for --armor: choose from plate_shield, plate,`,
		"blackmoor attack --proficiency high":                           "for --proficiency: it must be a whole number",
		"blackmoor attack --proficiency 99 --armor plate":               "proficiency",
		"blackmoor attack --armor":                                      "a value must follow --armor",
		"blackmoor duel --luck 3":                                       "there is no flag --luck",
		"blackmoor duel --a-helm yes":                                   `"yes" is no flag`,
		"blackmoor duel --b-morale 9":                                   "B: ",
		"blackmoor duel --a-htk 0":                                      "--a-htk must be 1 or more",
		"blackmoor duel --a-name B":                                     "both figures are named",
		"blackmoor duel --trials 0":                                     "--trials must be 1 or more",
		"blackmoor duel --trials 9 --odds":                              "goes with neither",
		"wilderness encounter --odds":                                   "there is no flag --odds",
		"blackmoor duel --seed -1":                                      "0 or more",
		"skirmish attack --needed 9 --damage lots":                      "write dice like",
		"wilderness encounter --party 0,30":                             "from 1 to 24",
		"wilderness encounter --monster-hd 2":                           "needs --hexes",
		"wilderness attack --class cleric --ac 10":                      "no troop type for AC 10",
		"wilderness attack --class cleric --ac 9 --situation rear,rear": "twice",
		"arcade attack --attack-dice 21 --defense-dice 0 --trials 5":    "20",
	} {
		if stdout, stderr, code := call(line); code != exitWrongCall || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: exit %d, stdout %q, and no %q in:\n%s", line, code, stdout, want, stderr)
		}
	}
}
