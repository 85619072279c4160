// Package export writes a checked rulebook for other programs: JSON, Foundry VTT, Roll20 and CSV.
// What a target cannot express is an export-loss warning.
package export

import (
	"encoding/json"
	"strconv"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/model"
)

// Value returns a value of a type as JSON: an enum value as its id, a fraction as a string in lowest terms, an
// empty cell as null, and a row or a procedure's result as an object by id, in the order of its columns or outputs.
// A value of a row's type is that row, or a Record of its expanded cells.
func Value(v model.Value, t model.Type) json.RawMessage {
	return appendValue(make([]byte, 0, 64), v, t)
}

func appendValue(out []byte, v model.Value, t model.Type) []byte {
	switch v.Kind {
	case model.Int:
		return strconv.AppendInt(out, v.N, 10)
	case model.Bool:
		return strconv.AppendBool(out, v.IsTrue())
	case model.Text, model.DiceKind:
		return appendString(out, v.S)
	case model.Fraction:
		return appendString(out, v.Plain(t))
	case model.EnumKind:
		return appendString(out, t.Enum.Values[v.N].ID)
	case model.RowKind:
		for i, cell := range t.Table.Rows[v.N].Cells {
			out = appendField(out, i, cell.Value, t)
		}
		return closeObject(out, len(t.Table.Columns))
	case model.Record:
		for i, field := range v.Items() {
			out = appendField(out, i, field, t)
		}
		return closeObject(out, len(v.Items()))
	case model.List:
		out = append(out, '[')
		for i, item := range v.Items() {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendValue(out, item, *t.Elem)
		}
		return append(out, ']')
	}
	return append(out, "null"...)
}

// appendField appends the field at a position of a row or a result. The first opens the object.
func appendField(out []byte, at int, field model.Value, owner model.Type) []byte {
	lead := byte(',')
	if at == 0 {
		lead = '{'
	}
	id, t := fieldOf(owner, at)
	return appendValue(append(appendString(append(out, lead), id), ':'), field, t)
}

func fieldOf(owner model.Type, at int) (id string, t model.Type) {
	if owner.Kind == model.RowKind {
		column := owner.Table.Columns[at]
		return column.ID, column.Type
	}
	step := owner.Procedure.Output(at)
	return step.ID, step.Expr.Type()
}

func closeObject(out []byte, fields int) []byte {
	if fields == 0 {
		out = append(out, '{')
	}
	return append(out, '}')
}

// appendString quotes text. It escapes every control character, as the result may go to a terminal.
func appendString(out []byte, text string) []byte {
	const hex = "0123456789abcdef"
	out = append(out, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\n':
			out = append(out, '\\', 'n')
		case r < ' ' || r >= 0x7f && r <= 0x9f || r == '\u2028' || r == '\u2029':
			out = append(out, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return append(out, '"')
}
