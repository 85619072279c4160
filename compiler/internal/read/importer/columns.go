package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/importer/infer"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// addColumns declares a table's columns, and adds their cells to its rows.
func (w *writer) addColumns(node *tree.Node, t *infer.Table, rows []*tree.Node, ids idSet) {
	var columns []*tree.Node
	c := cellType{name: "text"}
	headless := t.Key.Kind == model.Plain && !hasHeadings(t)
	for x, head := range t.Columns {
		head.At = cmp.Or(head.At, t.At)
		isKey := x == 0 && t.Inner != 0
		switch {
		case isKey, headless:
		case t.Across == "":
			c = typeOf(t, x, x+1)
			columns = append(columns, c.declare(columnNode(t, x, head, ids)))
		case x == 0:
			c = typeOf(t, 0, len(t.Columns))
			cell := tree.NewString(c.name, t.At)
			if full := c.declare(tree.NewTable(t.At)); len(full.Fields) > 1 {
				cell = full
			}
			node.Add("across", tree.NewTable(t.At).Add("roll", tree.NewString(t.Across, t.At))).Add("cell", cell)
			fallthrough
		default:
			columns = append(columns, rangeNode(head))
		}
		for y, row := range t.Rows {
			if isKey && !row.Heading {
				rows[y].Items = append(rows[y].Items, tree.NewString(row.Cells[0].Plain, row.Cells[0].At))
			} else if !row.Heading {
				rows[y].Items = append(rows[y].Items, w.cell(row.Cells[x], c))
			}
		}
	}
	if len(columns) > 1 || len(columns) == 1 && columns[0].Text != "Result" {
		node.Add("columns", tree.NewArray(columns, t.At))
	}
}

func hasHeadings(t *infer.Table) bool {
	return slices.ContainsFunc(t.Columns, func(head grid.Cell) bool { return head.Plain != "" })
}

// columnNode names a column. One that the source leaves unnamed prints with no heading, but for the results of a roll that has none at all.
func columnNode(t *infer.Table, x int, head grid.Cell, ids idSet) *tree.Node {
	otherwise := fmt.Sprint("column_", x+2)
	if t.Key.Kind == model.Plain {
		otherwise = fmt.Sprint("column_", x+1)
	} else if x == 0 && !slices.ContainsFunc(t.Columns, func(c grid.Cell) bool { return strings.EqualFold(c.Plain, "Result") }) {
		otherwise = "result"
		if t.Key.Kind == model.Rolled && !hasHeadings(t) {
			head.Plain = "Result"
		}
	}
	column, group := nameNode(head, ids, otherwise), grid.Row{Cells: t.Groups}.Cell(x).Plain
	if group == "" || group == head.Plain {
		return column
	}
	id := cmp.Or(column.Get("id").String(), ident.Of(noteMark().ReplaceAllString(head.Plain, "")))
	return inFull(tree.NewString(strings.TrimPrefix(head.Plain, group+" "), head.At)).
		Add("id", tree.NewString(id, head.At)).Add("group", tree.NewString(withoutRules(group), head.At))
}

// withoutRules takes off the dashes that some books draw on both sides of a heading, to show how far it reaches.
func withoutRules(heading string) string {
	words := strings.Trim(heading, "-–—― ")
	if words == "" || strings.HasPrefix(heading, words) || strings.HasSuffix(heading, words) {
		return heading
	}
	return words
}

// cellType is what a run of cells has in common. Each type prints on a sheet as the source had it.
type cellType struct {
	name           string // of the cells that are not empty
	unit           string
	blanks, dashes bool
	signed         bool // some number has a + before it
	spelled        bool // some cell has a footnote, or is a number with commas
}

// emptyMark is how sheets print an empty cell.
const emptyMark = "—"

var (
	groupedNumber = grid.Pattern(`^[+−-]?[1-9]\d{0,2}(?:,\d{3})+$`)
	plainDice     = grid.Pattern(`^[1-9]?\d?d[1-9]\d{0,2}(?: ?[+−×*-] ?[1-9]\d{0,3})?$`)
	code          = grid.Pattern(`^\p{Lu}{1,2}$`) // such as the T among the numbers for turning the undead
)

func typeOf(t *infer.Table, from, to int) (c cellType) {
	kinds, unsigned := map[string]bool{}, false
	for _, row := range t.Rows {
		for x := from; x < to && !row.Heading; x++ {
			text, mark := cutMark(row.Cells[x].Markdown)
			n, unit, isInt := intOf(text)
			c.spelled = c.spelled || mark != "" || isInt && strings.Contains(text, ",")
			switch {
			case text == "" || text == emptyMark:
				c.blanks = true
			case infer.IsDash(text):
				c.dashes = true
			case kinds["text"]:
			case row.Cells[x].Links != nil, t.Of.Separator == ";" && strings.Contains(text, ","): // where 1,500 may mean one and a half
				kinds["text"] = true
			case isInt && (!kinds["int"] || unit == c.unit):
				kinds["int"], c.unit, c.signed, unsigned = true, unit, c.signed || text[0] == '+', unsigned || n > 0 && text[0] != '+'
			case (isTrue(text) || text == "No" || strings.EqualFold(text, "false")) && len(t.Columns) > 1: // an oracle's Yes and No are its results
				kinds["bool"] = true
			case plainDice().MatchString(text) && syntax.IsDice(text):
				kinds["dice"] = true
			default:
				kinds[map[bool]string{true: "code", false: "text"}[code().MatchString(text)]] = true
			}
		}
	}
	c.name = "text"
	if c.signed && unsigned { // as in 10, 20 and then +5 for each more
		kinds["text"] = true
	}
	for _, name := range []string{"int", "bool", "dice"} {
		if kinds[name] && len(kinds) == 1 {
			c.name = name
		}
	}
	if kinds["int"] && kinds["code"] && len(kinds) == 2 && c.unit == "" && !c.signed {
		c.name = "mixed"
	} else if c.name != "int" {
		c.unit, c.signed = "", false
	}
	return c
}

func isTrue(text string) bool { return text == "Yes" || strings.EqualFold(text, "true") }

// intOf reads a whole number and the mark of its unit, unless its zeros would be lost, as those of 007 would.
func intOf(text string) (n int64, unit string, ok bool) {
	number := strings.TrimRight(text, "″′°")
	unit = text[len(number):]
	number = strings.TrimSuffix(number, ".0") // as programs write a column of numbers that has a blank in it
	digits := strings.TrimLeft(number, "+-−–")
	if digits == "" || digits[0] < '0' || digits[0] > '9' || digits[0] == '0' && digits != "0" {
		return 0, "", false
	}
	if strings.Contains(number, ",") && groupedNumber().MatchString(number) {
		number = strings.ReplaceAll(number, ",", "")
	}
	n, ok = syntax.ParseInt(number)
	return n, unit, ok
}

// declare adds to a column's name what its cells would not tell the checker.
func (c cellType) declare(column *tree.Node) *tree.Node {
	if c.signed || c.blanks || c.dashes || c.unit != "" || c.name == "dice" || c.name == "mixed" || c.spelled {
		column = inFull(column).Add("type", tree.NewString(c.name, column))
	}
	if c.unit != "" {
		column.Add("unit", tree.NewString(c.unit, column))
	}
	if c.signed {
		column.Add("signed", tree.NewBool(true, column))
	}
	if c.blanks || c.dashes && c.name != "text" {
		column.Add("optional", tree.NewBool(true, column))
	}
	return column
}

func (w *writer) cell(cell grid.Cell, c cellType) *tree.Node {
	text, mark := cutMark(cell.Markdown)
	n, unit, isInt := intOf(text)
	switch {
	case text == emptyMark, c.name != "text" && infer.IsDash(text):
		return tree.NewString("-"+mark, cell.At)
	case c.name == "text" || text == "":
		return w.text(cell)
	case isInt && mark == "" && !strings.Contains(text, ","):
		return tree.NewInt(n, cell.At)
	case c.name == "bool" && mark == "":
		return tree.NewBool(isTrue(text), cell.At)
	case c.name == "dice":
		text = syntax.Tidy(text)
	}
	return tree.NewString(strings.TrimSuffix(strings.TrimSuffix(text, unit), ".0")+mark, cell.At)
}
