package check_test

import (
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/eval"
)

// quiet compiles house.toml among some files, and fails the test on any finding.
func quiet(t *testing.T, files map[string]string) *model.Book {
	t.Helper()
	book, diags := booktest.TryFiles("house.toml", files)
	if book == nil || diags.Warnings() > 0 {
		t.Fatal(booktest.Describe(diags))
	}
	return book
}

func overBlackmoor(t *testing.T, rules string) *model.Book {
	t.Helper()
	return quiet(t, map[string]string{"house.toml": "[rulebook]\nextends = 'builtin:blackmoor'\n" + rules})
}

func valueOf(t *testing.T, book *model.Book, expr string, r eval.Roller) string {
	t.Helper()
	program := booktest.Expr(t, book, expr)
	value, err := eval.Run(program, r)
	if err != nil {
		t.Fatal(err)
	}
	return value.Plain(program.Expr.Type())
}

// always is dice that show one face, from 1.
type always int

func (a always) IntN(int) int { return int(a) - 1 }

func TestWhatAFormulaPrints(t *testing.T) {
	const rules = `
[values]
target = 7
bonus = "+2"
malus = -1
charge = { value = 3, unit = "″" }
drop = { value = 10, unit = "ft" }
luck = "1-in-6"
share = "⅓"
rate = 1.5
harm = "2d6 * 2 - 1"
save = "d[0..9]"
grim = true
[table.armor]
key = "Armor"
columns = [{ name = "Move", unit = "yd" }, { name = "Hit", signed = true }, "Note"]
rows = [["Plate_*", 6, 1, "*Slow*, {= charge}"]]
[procedure.test]
steps = [["passed", "2d6 >= target", "Passes {= odds(test().passed)} of the time."]]
[note.all]
text = "{= [target, bonus, malus, charge, drop, luck, share, rate]} {= harm} {= save} {= grim}"
[note.it]
`
	for text, want := range map[string]string{
		"On {= target}+, or {=target+1}.":           "On 7+, or 8.",
		"{= bonus}, +{= bonus}, {= malus}":          "+2, +2, −1",
		"{= charge}, {= charge}″, {= drop} ft":      "3″, 3″, 10 ft",
		"{= drop} or {= drop * 2}":                  "10 ft or 20",
		"{= luck}, {= share}, {= rate}":             "1-in-6, ⅓, 1.5",
		"{= target / 2}, {= target / 30}":           "3½, 0.23",
		"{= odds(2d6 >= target)}, {= mean(d6)}":     "58.3%, 3.5",
		"{= harm}, {= save}, {= grim}":              "2d6×2−1, d10 (0–9), yes",
		"{= armor['plate'].move}":                   "6 yd",
		"{= armor['plate'].hit}":                    "+1",
		"{= armor['plate'].note}":                   "*Slow*, 3″",
		"{= armor['plate'].key}":                    `Plate\_\*`,
		"{= highest([1, 3, 2], 2)}":                 "3, 2",
		"{{= target}} {1d6*{= target}} and {armor}": "{{= target}} {1d6*7} and {armor}",
	} {
		book := quiet(t, map[string]string{"house.toml": rules + `text = "` + text + `"`})
		if got := book.ByID["it"].Head().Text.Source; got != want {
			t.Errorf("%s prints %s, want %s", text, got, want)
		}
		if got := book.Procedures[0].Steps[0].Sentence.Source; got != "Passes 58.3% of the time." {
			t.Fatalf("the sentence is %s", got)
		}
	}
}

func TestAHouseRuleSetsAValueEverywhere(t *testing.T) {
	book := quiet(t, map[string]string{
		"house.toml": "[rulebook]\nextends = 'base.toml'\n[values]\nreach = 5",
		"base.toml": `
[values]
reach = { value = 2, unit = "yd" }
[table.spear]
title = "Spears of {= reach}"
assumed = "At most {= reach}."
key = { name = "Rank", type = "int", min = 1, max = 2 }
columns = [
  { name = "Note", type = "text", default = "Up to {= spear[2].far} yards." },
  { name = "Near", type = "int" },
  { name = "Far", formula = "rank * reach" },
  { name = "Again", formula = "note" },
]
rows = [[1, "", "{= reach - 1}"], [2, "Past {= reach}.", 0]]
[procedure.thrust]
inputs = [{ name = "Yards", type = "int", max = "{= reach}", default = "{= reach}" }]
steps = [["left", "reach - yards"], ["reach", "reach + 100"], ["hidden", "reach"]]
outputs = ["left", "hidden"]`,
	})
	spear := book.Tables[0]
	if spear.Title != "Spears of 5 yd" || spear.Assumed[0].Source != "At most 5 yd." {
		t.Errorf("got %q and %q", spear.Title, spear.Assumed[0].Source)
	}
	for expr, want := range map[string]string{
		"spear[1].note": "Up to 10 yards.", "spear[1].again": "Up to 10 yards.", "spear[2].note": "Past 5 yd.", "spear[1].near": "4",
		"thrust().left": "0", "thrust(4).left": "1", "thrust().hidden": "105", "reach": "5",
	} {
		if got := valueOf(t, book, expr, nil); got != want {
			t.Errorf("%s is %s, want %s", expr, got, want)
		}
	}
}

func TestBothFormsOfTheMoraleRule(t *testing.T) {
	for _, rule := range []string{
		"[values]\nmorale_target = 8",
		"[patch.morale]\nchange = { passed = ['score >= 8', 'On 8 or more the group stands.'] }",
	} {
		book := overBlackmoor(t, rule)
		sentence := book.ByID["morale"].(*model.Procedure).Steps[1].Sentence.Source
		if !strings.HasPrefix(sentence, "On 8 or more") || valueOf(t, book, "[morale(1).passed, morale(2).passed]", always(3)) != "[false, true]" {
			t.Errorf("%s\nprints %s, or does not stand on 8", rule, sentence)
		}
	}
}

// House rules that were written before a built-in had values may use the same words, or take away what a sentence now reads.
func TestABuiltinsValuesLeaveOlderHouseRulesAlone(t *testing.T) {
	book := overBlackmoor(t, `
[patch.movement]
add_inputs = [{ name = "Charge", type = "int", default = 50 }]
change = { inches = ["stride + charge", "Add the bonus."] }
[patch.terrain]
remove = ["River"]
[table.morale_dice]
entries = ["Bones"]`)
	if got := valueOf(t, book, "movement('plate', charging = true).inches", nil); got != "59" {
		t.Errorf("6 + 3 + 50 gives %s", got)
	}
	if got := book.ByID["movement"].Head().Assumed[1].Source; !strings.Contains(got, "A river gives 0,") {
		t.Errorf("the footnote is %s", got)
	}
	if got := valueOf(t, book, "morale().passed", always(4)); got != "true" {
		t.Errorf("morale gives %s", got)
	}
}

func TestNoNewWordIsReserved(t *testing.T) {
	book := quiet(t, map[string]string{"house.toml": `
[values]
until = 1
[enum.values]
values = ["A"]
[record.item]
fields = [{ name = "Repeat", default = 2 }]
[procedure.round]
inputs = [{ name = "Each", type = "item", default = {} }]
steps = [["keep", "round(each.repeat / 3) + until + item().repeat"]]`})
	if got := valueOf(t, book, "round().keep", nil); got != "4" {
		t.Errorf("1 + 1 + 2 gives %s", got)
	}
}
