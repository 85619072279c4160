package syntax

import (
	"math/big"

	"github.com/tablec/tablec/compiler/internal/model"
)

// Expr is an expression as written.
type Expr interface {
	Where() Extent
}

type (
	// Int is a whole number.
	Int struct {
		Extent
		Value int64
	}

	// Fraction is a number such as 1.5 or ½.
	Fraction struct {
		Extent
		Value *big.Rat
	}

	// Bool is true or false.
	Bool struct {
		Extent
		Value bool
	}

	// Quoted is text in quotes, whose type its place decides.
	Quoted struct {
		Extent
		Text string
	}

	// Name is a word, as an id.
	Name struct {
		Extent
		ID string
	}

	// Dice is a term such as 4d6kh3.
	Dice struct {
		Extent
		Count  Expr // nil for one
		Die    model.Die
		Digits int // 2 for d66 and 3 for d666, whose Die is a d6; else 0
		Keep   model.Keep
		Sides  Expr // of d(sides), whose Die has none
		Kept   Expr // of kh(k), whose Keep has no number

		sidesFollow, keptFollows bool // the parser has yet to read them
		bare                     bool // written as 2D, which is six-sided dice only where nothing but dice can be meant
	}

	// Unary is "-" or "not" before a value.
	Unary struct {
		Extent
		Op model.Op
		X  Expr
	}

	// Binary is an operator between two values.
	Binary struct {
		Extent
		Op   model.Op
		X, Y Expr
	}

	// If is if … then … else ….
	If struct {
		Extent
		Cond, Then, Else Expr
	}

	// List is values in brackets.
	List struct {
		Extent
		Items []Expr
	}

	// Index is a table and its keys in brackets.
	Index struct {
		Extent
		Table *Name
		Keys  []Expr
	}

	// Field is a name after a dot.
	Field struct {
		Extent
		X    Expr
		Name *Name
	}

	// Call is a function or procedure and its arguments.
	Call struct {
		Extent
		Name *Name
		Args []Arg
	}
)

// Arg is an argument, whose Name is nil unless it was given by name.
type Arg struct {
	Name  *Name
	Value Expr
}
