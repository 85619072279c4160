package keytest

const notARule = "it names or credits the rulebook, and house rules always differ from their base in that"

var rulebookPlaces = []place{
	{path: "rulebook", book: `[rulebook]; [note.it]; text = "Be kind."`, patch: "%s", keys: []key{
		{set: `format = 1`, noRead: "there is one format, and the loader refuses any other"},
		{set: `extends = "builtin:arcade"`, noPatch: "it is what makes a rulebook house rules"},
		{set: `name = "other"`, noDiff: notARule},
		{set: `title = "Other"`, noDiff: notARule},
		{set: `source = "A. Writer"`, noDiff: notARule},
		{set: `license = "CC0"`, noDiff: notARule},
		{set: `language = "de"`, noDiff: notARule},
		{set: `words = { yes = "Aye" }`, noDiff: notARule},
		{set: `font = "a.ttf"`, book: `[rulebook]; [sheet.it]`},
	}},
	{path: "values", book: `[values.it]; value = 3; [note.rule]; text = "Add {= it}."`, noPatch: "house rules set a value with their own [values]", keys: []key{
		{set: `value = 4`}, {set: `type = "fraction"`}, {set: `unit = "ft"`}, {set: `signed = true`},
	}},
	{path: "note", book: `[note.it]; text = "Be kind."`, patch: "%s", keys: []key{
		{set: `from = "a.md"`, book: `[note.it]; title = "It"`},
	}},
	{path: "enum", book: moods, patch: "%s", keys: []key{
		{set: `values = ["Low", "Fair"]`, patch: `remove = "High"; add = ["Fair"]; after = "Low"`},
	}},
	{path: "enum.values", book: moods, patch: "change = { low = { %s } }", keys: []key{
		{set: `name = "Glum"`, given: `id = "low"`},
		{set: `id = "glum"`},
		{set: `color = "red"`},
		{set: `colour = "red"`},
	}},
}

const moods = `[enum.it]; values = [{ name = "Low" }, "High"]`

// itemKeys are tried on every kind of item.
var itemKeys = []key{
	{set: `title = "Other"`, patch: "%s"},
	{set: `text = "Other words."`, patch: "%s"},
	{set: `image = "a.png"`, patch: "%s"},
	{set: `assumed = ["So we play it."]`, patch: "%s"},
	{set: `allow = ["unreachable"]`, patch: "%s", noDiff: "it silences a warning, and changes no rule"},
	{set: `gives_way = true`, noPatch: "it says how the item stands to house rules", noDiff: "it changes no rule"},
	{set: `replace = true`, noRead: "it only permits an id that the base has; the tests of house rules cover it"},
}
