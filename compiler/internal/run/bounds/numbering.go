package bounds

import "github.com/tablec/tablec/compiler/internal/model"

// number is the same for two expressions of a procedure that must have the same value (value numbering).
// It is 0 for one that rolls dice, or that is not worth following.
type number int

// signature is a node with numbers in place of its operands.
type signature struct {
	node     byte
	detail   int // its operator, slot or field
	operands [4]number
	constant string
	enum     *model.Enum
	table    *model.Table
}

type numbering struct {
	byNode      map[model.Expr]number
	bySignature map[signature]number
}

func newNumbering() numbering { return numbering{map[model.Expr]number{}, map[signature]number{}} }

func (n *numbering) numberOf(e model.Expr) number {
	found, known := n.byNode[e]
	if !known {
		found = n.assign(e)
		n.byNode[e] = found
	}
	return found
}

func (n *numbering) numberOfSlot(slot int) number {
	return n.intern(signature{node: 'v', detail: slot})
}

func (n *numbering) assign(e model.Expr) number {
	var s signature
	switch e := e.(type) {
	case *model.Local:
		return n.numberOfSlot(e.Slot)
	case *model.Const:
		s = signature{node: 'c', detail: int(e.Typ.Kind), constant: string(e.Value.AppendKey(nil)), enum: e.Typ.Enum, table: e.Typ.Table}
	case *model.Unary:
		s = signature{node: 'u', detail: int(e.Op)}
	case *model.Binary:
		s = signature{node: 'b', detail: int(e.Op)}
	case *model.Fold:
		s = signature{node: 'o', detail: int(e.Op), enum: e.Typ.Enum}
	case *model.Lookup:
		s = signature{node: 'l', table: e.Table}
	case *model.Pick:
		if e.Rolled {
			return 0
		}
		s = signature{node: 'p', table: e.Table}
	case *model.Field:
		s = signature{node: 'f', detail: e.Index}
	case *model.KeyOf:
		s = signature{node: 'k'}
	case *model.Filled:
		s = signature{node: 'i'}
	case *model.Has:
		s = signature{node: 'h'}
	default:
		return 0
	}
	for i, operand := range model.Children(e) {
		if i == len(s.operands) || n.numberOf(operand) == 0 {
			return 0
		}
		s.operands[i] = n.numberOf(operand)
	}
	return n.intern(s)
}

func (n *numbering) intern(s signature) number {
	if n.bySignature[s] == 0 {
		n.bySignature[s] = number(len(n.bySignature) + 1)
	}
	return n.bySignature[s]
}
