package golang

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

// writeList writes the List… function of a plain table, or of one with one rolled key, which takes the other keys.
func (g *generator) writeList(out *source, t *model.Table) {
	named := g.names.tables[t]
	if named.list == "" {
		return
	}
	if t.Key.Kind == model.Plain {
		out.write(gofmt(fmt.Sprintf("// %s returns the rows, in a new slice.\nfunc %[1]s() []%s { return slices.Clone(%s[:]) }", named.list, named.row, named.data)))
		return
	}
	rolled := rolledAxes(t)[0]
	a := g.newAccessor(t, nil)
	var args []string
	for _, axis := range t.Axes() {
		if axis == rolled {
			args = append(args, "total")
		} else {
			a.locals["total"] = 1
			args = append(args, a.key(axis).text)
		}
	}
	doc := docComment(named.list + " returns the ranges of " + rolled.Dice.Text + " on " + theTable(t) + ", rising, with their weights.")
	head := fmt.Sprintf("func %s(%s) []%s[%s] {\n", named.list, strings.Join(a.params, ", "), g.names.yielded["ListedRow"], g.resultType(t))
	if a.params == nil {
		out.write("\n", gofmtDoc(doc), head, "\treturn listRows(", named.lookup, ", ", g.weightedRanges(rolled), ")\n}\n")
		return
	}
	find := fmt.Sprintf("func(total int) (%s, bool) { return %s(%s) }", g.resultType(t), named.lookup, strings.Join(args, ", "))
	if t.Outer == nil || rolled == t.Across {
		a.statement("return listRows(%s, %s)", find, g.weightedRanges(rolled))
	} else {
		a.listGroup(rolled, args, find)
	}
	out.write(gofmt(doc + head + a.body() + "}"))
}

// listGroup lists the ranges of the group that the keys before the rolled one choose.
func (a *accessor) listGroup(rolled *model.Axis, args []string, find string) {
	a.giveUp = ignoring("nil")
	a.refuse()
	t, group := a.table, a.integer(0)
	levels, depth := a.levelsOf(t, t.Index), slices.Index(t.Axes(), rolled)
	for i, l := range levels[:depth] {
		key := variable(args[i], l.groups[0].Type.Kind)
		group = a.searchLevel(l, group, search{key: key, mayMiss: true}, func() { a.failWith("") })
	}
	a.statement("switch %s {", group)
	for i, axis := range levels[depth].groups {
		a.statement("case %d:\nreturn listRows(%s, %s)", i, find, a.weightedRanges(axis))
	}
	a.statement("}\nreturn nil")
}

// weightedRanges writes how many outcomes the dice of an axis have, and then each range with its weight.
func (g *generator) weightedRanges(axis *model.Axis) string {
	// With a key for each span, a row that has two ranges gets a weight for each.
	spans := &model.Axis{Kind: model.Rolled, Dice: axis.Dice, Keys: make([]model.Key, len(axis.Spans)), Spans: slices.Clone(axis.Spans)}
	for i := range spans.Spans {
		spans.Spans[i].Index = i
	}
	weights, total, err := g.odds.KeyWeights(spans)
	if err != nil || !total.IsInt64() {
		weights, total = nil, new(big.Int)
	}
	var text source
	text.printf("%s, [][3]int{", total)
	writeWrapped(&text, "\t", len(axis.Spans), 8, func(i int) string {
		var weight int64
		if weights != nil {
			weight = weights[i].Int64()
		}
		return "{" + endText(axis.Spans[i].Low) + ", " + endText(axis.Spans[i].High) + ", " + strconv.FormatInt(weight, 10) + "}"
	})
	return text.String()
}
