package keytest

const (
	notes    = `[note.a]; text = "A."; [note.b]; text = "B."; `
	panelled = notes + `[sheet.it]; panels = [{ title = "Left", items = ["a"] }]`
)

var sheetPlaces = []place{
	{path: "sheet", book: notes + `[sheet.it]; items = ["a"]`, patch: "%s", keys: []key{
		{set: `items = ["a", "b"]`, patch: `add = ["b"]`},
		{set: `panels = [{ title = "Left", items = ["a"] }, { items = ["b"] }]`, book: panelled, patch: `add_panels = [{ items = ["b"] }]`},
		{set: `paper = "a4"`},
		{set: `orientation = "landscape"`},
		{set: `margin = "1in"`},
		{set: `crop_marks = true`},
		{set: `min_font = 9`},
		{set: `pages = 2`},
		{set: `accent = "green"`},
		{set: `theme = "ink"`},
		{set: `odds = true`},
		{set: `font = "a.ttf"`},
	}},
	{path: "sheet.panels", book: panelled, noPatch: onlyByReplace, keys: []key{
		{set: `title = "Right"`},
		{set: `items = ["a", "b"]`, patch: `add = ["b"]`},
	}},
	{path: "sheet.font", book: notes + `[sheet.it]; font = { regular = "a.ttf" }`, patch: `font = { regular = "a.ttf", %s }`, keys: []key{
		{set: `regular = "b.ttf"`, patch: `font = "b.ttf"`},
		{set: `bold = "b.ttf"`},
		{set: `italic = "b.ttf"`},
		{set: `bold_italic = "b.ttf"`},
	}},
}
