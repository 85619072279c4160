package present_test

import (
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

const saves = `
[table.saves]
title = "Saves[^b]"
key = ["Class", { name = "XP", type = "int", thresholds = true }]
columns = [{ name = "Death", group = "Against" }, { name = "Wands", group = "Against", align = "left" }]
notes = { a = "Only by day.", b = "Roll high." }
rows = [
  { heading = "Holy" },
  ["Cleric", 0, 11, "12[^a]"], ["", "1,500", 9, 10],
  { heading = "Worldly" },
  ["Thief (*any*)", 2000, 13, 14], ["", 5000, 12, 13],
]
`

func TestSeveralKeys(t *testing.T) {
	block := reference(t, saves)[0]
	expect(t, sketch(block), `
# Savesb
Class | XP | Against/Death | Against/Wands
== Holy
Cleric | 0–1,499 | 11 | 12a
| 1,500+ | 9 | 10
== Worldly
Thief (any) | 2,000–4,999 | 13 | 14
| 5,000+ | 12 | 13
a Only by day.
b Roll high.`)
	grid := block.Table
	if grid.Keys() != 2 || grid.Columns[2].Align != doc.Right || grid.Columns[3].Align != doc.Left {
		t.Errorf("columns: %+v", grid.Columns)
	}
	if mark, name := grid.Rows[0].Cells[3].Text[1], grid.Rows[2].Cells[0].Text[1]; !mark.Raised || !name.Italic || grid.Rows[3].Index != 3 {
		t.Errorf("the mark is %+v and the emphasis %+v", mark, name)
	}
}

func TestCellsAsABookPrintsThem(t *testing.T) {
	blocks := reference(t, `
[table.prices]
rows = [["Poor", "20 gp", "1,000"], ["Fine", "5 gp", 20]]
[table.turn]
key = "Level"
columns = ["1", "2-3", "Bonus", { name = "Attacks", type = "enum", many = true }]
rows = [["1-2", 7, "–", -1, ["Claw", "Claw"]], ["3+", "T", "T", +1, []]]
[table.odds]
key = { name = "Odds", type = "fraction", thresholds = true }
rows = [["<1:2", "a"], ["1:2", "b"], ["3:1 or more", "c"]]`)
	expect(t, sketch(blocks...), `
# Prices
|  |
Poor | 20 gp | 1,000
Fine | 5 gp | 20
# Turn
Level | 1 | 2–3 | Bonus | Attacks
1–2 | 7 | – | −1 | Claw, Claw
3+ | T | T | +1 | —
# Odds
Odds | Result
<1:2 | a
1:2 | b
3:1+ | c`)
	if plain := blocks[0].Table; plain.HasHeads() || plain.Keys() != 0 || plain.Columns[1].Align != doc.Right {
		t.Errorf("got %+v", plain.Columns)
	}
}

func TestNewReferences(t *testing.T) {
	block := reference(t, `
[table.find]
entries = [
  "{wild.hills}", "You meet {wild|*a beast*}", "See {wild.hills}", "{25%: {1d6} gems}; {1-in-6: {2 of wild}}",
  "A door{50%: , locked}", "{10%: gold}{20%: , silver}", "{find}",
]
[table.wild]
roll = "d2"
columns = ["Forest", "Hills"]
rows = [[1, "Boar", "Goat"], [2, "Elk", "Hawk"]]`)[0]
	expect(t, sketch(block), `
# Find d7
d7 | Result
1 | Wild (Hills)
2 | You meet a beast
3 | See Wild (Hills)
4 | 25%: 1d6 gems; 1-in-6: 2 rolls on Wild
5 | A door [50%: locked]
6 | 10%: gold; 20%: silver
7 | Roll again`)
	for row, want := range map[int]string{0: "{wild.hills}", 1: "{wild|*a beast*}", 3: "{25%: {1d6} gems}{1-in-6: {2 of wild}}", 4: "{50%: , locked}"} {
		written := ""
		for _, span := range block.Table.Rows[row].Cells[1].Text {
			written += strings.TrimSuffix(span.Braces, doc.SameBraces)
		}
		expect(t, written, want)
	}
}

func TestChancesWithinEachGroup(t *testing.T) {
	blocks := sheetOf(t, booktest.Compile(t, `
[table.meeting]
key = ["Land", { roll = "d4" }]
rows = [["Wood", "1-3", "Wolf"], ["", 4, "Monk"], ["Fen", "1-4", "Mist"]]
[table.hit]
key = [{ roll = "d2" }, { roll = "d4" }]
rows = [[1, 1, "Head"], ["", "2-4", "Arm"], [2, "any", "Leg"]]
[sheet.card]
odds = true`), "card").Sections[0].Blocks
	expect(t, sketch(blocks...), `
# Meeting d4
Land | d4 | Result | Chance
Wood | 1–3 | Wolf | 75.0%
| 4 | Monk | 25.0%
Fen | 1–4 | Mist | 100%
# Hit d2, d4
d2 | d4 | Result | Chance
1 | 1 | Head | 12.5%
| 2–4 | Arm | 37.5%
2 | Any | Leg | 50.0%`)
}

func TestWhiteAndBlackHaveChips(t *testing.T) {
	for color, want := range map[string]bool{"#ffffff": true, "#000000": true, "#ff0000": false} {
		row := reference(t, `
[enum.ground]
values = [{ name = "Snow", color = "`+color+`" }]
[table.map]
key = { name = "Ground", type = "ground" }
across = "Season"
cell = "ground"
columns = ["Winter"]
rows = [["Snow", "Snow"]]`)[0].Table.Rows[0]
		if !row.Cells[0].Chip || row.Cells[1].Chip != want {
			t.Errorf("%s: %+v", color, row.Cells)
		}
	}
}
