package editor

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// role is what a column of the grid holds.
type role string

const (
	keyRole      role = "key"
	cellRole     role = "cell"
	computedRole role = "computed" // by a formula, so it is not written
	weightRole   role = "weight"   // of an entry in a list
	extraRole    role = "extra"    // cells past the last column, which are a fault
)

// table is a declared table as a rectangle: its keys, and then its columns.
type table struct {
	*subject
	*decl.Table
	columns []column
	ids     []string // of Columns
	base    *table   // without the rulebook's own patch; nil unless it is a base's
	// baseRows gives the positions of the base's rows by where they are written, which a patch does not change.
	baseRows map[*tree.Node]int
}

type column struct {
	role     role
	index    int // among the keys down, or in Columns
	position int // in a row that is written as a list
	stored   int // in decl.Row.Cells
}

// tableOf returns nil for a subject that is no table, or has no rows to show.
func (s *Snapshot) tableOf(it *subject) *table {
	if it.item == nil || it.item.Table == nil || !it.item.Table.HasRows && !it.item.Table.IsList {
		return nil
	}
	t := newTable(it, it.item.Table)
	if base := declaredIn(s.base(), it.name); it.isPatched && base != nil && base.Table != nil {
		t.base, t.baseRows = newTable(it, base.Table), map[*tree.Node]int{}
		for i, row := range base.Table.Rows {
			t.baseRows[row.At] = i
		}
	}
	return t
}

func newTable(it *subject, declared *decl.Table) *table {
	t := &table{subject: it, Table: declared, ids: decl.ColumnSet(declared.Columns).IDs}
	if t.IsList && len(t.Columns) <= 1 {
		t.columns = []column{{role: cellRole, stored: 1}, {role: weightRole}}
		return t
	}
	keys, stored := 0, 0
	for ; !t.IsPlain && keys <= len(t.Outer); keys++ {
		t.columns = append(t.columns, column{role: keyRole, index: keys, position: keys})
	}
	for i, declared := range t.Columns {
		if declared.Formula != nil || t.Cell.Formula != nil {
			t.columns = append(t.columns, column{role: computedRole, index: i, position: keys + stored})
			continue
		}
		t.columns = append(t.columns, column{cellRole, i, keys + stored, 1 + stored})
		stored++
	}
	for _, row := range t.Rows {
		for ; 1+stored < len(row.Cells); stored++ {
			t.columns = append(t.columns, column{extraRole, stored, keys + stored, 1 + stored})
		}
	}
	return t
}

func (t *table) isEntries() bool { return len(t.columns) == 2 && t.columns[1].role == weightRole }

// keys returns how many of the grid's columns are keys.
func (t *table) keys() int {
	if t.IsPlain || t.isEntries() {
		return 0
	}
	return len(t.Outer) + 1
}

// node returns a cell, or nil if the row has none there.
func (t *table) node(row decl.Row, c column) *tree.Node {
	switch {
	case c.role == keyRole:
		return row.KeyAt(c.index)
	case c.role == weightRole:
		return row.At.Get("weight")
	case c.role == computedRole || c.stored >= len(row.Cells):
		return nil
	}
	return row.Cells[c.stored]
}

// text returns a cell as it was typed.
func (t *table) text(row decl.Row, c column) string {
	node := t.node(row, c)
	switch {
	case row.Heading != nil && c == t.columns[0]:
		node = row.Heading
	case row.Heading != nil || c.role == computedRole:
		return ""
	case c.role == weightRole:
		ranges, _ := decl.KeyRanges(row.Key())
		return strconv.FormatInt(ranges.List[0].High-ranges.List[0].Low+1, 10)
	case !t.isPatched && c.position < len(row.At.Items):
		return cellText(row.At.Items[c.position])
	}
	return t.withMarks(node)
}

// cellText shows a bool as the sheets print it.
func cellText(node *tree.Node) string {
	switch {
	case node.IsTrue():
		return "Yes"
	case node != nil && node.Kind == tree.Bool:
		return "No"
	}
	return textOf(node, ", ")
}

// withMarks puts back the marks of footnotes, which the loader takes off.
func (t *table) withMarks(node *tree.Node) string {
	text := cellText(node)
	for _, mark := range t.Marks[node] {
		text += "[^" + mark.Text + "]"
	}
	return text
}

// declaration returns what describes the cells of a column.
func (t *table) declaration(c column) decl.Column {
	switch {
	case t.Across != nil && c.role != keyRole:
		return t.Cell
	case c.role == cellRole || c.role == computedRole:
		return t.Columns[c.index]
	}
	return decl.Column{}
}

// speller returns how to write a column's cells. A number goes in quotes among words, as its neighbours are.
func (t *table) speller(c column) spelling {
	declared, one := t.declaration(c), asScalar
	holds := func(kind tree.Kind) bool {
		return slices.ContainsFunc(t.Rows, func(row decl.Row) bool {
			node := t.node(row, c)
			return node != nil && node.Kind == kind && node.String() != ""
		})
	}
	switch named := ident.Of(declared.Type.String()); {
	case holds(tree.Bool):
		one = asYesOrNo
	case named == "text" || named == "enum", named == "" && c.role != keyRole && holds(tree.String) && !holds(tree.Int):
		one = asText
	}
	if !declared.Many {
		return func(typed string) string { return orEmpty(one(typed)) }
	}
	return func(typed string) string {
		items := slice.Map(strings.Split(typed, ","), func(item string) string { return one(strings.TrimSpace(item)) })
		return listOf(slices.DeleteFunc(items, func(item string) bool { return item == "" }))
	}
}

func (t *table) positionOf(row decl.Row) int {
	return slices.IndexFunc(t.Rows, func(other decl.Row) bool { return other.At == row.At })
}

// rowInBase returns the position of the base's row that a row stands for, or -1.
func (t *table) rowInBase(row decl.Row) int {
	if at, isThere := t.baseRows[row.At]; isThere {
		return at
	}
	return -1
}

// columnInBase returns the base's column that a column stands for.
func (t *table) columnInBase(c column) (column, bool) {
	if t.base == nil {
		return c, false
	}
	at := slices.IndexFunc(t.base.columns, func(other column) bool {
		if other.role != c.role || c.role == keyRole || c.role == weightRole || c.role == extraRole {
			return other.role == c.role && other.index == c.index
		}
		return t.base.ids[other.index] == t.ids[c.index]
	})
	if at < 0 {
		return c, false
	}
	return t.base.columns[at], true
}

// columnMember returns a column, or the declaration of a key.
func (t *table) columnMember(c column) member {
	describe := func(t *table, c column) (decl.Name, string) {
		if c.role == keyRole {
			return t.Down()[c.index].Name, "key"
		}
		return t.Columns[c.index].Name, t.ids[c.index]
	}
	name, otherwise := describe(t, c)
	m := member{memberList: columnList(), name: cmp.Or(name.Label.String(), otherwise), at: name.At, parts: partsOf(name.At, "name")}
	if old, isInBase := t.columnInBase(c); isInBase {
		name, otherwise = describe(t.base, old)
		m.name, m.baseParts, m.basePosition = cmp.Or(name.Label.String(), otherwise), partsOf(name.At, "name"), old.index
	}
	if c.role != keyRole && t.Columns[c.index].Group != nil {
		m.name = otherwise // since two groups may have like names
	}
	return m
}

func (t *table) columnMembers() (members []member) {
	for _, c := range t.columns {
		if c.role == cellRole || c.role == computedRole {
			members = append(members, t.columnMember(c))
		}
	}
	return members
}

// rowName returns what a patch calls a row at a level of its keys: the base's name for it, if the base has it.
func (t *table) rowName(row decl.Row, level int) string {
	at := t.rowInBase(row)
	if at >= 0 {
		t, row = t.base, t.base.Rows[at]
	}
	nameOf := func(row decl.Row) string {
		if t.isEntries() {
			return textOf(t.node(row, t.columns[0]), "")
		}
		return textOf(cmp.Or(row.Heading, row.KeyAt(level)), "")
	}
	name, alike := nameOf(row), 0
	for i := 0; i <= at && len(t.Outer) == 0; i++ {
		if nameOf(t.Rows[i]) == name {
			alike++
		}
	}
	if alike > 1 {
		return name + "#" + strconv.Itoa(alike)
	}
	return name
}

// hasRanges reports whether the last key's cells are numbers, by which the rows of a patch find their places.
func (t *table) hasRanges() bool {
	return !t.isEntries() && (t.Key.Roll != nil || t.Key.Thresholds || ident.Of(t.Key.Type.String()) == "int")
}

// numberAfter returns the number that follows the keys above a position, or "" if there is no telling.
func (t *table) numberAfter(position int) string {
	for _, row := range slices.Backward(t.Rows[:position]) {
		if row.Key() == nil {
			continue
		}
		if ranges, err := decl.KeyRanges(row.Key()); err == nil && ranges.List[len(ranges.List)-1].High != model.NoHigh {
			return strconv.FormatInt(ranges.List[len(ranges.List)-1].High+1, 10)
		}
		return ""
	}
	return "1"
}
