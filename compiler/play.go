package compiler

import (
	"encoding/json"
	"math/big"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/command/play"
	"github.com/tablec/tablec/compiler/internal/emit/export"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// ErrNoRow is wrapped by the error of a [Rulebook.Lookup] whose key finds nothing.
var ErrNoRow = play.ErrNoRow

// Value is a cell, a row or a result.
type Value struct {
	Text string          // as a referee would read it
	JSON json.RawMessage // as --json prints it, to unmarshal into a type of your own
}

func valueOf(v model.Value, t model.Type) Value {
	return Value{present.Value(v, t), export.Value(v, t)}
}

// Lookup returns a row, or with two keys the cell of a matrix. Keys are written as on the command line.
func (r *Rulebook) Lookup(table string, keys ...string) (Value, error) {
	if r.book == nil {
		return Value{}, errNotLoaded
	}
	found, err := play.Lookup(r.book, table, keys)
	if err != nil {
		return Value{}, err
	}
	return valueOf(found.Value, found.Type), nil
}

// Roller gives random numbers from 0 to n-1. A *rand.Rand from math/rand/v2 is one.
type Roller interface {
	IntN(n int) int
}

// Roll is a value and how it was rolled.
type Roll struct {
	Value
	Dice  []Die    // in the order thrown
	Story []string // the lines that `tablec roll` prints
}

// Die is a die and the number that it showed.
type Die struct {
	Sides int
	Face  int64
}

func (r *Rulebook) ask(expr string) (*check.Query, error) {
	var diags diag.List
	query := check.Ask(r.book, expr, &diags)
	_, err := findings(&diags)
	return query, err
}

// Roll rolls a table by its id, dice, or any expression. Each die is one call of IntN.
// The zero Rulebook can roll plain dice.
func (r *Rulebook) Roll(expr string, dice Roller) (Roll, error) {
	query, err := r.ask(expr)
	if err != nil {
		return Roll{}, err
	}
	rolled, err := play.Run(query, play.Random(dice), true)
	if err != nil {
		return Roll{}, placed(err)
	}
	roll := Roll{Value: valueOf(rolled.Value, rolled.Type), Story: rolled.Story}
	for _, die := range rolled.Dice {
		roll.Dice = append(roll.Dice, Die(die))
	}
	return roll, nil
}

// Odds is an exact distribution.
type Odds struct {
	Outcomes []Outcome
	Mean     *big.Rat // nil unless the outcomes are numbers; also nil if they have no end and have been rounded
	// Rest is nil unless there is no end to the outcomes. It is then the probability of all that are not listed, below 1/10,000.
	Rest *big.Rat
}

// Outcome is a value and its probability.
type Outcome struct {
	Value
	P *big.Rat
}

// Odds returns the exact odds of what [Rulebook.Roll] takes. With expand, it follows the {…} in a table's text.
func (r *Rulebook) Odds(expr string, expand bool) (Odds, error) {
	query, err := r.ask(expr)
	if err != nil {
		return Odds{}, err
	}
	weighed, err := play.Weigh(query, expand)
	if err != nil {
		return Odds{}, placed(err)
	}
	var odds Odds
	for i, outcome := range weighed.Outcomes {
		odds.Outcomes = append(odds.Outcomes, Outcome{valueOf(outcome.Value, weighed.Type), new(big.Rat).Set(weighed.P(i))})
	}
	if weighed.Rest != nil {
		odds.Rest = weighed.Share(weighed.Rest)
	}
	if weighed.Type.IsNumber() && weighed.Mean() != nil {
		odds.Mean = new(big.Rat).Set(weighed.Mean())
	}
	return odds, nil
}
