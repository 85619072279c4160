package diff_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/command/diff"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/dev/corpus"
)

const base = `
[table.armor]
key = "Armor"
columns = ["AC", { name = "Move", type = "int", unit = "″" }]
rows = [["Plate", 2, 6], ["Chainmail", 4, 9], ["Leather", 6, 9]]

[table.weather]
roll = "2d6"
rows = [["2-5", "Rain"], ["6-8", "Fog"], ["9-12", "Sun"]]

[table.omen]
entries = ["Crows", "Owls", "{weather}"]

[table.style]
key = "Fighter"
across = { roll = "d6" }
cell = "text"
columns = ["1-3", "4-6"]
rows = [["Cad", "Knee", "Jab"], ["Boxer", "Jab", "Hook"]]

[procedure.save]
inputs = [{ name = "Armor", type = "armor" }]
steps = [["saved", "d[0..9] > armor[armor].ac", "Roll over AC."]]
outputs = ["saved"]

[procedure.attack]
inputs = [{ name = "Skill", type = "int", min = 2, max = 9 }, { name = "Armor", type = "armor" }]
steps = [["wounded", "2d6 < skill and not save(armor).saved"]]
outputs = ["wounded"]

[procedure.march]
inputs = [{ name = "Armor", type = "armor" }, { name = "Running", type = "bool", default = false }]
steps = [["inches", "armor[armor].move * (if running then 2 else 1)"]]
outputs = ["inches"]

[procedure.fall]
inputs = [{ name = "Feet", type = "int", min = 0 }]
steps = [["damage", "if feet >= 500 then 2d6 else 0"]]
outputs = ["damage"]

[procedure.grapple]
inputs = [
  { name = "Size", type = "int", min = 1, max = 3 },
  { name = "Bonus", type = "int", min = 0, max = 40, default = 0 },
  { name = "Penalty", type = "int", min = 0, max = 40, default = 0 },
  { name = "Oiled", type = "bool", default = false },
]
steps = [["held", "d20 + bonus - penalty > size * 5 + (if oiled then 4 else 0)"]]
outputs = ["held"]

[note.manners]
text = "Be kind."
`

// edited compares the base with itself after some replacements.
func edited(t *testing.T, replacements ...string) *diff.Report {
	t.Helper()
	changed := base
	for pair := range slices.Chunk(replacements, 2) {
		if !strings.Contains(changed, pair[0]) {
			t.Fatalf("the base has no %q", pair[0])
		}
		changed = strings.Replace(changed, pair[0], pair[1], 1)
	}
	return diff.Compare(booktest.Compile(t, base), booktest.Compile(t, changed))
}

func TestFormattingIsNoChange(t *testing.T) {
	report := edited(t,
		`["Plate", 2, 6], ["Chainmail", 4, 9]`, `["Chainmail", 4, 9], ["Plate", 2, 6]`,
		`["2-5", "Rain"], ["6-8", "Fog"]`, `["6, 7 to 8", "Fog"], ["2–5", "Rain"]`,
		`roll = "2d6"`, `roll = "2D6"`,
		`["Crows", "Owls", "{weather}"]`, `["{Weather}", "Owls", "Crows"]`,
		"2d6 < skill and not save(armor).saved", "(2D6<Skill)and not save(armor = armor).saved",
		"[note.manners]\ntext = \"Be kind.\"", "",
		"[table.armor]", "[note.manners]\ntext = \"Be\\nkind.\"\n[table.armor]",
	)
	if got := string(report.Text()); got != "No changes in the rules.\n" {
		t.Error(got)
	}
	if got := string(report.JSON()); got != "{\n  \"changes\": [],\n  \"odds\": []\n}\n" {
		t.Error(got)
	}
}

func TestWords(t *testing.T) {
	for _, c := range []struct {
		name        string
		edit        []string
		says, lacks []string
	}{
		{"cell", []string{`"Chainmail", 4`, `"Chainmail", 5`}, []string{
			"Chainmail, AC: 4 → 5",
			"save, armor Chainmail: saved 50.0% → 40.0%",
			"attack, skill 9, armor Chainmail: wounded 36.1% → 43.3%", // 26/36 × 5/10, then × 6/10
			"(through save; shifts in 7 of 24 cases)",
		}, []string{"march", "Too many"}},
		{"sure result", []string{`4, 9]`, `4, 6]`}, []string{
			"Chainmail, Move: 9″ → 6″", "march, armor Chainmail: inches 9 → 6", "march, armor Chainmail, running: inches 18 → 12",
		}, []string{"attack"}},
		{"ranges", []string{`"2-5"`, `"2-6"`, `"6-8"`, `"7-8"`}, []string{
			"Range of Rain: 2–5 → 2–6", "weather: “Rain” 27.8% → 41.7%", "weather: “Fog” 44.4% → 30.6%", "omen: “Rain” 9.3% → 13.9%",
		}, []string{"Sun"}},
		{"row cut out", []string{`["9-12", "Sun"]`, `["9-11", "Sun"], [12, "Hail"]`}, []string{
			"Range of Sun: 9–12 → 9–11", "Row 12 added: Hail", "weather: “Hail” 0% → 2.8%",
		}, nil},
		{"list", []string{`"Crows", "Owls"`, `"Bats", "Crows", { text = "Owls", weight = 2 }`}, []string{
			"Entry added: Bats", "Owls, weight: 1 → 2", "omen: “Crows” 33.3% → 20.0%",
		}, []string{"Range", "Dice"}},
		{"matrix", []string{`["1-3", "4-6"]`, `["1-2", "3-6"]`}, []string{
			"1–3 → 1–2", "style, fighter Cad: “Knee” 50.0% → 33.3%",
		}, []string{"added", "removed"}},
		{"names", []string{`["Leather", 6, 9]`, `["Brigandine", 5, 9]`}, []string{
			"Row Brigandine added: AC: 5; Move: 9″", "Row Leather removed (was AC: 6; Move: 9″)", "New, with no old odds to compare: Brigandine.",
		}, []string{"%"}},
		{"step", []string{"> armor[armor].ac", ">= armor[armor].ac", "Roll over AC.", "Roll AC or more."}, []string{
			"Step saved: Roll over AC. → Roll AC or more.", "Step saved, formula: d[0..9] > armor[armor].ac → d[0..9] >= armor[armor].ac",
			"save, armor Plate: saved 70.0% → 80.0%",
		}, nil},
		{"input without end", []string{"feet >= 500", "feet >= 400"}, []string{
			"fall, feet 400: damage 2 or more 0% → 100% (mean 0.00 → 7.00)", "Only some values were tried for feet.",
		}, nil},
		{"too many inputs", []string{"size * 5", "size * 6"}, []string{
			"grapple, size 3: held 25.0% → 10.0%", "the required ones were varied, and the rest left at their defaults",
		}, []string{"bonus 1"}},
		{"only under an option", []string{"then 4", "then 2"}, []string{
			"grapple, size 1, oiled: held 55.0% → 65.0%", "one other changed at a time",
		}, nil},
		{"default", []string{`"Running", type = "bool", default = false`, `"Running", type = "bool", default = true`}, []string{
			"Input Running: bool, by default No → bool, by default Yes", "march, armor Chainmail: inches 9 → 18",
		}, nil},
		{"input and output added", []string{
			`min = 0 }]`, `min = 0 }, { name = "Spikes", type = "bool", default = false }]`,
			`feet >= 500 then 2d6 else 0"]`, `feet >= 500 or spikes then 2d6 else 0"], ["hurt", "damage > 0"]`,
			`["damage"]`, `["damage", "hurt"]`,
		}, []string{"Input Spikes added", "Output hurt added", "fall, feet 0, spikes: damage 2 or more 0% → 100%"}, nil},
		{"fault", []string{"2d6 < skill", "2d6 < 72 / (9 - skill)"}, []string{
			"attack, skill 9, armor Plate: now fails (attack, step wounded: division by zero)",
		}, nil},
		{"type of input", []string{`"Feet", type = "int"`, `"Feet", type = "fraction"`}, []string{"Input Feet: int from 0 → fraction from 0", "no shift in"}, []string{"%"}},
		{"no common value", []string{"min = 2, max = 9", "min = 10, max = 12"}, []string{"accept no value in common for skill"}, []string{"%"}},
		{"kind of table", []string{`roll = "2d6"`, `key = "Sky"`, `"2-5"`, `"Dark"`, `"6-8"`, `"Grey"`, `"9-12"`, `"Blue"`, `, "{weather}"`, ""},
			[]string{"Kind of table: rows by number → rows by name"}, nil},
		{"work past the limit", []string{"then 2d6", "then 10000d1000"}, []string{"The limit on work was reached after"}, []string{"now fails"}},
		{"tiny shift", []string{"2d6 else 0", "2d6 + (if chance(1/100000) then 1 else 0) else 0"}, []string{"(mean 7.00000 → 7.00001)"}, nil},
		{"wording", []string{"Be kind.", "Be fair."}, []string{"Text: Be kind. → Be fair.", "No procedure or roll table is affected."}, nil},
		{"items", []string{"[note.manners]", "[note.customs]"}, []string{"Customs (note customs) added", "Manners (note manners) removed"}, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := string(edited(t, c.edit...).Text())
			for _, want := range c.says {
				if !strings.Contains(text, want) {
					t.Errorf("it does not say %q", want)
				}
			}
			for _, unwanted := range c.lacks {
				if strings.Contains(text, unwanted) {
					t.Errorf("it says %q", unwanted)
				}
			}
			t.Log("\n" + text)
		})
	}
}

func TestOrderCountsWhereARuleGoesByIt(t *testing.T) {
	const book = `
[enum.mood]
values = [%s]
[procedure.rouse]
inputs = [{ name = "Mood", type = "mood" }]
steps = [["after", "shift(mood, 1)"]]
outputs = ["after"]`
	report := diff.Compare(
		booktest.Compile(t, fmt.Sprintf(book, `"Calm", "Wary", "Angry"`)), booktest.Compile(t, fmt.Sprintf(book, `"Calm", "Angry", "Wary"`)))
	for _, want := range []string{"Order: Calm, Wary, Angry → Calm, Angry, Wary", "rouse, mood Calm: after Angry 0% → 100%"} {
		if text := string(report.Text()); !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestSheetsChecksAndColumns(t *testing.T) {
	const old = base + `
[sheet.screen]
panels = [{ title = "Fights", items = ["armor", "attack"] }]
[sheet.all]
pages = 3
[check.slow]
assert = "armor['plate'].move < 9"
[table.reach]
key = { name = "Feet", type = "int" }
columns = ["Bonus", "Name"]
rows = [["0-5", 1, "Near"], ["6+", 0, "Far"]]`
	changed := strings.NewReplacer(`"armor", "attack"`, `"armor", "save"`, "pages = 3", "pages = 2\n[note.extra]\ntext = 'More.'", "< 9", "< 8",
		`"Bonus", "Name"`, `"Bonus", "Cost"`, `"Near"`, "5", `"Far"`, "7").Replace(old)
	text := string(diff.Compare(booktest.Compile(t, old), booktest.Compile(t, changed)).Text())
	for _, want := range []string{
		"Panel 1: Fights: armor, attack → Fights: armor, save", "(sheet all)\n  Pages: 3 → 2\n\n", ".move < 9 → armor['plate'].move < 8",
		"Column Cost added: 0–5: 5; 6+: 7", "Column Name removed (was 0–5: Near; 6+: Far)",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestJSONIsExact(t *testing.T) {
	var got struct {
		Odds []struct {
			ID     string
			Shifts []struct {
				Inputs           map[string]json.RawMessage
				Output, Old, New string
			}
		}
	}
	if err := json.Unmarshal(edited(t, `"Chainmail", 4`, `"Chainmail", 5`).JSON(), &got); err != nil {
		t.Fatal(err)
	}
	want := `attack {map[armor:"chainmail" skill:9] wounded 13/36 13/30}`
	if first := fmt.Sprintf("%s %s", got.Odds[1].ID, got.Odds[1].Shifts[0]); first != want {
		t.Errorf("%s, want %s", first, want)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	report := edited(t, `"Fog"`, `"<img src=x> @all \u001b[2J"`)
	if text := string(report.Text()); strings.Contains(text, "\x1b") || !strings.Contains(text, "<img src=x> @all") {
		t.Errorf("%q", text)
	}
	if text := string(report.Markdown()); strings.ContainsAny(text, "\x1b<") || strings.Contains(text, "@all") || !strings.Contains(text, "\n- Row 6–8: Fog → &lt;img") {
		t.Errorf("%q", text)
	}
}

func TestManyChangesFitInAComment(t *testing.T) {
	var old, changed strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&old, "[table.t%d]\nentries = [\"Rain\", \"Fog\"]\n", i)
		fmt.Fprintf(&changed, "[table.t%d]\nentries = [\"Rain\", \"Fog\", \"Sun\"]\n", i)
	}
	report := diff.Compare(booktest.Compile(t, old.String()), booktest.Compile(t, changed.String()))
	if text := string(report.Markdown()); len(text) > 65536 || strings.Count(text, "more items: run") != 2 {
		t.Errorf("%d bytes, ending %q", len(text), text[len(text)-100:])
	}
	if got := strings.Count(string(report.Text()), "“Sun” 0% → 33.3%"); got != 2000 {
		t.Errorf("the text has %d of the 2000 shifts", got)
	}
}

// Random books share their ids, so this sets inputs, steps and outputs of every type against every other.
func TestRandomBooks(t *testing.T) {
	old, again, other := booktest.Compile(t, corpus.Random(1, 15)), booktest.Compile(t, corpus.Random(1, 15)), booktest.Compile(t, corpus.Random(2, 15))
	if report := diff.Compare(old, again); !report.Same() {
		t.Errorf("a book differs from itself:\n%s", report.Text())
	}
	report := diff.Compare(old, other)
	if len(report.Changes) != 15 || len(report.Odds) != 15 {
		t.Errorf("%d changes and %d effects, want 15 of each", len(report.Changes), len(report.Odds))
	}
	if first := report.JSON(); !json.Valid(first) || string(first) != string(diff.Compare(old, other).JSON()) {
		t.Error("the JSON is not valid, or not the same each time")
	}
}

func TestTheSpellingOfDiceIsNoChange(t *testing.T) {
	const table = "[table.t]\nroll = 'DIE'\ncolumns = ['A', { name = 'B', type = 'dice' }]\nrows = [['1+', '{DIE}', 'DIE']]"
	report := diff.Compare(booktest.Compile(t, strings.ReplaceAll(table, "DIE", "1d100")), booktest.Compile(t, strings.ReplaceAll(table, "DIE", "d%")))
	if !report.Same() {
		t.Errorf("%s", report.Text())
	}
}

func TestANewFirstColumnIsAChange(t *testing.T) {
	report := diff.Compare(booktest.Compile(t, "[table.t]\nroll = 'd1'\ncolumns = ['A', 'B']\nrows = [[1, 'a', 'b']]"),
		booktest.Compile(t, "[table.t]\nroll = 'd1'\ncolumns = ['B', 'A']\nrows = [[1, 'b', 'a']]"))
	if !strings.Contains(string(report.Text()), "First column: A → B") {
		t.Errorf("%s", report.Text())
	}
}

const brawl = `
[table.weapon]
key = "Weapon"
columns = ["Bonus"]
rows = [["Club", 0], ["Axe", 0], ["Mace", 0], ["Pike", 0], ["Whip", 0], ["Flail", 0]]

[record.fighter]
fields = [
  { name = "Hits", type = "int", min = 1, max = 100 },
  { name = "Weapon", type = "weapon" },
  { name = "Lucky", type = "bool", default = false },
]

[procedure.needs]
inputs = [{ name = "Fighter", type = "fighter" }]
steps = [["face", "4 - weapon[fighter.weapon].bonus - (if fighter.lucky then 1 else 0)"]]

[procedure.fight]
inputs = [{ name = "Knight", type = "fighter" }, { name = "Ogre", type = "fighter" }]
steps = [
  ["won", "false"],
  ["lost", "false"],
  { id = "rounds", until = "won or lost", repeat = [
    ["won", "d6 >= needs(knight).face", "The knight strikes."],
    ["lost", "not won and d6 >= needs(ogre).face"],
  ] },
]
outputs = ["won", "rounds"]
`

// The first to hit wins, so the knight does with the chance k / (k + o - k*o), and a round is the last with k + o - k*o.
func TestWholeFights(t *testing.T) {
	for _, c := range []struct {
		old, new string
		says     []string
	}{
		{`"4 - `, `"5 - `, []string{
			"fight, knight (hits 15, weapon Mace), ogre (hits 10, weapon Whip): won 66.7% → 60.0%", "(mean 1.33 → 1.80)", "3 typical cases"}},
		{`"Flail", 0`, `"Flail", 1`, []string{"knight (hits 15, weapon Flail), ogre (hits 10, weapon Whip): won 66.7% → 80.0%", "weapon Flail): won 66.7% → 60.0%"}},
		{"then 1 else", "then 2 else", []string{"knight (hits 15, weapon Mace, lucky), ogre (hits 10, weapon Whip): won 80.0% → 90.9%"}},
		{`"d6 >= needs(knight)`, `"d8 >= needs(knight)`, []string{"Step rounds.won, formula: d6 >= needs(knight).face → d8", "won 66.7% → 76.9%"}},
		{`until = "won or lost"`, `until = "won or lost", times = 1`, []string{"Step rounds, times added: 1", "won 66.7% → 50.0%"}},
		{`until = "won or lost"`, `until = "won"`, []string{"Step rounds, until: won or lost → won", "won 66.7% → 100%"}},
		{"default = false", "default = true", []string{"won 66.7% → 75.0%"}},
		{"The knight strikes.", "He strikes.", []string{"Step rounds.won: The knight strikes. → He strikes.", "No procedure or roll table is affected."}},
	} {
		got := string(diff.Compare(booktest.Compile(t, brawl), booktest.Compile(t, strings.Replace(brawl, c.old, c.new, 1))).Text())
		for _, want := range c.says {
			if !strings.Contains(got, want) || strings.Contains(got, "needs, ") {
				t.Errorf("after %s, want %q and no shifts of the helper in:\n%s", c.new, want, got)
			}
		}
	}
}

func TestEveryKindOfNodeCanBeCompared(t *testing.T) {
	for _, toml := range []string{corpus.Loops() + corpus.Unbounded(), corpus.Printed(), corpus.RandomLoops(1, 20)} {
		if report := diff.Compare(booktest.Compile(t, toml), booktest.Compile(t, toml)); !report.Same() {
			t.Errorf("a rulebook differs from itself:\n%s", report.Text())
		}
	}
}
