package play

import (
	"math/big"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/tablec/tablec/compiler/internal/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/odds"
	"github.com/tablec/tablec/compiler/internal/present"
	"github.com/tablec/tablec/compiler/internal/terminal"
)

const (
	barWidth     = 24
	widestResult = 60 // a longer one has a line to itself
	mostTogether = 40 // outcomes of a whole procedure, past which only those of each output are shown
)

// Text draws the odds as a bar chart. A procedure gets one for each output, and one for all together if that is short.
func (o *Odds) Text() []byte {
	if o.Type.Kind != model.Record {
		return o.chart(nil, "Result", o.Outcomes, o.Type)
	}
	var text []byte
	procedure := o.Type.Procedure
	for field := range procedure.Outputs {
		step := procedure.Output(field)
		if field > 0 {
			text = append(text, '\n')
		}
		text = o.chart(text, ident.Title(step.ID), o.marginal(field), step.Expr.Type())
	}
	if len(procedure.Outputs) > 1 && len(o.Outcomes) <= mostTogether {
		text = o.chart(append(text, '\n'), "Together", o.Outcomes, o.Type)
	}
	return text
}

// marginal returns the outcomes of one output.
func (o *Odds) marginal(field int) (outcomes []odds.Outcome) {
	positions := map[string]int{}
	for _, outcome := range o.Outcomes {
		value := outcome.Value.Items()[field]
		key := string(value.AppendKey(nil))
		if _, seen := positions[key]; !seen {
			positions[key], outcomes = len(outcomes), append(outcomes, odds.Outcome{Value: value, Weight: new(big.Int)})
		}
		weight := outcomes[positions[key]].Weight
		weight.Add(weight, outcome.Weight)
	}
	slices.SortFunc(outcomes, func(a, b odds.Outcome) int { return model.Compare(a.Value, b.Value) })
	return outcomes
}

func (o *Odds) chart(text []byte, heading string, outcomes []odds.Outcome, t model.Type) []byte {
	heading = terminal.Safe(heading)
	names, width, heaviest := make([]string, len(outcomes)), uniseg.StringWidth(heading), new(big.Int)
	for i, outcome := range outcomes {
		names[i] = terminal.Safe(present.Value(outcome.Value, t))
		if w := uniseg.StringWidth(names[i]); w <= widestResult {
			width = max(width, w)
		}
		if outcome.Weight.Cmp(heaviest) > 0 {
			heaviest = outcome.Weight
		}
	}
	numbers := t.IsNumber()
	line := func(name, chance, atLeast, bar string) {
		if uniseg.StringWidth(name) > width {
			text, name = append(append(text, name...), '\n'), ""
		}
		if text = pad(pad(text, name, width, numbers), chance, 9, true); numbers {
			text = pad(text, atLeast, 10, true)
		}
		text = append(pad(append(text, "  "...), bar, barWidth, false), "  "...)
	}
	line(heading, "Chance", "At least", "")
	text = append(text, "Exactly\n"...)
	left, length := new(big.Int).Set(o.Total), new(big.Int)
	for i, outcome := range outcomes {
		p := o.Share(outcome.Weight)
		length.Quo(length.Mul(outcome.Weight, big.NewInt(8*barWidth)), heaviest)
		line(names[i], present.Percent(p), present.Percent(unreduced(left, o.Total)), bar(int(length.Int64())))
		text = append(appendFraction(text, p), '\n')
		left.Sub(left, outcome.Weight)
	}
	if numbers {
		text = appendMean(text, (&odds.Dist{Outcomes: outcomes, Total: o.Total}).Mean())
	}
	return text
}

// unreduced returns a fraction that is only to be rounded, without the cost of its lowest terms.
func unreduced(num, den *big.Int) *big.Rat {
	r := big.NewRat(1, 2)
	r.Num().Set(num)
	r.Denom().Set(den)
	return r
}

func pad(text []byte, cell string, width int, right bool) []byte {
	blanks := strings.Repeat(" ", max(width-uniseg.StringWidth(cell), 0))
	if right {
		return append(append(text, blanks...), cell...)
	}
	return append(append(text, cell...), blanks...)
}

// bar draws a length given in eighths of a character.
func bar(eighths int) string {
	return strings.Repeat("█", eighths/8) + [8]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

func appendMean(text []byte, mean *big.Rat) []byte {
	text = append(text, "Mean: "...)
	if mean.IsInt() {
		return append(appendFraction(text, mean), '\n')
	}
	text = append(text, strings.TrimRight(strings.TrimRight(mean.FloatString(3), "0"), ".")+" ("...)
	return append(appendFraction(text, mean), ")\n"...)
}
