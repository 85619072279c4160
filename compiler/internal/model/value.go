package model

import (
	"cmp"
	"encoding/binary"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// Value is a value of any type. The zero Value is an empty cell. Use Compare or AppendKey, not ==.
type Value struct {
	_    [0]func()
	Kind Kind
	N    int64  // an Int; 1 for true; the position of an enum value or a row, from 0; a numerator
	D    int64  // a denominator, in lowest terms
	S    string // Text as written; Dice in their usual spelling; a Fraction as its cell spells it, or ""
	more *more
}

// more holds what few values need.
type more struct {
	items []Value
	wide  *big.Rat
	dice  *Dice
	parts []Part
}

// IntValue returns an Int.
func IntValue(n int64) Value { return Value{Kind: Int, N: n} }

// BoolValue returns a Bool.
func BoolValue(b bool) Value {
	if b {
		return Value{Kind: Bool, N: 1}
	}
	return Value{Kind: Bool}
}

// EnumAt returns the enum value at a position.
func EnumAt(index int) Value { return Value{Kind: EnumKind, N: int64(index)} }

// TextValue returns Text. Its parts are nil unless it has braces.
func TextValue(text string, parts []Part) Value {
	if parts == nil {
		return Value{Kind: Text, S: text}
	}
	return Value{Kind: Text, S: text, more: &more{parts: parts}}
}

// DiceValue returns dice that are not yet rolled.
func DiceValue(dice *Dice) Value { return Value{Kind: DiceKind, S: dice.Text, more: &more{dice: dice}} }

// RowValue returns a row of a table, with the key that found it.
func RowValue(index int, key Value) Value {
	return Value{Kind: RowKind, N: int64(index), more: &more{items: []Value{key}}}
}

// RecordValue returns the outputs of a procedure, or the cells of an expanded row.
func RecordValue(fields []Value) Value { return Value{Kind: Record, more: &more{items: fields}} }

// ListValue returns a List.
func ListValue(items []Value) Value { return Value{Kind: List, more: &more{items: items}} }

// IsTrue reports whether a Bool is true.
func (v Value) IsTrue() bool { return v.N == 1 }

// Items returns the items of a List or the fields of a Record. The caller must not change them.
func (v Value) Items() []Value {
	if v.more == nil {
		return nil
	}
	return v.more.items
}

// Key returns the key that found a row.
func (v Value) Key() Value { return v.more.items[0] }

// Dice returns the dice of a DiceKind.
func (v Value) Dice() *Dice { return v.more.dice }

// Parts returns the pieces of Text that has braces, or nil.
func (v Value) Parts() []Part {
	if v.more == nil {
		return nil
	}
	return v.more.parts
}

// Compare orders two values of one type, of which either may be an empty cell.
func Compare(a, b Value) int {
	if a.Kind != b.Kind {
		return cmp.Compare(a.Kind, b.Kind)
	}
	switch a.Kind {
	case Text:
		return strings.Compare(a.S, b.S)
	case DiceKind:
		return strings.Compare(a.Dice().Identity, b.Dice().Identity)
	case Fraction:
		return compareFractions(a, b)
	case RowKind, Record, List:
		return cmp.Or(cmp.Compare(a.N, b.N), slices.CompareFunc(a.Items(), b.Items(), Compare))
	}
	return cmp.Compare(a.N, b.N)
}

// AppendKey appends bytes that are equal just for equal values, for use as a map key.
func (v Value) AppendKey(key []byte) []byte {
	key = append(key, byte(v.Kind))
	switch v.Kind {
	case Text:
		return append(binary.AppendUvarint(key, uint64(len(v.S))), v.S...)
	case DiceKind:
		return append(append(key, v.Dice().Identity...), 0)
	case Fraction:
		key = binary.AppendVarint(binary.AppendVarint(key, v.N), v.D)
		if v.IsWide() {
			key = append(append(key, v.more.wide.String()...), 0)
		}
		return key
	case RowKind, Record, List:
		key = binary.AppendUvarint(binary.AppendVarint(key, v.N), uint64(len(v.Items())))
		for _, item := range v.Items() {
			key = item.AppendKey(key)
		}
		return key
	}
	return binary.AppendVarint(key, v.N)
}

// Plain spells a single value in ASCII numbers and printed names, as expanded text and messages have it.
func (v Value) Plain(t Type) string {
	switch v.Kind {
	case Int:
		return strconv.FormatInt(v.N, 10)
	case Bool:
		return strconv.FormatBool(v.IsTrue())
	case Fraction:
		return v.Rat().RatString()
	case EnumKind:
		return t.Enum.Values[v.N].Label
	case List:
		items := make([]string, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = item.Plain(*t.Elem)
		}
		return "[" + strings.Join(items, ", ") + "]"
	case RowKind:
		return v.Key().Plain(t.Table.Key.Type)
	case Record:
		fields := make([]string, len(v.Items()))
		for i, field := range v.Items() {
			step := t.Procedure.Output(i)
			fields[i] = step.ID + " = " + field.Plain(step.Expr.Type())
		}
		return t.Procedure.ID + "(" + strings.Join(fields, ", ") + ")"
	}
	return v.S
}
