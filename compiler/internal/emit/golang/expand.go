package golang

import (
	"fmt"

	"github.com/tablec/tablec/compiler/internal/model"
)

// writeExpand writes the Expand… function of a table.
func (g *generator) writeExpand(out *source, t *model.Table) {
	named, f := g.names.tables[t], g.newFunction(returning(g.zeroResult(t)))
	f.statement("x := newExpansion(r)")
	var totals []*value
	for i, axis := range t.Axes() {
		totals = append(totals, variable([...]string{"total", "across"}[i], model.Int).within(g.diceOf(axis.Dice).Value))
		f.statement("%s := x.rollNumber(%s)", totals[i], g.diceLiteral(axis.Dice))
	}
	f.guard(test("x.err != nil"), func() { f.failWith("x.err") })
	result, index := "row", ""
	for i, axis := range t.Axes() {
		index += "[" + f.position(g.indexOf(t, axis), search{key: totals[i]}, nil).text + "]"
	}
	if t.Across != nil {
		result = "cell"
	}
	f.statement("%s := %s%s", result, named.data, index)
	for i, column := range t.Columns {
		if g.texts.braces[column] {
			g.writeBraced(out, t, i)
			f.statement("x.expandCell(&%s, %s%s)", g.cellValueText(t, i, result), named.braced[i], index)
		}
	}
	f.guard(test("err := x.source.blame(x.err); err != nil"), func() { f.failWith("err") })
	f.statement("return %s, nil", result)
	out.printf("\n%sfunc %s(r Roller) (%s, error) {\n%s}\n",
		docComment(named.expand+" rolls on "+theTable(t)+", and then what the text has in braces."), named.expand, g.resultType(t), f.body())
}

// cellValueText reads the value of a cell, given the text of its row, or in a matrix of the cell itself.
func (g *generator) cellValueText(t *model.Table, column int, text string) string {
	if t.Across == nil {
		text += "." + g.names.tables[t].fields[column]
	}
	if isWrapped(t.Columns[column]) {
		text += ".Value"
	}
	return text
}

// writeBraced declares where each cell of a column is in bracedTexts, in an array shaped like the table's.
func (g *generator) writeBraced(out *source, t *model.Table, column int) {
	out.printf("\nvar %s = [...]", g.names.tables[t].braced[column])
	if t.Across == nil {
		out.printf("int32{")
		writeWrapped(out, "", len(t.Rows), 20, func(row int) string { return g.texts.bracedAt(t.Rows[row].Cells[column]) })
		out.printf("\n")
		return
	}
	out.printf("[%d]int32{\n", len(t.Across.Keys))
	for _, row := range t.Rows {
		out.printf("{")
		writeWrapped(out, "", len(row.Cells), 20, func(i int) string { return g.texts.bracedAt(row.Cells[i]) })
		out.printf(",\n")
	}
	out.printf("}\n")
}

// expand does expand(…). Its work has no bound, so the function is metered.
func (f *function) expand(e *model.Expand) *value {
	text := f.expr(e.X)
	if text.IsExpanded() || !f.metered {
		return text
	}
	f.texts.isNeeded = true
	name := f.local("expanded")
	f.write(declaring(name), "%s, err := %s", name, f.rolling(precPrimary, "d.expandText(%s, %s)", text, workLeft()))
	f.passOn(fmt.Sprintf("placeError(%q, err)", f.place))
	return variable(name, model.Text)
}
