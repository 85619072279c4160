// Package starter holds the rulebooks that `tablec init` writes.
package starter

import _ "embed"

// Rulebook is a text/template of a new game.
//
//go:embed rulebook.toml.tmpl
var Rulebook string

// HouseRules is a text/template of house rules over another rulebook.
//
//go:embed house.toml.tmpl
var HouseRules string
