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
	p.addInputs(block, proc, func(in *model.Input) bool { return !list.worded && !list.changesOnly || in.House && p.changesOnly })
	if list.add(proc, 0) == 1 && len(list.printed) == 1 {
		list.printed[0].Marker = ""
	}
	block.Steps = list.printed
	if list.values != nil {
		block.Intro = append(block.Intro, doc.Paragraph{Text: p.valueLine(list.values), Origin: proc.Origin})
	}
	if list.unworded != nil {
		addFootnote(block, houseMark, p.phrase("worked_out", blanks{"names": list.unworded}), proc.Origin)
	}
}

// stepList is the steps of a procedure as they print. Those of a loop stand below it, one level deeper.
type stepList struct {
	*presenter
	worded, changesOnly bool

	printed  []doc.Paragraph
	unworded doc.Text            // the steps that house rules change, where no sentence says how
	values   []*model.NamedValue // those that the printed formulas read
}

// add lists the steps of a procedure or a round, and returns how many it numbered.
func (l *stepList) add(proc *model.Procedure, depth int) (numbered int) {
	for _, step := range proc.WrittenSteps() {
		loop := model.LoopOf(step)
		if l.worded && !hasSentence(step) && (loop == nil || !IsWorded(loop.Body)) {
			l.skip(step)
			continue
		}
		if hasSentence(step) && step.Was != nil && step.Sentence.Was == nil && hasSentence(step.Was) && l.presenter.changesOnly {
			l.noteUnworded(step)
		}
		if !hasSentence(step) && (!l.changesOnly || step.House) {
			l.addValues(step)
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
		l.noteUnworded(step)
	}
	if loop := model.LoopOf(step); loop != nil {
		for _, inner := range loop.Body.WrittenSteps() {
			l.skip(inner)
		}
	}
}

// noteUnworded names a step for the footnote. A handout also gives its formula, as nothing else there tells the new rule.
func (l *stepList) noteUnworded(step *model.Step) {
	if l.unworded != nil {
		l.unworded = append(l.unworded, doc.Span{Text: ", "})
	}
	l.unworded = append(l.unworded, doc.Span{Text: strings.ToLower(StepName(step))})
	if !l.presenter.changesOnly {
		return
	}
	l.addValues(step)
	l.unworded = slices.Concat(l.unworded, doc.Plain(" = "), l.working(step))
	if step.Was != nil {
		l.unworded = l.withFormer(l.unworded, l.working(step), l.working(step.Was))
	}
}

// addValues notes the values that a step reads, since its formula has only their ids.
func (l *stepList) addValues(step *model.Step) {
	for _, value := range l.book.Values {
		if value.ReadBy[step] && !slices.Contains(l.values, value) {
			l.values = append(l.values, value)
		}
	}
}

func (p *presenter) valueLine(values []*model.NamedValue) (text doc.Text) {
	for _, value := range values {
		if text != nil {
			text = append(text, doc.Span{Text: "; "})
		}
		now := doc.Plain(p.Cell(value.Value, &model.Column{Type: value.Type, Unit: value.Unit, Signed: value.Signed}))
		text = slices.Concat(text, doc.Text{formula(value.ID), {Text: " = "}}, now)
		if value.House {
			text = marked(text)
		}
		if value.Was != "" {
			text = p.withFormer(text, now, doc.Plain(inline.Label(value.Was)))
		}
	}
	return text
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

// working returns the formula of a step, or the words that stand for the sentence of a loop.
func (s Speller) working(step *model.Step) doc.Text {
	loop := model.LoopOf(step)
	if loop == nil {
		return doc.Text{formula(step.Source)}
	}
	fill := blanks{"n": {formula(loop.TimesSource)}, "test": {formula(loop.UntilSource)}}
	switch {
	case loop.Until == nil:
		return s.phrase("repeat_times", fill)
	case loop.Times == nil:
		return s.phrase("repeat_until", fill)
	}
	return s.phrase("repeat_until_times", fill)
}

// LoopHeading returns the sentence of a loop as plain text, or the English words that stand for it.
func LoopHeading(step *model.Step) string { return Speller{}.LoopHeading(step) }

// LoopHeading returns the sentence of a loop as plain text, or the words that stand for it.
func (s Speller) LoopHeading(step *model.Step) string { return s.stepText(step).String() }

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

func (s Speller) stepText(step *model.Step) doc.Text {
	switch {
	case hasSentence(step):
		return s.sentence(step.Sentence)
	case model.LoopOf(step) != nil:
		return s.working(step)
	}
	return slices.Concat(doc.Plain(StepName(step)+": "), s.working(step))
}

func (p *presenter) step(step *model.Step) doc.Text {
	text := p.stepText(step)
	switch {
	case !step.House:
		return text
	case step.Was == nil:
		return marked(text)
	case hasSentence(step):
		return append(marked(text), p.formerText(step.Sentence)...)
	}
	return p.withFormer(marked(text), p.working(step), p.working(step.Was))
}

func formula(source string) doc.Span { return doc.Span{Text: inline.Label(source), Code: true} }

// addInputs adds a line with the inputs that are wanted, if there are any.
func (p *presenter) addInputs(block *doc.Block, proc *model.Procedure, wanted func(*model.Input) bool) {
	var text doc.Text
	for _, input := range proc.Inputs {
		if !wanted(input) {
			continue
		}
		if text != nil {
			text = append(text, doc.Span{Text: "; "})
		}
		now := doc.Plain(p.inputWords(input))
		text = append(text, now...)
		if input.House {
			text = marked(text)
		}
		if input.Was != nil && p.changesOnly && p.inputWords(input.Was) != now.String() {
			text = append(text, p.was("was_text", doc.Plain(p.inputWords(input.Was)))...)
		}
	}
	if text == nil {
		return
	}
	if !proc.IsRecord {
		text = p.phrase("given", blanks{"inputs": text})
	}
	block.Intro = append(block.Intro, doc.Paragraph{Text: append(text, doc.Span{Text: "."}), Origin: proc.Origin})
}

func (s Speller) inputWords(in *model.Input) string {
	amount := func(v *model.Value) string {
		if v.Kind == model.Int || v.Kind == model.Fraction {
			return withUnit(s.Value(*v, in.Type), in.Unit)
		}
		return s.Value(*v, in.Type)
	}
	var details []string
	switch {
	case in.Min != nil && in.Max != nil:
		details = append(details, s.word("from_to", "low", s.Value(*in.Min, in.Type), "high", amount(in.Max)))
	case in.Min != nil:
		details = append(details, s.word("or_more", "n", amount(in.Min)))
	case in.Max != nil:
		details = append(details, s.word("or_less", "n", amount(in.Max)))
	}
	if in.Default != nil {
		details = append(details, s.word("usually", "n", amount(in.Default)))
	}
	if details == nil {
		return inline.Label(in.Label)
	}
	return inline.Label(in.Label) + " (" + strings.Join(details, ", ") + ")"
}
