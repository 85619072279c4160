package golang

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

func (g *generator) goType(t model.Type) string {
	switch t.Kind {
	case model.EnumKind:
		return g.names.enums[t.Enum].typ
	case model.RowKind:
		return g.names.tables[t.Table].row
	case model.Record:
		return g.names.procedures[t.Procedure].result
	case model.Mixed:
		return g.names.yielded["Mixed"]
	case model.List:
		return "[]" + g.itemType(*t.Elem)
	}
	return [...]string{
		model.Empty: "struct{}", model.Int: "int", model.Bool: "bool", model.Text: "string", model.DiceKind: "Dice", model.Fraction: "Fraction",
	}[t.Kind]
}

// itemType is the type of a list's items. A row keeps its key with it.
func (g *generator) itemType(t model.Type) string {
	if t.Kind != model.RowKind {
		return g.goType(t)
	}
	return g.names.yielded["DrawnRow"] + "[" + g.goType(t) + ", " + g.goType(t.Table.Key.Type) + "]"
}

// literal writes a value as Go that needs no work at start-up.
func (g *generator) literal(v model.Value, t model.Type) string {
	if t.Kind == model.Mixed {
		return g.mixedLiteral(v)
	}
	switch v.Kind {
	case model.Text:
		return strconv.Quote(v.S)
	case model.DiceKind:
		return g.diceLiteral(v.Dice())
	case model.EnumKind:
		return g.names.enums[t.Enum].values[v.N]
	case model.Record:
		return g.recordLiteral(v, t)
	case model.Fraction:
		if v.N == 0 {
			return "Fraction{}"
		}
		return fmt.Sprintf("Fraction{%d, %d}", v.N, v.D)
	case model.List:
		items := make([]string, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = g.element(item, *t.Elem)
		}
		return g.goType(t) + "{" + strings.Join(items, ", ") + "}"
	}
	return v.Plain(t)
}

// element is literal for an element of an array, where Go needs no type.
func (g *generator) element(v model.Value, t model.Type) string {
	if v.Kind == model.Fraction || v.Kind == model.DiceKind || v.Kind == model.List || t.Kind == model.Mixed {
		return strings.TrimPrefix(g.literal(v, t), g.goType(t))
	}
	return g.literal(v, t)
}

// isWrapped reports whether a column's cells are Optional in Go. A Mixed can be empty by itself.
func isWrapped(column *model.Column) bool { return column.Optional && column.Type.Kind != model.Mixed }

// cellType is the type of a column's cells.
func (g *generator) cellType(column *model.Column) string {
	name := "BigFraction"
	if !column.Wide {
		name = g.goType(column.Type)
	}
	if isWrapped(column) {
		return "Optional[" + name + "]"
	}
	return name
}

// cellLiteral writes a cell, as a field of a row or as an element of a matrix.
func (g *generator) cellLiteral(v model.Value, column *model.Column, inMatrix bool) (text string) {
	switch {
	case v.Kind == model.Empty:
		return "{}"
	case column.Wide:
		text = strconv.Quote(v.Plain(column.Type))
	case inMatrix && !isWrapped(column):
		text = g.element(v, column.Type)
	default:
		text = g.literal(v, column.Type)
	}
	switch {
	case !isWrapped(column):
		return text
	case inMatrix:
		return "{" + text + ", true}"
	}
	return g.cellType(column) + "{" + text + ", true}"
}

// zeroResult is what a lookup returns when it finds nothing.
func (g *generator) zeroResult(t *model.Table) string {
	if t.Across != nil && !isWrapped(t.Columns[0]) {
		switch column := t.Columns[0]; {
		case column.Wide || column.Type.Kind == model.Text:
			return `""`
		case column.Type.Kind == model.List:
			return "nil"
		case column.Type.Kind == model.Bool:
			return "false"
		case column.Type.Kind == model.Int || column.Type.Kind == model.EnumKind:
			return "0"
		}
	}
	return g.resultType(t) + "{}"
}

// resultType is the type of a table's rows, or of a matrix's cells.
func (g *generator) resultType(t *model.Table) string {
	if t.Across != nil {
		return g.cellType(t.Columns[0])
	}
	return g.names.tables[t].row
}

// jsonTag names a field in JSON by its id, if that was asked for.
func (g *generator) jsonTag(id string) string {
	if !g.options.EncodeByID {
		return ""
	}
	return " `json:" + strconv.Quote(id) + "`"
}
