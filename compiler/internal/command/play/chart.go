package play

import (
	"math/big"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/model/spell"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
	"github.com/tablec/tablec/compiler/internal/sheet/terminal"
)

const (
	barWidth        = 24
	widestCell      = 48  // an outcome with a longer one has a line to itself
	longestFraction = 100 // bits of a denominator
	mostTogether    = 40  // outcomes of a whole procedure, past which only those of each output are shown
)

// chart is one table of outcomes.
type chart struct {
	*Odds
	headings []string
	cells    func(model.Value) []string
	numbers  bool
}

// Text draws the odds as a bar chart. A procedure gets one for each output, and one for all together if that is short.
func (o *Odds) Text() []byte {
	text := o.charts()
	if o.isShortened {
		text = append(text, "≈ marks a fraction too long to read; --json gives it in full.\n"...)
	}
	return text
}

func (o *Odds) charts() []byte {
	switch t := o.Type; {
	case t.Kind == model.Record:
		return o.procedureText(t.Procedure)
	case t.Kind == model.RowKind:
		return o.partsChart(t.Table.Columns).append(nil)
	}
	return o.singleChart("Result").append(nil)
}

func (o *Odds) procedureText(procedure *model.Procedure) (text []byte) {
	outputs := make([]*model.Column, len(procedure.Outputs))
	var fixed []byte
	varying := 0
	for field := range outputs {
		step := procedure.Output(field)
		name, t := present.StepName(step), step.Expr.Type()
		output := o.field(field, t)
		if len(output.Outcomes) == 1 && output.Rest == nil {
			fixed = append(fixed, terminal.Safe(name+" is always "+present.Value(output.Outcomes[0].Value, t))+"\n"...)
			continue
		}
		outputs[field] = &model.Column{Name: model.Name{Label: name}, Type: t}
		text = append(output.singleChart(name).append(text), '\n')
		o.isShortened = o.isShortened || output.isShortened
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

func (o *Odds) singleChart(heading string) chart {
	return chart{o, []string{heading}, func(v model.Value) []string { return []string{present.Value(v, o.Type)} }, o.Type.IsNumber()}
}

// partsChart has a column for each part of a row or a result, but for those whose column is nil.
func (o *Odds) partsChart(columns []*model.Column) chart {
	c := chart{Odds: o}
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

func (c chart) append(text []byte) []byte {
	rows, widths, heaviest := make([][]string, 1, 1+len(c.Outcomes)), make([]int, len(c.headings)), new(big.Int)
	text = slices.Grow(text, len(c.Outcomes)*(48+3*barWidth+c.Total.BitLen()*2/3))
	rows[0] = c.headings
	for _, outcome := range c.Outcomes {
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
	if c.Rest != nil {
		left.Sub(left, c.RestBelow)
	}
	for i, outcome := range c.Outcomes {
		length.Quo(length.Mul(outcome.Weight, full), heaviest)
		text = c.appendRow(text, rows[i+1], widths, spell.PercentOf(outcome.Weight, c.Total), spell.PercentOf(left, c.Total), int(length.Int64()))
		text = append(c.appendFigure(text, c.Share(outcome.Weight)), '\n')
		left.Sub(left, outcome.Weight)
	}
	if c.Rest != nil {
		text = append(text, "And so on without end, together "+spell.PercentOf(c.Rest, c.Total)+": "...)
		text = append(c.appendFigure(text, c.Share(c.Rest)), '\n')
	}
	if !c.numbers || c.Mean() == nil {
		return text
	}
	mean := c.Mean()
	text = append(text, "Mean: "...)
	if mean.IsInt() {
		return append(c.appendFigure(text, mean), '\n')
	}
	if c.mayShorten && mean.Denom().BitLen() > longestFraction {
		return append(c.appendFigure(text, mean), '\n')
	}
	text = append(text, strings.TrimRight(strings.TrimRight(mean.FloatString(3), "0"), ".")+" ("...)
	return append(c.appendFigure(text, mean), ")\n"...)
}

func (c chart) appendFigure(text []byte, r *big.Rat) []byte {
	if !c.mayShorten || r.Denom().BitLen() <= longestFraction {
		return c.appendFraction(text, r)
	}
	c.isShortened = true
	return append(text, "≈ "+r.FloatString(12)...)
}

// appendRow appends all of a line but the exact fraction. The bar is in eighths of a character.
func (c chart) appendRow(text []byte, cells []string, widths []int, chance, atLeast string, bar int) []byte {
	numbers := c.numbers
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
