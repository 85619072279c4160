package model

import "github.com/tablec/tablec/compiler/internal/base/diag"

// NamedValue is an entry of [values]. An expression that reads it holds a Const, whose Named points here.
type NamedValue struct {
	ID     string
	Type   Type // an Int, Fraction, Bool or DiceKind
	Value  Value
	Unit   string
	Signed bool
	House  bool   // a house rule added it, or set it
	Was    string // what it was before a house rule set it, as written; "" if none did
	Origin diag.Origin

	// ReadBy is the steps that name it. Its Const may be gone from their expressions, folded into another.
	ReadBy map[*Step]bool
}
