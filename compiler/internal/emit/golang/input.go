package golang

import (
	"fmt"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

// writeInputType declares a procedure's input or a record, and the function that fills in its defaults.
func (g *generator) writeInputType(out *source, p *model.Procedure, doc string) {
	named, constructor := g.names.procedures[p], g.newFunction(nil)
	var params, fields []string
	out.printf("\n%stype %s struct {", doc, named.input)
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
	out.printf("}\n\n// %s takes what is required, and gives the rest their defaults.\n", named.newInput)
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
	if input.Default == nil || input.Type.Kind == model.Record {
		return ""
	}
	return prefixed("default ", input.Default.Plain(input.Type))
}

// acceptInputs writes the checks of model.Procedure.Accept on the fields of a struct, and those on values that only Go can make.
func (f *function) acceptInputs(p *model.Procedure, in *value) {
	for i, input := range p.Inputs {
		f.acceptInput(p, input, f.inputIn(in, p, i))
	}
}

// inputIn reads an input from the struct that holds them all.
func (f *function) inputIn(in *value, p *model.Procedure, position int) *value {
	return f.compose(precPrimary, "%s.%s", in, f.names.procedures[p].inputs[position]).of(p.Inputs[position].Type.Kind)
}

func (f *function) acceptInput(p *model.Procedure, input *model.Input, v *value) {
	f.place = model.InputPlace(p, input)
	if input.Type.Kind != model.List {
		f.acceptOne(input, input.Type, v)
		return
	}
	i, item := f.local("i"), variable(f.local("item"), input.Type.Elem.Kind)
	f.statement("for %s, %s := range %s {", i, item.text, v)
	f.closeWith(f.nested(func() {
		f.acceptOne(input, *input.Type.Elem, item)
		f.failIf(test("slices.Contains(%s[:%s], %s)", v, i, item), model.GivenTwice, item)
	}))
	delete(f.locals, i)
	delete(f.locals, item.text)
}

func (f *function) acceptOne(input *model.Input, t model.Type, v *value) {
	switch t.Kind {
	case model.EnumKind:
		f.failIf(test("!%s.IsValid()", v), notAValue, v, t.Enum.ID)
	case model.DiceKind:
		f.failIf(test("%s == (Dice{})", v), noDice)
	case model.Int, model.Fraction:
		f.acceptNumber(input, t, v)
	case model.Record:
		f.guard(test("err := %s.check(); err != nil", v), func() { f.failWith("err") })
	}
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
