package golang_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// extremeBook returns random procedures on numbers near where 64 bits run out, where a check that is wrongly left out shows.
func extremeBook(seed uint64, procedures int) string {
	r := rand.New(rand.NewPCG(seed, 1))
	toml := `
[table.band]
key = { name = "N", type = "int" }
columns = [{ name = "Whole", type = "int", optional = true }, { name = "Part", type = "fraction" }]
rows = [["-3 to 1", 0, "-1/3"], ["2-5", "-", 0], ["6-9", 4611686018427387904, "7/2"]]
`
	limits := []string{"", ", min = 0", ", max = -1", ", min = -3, max = 12", ", min = 1, max = 3037000500", ", min = -4611686018427387904, max = 4611686018427387904"}
	for i := range procedures {
		toml += fmt.Sprintf(`
[procedure.p%d]
inputs = [{ name = "a", type = "int"%s }, { name = "b", type = "int"%s }, { name = "f", type = "fraction"%s }]
steps = [["x", "%s"]]
outputs = ["x"]
`, i, pick(r, limits), pick(r, limits), pick(r, limits), extremeExpr(r, pick(r, []string{"$I", "$F"}), 3))
	}
	return toml
}

// extremeExpr fills each $I, $F and $B in a form with a random int, fraction or bool.
func extremeExpr(r *rand.Rand, form string, depth int) string {
	before, after, found := strings.Cut(form, "$")
	if !found {
		return form
	}
	forms := map[byte][]string{
		'I': {"a", "b", "a", "b", "d4", "0", "-1", "2", "3037000500", "9223372036854775807", "(-9223372036854775807 - 1)"},
		'F': {"f", "f", "(a / 3)", "(2/3)", "(1/4294967296)"},
		'B': {"(a > 0)", "(b != 0)", "(a < b)", "(a <= 9 and a >= -3)", "(b < 1 or b > 5)", "(d2 == 1)", "(a == 2)"},
	}[after[0]]
	if depth > 0 && r.IntN(4) > 0 {
		forms = map[byte][]string{
			'I': {"($I + $I)", "($I - $I)", "($I * $I)", "(-$I)", "abs($I)", "min($I, $I)", "max($I, $I)", "floor($F)", "ceil($F)", "floor($I / $I)",
				"ceil($I / $I)", "(if $B then $I else $I)", "(if $B then $I else error('No.'))", "total(d3 - 1, $I)", "sum([$I, $I])", "band[$I].whole"},
			'F': {"($F + $F)", "($F - $I)", "($F * $F)", "($F / $F)", "($I / $I)", "(-$F)", "abs($F)", "min($F, $F)", "max($I, $F)", "(if $B then $F else $F)", "band[$I].part"},
			'B': {"($I < $I)", "($I >= $I)", "($I != $I)", "($F <= $F)", "(not $B)", "($B and $B)", "($B or $B)", "has(band[$I].whole)", "chance($F)"},
		}[after[0]]
	}
	return before + extremeExpr(r, pick(r, forms), depth-1) + extremeExpr(r, after[1:], depth)
}
