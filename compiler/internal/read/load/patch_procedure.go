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
	procedure, what, addKey := p.item.Procedure, "input", "add_inputs"
	if p.item.Kind == decl.RecordKind {
		what, addKey = "field", "add_fields"
	}
	if last := len(procedure.Steps) - 1; len(procedure.Outputs) == 0 && last >= 0 && procedure.Steps[last].ID != nil {
		// The default output must not move to a step that is added after it.
		procedure.Outputs = []*tree.Node{procedure.Steps[last].ID}
	}
	inputs := newMembers(p, what, procedure.Inputs, func(in decl.Input) decl.Name { return in.Name })
	isInput := func(name *tree.Node) bool { return p.item.Kind == decl.RecordKind || inputs.has(name) }
	steps := p.newStepList(procedure.Steps)

	removedInputs, removedSteps := partition(p.removals(), isInput)
	inputs.remove(removedInputs)
	for _, step := range steps.removeSteps(removedSteps) {
		procedure.Outputs = slices.DeleteFunc(procedure.Outputs, func(output *tree.Node) bool { return decl.NameOf(output).Ident() == step.id })
	}
	for _, node := range p.listed(addKey) {
		input := readInput(node)
		input.House = true
		inputs.add(input, node.Get("after"))
	}
	for _, node := range p.listed("add_steps") {
		steps.addStep(readStep(node), node.Get("after"))
	}
	changedInputs, changedSteps := partition(p.entries("change"), func(change tree.Field) bool { return isInput(change.Key) })
	p.changing(func() {
		inputs.change(changedInputs, nameIn, func(one *member[decl.Input], change tree.Field) { changeInput(inputs, one, change.Value) })
		steps.changeSteps(changedSteps)
	})
	procedure.Inputs, procedure.Steps = inputs.result(), steps.steps()
	if outputs := p.body.Get("outputs"); p.may(outputs) {
		procedure.Outputs = listOf(outputs)
	}
}

func partition[T any](all []T, test func(T) bool) (yes, no []T) {
	for _, item := range all {
		if test(item) {
			yes = append(yes, item)
		} else {
			no = append(no, item)
		}
	}
	return yes, no
}

func changeInput(inputs *members[decl.Input], one *member[decl.Input], change *tree.Node) {
	if change.Kind != tree.Table {
		inputs.diags.Errorf(diag.BadPatch, change, "this does not say what to change about the %s", inputs.what).WithHint("write it like { default = 1, max = 3 }")
		return
	}
	if inputs.conforms(change, specAt("procedure", "inputs"), "a change") {
		merged := withID(changedGroup(one.value.At, change, "min", "max"), inputs.id(one, change.Get("id")))
		one.value = readInput(merged)
		one.value.House = true
		inputs.moveBehind(one, change.Get("after"))
	}
}

// stepList is the steps of a procedure or of a loop. A patch names a step in a loop as "rounds.mine".
type stepList struct {
	*members[decl.Step]
	loops map[*member[decl.Step]]*stepList
}

func (p *patcher) newStepList(steps []decl.Step) *stepList {
	return &stepList{newMembers(p, "step", steps, func(step decl.Step) decl.Name { return decl.NameOf(step.ID) }), map[*member[decl.Step]]*stepList{}}
}

// inside returns the list that a name leads into, and the name that the step has there.
func (l *stepList) inside(name *tree.Node) (*stepList, *tree.Node) {
	outer, rest, isPath := strings.Cut(name.String(), ".")
	if found := l.matches(tree.NewString(outer, name), isKept); isPath && found != nil && found[0].value.IsLoop() {
		return l.loop(found[0]).inside(tree.NewString(rest, diag.Outside(name)))
	}
	return l, name
}

func (l *stepList) loop(one *member[decl.Step]) *stepList {
	if l.loops[one] == nil {
		l.loops[one] = l.newStepList(one.value.Repeat)
		l.loops[one].sharedAfter = nil
	}
	return l.loops[one]
}

// removeSteps returns those of the removed steps that are not in a loop.
func (l *stepList) removeSteps(names []*tree.Node) []*member[decl.Step] {
	var lists []*stepList
	inner := map[*stepList][]*tree.Node{}
	for _, name := range names {
		list, name := l.inside(name)
		if list != l && inner[list] == nil {
			lists = append(lists, list)
		}
		inner[list] = append(inner[list], name)
	}
	for _, list := range lists {
		list.remove(inner[list])
	}
	return l.remove(inner[l])
}

// addStep adds a step to the loop that its id or its `after` leads into, if there is one.
func (l *stepList) addStep(step decl.Step, after *tree.Node) {
	list := l
	list, step.ID = l.inside(step.ID)
	if leader := cmp.Or(after, l.sharedAfter); leader != nil {
		beside, name := l.inside(leader)
		switch {
		case list != l && beside != list:
		case after != nil:
			list, after = beside, name
		default:
			list, beside.sharedAfter = beside, name
		}
	}
	step.House = true
	list.add(step, after)
}

func (l *stepList) changeSteps(changes []tree.Field) {
	for _, change := range changes {
		list, name := l.inside(change.Key)
		list.change([]tree.Field{{Key: name, Value: change.Value}}, nil, func(one *member[decl.Step], named tree.Field) {
			list.changeStep(one, change.Key, named.Value)
		})
	}
}

func (l *stepList) changeStep(one *member[decl.Step], name, change *tree.Node) {
	switch parts := listOf(change); {
	case change.Kind == tree.Table:
	case len(parts) == 1:
		change = tree.NewTable(change).Add("value", parts[0])
	case len(parts) == 2:
		change = tree.NewTable(change).Add("value", parts[0]).Add("text", parts[1])
	default:
		l.diags.Errorf(diag.BadPatch, change, "a change to a step has %s", diag.Count(len(parts), "part")).WithHint(`write ["expression", "sentence"]`)
		return
	}
	if one.value.IsLoop() { // without quotes, TOML reads rounds.mine = … as rounds = { mine = … }
		inner, own := partition(change.Fields, func(field tree.Field) bool {
			return specAt("patch", "add_steps").fields[field.Key.Text] == nil && l.loop(one).has(field.Key)
		})
		l.loop(one).changeSteps(inner)
		change = tree.NewTable(change)
		change.Fields = own
	}
	if len(change.Fields) == 0 || !l.conforms(change, specAt("procedure", "steps"), "a change") {
		return
	}
	if id := change.Field("id"); id.Key != nil && decl.NameOf(id.Value).Ident() != one.id {
		l.idle(id.Key, "a step keeps its id").WithHint("remove the step, and add one with the new id")
	}
	if after := change.Get("after"); after != nil {
		path := after.String()
		l.moveBehind(one, tree.NewString(path[strings.LastIndexByte(path, '.')+1:], after))
	}
	step, changed := &one.value, readStep(change)
	l.warnOfOldSentence(*step, changed, name)
	step.At, step.House = name, true
	step.Value, step.Text, step.Type = cmp.Or(changed.Value, step.Value), cmp.Or(changed.Text, step.Text), cmp.Or(changed.Type, step.Type)
	step.Until, step.Times = unlessBlank(cmp.Or(changed.Until, step.Until)), unlessBlank(cmp.Or(changed.Times, step.Times))
	if changed.Repeat != nil {
		step.Repeat = changed.Repeat
		l.loops[one] = l.newStepList(changed.Repeat)
	}
}

func unlessBlank(node *tree.Node) *tree.Node {
	if node.String() == "" {
		return nil
	}
	return node
}

func (l *stepList) warnOfOldSentence(step, changed decl.Step, name *tree.Node) {
	if step.Text.String() == "" || changed.Text != nil && changed.Text.String() != step.Text.String() {
		return
	}
	for i, pair := range [][2]*tree.Node{{step.Value, changed.Value}, {step.Until, changed.Until}, {step.Times, changed.Times}} {
		if pair[1] == nil || withoutSpaces(pair[0].String()) == withoutSpaces(pair[1].String()) {
			continue
		}
		d := l.diags.Warnf(diag.OldSentence, pair[1], "this changes step %s but not its sentence, so the sheets still say %s", name.Text, step.Text.Describe()).
			WithHint(`give both: %s = [%s, "The new sentence."]`, name.Text, pair[1].Describe()).About(l.item.ID)
		if i > 0 {
			d.WithHint(`beside it, add text = "The new sentence."`)
		}
		return
	}
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

// steps returns the steps as the patch leaves them.
func (l *stepList) steps() []decl.Step {
	for _, one := range l.all {
		if loop := l.loops[one]; loop != nil {
			one.value.Repeat = loop.steps()
		}
	}
	return l.result()
}
