package export

import (
	"encoding/json"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
)

type jsonProcedure struct {
	jsonItem
	Inputs  []jsonInput `json:"inputs"`
	Steps   []jsonStep  `json:"steps"`
	Outputs []string    `json:"outputs"`
}

type jsonInput struct {
	jsonName
	jsonType
	Unit    string          `json:"unit,omitempty"`
	Min     json.RawMessage `json:"min,omitempty"`
	Max     json.RawMessage `json:"max,omitempty"`
	Default json.RawMessage `json:"default,omitempty"`
}

type jsonStep struct {
	ID string `json:"id"`
	jsonType
	Value string `json:"value"`
	Text  string `json:"text,omitempty"`
}

func procedureJSON(procedure *model.Procedure) jsonProcedure {
	return jsonProcedure{
		jsonItem: itemJSON(&procedure.Item),
		Inputs:   slice.Map(procedure.Inputs, inputJSON),
		Steps: slice.Map(procedure.Steps, func(step *model.Step) jsonStep {
			return jsonStep{step.ID, typeJSON(step.Expr.Type()), step.Source, step.Sentence.Source}
		}),
		Outputs: slice.Map(procedure.Outputs, func(step int) string { return procedure.Steps[step].ID }),
	}
}

func inputJSON(input *model.Input) jsonInput {
	ifSet := func(v *model.Value) json.RawMessage {
		if v == nil {
			return nil
		}
		return Value(*v, input.Type)
	}
	return jsonInput{nameJSON(input.Name), typeJSON(input.Type), input.Unit, ifSet(input.Min), ifSet(input.Max), ifSet(input.Default)}
}
