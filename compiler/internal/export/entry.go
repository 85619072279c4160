package export

import "github.com/tablec/tablec/compiler/internal/model"

// Entry returns one item, in the shape that it has in JSON.
func Entry(entry model.Entry) []byte {
	switch entry := entry.(type) {
	case *model.Enum:
		return indented(enumJSON(entry))
	case *model.Table:
		return indented(newScales().tableJSON(entry))
	case *model.Procedure:
		return indented(procedureJSON(entry))
	case *model.Check:
		return indented(jsonCheck{itemJSON(&entry.Item), entry.Assert})
	case *model.Sheet:
		return indented(sheetJSON(entry))
	}
	return indented(itemJSON(entry.Head()))
}
