package diff

import (
	"cmp"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

func (c *comparison) procedure(procedures pair[*model.Procedure]) {
	before := len(c.details)
	c.inputs(both(procedures, func(p *model.Procedure) []*model.Input { return p.Inputs }))
	outputs := both(procedures, outputSteps)
	for _, at := range matchBy(outputs, stepID).all() {
		single(c, "output", outputs, at, func(s *model.Step) (string, string) { return "Output " + s.ID, "" })
	}
	if len(c.details) > before {
		c.altered[fact{item: c.id}] = true
	}
	c.steps(procedures)
}

func stepID(s *model.Step) string { return s.ID }

func inputID(in *model.Input) string { return in.ID }

func outputSteps(p *model.Procedure) []*model.Step {
	return slice.Map(p.Outputs, func(step int) *model.Step { return p.Steps[step] })
}

func (c *comparison) inputs(inputs pair[[]*model.Input]) {
	m := matchBy(inputs, inputID)
	for _, at := range m.all() {
		if single(c, "input", inputs, at, func(in *model.Input) (string, string) { return "Input " + in.Label, inputWords(in) }) {
			continue
		}
		input := pick(inputs, at)
		c.note("name", "Name of input", both(input, func(in *model.Input) string { return in.WithUnit(in.Unit) }))
		c.note("input", "Input "+input.new.Label, both(input, inputWords))
	}
	if m.reordered() {
		c.note("order", "Order of inputs", both(inputs, func(all []*model.Input) string { return strings.Join(slice.Map(all, inputID), ", ") }))
	}
}

func inputWords(in *model.Input) string {
	words := strings.TrimSpace(in.Type.String() + " " + boundsWords(in.Min, in.Max))
	if in.Default != nil {
		words += ", by default " + present.Value(plainest(*in.Default), in.Type)
	}
	return words
}

// plainest forgets how a fraction was spelled.
func plainest(v model.Value) model.Value {
	if v.Kind == model.Fraction {
		v.S = ""
	}
	return v
}

func (c *comparison) steps(procedures pair[*model.Procedure]) {
	steps := both(procedures, func(p *model.Procedure) []*model.Step { return p.Steps })
	m := matchBy(steps, stepID)
	for _, at := range m.all() {
		if single(c, "step", steps, at, func(s *model.Step) (string, string) {
			return "Step " + s.ID, cmp.Or(proseWords(s.Sentence), oneLine(s.Source))
		}) {
			c.altered[fact{item: c.id}] = true
			continue
		}
		step := pick(steps, at)
		c.prose("sentence", "Step "+step.new.ID, both(step, func(s *model.Step) model.Prose { return s.Sentence }))
		if stepIdentity(procedures.old, step.old) != stepIdentity(procedures.new, step.new) {
			c.altered[fact{item: c.id}] = true
			c.source("step", "Step "+step.new.ID+", formula", both(step, func(s *model.Step) string { return s.Source }))
		}
		if !differs(both(step, func(s *model.Step) string { return sourceIdentity(s.Source) })) {
			c.rule("type", "Step "+step.new.ID+", type", both(step, func(s *model.Step) string { return s.Expr.Type().String() }))
		}
	}
	if m.reordered() {
		c.note("order", "Order of steps", both(steps, func(all []*model.Step) string { return strings.Join(slice.Map(all, stepID), ", ") }))
	}
}
