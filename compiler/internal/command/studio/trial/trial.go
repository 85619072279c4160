// Package trial rolls what is being edited, and charts its odds with and without the house rules.
package trial

import (
	"errors"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/command/play"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// Request names a procedure or a roll table, and what to ask of it.
type Request struct {
	Item    string            `json:"item"`
	Inputs  map[string]string `json:"inputs"`  // by Input.Key; one that is left out has its default, or a likely value
	Output  string            `json:"output"`  // "" for the first
	Against string            `json:"against"` // the Input to plot over, or ""
	Outcome string            `json:"outcome"` // whose chance is plotted, where the output is neither a number nor a bool
}

// Form is what can be asked of an item.
type Form struct {
	Inputs  []Input  `json:"inputs"`
	Outputs []string `json:"outputs"` // ids and labels, by turns
	Output  string   `json:"output"`
}

// FormOf returns nil for an item that is not rolled.
func FormOf(book *model.Book, request Request) *Form {
	if table, ok := book.ByID[request.Item].(*model.Table); ok && table.CanRoll() {
		return &Form{Inputs: []Input{}, Outputs: []string{}}
	}
	procedure, ok := book.ByID[request.Item].(*model.Procedure)
	if !ok || procedure.IsRecord {
		return nil
	}
	form := &Form{Inputs: inputsOf(procedure, "", "", request.Inputs)}
	for field := range procedure.Outputs {
		step := procedure.Output(field)
		form.Outputs = append(form.Outputs, step.ID, present.StepName(step))
		if form.Output == "" || step.ID == request.Output {
			form.Output = step.ID
		}
	}
	return form
}

// ask checks the roll of an item in a book, or of one of its outputs.
func ask(book *model.Book, id string, inputs []Input, output string) (*check.Query, error) {
	text := id
	if procedure, ok := book.ByID[id].(*model.Procedure); ok {
		text = strings.TrimSuffix(call(procedure, "", inputs)+"."+output, ".")
	}
	var diags diag.List
	if query := check.Ask(book, text, &diags); query != nil {
		return query, nil
	}
	return nil, errors.New(diags.Sorted()[0].Message)
}

// Roll rolls an item once, and tells how it went.
func Roll(book *model.Book, request Request, dice play.Dice) ([]string, error) {
	form := FormOf(book, request)
	if form == nil {
		return nil, errors.New("this is not something that is rolled")
	}
	query, err := ask(book, request.Item, form.Inputs, "")
	if err != nil {
		return nil, err
	}
	roll, err := play.Run(query.Expanded(), dice, true)
	return roll.Story, err
}
