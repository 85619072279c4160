package present_test

import (
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/run/eval"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

func TestKeys(t *testing.T) {
	expect(t, sketch(reference(t, `
[table.fate]
roll = "2d6-7"
rows = [["<-3", "a"], ["-3--2", "b"], ["-1, 1..2", "c"], [0, "d"], [">=3", "e"]]
[table.percentile]
roll = "d100"
rows = [["01-05", "a"], ["06-95", "b"], ["96-00", "c"]]
[table.range]
key = { name = "Range", type = "int", unit = "yd" }
rows = [["0-30", "a"], ["31+", "b"]]
[table.level]
key = { name = "XP", type = "int", thresholds = true }
rows = [[0, "a"], [2000, "b"], [2001, "c"]]
[table.ratio]
key = { name = "Odds", type = "fraction", thresholds = true }
rows = [["1:2", "a"], ["3:2", "b"]]
`)...), `
# Fate 2d6−7
2d6−7 | Result
−4 or less | a
−3 to −2 | b
−1, 1–2 | c
0 | d
3+ | e
# Percentile d100
d100 | Result
01–05 | a
06–95 | b
96–00 | c
# Range
Range (yd) | Result
0–30 | a
31+ | b
# Level
XP | Result
0–1999 | a
2000 | b
2001+ | c
# Ratio
Odds (at least) | Result
1:2 | a
3:2 | b`)
}

const gear = `
[table.gear]
key = "Gear"
assumed = ["Weights are *guessed*.", "All is iron", "none rusts"]
columns = [
  { name = "Bonus", type = "int", signed = true }, { name = "Move", type = "fraction", unit = "″" },
  { name = "Weight", type = "int", unit = "lb" }, { name = "Breaks", type = "chance" }, "Loud",
  { name = "Damage", type = "dice", optional = true },
]
rows = [
  ["Axe *2*", 2, "⅔", 5, "1-in-6", true, "2D6 * 2 - 1"],
  ["Club", -1, 1.5, 3, "25%", false],
]
`

func TestCells(t *testing.T) {
	expect(t, sketch(reference(t, gear)...), `
# Gear*
Gear | Bonus | Move | Weight (lb) | Breaks | Loud | Damage
Axe *2* | +2 | ⅔″ | 5 | 1-in-6 | Yes | 2d6×2−1
Club | −1 | 1.5″ | 3 | 25% | No | —
* Assumed: Weights are guessed. All is iron; none rusts`)
}

func TestValues(t *testing.T) {
	book := booktest.Compile(t, gear+`
[procedure.swing]
steps = [["to_hit", "0 - 3"], ["half", "9 / 2"]]
outputs = ["to_hit", "half"]`)
	for source, want := range map[string]string{
		"gear['club']": "Bonus: −1; Move: 1.5″; Weight: 3 lb; Breaks: 25%; Loud: No",
		"swing()":      "To hit: −3; Half: 4½",
		"[1, -2]":      "1, −2",
	} {
		program := booktest.Expr(t, book, source)
		value, err := eval.Run(program, nil)
		if err != nil {
			t.Fatal(err)
		}
		expect(t, present.Value(value, program.Expr.Type()), want)
	}
}

func TestComputedCells(t *testing.T) {
	blocks := reference(t, `
[table.pool]
key = { name = "Dice", type = "int", min = 1, max = 3 }
columns = [
  { name = "A six", type = "chance", formula = "odds(count(dice, d6 == 6) > 0)" },
  { name = "Sum", type = "fraction", formula = "mean((dice)d6)" },
  { name = "Best", type = "fraction", formula = "mean((dice)d6kh1)" },
  { name = "Share", type = "fraction", formula = "dice / 2" },
]`)
	// A six: 1/6, 11/36, 91/216. The best die: 7/2, 161/36, 119/24.
	expect(t, sketch(blocks...), `
# Pool
Dice | A six | Sum | Best | Share
1 | 16.7% | 3.5 | 3.50 | ½
2 | 30.6% | 7.0 | 4.47 | 1
3 | 42.1% | 10.5 | 4.96 | 1½`)
	if cells := blocks[0].Table.Rows[1].Cells; cells[1].Shade != 11.0/36 || cells[4].Shade != 0 {
		t.Errorf("shades %v and %v", cells[1].Shade, cells[4].Shade)
	}
}

func TestMatrix(t *testing.T) {
	blocks := reference(t, `
[enum.side]
values = [{ name = "Red", color = "#ff0010" }, "Blue"]
[table.clash]
key = "Style"
across = { roll = "d6" }
cell = "side"
columns = ["1-5", 6]
rows = [["Bold", "red", "blue"]]`)
	expect(t, sketch(blocks...), "# Clash d6\nacross d6\nStyle | 1–5 | 6\nBold | Red | Blue")
	table := blocks[0].Table
	if cells := table.Rows[0].Cells; *cells[1].Color != (doc.Color{R: 255, B: 16}) || cells[2].Color != nil {
		t.Errorf("colours of %+v", cells)
	}
}

func TestReferences(t *testing.T) {
	blocks := reference(t, `
[table.find]
text = "Use {gem}, or {2 of gem distinct}."
entries = ["{gem}", "**{2d6*10} coins** {{and}} a {gem} ring", "A bag ({1d4 of gem})", "Pouch: {2 of gem distinct}", "Roll on {gem}", "Gold and {find}"]
[table.gem]
title = "Gems"
entries = ["Jet", "Opal"]`)
	expect(t, sketch(blocks[0]), `
# Find d6
Use Gems, or 2 different rolls on Gems.
d6 | Result
1 | Gems
2 | 2d6×10 coins {and} a [roll on Gems] ring
3 | A bag (roll on Gems 1d4 times)
4 | Pouch: roll on Gems twice, no repeats
5 | Roll on Gems
6 | Gold and [roll again]`)
	if span := blocks[0].Table.Rows[3].Cells[1].Text[1]; span.Ref != "gem" || span.Braces != "{2 of gem distinct}" {
		t.Errorf("got %+v", span)
	}
}

func TestOdds(t *testing.T) {
	block := sheetOf(t, booktest.Compile(t, `
[table.mood]
roll = "2d4"
modifier = { min = -1, max = 0 }
rows = [["6-8", "Calm"], ["2-5", "Wary"], [1, "Hostile"]]
[sheet.card]
odds = true`), "card").Sections[0].Blocks[0]
	expect(t, sketch(block), "# Mood 2d4\n2d4 | Result | Chance\n6–8 | Calm | 37.5%\n2–5 | Wary | 62.5%\n1 | Hostile | 0%")
}
