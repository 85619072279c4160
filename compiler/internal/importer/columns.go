package importer

import (
	"fmt"
	"strings"

	"github.com/tablec/tablec/compiler/internal/importer/grid"
	"github.com/tablec/tablec/compiler/internal/importer/shape"
	"github.com/tablec/tablec/compiler/internal/syntax"
	"github.com/tablec/tablec/compiler/internal/tree"
)

// cellType is what a run of cells has in common.
type cellType struct {
	kind            tree.Kind // of the cells that are not empty
	blanks, dashes  bool
	signed, grouped bool // some number has a + before it; a comma between thousands
}

var groupedNumber = grid.Pattern(`^[+−-]?[1-9]\d{0,2}(?:,\d{3})+$`)

func (c *cellType) add(cell grid.Cell) {
	text, kind := cell.Markdown, tree.String
	switch _, isInt := intOf(text); {
	case text == "":
		c.blanks = true
		return
	case shape.IsDash(text):
		c.dashes = true
		return
	case cell.Links != nil:
	case isInt:
		kind, c.signed, c.grouped = tree.Int, c.signed || text[0] == '+', c.grouped || strings.Contains(text, ",")
	case strings.EqualFold(text, "true"), strings.EqualFold(text, "false"):
		kind = tree.Bool
	}
	if c.kind != 0 && c.kind != kind {
		kind = tree.String
	}
	c.kind = kind
}

// intOf reads a whole number, unless its zeros would be lost, as those of 007 would.
func intOf(text string) (int64, bool) {
	text = strings.TrimSuffix(text, ".0") // as programs write a column of numbers that has a blank in it
	digits := strings.TrimLeft(text, "+-−–")
	if digits == "" || digits[0] < '0' || digits[0] > '9' || digits[0] == '0' && digits != "0" {
		return 0, false
	}
	if strings.Contains(text, ",") && groupedNumber().MatchString(text) {
		text = strings.ReplaceAll(text, ",", "")
	}
	return syntax.ParseInt(text)
}

func typeOf(t *shape.Table, from, to int) cellType {
	var c cellType
	for _, row := range t.Rows {
		for _, cell := range row.Cells[from:to] {
			c.add(cell)
		}
	}
	if c.kind == 0 || c.grouped && t.DecimalCommas {
		c.kind = tree.String
	}
	return c
}

func (c cellType) optional() bool { return c.blanks || c.dashes && c.kind != tree.String }

func (c cellType) name() string {
	switch c.kind {
	case tree.Int:
		return "int"
	case tree.Bool:
		return "bool"
	}
	return "text"
}

func (w *writer) cell(cell grid.Cell, c cellType) *tree.Node {
	switch n, _ := intOf(cell.Markdown); {
	case c.kind == tree.String:
		return w.text(cell)
	case cell.Markdown == "":
		return tree.NewString("", cell.At)
	case shape.IsDash(cell.Markdown):
		return tree.NewString("-", cell.At)
	case c.kind == tree.Int:
		return tree.NewInt(n, cell.At)
	}
	return tree.NewBool(strings.EqualFold(cell.Markdown, "true"), cell.At)
}

// addColumns declares a table's columns, and adds their cells to its rows.
func (w *writer) addColumns(node *tree.Node, t *shape.Table, rows []*tree.Node, ids idSet) {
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
			head.Plain = columnName(x)
		}
		if columns[x] = declare(nameNode(head, ids, fmt.Sprint("column_", x+2)), c); c.grouped && c.kind == tree.Int {
			w.comments[node] = append(w.comments[node], "The commas in "+head.Plain+" are read as marking thousands.")
		}
	}
	if len(columns) > 1 || columns[0].Text != "Result" {
		node.Add("columns", tree.NewArray(columns, t.At))
	}
}

func columnName(x int) string {
	if x == 0 {
		return "Result"
	}
	return fmt.Sprint("Column ", x+2)
}

// declare adds to a column's name what its cells would not tell the checker.
func declare(column *tree.Node, c cellType) *tree.Node {
	signed := c.signed && c.kind == tree.Int
	if signed || c.blanks || c.dashes {
		column = inFull(column).Add("type", tree.NewString(c.name(), column.At))
	}
	if signed {
		column.Add("signed", tree.NewBool(true, column.At))
	}
	if c.optional() {
		column.Add("optional", tree.NewBool(true, column.At))
	}
	return column
}

// addMatrix declares the roll across a table, and adds the cells to its rows.
func (w *writer) addMatrix(node *tree.Node, t *shape.Table, rows []*tree.Node) {
	c := typeOf(t, 0, len(t.Columns))
	columns := make([]*tree.Node, len(t.Columns))
	for x, head := range t.Columns {
		columns[x] = rangeNode(head)
		for y, row := range t.Rows {
			rows[y].Items = append(rows[y].Items, w.cell(row.Cells[x], c))
		}
	}
	cell := tree.NewString(c.name(), t.At)
	if c.optional() {
		cell = declare(tree.NewTable(t.At), c)
	}
	node.Add("across", tree.NewTable(t.At).Add("roll", tree.NewString(t.Across.Dice, t.At)))
	node.Add("cell", cell).Add("columns", tree.NewArray(columns, t.At))
}
