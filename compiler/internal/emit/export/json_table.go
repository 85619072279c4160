package export

import (
	"encoding/json"
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
)

type jsonTable struct {
	jsonItem
	Outer   []jsonAxis   `json:"outer,omitempty"`
	Key     jsonAxis     `json:"key"`
	Across  *jsonAxis    `json:"across,omitempty"`
	Columns []jsonColumn `json:"columns"`
	Rows    []jsonRow    `json:"rows"`
	Notes   []jsonNote   `json:"notes,omitempty"`
}

type jsonNote struct {
	Mark string `json:"mark,omitempty"`
	Text string `json:"text"`
}

// jsonHead is how a column is set.
type jsonHead struct {
	Group string      `json:"group,omitempty"`
	Align model.Align `json:"align,omitempty"`
	Marks []string    `json:"marks,omitempty"`
}

type jsonAxis struct {
	Kind string `json:"kind"`
	jsonName
	jsonType
	Unit      string    `json:"unit,omitempty"`
	Dice      string    `json:"dice,omitempty"`
	OpenBelow bool      `json:"open_below,omitempty"`
	Keys      []jsonKey `json:"keys,omitempty"` // only across; a row has its own
}

type jsonKey struct {
	Key    json.RawMessage `json:"key,omitempty"`
	Ranges []jsonRange     `json:"ranges,omitempty"`
	P      string          `json:"p,omitempty"`
	jsonHead
}

// jsonRange has null at an open end.
type jsonRange struct {
	Min *int64 `json:"min"`
	Max *int64 `json:"max"`
}

type jsonColumn struct {
	jsonName
	jsonType
	Unit     string `json:"unit,omitempty"`
	Signed   bool   `json:"signed,omitempty"`
	Optional bool   `json:"optional,omitempty"`
	Formula  string `json:"formula,omitempty"`
	jsonHead
}

type jsonRow struct {
	Headings []string  `json:"headings,omitempty"`
	Outer    []jsonKey `json:"outer,omitempty"`
	jsonKey
	Cells     json.RawMessage `json:"cells"`
	CellMarks [][]string      `json:"cell_marks,omitempty"`
}

func (d *diceOdds) tableJSON(table *model.Table) jsonTable {
	out := jsonTable{jsonItem: itemJSON(&table.Item), Key: axisJSON(table.Key), Columns: slice.Map(table.Columns, columnJSON)}
	if table.Across != nil {
		across := axisJSON(table.Across)
		across.Keys = d.keysJSON(table.Across)
		out.Across = &across
	}
	for i, head := range table.Heads {
		written := jsonHead{head.Group, head.Align, marksJSON(table, head.Marks)}
		if table.Across != nil {
			out.Across.Keys[i].jsonHead = written
		} else {
			out.Columns[i].jsonHead = written
		}
	}
	out.Outer = slice.Map(table.Outer, axisJSON)
	out.Notes = slice.Map(table.Notes, func(note model.Footnote) jsonNote { return jsonNote{note.Mark, note.Text.Source} })
	out.Rows = make([]jsonRow, len(table.Rows))
	for _, heading := range table.Headings {
		row := &out.Rows[min(heading.Before, len(out.Rows)-1)]
		row.Headings = append(row.Headings, heading.Text)
	}
	eachRow(table, d.keysJSON, func(i int, keys []jsonKey) {
		row := &out.Rows[i]
		row.Outer, row.jsonKey, row.Cells = slices.Clone(keys[:len(keys)-1]), keys[len(keys)-1], cellsJSON(table, i)
		row.Marks = marksJSON(table, table.Key.Keys[i].Marks)
		for level, axis := range table.Outer {
			row.Outer[level].Marks = marksJSON(table, axis.Keys[i].Marks)
		}
		if cells := table.Rows[i].Cells; slices.ContainsFunc(cells, func(cell model.Cell) bool { return cell.Marks != 0 }) {
			row.CellMarks = slice.Map(cells, func(cell model.Cell) []string { return marksJSON(table, cell.Marks) })
		}
	})
	return out
}

func marksJSON(table *model.Table, marks model.Marks) []string {
	names := []string{}
	for note := range marks.All() {
		names = append(names, table.Notes[note].Mark)
	}
	return names
}

// cellsJSON returns a row as an object by column, or the row of a matrix as a list in the order of the keys across.
func cellsJSON(table *model.Table, row int) json.RawMessage {
	if table.Across == nil {
		return Value(model.Value{Kind: model.RowKind, N: int64(row)}, model.Type{Kind: model.RowKind, Table: table})
	}
	cells := slice.Map(table.Rows[row].Cells, func(cell model.Cell) model.Value { return cell.Value })
	return Value(model.ListValue(cells), model.ListOf(table.Columns[0].Type))
}

func columnJSON(column *model.Column) jsonColumn {
	return jsonColumn{nameJSON(column.Name), typeJSON(column.Type), column.Unit, column.Signed, column.Optional, column.Formula, jsonHead{}}
}

func axisJSON(axis *model.Axis) jsonAxis {
	kinds := [...]string{model.Rolled: "roll", model.Bands: "bands", model.Thresholds: "thresholds", model.Named: "names", model.Typed: "values", model.Plain: "none"}
	out := jsonAxis{Kind: kinds[axis.Kind], jsonName: nameJSON(axis.Name), jsonType: typeJSON(axis.Type), Unit: axis.Unit, OpenBelow: axis.OpenBelow}
	if axis.Kind == model.Rolled {
		out.Dice = axis.Dice.Text
	}
	return out
}

func (d *diceOdds) keysJSON(axis *model.Axis) []jsonKey {
	keys := make([]jsonKey, len(axis.Keys))
	for i, key := range axis.Keys {
		keys[i].Ranges = slice.Map(rangesOf(axis, i), rangeJSON)
		if key.Ranges == nil && axis.Kind != model.Plain {
			keys[i].Key = Value(key.Value, axis.Type)
		}
	}
	if axis.Kind != model.Rolled {
		return keys
	}
	// Dice whose odds are past the budget go without; the rows and the dice still say it all.
	if weights, total, err := d.KeyWeights(axis); err == nil {
		for i, weight := range weights {
			keys[i].P = new(big.Rat).SetFrac(weight, total).RatString()
		}
	}
	return keys
}

func rangeJSON(r model.Range) (out jsonRange) {
	if r.Low != model.NoLow {
		out.Min = &r.Low
	}
	if r.High != model.NoHigh {
		out.Max = &r.High
	}
	return out
}
