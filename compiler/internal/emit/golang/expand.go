package golang

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

const textTablesName = "textTables"

// textSet is the tables that expanding text can reach.
type textSet struct {
	braces   map[*model.Column]bool // in tables that can be rolled
	targets  map[*model.Table]bool  // named in braces
	involved map[*model.Table]bool  // targets, and tables with braces
}

func textsOf(book *model.Book) textSet {
	s := textSet{map[*model.Column]bool{}, map[*model.Table]bool{}, map[*model.Table]bool{}}
	for _, t := range book.Tables {
		if !t.CanRoll() {
			continue
		}
		for _, row := range t.Rows {
			for i, cell := range row.Cells {
				s.note(t, t.ColumnOf(i), cell.Value.Parts())
			}
		}
	}
	return s
}

func (s *textSet) note(t *model.Table, column *model.Column, parts []model.Part) {
	if parts != nil {
		s.braces[column], s.involved[t] = true, true
	}
	for _, part := range parts {
		if target, ok := part.Target.(*model.Table); ok {
			s.targets[target], s.involved[target] = true, true
		}
	}
}

// expands reports whether a table has an Expand… function.
func (s *textSet) expands(t *model.Table) bool {
	for _, column := range t.Columns {
		if s.braces[column] {
			return true
		}
	}
	return false
}

func (g *generator) writeExpand(out *source, t *model.Table) {
	named := g.names.tables[t]
	for i, column := range t.Columns {
		if g.texts.braces[column] {
			g.writeParts(out, t, i)
		}
	}
	out.printf("\n%sfunc %s(r Roller) (%s, error) {\n", docComment(named.expand+" rolls on "+theTable(t)+", and then what the text has in braces."), named.expand, g.resultType(t))
	out.printf("x := newExpansion(r)\nat := x.rollRow(%s)\n", named.axes[0].text)
	result, index := "row", "[at]"
	if t.Across != nil {
		result, index = "cell", "[at][across]"
		out.printf("across := x.rollRow(%s)\n", named.axes[1].text)
	}
	out.printf("%s := %s%s\n", result, named.data, index)
	for i, column := range t.Columns {
		if g.texts.braces[column] {
			out.printf("x.expandCell(&%s, %s%s)\n", g.cellValueText(t, i, result), named.parts[i], index)
		}
	}
	out.printf("if err := x.source.blame(x.err); err != nil {\nreturn %s, err\n}\nreturn %s, nil\n}\n", g.zeroResult(t), result)
}

// cellValueText reads the value of a cell, given the text of its row, or in a matrix of the cell itself.
func (g *generator) cellValueText(t *model.Table, column int, text string) string {
	if t.Across == nil {
		text += "." + g.names.tables[t].fields[column]
	}
	if t.Columns[column].Optional {
		text += ".Value"
	}
	return text
}

// writeParts declares the parts of a column's cells, in an array shaped like the table's.
func (g *generator) writeParts(out *source, t *model.Table, column int) {
	shape := fmt.Sprintf("[%d]", len(t.Rows))
	if t.Across != nil {
		shape += fmt.Sprintf("[%d]", len(t.Across.Keys))
	}
	out.printf("\nvar %s = %s[]textPart{\n", g.names.tables[t].parts[column], shape)
	for at, row := range t.Rows {
		var cells []string
		for i, cell := range cellsIn(t, row, column) {
			if parts := cell.Value.Parts(); parts != nil && t.Across != nil {
				cells = append(cells, strconv.Itoa(i)+": {"+g.partsText(parts)+"}")
			} else if parts != nil {
				cells = append(cells, g.partsText(parts))
			}
		}
		if cells != nil {
			out.printf("%d: {%s},\n", at, strings.Join(cells, ", "))
		}
	}
	out.printf("}\n")
}

func (g *generator) partsText(parts []model.Part) string {
	texts := make([]string, len(parts))
	for i, part := range parts {
		var fields []string
		if part.Dice != nil {
			fields = append(fields, "dice: "+g.diceLiteral(part.Dice))
		}
		if target, ok := part.Target.(*model.Table); ok {
			fields = append(fields, "table: "+g.names.tables[target].axes[0].text)
		}
		if part.Distinct {
			fields = append(fields, "distinct: true")
		}
		if fields == nil {
			fields = append(fields, "text: "+strconv.Quote(part.Literal))
		}
		texts[i] = "{" + strings.Join(fields, ", ") + "}"
	}
	return strings.Join(texts, ", ")
}

// textSource declares textTables. Text refers to a table by position, as a pointer could make an initialization cycle.
func (g *generator) textSource() string {
	var positions, entries source
	start := " = iota + 1"
	for _, t := range g.book.Tables {
		if !g.texts.involved[t] {
			continue
		}
		for side := range t.Axes() {
			name := g.names.tables[t].axes[side].text
			positions.printf("%s%s\n", name, start)
			start = ""
			entries.printf("%s: {\n", name)
			g.writeTextTable(&entries, t, side)
			entries.printf("},\n")
		}
	}
	return fmt.Sprintf("\n// The positions in %s.\nconst (\n%s)\n\nvar %[1]s = [...]textTable{\n%[3]s}\n", textTablesName, &positions, &entries)
}

func (g *generator) writeTextTable(out *source, t *model.Table, side int) {
	x, named := g.indexOf(t, side), g.names.tables[t]
	dice := g.diceOf(x.Dice)
	at := g.newFunction(nil).position(x, search{key: variable("total", model.Int).within(dice.Value)}, nil).text
	if x.method == byArray {
		at = "int(" + at + ")"
	}
	out.printf("dice: %s,\nfind: func(total int) int { return %s },\n", g.diceLiteral(x.Dice), at)
	if !g.texts.targets[t] {
		return
	}
	out.printf("first: func(row int) string {\n%s},\n", g.firstCellText(t))
	if named.parts[0] != "" {
		out.printf("parts: %s[:],\n", named.parts[0])
	}
	if t.Weights != nil {
		out.printf("weights: []int{")
		writeWrapped(out, len(t.Weights), 20, func(i int) string { return strconv.FormatInt(t.Weights[i], 10) })
		out.WriteString(",\n")
	}
}

// firstCellText writes the statements that return a row's first cell as text.
func (g *generator) firstCellText(t *model.Table) string {
	column, row := t.Columns[0], g.names.tables[t].data+"[row]"
	text := g.cellValueText(t, 0, row)
	if column.Type.Kind == model.Text {
		return "return " + text + "\n"
	}
	var check string
	if column.Optional {
		check = "if !" + strings.TrimSuffix(text, "Value") + "Valid {\nreturn \"\"\n}\n"
	}
	return check + "return fmt.Sprint(" + text + ")\n"
}

// cellsIn returns the cells of a row that a column describes.
func cellsIn(t *model.Table, row model.Row, column int) []model.Cell {
	if t.Across != nil {
		return row.Cells
	}
	return row.Cells[column : column+1]
}
