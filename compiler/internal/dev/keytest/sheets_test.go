package keytest

const (
	notes     = `[note.a]; text = "A."; [note.b]; text = "B."; `
	panelled  = notes + `[sheet.it]; panels = [{ title = "Left", items = ["a"] }]`
	chaptered = notes + `[sheet.it]; chapters = [{ title = "One", items = ["a"] }]`
	spells    = `[table.spell]; entries = ["Sleep"]; [table.curse]; entries = ["Boils"]; `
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
		{set: `max_font = 10`},
		{set: `logo = "a.png"`},
		{set: `cover = true`},
		{set: `booklet = true`},
		{set: `assumed = "marks"`},
		{set: `cards = "spell"`, book: spells + `[sheet.it]`},
		{set: `chapters = [{ title = "One", items = ["a"] }, { items = ["b"] }]`, book: chaptered, patch: `add_chapters = [{ items = ["b"] }]`},
	}},
	{path: "sheet.cards", book: spells + `[sheet.it]; cards = { from = "spell" }`, patch: "cards = { %s }", keys: []key{
		{set: `from = "curse"`},
		{set: `size = "3x5in"`},
	}},
	{path: "sheet.panels", book: panelled, keys: []key{
		{set: `title = "Right"`, patch: `change = { left = { %s } }`},
		{set: `accent = "green"`, patch: `change = { left = { %s } }`},
		{set: `items = ["a", "b"]`, patch: `add = ["b"]`},
	}},
	{path: "sheet.font", book: notes + `[sheet.it]; font = { regular = "a.ttf" }`, patch: `font = { regular = "a.ttf", %s }`, keys: []key{
		{set: `regular = "b.ttf"`, patch: `font = "b.ttf"`},
		{set: `bold = "b.ttf"`},
		{set: `italic = "b.ttf"`},
		{set: `bold_italic = "b.ttf"`},
		{set: `family = "Serif"`},
	}},
}
