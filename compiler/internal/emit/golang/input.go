package golang

import (
	"fmt"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

// writeInputType declares a procedure's input, and the function that fills in its defaults.
func (g *generator) writeInputType(out *source, p *model.Procedure) {
	named, constructor := g.names.procedures[p], g.newFunction(nil)
	var params, fields []string
	out.printf("\n// %s is what %s is given. %s fills in the defaults.\ntype %[1]s struct {", named.input, named.run, named.newInput)
	for i, input := range p.Inputs {
		field, goType := named.inputs[i], g.goType(input.Type)
		out.printf("\n%s %s%s%s", field, goType, g.jsonTag(input.ID), remarks(unlessEvident(input.Label, field), prefixed("in ", input.Unit), limitsText(input), defaultText(input)))
		if input.Default == nil {
			name := constructor.local(privateName(input.ID))
			params, fields = append(params, name+" "+goType), append(fields, field+": "+name)
		} else if !isZero(*input.Default) {
			fields = append(fields, field+": "+g.literal(*input.Default, input.Type))
		}
	}
	if len(p.Inputs) > 0 {
		out.printf("\n")
	}
	out.printf("}\n\n// %s takes the required inputs, and gives the others their defaults.\n", named.newInput)
	out.printf("func %s(%s) %s {\nreturn %s\n}\n", named.newInput, strings.Join(params, ", "), named.input, structLiteral(named.input, fields))
}

// isZero reports whether a value is the zero value of its Go type.
func isZero(v model.Value) bool {
	switch v.Kind {
	case model.Int, model.Bool, model.Fraction:
		return v.N == 0
	case model.List:
		return len(v.Items()) == 0
	}
	return false
}

func limitsText(input *model.Input) string {
	switch {
	case input.Min != nil && input.Max != nil:
		return input.Min.Plain(input.Type) + " to " + input.Max.Plain(input.Type)
	case input.Min != nil:
		return input.Min.Plain(input.Type) + " or more"
	case input.Max != nil:
		return input.Max.Plain(input.Type) + " or less"
	}
	return ""
}

func defaultText(input *model.Input) string {
	if input.Default == nil {
		return ""
	}
	return prefixed("default ", input.Default.Plain(input.Type))
}

// acceptInputs writes the checks of model.Procedure.Accept, and those on values that only Go can make.
func (f *function) acceptInputs(p *model.Procedure) {
	for i, input := range p.Inputs {
		f.place = model.InputPlace(p, input)
		f.acceptInput(input, "in."+f.names.procedures[p].inputs[i])
	}
}

func (f *function) acceptInput(input *model.Input, text string) {
	if input.Type.Kind != model.List {
		f.acceptOne(input, input.Type, text)
		return
	}
	// No name but "in" is read here, so these hide nothing.
	f.statement("for i, item := range %s {", text)
	f.closeWith(f.nested(func() {
		item := f.acceptOne(input, *input.Type.Elem, "item")
		f.failIf(test("slices.Contains(%s[:i], item)", text), model.GivenTwice, item)
	}))
}

func (f *function) acceptOne(input *model.Input, t model.Type, text string) *value {
	v := variable(text, t.Kind)
	v.reads = nil
	switch t.Kind {
	case model.EnumKind:
		f.failIf(test("!%s.IsValid()", v), notAValue, v, t.Enum.ID)
	case model.DiceKind:
		f.failIf(test("%s == (Dice{})", v), noDice)
	case model.Int, model.Fraction:
		f.acceptNumber(input, t, v)
	}
	return v
}

func (f *function) acceptNumber(input *model.Input, t model.Type, v *value) {
	if t.Kind == model.Int && input.Min != nil && input.Max != nil {
		low, high := input.Min.N, input.Max.N
		f.guard(f.outside(v, low, high), func() { f.failWith(fmt.Sprintf("outOfBounds(%q, %s, %d, %d)", f.place, v, low, high)) })
		return
	}
	if input.Min != nil {
		f.failIf(f.compare(model.Lt, v, f.constant(*input.Min, t)), model.BelowMin, v, input.Min.Plain(t))
	}
	if input.Max != nil {
		f.failIf(f.compare(model.Gt, v, f.constant(*input.Max, t)), model.AboveMax, v, input.Max.Plain(t))
	}
}
