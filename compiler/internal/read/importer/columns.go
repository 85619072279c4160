package importer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/importer/infer"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

func (w *writer) cell(cell grid.Cell, c cellType) *tree.Node {
	switch text := cell.Markdown; {
	case text == "":
		return tree.NewString("", cell.At)
	case text == emptyMark, c.name != textType && infer.IsDash(text):
		return tree.NewString("-", cell.At)
	case c.name == intType:
		n, _, _ := intOf(text)
		return tree.NewInt(n, cell.At)
	case c.name == boolType:
		return tree.NewBool(isTrue(text), cell.At)
	case c.name == diceType:
		return tree.NewString(syntax.Tidy(text), cell.At)
	}
	return w.text(cell)
}

// addColumns declares a table's columns, and adds their cells to its rows.
func (w *writer) addColumns(node *tree.Node, t *infer.Table, rows []*tree.Node, ids idSet) {
	columns := make([]*tree.Node, len(t.Columns))
	for x, head := range t.Columns {
		c := typeOf(t, x, x+1)
		for y, row := range t.Rows {
			rows[y].Items = append(rows[y].Items, w.cell(row.Cells[x], c))
		}
		if head.At == nil {
			head.At = t.At
		}
		if head.Plain == "" {
			head.Plain = columnName(t, x)
		}
		columns[x] = declare(nameNode(head, ids, fmt.Sprint("column_", x+2)), c)
		if c.grouped {
			w.comments[node] = append(w.comments[node], "The commas in "+head.Plain+" are read as marking thousands.")
		}
	}
	if len(columns) > 1 || columns[0].Text != "Result" {
		node.Add("columns", tree.NewArray(columns, t.At))
	}
}

func columnName(t *infer.Table, x int) string {
	if x == 0 && !slices.ContainsFunc(t.Columns, func(c grid.Cell) bool { return strings.EqualFold(c.Plain, "Result") }) {
		return "Result"
	}
	return fmt.Sprint("Column ", x+2)
}

// declare adds to a column's name what its cells would not tell the checker.
func declare(column *tree.Node, c cellType) *tree.Node {
	if c.signed || c.blanks || c.dashes || c.unit != "" || c.name == diceType {
		column = inFull(column).Add("type", tree.NewString(c.name, column))
	}
	if c.unit != "" {
		column.Add("unit", tree.NewString(c.unit, column))
	}
	if c.signed {
		column.Add("signed", tree.NewBool(true, column))
	}
	if c.optional() {
		column.Add("optional", tree.NewBool(true, column))
	}
	return column
}

// addMatrix declares the roll across a table, and adds the cells to its rows.
func (w *writer) addMatrix(node *tree.Node, t *infer.Table, rows []*tree.Node) {
	c := typeOf(t, 0, len(t.Columns))
	columns := make([]*tree.Node, len(t.Columns))
	for x, head := range t.Columns {
		columns[x] = rangeNode(head)
		for y, row := range t.Rows {
			rows[y].Items = append(rows[y].Items, w.cell(row.Cells[x], c))
		}
	}
	cell := tree.NewString(c.name, t.At)
	if c.optional() || c.signed || c.unit != "" {
		cell = declare(tree.NewTable(t.At), c)
	}
	node.Add("across", tree.NewTable(t.At).Add("roll", tree.NewString(t.Across.Dice, t.At)))
	node.Add("cell", cell).Add("columns", tree.NewArray(columns, t.At))
}
