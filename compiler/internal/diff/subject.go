package diff

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/odds"
)

// subject is a procedure or a roll table in one book, as something with inputs and outputs.
type subject struct {
	inputs  []*model.Input
	outputs []output
	entry   model.Entry
}

// output is a result whose odds are compared.
type output struct {
	id    string
	words string // "" for the only result of a table
	typ   model.Type
	odds  func(g *odds.Engine, inputs []model.Value) (*odds.Dist, error)
}

func outputOf(id, words string, e model.Expr) output {
	return output{id, words, e.Type(), func(g *odds.Engine, inputs []model.Value) (*odds.Dist, error) { return g.Of(e, inputs) }}
}

func inWords(id string) string { return strings.ReplaceAll(id, "_", " ") }

// subjectOf returns nil for an item that is not rolled.
func subjectOf(entry model.Entry, expand bool) *subject {
	switch entry := entry.(type) {
	case *model.Procedure:
		return procedureSubject(entry)
	case *model.Table:
		if entry.Key.Kind == model.Rolled || entry.Across != nil && entry.Across.Kind == model.Rolled {
			return tableSubject(entry, expand && entry.CanRoll())
		}
	}
	return nil
}

func procedureSubject(p *model.Procedure) *subject {
	call := &model.Call{Node: model.Node{Typ: model.Type{Kind: model.Record, Procedure: p}}, Procedure: p}
	for i, input := range p.Inputs {
		call.Args = append(call.Args, model.Arg{Input: i, Value: &model.Local{Node: model.Node{Typ: input.Type}, Slot: i}})
	}
	s := &subject{inputs: p.Inputs, entry: p}
	for i, step := range outputSteps(p) {
		s.outputs = append(s.outputs, outputOf(step.ID, inWords(step.ID), &model.Field{Node: model.Node{Typ: step.Expr.Type()}, X: call, Index: i}))
	}
	return s
}

// tableSubject has an output for each column. The key of a matrix that is not rolled is an input.
func tableSubject(t *model.Table, expand bool) *subject {
	s := &subject{entry: t}
	roll := &model.RollOn{Node: model.Node{Typ: model.Type{Kind: model.RowKind, Table: t}}, Table: t}
	for _, axis := range [...]*model.Axis{t.Key, t.Across} {
		if axis != nil && axis.Kind != model.Rolled {
			s.inputs = []*model.Input{{Name: axis.Name, Type: axis.Type}}
			roll.Given = &model.Local{Node: model.Node{Typ: axis.Type}}
		}
	}
	for i, column := range t.Columns {
		var cell model.Expr = &model.Field{Node: model.Node{Typ: column.Type}, X: roll, Index: i}
		if t.Across != nil {
			roll.Typ, cell = column.Type, roll
		}
		out := outputOf(column.ID, column.Label, cell)
		if column.Type.Kind == model.Text && (t.Across != nil || len(t.Columns) == 1) || column.Type.Kind == model.EnumKind && t.Across != nil {
			out.words = ""
		}
		if expand && column.Type.Kind == model.Text {
			out.odds = func(g *odds.Engine, _ []model.Value) (*odds.Dist, error) { return expandedColumn(g, t, i) }
		}
		s.outputs = append(s.outputs, out)
	}
	return s
}

// expandedColumn leaves out the other columns, whose outcomes would multiply those of this one.
func expandedColumn(g *odds.Engine, t *model.Table, column int) (*odds.Dist, error) {
	if t.Across != nil {
		return g.Table(t, true)
	}
	narrow := *t
	narrow.Rows = each(t.Rows, func(row model.Row) model.Row { return model.Row{Cells: row.Cells[column : column+1]} })
	d, err := g.Table(&narrow, true)
	if err != nil {
		return nil, err
	}
	cells := each(d.Outcomes, func(o odds.Outcome) odds.Outcome { return odds.Outcome{Value: o.Value.Items()[0], Weight: o.Weight} })
	return &odds.Dist{Outcomes: cells, Total: d.Total}, nil
}
