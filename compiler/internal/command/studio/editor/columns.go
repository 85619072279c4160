package editor

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/command/edit"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// columnFields are the keys of a column that have a field.
func columnFields() []fieldSpec {
	return []fieldSpec{
		{key: "type", label: "Holds", control: choice, choices: []string{
			"", "Whatever is typed", "text", "Words", "int", "Whole numbers", "mixed", "Numbers and words", "dice", "Dice",
			"fraction", "Fractions", "chance", "Chances", "bool", "Yes or no"}},
		{key: "unit", label: "Unit", hint: "ft, gp, ″"},
		{key: "align", label: "Lines up", control: choice, choices: []string{"", "By what it holds", "left", "Left", "center", "Centre", "right", "Right"}},
		{key: "optional", label: "Cells may be empty", control: toggle},
		{key: "signed", label: "Print a + before numbers", control: toggle},
	}
}

// setColumnKey sets a key of a column's declaration, such as its name.
func (c *change) setColumnKey(t *table, at column, key, typed string) {
	spec := first(append(columnFields(), fieldSpec{key: "name"}, fieldSpec{key: "formula"}), func(spec fieldSpec) bool { return spec.key == key })
	value := spec.spell(typed)
	switch {
	case spec.key == "" || at.role == weightRole || at.role == extraRole || at.role == keyRole && key != "name":
		c.refuse("this column has no such setting")
	case at.role == keyRole:
		c.nameKey(t, at, typed)
	case t.Across != nil && key != "name" && t.isPatched:
		c.set(t.subject, edit.Path{"cell", key}, value)
	case t.Across != nil && key != "name":
		c.setInside(t.subject, edit.Path{"cell"}, []string{"type"}, key, value)
	case t.isPatched:
		c.setPart(t.subject, t.columnMember(at), key, value, typed)
	default:
		c.declareColumns(t)
		c.setInside(t.subject, edit.Path{"columns"}.At(at.index), []string{"name"}, key, value)
	}
	if c.refusal == nil && !t.isPatched && at.role == cellRole {
		c.followColumn(t, at, key, typed)
	}
	if c.refusal == nil && t.isPatched && at.role == cellRole && key == "name" && t.declaredAt(t.columnMember(at)) != nil {
		for _, path := range t.patchedCells(at) {
			c.open(t.file).Rename(t.path.To(path...), cmp.Or(ident.Of(typed), typed))
		}
	}
}

// followColumn keeps the rows in step with a change to their column.
func (c *change) followColumn(t *table, at column, key, typed string) {
	w := ownRows{c, t}
	for _, row := range t.Rows {
		switch node := t.node(row, at); {
		case node == nil:
		case key == "name" && row.At.Kind == tree.Table && !t.isEntries() && t.Columns[at.index].ID == nil:
			c.open(t.file).Rename(t.path.To(w.pathOf(row)...).To(w.fieldOf(row, at)[0]), cmp.Or(ident.Of(typed), typed))
		case key == "type" && typed == "text" && node.IsScalar() && node.Kind != tree.String && t.pathTo(node) != nil:
			c.set(t.subject, t.pathTo(node), toml.Quote(node.String()))
		}
	}
}

// nameKey sets the head of a key. That of a roll with no name is its dice.
func (c *change) nameKey(t *table, at column, typed string) {
	axis := t.Down()[at.index]
	switch {
	case axis.Label == nil && axis.Roll != nil && t.isPatched:
		c.setField(t.subject, "roll", typed)
	case axis.Label == nil && axis.Roll != nil:
		c.set(t.subject, t.pathTo(axis.Roll), orEmpty(asText(typed)))
	case t.isPatched:
		c.setPart(t.subject, t.columnMember(at), "name", orEmpty(asText(typed)), typed)
	case t.pathTo(axis.At) == nil:
		c.refuseForm()
	default:
		c.setInside(t.subject, t.pathTo(axis.At), []string{"name"}, "name", asText(typed))
	}
}

// declareColumns writes out the columns that a table has without saying so.
func (c *change) declareColumns(t *table) {
	if t.HasColumns {
		return
	}
	if t.Across != nil {
		c.refuse("the columns of this table are the values of %s; change them there", t.Across.Type.String())
	}
	names := make([]string, len(t.Columns))
	for i, declared := range t.Columns {
		names[i] = toml.Quote(cmp.Or(declared.Label.String(), fmt.Sprint("Column ", i+1)))
	}
	c.open(t.file).SetBefore(t.path.To("columns"), listOf(names), "rows")
}

// eachListedRow calls change with the cells of each own row that is written as a list and reaches a position.
func (c *change) eachListedRow(t *table, position int, change func(cells *edit.Value)) {
	rows := c.list(t.subject, "rows")
	for i, row := range t.Rows {
		if cells := rows.At(i); row.Heading == nil && cells.IsArray() && cells.Len() >= position {
			change(cells)
		}
	}
}

func (c *change) insertColumn(t *table, at int) {
	if t.isEntries() || at < t.keys() || at-t.keys() > len(t.Columns) {
		c.refuse("a column cannot go there; a list has only one, and the keys come first")
		return
	}
	name := numbered("New column", " ", func(name string) bool {
		return slices.ContainsFunc(t.Columns, func(other decl.Column) bool { return other.Ident() == ident.Of(name) })
	})
	parts := []string{"name", toml.Quote(name), "optional", "true"} // so that it is no fault while it is filled in
	if t.Across != nil {
		parts = parts[:2]
	}
	if t.isPatched {
		c.insertMember(t.subject, columnList(), nil, t.columnMembers(), at-t.keys(), parts...)
		return
	}
	position := t.keys()
	for _, before := range t.columns[t.keys():at] {
		if before.role == cellRole {
			position++
		}
	}
	if t.HasColumns || !t.IsPlain {
		c.declareColumns(t)
		c.insertMember(t.subject, columnList(), edit.Path{"columns"}, nil, at-t.keys(), parts...)
	}
	// Cells that had no column get this one.
	if t.Cell.Formula == nil && (at == len(t.columns) || t.columns[at].role != extraRole) {
		c.eachListedRow(t, position, func(cells *edit.Value) { cells.Insert(position, `""`) })
	}
}

func (c *change) removeColumn(t *table, at column) {
	switch {
	case at.role == keyRole || t.isEntries() || at.role != extraRole && len(t.Columns) == 1:
		c.refuse("a table cannot do without this column")
		return
	case t.isPatched && at.role == extraRole:
		c.refuseForm()
		return
	case t.isPatched:
		c.removePatchedColumn(t, at)
		return
	case at.role != extraRole && t.HasColumns:
		c.set(t.subject, edit.Path{"columns"}.At(at.index), "")
	}
	if at.role == computedRole {
		return
	}
	c.eachListedRow(t, at.position+1, func(cells *edit.Value) { cells.Remove(at.position) })
	for _, row := range t.Rows {
		if w := (ownRows{c, t}); row.At.Kind == tree.Table && t.node(row, at) != nil {
			c.set(t.subject, w.pathOf(row).To(w.fieldOf(row, at)[0]), "")
		}
	}
}

// removePatchedColumn also takes out the cells that the patch gives the column, which would then name nothing.
func (c *change) removePatchedColumn(t *table, at column) {
	c.removeMember(t.subject, t.columnMembers(), at.index)
	for _, path := range t.patchedCells(at) {
		c.set(t.subject, path, "")
	}
}

// patchedCells returns where the rulebook's own patch gives cells to a column by its name.
func (t *table) patchedCells(at column) (paths []edit.Path) {
	for _, row := range t.Rows {
		if path := t.pathTo(t.node(row, at)); len(path) > 2 && (path[0] == "add" || path[0] == "change") && t.at(path[:len(path)-1]).Kind == tree.Table {
			paths = append(paths, path)
		}
	}
	return paths
}

func (c *change) moveColumn(t *table, from, to column) {
	isColumn := func(at column) bool { return at.role == cellRole || at.role == computedRole }
	switch {
	case from == to:
		return
	case !isColumn(from) || !isColumn(to):
		c.refuse("the keys come first, and cannot be moved")
		return
	case t.isPatched || t.HasColumns:
		c.moveMember(t.subject, t.columnMembers(), from.index, to.index)
	}
	if t.isPatched || from.role == computedRole {
		return
	}
	position := to.position
	if to.role == computedRole && to.index > from.index {
		position--
	}
	c.eachListedRow(t, min(from.position, position)+1, func(cells *edit.Value) {
		for cells.Len() <= max(from.position, position) {
			cells.Insert(cells.Len(), `""`)
		}
		cells.Move(from.position, position)
	})
}
