package odds_test

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/odds"
)

const pools = `
[procedure.duel]
inputs = [{ name = "Dice", type = "int" }]
steps = [["blood", "count(dice, d6 <= 3)"], ["parries", "count(dice, d6 in [4, 5])"], ["damage", "max(0, blood - parries)"]]
outputs = ["damage"]

[procedure.storyteller]
steps = [
  ["p", "pool(20, d10)"],
  ["hits", "count(p, it >= 8)"], ["all", "sum(p)"], ["low", "min(p)"], ["high", "max(p)"], ["alike", "matches(p)"], ["one", "1 in p"],
]
outputs = ["hits", "all", "low", "high", "alike", "one"]

[procedure.late_target]
steps = [["p", "pool(20, d10)"], ["ones", "count(p, it == 1)"], ["target", "d10"], ["net", "count(p, it > target) - ones"]]
outputs = ["net"]

[procedure.apart]
steps = [["a", "50d20"], ["b", "50d20"], ["c", "50d20"], ["twice_a", "a + a"], ["twice_b", "b + b"], ["all", "twice_a + twice_b + c"]]
outputs = ["all"]
`

func TestValuesWorkedOutOnPaper(t *testing.T) {
	book := booktest.Compile(t, pools)
	for source, want := range map[string]string{
		"2d6 >= 7":                         "7/12",
		"3d6 < 11":                         "1/2",
		"4d6kh3":                           "15869/1296",
		"4d6kh3 == 18":                     "7/432", // 21 of 1,296: four sixes, or three and one of five other faces in four places
		"2d20kh1":                          "553/40",
		"2d20kl1":                          "287/40",
		"4dF == 0":                         "19/81",
		"d6! > 12":                         "1/36",
		"d66":                              "77/2",
		"count(2, d6 == 6) > 0":            "11/36",
		"matches(pool(5, d6)) == 5":        "1/1296",
		"matches(pool(5, d6)) == 1":        "5/54",
		"1 / d4":                           "25/48",
		"1000d6":                           "3500",
		"d1000000":                         "1000001/2",
		"2d1000000 == 2":                   "1/1000000000000",
		"(4d20)d10":                        "231",
		"total(60, max(d20, d20))":         "1659/2",
		"count(10000, d6 >= 5)":            "10000/3",
		"100d20 - 100d20":                  "0",
		"40d20kh10 + 40d20kl30":            "420",
		"total(8, 20d6)":                   "560",
		"duel(1).damage":                   "1/3", // Blood 1/2, and no Parry 2/3
		"duel(20).damage == 20":            "1/3486784401",
		"late_target().net":                "7", // a die beats another 45 times in 100, and shows a one 10 times
		"apart().all":                      "2625",
		"max(pool(1000, d100)) >= 1":       "1",
		"sum(pool(1000, d6))":              "3500",
		"count(pool(20, d1000), it > 900)": "2",
	} {
		d, err := oddsOf(newEngine(), booktest.Expr(t, book, source))
		if err != nil {
			t.Errorf("%s: %v", source, err)
		} else if got := d.Mean().RatString(); got != want {
			t.Errorf("%s: the mean or odds are %s, want %s", source, got, want)
		}
	}
}

func TestPoolWithEveryQuestion(t *testing.T) {
	d, err := oddsOf(newEngine(), booktest.Expr(t, booktest.Compile(t, pools), "storyteller()"))
	if err != nil {
		t.Fatal(err)
	}
	sums, allAlike, noOnes := new(big.Int), new(big.Int), new(big.Int)
	for _, outcome := range d.Outcomes {
		answers := outcome.Value.Items()
		sums.Add(sums, new(big.Int).Mul(outcome.Weight, big.NewInt(answers[1].N)))
		if answers[4].N == 20 {
			allAlike.Add(allAlike, outcome.Weight)
		}
		if !answers[5].IsTrue() {
			noOnes.Add(noOnes, outcome.Weight)
		}
	}
	if got := new(big.Rat).SetFrac(sums, d.Total).RatString(); got != "110" {
		t.Errorf("the mean sum is %s, want 110", got)
	}
	if got := d.Share(allAlike).String(); got != "1/10000000000000000000" {
		t.Errorf("all alike: %s, want 10 in 10²⁰", got)
	}
	if got, want := d.Share(noOnes).String(), "12157665459056928801/100000000000000000000"; got != want { // 9²⁰ / 10²⁰
		t.Errorf("no ones: %s, want %s", got, want)
	}
}

func TestShareIsInLowestTerms(t *testing.T) {
	for _, source := range []string{"20d6!", "30d15", "8d997", "7d1009kh2 + d21", "40d20kh10", "d1"} {
		d, err := oddsOf(newEngine(), booktest.Expr(t, nil, source))
		if err != nil {
			t.Fatal(err)
		}
		sum := new(big.Int)
		for i, outcome := range d.Outcomes {
			sum.Add(sum, outcome.Weight)
			if got, want := d.P(i), new(big.Rat).SetFrac(outcome.Weight, d.Total); got.String() != want.String() {
				t.Fatalf("%s, outcome %d: %v, want %v", source, i, got, want)
			}
		}
		if got := d.Share(sum).String(); got != "1/1" {
			t.Errorf("%s: the odds add up to %s", source, got)
		}
	}
}

func TestMeanOfCallersOwnDist(t *testing.T) {
	d := &odds.Dist{Total: big.NewInt(4), Outcomes: []odds.Outcome{
		{Value: model.IntValue(-3), Weight: big.NewInt(1)}, {Value: model.IntValue(2), Weight: big.NewInt(3)},
	}}
	if got := d.Mean().RatString(); got != "3/4" {
		t.Errorf("%s, want 3/4", got)
	}
}

func TestKeyWeightsCountOutcomes(t *testing.T) {
	book := booktest.Compile(t, `
[table.t]
roll = "2d6"
modifier = { min = 0, max = 1 }
rows = [["6-8", "b"], ["2-5", "a"], ["9, 11-12", "c"], [10, "d"], [13, "e"]]`)
	weights, total, err := newEngine().KeyWeights(book.Tables[0].Key)
	if got := fmt.Sprint(weights, total, err); got != "[16 10 7 3 0] 36 <nil>" {
		t.Error(got)
	}
}

const texts = `
[table.drink]
roll = "d4"
rows = [["1-2", "Ale"], [3, "Cider"], [4, "{drink}"]]

[table.inn]
entries = ["Bread", "{cellar}"]
[table.cellar]
entries = ["Wine", "{inn}", "{cellar}"]

[table.round]
entries = ["{2 of drink}"]
[table.hand]
entries = ["{2 of card distinct}"]
[table.card]
entries = [{ text = "A", weight = 2 }, "B", "A"]

[table.more]
entries = ["Gold", "Gems", "Gold and {more}"]
[table.twice]
entries = ["Gold", "Gems", "Cloth", "{2 of twice}"]
`

func outcomesOf(d *odds.Dist) string {
	var all []string
	for i, outcome := range d.Outcomes {
		all = append(all, outcome.Value.Items()[0].S+" "+d.P(i).RatString())
	}
	return strings.Join(all, "; ")
}

func TestExpansionWorkedOutOnPaper(t *testing.T) {
	book := booktest.Compile(t, texts)
	for id, want := range map[string]string{
		"drink": "Ale 2/3; Cider 1/3",
		// With x for Bread at the inn and y in the cellar: x = 1/2 + y/2, and y = x/3 + y/3.
		"inn":    "Bread 2/3; Wine 1/3",
		"cellar": "Wine 2/3; Bread 1/3",
		"round":  "Ale, Ale 4/9; Ale, Cider 2/9; Cider, Ale 2/9; Cider, Cider 1/9",
		// A then B is 2/4 × 1/2 + 1/4 × 1/3.
		"hand": "A, B 1/3; A, A 5/12; B, A 1/4",
	} {
		d, err := newEngine().Table(book.ByID[id].(*model.Table), true)
		if err != nil {
			t.Errorf("%s: %v", id, err)
		} else if got := outcomesOf(d); got != want {
			t.Errorf("%s: %s, want %s", id, got, want)
		}
	}
	for _, id := range []string{"more", "twice"} {
		if _, err := newEngine().Table(book.ByID[id].(*model.Table), true); !isLimit(err) || !strings.Contains(err.Error(), "no end") {
			t.Errorf("%s: %v, want outcomes without end", id, err)
		}
	}
}

func TestTableAsWrittenMergesEqualRows(t *testing.T) {
	book := booktest.Compile(t, texts)
	for id, want := range map[string]string{"card": "A 3/4; B 1/4", "drink": "Ale 1/2; Cider 1/4; {drink} 1/4"} {
		if d, err := newEngine().Table(book.ByID[id].(*model.Table), false); err != nil || outcomesOf(d) != want {
			t.Errorf("%s: %s, %v; want %s", id, outcomesOf(d), err, want)
		}
	}
}

func isLimit(err error) bool {
	fault, ok := errors.AsType[*model.Fault](err)
	return ok && fault.Code == diag.Limit
}
