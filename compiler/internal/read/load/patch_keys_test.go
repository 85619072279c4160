package load_test

import (
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/command/diff"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
)

// Each case is an item, a patch of it, and the item as it would be written whole. In all three "; " starts a new line.
// The last part, if any, is the code and some words of the one finding that the patch must give.
var patchCases = map[string][4]string{
	"swap":              {blow, `change = { 5 = { key = 6 }, 6 = { key = 5 } }`, `roll = "d6"; rows = [["1-4", "Miss"], [5, "Crit"], [6, "Hit"]]`},
	"swap falling":      {`roll = "d2"; rows = [[2, "A"], [1, "B"]]`, `change = { 1 = { key = 2 }, 2 = { key = 1 } }`, `roll = "d2"; rows = [[2, "B"], [1, "A"]]`},
	"widen":             {blow, `roll = "d8"; change = { "1-4" = { key = "1-5" }, 5 = { key = "6-7" }, 6 = { key = 8 } }`, `roll = "d8"; rows = [["1-5", "Miss"], ["6-7", "Hit"], [8, "Crit"]]`},
	"insert and shift":  {blow, `roll = "d7"; add = { 5 = "Graze" }; change = { 5 = { key = 6 }, 6 = { key = 7 } }`, `roll = "d7"; rows = [["1-4", "Miss"], [5, "Graze"], [6, "Hit"], [7, "Crit"]]`},
	"move a part":       {blow, `change = { "3-4" = { key = "3-5" } }`, `roll = "d6"; rows = [["1-2", "Miss"], ["3-5", "Miss"], [6, "Crit"]]`},
	"change what's new": {blow, `add = { "3-4" = "Graze" }; change = { 4 = "Stun" }`, `roll = "d6"; rows = [["1-2", "Miss"], [3, "Graze"], [4, "Stun"], [5, "Hit"], [6, "Crit"]]`},
	"by its new key":    {blow, `roll = "d7"; change = { 6 = { key = "6-7" }, 7 = "Kill" }`, `roll = "d7"; rows = [["1-4", "Miss"], [5, "Hit"], [6, "Crit"], [7, "Kill"]]`},
	"overlapping adds":  {blow, `add = { "2-4" = "Graze", "4-5" = "Stun" }`, `roll = "d6"; rows = [[1, "Miss"], ["2-3", "Graze"], ["4-5", "Stun"], [6, "Crit"]]`, "bad-patch both hold 4"},
	"crossing changes":  {blow, `change = { "1-2" = "A", "2-3" = "B" }`, "", "bad-patch share only some"},
	"move onto a row":   {blow, `change = { "1-4" = { key = "1-5" } }`, "", "overlap 5"},
	"one row twice":     {blow, `change = { 5 = "A", "05" = "B" }`, `roll = "d6"; rows = [["1-4", "Miss"], [5, "B"], [6, "Crit"]]`, "bad-patch twice"},
	"idle after":        {blow, `change = { 5 = "Hit" }; after = 5`, blow, "bad-patch after does nothing"},
	"idle key":          {blow, `add = { 5 = { key = 6 } }`, blow, "bad-patch key does nothing"},
	"idle id":           {blow, `change = { 5 = { id = "x" } }`, blow, "bad-patch id does nothing"},

	"like and after":    {armor, `change = { Chain = { like = "Plate" }, Hide = { after = "Plate" } }`, `key = "Armor"; columns = ["AC"]; rows = [["Chain", 3], ["Plate", 3], ["Hide", 7]]`},
	"like a later one":  {armor, `add = { A = { like = "B" }, B = { like = "Hide" } }; remove = ["Hide"]`, `key = "Armor"; columns = ["AC"]; rows = [["Chain", 5], ["Plate", 3], ["A", 7], ["B", 7]]`},
	"like in a circle":  {armor, `add = { A = { like = "B" }, B = { like = "A" } }`, "", "bad-patch to be like it"},
	"after in a circle": {armor, `change = { Hide = { after = "Plate" }, Plate = { after = "Hide" } }`, "", "bad-patch to follow it"},
	"change removed":    {armor, `remove = "Hide"; change = { Hide = 1 }`, "", "unknown-name removes it"},
	"put back in place": {armor, `remove = "Hide"; add = { Hide = 8 }; after = "Hide"`, `key = "Armor"; columns = ["AC"]; rows = [["Hide", 8], ["Chain", 5], ["Plate", 3]]`},
	"signs":             {`key = "R"; rows = [["DR", 1], ["DR*", 2]]`, `change = { "DR*" = { key = "EX", result = 3 } }`, `key = "R"; rows = [["DR", 1], [{ name = "EX", id = "dr_star" }, 3]]`},
	"loose sign":        {`key = "R"; rows = [["DR", 1]]`, `change = { "DR*" = 3 }`, `key = "R"; rows = [["DR", 3]]`, "loose-name taken for"},
	"thresholds":        {steps, `change = { 100 = { key = 400 } }; add = { 50 = 9 }`, `key = { name = "XP", thresholds = true }; rows = [[0, 1], [50, 9], [300, 3], [400, 2]]`},
	"open thresholds":   {`key = { name = "Odds", type = "fraction", thresholds = true }; rows = [["1:2 or less", 1], ["3:1+", 3]]`, `add = { "1:1" = 2 }; change = { 3 = 4 }`, `key = { name = "Odds", type = "fraction", thresholds = true }; rows = [["1:2 or less", 1], ["1:1", 2], ["3:1+", 4]]`},

	"like twice": {`key = "W"; columns = [{ name = "S", type = "int", unit = "ft", signed = true, default = 1 }]; rows = [["Axe", 2], ["Bow"]]`,
		`add_columns = [{ name = "L", like = "M" }, { name = "M", like = "S" }]; remove_columns = "S"`,
		`key = "W"; columns = [{ name = "L", unit = "ft", signed = true }, { name = "M", unit = "ft", signed = true }]; rows = [["Axe", 2, 2], ["Bow", 1, 1]]`},
	"column keys":      {armor, `change_columns = { ac = { name = "Class", max = 9 }, Armor = "Harness" }; change = { Hide = { class = 9 } }`, `key = { name = "Harness", id = "armor" }; columns = [{ name = "Class", id = "ac", max = 9 }]; rows = [["Hide", 9], ["Chain", 5], ["Plate", 3]]`},
	"column in change": {armor, `change = { AC = { unit = "pt" } }`, `key = "Armor"; columns = [{ name = "AC", unit = "pt" }]; rows = [["Hide", 7], ["Chain", 5], ["Plate", 3]]`},
	"to a formula":     {`key = "A"; columns = ["X", "Y"]; rows = [["a", 1, 5]]`, `change_columns = { Y = { formula = "x * 2" } }`, `key = "A"; columns = ["X", { name = "Y", formula = "x * 2" }]; rows = [["a", 1]]`},
	"from a formula":   {`key = "A"; columns = [{ name = "X", formula = "1" }, "Y"]; rows = [["a", 5]]`, `change_columns = { X = { formula = "" } }; change = { a = { x = 2 } }`, `key = "A"; columns = ["X", "Y"]; rows = [["a", 2, 5]]`},

	"repeated entry":  {loot, `remove = ["gem"]`, `entries = ["gold", "gem"]`, "bad-patch more than one"},
	"both entries":    {loot, `remove = ["gem", "gem"]`, `entries = ["gold"]`},
	"second entry":    {loot, `change = { "gem#2" = "ruby" }`, `entries = ["gold", "gem", "ruby"]`},
	"trading entries": {`entries = ["a", { text = "b", weight = 2 }]`, `change = { a = "b", b = "a" }`, `entries = ["b", { text = "a", weight = 2 }]`},

	"several keys": {saves, `change.Cleric."3-4" = 10; remove = [["Thief", "1+"]]; add = { Monk = { like = "Cleric", 1 = 7 }, Thief = { "1-2" = 14, "3+" = 12 } }`,
		`key = ["Class", "Level"]; rows = [["Cleric", "1-2", 11], ["", "3-4", 10], ["", "5+", 9], ["Thief", "1-2", 14], ["", "3+", 12], ["Monk", 1, 7], ["", "2-4", 11], ["", "5+", 9]]`},
	"whole rows":   {saves, `remove = "Thief"; add = [["Monk", "1-2", 8], ["", "3+", 6], { class = "Cleric", level = "9+", result = 5 }]`, `key = ["Class", "Level"]; rows = [["Cleric", "1-4", 11], ["", "5-8", 9], ["", "9+", 5], ["Monk", "1-2", 8], ["", "3+", 6]]`},
	"too few keys": {saves, `change = { Cleric = 3 }`, "", "bad-patch several keys"},
	"plain": {`columns = ["Inn", "Bed"]; rows = [["Poor", 1], ["Poor", 2], ["Fair", 3]]`, `change = { "Poor#2" = { key = "Plain" }, Fair = 4 }; add = { Rich = { like = "Fair" }, Royal = [9] }`,
		`columns = ["Inn", "Bed"]; rows = [["Poor", 1], ["Plain", 2], ["Fair", 4], ["Rich", 3], ["Royal", 9]]`},
	"headings": {`key = "M"; rows = [{ heading = "Beasts" }, ["Rat", 1], { heading = "Dead" }, ["Ghoul", 9]]`, `change = { Dead = "Undead" }; add = [{ key = "Bat", result = 2, after = "Beasts" }, { heading = "Men" }, ["Thug", 4]]`,
		`key = "M"; rows = [{ heading = "Beasts" }, ["Bat", 2], ["Rat", 1], { heading = "Undead" }, ["Ghoul", 9], { heading = "Men" }, ["Thug", 4]]`},
	"headings over ranges": {`roll = "d4"; rows = [{ heading = "Low" }, ["1-2", 1], { heading = "High" }, ["3-4", 2]]`, `add = { 3 = 9, 2 = 8 }`,
		`roll = "d4"; rows = [{ heading = "Low" }, [1, 1], [2, 8], { heading = "High" }, [3, 9], [4, 2]]`},
	"footnotes": {`key = "M"; notes = { a = "Old." }; rows = [["Rat[^a]", 1], ["Bat", 2]]`, `notes = { a = "", b = "New." }; change = { Bat = "2[^b]" }`, `key = "M"; notes = { b = "New." }; rows = [["Rat", 1], ["Bat", "2[^b]"]]`},
	"lists":     {`key = "M"; columns = [{ name = "Hits", type = "int", many = true }]; rows = [["Rat", [1]]]`, `change = { Rat = { hits = [2, 3] } }`, `key = "M"; columns = [{ name = "Hits", type = "int", many = true }]; rows = [["Rat", [2, 3]]]`},
}

const (
	blow  = `roll = "d6"; rows = [["1-4", "Miss"], [5, "Hit"], [6, "Crit"]]`
	armor = `key = "Armor"; columns = ["AC"]; rows = [["Hide", 7], ["Chain", 5], ["Plate", 3]]`
	steps = `key = { name = "XP", thresholds = true }; rows = [[0, 1], [100, 2], [300, 3]]`
	loot  = `entries = ["gold", "gem", "gem"]`
	saves = `key = ["Class", "Level"]; rows = [["Cleric", "1-4", 11], ["", "5+", 9], ["Thief", "1+", 13]]`
)

func TestEveryKeyOfAPatchTakesEffectOrIsReported(t *testing.T) {
	for name, c := range patchCases {
		t.Run(name, func(t *testing.T) {
			item := func(body string) string {
				kind := "table"
				if strings.Contains(c[0], "steps =") {
					kind = "procedure"
				}
				return "[" + kind + ".it]\n" + strings.ReplaceAll(body, "; ", "\n")
			}
			book, diags := booktest.TryFiles("house.toml", map[string]string{
				"base.toml":  item(c[0]),
				"house.toml": "[rulebook]\nextends = 'base.toml'\n[patch.it]\n" + strings.ReplaceAll(c[1], "; ", "\n"),
			})
			code, words, _ := strings.Cut(c[3], " ")
			found := diags.Sorted()
			if len(found) != min(len(code), 1) || (book == nil) != (c[2] == "") || code != "" && (found[0].Code != diag.Code(code) || !strings.Contains(found[0].Message, words)) {
				t.Fatalf("want %q, got:\n%s", c[3], booktest.Describe(diags))
			}
			if book == nil {
				return
			}
			whole := booktest.Compile(t, item(c[2]))
			got, want := unmarked(outline(book.ByID["it"])), outline(whole.ByID["it"])
			if report := diff.Compare(whole, book); got != unmarked(want) || !report.Same() {
				t.Errorf("\n got %s\nwant %s\n%s", got, want, report.Text())
			}
		})
	}
}

func unmarked(outline string) string { return strings.ReplaceAll(outline, "*", "") }
