package present

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

const emptyCell = "—"

// Value spells any value as plain text. A fraction is exact.
func Value(v model.Value, t model.Type) string {
	switch v.Kind {
	case model.Int:
		return integer(v.N, false)
	case model.Bool:
		if v.IsTrue() {
			return "Yes"
		}
		return "No"
	case model.Text:
		return textCell(v, nil).String()
	case model.DiceKind:
		return Dice(v.Dice())
	case model.Fraction:
		return inline.Label(fraction(v))
	case model.EnumKind:
		return inline.Label(t.Enum.Values[v.N].Label)
	case model.List:
		return list(v.Items(), t)
	case model.RowKind:
		return row(t.Table, func(i int) model.Value { return t.Table.Rows[v.N].Cells[i].Value })
	case model.Record:
		if t.Table != nil { // a row that has been expanded
			return row(t.Table, func(i int) model.Value { return v.Items()[i] })
		}
		return record(v.Items(), t.Procedure)
	case model.Empty:
		return emptyCell
	}
	panic(fmt.Sprintf("present: unknown kind of value %d", v.Kind))
}

func list(items []model.Value, t model.Type) string {
	if len(items) == 0 {
		return "none"
	}
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = nested(item, *t.Elem)
	}
	return strings.Join(words, ", ")
}

// nested spells a value that stands among others: a record in brackets, and a drawn row by its name if it has one.
func nested(v model.Value, t model.Type) string {
	switch {
	case v.Kind == model.RowKind && t.Table.Key.Kind == model.Named:
		return Key(t.Table.Key, int(v.N))
	case v.Kind == model.RowKind && len(t.Table.Columns) > 1, v.Kind == model.Record:
		return "(" + Value(v, t) + ")"
	}
	return Value(v, t)
}

func row(table *model.Table, cell func(int) model.Value) string {
	if len(table.Columns) == 1 {
		return Cell(cell(0), table.Columns[0])
	}
	var fields []string
	for i, column := range table.Columns {
		if v := cell(i); v.Kind != model.Empty {
			fields = append(fields, inline.Label(column.Label)+": "+Cell(v, column))
		}
	}
	if fields == nil {
		return emptyCell
	}
	return strings.Join(fields, "; ")
}

func record(values []model.Value, procedure *model.Procedure) string {
	fields := make([]string, len(values))
	for i, v := range values {
		step := procedure.Output(i)
		name, t := StepName(step), step.Expr.Type()
		if procedure.IsRecord {
			name = inline.Label(procedure.Inputs[i].Label)
		}
		fields[i] = name + ": " + Value(v, t)
		if t.Kind == model.Record && t.Procedure.IsRecord {
			fields[i] = name + ": " + nested(v, t)
		}
	}
	return strings.Join(fields, "; ")
}

// Cell spells a value of a column as plain text, with the column's sign and unit.
func Cell(v model.Value, c *model.Column) string {
	return format{column: c, unit: c.Unit, places: placesFor(c, []model.Value{v})}.text(v).String()
}

// format is how the cells of one column are spelled.
type format struct {
	column *model.Column
	table  *model.Table // nil if it is not known
	unit   string       // "" if the heading has it
	places int
}

func (f format) text(v model.Value) doc.Text {
	switch v.Kind {
	case model.Empty:
		return doc.Plain(emptyCell)
	case model.Text:
		return textCell(v, f.table)
	case model.Int:
		return doc.Plain(withUnit(integer(v.N, f.column.Signed), f.unit))
	case model.Fraction:
		return doc.Plain(withUnit(f.fraction(v), f.unit))
	case model.DiceKind:
		return doc.Plain(withUnit(Dice(v.Dice()), f.unit))
	}
	return doc.Plain(Value(v, f.column.Type))
}

func (f format) fraction(v model.Value) string {
	text, computed := "", f.column.Formula != ""
	switch {
	case computed && f.column.Type.Chance:
		return Percent(v.Rat())
	case computed && f.places != exactly:
		text = decimal(v.Rat().Num(), v.Rat().Denom(), f.places)
	default:
		text = Value(v, f.column.Type)
	}
	if f.column.Signed && v.Rat().Sign() > 0 && !strings.HasPrefix(text, "+") {
		return "+" + text
	}
	return text
}

// withUnit sets a symbol close, as in 6″, and a word apart, as in 135 lb.
func withUnit(number, unit string) string {
	if isWord(unit) {
		number += " "
	}
	return number + inline.Label(unit)
}

func isWord(unit string) bool {
	first, _ := utf8.DecodeRuneInString(unit)
	return unicode.IsLetter(first)
}

// Dice spells dice with real minus and times signs.
func Dice(d *model.Dice) string {
	return strings.ReplaceAll(strings.ReplaceAll(inline.Label(cmp.Or(d.Label, d.Text)), "-", minus), "*", "×")
}
