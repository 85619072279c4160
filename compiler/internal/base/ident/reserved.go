package ident

import (
	"slices"
	"strings"
)

// IsKeyword reports whether id is a word of the expression language.
func IsKeyword(id string) bool {
	return slices.Contains([]string{"if", "then", "else", "and", "or", "not", "in", "true", "false"}, id)
}

// IsDice reports whether id would be read as dice in an expression: d, d6, df, 2d6, 4d6kh3.
func IsDice(id string) bool {
	const digits = "0123456789"
	rest, ok := strings.CutPrefix(strings.TrimLeft(id, digits), "d")
	if !ok {
		return false
	}
	if rest == "" || rest == "f" {
		return true
	}
	keep := strings.TrimLeft(rest, digits)
	return keep != rest && slices.Contains([]string{"", "k", "kh", "kl", "dh", "dl"}, strings.TrimRight(keep, digits))
}

// IsBuiltinType reports whether id names a type that every rulebook has.
func IsBuiltinType(id string) bool { return slices.Contains(BuiltinTypes(), id) }

// BuiltinTypes lists the types that every rulebook has.
func BuiltinTypes() []string { return []string{"int", "bool", "text", "dice", "fraction", "chance"} }
