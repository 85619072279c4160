package play

import (
	"math/big"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/model/spell"
	"github.com/tablec/tablec/compiler/internal/run/odds"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
	"github.com/tablec/tablec/compiler/internal/sheet/terminal"
)

const (
	barWidth     = 24
	widestCell   = 48 // an outcome with a longer one has a line to itself
	mostTogether = 40 // outcomes of a whole procedure, past which only those of each output are shown
)

// chart is one table of outcomes.
type chart struct {
	*Odds
	headings []string
	cells    func(model.Value) []string
	outcomes []odds.Outcome
	mean     *big.Rat // nil unless the outcomes are numbers
}

// Text draws the odds as a bar chart. A procedure gets one for each output, and one for all together if that is short.
func (o *Odds) Text() []byte {
	switch t := o.Type; {
	case t.Kind == model.Record:
		return o.procedureText(t.Procedure)
	case t.Kind == model.RowKind:
		return o.partsChart(t.Table.Columns).append(nil)
	case t.IsNumber():
		return o.singleChart("Result", t, o.Outcomes, o.Mean()).append(nil)
	}
	return o.singleChart("Result", o.Type, o.Outcomes, nil).append(nil)
}

func (o *Odds) procedureText(procedure *model.Procedure) (text []byte) {
	outputs := make([]*model.Column, len(procedure.Outputs))
	var fixed []byte
	varying := 0
	for field := range outputs {
		step := procedure.Output(field)
		name, t, outcomes := present.StepName(step), step.Expr.Type(), o.marginal(field)
		if len(outcomes) == 1 {
			fixed = append(fixed, terminal.Safe(name+" is always "+present.Value(outcomes[0].Value, t))+"\n"...)
			continue
		}
		outputs[field] = &model.Column{Name: model.Name{Label: name}, Type: t}
		text = append(o.singleChart(name, t, outcomes, o.meanOf(outcomes, t)).append(text), '\n')
		varying++
	}
	if varying > 1 && len(o.Outcomes) <= mostTogether {
		text = append(o.partsChart(outputs).append(text), '\n')
	}
	if fixed == nil {
		return text[:len(text)-1]
	}
	return append(text, fixed...)
}

func (o *Odds) singleChart(heading string, t model.Type, outcomes []odds.Outcome, mean *big.Rat) chart {
	return chart{o, []string{heading}, func(v model.Value) []string { return []string{present.Value(v, t)} }, outcomes, mean}
}

// partsChart has a column for each part of a row or a result, but for those whose column is nil.
func (o *Odds) partsChart(columns []*model.Column) chart {
	c := chart{Odds: o, outcomes: o.Outcomes}
	for _, column := range columns {
		if column != nil {
			c.headings = append(c.headings, column.Label)
		}
	}
	c.cells = func(record model.Value) (cells []string) {
		for i, part := range record.Items() {
			if columns[i] != nil {
				cells = append(cells, present.Cell(part, columns[i]))
			}
		}
		return cells
	}
	return c
}

// marginal returns the outcomes of one output.
func (o *Odds) marginal(field int) []odds.Outcome {
	outcomes := merged(o.Outcomes, func(record model.Value) model.Value { return record.Items()[field] })
	slices.SortFunc(outcomes, func(a, b odds.Outcome) int { return model.Compare(a.Value, b.Value) })
	return outcomes
}

// meanOf returns nil for what is no number, and for fractions so many that their sum would be too long to read.
func (o *Odds) meanOf(outcomes []odds.Outcome, t model.Type) *big.Rat {
	if !t.IsNumber() {
		return nil
	}
	sum := new(big.Rat)
	for _, outcome := range outcomes {
		weight := new(big.Rat).SetInt(outcome.Weight)
		sum.Add(sum, weight.Mul(weight, outcome.Value.Rat()))
		if sum.Denom().BitLen() > 2000 {
			return nil
		}
	}
	return sum.Quo(sum, new(big.Rat).SetInt(o.Total))
}

func (c chart) append(text []byte) []byte {
	rows, widths, heaviest := make([][]string, 1, 1+len(c.outcomes)), make([]int, len(c.headings)), new(big.Int)
	text = slices.Grow(text, len(c.outcomes)*(48+3*barWidth+c.Total.BitLen()*2/3))
	rows[0] = c.headings
	for _, outcome := range c.outcomes {
		rows = append(rows, c.cells(outcome.Value))
		if outcome.Weight.Cmp(heaviest) > 0 {
			heaviest = outcome.Weight
		}
	}
	for _, row := range rows {
		for i := range row {
			row[i] = terminal.Safe(row[i])
			if source.Width(row[i]) <= widestCell {
				widths[i] = max(widths[i], source.Width(row[i]))
			}
		}
	}
	text = append(c.appendRow(text, rows[0], widths, "Chance", "At least", 0), "Exactly\n"...)
	left, length, full := new(big.Int).Set(c.Total), new(big.Int), big.NewInt(8*barWidth)
	for i, outcome := range c.outcomes {
		length.Quo(length.Mul(outcome.Weight, full), heaviest)
		text = c.appendRow(text, rows[i+1], widths, spell.PercentOf(outcome.Weight, c.Total), spell.PercentOf(left, c.Total), int(length.Int64()))
		text = append(c.appendFraction(text, c.Share(outcome.Weight)), '\n')
		left.Sub(left, outcome.Weight)
	}
	if c.mean == nil {
		return text
	}
	text = append(text, "Mean: "...)
	if c.mean.IsInt() {
		return append(c.appendFraction(text, c.mean), '\n')
	}
	text = append(text, strings.TrimRight(strings.TrimRight(c.mean.FloatString(3), "0"), ".")+" ("...)
	return append(c.appendFraction(text, c.mean), ")\n"...)
}

// appendRow appends all of a line but the exact fraction. The bar is in eighths of a character.
func (c chart) appendRow(text []byte, cells []string, widths []int, chance, atLeast string, bar int) []byte {
	numbers := c.mean != nil
	if slices.ContainsFunc(cells, func(cell string) bool { return source.Width(cell) > widestCell }) {
		text, cells = append(text, strings.Join(cells, "  ")+"\n"...), make([]string, len(cells))
	}
	for i, cell := range cells {
		text = append(pad(text, cell, widths[i], numbers), "  "...)
	}
	text = pad(text, chance, 6, true)
	if numbers {
		text = pad(text, atLeast, 10, true)
	}
	drawn := strings.Repeat("█", bar/8) + [8]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[bar%8]
	return append(append(append(text, "  "...), drawn...), strings.Repeat(" ", barWidth+2-(bar+7)/8)...)
}

func pad(text []byte, cell string, columns int, right bool) []byte {
	blanks := strings.Repeat(" ", max(columns-source.Width(cell), 0))
	if right {
		return append(append(text, blanks...), cell...)
	}
	return append(append(text, cell...), blanks...)
}
