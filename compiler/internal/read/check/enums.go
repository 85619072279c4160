package check

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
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
	enum.Names = decl.SetOf(slice.Map(values, func(value decl.Value) decl.Name { return value.Name }))
	for i, value := range values {
		if name, ok := taken.addAs(c, value.Name, enum.Names.IDs[i]); ok {
			enum.Values = append(enum.Values, model.EnumValue{Name: name, Color: c.color(value.Color), House: value.House, Origin: value.At})
		}
	}
	if len(enum.Values) < len(values) { // the faulty ones have no position
		enum.Names = ident.NewSet(slice.Map(enum.Values, func(value model.EnumValue) ident.Named { return ident.Named{Name: value.Label, Chosen: value.ID} }))
	}
	if len(values) == 0 && enum.Table == nil {
		c.errorf(diag.MissingKey, at, "enum %s has no values", enum.ID).WithHint(`list them, lowest first, as in values = ["Light", "Heavy"]`)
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
	for level, axis := range t.Down() {
		if t.Outer != nil && isNamed(*axis) {
			c.declarePartEnum(table, axis.Name, c.distinctValues(slice.Map(t.Rows, func(row decl.Row) *tree.Node { return row.KeyAt(level) })))
		}
	}
	if t.Outer == nil && isNamed(t.Key) {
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
	columns := writtenColumns(t)
	var ids []string
	for i, column := range columns {
		if column.DeclaresEnum() && column.Formula == nil {
			if ids == nil {
				ids = decl.ColumnSet(slice.Map(columns, func(w writtenColumn) decl.Column { return w.Column })).IDs
			}
			column.ID = tree.NewString(ids[i], column.At)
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
		d := c.errorf(diag.Duplicate, part.At, "the names here make an enum called %s, and something else is called that", diag.Cut(id)).
			WithHint("rename one of the two; to use that enum here, write type = %q", diag.Cut(id))
		if other != nil {
			d.WithNote(other.Key, "has it")
		}
		return
	}
	c.declareEnum(&model.Enum{Item: model.Item{ID: id, Title: part.Label.String(), Origin: part.At}, Table: table}, values, part.At)
}

// valuesIn returns the different names in a column, in the order in which they first come.
func (c *checker) valuesIn(t *decl.Table, column writtenColumn) []decl.Value {
	cells := slices.Clone(column.Unpatched)
	if column.Unpatched != nil {
		cells = append(cells, column.Default)
	}
	cells = append(slices.AppendSeq(cells, column.cells(t)), column.Default)
	for i := 0; t.Across != nil && i < len(t.Columns); i++ {
		cells = append(cells, t.Columns[i].Default)
	}
	names := make([]*tree.Node, 0, len(cells))
	for _, cell := range cells {
		switch {
		case cell == nil:
		case cell.Kind == tree.Array:
			names = append(names, cell.Items...)
		case !isBlank(cell), strings.TrimSpace(cell.Text) != "" && !column.mayBeEmpty():
			names = append(names, t.Unmark(cell))
		}
	}
	return c.distinctValues(names)
}

// distinctValues returns a value for each name that is not one of those before it.
func (c *checker) distinctValues(cells []*tree.Node) []decl.Value {
	var values []decl.Value
	written, labels := map[[2]string]bool{}, map[string]bool{}
	for _, cell := range cells {
		if cell == nil || cell.Kind == tree.Array {
			continue
		}
		name := decl.NameOf(cell)
		label := name.Label.String()
		if spelling := [2]string{label, name.ID.String()}; !written[spelling] && (name.ID != nil || !labels[label]) {
			written[spelling], labels[label] = true, true
			c.checkNameKeys(cell)
			values = append(values, decl.ValueOf(cell))
		}
	}
	values = withoutIDs(values)
	set := decl.SetOf(slice.Map(values, func(value decl.Value) decl.Name { return value.Name }))
	distinct, taken := values[:0], map[string]bool{}
	for i, value := range values {
		if !taken[set.IDs[i]] {
			taken[set.IDs[i]], distinct = true, append(distinct, value)
		}
	}
	return distinct
}

// withoutIDs leaves out a name such as "plate_shield" that is the id of an earlier one, "Plate + shield".
// A single word may well be a name of its own, as "hit" is beside "hit+".
func withoutIDs(values []decl.Value) []decl.Value {
	earlier := map[string]bool{}
	return slices.DeleteFunc(values, func(value decl.Value) bool {
		label := value.Label.String()
		isID := value.ID == nil && earlier[label] && strings.Contains(label, "_")
		earlier[value.Ident()] = true
		return isID
	})
}
