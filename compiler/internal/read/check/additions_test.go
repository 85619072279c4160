package check_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
)

const grown = `
[table.armor]
key = "Armor"
columns = ["AC"]
rows = [["Plate", 2], ["None", 9]]

[record.figure]
gives_way = true
fields = [{ name = "Armor", type = "armor", default = "Plate" }]

[procedure.bout]
gives_way = true
inputs = [{ name = "A", type = "figure", default = {} }]
steps = [["ac", "armor[a.armor].ac", "No note is needed."]]

[table.bouts]
gives_way = true
key = { name = "N", type = "int", min = 1, max = 2 }
columns = [{ name = "AC", formula = "bout().ac" }]

[table.moods]
gives_way = true
roll = "d2"
columns = [{ name = "Kind", type = "enum" }]
rows = [[1, "Calm"], [2, "Wild"]]

[check.plate_is_best]
gives_way = true
assert = "armor['none'].ac > 2"

[note.note]
gives_way = true
text = "A figure in a bout rolls on {moods}."
`

func overGrown(rules string) map[string]string {
	return map[string]string{"base.toml": grown, "house.toml": "[rulebook]\nextends = 'base.toml'\n" + rules}
}

func TestAdditionsGiveWay(t *testing.T) {
	for rules, want := range map[string]string{
		"":                                                        "",
		"[note.bouts]\ntext = 'Ours.'":                            "bouts",
		"[note.note]\ntext = 'Ours.'":                             "note",
		"[enum.figure]\nvalues = ['Tall']":                        "bout bouts figure",
		"[enum.moods_kind]\nvalues = ['A']":                       "moods note",
		"[patch.armor]\nremove = ['Plate']":                       "bout bouts figure",
		"[patch.armor]\nremove = true":                            "bout bouts figure plate_is_best",
		"[patch.armor]\nchange = { None = { ac = 1 } }":           "plate_is_best",
		"[procedure.bout]\nsteps = [['ac', '7']]":                 "bout bouts",
		"[procedure.bout]\nreplace = true\nsteps = [['ac', '7']]": "",
	} {
		book := quiet(t, overGrown(rules))
		if got := strings.Join(slices.Sorted(maps.Keys(book.LeftOut)), " "); got != want {
			t.Errorf("%s\nleaves out %q, want %q", rules, got, want)
		}
		for id := range book.LeftOut {
			if entry := book.ByID[id]; entry != nil && entry.Head().GivesWay {
				t.Errorf("%s\nstill has %s", rules, id)
			}
		}
	}
}

func TestHouseRulesThatUseAnAdditionHearOfItsFaults(t *testing.T) {
	for rules, want := range map[string]string{
		"[patch.bout]\nchange = { ac = ['armor[a.armor].weight', 'Weigh it.'] }":         "has no column",
		"[patch.armor]\nremove = ['Plate']\n[procedure.ours]\nsteps = [['x', 'bout()']]": "armor has no",
		"[enum.figure]\nvalues = ['Tall']\n[procedure.ours]\nsteps = [['x', 'bout()']]":  "have their own figure",
	} {
		book, diags := booktest.TryFiles("house.toml", overGrown(rules))
		if book != nil || !strings.Contains(diags.Sorted()[0].Message+diags.Sorted()[0].Hint, want) {
			t.Errorf("%s\ngives %s, want %q", rules, booktest.Describe(diags), want)
		}
	}
}

func TestASheetOfFixedLengthKeepsItsItems(t *testing.T) {
	book := quiet(t, overGrown("[sheet.card]\npages = 1"))
	if reference, card := book.Sheets[0], book.Sheets[1]; len(reference.Items) != 7 || len(card.Items) != 1 {
		t.Errorf("the reference has %d items and the card %d", len(reference.Items), len(card.Items))
	}
}
