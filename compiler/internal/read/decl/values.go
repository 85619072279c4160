package decl

import "github.com/tablec/tablec/compiler/internal/read/tree"

// NamedValue is an entry of [values]. Its Key and Value are those of the last rulebook that sets it.
type NamedValue struct {
	ID                        string
	Key                       *tree.Node
	Value, Type, Unit, Signed *tree.Node
	// Before is the entry that a house rule set anew, or nil.
	Before *NamedValue
	// Layer is the position of its rulebook, from 0 for the base.
	Layer int
}

// First returns the entry as the first rulebook to have it wrote it.
func (v *NamedValue) First() *NamedValue {
	for v.Before != nil {
		v = v.Before
	}
	return v
}
