package bounds

import "github.com/tablec/tablec/compiler/internal/model"

// texts gives each text a number, so that a set of texts is a set of numbers.
type texts struct {
	numbers map[string]int64
	parts   [][]model.Part // by number
}

// expanded is the number of all text that expand has given.
const expanded = 0

func newTexts() texts { return texts{map[string]int64{}, [][]model.Part{expanded: nil}} }

func (t *texts) numberOfText(text model.Value) int64 {
	if t.numbers[text.S] == 0 {
		t.numbers[text.S], t.parts = int64(len(t.parts)), append(t.parts, nil)
	}
	n := t.numbers[text.S]
	if t.parts[n] == nil {
		t.parts[n] = text.Parts()
	}
	return n
}

// IsExpanded reports whether text is sure to have come from expand, so that any braces in it are only braces.
func (v Value) IsExpanded() bool {
	return v.Kind == model.Text && v.Low == expanded && v.High == expanded
}

func (w *walker) expand(e *model.Expand, text Value) Value {
	if text.IsExpanded() {
		return text
	}
	// A table that rolls on itself ends on average, but bad luck can take any budget.
	w.spendByLuck()
	if text.Low < 0 {
		w.mayFail(e, InDice, true)
	}
	x := expansion{w, e, map[*model.Strip]int64{}}
	var most int64
	for n := range text.Within(1, int64(len(w.parts)-1)).each {
		most = max(most, x.workOf(w.parts[n]))
	}
	w.spend(1, most, false)
	return span(model.Text, expanded, expanded)
}

// expansion follows the references in text, and notes the failures of their dice.
type expansion struct {
	*walker
	node   *model.Expand
	strips map[*model.Strip]int64 // the most work of one roll; 0 while that is being worked out
}

// workOf returns the most work that expanding takes, if no table is rolled inside itself.
func (x expansion) workOf(parts []model.Part) (work int64) {
	for _, part := range parts {
		times, each := Between(1, 1), int64(0)
		if part.Dice != nil {
			times, each = x.rolled(part.Dice)
		}
		if part.Strip != nil {
			if times.High > model.MaxDice {
				x.mayFail(x.node, TooManyDice, false)
			}
			each = capped(model.Add, each, capped(model.Mul, min(max(times.High, 0), model.MaxDice), x.workOfStrip(part.Strip)))
		}
		work = capped(model.Add, capped(model.Add, work, each), capped(model.Add, int64(len(part.Literal)), x.workOf(part.Then)))
	}
	return work
}

func (x expansion) rolled(dice *model.Dice) (total Value, work int64) {
	const longestNumber = 20
	facts := x.Dice(dice)
	x.takeOver(x.node, facts.Failures)
	return facts.Result, facts.Work + longestNumber
}

func (x expansion) workOfStrip(strip *model.Strip) int64 {
	if work, known := x.strips[strip]; known {
		return work
	}
	x.strips[strip] = 0
	var most int64
	for key := range strip.Places {
		cell := strip.Cell(key).Value
		most = max(most, int64(len(cell.InText(strip.Column.Type))), x.workOf(cell.Parts()))
	}
	_, dice := x.rolled(strip.Axis.Dice)
	x.strips[strip] = capped(model.Add, most, dice+int64(len(strip.Places)/16))
	return x.strips[strip]
}
