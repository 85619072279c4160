package odds_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/dev/corpus"
	"github.com/tablec/tablec/compiler/internal/model"
)

const loops = `
[table.tired]
key = { name = "Round", type = "int" }
columns = ["Penalty"]
rows = [["0-2", 0], ["3-5", 1], ["6+", 2]]

[table.short]
key = { name = "Round", type = "int" }
columns = ["Needs"]
rows = [["0-50", 4]]

[table.nerve]
roll = "d2"
columns = ["Runs"]
rows = [["3 or less", false], ["4+", true]]

[procedure.wait]
steps = [["done", "false"], { id = "rounds", until = "done", repeat = [["done", "d6 == 6"]] }]

[procedure.huge_limit]
steps = [["done", "false"], { id = "rounds", times = 1000000000, until = "done", repeat = [["done", "d6 == 6"]] }]

[procedure.tire]
steps = [["done", "false"], { id = "rounds", until = "done", repeat = [["done", "d6 - tired[rounds].penalty >= 4 and mod(rounds, 2) == 0"]] }]

[procedure.waver]
steps = [{ id = "rounds", until = "roll(nerve, rounds).runs", repeat = [["idle", "0"]] }]

[procedure.spend]
steps = [
  ["gold", "100"], ["won", "0"], ["net", "0"], { id = "share", type = "fraction", value = "0" },
  { id = "days", until = "d3 == 1", repeat = [["gold", "gold - d2"], ["won", "won + d2 - 1"], ["net", "net + d4 - 2"], ["share", "share + d2 / 3"]] },
]
outputs = ["gold", "won", "net", "share", "days"]

[procedure.nested]
steps = [
  ["all", "0"],
  { id = "days", until = "d3 == 1", repeat = [{ id = "tries", until = "d2 == 1", repeat = [["all", "all + 2"]] }, ["all", "all + tries"]] },
]
outputs = ["all"]

[procedure.wounds]
steps = [["hits", "3"], ["taken", "0"], { id = "rounds", until = "hits == 0", repeat = [["hit", "d2 - 1"], ["hits", "hits - hit"], ["taken", "taken + hit * d2"]] }]
outputs = ["taken"]

[procedure.ruin]
steps = [["at", "3"], { id = "bets", until = "at == 0 or at == 10", repeat = [["at", "at + d[-1,1]"]] }]
outputs = ["at", "bets"]

[procedure.minutes]
inputs = [{ name = "Rounds", type = "int", min = 0 }, { name = "Few", type = "int", max = 70, default = 0 }]
steps = [["minutes", "rounds * 10"]]
`

const faultyLoops = `
[procedure.stuck]
steps = [["hits", "4"], ["armed", "true"], { id = "rounds", until = "hits <= 0", repeat = [["hits", "if armed then hits - 2 else hits"], ["armed", "armed and d6 > 1"]] }]

[procedure.off_table]
steps = [{ id = "rounds", until = "d6 >= short[rounds].needs", repeat = [["idle", "0"]] }]

[procedure.climb]
steps = [["height", "1"], { id = "rounds", until = "height < 0", repeat = [["height", "height + 1"]] }]

[procedure.when]
steps = [["last", "0"], { id = "days", until = "d3 == 1", repeat = [["last", "if d2 == 1 then days else last"]] }]
outputs = ["last"]
`

func TestMeansOfLoops(t *testing.T) {
	book := booktest.Compile(t, loops+corpus.Unbounded())
	for source, want := range map[string]string{
		"wait().rounds":                  "6",
		"huge_limit().rounds":            "6",
		"wait().rounds * 10 + d6":        "127/2",
		"wait().rounds + wait().rounds":  "12",
		"100 - wait().rounds / 4":        "197/2",
		"minutes(wait().rounds).minutes": "60",
		"wait().rounds <= 3":             "91/216",
		"wait().rounds in [1, 2]":        "11/36",
		"min(wait().rounds, 3)":          "91/36",     // 1 + 5/6 + 25/36
		"tired[wait().rounds].penalty":   "8525/7776", // (5/6)² + (5/6)⁵
		"tire().rounds":                  "9/2",       // tries in rounds 1, 3, 5, 7… at 1/2, 1/2, 1/3 and then 1/6
		"waver().rounds":                 "5/2",
		"spend().gold":                   "97", // two days on average
		"spend().won":                    "1",
		"spend().share":                  "1",
		"spend().won == 0":               "1/2", // 1/3 ÷ (1 − 2/3 × 1/2)
		"nested().all":                   "6",
		"wounds().taken":                 "9/2",
		"ruin().at":                      "3",
		"ruin().bets":                    "21", // 3 × 7
		"unbounded_until().lead":         "0",
		"unbounded_walk().at == 5":       "40/211", // ((3/2)² − 1) ÷ ((3/2)⁵ − 1)
	} {
		d, err := oddsOf(newEngine(), booktest.Expr(t, book, source))
		if err != nil {
			t.Errorf("%s: %v", source, err)
		} else if got := d.Mean().RatString(); got != want {
			t.Errorf("%s: the mean or odds are %s, want %s", source, got, want)
		}
	}
	// A number that both rises and falls has no outcomes to list, but has a mean.
	booktest.Compile(t, loops+"[check.net]\nassert = \"mean(spend().net) == 1\"\n")
}

func TestOutcomesWithNoEndAreListedUntilLittleIsLeft(t *testing.T) {
	book := booktest.Compile(t, loops)
	d, err := oddsOf(newEngine(), booktest.Expr(t, book, "wait().rounds"))
	if err != nil {
		t.Fatal(err)
	}
	left := big.NewRat(1, 1)
	for i, outcome := range d.Outcomes {
		if want := new(big.Rat).Quo(left, big.NewRat(6, 1)); outcome.Value.N != int64(i+1) || d.P(i).Cmp(want) != 0 {
			t.Errorf("outcome %d is %d with the odds %v, want %v", i, outcome.Value.N, d.P(i), want)
		}
		left.Mul(left, big.NewRat(5, 6))
	}
	if len(d.Outcomes) != 51 || d.Share(d.Rest).Cmp(left) != 0 { // (5/6)⁵¹ is the first power below 1/10,000
		t.Errorf("%d outcomes and the rest %v, want 51 and %v", len(d.Outcomes), d.Share(d.Rest), left)
	}

	d, err = oddsOf(newEngine(), booktest.Expr(t, book, "ruin()"))
	if err != nil {
		t.Fatal(err)
	}
	if at := d.Field(0); at.Rest != nil || at.P(1).RatString() != "3/10" || d.Field(1).Mean().RatString() != "21" {
		t.Errorf("the outputs leave out the rest: %v, and the mean %v", at.P(1), d.Field(1).Mean())
	}
	d, err = oddsOf(newEngine(), booktest.Expr(t, book, "wounds().taken"))
	if err != nil || d.Rest != nil || len(d.Outcomes) != 4 {
		t.Errorf("a tally with an end has a rest, or not 4 outcomes: %v", err)
	}
	d, err = oddsOf(newEngine(), booktest.Expr(t, book, "tired[wait().rounds]"))
	if err != nil || d.Rest != nil {
		t.Errorf("the rows of a table have no end: %v", err)
	}
	d, err = oddsOf(newEngine(), booktest.Expr(t, book, "spend().gold"))
	if err != nil || d.RestBelow.Cmp(d.Rest) != 0 {
		t.Errorf("the rest of a falling tally is not all below it: %v", err)
	}
}

func TestFaultsOfLoops(t *testing.T) {
	book := booktest.Compile(t, loops+faultyLoops)
	for source, want := range map[string]string{
		"stuck()":                   "stuck, step rounds: this loop can go on for ever: no dice can end it once hits = 2 and armed = false",
		"until(d6, it > 6)":         "this can go on for ever",
		"climb()":                   "climb, step rounds: this loop has more states than the limit allows, and may go on for ever: it has reached height = ",
		"off_table()":               "off_table, step rounds: table short has no row for 51",
		"minutes(0, wait().rounds)": "minutes, input few: 71 is above",
		"wait().rounds * 1000000000000000000 > 0": "rounds can be any of endlessly many numbers",
		"(wait().rounds)d6":                       "rounds can be any of endlessly many numbers",
		"wait().rounds < wait().rounds":           "rounds can be any of endlessly many numbers",
		"spend().net":                             "net can be any of endlessly many numbers",
		"when().last":                             "when, step days: days can be any of endlessly many numbers",
	} {
		_, err := oddsOf(newEngine(), booktest.Expr(t, book, source))
		if fault, ok := errors.AsType[*model.Fault](err); !ok || fault.At == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: %v, want a placed fault that starts %q", source, err, want)
		}
	}
}

// walker is a random loop among a few places, in which a die says where to go, what to add, and whether to stop.
type walker struct{ to, adds [][3]int }

func (w walker) rulebook() string {
	text := "[table.move]\nkey = [{ name = \"At\", type = \"int\" }, { roll = \"d3\" }]\ncolumns = [\"To\", \"Adds\"]\nrows = [\n"
	for at := range w.to {
		for face := range 3 {
			text += fmt.Sprintf("[%d, %d, %d, %d],\n", at, face+1, w.to[at][face], w.adds[at][face])
		}
	}
	return text + `]
[procedure.walk]
steps = [["at", "0"], ["sum", "0"], { id = "moves", until = "at < 0", repeat = [["row", "roll(move[at])"], ["at", "row.to"], ["sum", "sum + row.adds"]] }]
outputs = ["at", "sum", "moves"]`
}

// Going forward in floating point for many rounds comes as near to the odds as floating point can.
func TestRandomCyclesAgreeWithIteration(t *testing.T) {
	for seed := range 8 * *seeds {
		random, places := rand.New(rand.NewPCG(seed, 0)), 1+int(seed%5)
		w := walker{make([][3]int, places), make([][3]int, places)}
		for at := range places {
			w.to[at] = [3]int{random.IntN(places), random.IntN(places+2) - 2, -1 - random.IntN(2)}
			w.adds[at] = [3]int{random.IntN(2), random.IntN(2), random.IntN(3)}
		}
		want, means := map[[3]int64]float64{}, [3]float64{}
		for moves, now := int64(1), map[[2]int]float64{{0, 0}: 1}; moves < 90; moves++ {
			next := map[[2]int]float64{}
			for from, p := range now {
				for face, to := range w.to[from[0]] {
					if sum := from[1] + w.adds[from[0]][face]; to >= 0 {
						next[[2]int{to, sum}] += p / 3
					} else {
						want[[3]int64{int64(to), int64(sum), moves}] += p / 3
						means = [3]float64{means[0] + p/3*float64(to), means[1] + p/3*float64(sum), means[2] + p/3*float64(moves)}
					}
				}
			}
			now = next
		}
		book := booktest.Compile(t, w.rulebook())
		got, err := oddsOf(newEngine(), booktest.Expr(t, book, "walk()"))
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		isNear := func(r *big.Rat, want float64) bool { f, _ := r.Float64(); return math.Abs(f-want) < 1e-11 }
		for i, outcome := range got.Outcomes {
			if v := outcome.Value.Items(); !isNear(got.P(i), want[[3]int64{v[0].N, v[1].N, v[2].N}]) {
				t.Errorf("seed %d: outcome %d has the odds %v", seed, i, got.P(i))
			}
		}
		for field, id := range []string{"at", "sum", "moves"} {
			alone, err := oddsOf(newEngine(), booktest.Expr(t, book, "walk()."+id))
			if err != nil || !isNear(alone.Mean(), means[field]) || got.Field(field).Mean().Cmp(alone.Mean()) != 0 {
				t.Errorf("seed %d: the mean of %s is not %v: %v", seed, id, means[field], err)
			}
		}
	}
}

func BenchmarkDuel(b *testing.B) {
	book := booktest.Open(b, "builtin:blackmoor")
	for _, htk := range []int{5, 14} {
		for _, output := range []string{".winner", ""} {
			source := fmt.Sprintf("duel(figure(7, 'chainmail', %d), figure(7, 'leather', %[1]d))%s", htk, output)
			program := booktest.Expr(b, book, source)
			b.Run(source, func(b *testing.B) {
				for b.Loop() {
					g := newEngine()
					g.AllowForLoops(model.LoopSteps)
					if _, err := oddsOf(g, program); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
