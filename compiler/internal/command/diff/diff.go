// Package diff tells how two rulebooks differ: what changed in a player's words, and what that does to the odds.
// It compares checked books, so formatting, the split into files and the way that a house rule was written never show.
package diff

import (
	"encoding/json"
	"math/big"

	"github.com/tablec/tablec/compiler/internal/model"
)

// Report is the difference between two rulebooks. Its text is plain, and not yet made safe for any writer.
type Report struct {
	Changes []Change `json:"changes"`
	Odds    []Effect `json:"odds"`
}

// Verb is what happened to something.
type Verb string

// The verbs.
const (
	Added   Verb = "added"
	Removed Verb = "removed"
	Changed Verb = "changed"
)

// Item names an item of either book.
type Item struct {
	ID    string `json:"id"`
	Kind  string `json:"kind"`
	Title string `json:"title"`
}

// Change is an item that differs.
type Change struct {
	Item
	Verb    Verb     `json:"change"`
	Details []Detail `json:"details"`
}

// Detail is a part of an item that differs.
type Detail struct {
	Part     string `json:"part"`  // such as "cell", "row" or "step"
	Where    string `json:"where"` // which one, as it prints
	Verb     Verb   `json:"change"`
	Old      string `json:"old,omitempty"`
	New      string `json:"new,omitempty"`
	Computed bool   `json:"computed,omitempty"` // a cell that follows from its formula
}

// Effect is what the changes do to a procedure or a roll table that they reach.
type Effect struct {
	Item
	Through  []string `json:"through"` // the items that it uses which are changed or reached
	Cases    int      `json:"cases"`   // combinations of inputs that were compared
	Shifted  int      `json:"shifted"` // how many of them differ
	Complete bool     `json:"complete"`
	Notes    []string `json:"notes"`
	Shifts   []Shift  `json:"shifts"`
}

// Shift is a difference in the odds for one combination of inputs.
type Shift struct {
	Inputs   map[string]json.RawMessage `json:"inputs"` // those that are not left at their defaults
	Output   string                     `json:"output,omitempty"`
	Value    json.RawMessage            `json:"value,omitempty"`
	AtLeast  bool                       `json:"at_least,omitempty"`
	Old      *big.Rat                   `json:"old,omitempty"`
	New      *big.Rat                   `json:"new,omitempty"`
	OldMean  *big.Rat                   `json:"old_mean,omitempty"`
	NewMean  *big.Rat                   `json:"new_mean,omitempty"`
	OldFault string                     `json:"old_fault,omitempty"`
	NewFault string                     `json:"new_fault,omitempty"`
	Text     string                     `json:"text"` // all of this, in words
}

// Compare returns what changed from one book to another.
func Compare(old, new *model.Book) *Report {
	books := pair[*model.Book]{old, new}
	changes, altered := findChanges(books)
	return &Report{Changes: changes, Odds: findEffects(books, altered)}
}

// Same reports whether nothing differs.
func (r *Report) Same() bool { return len(r.Changes) == 0 && len(r.Odds) == 0 }

func itemOf(entry model.Entry) Item {
	return Item{ID: entry.Head().ID, Kind: model.KindOf(entry), Title: entry.Head().Title}
}
