package load

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

func (p *patcher) procedure() {
	procedure := p.item.Procedure
	inputs := members[decl.Input]{&procedure.Inputs, "input", func(in decl.Input) decl.Name { return in.Name }}
	steps := members[decl.Step]{&procedure.Steps, "step", func(step decl.Step) decl.Name { return decl.NameOf(step.ID) }}
	if len(procedure.Outputs) == 0 && len(procedure.Steps) > 0 && procedure.Steps[len(procedure.Steps)-1].ID != nil {
		// The default output must not move to a step that is added after it.
		procedure.Outputs = []*tree.Node{procedure.Steps[len(procedure.Steps)-1].ID}
	}
	for _, name := range p.removals() {
		switch {
		case !p.may(name):
		case inputs.index(name) >= 0:
			inputs.remove(p, name)
		case steps.remove(p, name) >= 0:
			id := decl.NameOf(name).Ident()
			procedure.Outputs = slices.DeleteFunc(procedure.Outputs, func(output *tree.Node) bool { return decl.NameOf(output).Ident() == id })
		}
	}
	for _, node := range listOf(p.body.Get("add_inputs")) {
		if p.may(node) {
			input := readInput(node)
			input.House = true
			if after := p.body.Get("after"); node.Get("after") == nil && after != nil && steps.index(after) >= 0 {
				procedure.Inputs = append(procedure.Inputs, input)
			} else {
				inputs.insert(p, input, node.Get("after"))
			}
		}
	}
	for _, node := range listOf(p.body.Get("add_steps")) {
		if p.may(node) {
			step := readStep(node)
			step.House = true
			steps.insert(p, step, node.Get("after"))
		}
	}
	for _, change := range p.changes() {
		if !p.may(change.Key) {
			continue
		}
		if at := inputs.index(change.Key); at >= 0 {
			p.changeInput(&procedure.Inputs[at], change.Value)
		} else if at := steps.find(p, change.Key); at >= 0 {
			p.changeStep(&procedure.Steps[at], change)
		}
	}
	if outputs := p.body.Get("outputs"); p.may(outputs) {
		procedure.Outputs = listOf(outputs)
	}
}

func (p *patcher) changeInput(input *decl.Input, change *tree.Node) {
	if change.Kind != tree.Table {
		p.diags.Errorf(diag.BadPatch, change, "this does not say what to change about the input").WithHint("write it like { default = 1, max = 3 }")
		return
	}
	if conformFields(change, fileSpec().fields["procedure"].elem.fields["inputs"].elem, p.diags) {
		name := input.Name
		*input = readInput(overlay(input.At, change))
		input.Label, input.House = cmp.Or(input.Label, name.Label), true
		input.ID = cmp.Or(input.ID, tree.NewString(name.Ident(), name.At))
	}
}

func (p *patcher) changeStep(step *decl.Step, change tree.Field) {
	long := change.Value
	switch parts := listOf(long); {
	case long.Kind == tree.Table:
	case len(parts) == 1:
		long = tree.NewTable(long).Add("value", parts[0])
	case len(parts) == 2:
		long = tree.NewTable(long).Add("value", parts[0]).Add("text", parts[1])
	default:
		p.diags.Errorf(diag.BadPatch, long, "a change to a step has %s", diag.Count(len(parts), "part")).WithHint(`write ["expression", "sentence"]`)
		return
	}
	if !conformFields(long, fileSpec().fields["procedure"].elem.fields["steps"].elem, p.diags) {
		return
	}
	changed := readStep(long)
	value, text := cmp.Or(changed.Value, step.Value), cmp.Or(changed.Text, step.Text)
	if text.String() != step.Text.String() {
		step.Was = cmp.Or(step.Was, step.Text.String())
	} else if text.String() != "" && withoutSpaces(value.String()) != withoutSpaces(step.Value.String()) {
		p.diags.Warnf(diag.OldSentence, value, "this changes step %s but not its sentence, so the sheets still say %s", change.Key.Text, text.Describe()).
			WithHint(`give both: %s = [%s, "The new sentence."]`, change.Key.Text, value.Describe()).About(p.item.ID)
	}
	step.At, step.Value, step.Text, step.Type, step.House = change.Key, value, text, cmp.Or(changed.Type, step.Type), true
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }
