package diff

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/odds"
)

// subject is a procedure or a roll table in one book, as something with inputs and outputs.
type subject struct {
	inputs  []*model.Input
	outputs []output
	call    model.Expr // of a procedure, with each input read from its slot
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

func inWords(id string) string { return strings.NewReplacer("_", " ", ".", " ").Replace(id) }

// subjectOf returns nil for an item that is not rolled.
func subjectOf(entry model.Entry, expand bool) *subject {
	switch entry := entry.(type) {
	case *model.Procedure:
		if !entry.IsRecord {
			return procedureSubject(entry)
		}
	case *model.Table:
		if slices.ContainsFunc(entry.Axes(), func(axis *model.Axis) bool { return axis.Kind == model.Rolled }) {
			return tableSubject(entry, expand)
		}
	}
	return nil
}

func procedureSubject(p *model.Procedure) *subject {
	s := new(subject)
	s.call = s.callOf(p, "", nil)
	for i, step := range outputSteps(p) {
		s.outputs = append(s.outputs, outputOf(step.ID, inWords(step.ID), &model.Field{Node: model.Node{Typ: step.Expr.Type()}, X: s.call, Index: i}))
	}
	return s
}

// callOf writes a call of a procedure or a record. It adds their inputs, and a record's as its fields, with ids such as "knight.hits".
func (s *subject) callOf(p *model.Procedure, prefix string, defaults *model.Value) model.Expr {
	call := &model.Call{Node: model.Node{Typ: model.Type{Kind: model.Record, Procedure: p}}, Procedure: p}
	for i, declared := range p.Inputs {
		input := *declared
		input.ID = prefix + input.ID
		if defaults != nil {
			input.Default = &defaults.Items()[i]
		}
		var arg model.Expr = &model.Local{Node: model.Node{Typ: input.Type}, Slot: len(s.inputs)}
		if input.Type.Kind == model.Record {
			arg = s.callOf(input.Type.Procedure, input.ID+".", input.Default)
		} else {
			s.inputs = append(s.inputs, &input)
		}
		call.Args = append(call.Args, model.Arg{Input: i, Value: arg})
	}
	return call
}

// tableSubject has an output for each column. The key of a matrix that is not rolled is an input.
func tableSubject(t *model.Table, expand bool) *subject {
	if t.Outer != nil {
		return groupedSubject(t)
	}
	if !t.CanRoll() {
		given, cell := t.Key, t.Columns[0]
		if given.Kind == model.Rolled {
			given = t.Across
		}
		roll := &model.RollOn{Node: model.Node{Typ: cell.Type}, Table: t, Given: &model.Local{Node: model.Node{Typ: given.Type}}}
		return &subject{inputs: []*model.Input{{Name: given.Name, Type: given.Type}}, outputs: []output{outputOf(cell.ID, columnName(t, cell), roll)}}
	}
	s := new(subject)
	for i, column := range t.Columns {
		s.outputs = append(s.outputs, output{column.ID, columnName(t, column), column.Type,
			func(g *odds.Engine, _ []model.Value) (*odds.Dist, error) { return g.Column(t, i, expand) }})
	}
	return s
}

// groupedSubject is tableSubject for a table with several keys, each of which is rolled or is an input.
func groupedSubject(t *model.Table) *subject {
	s := new(subject)
	pick := &model.Pick{Node: model.Node{Typ: model.Type{Kind: model.RowKind, Table: t}}, Table: t, Index: t.Index, Across: t.Across, Rolled: true}
	for level, axis := range t.Axes() {
		node := model.Node{Typ: axis.Type}
		var key model.Expr = &model.Local{Node: node, Slot: len(s.inputs)}
		if axis.Kind == model.Rolled {
			key = &model.RollDice{Node: node, X: &model.Const{Node: model.Node{Typ: model.Type{Kind: model.DiceKind}}, Value: model.DiceValue(axis.Dice)}}
		} else {
			s.inputs = append(s.inputs, &model.Input{Name: axis.Name, Type: axis.Type})
		}
		pick.Keys = append(pick.Keys, model.PickKey{Axis: level, Value: key})
	}
	for i, column := range t.Columns {
		var cell model.Expr = &model.Field{Node: model.Node{Typ: column.Type}, X: pick, Index: i}
		if t.Across != nil {
			pick.Typ, cell = column.Type, pick
		}
		s.outputs = append(s.outputs, outputOf(column.ID, columnName(t, column), cell))
	}
	return s
}

// columnName is "" where the words in the cells say enough.
func columnName(t *model.Table, column *model.Column) string {
	if len(t.Columns) == 1 && (column.Type.Kind == model.Text || column.Type.Kind == model.EnumKind) {
		return ""
	}
	return column.Label
}
