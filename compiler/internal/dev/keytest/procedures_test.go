package keytest

const (
	morale = `[procedure.it]; inputs = [{ name = "Bonus", type = "int" }]; steps = [{ id = "score", value = "2d6" }, ["passed", "d6 >= 4"]]`
	bout   = `[procedure.it]; steps = [{ id = "rounds", times = 3, repeat = [["hits", "d6"]] }]`
	claim  = `[check.it]; for = [{ name = "N", type = "int", min = 1, max = 2 }]; assert = "1 < 2"`
)

func procedurePlaces() []place {
	return []place{
		{path: "procedure", book: morale, patch: "%s", keys: []key{
			{set: `inputs = [{ name = "Bonus", type = "int" }, { name = "Led", default = false }]`, patch: `add_inputs = [{ name = "Led", default = false, after = "bonus" }]`},
			{set: `steps = [["score", "2d6"], ["luck", "d4"], ["passed", "d6 >= 4"]]`, patch: `add_steps = [{ id = "luck", value = "d4", after = "score" }]`},
			{set: `outputs = ["score"]`},
		}},
		{path: "procedure.inputs", book: morale, patch: "change = { bonus = { %s } }", keys: []key{
			{set: `name = "Boon"`, given: `id = "bonus"`},
			{set: `type = "fraction"`},
			{set: `id = "boon"`}, {set: `min = 1`}, {set: `max = 4`}, {set: `unit = "ft"`},
			{set: `signed = true`, noRead: "a sheet prints an input's bounds without plus signs"},
			{set: `default = 1`},
			{set: `many = true`},
		}},
		{path: "procedure.steps", book: morale, patch: "change = { score = { %s } }", keys: []key{
			{set: `id = "total"`, noPatch: "a step is renamed by removing it and adding another"},
			{set: `value = "3d6"`},
			{set: `text = "Roll 2d6."`},
			{set: `type = "fraction"`},
			{set: `repeat = [["hits", "d8"]]`, book: bout, patch: `change = { "rounds.hits" = "d8" }`},
			{set: `until = "rounds > 1"`, book: bout, patch: "change = { rounds = { %s } }"},
			{set: `times = 2`, book: bout, patch: "change = { rounds = { %s } }"},
		}},
		{path: "record", book: `[record.it]; fields = [{ name = "Hits", type = "int" }]`, patch: `add_fields = [{ name = "Led", default = false }]`, keys: []key{
			{set: `fields = [{ name = "Hits", type = "int" }, { name = "Led", default = false }]`},
		}},
		{path: "check", book: claim, patch: "%s", keys: []key{
			{set: `for = [{ name = "N", type = "int", min = 1, max = 3 }]`},
			{set: `assert = "n < 3"`},
		}},
	}
}
