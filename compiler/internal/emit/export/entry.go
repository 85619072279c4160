package export

import (
	"github.com/tablec/tablec/compiler/internal/base/jsontext"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
)

// Entry returns one item, in the shape that it has in JSON.
func Entry(entry model.Entry) []byte {
	switch entry := entry.(type) {
	case *model.Enum:
		return jsontext.Indented(enumJSON(entry))
	case *model.Table:
		return jsontext.Indented(newDiceOdds().tableJSON(entry))
	case *model.Procedure:
		if entry.IsRecord {
			return jsontext.Indented(recordJSON(entry))
		}
		return jsontext.Indented(procedureJSON(entry))
	case *model.Check:
		return jsontext.Indented(checkJSON(entry))
	case *model.Sheet:
		return jsontext.Indented(sheetJSON(entry))
	}
	return jsontext.Indented(itemJSON(entry.Head()))
}

// NamedValues returns some of a rulebook's values, in the shape that they have in JSON.
func NamedValues(values []*model.NamedValue) []byte {
	return jsontext.Indented(map[string][]jsonValue{"values": slice.Map(values, valueJSON)})
}
