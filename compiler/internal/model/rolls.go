package model

import "github.com/tablec/tablec/compiler/internal/base/diag"

// Again rolls Body, and again for as long as Test holds with the last roll in Slot. That is a chain of rolls.
//
//	reroll(x, t)          Last, with Most 1
//	until(x, t)           Last, with no Most and a Test of "not t"
//	explode(x, t)         Sum of the chain, added in order
//	pool(n, x, again = t) Pool: every roll of N chains, one chain after another, as a List sorted rising
//
// N and then Most are evaluated first, and passed to Times. Each roll spends Cost beforehand. A chain that has had Most
// extra rolls ends with no Test. Body does not read Slot; Test may roll dice.
type Again struct {
	Node
	Op   Op
	N    Expr // nil unless Op is Pool
	Most Expr // nil if there is no end but the budget
	Body Expr
	Slot int
	Test Expr
	Cost int64
}

// VariableThrow is a Throw whose sides or number kept are worked out in play. After its operands it does as Fixed says.
type VariableThrow struct {
	Node
	Count Expr
	Sides Expr // of a die numbered from 1; nil if Die has them
	Kept  Expr // the number for Keep's rule, as 0 if it is less; nil if Keep has it
	Die   Die
	Keep  Keep
}

// Fixed returns the throw for the values of Sides and Kept, of which it ignores one that is nil.
func (e *VariableThrow) Fixed(sides, kept int64) (*Throw, error) {
	throw := &Throw{Node: e.Node, Count: e.Count, Die: e.Die, Keep: e.Keep}
	if e.Sides != nil {
		if sides < 1 || sides > MaxSides {
			return nil, Faultf(diag.RuleFailed, NotADie, sides)
		}
		throw.Die.Sides, throw.Die.Low = int(sides), 1
	}
	if e.Kept != nil {
		throw.Keep.N = int(min(max(kept, 0), MaxDice+1))
	}
	return throw, nil
}

// Draw deals N cards without putting any back, and lists their rows in the order drawn. It passes N to Times and
// then to Enough, and spends that many times Cost. Each card is one die with as many sides as there are cards left,
// which counts through them in the order of the rows.
//
// It is the only source of a List of rows. Such a list can be held, and be the List of a Map, a Filter or a Length.
type Draw struct {
	Node
	N     Expr
	Table *Table
	Rows  []Value // by position, each row as it is listed: with its name, or the first number of its range, as its key
	Cards []int64 // by position, how many cards the row has; may be 0
	Total int64   // of Cards; MaxSides at most
	Cost  int64
}

// Enough fails if the table has fewer than n cards.
func (e *Draw) Enough(n int) error {
	if int64(n) > e.Total {
		return Faultf(diag.RuleFailed, TooFewCards, e.Table.ID, e.Total, n)
	}
	return nil
}
