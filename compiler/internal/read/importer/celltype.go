package importer

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/importer/infer"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

// The types that a column is given. Each prints on a sheet as the source had it.
const (
	textType = "text"
	intType  = "int"
	boolType = "bool"
	diceType = "dice"
)

// emptyMark is how sheets print an empty cell.
const emptyMark = "—"

// cellType is what a run of cells has in common.
type cellType struct {
	name            string // of the cells that are not empty
	unit            string
	blanks, dashes  bool
	signed, grouped bool // some number has a + before it; a comma between thousands
}

func typeOf(t *infer.Table, from, to int) cellType {
	var c cellType
	for _, row := range t.Rows {
		for _, cell := range row.Cells[from:to] {
			c.add(cell)
		}
	}
	// The Yes and No of an oracle are its results, and not facts about them.
	if c.name == "" || c.grouped && t.DecimalCommas || c.name == boolType && len(t.Columns) == 1 {
		c.name = textType
	}
	if c.name != intType {
		c.unit, c.signed, c.grouped = "", false, false
	}
	return c
}

func (c *cellType) add(cell grid.Cell) {
	text, name := cell.Markdown, textType
	switch _, unit, isInt := intOf(text); {
	case text == "" || text == emptyMark:
		c.blanks = true
		return
	case infer.IsDash(text):
		c.dashes = true
		return
	case c.name == textType || cell.Links != nil:
	case isInt && (c.name == "" || unit == c.unit):
		name, c.unit = intType, unit
		c.signed, c.grouped = c.signed || text[0] == '+', c.grouped || strings.Contains(text, ",")
	case isTrue(text) || text == "No" || strings.EqualFold(text, "false"):
		name = boolType
	case plainDice().MatchString(text) && syntax.IsDice(text):
		name = diceType
	}
	if c.name != "" && c.name != name {
		name = textType
	}
	c.name = name
}

func (c cellType) optional() bool { return c.blanks || c.dashes && c.name != textType }

func isTrue(text string) bool { return text == "Yes" || strings.EqualFold(text, "true") }

var (
	groupedNumber = grid.Pattern(`^[+−-]?[1-9]\d{0,2}(?:,\d{3})+$`)
	plainDice     = grid.Pattern(`^[1-9]?\d?d[1-9]\d{0,2}(?: ?[+−×*-] ?[1-9]\d{0,3})?$`)
)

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
