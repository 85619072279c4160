package check

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// loop lowers a step with `repeat` to a model.Loop, and the hidden steps that take its last state apart.
func (b *block) loop(written decl.Step) {
	step := b.newStep(written)
	b.claim(step.ID, written)
	b.checkLoopKeys(written)
	loop := &model.Loop{UntilSource: written.Until.String(), TimesSource: written.Times.String()}
	if written.Times != nil {
		loop.Times = b.lower(loop.TimesSource, written.Times, &intType)
	}
	carried, read := b.reach(written, step.ID)
	body := &model.Procedure{Item: model.Item{ID: b.procedure.ID, Title: b.procedure.Title, Origin: written.At}, Within: b.procedure.Within + step.ID + "."}
	loop.Node, loop.Body = model.Node{Typ: model.Type{Kind: model.Record, Procedure: body}, At: written.At}, body
	body.Inputs = []*model.Input{{Name: model.Name{Label: step.ID, ID: step.ID}, Type: intType, Origin: written.At}}
	loop.Args = []model.Expr{&model.Const{Node: model.Node{Typ: intType, At: written.At}, Value: model.IntValue(0)}}
	for _, id := range slices.Concat(carried, read) {
		input, arg := &model.Input{Name: model.Name{Label: id, ID: id}, Origin: b.declaredAt[id]}, b.names[id](written.At)
		if arg != nil {
			input.Type = arg.Type()
			input.Type.Chance = input.Type.Chance && !slices.Contains(carried, id)
		}
		body.Inputs, loop.Args = append(body.Inputs, input), append(loop.Args, arg)
	}
	b.round(loop, written, len(carried))
	b.ok = b.ok && !slices.Contains(loop.Args, nil)
	if b.ok {
		step.Expr = loop
	}
	state := &model.Local{Node: loop.Node, Slot: b.procedure.SlotOf(len(b.procedure.Steps))}
	b.append(step)
	// The count comes last, so that it is the output of a procedure that ends with the loop.
	for i := range len(carried) + 1 {
		field := (i + 1) % (len(carried) + 1)
		input := body.Inputs[field]
		b.hidden(input.ID, &model.Field{Node: model.Node{Typ: input.Type, At: written.At}, X: state, Index: field})
	}
}

func (b *block) checkLoopKeys(written decl.Step) {
	before := b.diags.Errors()
	switch {
	case len(written.Repeat) == 0:
		b.errorf(diag.MissingKey, written.At, "this loop has no steps to repeat").WithHint(`add repeat = [["hits", "hits - d6", "Take off 1d6 hits."]]`)
	case written.Until == nil && written.Times == nil:
		b.errorf(diag.MissingKey, written.At, "this loop does not say when it ends").WithHint(`add until = "hits <= 0", or times = 3, or both`)
	}
	if extra := cmp.Or(written.Value, written.Type); extra != nil {
		b.errorf(diag.UnknownKey, extra, "a loop has no value or type to give: its value is the number of rounds finished").
			WithHint("take it out; to set a starting value, put a step before the loop")
	}
	b.ok = b.ok && b.diags.Errors() == before
}

// reach returns the inputs and steps from outside a loop that it gives new values, and the others that it may read.
func (b *block) reach(loop decl.Step, own string) (carried, read []string) {
	seen := map[string]bool{own: true}
	note := func(list *[]string, id string) {
		if b.names[id] != nil && !seen[id] {
			seen[id], *list = true, append(*list, id)
		}
	}
	eachStep(loop.Repeat, func(step decl.Step) {
		if !step.IsLoop() {
			note(&carried, ident.Of(step.ID.String()))
		}
	})
	readsIn := func(expressions ...*tree.Node) {
		for _, e := range expressions {
			for _, id := range syntax.Variables(e.String()) {
				note(&read, id)
			}
		}
	}
	readsIn(loop.Until)
	eachStep(loop.Repeat, func(step decl.Step) { readsIn(step.Times, step.Until, step.Value) })
	return carried, read
}

func eachStep(steps []decl.Step, visit func(decl.Step)) {
	for _, step := range steps {
		visit(step)
		eachStep(step.Repeat, visit)
	}
}

// round lowers the test and the steps of a loop, in a frame of their own.
func (b *block) round(loop *model.Loop, written decl.Step, carried int) {
	body, outerNames, outerSlots, outerPlaces := loop.Body, b.names, b.slots, b.declaredAt
	inner := &block{scope: b.scope, procedure: body, taken: names{b.taken.what, maps.Clone(b.taken.seen)}, counts: append(slices.Clone(b.counts), body.Inputs[0].ID)}
	b.names, b.slots, b.declaredAt = maps.Clone(outerNames), 0, maps.Clone(outerPlaces)
	for _, input := range body.Inputs {
		b.bind(input.ID, input.Type)
	}
	count := b.names[body.Inputs[0].ID]
	b.names[body.Inputs[0].ID] = func(at diag.Origin) model.Expr {
		loop.ReadsCount = true
		return count(at)
	}
	b.slots += roomFor(written.Repeat) + 1
	b.postpone(written.Repeat, stepOfARound)
	body.Cost = 1
	if written.Until != nil {
		loop.Until = b.lower(loop.UntilSource, written.Until, &boolType)
	}
	if loop.Until != nil {
		body.Cost += cost(loop.Until)
	}
	b.postpone(written.Repeat, "step")
	inner.steps(written.Repeat)
	one := &model.Const{Node: model.Node{Typ: intType, At: written.At}, Value: model.IntValue(1)}
	inner.hidden(body.Inputs[0].ID, &model.Binary{Node: one.Node, Op: model.Add, X: count(written.At), Y: one})
	last := map[string]int{}
	for i, step := range body.Steps {
		last[step.ID] = i
	}
	for _, input := range body.Inputs[:carried+1] {
		body.Outputs = append(body.Outputs, last[input.ID])
	}
	body.Slots = b.slots
	b.names, b.slots, b.declaredAt = outerNames, outerSlots, outerPlaces
	b.postpone(written.Repeat, stepOfARound)
}

// postpone notes why the steps of a round cannot be read here, for the hint.
func (b *block) postpone(steps []decl.Step, what string) {
	for _, step := range steps {
		b.later[ident.Of(step.ID.String())] = what
	}
}

// stepOfARound is what scope.later calls a step that lasts one round.
const stepOfARound = "step of a round"

const lastsOneRound = `%s lasts only one round: to keep it, give it a starting value in a step before the loop`

// roomFor returns slots enough for some steps, and for the hidden ones after each loop.
func roomFor(steps []decl.Step) (slots int) {
	for _, step := range steps {
		slots++
		if step.IsLoop() {
			slots++
			eachStep(step.Repeat, func(decl.Step) { slots++ })
		}
	}
	return slots
}

// renew lowers a step of a round that gives an earlier input or step a new value, of the same type.
func (b *block) renew(step *model.Step, written decl.Step) model.Type {
	old := b.names[step.ID](written.At)
	if old == nil {
		b.ok = false
		return model.Type{}
	}
	t := old.Type()
	if written.Type != nil {
		if given := b.stepType(written); given.Kind != model.Empty && !given.Same(t) {
			b.errorf(diag.Type, written.Type, "%s is %s before the loop, and must stay so", step.ID, describe(t)).WithHint("take out type, or give it to the first %s", step.ID)
		}
	}
	faults := b.aside(func() { step.Expr = b.lower(step.Source, written.Value, &t) })
	for _, d := range faults.Sorted() {
		if d.Code == diag.Type && t.Kind == model.Int && strings.HasPrefix(d.Hint, "round it") {
			d.WithHint(`%s; or to let %s hold fractions, start it as { id = %[2]q, type = "fraction", value = … }`, d.Hint, step.ID)
		}
	}
	b.diags.Merge(faults)
	return t
}
