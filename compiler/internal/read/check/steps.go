package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
)

// block lowers one list of steps: those of a procedure, or of a round.
type block struct {
	*scope
	procedure *model.Procedure
	taken     names
	counts    []string // the ids of the loops around it
}

func (b *block) steps(all []decl.Step) {
	for _, written := range all {
		if written.IsLoop() {
			b.loop(written)
		} else {
			b.step(written)
		}
	}
}

func (b *block) newStep(written decl.Step) *model.Step {
	step := &model.Step{ID: ident.Of(written.ID.String()), Source: written.Value.String(), House: written.House, Origin: written.At}
	// A sentence may print the odds of its own procedure, so it is read once all procedures are checked.
	place := textPlace{item: b.procedure.ID, inPlay: b.inPlay}
	b.sentences = append(b.sentences, func() { step.Sentence = b.proseIn(written.Text, place, false) })
	b.inPlay[step.ID], b.inStep = "a step", step
	return step
}

func (b *block) step(written decl.Step) {
	step := b.newStep(written)
	renews := b.counts != nil && b.names[step.ID] != nil && !slices.Contains(b.counts, step.ID)
	if !renews {
		b.claim(step.ID, written)
	}
	var t model.Type
	switch {
	case written.Value == nil:
		b.errorf(diag.MissingKey, written.At, "this step has no value").WithHint(`say how it is worked out, as in value = "2d6 + 1"`)
		b.ok = false
	case renews:
		t = b.renew(step, written)
	case written.Type != nil || isEmptyList(step.Source):
		t = b.stepType(written)
		step.Expr = b.lower(step.Source, written.Value, &t)
	default:
		step.Expr = b.lower(step.Source, written.Value, nil)
		if step.Expr != nil {
			t = step.Expr.Type()
		}
	}
	b.bindStep(step, t)
}

func isEmptyList(source string) bool { return strings.Join(strings.Fields(source), "") == "[]" }

// stepType returns the type that a step is declared with. An empty list, as a loop may start from, holds that type, or else whole numbers.
func (b *block) stepType(written decl.Step) model.Type {
	t := intType
	if written.Type != nil {
		t = b.typeOrRecord(written.Type)
	}
	if isEmptyList(written.Value.String()) && isListable(t) {
		return model.ListOf(t)
	}
	return t
}

// claim takes an id for a new step.
func (b *block) claim(id string, written decl.Step) {
	switch first := b.taken.seen[id]; {
	case id == "":
		b.errorf(diag.MissingKey, cmp.Or(written.ID, written.At), "this step has no id").WithHint(`give it a word that later steps can call it by, such as "score"`)
	case slices.Contains(b.counts, id):
		b.errorf(diag.Duplicate, written.ID, "%s is the loop's own count of rounds, which no step can set", diag.Cut(id)).WithNote(first, "is the loop").
			WithHint("take this step out: the loop counts by itself")
	case first != nil:
		b.errorf(diag.Duplicate, written.ID, "an input or an earlier step already has the id %s", diag.Cut(id)).WithNote(first, "has it first").
			WithHint("give this step an id of its own, such as final_%s", diag.Cut(id))
	default:
		b.checkWordID(id, written.ID, "a step")
		b.taken.seen[id], b.declaredAt[id] = written.ID, written.ID
	}
}

func (b *block) append(step *model.Step) {
	b.procedure.Steps = append(b.procedure.Steps, step)
	if step.Expr != nil {
		b.procedure.Cost += cost(step.Expr)
	}
}

func (b *block) bindStep(step *model.Step, t model.Type) {
	b.bindSlot(step.ID, t, b.procedure.SlotOf(len(b.procedure.Steps)))
	b.append(step)
}

// hidden adds a step that nobody wrote.
func (b *block) hidden(id string, e model.Expr) {
	step := &model.Step{ID: id, Hidden: true, Origin: e.Origin()}
	if e.Type().Kind != model.Empty {
		step.Expr = e
	}
	b.bindStep(step, e.Type())
}
