package trial

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/model/spell"
)

// plot is one output of a procedure over the values of one input.
type plot struct {
	base, book *model.Book
	item       string
	form       *Form
	input      int
	of         model.Type
	outcome    string
}

// point is a value of an input, as it is typed and as it reads.
type point struct{ text, label string }

// points lists the values of an input to plot: all, or else those around the one that it has.
func (in Input) points() (points []point) {
	const most = 21
	switch in.Control {
	case "toggle":
		return []point{{"false", "no"}, {"true", "yes"}}
	case "choice":
		for pair := range slices.Chunk(in.Choices[:min(len(in.Choices), 2*most)], 2) {
			points = append(points, point{pair[0], pair[1]})
		}
	case "number":
		now, err := strconv.ParseInt(in.Text, 10, 32)
		if err != nil {
			return nil
		}
		lowest, highest := int64(math.MinInt32), int64(math.MaxInt32)
		if in.declared.Min != nil {
			lowest = max(lowest, in.declared.Min.N)
		}
		if in.declared.Max != nil {
			highest = min(highest, in.declared.Max.N)
		}
		from := max(min(now-most/2, highest-most+1), lowest)
		for n := from; n <= min(highest, from+most-1); n++ {
			points = append(points, point{strconv.FormatInt(n, 10), spell.Integer(n, false)})
		}
	}
	return points
}

// chart stops early if its caller stops waiting.
func (p plot) chart(ctx context.Context) *Chart {
	inputs := slices.Clone(p.form.Inputs)
	varied, output := &inputs[p.input], p.form.Outputs[slices.Index(p.form.Outputs, p.form.Output)+1]
	chart := &Chart{IsChance: !p.of.IsNumber()}
	switch {
	case p.of.IsNumber():
		chart.Title = fmt.Sprintf("%s on average, by %s", output, varied.Label)
	case p.of.Kind == model.Bool:
		chart.Title = fmt.Sprintf("Chance of “%s”, by %s", output, varied.Label)
	default:
		chart.Title = fmt.Sprintf("Chance that %s is “%s”, by %s", output, p.outcome, varied.Label)
	}
	for _, at := range varied.points() {
		if ctx.Err() != nil {
			break
		}
		varied.Text, varied.isDefault = at.text, false
		bar := Bar{Label: at.label, Before: p.measure(p.base, inputs), After: p.measure(p.book, inputs)}
		if bar.After == nil {
			chart.Note = "Where there is no point, the rule fails or its odds are too much work."
		}
		chart.Bars = append(chart.Bars, bar)
	}
	return chart.dropSame()
}

func (p plot) measure(book *model.Book, inputs []Input) *Number {
	odds, err := weigh(book, p.item, inputs, p.form.Output)
	switch {
	case err != nil:
		return nil
	case p.of.IsNumber() || p.of.Kind == model.Bool:
		return numberOf(odds.Mean(), p.of.Kind == model.Bool)
	}
	_, chances := odds.chances()
	return numberOf(cmp.Or(chances[p.outcome], new(big.Rat)), true)
}
