package check

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// inferType takes the type of most of a column's cells, so that the odd one out is the one reported.
func (g *gridCheck) inferType(column writtenColumn) model.Type {
	var counts [tree.Table + 1]int
	var first tree.Kind
	cells := g.filledCells(column)
	for _, cell := range cells {
		kind := cell.Kind
		if g.decl.Marks[cell] != nil && isWhole(cell) { // "12[^a]" could not be written without quotes
			kind = tree.Int
		}
		counts[kind]++
		if first == 0 && cell.IsScalar() {
			first = kind
		}
	}
	numbers := counts[tree.Int] + counts[tree.Float]
	saysNumbers := column.Signed || column.Min != nil || column.Max != nil
	switch {
	case saysNumbers, numbers > 0 && numbers >= counts[tree.Bool]:
		return g.typeBesideNumbers(cells)
	case first == 0 && column.Default != nil && column.Default.Kind == tree.Int:
		return intType
	case first == 0 && column.Default != nil && column.Default.Kind == tree.Bool:
		return boolType
	case counts[tree.Bool] > counts[tree.String], counts[tree.Bool] == counts[tree.String] && first == tree.Bool:
		return boolType
	}
	return textType
}

// filledCells returns the cells of a column that are not blank, with the items of its lists in their place.
func (g *gridCheck) filledCells(column writtenColumn) []*tree.Node {
	cells := make([]*tree.Node, 0, len(g.decl.Rows)*(column.to-column.from))
	for i, row := range g.decl.Rows {
		for at := column.from; at < min(column.to, len(row.Cells)) && !g.misshapen[i]; at++ {
			switch cell := row.Cells[at]; {
			case cell == nil || isBlank(cell):
			case cell.Kind == tree.Array:
				cells = append(cells, cell.Items...)
			default:
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

// holdsLists reports whether a column says that it does, or has a list in two cells or more, or in its only one.
func (g *gridCheck) holdsLists(column writtenColumn) bool {
	lists, others := 0, 0
	for cell := range column.cells(g.decl) {
		if cell.Kind == tree.Array {
			lists++
		} else if !isBlank(cell) {
			others++
		}
	}
	return column.Many || lists > 1 || lists == 1 && others == 0
}

// typeBesideNumbers returns the type of a column that has whole numbers, by what else it has.
func (g *gridCheck) typeBesideNumbers(cells []*tree.Node) model.Type {
	others := slices.DeleteFunc(cells, func(cell *tree.Node) bool {
		return isWhole(cell) || isSlip(cell) || strings.HasPrefix(cell.Text, "{=") || cell.Kind != tree.String && cell.Kind != tree.Float
	})
	all := func(test func(string) bool) bool {
		return !slices.ContainsFunc(others, func(cell *tree.Node) bool { return !test(cell.English()) })
	}
	switch {
	case len(others) == 0, len(others) == 1 && !g.table.Headless && !g.standsTwice(others[0]) && !isPlainlyFraction(others[0]):
		return intType
	case all(isWrittenAsChance):
		return model.Type{Kind: model.Fraction, Chance: true}
	case all(func(text string) bool { _, ok := syntax.ParseFraction(text); return ok }):
		return fractionType
	case all(syntax.IsDice):
		return diceType
	case !all(func(text string) bool { return !syntax.HasBraces(text) }):
		return textType
	}
	return g.mixedType()
}

// standsTwice reports whether another cell of the table has the same word.
func (g *gridCheck) standsTwice(word *tree.Node) bool {
	if g.words == nil {
		g.words = map[string]int{}
		for _, row := range g.decl.Rows {
			for _, cell := range row.Cells[min(1, len(row.Cells)):] {
				if cell != nil && cell.Text != "" {
					g.words[strings.TrimSpace(cell.Text)]++
				}
			}
		}
	}
	return g.words[strings.TrimSpace(word.Text)] > 1
}

// mixedType returns the type that the table's mixed columns share.
func (g *gridCheck) mixedType() model.Type {
	if g.mixed == nil {
		g.mixed, g.mixedWords = &model.Enum{Item: model.Item{ID: g.table.ID}}, map[string]bool{}
	}
	return model.Type{Kind: model.Mixed, Enum: g.mixed}
}

// wholeNumber reads a cell such as 3, "+2" or "1,000".
func wholeNumber(cell *tree.Node) (n int64, grouped, ok bool) {
	if cell.Kind != tree.String {
		return cell.Int, false, cell.Kind == tree.Int
	}
	text := cell.English()
	if n, ok := syntax.ParseInt(text); ok {
		return n, false, true
	}
	n, ok = syntax.ParseGrouped(text)
	return n, ok, ok
}

// declaredWhole is wholeNumber where no fraction can be meant, so that "1,000" is a thousand in any language.
func declaredWhole(cell *tree.Node) (n int64, grouped, ok bool) {
	if n, ok := syntax.ParseGrouped(cell.Text); ok {
		return n, true, true
	}
	return wholeNumber(cell)
}

func isWhole(cell *tree.Node) bool {
	_, _, ok := wholeNumber(cell)
	return ok
}

func hasPlus(number *tree.Node) bool {
	return number.Plus || strings.HasPrefix(strings.TrimSpace(number.Text), "+")
}

// isSlip reports whether a cell is a number that has been mistyped, as "1O" and "1,00" are, or one with the mark of a missing note.
func isSlip(cell *tree.Node) bool {
	if cell.Kind != tree.String || isWhole(cell) {
		return false
	}
	_, isNumber := syntax.ParseInt(strings.ReplaceAll(syntax.AsDigits(cell.Text), ",", ""))
	_, isFraction := syntax.ParseFraction(cell.English())
	return isNumber && !isFraction || decl.HasMark(cell.Text)
}

// isPlainlyFraction reports whether a cell is written as "1/2", "1½" or 0.5 is. 1.5 may be a slip for 15, and "10/20" two numbers.
func isPlainlyFraction(cell *tree.Node) bool {
	text := strings.TrimSpace(cell.English())
	number, isFraction := syntax.ParseFraction(text)
	if !isFraction || number.IsInt() {
		return false
	}
	isBelowOne := number.Num().CmpAbs(number.Denom()) < 0
	isVulgar := strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.No, r) })
	return isVulgar || isBelowOne && (text == number.RatString() || strings.Contains(text, ".") && !strings.Contains(text, "%")) ||
		strings.Contains(text, " ") && strings.Contains(text, "/") && !strings.Contains(text, " /")
}

func isWrittenAsChance(text string) bool {
	p, ok := syntax.ParseFraction(text)
	return ok && isChance(model.RatValue(p)) && !strings.ContainsAny(text, "/:.⁄") && strings.ContainsAny(text, "%n")
}
