package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

func (c *comparison) procedure(procedures pair[*model.Procedure]) {
	before := len(c.details)
	inputs := both(procedures, func(p *model.Procedure) []*model.Input { return p.Inputs })
	if procedures.old.IsRecord && procedures.new.IsRecord {
		c.inputs("Field", inputs)
	} else {
		c.inputs("Input", inputs)
		c.outputs(both(procedures, outputSteps))
	}
	if len(c.details) > before {
		c.altered[fact{item: c.id}] = true
	}
	c.steps(procedures)
	c.failure(both(procedures, func(p *model.Procedure) *model.Failure { return p.Failure }))
}

// failure tells of a way to fail that only one side has. The odds miss those of inputs that the other does not accept.
func (c *comparison) failure(failures pair[*model.Failure]) {
	if (failures.old == nil) != (failures.new == nil) {
		c.note("failure", "Failure in play", both(failures, func(f *model.Failure) string {
			if f == nil {
				return ""
			}
			return f.Expression + ": " + f.Message
		}))
	}
}

func stepID(s *model.Step) string { return s.ID }

func inputID(in *model.Input) string { return in.ID }

func outputSteps(p *model.Procedure) []*model.Step {
	return slice.Map(p.Outputs, func(step int) *model.Step { return p.Steps[step] })
}

func (c *comparison) outputs(outputs pair[[]*model.Step]) {
	for _, at := range matchBy(outputs, stepID).all() {
		single(c, "output", outputs, at, func(s *model.Step) (string, string) { return "Output " + s.ID, "" })
	}
}

// inputs compares the inputs of a procedure, or the fields of a record.
func (c *comparison) inputs(what string, inputs pair[[]*model.Input]) {
	m := matchBy(inputs, inputID)
	for _, at := range m.all() {
		if single(c, "input", inputs, at, func(in *model.Input) (string, string) { return what + " " + in.Label, inputWords(in) }) {
			continue
		}
		input := pick(inputs, at)
		c.note("name", "Name of "+strings.ToLower(what), both(input, func(in *model.Input) string { return in.WithUnit(in.Unit) }))
		c.note("input", what+" "+input.new.Label, both(input, inputWords))
	}
	if m.reordered() {
		c.note("order", "Order of "+strings.ToLower(what)+"s", both(inputs, func(all []*model.Input) string { return strings.Join(slice.Map(all, inputID), ", ") }))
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

// steps compares those of a procedure, or of the body of a loop.
func (c *comparison) steps(procedures pair[*model.Procedure]) {
	steps := both(procedures, (*model.Procedure).WrittenSteps)
	m := matchBy(steps, stepID)
	name := func(s *model.Step) string { return "Step " + procedures.new.Within + s.ID }
	for _, at := range m.all() {
		if single(c, "step", steps, at, func(s *model.Step) (string, string) { return name(s), cmp.Or(proseWords(s.Sentence), formulaOf(s)) }) {
			c.altered[fact{item: c.id}] = true
			continue
		}
		step := pick(steps, at)
		c.prose("sentence", name(step.new), both(step, func(s *model.Step) model.Prose { return s.Sentence }))
		if isLoop(step.old) && isLoop(step.new) {
			c.loop(name(step.new), procedures, both(step, model.LoopOf))
			continue
		}
		c.formula(name(step.new)+", formula", procedures, both(step, func(s *model.Step) model.Expr { return s.Expr }), both(step, formulaOf))
		if !differs(both(step, func(s *model.Step) string { return sourceIdentity(formulaOf(s)) })) {
			c.rule("type", name(step.new)+", type", both(step, func(s *model.Step) string { return s.Expr.Type().String() }))
		}
	}
	if !m.reordered() {
		return
	}
	order := both(steps, func(all []*model.Step) string { return strings.Join(slice.Map(all, stepID), ", ") })
	where := "Order of steps"
	if within := procedures.new.Within; within != "" {
		where += " in " + strings.TrimSuffix(within, ".")
	}
	// Once a step can be given a new value, what another reads depends on which comes first.
	if c.note("order", where, order) && (procedures.new.Within != "" || slices.ContainsFunc(steps.new, isLoop)) {
		c.altered[fact{item: c.id}] = true
	}
}

func isLoop(s *model.Step) bool { return model.LoopOf(s) != nil }

func formulaOf(s *model.Step) string {
	if isLoop(s) {
		return "a loop"
	}
	return oneLine(s.Source)
}

func (c *comparison) loop(name string, procedures pair[*model.Procedure], loops pair[*model.Loop]) {
	bodies := both(loops, func(l *model.Loop) *model.Procedure { return l.Body })
	c.formula(name+", times", procedures, both(loops, func(l *model.Loop) model.Expr { return l.Times }), both(loops, func(l *model.Loop) string { return l.TimesSource }))
	c.formula(name+", until", bodies, both(loops, func(l *model.Loop) model.Expr { return l.Until }), both(loops, func(l *model.Loop) string { return l.UntilSource }))
	c.steps(bodies)
}

// formula compares two expressions, each in the frame of its procedure.
func (c *comparison) formula(where string, procedures pair[*model.Procedure], exprs pair[model.Expr], sources pair[string]) {
	if exprIdentity(procedures.old, exprs.old) != exprIdentity(procedures.new, exprs.new) {
		c.altered[fact{item: c.id}] = true
		c.source("step", where, sources)
	}
}
