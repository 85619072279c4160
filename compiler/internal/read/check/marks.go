package check

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
)

// markHouseRules marks all that differs from the base, by checking the base alone and comparing the two. That also finds
// what only follows from a house rule, such as a computed cell. An item that the base leaves faulty keeps just the marks
// that its patch gave it.
func (c *checker) markHouseRules() {
	if c.stack.Top() == 0 {
		return
	}
	budget := &model.Budget{Left: model.CompileSteps}
	bases, readers := map[int]*checker{}, map[int]map[*model.Step]bool{}
	baseAt := func(layer int) *checker {
		if bases[layer] == nil {
			var unheard diag.List
			stack := c.stack.UpTo(layer)
			declared, _ := stack.Assemble(math.MaxInt, &unheard)
			bases[layer] = checkItems(stack, declared, budget, &unheard)
			readers[layer] = readersOfNewValues(c.book.Values, bases[layer].book.Values)
		}
		return bases[layer]
	}
	c.book.OriginalTitle = baseAt(0).book.Title
	for _, entry := range c.book.Entries {
		head, layer := entry.Head(), 0
		if head.Change == model.Added { // by house rules that others may have built on
			layer = c.stack.LayerOf(diag.SpanOf(head.Origin).File)
		}
		if layer < 0 || layer == c.stack.Top() || budget.Left < 0 {
			continue
		}
		base := baseAt(layer)
		old := base.book.ByID[head.ID]
		if old == nil || model.KindOf(old) != model.KindOf(entry) || !base.canPrint(old) || !c.canPrint(entry) {
			continue
		}
		m := marker{declared: c.declared[head.ID], declaredBefore: base.declared[head.ID], readsNewValue: readers[layer]}
		m.entry(entry, old)
		if m.marked && head.Change == model.Unchanged {
			head.Change = model.Follows
		}
	}
}

// trimHandout leaves the items that are as the base has them off a handout that would print all.
func (c *checker) trimHandout() {
	for _, sheet := range c.book.Sheets {
		if declared := c.declared[sheet.ID]; sheet.ChangesOnly && (declared == nil || declared.Sheet == nil || declared.Sheet.AllItems) {
			sheet.Items = slices.DeleteFunc(sheet.Items, func(entry model.Entry) bool { return entry.Head().Change == model.Unchanged })
		}
	}
}

// marker marks one item.
type marker struct {
	declared, declaredBefore *decl.Item
	readsNewValue            map[*model.Step]bool
	marked                   bool
}

// mark returns what it is given, and remembers if that was true.
func (m *marker) mark(differs bool) bool {
	m.marked = m.marked || differs
	return differs
}

func (m *marker) entry(entry, old model.Entry) {
	head := entry.Head()
	if head.Change == model.Replaced && !haveOneShape(entry, old) {
		return // marks on all its parts would say no more than the one on its title
	}
	if m.mark(head.Title != old.Head().Title) {
		head.WasTitle = old.Head().Title
	}
	m.prose(&head.Text, &old.Head().Text)
	for i, assumed := range head.Assumed {
		head.Assumed[i].House = m.mark(!slices.ContainsFunc(old.Head().Assumed, func(was model.Prose) bool { return sameWords(assumed.Source, was.Source) }))
	}
	switch entry := entry.(type) {
	case *model.Table:
		m.table(entry, old.(*model.Table))
	case *model.Procedure:
		m.inputs(entry.Inputs, old.(*model.Procedure).Inputs)
		m.steps(entry, old.(*model.Procedure))
	}
}

// haveOneShape reports whether a redefined item has the same columns or steps as before.
func haveOneShape(entry, old model.Entry) bool {
	switch entry := entry.(type) {
	case *model.Table:
		was := old.(*model.Table)
		return len(entry.Axes()) == len(was.Axes()) && entry.Key.Kind == was.Key.Kind &&
			slices.EqualFunc(entry.Columns, was.Columns, func(a, b *model.Column) bool { return a.ID == b.ID }) &&
			slices.Equal(rowKeys(entry), rowKeys(was))
	case *model.Procedure:
		return slices.EqualFunc(entry.Steps, old.(*model.Procedure).Steps, func(a, b *model.Step) bool { return a.ID == b.ID })
	}
	return true
}

func sameWords(a, b string) bool { return a == b || slices.Equal(strings.Fields(a), strings.Fields(b)) }

func (m *marker) prose(text, old *model.Prose) {
	text.House = m.mark(!sameWords(text.Source, old.Source))
	if text.House && old.Source != "" {
		text.Was = old
	}
}

// sameValue reports whether two values of different books mean the same, and have the same name.
func sameValue(a model.Value, aType model.Type, b model.Value, bType model.Type) bool {
	isNumber := func(v model.Value) bool { return v.Kind == model.Int || v.Kind == model.Fraction }
	switch {
	case a.Kind == model.Int && b.Kind == model.Int:
		return a.N == b.N
	case isNumber(a) && isNumber(b):
		return a.Rat().Cmp(b.Rat()) == 0
	case a.Kind == model.DiceKind && b.Kind == model.DiceKind:
		return a.Dice().Identity == b.Dice().Identity
	}
	return sameWords(a.Plain(aType), b.Plain(bType))
}

func (m *marker) inputs(inputs, old []*model.Input) {
	for _, in := range inputs {
		at := slices.IndexFunc(old, func(was *model.Input) bool { return was.ID == in.ID })
		in.House = m.mark(at < 0 || !sameInput(in, old[at]))
		if in.House && at >= 0 {
			in.Was = old[at]
		}
	}
}

func sameInput(in, was *model.Input) bool {
	same := func(a, b *model.Value) bool {
		return a == b || a != nil && b != nil && sameValue(*a, in.Type, *b, was.Type)
	}
	return in.Label == was.Label && in.Unit == was.Unit && in.Type.String() == was.Type.String() &&
		same(in.Min, was.Min) && same(in.Max, was.Max) && same(in.Default, was.Default)
}

func (m *marker) steps(procedure, old *model.Procedure) {
	before := map[string][]*model.Step{} // a loop may give one id several values
	for _, step := range old.WrittenSteps() {
		before[step.ID] = append(before[step.ID], step)
	}
	for _, step := range procedure.WrittenSteps() {
		alike := before[step.ID]
		if len(alike) == 0 {
			step.House = m.mark(true)
			continue
		}
		at := max(slices.IndexFunc(alike, func(was *model.Step) bool { return was.Origin == step.Origin }), 0)
		was := alike[at]
		before[step.ID] = slices.Delete(alike, at, at+1)
		m.prose(&step.Sentence, &was.Sentence)
		step.House = m.mark(step.Sentence.House || formulaOf(step) != formulaOf(was) || m.readsNewValue[step])
		step.Sentence.House = false // the step's mark stands for it
		if step.House {
			step.Was = was
		}
		if loop, oldLoop := model.LoopOf(step), model.LoopOf(was); loop != nil && oldLoop != nil {
			m.steps(loop.Body, oldLoop.Body)
		}
	}
}

func formulaOf(step *model.Step) string {
	formula := step.Source
	if loop := model.LoopOf(step); loop != nil {
		formula = loop.UntilSource + ";" + loop.TimesSource
	}
	return strings.Join(strings.Fields(formula), "")
}

// readersOfNewValues returns the steps that read one of [values] which house rules have set to something else.
func readersOfNewValues(values, old []*model.NamedValue) map[*model.Step]bool {
	before := map[string]*model.NamedValue{}
	for _, value := range old {
		before[value.ID] = value
	}
	readers := map[*model.Step]bool{}
	for _, value := range values {
		if was := before[value.ID]; value.House && (was == nil || !sameValue(value.Value, value.Type, was.Value, was.Type)) {
			maps.Copy(readers, value.ReadBy)
		}
	}
	return readers
}
