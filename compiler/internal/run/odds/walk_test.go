package odds_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
)

// Random questions about a few shared lists reach what random procedures seldom do: several questions in one walk,
// that want their faces in different orders.
func TestRandomQuestionsAgreeWithInterpreter(t *testing.T) {
	sources := []string{
		"pool(3, d3)", "pool(2, d4)", "pool(d3 - 1, d3)", "pool(2, d[1,1,4])", "[d2, d3, 2]", "[3, 1, 3]", "draw(3, deck).rank",
		"pool(1, d3, again = it > 1, most = 2)", "(if d2 == 1 then pool(2, d3) else [2])",
	}
	lists := []string{
		"highest($, 2)", "lowest($, 2)", "highest($, 1)", "keep($, it != 2)", "each($, 5 - it)", "each($, mod(it, 2))", "each($, it + 1)",
		"without($, $)", "join($, $)", "sets($)", "keep($, 1 / (it - 4) < 0)",
	}
	questions := []string{
		"sum($)", "count($)", "count($, it > 1)", "matches($)", "straight($)", "beats($, $)", "2 in $", "sets($)", "highest($, 2)", "keep($, it > 1)",
		"max($)", "min(join($, [9]))", "item($, 1)", "item(lowest($, 3), 2)", "count($, it == max(join($, [0])))",
		"count(a, it == max(a))", "sum(keep(c, it > min(c) and it < max(c)))", "count(lowest(b, 2), it < max(b))", "(if count($) > 2 then min($) else 0)",
	}
	const deck = "[table.deck]\nroll = \"d5\"\ncolumns = [\"Rank\"]\nrows = [[\"1-2\", 3], [3, 1], [4, 2], [5, 3]]\n"
	for seed := range 40 * *seeds {
		random := rand.New(rand.NewPCG(seed, 0))
		names := []string{"a", "b"}
		var fill func(forms []string) string
		fill = func(forms []string) string {
			text := forms[random.IntN(len(forms))]
			for strings.Contains(text, "$") {
				text = strings.Replace(text, "$", fill([][]string{names, names, lists}[random.IntN(3)]), 1)
			}
			return text
		}
		steps := fmt.Sprintf(`["a", %q], ["b", %q], ["c", %q]`, fill(sources), fill(sources), fill(lists))
		names = append(names, "c", "c")
		steps += fmt.Sprintf(`, ["x", %q], ["y", %q]`, fill(questions), fill(questions))
		outputs := `"x", "y"`
		if seed%4 == 0 {
			outputs = `"x", "z"`
			steps += `, ["best", "max(c)"], ["z", "count(c, 1 / (best - it + 1) == 1)"]`
		}
		book := booktest.Compile(t, deck+"[procedure.p]\noutputs = ["+outputs+"]\nsteps = ["+steps+"]")
		agreeOn(t, newEngine(), book, "p()")
		if t.Failed() {
			t.Fatalf("the steps are %s", steps)
		}
	}
}

// Suits are not in the order of ranks, and there are too many hands to list.
func TestPokerHands(t *testing.T) {
	text := "[table.deck]\nroll = \"d52\"\ncolumns = [\"Rank\", \"Suit\"]\nrows = [\n"
	for card := range 52 {
		text += fmt.Sprintf("[%d, %d, %d],\n", card+1, 2+card%13, card/13)
	}
	book := booktest.Compile(t, text+`]
[procedure.poker]
steps = [
  ["hand",  "draw(5, deck)"],
  ["flush", "matches(hand.suit) == 5"],
  ["run",   "straight(hand.rank) == 5"],
  ["kind",  "if flush and run then 4 else if flush then 3 else if run then 2 else if count(sets(hand.rank), it == 2) == 2 then 1 else 0"],
]`)
	d, err := oddsOf(newEngine(), booktest.Expr(t, book, "poker().kind"))
	if err != nil {
		t.Fatal(err)
	}
	// Aces are only high, so there are nine runs.
	for kind, hands := range map[int]int64{1: 78 * 6 * 6 * 44, 2: 9 * (1024 - 4), 3: 4 * (1287 - 9), 4: 36} {
		if want := big.NewRat(hands, 2598960); d.P(kind).Cmp(want) != 0 {
			t.Errorf("kind %d: %v, want %v", kind, d.P(kind), want)
		}
	}
}
