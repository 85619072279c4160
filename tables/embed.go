// Package tables holds the rulebooks that ship inside tablec, where each is known as builtin:NAME.
package tables

import "embed"

//go:generate go run ../cmd/tablec build . -o ../output

// FS has a folder for each rulebook.
//
//go:embed arcade blackmoor colour-melee skirmish wilderness
var FS embed.FS
