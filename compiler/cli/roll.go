package cli

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/command/play"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/sheet/terminal"
)

const takesExpression = "one table, dice or call, in quotes if it has spaces"

const expandHelp = "finish the {…} rolls in the text of the result"

// ask checks what is to be rolled. Plain dice need no rulebook, so a broken one in the current folder does not stop them.
func (q *asking) ask(a *app, text string) (*check.Query, error) {
	var diags diag.List
	query := check.Ask(nil, text, &diags)
	if query != nil && q.rulebook == "" && !query.MayBeHidden {
		return query, a.report(&diags)
	}
	book, err := q.open(a)
	switch {
	case errors.Is(err, errNoRulebook) && query != nil:
		return query, a.report(&diags)
	case errors.Is(err, errNoRulebook) && diags.Sorted()[0].Code == diag.UnknownName:
		diags.Sorted()[0].WithHint("%v", err)
	case errors.Is(err, errNoRulebook):
	case err != nil:
		return nil, err
	default:
		diags = diag.List{}
		if query = check.Ask(book, text, &diags); query != nil {
			return query, a.report(&diags)
		}
	}
	a.report(&diags)
	if diags.Sorted()[0].Code == diag.Limit {
		return nil, faultInRules
	}
	return nil, wrongCall
}

// failed reports why a roll could not be finished.
func (a *app) failed(err error) error {
	var diags diag.List
	if play.Diagnose(err, &diags) {
		return a.report(&diags)
	}
	return err
}

// decimal is a flag's number. The library's own would read 010 as eight.
type decimal uint64

func (d *decimal) String() string { return strconv.FormatUint(uint64(*d), 10) }
func (d *decimal) Type() string   { return "N" }

func (d *decimal) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 64)
	*d = decimal(n)
	if err != nil {
		return errors.New("write a whole number from 0 up, of 19 digits at most")
	}
	return nil
}

func (a *app) rollCommand() *cobra.Command {
	var (
		q      asking
		seed   = decimal(rand.Uint64())
		times  = decimal(1)
		faces  string
		expand bool
	)
	command := &cobra.Command{
		Use:   "roll EXPR",
		Short: "Roll a table, dice or a procedure, and tell how it went",
		Example: `  tablec roll 4d6kh3 --times 6
  tablec roll feature -r builtin:wilderness --seed 7
  tablec roll "melee_attack(7, 'plate')" -r builtin:blackmoor --dice 2,3,1,4`,
		Args:              takes(1, 1, takesExpression),
		ValidArgsFunction: q.completeItems(canRoll),
		RunE: func(command *cobra.Command, args []string) error {
			given := command.Flags().Changed
			switch {
			case times < 1:
				return errors.New("--times is 1 or more")
			case given("dice") && given("seed"):
				return errors.New("--dice gives every die, so there is nothing for --seed to roll")
			}
			query, err := q.ask(a, args[0])
			if err != nil {
				return err
			}
			if expand {
				query = query.Expanded()
			}
			if given("dice") {
				return a.rollShown(query, faces, times, q.json)
			}
			return a.roll(query, play.Random(rand.New(rand.NewPCG(uint64(seed), 0))), times, q.json)
		},
	}
	q.addFlags(command)
	command.Flags().Var(&seed, "seed", "give the same rolls every time")
	command.Flags().Lookup("seed").DefValue = "0"
	command.Flags().BoolVar(&expand, "expand", false, expandHelp)
	command.Flags().Var(&times, "times", "how many rolls")
	command.Flags().StringVar(&faces, "dice", "", "the faces shown on real dice, in order, such as 3,4,6")
	return command
}

func (a *app) roll(query *check.Query, dice play.Dice, times decimal, asJSON bool) error {
	var text []byte
	for i := range times {
		roll, err := play.Run(query, dice, !asJSON)
		if err != nil {
			return a.failed(err)
		}
		text = text[:0]
		if asJSON {
			text = roll.AppendJSON(text)
		} else if i > 0 && len(roll.Story) > 1 {
			text = append(text, '\n')
		}
		for _, line := range roll.Story {
			text = append(append(text, terminal.Safe(line)...), '\n')
		}
		if _, err := a.out.Write(text); err != nil {
			return err
		}
	}
	return nil
}

// rollShown tries the faces first, so that nothing is printed unless they fit.
func (a *app) rollShown(query *check.Query, written string, times decimal, asJSON bool) error {
	var faces []int64
	for word := range strings.FieldsFuncSeq(written, func(r rune) bool { return r == ',' || r == ' ' }) {
		face, ok := syntax.ParseInt(word)
		if !ok {
			return fmt.Errorf("--dice takes numbers with commas between, such as 3,4,6, and %s is none", diag.Quote(word))
		}
		faces = append(faces, face)
	}
	trial := &play.Shown{Faces: faces}
	for range times {
		if _, err := play.Run(query, trial.Throw, false); err != nil {
			return a.failed(err)
		}
	}
	if err := trial.Unused(); err != nil {
		return err
	}
	return a.roll(query, (&play.Shown{Faces: faces}).Throw, times, asJSON)
}

func (a *app) oddsCommand() *cobra.Command {
	var q asking
	var expand bool
	command := &cobra.Command{
		Use:   "odds EXPR",
		Short: "Give the exact odds of a table, dice or a procedure",
		Example: `  tablec odds 2d6
  tablec odds "melee_attack(7, 'plate').wounded" -r builtin:blackmoor
  tablec odds feature --expand -r builtin:wilderness`,
		Args:              takes(1, 1, takesExpression),
		ValidArgsFunction: q.completeItems(canRoll),
		RunE: func(_ *cobra.Command, args []string) error {
			query, err := q.ask(a, args[0])
			if err != nil {
				return err
			}
			progress := a.startProgress("working out the odds", 0)
			odds, err := play.Weigh(query, expand)
			var text []byte
			if err == nil && q.json {
				text = odds.JSON()
			} else if err == nil {
				text = odds.Text()
			}
			progress.stop()
			a.out.Write(text)
			return a.failed(err)
		},
	}
	q.addFlags(command)
	command.Flags().BoolVar(&expand, "expand", false, expandHelp)
	return command
}
