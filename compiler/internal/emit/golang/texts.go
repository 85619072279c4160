package golang

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

const (
	textTablesName  = "textTables"
	bracedTextsName = "bracedTexts"
)

// textSet is the text with braces that a package can meet, and the tables that it rolls on.
type textSet struct {
	parts     map[string][]model.Part
	positions map[string]int // in bracedTexts, from 1
	braces    map[*model.Column]bool
	strips    []*model.Strip
	stripAt   map[*model.Strip]int  // in textTables, from 1
	targets   map[*model.Table]bool // those that the strips are of
	isNeeded  bool                  // some procedure expands text, though there may be none
}

func textsOf(book *model.Book) textSet {
	s := textSet{parts: map[string][]model.Part{}, positions: map[string]int{}, braces: map[*model.Column]bool{},
		stripAt: map[*model.Strip]int{}, targets: map[*model.Table]bool{}}
	eachConstant(book, func(v model.Value, column *model.Column) {
		if v.Parts() == nil {
			return
		}
		s.parts[v.S], s.braces[column] = v.Parts(), true
		model.WalkParts(v.Parts(), func(part model.Part) {
			if part.Strip != nil && s.stripAt[part.Strip] == 0 {
				s.strips = append(s.strips, part.Strip)
				s.stripAt[part.Strip], s.targets[part.Strip.Table] = len(s.strips), true
			}
		})
	})
	for i, text := range slices.Sorted(maps.Keys(s.parts)) {
		s.positions[text] = i + 1
	}
	return s
}

// eachConstant visits every single value that a book spells out, with its column if it is in a cell.
func eachConstant(book *model.Book, visit func(model.Value, *model.Column)) {
	var each func(model.Value, *model.Column)
	each = func(v model.Value, column *model.Column) {
		visit(v, column)
		for _, item := range v.Items() {
			each(item, column)
		}
	}
	for _, t := range book.Tables {
		for _, row := range t.Rows {
			for i, cell := range row.Cells {
				each(cell.Value, t.ColumnOf(i))
			}
		}
	}
	for _, named := range book.Values {
		each(named.Value, nil)
	}
	for _, entry := range book.Entries {
		p, ok := entry.(*model.Procedure)
		if !ok {
			continue
		}
		for _, input := range p.Inputs {
			if input.Default != nil {
				each(*input.Default, nil)
			}
		}
		p.Walk(func(e model.Expr) {
			if c, ok := e.(*model.Const); ok {
				each(c.Value, nil)
			}
		})
	}
}

// expands reports whether a table has an Expand… function.
func (s *textSet) expands(t *model.Table) bool {
	return t.CanRoll() && slices.ContainsFunc(t.Columns, func(column *model.Column) bool { return s.braces[column] })
}

// bracedAt writes the position of a cell's text in bracedTexts, or 0.
func (s *textSet) bracedAt(cell model.Cell) string {
	if cell.Value.Parts() == nil {
		return "0"
	}
	return strconv.Itoa(s.positions[cell.Value.S])
}

// textSources declares bracedTexts and textTables. They refer to each other by position, as pointers could make an initialization cycle.
func (g *generator) textSources() []string {
	if len(g.texts.parts) == 0 && !g.texts.isNeeded {
		return nil
	}
	var texts, tables source
	texts.printf("\nvar %s = [...]bracedText{\n{},\n", bracedTextsName)
	for i, text := range slices.Sorted(maps.Keys(g.texts.parts)) {
		texts.printf("%d: {%q, %s},\n", i+1, text, g.partsText(g.texts.parts[text]))
	}
	texts.printf("}\n")
	tables.printf("\nvar %s = [...]textTable{\n{},\n", textTablesName)
	for i, strip := range g.texts.strips {
		tables.printf("%d: {%s\n", i+1, remarks(strip.Table.ID+prefixed(".", strip.Name.ID)))
		g.writeStrip(&tables, strip)
		tables.printf("},\n")
	}
	tables.printf("}\n")
	return []string{texts.String(), tables.String(), execute("expand_text.tmpl", g.names.yielded)}
}

func (g *generator) partsText(parts []model.Part) string {
	texts := make([]string, len(parts))
	for i, part := range parts {
		var fields []string
		if part.Dice != nil {
			fields = append(fields, "dice: "+g.diceLiteral(part.Dice))
		}
		if part.Strip != nil {
			fields = append(fields, "table: "+strconv.Itoa(g.texts.stripAt[part.Strip]))
		}
		if part.Distinct {
			fields = append(fields, "distinct: true")
		}
		if part.Chance != nil {
			fields = append(fields, fmt.Sprintf("chance: [2]int{%d, %d}, then: %s", part.Chance.N, part.Chance.D, g.partsText(part.Then)))
		}
		if fields == nil {
			fields = append(fields, "text: "+strconv.Quote(part.Literal))
		}
		texts[i] = "{" + strings.Join(fields, ", ") + "}"
	}
	return "[]textPart{" + strings.Join(texts, ", ") + "}"
}

func (g *generator) writeStrip(out *source, strip *model.Strip) {
	t, f, keys := strip.Table, g.newFunction(nil), len(strip.Places)
	total := search{key: variable("total", model.Int).within(g.diceOf(strip.Axis.Dice).Value)}
	isWholeColumn := strip.Axis == t.Key && t.Outer == nil
	var at *value
	if isWholeColumn {
		at = f.position(g.indexOf(t, t.Key), total, nil)
	} else {
		at = f.searchLevel(levelOf(t, strip.Axis, model.IndexOf(strip.Axis).Rows), nil, total, nil)
	}
	out.printf("dice: %s,\nfind: func(total int) int { return int(%s) },\n", g.diceLiteral(strip.Axis.Dice), at)
	out.printf("cell: func(row int) string { return ")
	if isWholeColumn && t.Across == nil && strip.Column.Type.Kind == model.Text {
		out.WriteString(g.cellValueText(t, strip.Places[0].Cell, g.names.tables[t].data+"[row]"))
	} else {
		out.printf("[]string{")
		writeWrapped(out, "", keys, 5, func(key int) string { return strconv.Quote(strip.Cell(key).Value.InText(strip.Column.Type)) })
		out.printf("[row]")
	}
	out.printf(" },\n")
	if g.texts.braces[strip.Column] {
		out.printf("braced: []int32{")
		writeWrapped(out, "", keys, 20, func(key int) string { return g.texts.bracedAt(strip.Cell(key)) })
		out.printf(",\n")
	}
	if strip.Weights != nil {
		out.printf("weights: []int{")
		writeWrapped(out, "", keys, 20, func(key int) string { return strconv.FormatInt(strip.Weights[key], 10) })
		out.printf(",\n")
	}
}
