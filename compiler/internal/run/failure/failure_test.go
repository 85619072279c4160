package failure_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/dev/corpus"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/failure"
)

const rules = `
[procedure.needle]
steps = [["a", "d100"], ["b", "d100"], ["c", "d100"], ["x", "if a == 17 and b == 62 and c == 35 then 1 / 0 else 1"]]
outputs = ["x"]

[procedure.behind_error]
steps = [["a", "d1000"], ["ok", "if a != 400 then error('not today') else 1"], ["b", "d1000"], ["x", "1 / (a - b + 333)"]]
outputs = ["x"]

[procedure.guarded]
steps = [["a", "3d6"], ["ok", "if a == 10 then error('not ten') else 1"], ["x", "1 / (a - 10)"]]
outputs = ["x"]

[procedure.out_of_order]
steps = [["a", "d20"], ["unread", "d8"], ["b", "d20"], ["c", "b * 100 + a"], ["x", "1 / (c - 1307)"]]
outputs = ["x"]
`

func TestFindsTheOnlyDiceThatFail(t *testing.T) {
	book := booktest.Compile(t, rules)
	for source, want := range map[string][]int64{
		"needle()":                {17, 62, 35},
		"behind_error()":          {400, 733},
		"out_of_order()":          {7, 1, 13},
		"1 / (d100000 - 77777)":   {77777},
		"1 / (20d6 - 120)":        slices.Repeat([]int64{6}, 20),
		"1 / (d6! - 29)":          {6, 6, 6, 6, 5},
		"1 / (total(9, d6) - 54)": slices.Repeat([]int64{6}, 9),
	} {
		verdict, found := failure.NewFinder().Find(booktest.Expr(t, book, source), &model.Budget{Left: model.OddsSteps})
		if verdict != failure.Fails || !slices.Equal(found.Dice, want) || !strings.Contains(found.Fault.Error(), "division by zero") {
			t.Errorf("%s: %d, %v; want the dice %v", source, verdict, found, want)
		}
	}
}

func TestVerdicts(t *testing.T) {
	book := booktest.Compile(t, rules)
	for source, want := range map[string]failure.Verdict{
		"guarded()":                        failure.Safe,
		"1 / (100d6 - 99)":                 failure.Safe,
		"1 / (30d6kh3 - 11)":               failure.Fails,
		"1 / (d99999 * d99999 - 15485863)": failure.OutOfBudget,
	} {
		budget := &model.Budget{Left: 2_000_000}
		if got, _ := failure.NewFinder().Find(booktest.Expr(t, book, source), budget); got != want || budget.Left < 0 {
			t.Errorf("%s: the verdict is %d with %d steps left, want %d", source, got, budget.Left, want)
		}
	}
}

func TestSearchAgreesWithInterpreter(t *testing.T) {
	failing := 0
	for _, text := range []string{corpus.Rulebook(), corpus.Loops(), corpus.Random(1, 150), corpus.RandomLoops(2, 150)} {
		book, search := booktest.Compile(t, text), failure.SearchAlone()
		for _, procedure := range book.Procedures {
			if procedure.IsRecord {
				continue
			}
			p := booktest.Expr(t, book, procedure.ID+"()")
			fails, err := search(p)
			if err != nil || fails != failure.FailsForSomeDice(p) {
				t.Errorf("%s: the search gives %v, %v", procedure.ID, fails, err)
			} else if fails {
				failing++
			}
		}
	}
	if failing < 20 {
		t.Errorf("only %d procedures fail", failing)
	}
}
