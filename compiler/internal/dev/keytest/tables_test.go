package keytest

const (
	rolledTable = `[table.it]; roll = "d2"; modifier = { min = 0 }; rows = [["1 or less", "Rain"], ["2+", "Sun"]]`
	namedTable  = `[table.it]; key = { name = "Armor" }; columns = [{ name = "AC" }]; rows = [["Plate", 2], ["Mail", 4]]`
	bandedTable = `[table.it]; key = { name = "Feet", type = "int" }; rows = [[1, "Near"], [2, "Far"]]`
	listTable   = `[table.it]; entries = [{ text = "Rain" }, "Sun"]`
	matrixTable = `[table.it]; key = "Guard"; across = { name = "Feet", type = "int" }; cell = { name = "Harm" }; columns = [1, 2]; rows = [["High", 3, 4]]`

	onlyByReplace = "house rules redefine the item for this"
)

// quantityKeys are those of anything that holds numbers, here from 1 to 4.
var quantityKeys = []key{{set: `id = "other"`}, {set: `min = 1`}, {set: `max = 4`}, {set: `unit = "ft"`}, {set: `signed = true`}}

func tablePlaces() []place {
	axisKeys := append([]key{
		{set: `name = "Yards"`},
		{set: `type = "fraction"`, given: `thresholds = true`},
		{set: `min = 1`}, {set: `max = 2`},
		{set: `thresholds = true`},
		{set: `align = "right"`},
		{set: `roll = "d2"`},
		{set: `modifier = { max = 1 }`, given: `roll = "d1"`},
	}, quantityKeys[0], quantityKeys[3], quantityKeys[4])
	cellKeys := append([]key{{set: `type = "fraction"`}, {set: `optional = true`}, {set: `many = true`}, {set: `align = "center"`}}, quantityKeys...)
	return []place{
		{path: "table", book: namedTable, patch: "%s", keys: []key{
			{set: `roll = "d4"`, book: rolledTable},
			{set: `modifier = { max = 2 }`, book: rolledTable},
			{set: `key = { name = "Harness" }`, noPatch: onlyByReplace},
			{set: `across = { name = "Yards", type = "int" }`, book: matrixTable, noPatch: onlyByReplace},
			{set: `cell = { name = "Hurt" }`, book: matrixTable},
			{set: `formula = "a - b"`, book: `[table.it]; key = { name = "A", type = "int", min = 1, max = 2 }; across = { name = "B", type = "int", min = 1, max = 2 }; formula = "a + b"`},
			{set: `columns = ["AC", { name = "Cost", default = 0 }]`, patch: `add_columns = [{ name = "Cost", default = 0, after = "AC" }]`},
			{set: `columns = [{ name = "Cost", default = 0 }]`, given: `columns = [{ name = "AC", default = 0 }]; rows = [["Plate"]]`, patch: `remove_columns = "AC"; add_columns = [{ name = "Cost", default = 0 }]`},
			{set: `columns = ["AC", { name = "Twin", default = 0 }]`, given: `columns = [{ name = "AC" }]; rows = [["Plate", 0]]`, patch: `add_columns = [{ name = "Twin", like = "AC" }]`},
			{set: `rows = [["Plate", 3], ["Hide", 8]]`, patch: `remove = "Mail"; add = { Hide = 8 }; change = { Plate = 3 }`},
			{set: `notes = ["Metal rusts."]`},
			{set: `entries = ["Rain", "Sun", "Fog"]`, book: listTable, patch: `add = ["Fog"]`},
		}},
		{path: "table.modifier", book: rolledTable, patch: "modifier = { %s }", keys: []key{{set: `min = -1`}, {set: `max = 1`}}},
		{path: "table.key", book: bandedTable, noPatch: onlyByReplace, keys: axisKeys},
		{path: "table.across", book: matrixTable, noPatch: onlyByReplace, keys: axisKeys},
		{path: "table.cell", book: matrixTable, patch: "cell = { %s }", keys: append([]key{
			{set: `name = "Hurt"`},
			{set: `default = 0`, given: `optional = true`},
		}, cellKeys...)},
		{path: "table.columns", book: namedTable, patch: "change_columns = { ac = { %s } }", keys: append([]key{
			{set: `group = "Defence"`},
			{set: `name = "Class"`, given: `id = "ac"`},
			{set: `default = 0`, given: `optional = true`},
			{set: `formula = "2"`, book: `[table.it]; roll = "d2"; columns = [{ name = "AC", formula = "1" }]`},
		}, cellKeys...)},
		{path: "table.entries", book: listTable, patch: "change = { Rain = { %s } }", keys: []key{{set: `text = "Hail"`}, {set: `weight = 3`}}},
	}
}
