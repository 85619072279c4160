package golang

import (
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// Functions are the names of an item's functions, or "" for those that it lacks.
type Functions struct{ Parse, All, Lookup, Roll, RollWith, Shifted, Expand, Run, Observe, NewInput string }

// FunctionsOf returns the names of each item's functions.
func FunctionsOf(book *model.Book) map[model.Entry]Functions {
	texts := textsOf(book)
	named, functions := nameBook(book, &texts, &diag.List{}), map[model.Entry]Functions{}
	for enum, n := range named.enums {
		functions[enum] = Functions{Parse: n.parse, All: n.all}
	}
	for t, n := range named.tables {
		functions[t] = Functions{Lookup: n.lookup, Roll: n.roll, RollWith: n.rollWith, Shifted: n.shifted, Expand: n.expand}
	}
	for p, n := range named.procedures {
		functions[p] = Functions{Run: n.run, Observe: n.observe, NewInput: n.newInput}
	}
	return functions
}
