package model

import (
	"fmt"

	"github.com/tablec/tablec/compiler/internal/base/diag"
)

// Expr is one of the nodes in this file, lists.go, rolls.go or loop.go. All shorthand is lowered into them, and operands
// are evaluated in the order of their fields.
type Expr interface {
	Type() Type
	Origin() diag.Origin
}

// Node is what all expressions have.
type Node struct {
	Typ Type
	At  diag.Origin
}

// Type returns the type of the expression's value.
func (n *Node) Type() Type { return n.Typ }

// Origin returns where the expression was written.
func (n *Node) Origin() diag.Origin { return n.At }

// Op is an operator or a function.
type Op uint8

// The operators.
const (
	Neg Op = iota + 1 // Unary, on an Int or a Fraction
	Abs
	Floor // Unary, from a Fraction to an Int
	Ceil
	Widen // Unary, from an Int to a Fraction
	Not
	Mix      // Unary, from an Int to Mixed
	IsNumber // Unary, from Mixed to a Bool
	Number   // Unary, from Mixed to an Int; it fails on a word and on an empty cell

	Add // Binary, on two Ints or two Fractions
	Sub
	Mul
	Div // Binary, on two Fractions
	Min // Binary on two numbers or enum values of one type; also a Fold, which fails on an empty list
	Max
	Eq // Binary, on two Ints, Fractions, Bools, Mixed or values of one enum
	Ne
	Lt // likewise, but not on Bools or Mixed
	Le
	Gt
	Ge
	And // Binary; the right side is evaluated only if it decides
	Or
	Shift // Binary, on an enum value and an Int
	In    // Binary, on a value and a List of such

	Count   // Repeat or Fold: how many Bools are true
	Sum     // Repeat or Fold, on numbers, in order
	Pool    // Repeat: the values as a List, sorted rising
	Matches // Fold: the most that are alike
	Length  // Fold

	Mod  // Binary, on two Ints: the remainder with the sign of the second, which may not be 0
	Last // Again

	Highest // ListOp
	Lowest
	Nth
	Join
	Without
	Beats
	Sets
	Straight
)

type (
	// Const is a value known beforehand.
	Const struct {
		Node
		Value Value
		Named *NamedValue // if it was written as the id of one
	}

	// Local reads a slot of the frame.
	Local struct {
		Node
		Slot int
	}

	// Unary applies an operator to one value.
	Unary struct {
		Node
		Op   Op
		X    Expr
		Wide bool // a fraction past 64 bits is no fault; never so in a procedure or in Dice
	}

	// Binary applies an operator to two values.
	Binary struct {
		Node
		Op   Op
		X, Y Expr
		Wide bool
	}

	// If evaluates one of two branches.
	If struct {
		Node
		Cond, Then, Else Expr
	}

	// Fail stops with the author's message. It has the type that its place calls for.
	Fail struct {
		Node
		Message string
	}

	// Throw sums Count dice (none below 1). It passes Count to Times, and spends that many steps.
	Throw struct {
		Node
		Count Expr
		Die   Die
		Keep  Keep
	}

	// Chance is true if a die of b sides shows a or less, where the Fraction P is a/b. See ChanceDie.
	Chance struct {
		Node
		P Expr
	}

	// RollDice rolls a value of type dice.
	RollDice struct {
		Node
		X Expr
	}

	// Repeat evaluates Body afresh N times. It passes N to Times, and spends that many times Cost.
	Repeat struct {
		Node
		Op   Op // Count, Sum or Pool
		N    Expr
		Body Expr
		Cost int64
	}

	// MakeList lists values in order.
	MakeList struct {
		Node
		Items []Expr
	}

	// Map lists the values of Body with each item of List, in order, in Slot. It spends Cost for each, beforehand.
	Map struct {
		Node
		List Expr
		Slot int
		Body Expr
		Cost int64
	}

	// Fold asks one question of a list. It spends a step for each item, as does In.
	Fold struct {
		Node
		Op   Op
		List Expr
	}

	// Lookup finds a row, or with Across the cell of a matrix. An empty cell is a value here; Filled refuses it.
	Lookup struct {
		Node
		Table       *Table
		Key, Across Expr
	}

	// RollOn rolls the Dice of each Rolled key, the key down first, and gives what Lookup would.
	// Given comes before the dice and Modifier after them. With a Modifier, the total stretches.
	RollOn struct {
		Node
		Table    *Table
		Given    Expr // the other key of a matrix that has one Rolled key, or nil
		Modifier Expr // nil if there is none, as always where two keys are rolled
	}

	// Field is a cell of a row, which may be empty, or an output of a procedure, a field of a record or a part of a loop's state.
	Field struct {
		Node
		X     Expr
		Index int
	}

	// KeyOf is the key that found a row. After a RollOn it is the total with its modifier, unstretched.
	KeyOf struct {
		Node
		Row Expr
	}

	// Filled stands over every read of an Optional cell but Has, and fails if it is empty.
	// Cell is a Field of a row, or a Lookup, RollOn or Pick of a matrix.
	Filled struct {
		Node
		Cell Expr
		What string // names the column, for EmptyCell
	}

	// Has reports whether an Optional cell, given as for Filled, has a value.
	Has struct {
		Node
		Cell Expr
	}

	// Call runs a procedure, or makes a record. It has an Arg for every input: those written, in that order, and then the defaults.
	Call struct {
		Node
		Procedure *Procedure
		Args      []Arg
	}

	// Exact is the mean of a number, or the odds of a Bool, as a Fraction. It is never in a procedure or in Dice.
	Exact struct {
		Node
		X Expr
	}
)

// Arg gives a value to the input at a position.
type Arg struct {
	Input int
	Value Expr
}

// Children returns the operands of an expression in the order of evaluation.
// The steps of a procedure, the Body and Until of a loop, and the dice of a table are not among them: they have frames of their own.
func Children(e Expr) []Expr {
	switch e := e.(type) {
	case *Const, *Local, *Fail:
		return nil
	case *Unary:
		return []Expr{e.X}
	case *Binary:
		return []Expr{e.X, e.Y}
	case *If:
		return []Expr{e.Cond, e.Then, e.Else}
	case *Throw:
		return []Expr{e.Count}
	case *Chance:
		return []Expr{e.P}
	case *RollDice:
		return []Expr{e.X}
	case *Repeat:
		return []Expr{e.N, e.Body}
	case *MakeList:
		return e.Items
	case *Map:
		return []Expr{e.List, e.Body}
	case *Fold:
		return []Expr{e.List}
	case *Lookup:
		return present(e.Key, e.Across)
	case *RollOn:
		return present(e.Given, e.Modifier)
	case *Field:
		return []Expr{e.X}
	case *KeyOf:
		return []Expr{e.Row}
	case *Filled:
		return []Expr{e.Cell}
	case *Has:
		return []Expr{e.Cell}
	case *Pick:
		return e.operands()
	case *Expand:
		return []Expr{e.X}
	case *Exact:
		return []Expr{e.X}
	case *Filter:
		return []Expr{e.List, e.Test}
	case *ListOp:
		return present(e.List, e.Y)
	case *Again:
		return present(e.N, e.Most, e.Body, e.Test)
	case *VariableThrow:
		return present(e.Count, e.Sides, e.Kept)
	case *Draw:
		return []Expr{e.N}
	case *Loop:
		return append(present(e.Times), e.Args...)
	case *Call:
		args := make([]Expr, len(e.Args))
		for i, arg := range e.Args {
			args[i] = arg.Value
		}
		return args
	}
	panic(UnknownNode(e))
}

// UnknownNode words the panic of a switch that lacks a case for a node, so that no pass skips one in silence.
func UnknownNode(e Expr) string { return fmt.Sprintf("unknown node %T", e) }

func present(operands ...Expr) (kept []Expr) {
	for _, operand := range operands {
		if operand != nil {
			kept = append(kept, operand)
		}
	}
	return kept
}

// Walk visits an expression and all its operands.
func Walk(e Expr, visit func(Expr)) {
	visit(e)
	for _, child := range Children(e) {
		Walk(child, visit)
	}
}
