// Resolver plays the five built-in games. It shows what generated code is for: every number of every rule
// comes from the packages in output/, so after an edit to a table and `go generate ./...` it plays by the new rule.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
)

// The exit codes.
const (
	exitOK = iota
	exitCannotWrite
	exitWrongCall
)

// command is one thing that a game can resolve.
type command struct {
	game, action string
	summary      string
	example      string // flags
	measure      string // what the amount of its outcome counts, if anything
	// declare adds the command's flags, and returns the scene to play once they are parsed.
	declare func(*options) scene
}

func (c command) name() string { return c.game + " " + c.action }

func commands() []command {
	return slices.Concat(blackmoorCommands(), skirmishCommands(), colourCommands(), wildernessCommands(), arcadeCommands())
}

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	result, err := answer(args, stderr)
	if err != nil {
		fmt.Fprintln(stderr, "resolver:", err)
		return exitWrongCall
	}
	if _, err := io.WriteString(stdout, result); err != nil {
		fmt.Fprintln(stderr, "resolver:", err)
		return exitCannotWrite
	}
	return exitOK
}

// answer finds the command that args name, and returns its result or the help that they ask for.
func answer(args []string, stderr io.Writer) (string, error) {
	if len(args) > 0 && args[0] == "help" {
		return answer(append(slices.Clone(args[1:]), "--help"), stderr)
	}
	if len(args) == 0 || isHelp(args[0]) {
		return overview(commands()), nil
	}
	game, args := args[0], args[1:]
	actions := slices.DeleteFunc(commands(), func(c command) bool { return c.game != game })
	switch {
	case len(actions) == 0:
		return "", fmt.Errorf("there is no game %q\n\n%s", game, strings.TrimSpace(overview(commands())))
	case len(args) == 0 || isHelp(args[0]):
		return overview(actions), nil
	}
	at := slices.IndexFunc(actions, func(c command) bool { return c.action == args[0] })
	if at < 0 {
		return "", fmt.Errorf("%s has no action %q\n\n%s", game, args[0], strings.TrimSpace(overview(actions)))
	}
	result, err := actions[at].resolve(args[1:], stderr)
	if err != nil {
		return "", fmt.Errorf("%w\nFor the flags, run: resolver %s --help", err, actions[at].name())
	}
	return result, nil
}

func (c command) resolve(args []string, stderr io.Writer) (string, error) {
	var trials int
	seed := uint64(rand.Uint32()) // short enough to type again
	o := newOptions()
	scene := c.declare(o)
	o.number(&trials, "trials", "play it this many times, and report how often each outcome comes up")
	o.seed(&seed)
	p := &play{game: c.game}
	o.toggle(&p.showsDice, "show-dice", "show each die that is thrown")
	if c.game != "wilderness" { // which sets a fight up, and has no result to weigh
		o.toggle(&p.wantsOdds, "odds", "give the exact odds, from the program tablec")
	}
	switch err := o.parse(args); {
	case errors.Is(err, flag.ErrHelp):
		return c.help(o), nil
	case err != nil:
		return "", err
	case o.given("trials") && trials < 1:
		return "", errors.New("--trials must be 1 or more")
	case o.given("trials") && (p.showsDice || p.wantsOdds):
		return "", errors.New("--trials goes with neither --show-dice nor --odds")
	}
	dice := rand.New(rand.NewPCG(seed, 0))
	var result string
	var err error
	if o.given("trials") {
		result, err = tally(scene, dice, trials, c.measure)
	} else {
		result, err = p.narrate(scene, dice)
	}
	if err == nil && !o.given("seed") {
		fmt.Fprintf(stderr, "(To play this again, add --seed %d)\n", seed)
	}
	return result, err
}
