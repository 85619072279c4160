package load_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

const base = `
[enum.mood]
values = ["Low", "High"]
[table.armor]
key = "Armor"
columns = ["AC", { name = "Twice", formula = "2 * ac" }, { name = "Note", optional = true }]
rows = [["Plate", 2, "heavy"], ["Mail", 4]]
[table.hit]
roll = "d100"
columns = ["Place", "Harm"]
rows = [["01-60", "Body", 1], ["61-99", "Limb", 2], ["00", "Head", 3]]
[table.level]
key = { name = "XP", type = "int", thresholds = true }
rows = [[0, 1], [100, 3]]
[table.sky]
entries = ["Rain", { text = "Sun", weight = 2 }]
[table.duel]
key = "A"
across = "B"
columns = ["Cut", "Stab"]
rows = [["Dodge", 1, 2]]
[procedure.test]
inputs = [{ name = "Bonus", type = "int", max = 2, default = 0 }]
steps = [["score", "2d6 + bonus"], ["passed", "score >= 7"]]
[sheet.screen]
panels = [{ items = ["armor", "hit"] }, { items = ["sky"] }]
`

// outline spells what patches can change about an entry, with * after each house rule.
func outline(entry model.Entry) string {
	var words []string
	say := func(word string, house bool) {
		if house {
			word += "*"
		}
		words = append(words, word)
	}
	switch entry := entry.(type) {
	case *model.Enum:
		for _, value := range entry.Values {
			say(value.Label, value.House)
		}
	case *model.Table:
		for i, row := range entry.Rows {
			key := entry.Key.Keys[i]
			say("| "+cmp.Or(syntax.FormatRanges(key.Ranges), key.Value.Plain(entry.Key.Type)), key.House)
			for at, cell := range row.Cells {
				say(cmp.Or(cell.Value.Plain(entry.ColumnOf(at).Type), "-"), cell.House)
			}
		}
	case *model.Procedure:
		for _, input := range entry.Inputs {
			say(input.ID+"="+input.Default.Plain(input.Type), input.House)
		}
		for _, step := range entry.Steps {
			say(step.ID+":"+step.Source, step.House)
		}
		say("→"+entry.Output(0).ID, false)
	case *model.Sheet:
		for _, panel := range entry.Panels {
			say("|", false)
			for _, item := range panel.Items {
				say(item.Head().ID, false)
			}
		}
	}
	return strings.Join(words, " ")
}

func TestPatches(t *testing.T) {
	for _, c := range [][3]string{
		{"mood", `add = ["Fair", "Good"]; after = "low"; change = { high = "Lofty" }`, "Low Fair* Good* Lofty*"},
		{"armor", `change = { mail = { ac = 5 } }`, "| Plate 2 4 heavy | Mail 5* 10* -"},
		{"armor", `remove = "Mail"; add = { Zinc = { like = "Plate", ac = 3 }, Mail = [7] }`, "| Plate 2 4 heavy | Zinc* 3* 6* heavy* | Mail 7* 14* -"},
		{"armor", `add = { Scale = { ac = 3, after = "Plate" } }`, "| Plate 2 4 heavy | Scale* 3* 6* -* | Mail 4 8 -"},
		{"armor", `add_columns = [{ name = "Cost", default = 9, after = "ac" }]; remove_columns = "Note"; change = { Plate = { cost = 60 } }`, "| Plate 2 60* 4 | Mail 4 9* 8"},
		{"hit", `add = { "60" = { harm = 9 } }`, "| 1-59* Body 1 | 60* Body 9* | 61-99 Limb 2 | 100 Head 3"},
		{"hit", `add = { "51-70" = { place = "Gut" } }`, "| 1-50* Body 1 | 51-70* Gut* 1* | 71-99* Limb 2 | 100 Head 3"},
		{"hit", `change = { "7" = { harm = 0 }, "00" = { harm = 4 } }`, "| 1-6, 8-60* Body 1 | 7* Body 0* | 61-99 Limb 2 | 100 Head 4*"},
		{"hit", `add = { "61-00" = ["Top", 5] }`, "| 1-60 Body 1 | 61-100* Top* 5*"},
		{"hit", `modifier = { max = 5 }; change = { "100" = { key = "100+" } }`, "| 1-60 Body 1 | 61-99 Limb 2 | 100+* Head 3"},
		{"level", `add = { "50" = 2 }`, "| 0 1 | 50* 2* | 100 3"},
		{"sky", `remove = ["Rain"]; add = ["Hail"]; change = { Sun = { weight = 3 } }`, "| 1-3* Sun | 4* Hail*"},
		{"sky", `change = { "3" = "Fog" }`, "| 1 Rain | 2* Sun | 3* Fog*"},
		{"duel", `add_columns = [{ name = "Kick", like = "Stab" }, { name = "Bite", default = 0 }]; change = { Dodge = { Cut = 5 } }`, "| Dodge 5* 2 2* 0*"},
		{"test", `add_inputs = [{ name = "Lucky", default = false }]; add_steps = [["luck", "d4"]]; after = "score"; change = { passed = "score + luck >= 9", bonus = { default = 1 } }`,
			"bonus=1* lucky=false* score:2d6 + bonus luck:d4* passed:score + luck >= 9* →passed"},
		{"test", `add_steps = [["mood", "not passed"]]`, "bonus=0 score:2d6 + bonus passed:score >= 7 mood:not passed* →passed"},
		{"screen", `remove = ["hit"]; add = ["level", "duel"]; after = "armor"`, "| armor level duel | sky"},
		{"screen", "add = [\"level\"]\n[patch.armor]\nremove = true", "| hit | sky level"},
	} {
		folder := t.TempDir()
		house := "[rulebook]\nextends = 'base.toml'\n[patch." + c[0] + "]\n" + strings.ReplaceAll(c[1], "; ", "\n")
		os.WriteFile(filepath.Join(folder, "base.toml"), []byte(base), 0o666)
		os.WriteFile(filepath.Join(folder, "rulebook.toml"), []byte(house), 0o666)
		if got := outline(booktest.Open(t, folder).ByID[c[0]]); got != c[2] {
			t.Errorf("%s\n got %s\nwant %s", c[1], got, c[2])
		}
	}
}

func TestAPatchKeepsTheOrderOfAColumnsEnum(t *testing.T) {
	book := booktest.Compile(t, "[rulebook]\nextends = 'builtin:blackmoor'\n[patch.attribute]\nadd = { '2' = { rating = 'Above average' }, '3' = { rating = 'Feeble' } }")
	enum := book.ByID["attribute"].(*model.Table).Columns[0].Type.Enum
	if got := outline(enum); got != "Below average Average Above average Feeble" {
		t.Errorf("the values are %s", got)
	}
}
