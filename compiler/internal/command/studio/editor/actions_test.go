package editor

import (
	_ "embed"
	"slices"
	"strings"
	"testing"
)

//go:embed testdata/camp.toml
var camp string

func replaced(t *testing.T, text string, oldAndNew ...string) string {
	for pair := range slices.Chunk(oldAndNew, 2) {
		if strings.Count(text, pair[0]) != 1 {
			t.Fatalf("%q is not there once", pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return text
}

func TestAnEditChangesOnlyItsOwnSpanAndCanBeUndone(t *testing.T) {
	for name, c := range map[string]struct {
		subject string
		action  Action
		want    []string // old text and new, by turns
	}{
		"a cell":                 {"weather", cell(0, 1, "Hail"), []string{`"Rain"`, `"Hail"`}},
		"a cell as it was":       {"weather", cell(1, 2, "0"), nil},
		"a number among words":   {"weather", cell(1, 1, "12"), []string{`'Fog',   0x0`, `"12",    0x0`}},
		"quotes":                 {"weather", cell(2, 1, `"a" \ 'b'`), []string{`"Sunny", -1`, `"\"a\" \\ 'b'", -1`}},
		"yes":                    {"gear", cell(1, 3, "yes"), []string{`1, false,`, `1, true,`}},
		"a name with an id":      {"gear", cell(2, 0, "Adze"), []string{`"Axe+"`, `"Adze"`}},
		"a cell that is missing": {"gear", cell(2, 4, "Wood"), []string{`4, true]`, `4, true, "Wood"]`}},
		"a row by name":          {"gear", cell(3, 1, "8"), []string{`cost = 9`, `cost = 8`}},
		"a heading":              {"gear", cell(0, 0, "Kit"), []string{`"Tools"`, `"Kit"`}},
		"a weight":               {"names", cell(0, 1, "3"), []string{`"Ash",`, `{ text = "Ash", weight = 3 },`}},
		"a new entry":            {"names", cell(3, 0, "Elm"), []string{`"Cedar",`, `"Cedar",` + "\n  \"Elm\","}},
		"a row leaves its group whole": {"saves", Action{Do: "removeRow"},
			[]string{`  ["Cleric",  "1-4", 11, 12],` + "\n" + `  ["",        "5+"`, `  ["Cleric",  "5+"`}},
		"a column's name":   {"gear", Action{Do: "column", Column: 4, Key: "name", Text: "Aim"}, []string{`"Use"`, `"Aim"`, `use =`, `aim =`}},
		"a column's unit":   {"prices", Action{Do: "column", Column: 1, Key: "unit", Text: "sp"}, []string{`"Bed"`, `{ name = "Bed", unit = "sp" }`}},
		"the dice":          {"weather", Action{Do: "column", Key: "name", Text: "1d6"}, []string{`'d6'`, `"1d6"`}},
		"a title":           {"names", field("title", "Trees"), []string{"entries = [", "title = \"Trees\"\nentries = ["}},
		"a long text":       {"watch", field("text", "One.\n\nTwo."), []string{`"Two by two."`, "\"\"\"\nOne.\n\nTwo.\"\"\""}},
		"a footnote":        {"gear", field("notes.a", "Rare."), []string{"Dear in winter.", "Rare."}},
		"a line of several": {"prices", field("assumed", "A night.\nNo baths.\nNo meals."), []string{"  'No meals.'", "  \"No baths.\",\n  'No meals.'"}},
		"a value":           {valuesSubject, field("named/0/value", "8"), []string{"target = 7", "target = 8"}},
		"a value in a use":  {"forage", field("named/1/value", "4"), []string{"value = 3", "value = 4"}},
		"a sentence":        {"forage", field("steps/1/text", "Food!"), []string{`target"]`, `target", "Food!"]`}},
		"a step in a loop":  {"race", field("steps/1.0/value", "ahead + d3"), []string{"d2", "d3"}},
		"an input":          {"forage", field("inputs/0/max", "5"), []string{"max = 3", "max = 5"}},
		"a colour":          {"mood", field("values/0/color", "blue"), []string{`"Calm"`, `{ name = "Calm", color = "blue" }`}},
		"an item to another panel": {"screen", Action{Do: "place", Text: "weather", To: 1, Key: "forage"},
			[]string{`"weather", "Gear"`, `"Gear"`, `"watch", "forage"`, `"watch", "weather", "forage"`}},
		"an item is deleted": {"watch", Action{Do: "delete"}, []string{"[note.watch]\ntext = \"Two by two.\"\n\n", "", `"watch", `, ""}},
		"its TOML":           {"watch", Action{Do: "toml", Text: "[note.watch] # x\ntext = 'Alone.'\n"}, []string{"]\ntext = \"Two by two.\"", "] # x\ntext = 'Alone.'"}},
		"a list gets numbers": {"names", field("kind", rolledKind),
			[]string{"entries = [", "roll = \"d4\"\nrows = [", `"Ash"`, `[1, "Ash"]`, `{ text = "Birch", weight = 2 }`, `["2-3", "Birch"]`, `"Cedar"`, `[4, "Cedar"]`}},
		"a table is no longer looked up": {"weather", field("kind", plainKind), []string{"roll = 'd6'\ncolumns = [", `columns = ["d6", `}},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, camp)
			outcome := d.do(c.subject, c.action)
			d.expect(replaced(t, camp, c.want...))
			d.expectSound()
			d.do("", Action{Do: "changes", Changes: outcome.Undo})
			d.expect(camp)
		})
	}
}

func TestAHouseRuleIsTheSmallestPatchAndGoesWhenItIsPutBack(t *testing.T) {
	for name, c := range map[string]struct {
		subject      string
		action, back Action
		want         string
	}{
		"a cell":        {"gear", cell(1, 1, "2"), cell(1, 1, "1"), "change = { Rope = { cost = 2 } }"},
		"a bool":        {"gear", cell(1, 3, "y"), cell(1, 3, "no"), "change = { Rope = { heavy = true } }"},
		"a name":        {"gear", cell(3, 0, "Yurt"), cell(3, 0, "Tent"), `change = { Tent = { key = "Yurt" } }`},
		"a range":       {"weather", cell(0, 1, "Hail"), cell(0, 1, "Rain"), `change = { 1-2 = { sky = "Hail" } }`},
		"two keys":      {"saves", cell(1, 2, "8"), cell(1, 2, "9"), `change = { Cleric = { "5+" = { death = 8 } } }`},
		"a matrix":      {"parry", cell(1, 2, "5"), cell(1, 2, "4"), "change = { Low = { Thrust = 5 } }"},
		"a second Poor": {"prices", cell(1, 1, "3"), cell(1, 1, "2"), `change = { "Poor#2" = { bed = 3 } }`},
		"a weight":      {"names", cell(1, 1, "5"), cell(1, 1, "2"), "change = { Birch = { weight = 5 } }"},
		"a new row":     {"parry", cell(2, 0, "Wide"), Action{Do: "removeRow", Row: 2}, `add = { Wide = { like = "Low" } }`},
		"a new range":   {"weather", cell(3, 0, "6"), Action{Do: "removeRow", Row: 3}, "add = { 6 = {} }"},
		"a row less":    {"parry", Action{Do: "removeRow"}, Action{Do: "restore", Key: "remove", Text: "High"}, `remove = ["High"]`},
		"a row moved":   {"parry", Action{Do: "moveRow", To: 1}, Action{Do: "moveRow", To: 1}, `change = { High = { after = "Low" } }`},
		"a new column": {"prices", Action{Do: "insertColumn", Column: 2}, Action{Do: "removeColumn", Column: 2},
			`add_columns = [{ name = "New column", optional = true }]`},
		"a footnote": {"gear", field("notes.a", "Rare."), field("notes.a", "Dear in winter."), `notes = { a = "Rare." }`},
		"a text":     {"watch", field("text", ""), field("text", "Two by two."), `text = ""`},
		"a sentence": {"race", field("steps/1.0/text", "Hop."), field("steps/1.0/text", "Run."), `change = { "laps.ahead" = { text = "Hop." } }`},
		"an input":   {"forage", field("inputs/0/max", "2"), field("inputs/0/max", "3"), "change = { skill = { max = 2 } }"},
		"the paper":  {"screen", field("paper", "a4"), field("paper", "letter"), `paper = "a4"`},
		"a panel": {"screen", Action{Do: "place", Text: "names", To: 1}, Action{Do: "place", Text: "names", To: -1},
			`change = { 2 = { items = ["watch", "forage", "names"] } }`},
		"an item less": {"watch", Action{Do: "delete"}, Action{Do: "reset"}, "remove = true"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newHouse(t, camp, "")
			d.do(c.subject, c.action)
			d.expect(overBase + "\n[patch." + c.subject + "]\n" + c.want + "\n")
			d.expectSound()
			d.do(c.subject, c.back)
			d.expect(overBase)
		})
	}
}

func TestAHouseRuleTellsLikeNamesApart(t *testing.T) {
	const base = "[table.t]\nkey = 'K'\nacross = { roll = 'd6' }\ncolumns = ['3-', '>3']\nrows = [['a', 1, 2]]\n" +
		"[procedure.p]\nsteps = [['n', '0'], { id = 'laps', times = 2, repeat = [['n', 'n + 1'], ['n', 'n * 2']] }]"
	d := newHouse(t, base, "")
	d.do("t", cell(0, 2, "9"))
	d.do("p", field("steps/1.1/value", "n * 3"))
	d.expectSound()
	cells, steps := textsOf(d.now().View("t").Grid)[0], d.now().View("p").Lists[0].Parts
	if !slices.Equal(cells, []string{"a", "1", "9"}) || steps[2].Fields[1].Text != "n + 1" || steps[3].Fields[1].Text != "n * 3" {
		t.Errorf("got\n%s", d.text())
	}
}

func TestAValueIsAHouseRuleToo(t *testing.T) {
	d := newHouse(t, camp, "")
	d.do("forage", field("named/0/value", "9"))
	d.expect(overBase + "\n[values]\ntarget = 9\n")
	if was := d.now().View(valuesSubject).Lists[0].Parts[0].Fields[0].Was; was == nil || *was != "7" {
		t.Errorf("it is marked as having been %v", was)
	}
	d.do(valuesSubject, field("named/0/value", "7"))
	d.expect(overBase)
}

func TestAPatchThatWasWrittenByHandKeepsItsSpelling(t *testing.T) {
	const patch = "\n[patch.Gear] # ours\nadd.Pole = { like = 'Rope' }\nchange.rope.COST = 2 # dearer\n"
	d := newHouse(t, camp, patch)
	if grid := d.now().View("gear").Grid; *grid.Rows[1].Cells[1].Was != "1" || grid.Rows[1].Cells[2].Text != "4" || !grid.Rows[4].Cells[0].IsAdded {
		t.Errorf("the house rules are not marked, or the formula does not follow: %+v", grid.Rows)
	}
	d.do("gear", cell(1, 1, "3"), cell(4, 1, "5"), cell(4, 0, "Rod"))
	d.expect(overBase + replaced(t, patch, "= 2", "= 3", "Pole = { like = 'Rope'", "Rod = { like = 'Rope', cost = 5"))
}

func TestNewItemsAreSoundAndGoOnThePanel(t *testing.T) {
	d := newHouse(t, camp, "")
	for _, kind := range []string{rolledKind, namedKind, listKind, "note", "procedure"} {
		made := d.do("screen", Action{Do: "create", Key: kind, Text: "d6", To: 1}).Subject
		if items := d.now().View("screen").Board.Panels[1].Items; items[len(items)-1] != made {
			t.Errorf("%s is not last in %v", made, items)
		}
	}
	for subject, list := range map[string]string{"forage": "inputs", "race": "steps/1.0", "mood": "values", valuesSubject: "named"} {
		d.do(subject, Action{Do: "add", Key: list})
	}
	d.expectSound()
}

func TestImportedTablesGetFreeIDsAndKeepTheirLinks(t *testing.T) {
	const pasted = "# Weather\n\n| d2 | Sky |\n|-|-|\n| 1 | Hail |\n| 2 | Sleet |\n\n^sky\n\n" +
		"# Day\n\n| d2 | Event |\n|-|-|\n| 1 | `dice: [[notes#^sky]]` |\n| 2 | Nothing |\n\n# Dull\n\n| d2 | X |\n|-|-|\n| 1 | a |\n| 2 | b |\n"
	in := &Import{Files: []File{{"notes.md", []byte(pasted)}}}
	found := in.Review().Tables
	if len(found) != 3 || found[0].Reading != "d2" || found[0].Grid.Rows[1].Chance != "50.0%" {
		t.Fatalf("got %+v", found)
	}
	in.LeftOut, in.Titles = map[string]bool{found[2].Place: true}, map[string]string{found[1].Place: "Each day"}
	d := newDesk(t, camp)
	d.do("screen", Action{Do: "import", Import: in})
	d.expectSound()
	now := d.now()
	if got := now.View("each_day").Grid.Rows[0].Cells[1].Text; got != "{weather_2}" {
		t.Errorf("the link is %q", got)
	}
	if got := now.View("screen").Board.Panels[0].Items; !slices.Equal(got, []string{"weather", "gear", "weather_2", "each_day"}) || now.View("dull") != nil {
		t.Errorf("the panel has %v", got)
	}
}
