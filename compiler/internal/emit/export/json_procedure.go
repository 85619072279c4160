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
	Value string `json:"value,omitempty"`
	Text  string `json:"text,omitempty"`

	Until  string     `json:"until,omitempty"`
	Times  string     `json:"times,omitempty"`
	Repeat []jsonStep `json:"repeat,omitempty"`
}

type jsonRecord struct {
	jsonItem
	Fields []jsonInput `json:"fields"`
}

type jsonValue struct {
	ID string `json:"id"`
	jsonType
	Value     json.RawMessage `json:"value"`
	Unit      string          `json:"unit,omitempty"`
	HouseRule bool            `json:"house_rule,omitempty"`
}

func procedureJSON(procedure *model.Procedure) jsonProcedure {
	return jsonProcedure{
		jsonItem: itemJSON(&procedure.Item),
		Inputs:   slice.Map(procedure.Inputs, inputJSON),
		Steps:    slice.Map(procedure.WrittenSteps(), stepJSON),
		Outputs:  slice.Map(procedure.Outputs, func(step int) string { return procedure.Steps[step].ID }),
	}
}

func stepJSON(step *model.Step) jsonStep {
	out := jsonStep{ID: step.ID, jsonType: typeJSON(step.Expr.Type()), Value: step.Source, Text: step.Sentence.Source}
	if loop := model.LoopOf(step); loop != nil {
		out.jsonType, out.Until, out.Times = typeJSON(model.Type{Kind: model.Int}), loop.UntilSource, loop.TimesSource
		out.Repeat = slice.Map(loop.Body.WrittenSteps(), stepJSON)
	}
	return out
}

func recordJSON(record *model.Procedure) jsonRecord {
	return jsonRecord{itemJSON(&record.Item), slice.Map(record.Inputs, inputJSON)}
}

func valueJSON(value *model.NamedValue) jsonValue {
	return jsonValue{value.ID, typeJSON(value.Type), Value(value.Value, value.Type), value.Unit, value.House}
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
