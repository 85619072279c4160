package js

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	templates "github.com/tablec/tablec/templates/js"
)

// declarer writes rules.d.ts.
type declarer struct {
	bytes.Buffer
	taken   map[string]bool
	enums   map[*model.Enum]string
	rows    map[*model.Table]string
	inputs  map[*model.Procedure]string
	results map[*model.Procedure]string
}

func declarations(book *model.Book) []byte {
	d := newDeclarer(book)
	d.WriteString(header + strings.ReplaceAll(templates.Declarations, "\r\n", "\n"))
	for _, enum := range book.Enums {
		ids := slice.Map(enum.Values, func(v model.EnumValue) string { return string(quote(v.ID)) })
		d.printf("\n%sexport type %s = %s;\n", comment("", enum.Text.Source), d.enums[enum], strings.Join(ids, " | "))
	}
	for _, table := range book.Tables {
		if table.Across == nil {
			d.row(table)
		}
	}
	for _, procedure := range slices.Concat(book.Records, book.Procedures) {
		d.inputsAndResult(procedure)
	}
	d.constant("tables", "Each table, by id. A lookup gives text as it is written; `roll` and `expand` finish the rolls in it.", func() {
		for _, table := range book.Tables {
			d.table(table)
		}
	})
	d.constant("procedures", "Each procedure, by id. One that cannot be run to its end throws a RuleError.", func() {
		for _, p := range book.Procedures {
			d.printf("%s  readonly %s: (dice: Roller, inputs%s: %s) => %s;\n",
				comment("  ", p.Title, p.Text.Source), property(p.ID), optionalIf(!slices.ContainsFunc(p.Inputs, isRequired)), d.inputs[p], d.results[p])
		}
	})
	d.constant("enums", "The values of each enum in their order, with the names that print.", func() {
		for _, enum := range book.Enums {
			d.printf("  readonly %s: readonly { readonly id: %s; readonly name: string }[];\n", property(enum.ID), d.enums[enum])
		}
	})
	d.constant("values", "The rulebook's named values.", func() {
		for _, v := range book.Values {
			d.printf("%s  readonly %s: %s;\n", comment("  ", inUnit(v.Unit)), property(v.ID), d.typ(v.Type, false)+orBigint(isLarge(v.Value)))
		}
	})
	return d.Bytes()
}

// newDeclarer names the types. Where two would have the same name, the later gets a number.
func newDeclarer(book *model.Book) *declarer {
	d := &declarer{
		taken: map[string]bool{"Roller": true, "RuleError": true, "Fraction": true, "FractionInput": true, "Error": true},
		enums: map[*model.Enum]string{}, rows: map[*model.Table]string{}, inputs: map[*model.Procedure]string{}, results: map[*model.Procedure]string{},
	}
	for _, enum := range book.Enums {
		d.enums[enum] = d.newName(enum.ID, "")
	}
	for _, record := range book.Records {
		d.results[record], d.inputs[record] = d.newName(record.ID, ""), d.newName(record.ID, "Input")
	}
	for _, table := range book.Tables {
		d.rows[table] = d.newName(table.ID, "Row")
	}
	for _, procedure := range book.Procedures {
		d.inputs[procedure], d.results[procedure] = d.newName(procedure.ID, "Input"), d.newName(procedure.ID, "Result")
	}
	return d
}

func (d *declarer) newName(id, suffix string) string {
	var words strings.Builder
	for word := range strings.SplitSeq(id, "_") {
		words.WriteString(ident.Title(word))
	}
	base := words.String() + suffix
	if !isIdentifier(base) {
		base = "_" + base
	}
	name := base
	for n := 2; d.taken[name]; n++ {
		name = base + strconv.Itoa(n)
	}
	d.taken[name] = true
	return name
}

// isIdentifier takes an id, which has only letters, marks, digits and "_".
func isIdentifier(id string) bool {
	first, _ := utf8.DecodeRuneInString(id)
	return unicode.IsLetter(first)
}

func property(id string) string {
	if isIdentifier(id) {
		return id
	}
	return string(quote(id))
}

func (d *declarer) printf(format string, words ...string) {
	for _, word := range words {
		before, after, _ := strings.Cut(format, "%s")
		d.WriteString(before + word)
		format = after
	}
	d.WriteString(format)
}

func (d *declarer) constant(name, about string, fields func()) {
	d.printf("\n%sexport const %s: {\n", comment("", about), name)
	fields()
	d.WriteString("};\n")
}

// typ names the type of a value that the module gives, or that it is given.
func (d *declarer) typ(t model.Type, given bool) string {
	switch {
	case t.Kind == model.Int:
		return "number" + orBigint(given)
	case t.Kind == model.Bool:
		return "boolean"
	case t.Kind == model.Fraction && given:
		return "FractionInput"
	case t.Kind == model.Fraction:
		return "Fraction"
	case t.Kind == model.EnumKind:
		return d.enums[t.Enum]
	case t.Kind == model.RowKind:
		return d.rows[t.Table]
	case t.Kind == model.Record && given:
		return d.inputs[t.Procedure]
	case t.Kind == model.Record:
		return d.results[t.Procedure]
	case t.Kind == model.List && given:
		return "readonly (" + d.typ(*t.Elem, true) + ")[]"
	case t.Kind == model.List && t.Elem.Kind == model.Mixed:
		return "(" + d.typ(*t.Elem, false) + ")[]"
	case t.Kind == model.List:
		return d.typ(*t.Elem, false) + "[]"
	case t.Kind == model.Mixed:
		return "number | string | null"
	case t.Kind == model.Empty:
		return "never"
	}
	return "string"
}

func isLarge(v model.Value) bool { return v.Kind == model.Int && !isSafe(v.N) }

func orBigint(may bool) string {
	if may {
		return " | bigint"
	}
	return ""
}

func optionalIf(optional bool) string {
	if optional {
		return "?"
	}
	return ""
}

func inUnit(unit string) string {
	if unit == "" {
		return ""
	}
	return "In " + unit + "."
}

func (d *declarer) cellType(t *model.Table, at int) string {
	column := t.Columns[at]
	typ := d.typ(column.Type, false) + orBigint(slices.ContainsFunc(t.Rows, func(row model.Row) bool {
		return isLarge(row.Cells[at].Value) || t.Across != nil && slices.ContainsFunc(row.Cells, func(c model.Cell) bool { return isLarge(c.Value) })
	}))
	if column.Optional && column.Type.Kind != model.Mixed {
		return typ + " | null"
	}
	return typ
}

func (d *declarer) row(t *model.Table) {
	d.printf("\nexport interface %s {\n", d.rows[t])
	for i, column := range t.Columns {
		d.printf("%s  %s: %s;\n", comment("  ", inUnit(column.Unit)), property(column.ID), d.cellType(t, i))
	}
	d.WriteString("}\n")
}

func (d *declarer) table(t *model.Table) {
	d.printf("%s  readonly %s: {\n", comment("  ", t.Title, t.Text.Source), property(t.ID))
	found := d.rows[t]
	if t.Across == nil {
		d.printf("    rows(): %s[];\n", found)
	} else {
		found = d.cellType(t, 0)
	}
	var keys, unrolled, options []string
	for i, axis := range t.Axes() {
		key := parameter(t.Axes(), i) + ": " + d.typ(axis.Type, true)
		if axis.Numbers != nil {
			key += " | number"
		}
		keys = append(keys, key)
		if axis.Kind != model.Rolled {
			unrolled = append(unrolled, key)
		}
	}
	if keys != nil {
		d.printf("    lookup(%s): %s;\n    expand(dice: Roller, %s): %s;\n", strings.Join(keys, ", "), found, strings.Join(keys, ", "), found)
	}
	if len(keys) == len(unrolled)+1 {
		options = append(options, "modifier?: number")
	}
	if unrolled != nil {
		options = append(options, "shift?: number")
	}
	if len(keys) > len(unrolled) {
		if options != nil {
			unrolled = append(unrolled, "options?: { "+strings.Join(options, "; ")+" }")
		}
		d.printf("    roll(%s): %s;\n", strings.Join(slices.Insert(unrolled, 0, "dice: Roller"), ", "), found)
	}
	d.WriteString("  };\n")
}

// reservedWords cannot name a parameter. The last two are taken by the others.
const reservedWords = " arguments await break case catch class const continue debugger default delete do else enum eval export extends false finally for" +
	" function if implements import in instanceof interface let new null package private protected public return static super switch this throw true" +
	" try typeof var void while with yield dice options "

func parameter(axes []*model.Axis, at int) string {
	id := axes[at].ID
	switch {
	case !isIdentifier(id), slices.ContainsFunc(axes[:at], func(other *model.Axis) bool { return other.ID == id }):
		return "_" + strconv.Itoa(at+1)
	case strings.Contains(reservedWords, " "+id+" "):
		return id + "_"
	}
	return id
}

func isRequired(in *model.Input) bool { return in.Default == nil }

func (d *declarer) inputsAndResult(p *model.Procedure) {
	d.printf("\nexport interface %s {\n", d.inputs[p])
	for _, in := range p.Inputs {
		d.printf("%s  %s%s: %s;\n", comment("  ", aboutInput(in)), property(in.ID), optionalIf(!isRequired(in)), d.typ(in.Type, true))
	}
	d.printf("}\n\nexport interface %s {\n", d.results[p])
	for i := range p.Outputs {
		d.printf("  %s: %s;\n", property(p.Output(i).ID), d.typ(p.Output(i).Expr.Type(), false))
	}
	d.WriteString("}\n")
}

func aboutInput(in *model.Input) string {
	about := inUnit(in.Unit)
	for i, v := range []*model.Value{in.Min, in.Max, in.Default} {
		switch {
		case v == nil:
		case v.Kind == model.EnumKind: // by its id, as a program gives it
			about += " By default " + string(quote(in.Type.Enum.Values[v.N].ID)) + "."
		default:
			about += " " + [...]string{"At least ", "At most ", "By default "}[i] + v.Plain(in.Type) + "."
		}
	}
	return about
}
