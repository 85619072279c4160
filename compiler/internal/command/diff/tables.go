package diff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

func (c *comparison) table(tables pair[*model.Table]) {
	if differs(both(tables, tableKind)) {
		c.rule("key", "Kind of table", both(tables, tableKind))
		return
	}
	for level := range tables.new.Outer {
		c.axis("Key "+strconv.Itoa(level+1), both(tables, func(t *model.Table) *model.Axis { return t.Outer[level] }))
	}
	if !tables.old.IsList || !tables.new.IsList {
		c.axis("Key", both(tables, func(t *model.Table) *model.Axis { return t.Key }))
	}
	rows := both(tables, func(t *model.Table) []line { return linesOf(t, false) })
	var columns []pair[int]
	if tables.new.Across == nil {
		columns = c.columns(tables)
	} else {
		c.axis("Key across", both(tables, func(t *model.Table) *model.Axis { return t.Across }))
		c.column("Cells", both(tables, func(t *model.Table) *model.Column { return t.Columns[0] }))
		c.note("name", "Cells, id", both(tables, func(t *model.Table) string { return chosenID(t.Columns[0].Name) }))
		across := both(tables, func(t *model.Table) []line { return linesOf(t, true) })
		m := matchLines(across, matchBy(rows, line.keyIdentity).common())
		for _, at := range m.all() {
			c.line("column", across, at)
		}
		columns = m.common()
	}
	for _, at := range matchLines(rows, columns).all() {
		if c.line("row", rows, at) {
			c.cells(pick(rows, at), columns)
			c.rowMarks(pick(rows, at), columns)
		}
	}
	c.printedParts(tables, rows, columns)
	c.declaredEnums(tables)
}

// tableKind words how a table is keyed. Tables of two kinds have no rows in common.
func tableKind(t *model.Table) string {
	by := func(axis *model.Axis) string {
		if axis.IsNumeric() {
			return "number"
		}
		return "name"
	}
	switch keys := diag.Join(slice.Map(t.Axes(), by), "and"); {
	case t.Key.Kind == model.Plain:
		return "rows with no key"
	case t.Across != nil:
		return "a matrix by " + keys
	default:
		return "rows by " + keys
	}
}

func (c *comparison) axis(name string, axes pair[*model.Axis]) {
	dice := func(spell func(*model.Dice) string) pair[string] {
		return both(axes, func(a *model.Axis) string {
			if a.Dice == nil {
				return ""
			}
			return spell(a.Dice)
		})
	}
	if differs(dice(func(d *model.Dice) string { return d.Identity })) {
		words := dice(present.Dice)
		if !differs(words) { // a d100 that now runs from 00
			words = dice(func(d *model.Dice) string { return d.Text })
		}
		c.rule("dice", strings.Replace(name, "Key", "Dice", 1), words)
	}
	c.note("key", name, both(axes, func(a *model.Axis) string { return a.WithUnit(a.Unit) }))
	c.note("key", name+", id", both(axes, func(a *model.Axis) string { return chosenID(a.Name) }))
	c.note("signed", name+", plus signs", both(axes, func(a *model.Axis) string { return yesOrNo(a.Signed) }))
	c.note("align", name+", alignment", both(axes, func(a *model.Axis) string { return string(a.Align) }))
	c.rule("range", name+", holds all below the first", both(axes, func(a *model.Axis) string { return yesOrNo(a.OpenBelow) }))
	c.note("bounds", name+", bounds", both(axes, func(a *model.Axis) string { return boundsWords(a.Min, a.Max) }))
	c.note("bounds", strings.Replace(name, "Key", "Modifier", 1), both(axes, modifierWords))
	if axes.old.IsNumeric() {
		c.rule("type", name+", type", both(axes, numberKeyWords))
	} else {
		c.rule("type", name+", type", both(axes, nameKeyWords))
	}
}

// chosenID returns an id that is not the one that the name would give, or "".
func chosenID(name model.Name) string {
	if name.Label == "" || name.ID == ident.Of(name.Label) {
		return ""
	}
	return name.ID
}

func numberKeyWords(a *model.Axis) string {
	if a.Kind == model.Thresholds {
		return "thresholds of " + a.Type.String()
	}
	return "ranges"
}

func nameKeyWords(a *model.Axis) string {
	if a.Kind == model.Named {
		return "names"
	}
	return a.Type.String()
}

func modifierWords(a *model.Axis) string {
	if a.Modifier == (model.Range{}) {
		return ""
	}
	return boundsWords(new(model.IntValue(min(a.Modifier.Low, 0))), new(model.IntValue(max(a.Modifier.High, 0))))
}

func boundsWords(low, high *model.Value) string {
	var words []string
	if low != nil {
		words = append(words, "from "+numberWords(plainest(*low)))
	}
	if high != nil {
		words = append(words, "up to "+numberWords(plainest(*high)))
	}
	return strings.Join(words, " ")
}

func numberWords(v model.Value) string { return present.Value(v, model.Type{Kind: v.Kind}) }

// columns compares the columns of tables that are no matrices, and returns those that both have.
func (c *comparison) columns(tables pair[*model.Table]) []pair[int] {
	columns := both(tables, func(t *model.Table) []*model.Column { return t.Columns })
	m := matchBy(columns, func(column *model.Column) string { return column.ID })
	for _, at := range m.all() {
		if single(c, "column", columns, at, func(*model.Column) (string, string) {
			if at.old == none {
				return "Column " + columnLabel(tables.new, at.new), columnWords(tables.new, at.new)
			}
			return "Column " + columnLabel(tables.old, at.old), columnWords(tables.old, at.old)
		}) {
			continue
		}
		c.column("Column "+columnLabel(tables.new, at.new), pick(columns, at))
	}
	if len(columns.new) > 0 && len(columns.old) > 0 && m.new[0] != 0 {
		c.altered[fact{c.id, columns.new[0].ID}] = true // references in text read the first column
		if m.new[0] != none && m.old[0] != none {
			c.note("column", "First column", both(columns, func(all []*model.Column) string { return all[0].Label }))
		}
	}
	return m.common()
}

func columnWords(t *model.Table, column int) string {
	return strings.Join(slice.Map(linesOf(t, false), func(row line) string { return row.key() + ": " + present.Cell(row.cell(column)) }), "; ")
}

func (c *comparison) column(name string, columns pair[*model.Column]) {
	c.note("name", name+", name", both(columns, func(column *model.Column) string { return column.Label }))
	c.note("unit", name+", unit", both(columns, func(column *model.Column) string { return column.Unit }))
	c.note("signed", name+", plus signs", both(columns, func(column *model.Column) string { return yesOrNo(column.Signed) }))
	c.note("optional", name+", may be empty", both(columns, func(column *model.Column) string { return yesOrNo(column.Optional) }))
	c.note("bounds", name+", bounds", both(columns, func(column *model.Column) string { return boundsWords(column.Min, column.Max) }))
	c.rule("type", name+", type", both(columns, func(column *model.Column) string { return column.Type.String() }))
	c.source("formula", name+", formula", both(columns, func(column *model.Column) string { return column.Formula }))
}

// line compares the keys of a row or a column, and reports whether both sides have it.
func (c *comparison) line(part string, lines pair[[]line], at pair[int]) bool {
	isList := lines.old[0].table.IsList && lines.new[0].table.IsList
	if single(c, part, lines, at, func(l line) (string, string) {
		if isList {
			return "Entry", l.words()
		}
		return capital(part) + " " + l.key(), l.words()
	}) {
		c.altered[fact{item: c.id}] = true
		return false
	}
	switch matched := pick(lines, at); {
	case isList:
		if weights := both(matched, line.weight); differs(weights) {
			c.rule("weight", matched.new.words()+", weight", weights)
		}
	case matched.new.isPlain(): // its first cell is compared with the others
	case differs(both(matched, line.keyIdentity)):
		c.rule("range", "Range of "+cmp.Or(matched.new.name(), "("+matched.new.words()+")"), both(matched, line.key))
	}
	return true
}

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

func (c *comparison) cells(rows pair[line], columns []pair[int]) {
	for _, at := range columns {
		was, oldColumn := rows.old.cell(at.old)
		is, column := rows.new.cell(at.new)
		if valueIdentity(was, oldColumn.Type) == valueIdentity(is, column.Type) {
			continue
		}
		altered := fact{c.id, column.ID}
		if rows.new.table.Across != nil {
			altered = fact{item: c.id}
		}
		words := pair[string]{present.Cell(was, oldColumn), present.Cell(is, column)}
		if !differs(words) {
			words = pair[string]{was.Plain(oldColumn.Type), is.Plain(column.Type)}
		}
		c.altered[altered] = true
		c.details = append(c.details, Detail{
			Part: "cell", Where: rows.new.place(at.new), Verb: Changed, Old: cmp.Or(words.old, "—"), New: cmp.Or(words.new, "—"),
			Computed: column.Formula != "" && oldColumn.Formula != "",
		})
	}
}

// declaredEnums compares the names, colours and order of the values that a table's keys and columns declare.
func (c *comparison) declaredEnums(tables pair[*model.Table]) {
	enums := both(tables, func(t *model.Table) (declared []*model.Enum) {
		types := slice.Map(t.Columns, func(column *model.Column) model.Type { return column.Type })
		for _, axis := range t.Axes() {
			types = append(types, axis.Type)
		}
		for _, of := range types {
			if of.Kind == model.List {
				of = *of.Elem
			}
			if of.Enum != nil && of.Enum.Table == t && !slices.Contains(declared, of.Enum) {
				declared = append(declared, of.Enum)
			}
		}
		return declared
	})
	for _, at := range matchBy(enums, func(e *model.Enum) string { return e.ID }).common() {
		c.sharedValues(pick(enums, at))
	}
}
