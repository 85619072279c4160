package diff_test

import (
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/command/diff"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
)

const printed = `
[table.saves]
key = ["Class", "Level"]
columns = [{ name = "Short", group = "Bow" }, { name = "Short", group = "Sling" }]
notes = { a = "Not by night." }
rows = [{ heading = "Men" }, ["Cleric", "1-4", 11, "12[^a]"], ["", "5+", 9, 10], ["Thief", "1-4", 13, 14], ["", "5+", 9, 10]]

[table.meeting]
key = ["Land", { roll = "d6" }]
rows = [["Wood", "1-4", "Wolf"], ["", "5-6", "Monk"], ["Fen", "1-4", "Wolf"], ["", "5-6", "Mist"]]

[record.figure]
fields = [{ name = "Hits", default = 5 }]

[table.modifiers]
rows = [["+1", "Aimed"], ["+1", "Close"], ["-2", "Dark"]]

[table.wild]
roll = "d2"
columns = ["Forest", "Hills"]
rows = [[1, "Boar", "Goat"], [2, "Elk", "Hawk"]]

[table.find]
entries = ["{25%: gold}", "{wild.hills}"]
`

func TestTablesAsABookPrintsThem(t *testing.T) {
	for _, c := range []struct{ old, new, says, lacks string }{
		{`"1-4", 13, 14`, `"1-4", 13, 15`, "Thief, 1–4, Sling Short: 14 → 15", "Cleric"},
		{`"1-4", 13, 14], ["", "5+"`, `"1-5", 13, 14], ["", "6+"`, "Thief, 5+ → Thief, 6+", "Cleric"},
		{`"12[^a]"`, `12`, "Cleric, 1–4, Sling Short, footnote removed (was a)", "12"},
		{`"12[^a]"`, `12`, "footnote removed", "Note"},
		{`default = 5 }]`, `default = 5 }, { name = "Luck", default = 1 }]`, "Field Luck added", "Output"},
		{`by night`, `by day`, "Note a: Not by night. → Not by day.", "Cleric"},
		{`"Men"`, `"Folk"`, "Heading added: Folk", "Cleric"},
		{`"Fen", "1-4", "Wolf"], ["", "5-6"`, `"Fen", "1-3", "Wolf"], ["", "4-6"`, "meeting, land Fen: “Wolf” 66.7% → 50.0%", "Wood"},
		{`["+1", "Aimed"]`, `["+1", "Braced"], ["+1", "Aimed"]`, "Row +1 added: +1; Braced", "Close"},
		{`"Dark"`, `"Fog"`, "-2, cell 2: Dark → Fog", "added"},
		{`25%`, `50%`, "50%: gold", "Hills"},
		{`wild.hills`, `wild.forest`, "Wild (Forest)", "gold"},
		{`"Goat"`, `"Ibex"`, "find: “Ibex” 0% → 25.0%", "Elk"},
	} {
		changed := booktest.Compile(t, strings.Replace(printed, c.old, c.new, 1))
		got := string(diff.Compare(booktest.Compile(t, printed), changed).Text())
		if !strings.Contains(got, c.says) || strings.Contains(got, c.lacks) {
			t.Errorf("%s for %s should say %q and not %q:\n%s", c.new, c.old, c.says, c.lacks, got)
		}
	}
}
