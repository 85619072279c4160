package check

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// record checks a [record], and lowers it to a procedure that gives back its inputs.
func (c *checker) record(t *task, record *model.Procedure, item *decl.Item) {
	b := &block{scope: c.newScope(inProcedure), procedure: record}
	b.task.name = record.ID
	record.Inputs = b.inputs(item.Procedure.Inputs, newNames("field"))
	if len(record.Inputs) == 0 {
		c.errorf(diag.MissingKey, item.Key, "record %s has no fields", record.ID).WithHint(`add fields = [{ name = "Hits", type = "int", min = 1, max = 100 }]`)
	}
	record.Cost = int64(1 + len(record.Inputs))
	for i, field := range record.Inputs {
		b.hidden(field.ID, &model.Local{Node: model.Node{Typ: field.Type, At: field.Origin}, Slot: i})
		record.Outputs = append(record.Outputs, i)
	}
	record.Slots = record.SlotOf(len(record.Steps))
	t.ok = b.ok && c.fitsRecord(record, item.Key)
}

// fitsRecord refuses a record with more fields than any game needs, as records that each hold two of the one before would have.
func (c *checker) fitsRecord(record *model.Procedure, at *tree.Node) bool {
	size := 0
	for _, field := range record.Inputs {
		size += 1 + c.recordSizes[field.Type.Procedure]
	}
	if size > model.MaxTerms {
		c.errorf(diag.Limit, at, "record %s has more fields than the limit of 10,000, with those of the records in it", record.ID).WithHint("give it fewer")
		for _, field := range record.Inputs {
			field.Type = model.Type{}
		}
		return false
	}
	c.recordSizes[record] = size
	return true
}

func (c *checker) recordNamed(id string) *model.Procedure {
	if record, ok := c.book.ByID[id].(*model.Procedure); ok && record.IsRecord {
		return record
	}
	return nil
}

// typeOrRecord is typeNamed for an input, a field or a step, which may be a record too.
func (s *scope) typeOrRecord(name *tree.Node) model.Type {
	record := s.recordNamed(ident.Of(name.Text))
	if record == nil || ident.IsBuiltinType(record.ID) {
		return s.typeNamed(name)
	}
	if used := s.need(taskKey{procedure: record}, name); used == nil || !used.ok {
		return model.Type{}
	}
	return model.Type{Kind: model.Record, Procedure: record}
}

func isRecord(t model.Type) bool { return t.Kind == model.Record && t.Procedure.IsRecord }

// recordLiteral reads the default of an input that is a record: its fields by name, or a call as in an expression.
func (c *checker) recordLiteral(node *tree.Node, t model.Type) (model.Value, bool) {
	record := t.Procedure
	if node.Kind == tree.String {
		expr, value := c.workOut(node.Text, node, &t, nil)
		return value, expr != nil
	}
	if node.Kind != tree.Table {
		c.errorf(diag.Type, node, "%s is not %s", node.Describe(), describe(t)).WithHint("give its fields by name, as in { %s = %s }", record.Inputs[0].ID, exampleOf(record.Inputs[0]))
		return model.Value{}, false
	}
	known := slice.Map(record.Inputs, func(field *model.Input) string { return field.ID })
	given, sound := make([]*tree.Node, len(known)), true
	for _, field := range node.Fields {
		at := slices.Index(known, ident.Of(field.Key.Text))
		switch {
		case at < 0:
			c.unknown(field.Key, field.Key.Text, record.ID+" has no field "+field.Key.Describe(), "its fields are", func() []string { return known })
			return model.Value{}, false
		case given[at] != nil:
			c.errorf(diag.Duplicate, field.Key, "field %s is given twice", known[at]).WithHint("take one out")
			return model.Value{}, false
		}
		given[at] = field.Value
	}
	fields := make([]model.Value, len(known))
	for i, field := range record.Inputs {
		var ok bool
		fields[i], ok = c.fieldLiteral(given[i], field, node)
		sound = sound && ok
	}
	return model.RecordValue(fields), sound
}

func (c *checker) fieldLiteral(node *tree.Node, field *model.Input, whole *tree.Node) (model.Value, bool) {
	switch {
	case node == nil && field.Default != nil:
		return *field.Default, true
	case node == nil:
		c.errorf(diag.MissingKey, whole, "this leaves out %s, which has no default", field.ID).WithHint("add %s = %s", field.ID, exampleOf(field))
		return model.Value{}, false
	}
	value, ok := c.literal(node, field.Type)
	if !ok {
		return value, false
	}
	err := field.Accept(value)
	if err != nil {
		c.errorf(diag.Type, node, "%v", err).WithHint("change the value, or the min and max of the field")
	}
	return value, err == nil
}
