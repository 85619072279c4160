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
	list := stepList{presenter: p, worded: IsWorded(proc), changesOnly: p.showsOnlyChanges(&proc.Item)}
	addInputs(block, proc, func(in *model.Input) bool { return !list.worded && !list.changesOnly || in.House && p.changesOnly })
	if list.add(proc, 0) == 1 && len(list.printed) == 1 {
		list.printed[0].Marker = ""
	}
	block.Steps = list.printed
	if list.unworded != nil {
		addFootnote(block, houseMark, doc.Plain("Worked out differently by house rule: "+strings.Join(list.unworded, ", ")+"."), proc.Origin)
	}
}

// stepList is the steps of a procedure as they print. Those of a loop stand below it, one level deeper.
type stepList struct {
	*presenter
	worded, changesOnly bool

	printed  []doc.Paragraph
	unworded []string // the names of the steps that house rules change and that do not print
}

// add lists the steps of a procedure or a round, and returns how many it numbered.
func (l *stepList) add(proc *model.Procedure, depth int) (numbered int) {
	for _, step := range proc.WrittenSteps() {
		loop := model.LoopOf(step)
		if l.worded && !hasSentence(step) && (loop == nil || !IsWorded(loop.Body)) {
			l.skip(step)
			continue
		}
		numbered++
		own := len(l.printed)
		l.printed = append(l.printed, doc.Paragraph{Marker: StepMarker(numbered, depth), Depth: depth, Text: l.step(step), Origin: step.Origin})
		if loop != nil {
			l.add(loop.Body, depth+1)
		}
		if l.changesOnly && !step.House && len(l.printed) == own+1 {
			l.printed = l.printed[:own]
		}
	}
	return numbered
}

func (l *stepList) skip(step *model.Step) {
	if step.House {
		l.unworded = append(l.unworded, strings.ToLower(StepName(step)))
	}
	if loop := model.LoopOf(step); loop != nil {
		for _, inner := range loop.Body.WrittenSteps() {
			l.skip(inner)
		}
	}
}

// StepMarker numbers a step. The steps of a loop are lettered, and those of a loop inside that are numbered again.
func StepMarker(number, depth int) string {
	if depth%2 == 0 {
		return strconv.Itoa(number) + "."
	}
	letters := ""
	for ; number > 0; number = (number - 1) / 26 {
		letters = string(rune('a'+(number-1)%26)) + letters
	}
	return letters + "."
}

// loopHeading stands for the sentence that a loop lacks.
func loopHeading(loop *model.Loop) doc.Text {
	switch {
	case loop.Until == nil:
		return doc.Text{{Text: "Repeat "}, formula(loop.TimesSource), {Text: " times:"}}
	case loop.Times == nil:
		return doc.Text{{Text: "Repeat until "}, formula(loop.UntilSource), {Text: ":"}}
	}
	return doc.Text{{Text: "Repeat until "}, formula(loop.UntilSource), {Text: ", "}, formula(loop.TimesSource), {Text: " times at most:"}}
}

// LoopHeading returns the sentence of a loop as plain text, or the words that stand for it.
func LoopHeading(step *model.Step) string {
	if hasSentence(step) {
		return Prose(step.Sentence)
	}
	return loopHeading(model.LoopOf(step)).String()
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
	if loop := model.LoopOf(step); loop != nil && !hasSentence(step) {
		text = loopHeading(loop)
	} else if !hasSentence(step) {
		text = doc.Text{{Text: StepName(step) + ": "}, formula(step.Source)}
	}
	if step.House {
		text = marked(text)
	}
	if p.changesOnly && step.Was != nil {
		text = append(text, was(" (was: ", sentence(step.Was.Sentence))...)
	}
	return text
}

func formula(source string) doc.Span { return doc.Span{Text: inline.Label(source), Code: true} }

// addInputs adds a line with the inputs that are wanted, if there are any.
func addInputs(block *doc.Block, proc *model.Procedure, wanted func(*model.Input) bool) {
	var text doc.Text
	lead := "Given: "
	if proc.IsRecord {
		lead = ""
	}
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
