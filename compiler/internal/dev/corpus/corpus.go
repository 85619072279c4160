// Package corpus holds the rulebooks on which tests make the interpreter, the odds and generated code agree.
//
// No procedure in them has a required input, and each has few enough sequences of dice to try them all.
package corpus

import _ "embed"

//go:embed tables.toml
var tables string

//go:embed procedures.toml
var procedures string

// Rulebook returns TOML that uses every kind of table, node and operator.
// The procedures whose ids start with "fault_" fault for some dice; the others never do.
func Rulebook() string { return tables + procedures }

//go:embed printed.toml
var printed string

// Printed returns TOML with several keys, mixed cells, lists in cells, shifts and every kind of reference.
func Printed() string { return printed }

//go:embed loops.toml
var loops string

//go:embed unbounded.toml
var unbounded string

// Loops returns Rulebook with rerolls, lists, decks, records and loops too.
func Loops() string { return Rulebook() + loops }

// Unbounded returns TOML of procedures that always end, but after any number of dice. It can be added to any other.
func Unbounded() string { return unbounded }
