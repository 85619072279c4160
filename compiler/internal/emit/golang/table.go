package golang

import (
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

// tableSources returns the declarations of each table, laid out.
func (g *generator) tableSources() (sources []string) {
	for _, t := range g.book.Tables {
		var out source
		out.Grow(4 << 10)
		if t.Across == nil {
			out.write(gofmt(g.rowType(t)))
		}
		g.writeData(&out, t)
		g.writeIndex(&out, g.indexOf(t, t.Key))
		if t.Across != nil {
			g.writeIndex(&out, g.indexOf(t, t.Across))
		}
		g.writeLookup(&out, t)
		g.writeRolls(&out, t)
		g.writeList(&out, t)
		if g.texts.expands(t) {
			var expand source
			g.writeExpand(&expand, t)
			out.write(gofmt(expand.String()))
		}
		sources = append(sources, strings.Clone(out.String())) // without the spare room
	}
	return sources
}

func (g *generator) rowType(t *model.Table) string {
	var out source
	named := g.names.tables[t]
	out.printf("\n%stype %s struct {\n", itemDoc(named.row+" is a row of "+theTable(t), &t.Item), named.row)
	for i, column := range t.Columns {
		out.printf("%s %s%s%s\n", named.fields[i], g.cellType(column), g.jsonTag(column.ID),
			remarks(unlessEvident(column.Label, named.fields[i]), prefixed("in ", column.Unit), column.Formula))
	}
	return out.String() + "}"
}

// unlessEvident returns a label, or "" if the Go name says as much.
func unlessEvident(label, name string) string {
	if strings.EqualFold(strings.Join(wordsOf(label), ""), name) {
		return ""
	}
	return label
}

func (g *generator) writeData(out *source, t *model.Table) {
	name, down := g.names.tables[t].data, g.indexOf(t, t.Key)
	var across []slot
	if t.Across == nil {
		out.printf("\nvar %s = [...]%s{\n", name, g.resultType(t))
	} else {
		across = g.indexOf(t, t.Across).slots()
		heads := make([]string, len(across))
		for i, column := range across {
			heads[i] = column.text
		}
		out.printf("\n%svar %s = [...][%d]%s{\n", gofmtDoc(docComment(sentence("Across "+name+": "+strings.Join(heads, " | ")))), name, len(across), g.resultType(t))
	}
	slots := down.slots()
	rows := make([]arrayRow, len(slots))
	for i, row := range slots {
		rows[i].value = "{" + strings.Join(g.cellTexts(t, t.Rows[row.at], across), ", ") + "}"
		if down.method == byValue && t.Key.Type.Kind == model.EnumKind {
			rows[i].key = g.literal(t.Key.Keys[row.at].Value, t.Key.Type)
			continue
		}
		var keys []string
		for _, outer := range t.Outer {
			keys = append(keys, keyText(outer, row.at))
		}
		rows[i].remark = remarks(append(keys, row.text)...)
	}
	writeRows(out, rows)
}

func (g *generator) cellTexts(t *model.Table, row model.Row, across []slot) (texts []string) {
	if t.Across != nil {
		for _, column := range across {
			texts = append(texts, g.cellLiteral(row.Cells[column.at].Value, t.Columns[0], true))
		}
		return texts
	}
	texts = make([]string, 0, len(row.Cells))
	for i, cell := range row.Cells {
		if cell.Value.Kind != model.Empty {
			texts = append(texts, g.names.tables[t].fields[i]+": "+g.cellLiteral(cell.Value, t.Columns[i], false))
		}
	}
	return texts
}

// keyText words a key for a comment.
func keyText(axis *model.Axis, at int) string {
	key := axis.Keys[at]
	if axis.Kind == model.Plain {
		return ""
	}
	if axis.Kind == model.Thresholds && (at > 0 || !axis.OpenBelow) {
		return "from " + key.Value.Plain(axis.Type)
	}
	if axis.Kind == model.Thresholds {
		return "the lowest"
	}
	if !axis.IsNumeric() {
		return key.Value.Plain(axis.Type)
	}
	texts := make([]string, len(key.Ranges))
	for i, r := range key.Ranges {
		texts[i] = rangeText(r)
	}
	return strings.Join(texts, ", ")
}

func rangeText(r model.Range) string {
	low, high := strconv.FormatInt(r.Low, 10), strconv.FormatInt(r.High, 10)
	switch {
	case r.Low == model.NoLow && r.High == model.NoHigh:
		return ""
	case r.Low == model.NoLow:
		return high + " or less"
	case r.High == model.NoHigh:
		return low + " or more"
	case r.Low == r.High:
		return low
	}
	return low + " to " + high
}
