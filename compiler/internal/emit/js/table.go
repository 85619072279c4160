package js

import (
	"github.com/tablec/tablec/compiler/internal/model"
)

func (s *serialiser) table(t *model.Table) raw {
	columns := make([]raw, len(t.Columns))
	for i, column := range t.Columns {
		columns[i] = object{}.text("id", column.ID).optional("label", s.columnName(t, i)).
			with("type", s.typ(column.Type)).with("says", s.cellWords(t, i)).end()
	}
	rows := appendArray(nil, len(t.Rows), func(out raw, row int) raw {
		cells := t.Rows[row].Cells
		return appendArray(out, len(cells), func(out raw, i int) raw { return s.appendValue(out, cells[i].Value, t.ColumnOf(i).Type) })
	})
	return object{}.text("id", t.ID).optional("title", s.name(t.Title)).flag("matrix", t.Across != nil).
		with("axes", array(t.Axes(), s.axis)).with("index", s.index(t.Index)).with("columns", tuple(columns...)).with("rows", rows).end()
}

func (s *serialiser) columnName(t *model.Table, at int) string {
	if s.wording == nil || t.Across != nil {
		return ""
	}
	return s.wording.ColumnName(t, at)
}

// cellWords lists the words of a column's cells, or is nil where a page can spell them itself.
func (s *serialiser) cellWords(t *model.Table, at int) raw {
	column := t.Columns[at]
	isPlain := column.Unit == "" && !column.Signed && !column.Grouped && column.Type.Kind != model.Fraction
	if s.wording == nil || isPlain || column.Type.Kind == model.Text {
		return nil
	}
	var cells []model.Cell
	for _, row := range t.Rows {
		if t.Across != nil {
			cells = append(cells, row.Cells...)
		} else {
			cells = append(cells, row.Cells[at])
		}
	}
	return array(cells, func(cell model.Cell) raw { return quote(s.wording.Cell(cell.Value, column)) })
}

func (s *serialiser) axis(a *model.Axis) raw {
	o := object{}.optional("id", a.ID).optional("label", s.name(a.Label)).optional("unit", s.name(a.Unit)).
		with("type", s.typ(a.Type)).number("count", len(a.Keys)).with("dice", s.dicePosition(a.Dice))
	if a.Numbers != nil {
		o = o.with("numbers", s.axis(a.Numbers))
	}
	if a.Kind == model.Rolled || a.Kind == model.Bands {
		return o.with("spans", appendArray(nil, len(a.Spans), func(out raw, i int) raw {
			numbers := [...]int64{a.Spans[i].Low, a.Spans[i].High, int64(a.Spans[i].Index)}
			return appendArray(out, len(numbers), func(out raw, j int) raw { return appendWhole(out, numbers[j]) })
		})).end()
	}
	return o.flag("thresholds", a.Kind == model.Thresholds).flag("openBelow", a.OpenBelow).
		with("keys", array(a.Keys, func(key model.Key) raw { return s.value(key.Value, a.Type) })).end()
}

func (s *serialiser) index(index *model.Index) raw {
	if index == nil {
		return nil
	}
	return object{}.with("axis", s.axis(index.Axis)).with("next", optionalArray(index.Next, s.index)).with("rows", optionalArray(index.Rows, number)).end()
}

func (s *serialiser) strip(strip *model.Strip) raw {
	return object{}.number("table", s.tables.position(strip.Table)).optional("name", s.name(strip.Name.Label)).with("axis", s.axis(strip.Axis)).
		with("places", array(strip.Places, func(p model.Place) raw { return tuple(number(p.Row), number(p.Cell)) })).
		with("weights", optionalArray(strip.Weights, number)).end()
}
