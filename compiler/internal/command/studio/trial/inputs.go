package trial

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
)

// Input is an input of a procedure, or a field of one that is a record.
type Input struct {
	Key       string   `json:"key"`
	Label     string   `json:"label"`
	Control   string   `json:"control"`           // "number", "choice", "toggle", "several" or ""
	Choices   []string `json:"choices,omitempty"` // values and labels, by turns
	Text      string   `json:"text"`
	CanPlot   bool     `json:"plots"`
	declared  *model.Input
	isDefault bool
}

func inputsOf(procedure *model.Procedure, prefix, owner string, given map[string]string) []Input {
	inputs := []Input{}
	for _, declared := range procedure.Inputs {
		in := Input{Key: prefix + declared.ID, Label: owner + declared.WithUnit(declared.Unit), declared: declared}
		t := declared.Type
		switch {
		case t.Kind == model.Record:
			inputs = append(inputs, inputsOf(t.Procedure, in.Key+".", in.Label+": ", given)...)
			continue
		case t.Kind == model.Bool:
			in.Control = "toggle"
		case t.Kind == model.Int:
			in.Control = "number"
		case t.Kind == model.EnumKind:
			in.Control, in.Choices = "choice", choicesOf(t.Enum)
		case t.Kind == model.List && t.Elem.Kind == model.EnumKind:
			in.Control, in.Choices = "several", choicesOf(t.Elem.Enum)
		}
		text, isGiven := given[in.Key]
		if !isGiven {
			text = likelyText(declared)
		}
		in.Text, in.isDefault = text, !isGiven && declared.Default != nil
		in.CanPlot = len(in.points()) > 1
		inputs = append(inputs, in)
	}
	return inputs
}

func choicesOf(enum *model.Enum) (choices []string) {
	for _, value := range enum.Values {
		choices = append(choices, value.ID, value.Label)
	}
	return choices
}

func textOf(v model.Value, t model.Type) string {
	switch v.Kind {
	case model.EnumKind:
		return t.Enum.Values[v.N].ID
	case model.Bool:
		return strconv.FormatBool(v.IsTrue())
	case model.List:
		return strings.Join(slice.Map(v.Items(), func(item model.Value) string { return textOf(item, *t.Elem) }), ", ")
	}
	return v.Plain(t)
}

// likelyText returns an input's default, or else a value that is well inside its bounds.
func likelyText(in *model.Input) string {
	const usual = 7
	switch kind := in.Type.Kind; {
	case in.Default != nil:
		return textOf(*in.Default, in.Type)
	case kind == model.Int:
		n := int64(usual)
		if in.Max != nil && in.Min != nil && in.Max.N < 2*usual {
			n = in.Min.N/2 + in.Max.N/2
		} else if in.Max != nil {
			n = min(n, in.Max.N)
		}
		if in.Min != nil {
			n = max(n, in.Min.N)
		}
		return strconv.FormatInt(n, 10)
	case kind == model.Fraction:
		return cmp.Or(in.Max, in.Min, new(model.FractionValue(1, 1))).Plain(model.Type{})
	case kind == model.EnumKind:
		return in.Type.Enum.Values[0].ID
	}
	return map[model.Kind]string{model.Bool: "false", model.DiceKind: "d6"}[in.Type.Kind]
}

// literal spells what was typed for an input as an expression.
func literal(text string, t model.Type) string {
	switch t.Kind {
	case model.List:
		items := strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
		return "[" + strings.Join(slice.Map(items, func(item string) string { return literal(strings.TrimSpace(item), *t.Elem) }), ", ") + "]"
	case model.EnumKind, model.Text, model.DiceKind:
		return "'" + strings.ReplaceAll(text, "'", "’") + "'"
	}
	return "(" + cmp.Or(strings.TrimSpace(text), "0") + ")"
}

// call spells the call of a procedure or a record. An input that was left alone keeps the default that this book gives it.
func call(procedure *model.Procedure, prefix string, inputs []Input) string {
	var arguments []string
	for _, declared := range procedure.Inputs {
		at := slices.IndexFunc(inputs, func(in Input) bool { return in.Key == prefix+declared.ID })
		if declared.Type.Kind == model.Record {
			arguments = append(arguments, declared.ID+" = "+call(declared.Type.Procedure, prefix+declared.ID+".", inputs))
		} else if at >= 0 && (!inputs[at].isDefault || declared.Default == nil) {
			arguments = append(arguments, declared.ID+" = "+literal(inputs[at].Text, declared.Type))
		}
	}
	return procedure.ID + "(" + strings.Join(arguments, ", ") + ")"
}
