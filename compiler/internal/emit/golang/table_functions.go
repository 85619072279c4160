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
	// reports is set if a key is a number that may find nothing, so that a bool is returned too.
	reports bool
	// refusals are the conditions under which there is no result.
	refusals []string
}

// newAccessor starts a function that takes the keys of some axes.
func (g *generator) newAccessor(t *model.Table, given []*model.Axis) *accessor {
	a := &accessor{table: t, given: given}
	for _, axis := range given {
		a.reports = a.reports || axis.IsNumeric()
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
	case a.table.Across != nil:
	case axis.Kind == model.Rolled:
		like = "total"
	case !axis.IsNumeric():
		like = "key"
	}
	name := a.local(like)
	a.params = append(a.params, name+" "+a.goType(axis.Type))
	switch {
	case axis.Type.Kind != model.EnumKind:
	case a.table.Across == nil:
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

func (a *accessor) finish(out *source, doc, name string, searches [2]search) {
	for side, axis := range a.table.Axes() {
		searches[side].mayMiss = slices.Contains(a.given, axis) && a.analyzer.CanMiss(axis, bounds.Any(axis.Type))
	}
	a.statement("return "+a.results("%s", "true"), a.find(a.table, searches))
	out.printf("\n%sfunc %s(%s) (%s) {\n%s}\n", doc, name, strings.Join(a.params, ", "), a.results(a.resultType(a.table), "bool"), a.body())
}

func (g *generator) writeLookup(out *source, t *model.Table) {
	a, name := g.newAccessor(t, t.Axes()), g.names.tables[t].lookup
	var searches [2]search
	for side, axis := range t.Axes() {
		searches[side].key = a.key(axis)
	}
	a.refuse()
	var doc string
	switch {
	case t.Across != nil && a.reports:
		doc = itemDoc(name+" returns a cell of "+theTable(t)+", and whether the keys find one", &t.Item)
	case t.Across != nil:
		doc = itemDoc(name+" returns a cell of "+theTable(t)+", or zero if a key is no value", &t.Item)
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
		a, searches, _ := g.startRoll(t)
		a.finish(out, docComment(sentence(named.roll+" rolls "+strings.Join(dice, " and ")+" on "+theTable(t))), named.roll, *searches)
	}
	if named.rollWith != "" {
		a, searches, total := g.startRoll(t)
		modifier := a.local("modifier")
		a.params = append(a.params, modifier+" int")
		*total = search{key: a.compose(precPrimary, "cappedAdd(%s, %s)", total.key, modifier).of(model.Int), stretched: true}
		a.finish(out, docComment(named.rollWith+" adds a modifier to the roll. A total past either end counts as that end."), named.rollWith, *searches)
	}
}

// startRoll writes a Roll… function as far as its dice.
func (g *generator) startRoll(t *model.Table) (a *accessor, searches *[2]search, total *search) {
	var given []*model.Axis
	for _, axis := range t.Axes() {
		if axis.Kind != model.Rolled {
			given = append(given, axis)
		}
	}
	a = g.newAccessor(t, given)
	a.params, a.refusals = []string{"r Roller"}, []string{"r == nil"}
	var key *value
	if given != nil {
		key = a.key(given[0])
	}
	a.refuse()
	a.statement("d := diceSource{r: r}")
	searches, total = a.rollKeys(t, key)
	for side, axis := range t.Axes() {
		if axis.Kind == model.Rolled {
			a.reusable(searches[side].key, "total")
		}
	}
	a.guard(test("d.broken"), func() { a.failWith("") })
	return a, searches, total
}
