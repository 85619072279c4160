package export

import (
	"encoding/json"
	"math/big"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
)

type jsonTable struct {
	jsonItem
	Key     jsonAxis     `json:"key"`
	Across  *jsonAxis    `json:"across,omitempty"`
	Columns []jsonColumn `json:"columns"`
	Rows    []jsonRow    `json:"rows"`
}

type jsonAxis struct {
	Kind string `json:"kind"`
	jsonName
	jsonType
	Unit string    `json:"unit,omitempty"`
	Dice string    `json:"dice,omitempty"`
	Keys []jsonKey `json:"keys,omitempty"` // only across; a row has its own
}

type jsonKey struct {
	Key    json.RawMessage `json:"key,omitempty"`
	Ranges []jsonRange     `json:"ranges,omitempty"`
	P      string          `json:"p,omitempty"`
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
}

type jsonRow struct {
	jsonKey
	Cells json.RawMessage `json:"cells"`
}

func (d *diceOdds) tableJSON(table *model.Table) jsonTable {
	out := jsonTable{jsonItem: itemJSON(&table.Item), Key: axisJSON(table.Key), Columns: slice.Map(table.Columns, columnJSON)}
	if table.Across != nil {
		across := axisJSON(table.Across)
		across.Keys = d.keysJSON(table.Across)
		out.Across = &across
	}
	out.Rows = make([]jsonRow, len(table.Rows))
	for i, key := range d.keysJSON(table.Key) {
		out.Rows[i] = jsonRow{key, cellsJSON(table, i)}
	}
	return out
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
	return jsonColumn{nameJSON(column.Name), typeJSON(column.Type), column.Unit, column.Signed, column.Optional, column.Formula}
}

func axisJSON(axis *model.Axis) jsonAxis {
	kinds := [...]string{model.Rolled: "roll", model.Bands: "bands", model.Thresholds: "thresholds", model.Named: "names", model.Typed: "values"}
	out := jsonAxis{Kind: kinds[axis.Kind], jsonName: nameJSON(axis.Name), jsonType: typeJSON(axis.Type), Unit: axis.Unit}
	if axis.Kind == model.Rolled {
		out.Dice = axis.Dice.Text
	}
	return out
}

func (d *diceOdds) keysJSON(axis *model.Axis) []jsonKey {
	keys := make([]jsonKey, len(axis.Keys))
	for i, key := range axis.Keys {
		keys[i].Ranges = slice.Map(rangesOf(axis, i), rangeJSON)
		if key.Ranges == nil {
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
