package js

import (
	"cmp"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// Wording puts the parts of a book into the words that a page shows. A program needs none.
type Wording interface {
	// Name words a title, or the name of a value, a column or an input.
	Name(label string) string
	ColumnName(t *model.Table, at int) string
	// Text gives the words of a cell that has no references.
	Text(markdown string) string
	// Literals turns the pieces of Markdown around the references in a cell into as many pieces of plain text.
	Literals(markdown []string) []string
	Value(v model.Value, t model.Type) string
	// Cell words a value that is no text, with its column's sign and unit.
	Cell(v model.Value, c *model.Column) string
	// Step gives a step's name, and its sentence or "".
	Step(step *model.Step) (name, sentence string)
	IsWorded(p *model.Procedure) bool
}

// list gives positions to the things of one kind, as they are first met, and holds the JSON of those that are written.
type list[T comparable] struct {
	positions map[T]int
	items     []T
	written   []raw
}

func (l *list[T]) position(item T) int {
	at, known := l.positions[item]
	if !known {
		if l.positions == nil {
			l.positions = map[T]int{}
		}
		at = len(l.items)
		l.positions[item], l.items = at, append(l.items, item)
	}
	return at
}

// catchUp writes the items that have been met since it last ran, and reports whether there were any.
func (l *list[T]) catchUp(write func(T) raw) (wrote bool) {
	for ; len(l.written) < len(l.items); wrote = true {
		l.written = append(l.written, write(l.items[len(l.written)]))
	}
	return wrote
}

type serialiser struct {
	wording    Wording // nil for a program
	enums      list[*model.Enum]
	tables     list[*model.Table]
	procedures list[*model.Procedure]
	dice       list[*model.Dice]
	strips     list[*model.Strip]
	sameDice   map[[2]string]*model.Dice // the first of each text and label
}

// Serialise returns some enums, tables and procedures, and all that they lead to, as the JSON that templates/js/model.d.ts
// describes. It has no "<" in it. wording may be nil.
func Serialise(entries []model.Entry, values []*model.NamedValue, wording Wording) []byte {
	s := serialiser{wording: wording, sameDice: map[[2]string]*model.Dice{}}
	for _, entry := range entries {
		switch entry := entry.(type) {
		case *model.Enum:
			s.enums.position(entry)
		case *model.Table:
			s.tables.position(entry)
		case *model.Procedure:
			s.procedures.position(entry)
		}
	}
	named := array(values, func(v *model.NamedValue) raw {
		return object{}.text("id", v.ID).with("type", s.typ(v.Type)).with("value", s.value(v.Value, v.Type)).end()
	})
	for s.tables.catchUp(s.table) || s.procedures.catchUp(s.procedure) || s.strips.catchUp(s.strip) || s.dice.catchUp(s.diceItem) || s.enums.catchUp(s.enum) {
	}
	pieces := [][]byte{[]byte(`{"values":`), named}
	add := func(name string, items []raw) {
		pieces = append(pieces, []byte(",\n\""+name+`":[`))
		for i, item := range items {
			pieces = append(pieces, []byte(",\n")[1-min(i, 1):], item)
		}
		pieces = append(pieces, []byte("]"))
	}
	add("enums", s.enums.written)
	add("tables", s.tables.written)
	add("procedures", s.procedures.written)
	add("dice", s.dice.written)
	add("strips", s.strips.written)
	return slices.Concat(append(pieces, []byte("}"))...)
}

// name is what a page shows for a label, or "" for a program.
func (s *serialiser) name(label string) string {
	if s.wording == nil {
		return ""
	}
	return s.wording.Name(label)
}

func (s *serialiser) enum(e *model.Enum) raw {
	return object{}.text("id", e.ID).
		with("ids", array(e.Values, func(v model.EnumValue) raw { return quote(v.ID) })).
		with("labels", array(e.Values, func(v model.EnumValue) raw { return quote(cmp.Or(s.name(v.Label), v.Label)) })).end()
}

func (s *serialiser) typ(t model.Type) raw {
	kind := func(name string) object { return object{}.text("kind", name) }
	switch t.Kind {
	case model.EnumKind:
		return kind("enum").number("of", s.enums.position(t.Enum)).end()
	case model.RowKind:
		return kind("row").number("of", s.tables.position(t.Table)).end()
	case model.Record:
		return kind("record").number("of", s.procedures.position(t.Procedure)).end()
	case model.List:
		return kind("list").with("item", s.typ(*t.Elem)).end()
	}
	return kind(t.String()).end()
}

func (s *serialiser) procedure(p *model.Procedure) raw {
	return object{}.text("id", p.ID).optional("title", s.name(p.Title)).flag("isRecord", p.IsRecord).optional("within", p.Within).
		flag("worded", s.wording != nil && s.wording.IsWorded(p)).with("cost", number(p.Cost)).
		with("inputs", array(p.Inputs, s.input)).with("steps", array(p.Steps, s.step)).with("outputs", array(p.Outputs, number)).end()
}

func (s *serialiser) input(in *model.Input) raw {
	given := func(v *model.Value) raw {
		if v == nil {
			return nil
		}
		return s.value(*v, in.Type)
	}
	return object{}.text("id", in.ID).optional("label", s.name(in.Label)).optional("unit", s.name(in.Unit)).with("type", s.typ(in.Type)).
		with("min", given(in.Min)).with("max", given(in.Max)).with("default", given(in.Default)).end()
}

func (s *serialiser) step(step *model.Step) raw {
	o := object{}.text("id", step.ID).flag("hidden", step.Hidden)
	if s.wording != nil {
		name, sentence := s.wording.Step(step)
		o = o.text("label", name).optional("sentence", sentence)
	}
	return o.with("type", s.typ(step.Expr.Type())).with("expr", s.expr(step.Expr)).end()
}
