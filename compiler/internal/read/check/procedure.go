package check

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

func (c *checker) procedure(t *task, procedure *model.Procedure, item *decl.Item) {
	declared := item.Procedure
	s := c.newScope(inProcedure)
	s.task.name, s.later = procedure.ID, map[string]string{}
	taken := newNames("input")
	procedure.Inputs = s.inputs(declared.Inputs, taken)
	if len(declared.Steps) == 0 {
		c.errorf(diag.MissingKey, item.Key, "procedure %s has no steps", procedure.ID).WithHint(`add steps = [["score", "2d6", "Roll 2d6."]]`)
	}
	for _, step := range declared.Steps {
		s.later[ident.Of(step.ID.String())] = "step"
	}
	s.inPlay = map[string]string{}
	for _, input := range procedure.Inputs {
		s.inPlay[input.ID] = "an input"
	}
	// The slots of `it` come after those of all the steps.
	s.slots += roomFor(declared.Steps)
	procedure.Cost = int64(1 + len(procedure.Inputs))
	(&block{scope: s, procedure: procedure, taken: taken}).steps(declared.Steps)
	procedure.Slots = s.slots
	c.outputs(procedure, declared.Outputs, s.later)
	t.ok, t.rolls, t.calls, t.height = s.ok, s.rolls, s.calls+1, s.task.height
}

// inputs checks inputs, and binds them to the first slots.
func (s *scope) inputs(declared []decl.Input, taken names) []*model.Input {
	return slice.Map(declared, func(in decl.Input) *model.Input {
		name, named := taken.add(s.checker, in.Name)
		if named {
			s.checkWordID(name.ID, cmp.Or(in.ID, in.Label), "an input")
		}
		input := &model.Input{Name: name, Type: s.inputType(in), Unit: in.Unit.String(), House: in.House, Origin: in.At}
		limits := s.boundsOf(in.Quantity, input.Type)
		input.Min, input.Max = limits.min, limits.max
		if input.Type.Chance {
			input.Min, input.Max = cmp.Or(input.Min, new(model.FractionValue(0, 1))), cmp.Or(input.Max, new(model.FractionValue(1, 1)))
		}
		if in.Many && isListable(input.Type) {
			input.Type = model.ListOf(input.Type)
		} else if in.Many && input.Type.Kind != model.Empty {
			s.errorf(diag.Type, in.At, "an input cannot be a list of %s", input.Type).WithHint("take out many, or use an enum")
		}
		if in.Default != nil {
			value, ok := s.literal(in.Default, input.Type)
			input.Default = &value
			if ok {
				if err := input.Accept(value); err != nil {
					s.errorf(diag.Type, in.Default, "%v", err).WithHint("change the default, or the min and max that it must keep to")
				}
			}
		}
		s.ok = s.ok && input.Type.Kind != model.Empty
		s.bind(input.ID, input.Type)
		s.declaredAt[input.ID] = in.At
		return input
	})
}

// inputType takes a type that is not given from the default or the bounds, or else from the input's name.
func (s *scope) inputType(in decl.Input) model.Type {
	_, namesType := s.types[in.Ident()]
	switch {
	case in.Type != nil:
		return s.typeOrRecord(in.Type)
	case s.recordNamed(in.Ident()) != nil:
		return s.typeOrRecord(cmp.Or(in.ID, in.Label))
	case in.Default != nil && in.Default.Kind == tree.Bool:
		return boolType
	case in.Default != nil && in.Default.Kind == tree.Int, in.Min != nil, in.Max != nil:
		return intType
	case namesType || s.isBroken(in.Ident()):
		return s.enumType(in.Ident())
	}
	s.errorf(diag.MissingKey, in.At, "this input has no type").
		WithHint(`write it like { name = %s, type = "int" }; the type may be %s`, diag.Quote(in.Label.String()), diag.Join(append([]string{"int", "bool"}, ids(s.book.Enums)...), "or"))
	return model.Type{}
}

func (c *checker) outputs(procedure *model.Procedure, written []*tree.Node, later map[string]string) {
	if len(written) == 0 && len(procedure.Steps) > 0 {
		procedure.Outputs = []int{len(procedure.Steps) - 1}
	}
	steps := slice.Map(procedure.Steps, func(step *model.Step) string { return step.ID })
	positions, taken, sound := make(map[string]int, len(steps)), newNames("output"), true
	for i, id := range steps {
		positions[id] = i
	}
	for _, output := range written {
		position, found := positions[ident.Of(output.Text)]
		if !found && len(steps) > 0 {
			d := c.unknown(output, output.Text, procedure.ID+" has no step "+output.Describe(), "its steps are", func() []string {
				return slice.Map(procedure.WrittenSteps(), func(step *model.Step) string { return step.ID })
			})
			if later[ident.Of(output.Text)] == stepOfARound {
				d.WithHint(lastsOneRound, ident.Of(output.Text))
			}
		}
		sound = sound && found
		if found {
			taken.add(c, decl.NameOf(output))
			procedure.Outputs = append(procedure.Outputs, position)
		}
	}
	if !sound {
		procedure.Outputs = nil // a misspelt output must not cause a second error in each caller
	}
}

func (s *scope) call(e *syntax.Call, want *model.Type) model.Expr {
	id := e.Name.ID
	if f := s.functionCalled(id); f != nil {
		return s.builtin(f, e, want)
	}
	procedure, _ := s.book.ByID[id].(*model.Procedure)
	switch {
	case procedure != nil && s.setting != inDice:
		return s.callProcedure(e, procedure)
	case s.isBroken(id):
		return nil
	case s.setting == inDice:
		return s.name(e.Name)
	}
	d := s.unknown(s.at(e.Name), id, "there is no procedure or function "+diag.Quote(s.written(e.Name)), "there are", func() []string {
		return slices.Concat(ids(s.book.Procedures), ids(s.book.Records), slice.Map(functions(), func(f function) string { return f.name }))
	})
	if table, isTable := s.book.ByID[id].(*model.Table); isTable {
		d.WithHint("it is a table; %s", s.howToUse(table))
	}
	s.tellIfLeftOut(d, id)
	return nil
}

func (s *scope) callProcedure(e *syntax.Call, procedure *model.Procedure) model.Expr {
	called := s.use(taskKey{procedure: procedure}, e.Name)
	if called == nil || procedure.IsRecord && !called.ok || called.rolls && !procedure.IsRecord && !s.rollsDice(e) {
		return nil
	}
	if called.calls >= model.MaxNesting && s.setting == inProcedure || s.depth+called.height > maxHeight {
		s.tooDeep(s.at(e.Name))
		return nil
	}
	s.calls, s.task.height = max(s.calls, called.calls), max(s.task.height, s.depth+called.height)
	call := &model.Call{Node: s.node(e, model.Type{Kind: model.Record, Procedure: procedure}), Procedure: procedure}
	given, sound := make([]bool, len(procedure.Inputs)), true
	for position, arg := range e.Args {
		index := s.inputFor(procedure, arg, position, given)
		if index < 0 {
			return nil
		}
		input := procedure.Inputs[index]
		value := s.as(arg.Value, input.Type)
		if known, ok := value.(*model.Const); ok {
			if err := input.Accept(known.Value); err != nil {
				s.alwaysFails(arg.Value, model.Locate(err, nil, model.InputPlace(procedure, input)))
			}
		}
		given[index], sound = true, sound && value != nil
		call.Args = append(call.Args, model.Arg{Input: index, Value: value})
	}
	var missing []string
	for i, input := range procedure.Inputs {
		if !given[i] && input.Default == nil {
			missing = append(missing, input.ID)
		} else if !given[i] {
			call.Args = append(call.Args, model.Arg{Input: i, Value: s.constant(e, input.Type, *input.Default)})
		}
	}
	if missing != nil {
		s.errorf(diag.Type, s.at(e), "%s must be told its %s", procedure.ID, diag.Join(missing, "and")).WithHint("for example: %s", s.example(procedure))
	}
	if !sound || missing != nil {
		return nil
	}
	return call
}

// inputFor returns the position of the input that an argument is for, or -1.
func (s *scope) inputFor(procedure *model.Procedure, arg syntax.Arg, position int, given []bool) int {
	noun := "input"
	if procedure.IsRecord {
		noun = "field"
	}
	if arg.Name != nil {
		inputs := slice.Map(procedure.Inputs, func(input *model.Input) string { return input.ID })
		position = slices.Index(inputs, arg.Name.ID)
		if position < 0 {
			s.unknown(s.at(arg.Name), arg.Name.ID, procedure.ID+" has no "+noun+" "+diag.Quote(s.written(arg.Name)), "its "+noun+"s are", func() []string { return inputs })
			return -1
		}
	}
	switch {
	case position >= len(given):
		s.errorf(diag.Type, s.at(arg.Value), "this value is one too many: %s has %s", procedure.ID, diag.Count(len(given), noun)).WithHint("write %s", usage(procedure))
	case given[position]:
		s.errorf(diag.Duplicate, s.at(arg.Value), "%s %s is given twice", noun, procedure.Inputs[position].ID).
			WithHint("values without a name come first, in this order: %s", usage(procedure))
	default:
		return position
	}
	return -1
}

// example shows a call that would run, as it is typed here.
func (s *scope) example(procedure *model.Procedure) string {
	if s.setting == inQuery {
		return `"` + exampleCall(procedure) + `"`
	}
	return exampleCall(procedure)
}

func exampleCall(procedure *model.Procedure) string {
	var args []string
	named := false
	for _, input := range procedure.Inputs {
		named = named || input.Default != nil
		if input.Default != nil || len(args) == 12 {
			continue
		}
		args = append(args, exampleOf(input))
		if named {
			args[len(args)-1] = input.ID + " = " + exampleOf(input)
		}
	}
	return procedure.ID + "(" + strings.Join(args, ", ") + ")"
}

func exampleOf(input *model.Input) string {
	switch t := input.Type; {
	case t.Kind == model.Record:
		return exampleCall(t.Procedure)
	case t.Kind == model.EnumKind:
		return "'" + diag.Cut(t.Enum.Values[0].ID) + "'"
	case t.Kind == model.Int && input.Min != nil && input.Max != nil:
		return strconv.FormatInt(input.Min.N+int64(uint64(input.Max.N-input.Min.N)/2), 10)
	case t.IsNumber():
		return cmp.Or(input.Min, input.Max, new(model.IntValue(1))).Plain(t)
	}
	return map[model.Kind]string{model.Bool: "true", model.Text: "'…'", model.DiceKind: "'d6'", model.List: "[]"}[input.Type.Kind]
}

// usage shows a call with the inputs that are required.
func usage(procedure *model.Procedure) string {
	var inputs []string
	for _, input := range procedure.Inputs {
		if input.Default == nil && len(inputs) < 12 {
			inputs = append(inputs, input.ID)
		}
	}
	if len(inputs) < len(procedure.Inputs) {
		inputs = append(inputs, "…")
	}
	return procedure.ID + "(" + strings.Join(inputs, ", ") + ")"
}
