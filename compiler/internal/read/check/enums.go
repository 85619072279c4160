package check

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

func (c *checker) declareEnum(enum *model.Enum, values []decl.Value, at *tree.Node) {
	what := "value"
	if enum.Table != nil && enum.Table.ID == enum.ID {
		what = "row"
	}
	taken := newNames(what)
	enum.Index = make(map[string]int, len(values))
	for _, value := range values {
		name, ok := taken.add(c, value.Name)
		if !ok {
			continue
		}
		if value.ID != nil {
			if enum.Labels == nil {
				enum.Labels = map[string]int{}
			}
			enum.Labels[name.Label] = len(enum.Values)
		}
		enum.Index[name.ID] = len(enum.Values)
		enum.Values = append(enum.Values, model.EnumValue{Name: name, Color: c.color(value.Color), House: value.House, Origin: value.At})
	}
	if len(values) == 0 && enum.Table == nil {
		c.errorf(diag.MissingKey, at, "enum %s has no values", enum.ID).WithHint(`add values = ["…", "…"]`)
	}
	c.types[enum.ID] = nil
	if len(enum.Values) > 0 {
		c.types[enum.ID] = enum
		c.book.Enums = append(c.book.Enums, enum)
	}
}

func (c *checker) color(node *tree.Node) string {
	if node == nil {
		return ""
	}
	color, ok := syntax.ParseColor(node.Text)
	if !ok {
		c.errorf(diag.Type, node, "%s is not a colour", node.Describe()).WithHint(`write it like "#7a1f1f", or a name such as "darkred"`)
	}
	return color
}

func partEnumID(table *model.Table, part decl.Name) string { return table.ID + "_" + part.Ident() }

// declareTableEnums declares the types that a table's named rows, named columns and enum cells make.
func (c *checker) declareTableEnums(table *model.Table, item *decl.Item) {
	t := item.Table
	if isNamed(t.Key) {
		var values []decl.Value
		for _, row := range t.Rows {
			if row.Key() != nil {
				c.checkNameKeys(row.Key())
				value := decl.ValueOf(row.Key())
				value.House = row.House
				values = append(values, value)
			}
		}
		c.declareEnum(&model.Enum{Item: model.Item{ID: table.ID, Title: table.Title, Origin: table.Origin}, Table: table}, values, item.Key)
	}
	if t.Across != nil && isNamed(*t.Across) {
		c.declarePartEnum(table, t.Across.Name, slice.Map(t.Columns, func(column decl.Column) decl.Value { return decl.Value{Name: column.Name, House: column.House} }))
	}
	for _, column := range writtenColumns(t) {
		if column.DeclaresEnum() && column.Formula == nil {
			c.declarePartEnum(table, column.Name, c.valuesIn(t, column))
		}
	}
}

// checkNameKeys checks a cell that is written as { name = …, id = … }.
func (c *checker) checkNameKeys(cell *tree.Node) {
	keys := []string{"name", "id", "color", "colour"}
	for _, field := range cell.Fields {
		if !slices.Contains(keys, field.Key.Text) {
			d := c.errorf(diag.UnknownKey, field.Key, "%s is not a key that can stand here", field.Key.Describe())
			c.diags.Suggest(d, field.Key.Text, "the keys here are", func() []string { return keys })
		}
	}
}

func (c *checker) declarePartEnum(table *model.Table, part decl.Name, values []decl.Value) {
	id := partEnumID(table, part)
	_, isType := c.types[id]
	if other := c.declared[id]; isType || other != nil {
		d := c.errorf(diag.Duplicate, part.At, "this declares the enum %s, and that id is taken", diag.Cut(id)).
			WithHint("rename one of the two; to use that enum here, write type = %q", diag.Cut(id))
		if other != nil {
			d.WithNote(other.Key, "has it")
		}
		return
	}
	c.declareEnum(&model.Enum{Item: model.Item{ID: id, Title: part.Label.String(), Origin: part.At}, Table: table}, values, part.At)
}

// valuesIn returns the different names in a column, in the order in which they first come.
func (c *checker) valuesIn(t *decl.Table, column writtenColumn) (values []decl.Value) {
	ids, labels := map[string]bool{}, map[string]bool{}
	note := func(cell *tree.Node) {
		if cell == nil || isBlank(cell) || cell.Kind == tree.Array {
			return
		}
		name := decl.NameOf(cell)
		if id, label := name.Ident(), name.Label.String(); !ids[id] && (name.ID != nil || !labels[label]) {
			c.checkNameKeys(cell)
			ids[id], labels[label] = true, true
			values = append(values, decl.ValueOf(cell))
		}
	}
	for _, cell := range column.Unpatched {
		note(cell)
	}
	if column.Unpatched != nil {
		note(column.Default)
	}
	for cell := range column.cells(t) {
		note(cell)
	}
	note(column.Default)
	return values
}
