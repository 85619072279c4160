package trial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/command/play"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/model/spell"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// Chart is numbers by label: now, and under the base's rules where those differ.
type Chart struct {
	Title    string `json:"title"`
	Bars     []Bar  `json:"bars"`
	IsChance bool   `json:"chance"` // the numbers run from 0 to 1
	Note     string `json:"note,omitempty"`
}

// Bar is one place in a Chart. Either number may be nil.
type Bar struct {
	Label  string  `json:"label"`
	Case   string  `json:"case,omitempty"` // the inputs that it is for
	Before *Number `json:"before,omitempty"`
	After  *Number `json:"after,omitempty"`
}

// Number is an exact number, rounded to draw and to read.
type Number struct {
	Value float64 `json:"value"`
	Text  string  `json:"text"`
	exact *big.Rat
}

func numberOf(exact *big.Rat, isChance bool) *Number {
	if exact == nil {
		return nil
	}
	n := &Number{Text: spell.WithMinus(strings.TrimSuffix(exact.FloatString(2), ".00")), exact: exact}
	n.Value, _ = exact.Float64()
	if isChance {
		n.Text = spell.Percent(exact)
	}
	return n
}

// dropSame leaves out the numbers from before, if the house rules change none.
func (c *Chart) dropSame() *Chart {
	differs := func(b Bar) bool { return b.Before != nil && (b.After == nil || b.Before.exact.Cmp(b.After.exact) != 0) }
	if !slices.ContainsFunc(c.Bars, differs) {
		for i := range c.Bars {
			c.Bars[i].Before = nil
		}
	}
	return c
}

// weighed is the odds of one output.
type weighed struct {
	*play.Odds
	speller present.Speller
}

func weigh(book *model.Book, id string, inputs []Input, output string) (*weighed, error) {
	if book == nil || book.ByID[id] == nil {
		return nil, errors.New("there is no such item")
	}
	query, err := ask(book, id, inputs, output)
	if err != nil {
		return nil, err
	}
	odds, err := play.Weigh(query, false)
	if err != nil {
		return nil, err
	}
	return &weighed{odds, present.SpellerOf(book)}, nil
}

// chances adds up the outcomes that read alike, and lists them in their order.
func (w *weighed) chances() (labels []string, chances map[string]*big.Rat) {
	weights := map[string]*big.Int{}
	for _, outcome := range w.Outcomes {
		label := w.label(outcome.Value)
		if weights[label] == nil {
			labels, weights[label] = append(labels, label), new(big.Int)
		}
		weights[label].Add(weights[label], outcome.Weight)
	}
	chances = map[string]*big.Rat{}
	for label, weight := range weights {
		chances[label] = w.Share(weight)
	}
	return labels, chances
}

// label names a row by its first cell.
func (w *weighed) label(v model.Value) string {
	if w.Type.Kind == model.RowKind && v.Kind == model.Record && len(v.Items()) > 0 {
		return w.speller.Cell(v.Items()[0], w.Type.Table.Columns[0])
	}
	return w.speller.Value(v, w.Type)
}

// Odds charts the outcomes of one output, and then plots it against an input if that is asked for. base may be nil.
func Odds(ctx context.Context, base, book *model.Book, request Request) ([]*Chart, error) {
	form := FormOf(book, request)
	if form == nil {
		return nil, nil
	}
	now, err := weigh(book, request.Item, form.Inputs, form.Output)
	if err != nil {
		return nil, err
	}
	before, _ := weigh(base, request.Item, form.Inputs, form.Output) // the base may lack the item, or an input
	charts := []*Chart{outcomes(before, now)}
	if at := slices.IndexFunc(form.Inputs, func(in Input) bool { return in.Key == request.Against && in.CanPlot }); at >= 0 {
		labels, _ := now.chances()
		p := plot{base: base, book: book, item: request.Item, form: form, input: at, outcome: request.Outcome, of: now.Type}
		if !slices.Contains(labels, p.outcome) {
			p.outcome = labels[0]
		}
		charts = append(charts, p.chart(ctx))
	}
	return charts, nil
}

func outcomes(before, now *weighed) *Chart {
	const mostBars = 60
	chart := &Chart{Title: "How often each result comes", IsChance: true}
	labels, chances := now.chances()
	var old map[string]*big.Rat
	if before != nil {
		var oldLabels []string
		oldLabels, old = before.chances()
		labels = mergeInOrder(labels, oldLabels)
	}
	for _, label := range labels[:min(len(labels), mostBars)] {
		bar := Bar{Label: label, After: numberOf(cmp.Or(chances[label], new(big.Rat)), true)}
		if before != nil {
			bar.Before = numberOf(cmp.Or(old[label], new(big.Rat)), true)
		}
		chart.Bars = append(chart.Bars, bar)
	}
	var notes []string
	if len(labels) > mostBars {
		notes = append(notes, fmt.Sprintf("These are the first %d of %d results.", mostBars, len(labels)))
	}
	if mean := now.Mean(); now.Type.IsNumber() && mean != nil && before != nil && before.Mean() != nil && before.Mean().Cmp(mean) != 0 {
		notes = append(notes, fmt.Sprintf("The average goes from %s to %s.", numberOf(before.Mean(), false).Text, numberOf(mean, false).Text))
	} else if now.Type.IsNumber() && mean != nil {
		notes = append(notes, fmt.Sprintf("The average is %s.", numberOf(mean, false).Text))
	}
	chart.Note = strings.Join(notes, " ")
	return chart.dropSame()
}

// mergeInOrder adds the labels that only others has, each behind the one that it follows there.
func mergeInOrder(labels, others []string) []string {
	behind, leader := map[string][]string{}, ""
	isKnown := map[string]bool{}
	for _, label := range labels {
		isKnown[label] = true
	}
	for _, label := range others {
		if isKnown[label] {
			leader = label
		} else {
			behind[leader] = append(behind[leader], label)
		}
	}
	merged := behind[""]
	delete(behind, "")
	for _, label := range labels {
		merged = append(append(merged, label), behind[label]...)
	}
	return merged
}
