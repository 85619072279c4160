package check_test

import (
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/run/eval"
)

func TestOwnNamesWinOverLaterFunctionsTypesAndWords(t *testing.T) {
	book := booktest.Compile(t, `
[enum.mixed]
values = ["Oil", "Water"]
[procedure.round]
inputs = [{ name = "Each", type = "int" }, { name = "Values", type = "mixed", default = "Water" }]
steps = [["until", "each * 10"], ["repeat", "if values == 'water' then until + 1 else 0"]]
[procedure.reroll]
inputs = [{ name = "It", type = "int" }]
steps = [["keep", "round(it).repeat * 2"]]
`)
	for expr, want := range map[string]int64{"round(3).repeat": 31, "round(3, 'oil').repeat": 0, "reroll(2).keep": 42} {
		got, err := eval.Run(booktest.Expr(t, book, expr), nil)
		if err != nil || got.N != want {
			t.Errorf("%s gives %d, %v; want %d", expr, got.N, err, want)
		}
	}
}
