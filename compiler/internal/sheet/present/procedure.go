package present

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

// procedure numbers the steps that have a sentence; the others are the author's working. Only a
// procedure with no sentence at all shows its formulas, and the inputs that they name.
func (p *presenter) procedure(block *doc.Block, proc *model.Procedure) {
	worded := slices.ContainsFunc(proc.Steps, hasSentence)
	changesOnly := p.showsOnlyChanges(&proc.Item)
	addInputs(block, proc, func(in *model.Input) bool { return !worded && !changesOnly || in.House && p.changesOnly })
	number := 0
	var unworded []string
	for _, step := range proc.Steps {
		if worded && !hasSentence(step) {
			if step.House {
				unworded = append(unworded, strings.ToLower(StepName(step)))
			}
			continue
		}
		number++
		if step.House || !changesOnly {
			block.Steps = append(block.Steps, doc.Paragraph{Marker: strconv.Itoa(number) + ".", Text: p.step(step), Origin: step.Origin})
		}
	}
	if number == 1 && block.Steps != nil {
		block.Steps[0].Marker = ""
	}
	if unworded != nil {
		addFootnote(block, houseMark, doc.Plain("Worked out differently by house rule: "+strings.Join(unworded, ", ")+"."), proc.Origin)
	}
}

// IsWorded reports whether any step of a procedure has a sentence, inside its loops too.
func IsWorded(proc *model.Procedure) bool {
	return slices.ContainsFunc(proc.Steps, func(step *model.Step) bool {
		loop := model.LoopOf(step)
		return hasSentence(step) || loop != nil && IsWorded(loop.Body)
	})
}

func hasSentence(step *model.Step) bool { return step.Sentence.Source != "" }

// StepName words the id of a step.
func StepName(step *model.Step) string {
	words := strings.Split(step.ID, "_")
	for i, word := range words {
		// A last letter tells two sides apart, as in move_a.
		if ident.IsInitialism(word) || len(word) == 1 && i == len(words)-1 {
			words[i] = strings.ToUpper(word)
		}
	}
	return inline.Label(ident.Title(strings.Join(words, "_")))
}

func (p *presenter) step(step *model.Step) doc.Text {
	text := sentence(step.Sentence)
	if !hasSentence(step) {
		text = doc.Text{{Text: StepName(step) + ": "}, formula(step.Source)}
	}
	if step.House {
		text = marked(text)
	}
	if p.changesOnly && step.Was != "" {
		text = append(text, was(" (was: ", p.formerText(step.Was))...)
	}
	return text
}

func formula(source string) doc.Span { return doc.Span{Text: inline.Label(source), Code: true} }

// addInputs adds a line with the inputs that are wanted, if there are any.
func addInputs(block *doc.Block, proc *model.Procedure, wanted func(*model.Input) bool) {
	var text doc.Text
	lead := "Given: "
	for _, input := range proc.Inputs {
		if !wanted(input) {
			continue
		}
		text = append(text, doc.Span{Text: lead + inputWords(input)})
		lead = "; "
		if input.House {
			text = marked(text)
		}
	}
	if text != nil {
		block.Intro = append(block.Intro, doc.Paragraph{Text: append(text, doc.Span{Text: "."}), Origin: proc.Origin})
	}
}

func inputWords(in *model.Input) string {
	spell := func(v *model.Value) string {
		if v.Kind == model.Int || v.Kind == model.Fraction {
			return withUnit(Value(*v, in.Type), in.Unit)
		}
		return Value(*v, in.Type)
	}
	var details []string
	switch {
	case in.Min != nil && in.Max != nil:
		details = append(details, Value(*in.Min, in.Type)+" to "+spell(in.Max))
	case in.Min != nil:
		details = append(details, spell(in.Min)+" or more")
	case in.Max != nil:
		details = append(details, spell(in.Max)+" or less")
	}
	if in.Default != nil {
		details = append(details, "usually "+spell(in.Default))
	}
	if details == nil {
		return inline.Label(in.Label)
	}
	return inline.Label(in.Label) + " (" + strings.Join(details, ", ") + ")"
}
