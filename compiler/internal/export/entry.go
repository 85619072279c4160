package export

import (
	"encoding/json"

	"github.com/tablec/tablec/compiler/internal/model"
)

// Entry returns one item, in the shape that it has in JSON.
func Entry(entry model.Entry) []byte {
	switch entry := entry.(type) {
	case *model.Enum:
		return compact(enumJSON(entry))
	case *model.Table:
		return compact(newScales().tableJSON(entry))
	case *model.Procedure:
		return compact(procedureJSON(entry))
	case *model.Check:
		return compact(jsonCheck{itemJSON(&entry.Item), entry.Assert})
	case *model.Sheet:
		return compact(sheetJSON(entry))
	}
	return compact(itemJSON(entry.Head()))
}

func compact[Item jsonEnum | jsonTable | jsonProcedure | jsonCheck | jsonSheet | jsonItem](item Item) []byte {
	data, _ := json.Marshal(item) // these types always encode
	return append(data, '\n')
}
