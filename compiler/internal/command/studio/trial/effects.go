package trial

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tablec/tablec/compiler/internal/command/diff"
	"github.com/tablec/tablec/compiler/internal/model"
)

// Effect is the largest shifts that house rules make in the odds of one item.
type Effect struct {
	Item  string `json:"item"`
	Chart *Chart `json:"chart"`
	// Requests has, for each bar, the trial that shows it in full.
	Requests []Request `json:"requests"`
}

// chances matches the part of a shift's words that its bars show.
var chances = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` [<>]?[\d.]+% → [<>]?[\d.]+%`) })

// Effects charts what tablec diff says about the odds. Rules that play many rounds, such as whole fights, come first.
func Effects(base, book *model.Book) []Effect {
	effects := []Effect{}
	for _, found := range diff.Compare(base, book).Odds {
		effect := Effect{Item: found.ID, Chart: &Chart{Title: found.Title, IsChance: true, Bars: []Bar{}, Note: strings.Join(found.Notes, " ")}}
		for _, shift := range found.Shifts {
			inputs, label, _ := strings.Cut(strings.TrimPrefix(chances().ReplaceAllString(shift.Text, ""), found.ID), ": ")
			bar := Bar{Label: label, Case: strings.TrimPrefix(inputs, ", ")}
			if chances().MatchString(shift.Text) { // and not a number that no dice decide
				bar.Before, bar.After = numberOf(shift.Old, true), numberOf(shift.New, true)
			}
			effect.Chart.Bars = append(effect.Chart.Bars, bar)
			request := Request{Item: found.ID, Output: shift.Output, Inputs: map[string]string{}}
			for id, value := range shift.Inputs {
				addInput(request.Inputs, id, value)
			}
			effect.Requests = append(effect.Requests, request)
		}
		if len(found.Shifts) > 0 || !found.Complete {
			effects = append(effects, effect)
		}
	}
	isFight := func(effect Effect) bool {
		procedure, ok := book.ByID[effect.Item].(*model.Procedure)
		return ok && slices.ContainsFunc(procedure.Steps, func(step *model.Step) bool { return model.LoopOf(step) != nil })
	}
	return append(slices.DeleteFunc(slices.Clone(effects), func(effect Effect) bool { return !isFight(effect) }), slices.DeleteFunc(effects, isFight)...)
}

// addInput notes a value in JSON as it would be typed, with an input for each field of a record.
func addInput(inputs map[string]string, key string, value json.RawMessage) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(value, &fields) != nil {
		inputs[key] = strings.NewReplacer(`"`, "", "[", "", "]", "").Replace(string(value))
	}
	for id, field := range fields {
		addInput(inputs, key+"."+id, field)
	}
}
