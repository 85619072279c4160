package model

// Kind is the kind of a type or a value.
type Kind uint8

// The kinds. Empty is the kind of an empty cell, and the type of error(…), which gives no value.
const (
	Empty Kind = iota
	Int
	Bool
	Text
	DiceKind
	Fraction
	EnumKind
	RowKind // a row of a table that is no matrix
	Record  // the outputs of a procedure, the fields of a record or the state of a loop
	List
	// Mixed is only the kind of a type. Its values are an Int, a word as Text without braces, or an empty cell,
	// which no Filled refuses.
	Mixed
)

// Type is the type of a cell or an expression.
type Type struct {
	Kind      Kind
	Chance    bool       // a Fraction from 0 to 1
	Enum      *Enum      // of an EnumKind; of Mixed the words of its table, only so that a misspelt one is caught
	Table     *Table     // of a RowKind
	Procedure *Procedure // of a Record
	Elem      *Type      // of a List: an Int, Bool, Fraction or EnumKind; or a RowKind, see Draw
}

// ListOf returns the type of a list of elem.
func ListOf(elem Type) Type { return Type{Kind: List, Elem: &elem} }

// Same reports whether values of the two types are interchangeable. A chance is a fraction.
func (t Type) Same(u Type) bool {
	if t.Kind == List && u.Kind == List {
		return t.Elem.Same(*u.Elem)
	}
	return t.Kind == u.Kind && (t.Enum == u.Enum || t.Kind == Mixed) && t.Table == u.Table && t.Procedure == u.Procedure
}

// IsNumber reports whether t is an int or a fraction.
func (t Type) IsNumber() bool { return t.Kind == Int || t.Kind == Fraction }

// String names the type as a rulebook would.
func (t Type) String() string {
	switch t.Kind {
	case Fraction:
		if t.Chance {
			return "chance"
		}
		return "fraction"
	case EnumKind:
		return t.Enum.ID
	case RowKind:
		return "row of " + t.Table.ID
	case Record:
		if t.Procedure.IsRecord {
			return t.Procedure.ID
		}
		return "result of " + t.Procedure.ID
	case List:
		return "list of " + t.Elem.String()
	}
	return [...]string{Empty: "nothing", Int: "int", Bool: "bool", Text: "text", DiceKind: "dice", Mixed: "mixed"}[t.Kind]
}
