package golang

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

// accessor is a Lookup… or Roll… function in the making.
type accessor struct {
	*function
	table  *model.Table
	given  []*model.Axis // those whose keys are parameters
	params []string
	// reports is set if a key may find nothing, so that a bool is returned too.
	reports bool
	// refusals are the conditions under which there is no result.
	refusals []string
}

// newAccessor starts a function that takes the keys of some axes.
func (g *generator) newAccessor(t *model.Table, given []*model.Axis) *accessor {
	a := &accessor{table: t, given: given}
	for _, axis := range given {
		a.reports = a.reports || axis.IsNumeric() || t.Outer != nil
	}
	a.function = g.newFunction(ignoring(a.results(g.zeroResult(t), "false")))
	return a
}

func (a *accessor) results(result, found string) string {
	if a.reports {
		return result + ", " + found
	}
	return result
}

// key adds the parameter for an axis.
func (a *accessor) key(axis *model.Axis) *value {
	like := privateName(axis.ID)
	switch {
	case len(a.table.Axes()) > 1:
	case axis.Kind == model.Rolled:
		like = "total"
	case !axis.IsNumeric():
		like = "key"
	}
	name := a.local(like)
	a.params = append(a.params, name+" "+a.goType(axis.Type))
	switch {
	case axis.Type.Kind != model.EnumKind:
	case len(a.table.Axes()) == 1:
		// The array starts with a zero row, so its length is the only bound to test.
		a.refusals = append(a.refusals, "int("+name+") >= len("+a.names.tables[a.table].data+")")
	default:
		a.refusals = append(a.refusals, "!"+name+".IsValid()")
	}
	return variable(name, axis.Type.Kind).within(bounds.Any(axis.Type))
}

func (a *accessor) refuse() {
	if a.refusals != nil {
		a.guard(test("%s", strings.Join(a.refusals, " || ")), func() { a.failWith("") })
	}
}

func (a *accessor) finish(out *source, doc, name string, searches []search) {
	t := a.table
	for i, axis := range t.Axes() {
		isGrouped := t.Outer != nil && axis != t.Across
		searches[i].mayMiss = a.reports && !searches[i].stretched && slices.Contains(a.given, axis) && (isGrouped || a.analyzer.CanMiss(axis, bounds.Any(axis.Type)))
	}
	index := t.Index
	if index == nil {
		index = model.IndexOf(t.Key)
	}
	a.statement("return "+a.results("%s", "true"), a.descend(t, index, t.Across, searches))
	results := a.resultType(t)
	if a.reports {
		results = "(" + results + ", bool)"
	}
	out.write("\n", gofmtDoc(doc), "func ", name, "(", strings.Join(a.params, ", "), ") ", results, " {\n", a.gofmtBody(t, a.body()))
}

func (g *generator) writeLookup(out *source, t *model.Table) {
	a, name := g.newAccessor(t, t.Axes()), g.names.tables[t].lookup
	if name == "" {
		return
	}
	var searches []search
	for _, axis := range t.Axes() {
		searches = append(searches, search{key: a.key(axis)})
	}
	a.refuse()
	var doc string
	switch {
	case t.Across != nil && a.reports:
		doc = itemDoc(name+" returns a cell of "+theTable(t)+", and whether the keys find one", &t.Item)
	case t.Across != nil:
		doc = itemDoc(name+" returns a cell of "+theTable(t)+", or zero if a key is no value", &t.Item)
	case t.Outer != nil:
		doc = docComment(name + " returns the row for some keys, and whether there is one.")
	case a.reports:
		doc = docComment(name + " returns the row that holds a number, and whether there is one.")
	default:
		doc = docComment(name + " returns the row for a key, or the zero row for no value.")
	}
	a.finish(out, doc, name, searches)
}

func (g *generator) writeRolls(out *source, t *model.Table) {
	named := g.names.tables[t]
	var dice []string
	for _, axis := range rolledAxes(t) {
		dice = append(dice, axis.Dice.Text)
	}
	if named.roll != "" {
		a, searches := g.startRoll(t)
		a.finish(out, docComment(sentence(named.roll+" rolls "+strings.Join(dice, " and ")+" on "+theTable(t))), named.roll, searches)
	}
	if named.rollWith != "" {
		a, searches := g.startRoll(t)
		a.modify(searches)
		a.finish(out, docComment(named.rollWith+" adds a modifier to the roll. A total past either end counts as that end."), named.rollWith, searches)
	}
	if named.shifted != "" {
		a, searches := g.startRoll(t)
		a.modify(searches)
		last := a.given[len(a.given)-1]
		moved := &searches[slices.Index(t.Axes(), last)]
		moved.shift, moved.stretched = a.number("shift"), last.IsNumeric()
		a.finish(out, docComment(named.shifted+" is "+named.rollWith+", with the "+moved.key.text+" moved so many places on. Both stop at either end."), named.shifted, searches)
	}
}

// number adds an int parameter.
func (a *accessor) number(like string) *value {
	name := a.local(like)
	a.params = append(a.params, name+" int")
	return variable(name, model.Int)
}

// modify adds a parameter to the one key that is rolled.
func (a *accessor) modify(searches []search) {
	total := &searches[slices.Index(a.table.Axes(), rolledAxes(a.table)[0])]
	*total = search{key: a.compose(precPrimary, "cappedAdd(%s, %s)", total.key, a.number("modifier")).of(model.Int), stretched: true}
}

// startRoll writes a Roll… function as far as its dice.
func (g *generator) startRoll(t *model.Table) (*accessor, []search) {
	a := g.newAccessor(t, slices.DeleteFunc(t.Axes(), func(axis *model.Axis) bool { return axis.Kind == model.Rolled }))
	a.params, a.refusals = []string{"r Roller"}, []string{"r == nil"}
	searches := make([]search, len(t.Axes()))
	for i, axis := range t.Axes() {
		if axis.Kind != model.Rolled {
			searches[i].key = a.key(axis)
		}
	}
	a.refuse()
	a.statement("d := diceSource{r: r}")
	for i, axis := range t.Axes() {
		if axis.Kind == model.Rolled {
			searches[i].key = a.reusable(a.inline(axis.Dice), "total")
		}
	}
	a.guard(test("d.broken"), func() { a.failWith("") })
	return a, searches
}
