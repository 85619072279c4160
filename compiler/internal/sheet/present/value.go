package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/model/spell"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

const emptyCell = "—"

// Value spells any value as plain text. A fraction is exact.
func (s Speller) Value(v model.Value, t model.Type) string {
	switch v.Kind {
	case model.Int:
		return spell.Integer(v.N, false)
	case model.Bool:
		if v.IsTrue() {
			return s.word("yes")
		}
		return s.word("no")
	case model.Text:
		if t.Kind == model.Mixed {
			return inline.Name(v.S).String()
		}
		return s.textCell(v, nil).String()
	case model.DiceKind:
		return s.Dice(v.Dice())
	case model.Fraction:
		return inline.Label(s.language.Number(spell.Fraction(v)))
	case model.EnumKind:
		return inline.Name(t.Enum.Values[v.N].Label).String()
	case model.List:
		return s.list(v.Items(), t)
	case model.RowKind:
		return s.row(t.Table, func(i int) model.Value { return t.Table.Rows[v.N].Cells[i].Value })
	case model.Record:
		if t.Table != nil { // a row that has been expanded
			return s.row(t.Table, func(i int) model.Value { return v.Items()[i] })
		}
		return s.record(v.Items(), t.Procedure)
	case model.Empty:
		return emptyCell
	}
	panic(fmt.Sprintf("present: unknown kind of value %d", v.Kind))
}

func (s Speller) list(items []model.Value, t model.Type) string {
	if len(items) == 0 {
		return s.word("none")
	}
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = s.nested(item, *t.Elem)
	}
	return strings.Join(words, s.separator(*t.Elem))
}

// separator parts the items of a list. Fractions may have commas of their own.
func (s Speller) separator(item model.Type) string {
	if item.Kind == model.Fraction && s.language.Word("decimal") == "," {
		return "; "
	}
	return ", "
}

// nested spells a value that stands among others: a record in brackets, and a drawn row by its name if it has one.
func (s Speller) nested(v model.Value, t model.Type) string {
	switch {
	case v.Kind == model.RowKind && t.Table.Key.Kind == model.Named:
		return s.Key(t.Table.Key, int(v.N))
	case v.Kind == model.RowKind && len(t.Table.Columns) > 1, v.Kind == model.Record:
		return "(" + s.Value(v, t) + ")"
	}
	return s.Value(v, t)
}

func (s Speller) row(table *model.Table, cell func(int) model.Value) string {
	if len(table.Columns) == 1 {
		return s.Cell(cell(0), table.Columns[0])
	}
	var fields []string
	for i := range table.Columns {
		switch v := cell(i); {
		case table.Headless:
			fields = append(fields, s.Cell(v, table.Columns[i]))
		case v.Kind != model.Empty:
			fields = append(fields, ColumnName(table, i)+": "+s.Cell(v, table.Columns[i]))
		}
	}
	if fields == nil {
		return emptyCell
	}
	return strings.Join(fields, "; ")
}

// ColumnName names a column away from its table. It has its group's name too, if it shares its own with another.
func ColumnName(t *model.Table, i int) string {
	label, group := t.Columns[i].Label, t.HeadOf(i).Group
	isTwin := func(other *model.Column) bool { return other != t.Columns[i] && other.Label == label }
	if group != "" && slices.ContainsFunc(t.Columns, isTwin) {
		label = group + " " + label
	}
	return inline.Name(label).String()
}

func (s Speller) record(values []model.Value, procedure *model.Procedure) string {
	fields := make([]string, len(values))
	for i, v := range values {
		step := procedure.Output(i)
		name, t := StepName(step), step.Expr.Type()
		if procedure.IsRecord {
			name = inline.Label(procedure.Inputs[i].Label)
		}
		fields[i] = name + ": " + s.Value(v, t)
		if t.Kind == model.Record && t.Procedure.IsRecord {
			fields[i] = name + ": " + s.nested(v, t)
		}
	}
	return strings.Join(fields, "; ")
}

// Cell spells a value of a column as plain text, with the column's sign and unit.
func (s Speller) Cell(v model.Value, c *model.Column) string {
	return format{Speller: s, column: c, unit: c.Unit, places: placesFor(c, []model.Value{v})}.text(v).String()
}

// format is how the cells of one column are spelled.
type format struct {
	Speller
	column *model.Column
	table  *model.Table // set where the cells print in their table
	unit   string       // "" if the heading has it
	places int
	chips  bool // a colour is also shown at full strength
}

func (f format) text(v model.Value) doc.Text {
	if v.Kind != model.List {
		return f.item(v, f.column.Type)
	}
	if len(v.Items()) == 0 && f.table == nil {
		return doc.Plain(f.word("none"))
	}
	if len(v.Items()) == 0 {
		return doc.Plain(emptyCell)
	}
	var text doc.Text
	for i, item := range v.Items() {
		if i > 0 {
			text = append(text, doc.Span{Text: f.separator(*f.column.Type.Elem)})
		}
		text = append(text, f.item(item, *f.column.Type.Elem)...)
	}
	return text
}

func (f format) item(v model.Value, t model.Type) doc.Text {
	switch v.Kind {
	case model.Text:
		if t.Kind == model.Mixed {
			return inline.Name(v.S)
		}
		return f.textCell(v, f.table)
	case model.EnumKind:
		return inline.Name(t.Enum.Values[v.N].Label)
	case model.Int:
		return doc.Plain(withUnit(f.integer(v.N, f.column.Signed, f.column.Grouped), f.unit))
	case model.Fraction:
		return doc.Plain(withUnit(f.fraction(v, t), f.unit))
	case model.DiceKind:
		return doc.Plain(withUnit(f.Dice(v.Dice()), f.unit))
	}
	return doc.Plain(f.Value(v, t))
}

func (s Speller) integer(n int64, signed, grouped bool) string {
	if grouped {
		return inline.Label(s.language.Grouped(spell.Integer(n, signed)))
	}
	return spell.Integer(n, signed)
}

func (f format) fraction(v model.Value, t model.Type) string {
	text, computed := "", f.column.Formula != ""
	switch {
	case computed && t.Chance:
		return inline.Label(f.language.Number(spell.Percent(v.Rat())))
	case computed && f.places != exactly:
		text = inline.Label(f.language.Number(spell.Decimal(v.Rat().Num(), v.Rat().Denom(), f.places)))
	default:
		text = f.Value(v, t)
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
func (s Speller) Dice(d *model.Dice) string {
	text := inline.Label(s.language.Dice(cmp.Or(d.Label, d.Text)))
	return strings.ReplaceAll(strings.ReplaceAll(text, "-", spell.Minus), "*", "×")
}
