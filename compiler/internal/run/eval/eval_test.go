package eval_test

import (
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/emit/export"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/eval"
)

const rules = `
[enum.mood]
values = ["Routed", "Shaken", "Steady"]
[table.omen]
roll = "d66"
rows = [["11-16", "a"], ["21-56", "b"], ["61-66", "c"]]
[table.low]
roll = "d100"
rows = [["00-49", "low"], ["50-99", "high"]]
[table.combat]
key = { name = "Ratio", type = "fraction", thresholds = true }
across = { roll = "d6" }
columns = ["1-3", "4-6"]
rows = [["1:2", 1, 2], ["3:2", 3, 4]]
[table.fact]
key = "Fact"
columns = ["Modifier", { name = "Die", type = "dice", optional = true }]
rows = [["Rear", 2, "d4+1"], ["Low", -1]]
[table.loot]
entries = [{ text = "coins", weight = 3 }, "{d4} gems", { text = "a map", weight = 2 }]
[table.chest]
entries = ["{{{2 of loot distinct}}} and {loot}"]
[procedure.twice]
steps = [["a", "d6"], ["b", "a - a"]]
[procedure.feel]
inputs = [{ name = "Mood", type = "mood" }, { name = "By", type = "int", default = 0 }, { name = "Facts", type = "fact", many = true, default = [] }]
steps = [["now", "shift(mood, by + sum(fact[facts].modifier))"]]
`

// script is dice that are known beforehand, as pairs of sides and a face from 1.
type script struct {
	t    *testing.T
	dice []int
}

func (s *script) IntN(sides int) int {
	if len(s.dice) == 0 || s.dice[0] != sides {
		s.t.Fatalf("threw a d%d, with %v to come", sides, s.dice)
	}
	face := s.dice[1]
	s.dice = s.dice[2:]
	return face - 1
}

func TestValuesWorkedOutOnPaper(t *testing.T) {
	book := booktest.Compile(t, rules)
	for _, c := range []struct {
		expr, want string // JSON, or an error
		dice       []int
	}{
		{"2 + 3 × 4 − -1", "15", nil},
		{"not 1 > 2 and true or error('no')", "true", nil},
		{"1 + if false then 1 else 2 + 3", "6", nil},
		{"[floor(-7/2), ceil(-7/2), abs(-3), clamp(9, 1, 5), min(4, 2, 3)]", "[-4,-3,3,5,2]", nil},
		{"1/3 + 0.5 + ½", `"4/3"`, nil},
		{"4d6dl1 - 2d20kl1", "9", []int{6, 2, 6, 5, 6, 1, 6, 6, 20, 4, 20, 17}},
		{"d66 + d666", "156", []int{6, 3, 6, 2, 6, 1, 6, 2, 6, 4}},
		{"d2!", "22", []int{2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2}},
		{"d6!=3", "true", []int{6, 6}},
		{"[dF, d[0..9], d[2,3,3,5], (0)d6, (d2)d4]", "[-1,9,5,0,3]", []int{3, 1, 10, 10, 4, 4, 2, 2, 4, 1, 4, 2}},
		{"chance(4/6) or d6 > 3", "true", []int{3, 2}},
		{"count(3, d6 >= 5) + total(2, d4 - 1)", "5", []int{6, 5, 6, 4, 6, 6, 4, 1, 4, 4}},
		{"pool(3, d6)", "[1,4,4]", []int{6, 4, 6, 1, 6, 4}},
		{"[matches([2, 1, 2]), count([8, 3, 9], it >= 8), max([1, 7])]", "[2,2,7]", nil},
		{"twice().b", "0", []int{6, 4}},
		{"roll(omen, 1).result", `"a"`, []int{6, 1, 6, 6}},
		{"roll(omen, 50)", `{"result":"c"}`, []int{6, 4, 6, 1}},
		{"roll(omen, -50).key", "-9", []int{6, 4, 6, 1}},
		{"roll(low).key", "0", []int{100, 1}},
		{"roll(combat[7/4], 1)", "4", []int{6, 3}},
		{"roll(fact['rear'].die)", "4", []int{4, 3}},
		{"has(fact['low'].die)", "false", nil},
		{"feel('routed', facts = ['rear', 'low']).now", `"shaken"`, nil},
		{"feel('shaken', 9).now in ['steady']", "true", nil},
		{"omen[17]", "table omen has no row for 17", nil},
		{"combat[1/3, 1]", "table combat has no row for 1/3", nil},
		{"fact['low'].die", "fact.die is empty here", nil},
		{"feel('routed', 0, ['low', 'low'])", "feel, input facts: Low is given twice", nil},
		{"9223372036854775807 + d1", model.NumberTooLarge, []int{1, 1}},
		{"1 / (d1 - 1)", "division by zero", []int{1, 1}},
	} {
		dice := &script{t, c.dice}
		program := booktest.Expr(t, book, c.expr)
		value, err := eval.Run(program, dice)
		got := ""
		if err != nil {
			got = err.Error()
		} else {
			got = string(export.Value(value, program.Expr.Type()))
		}
		if got != c.want || len(dice.dice) > 0 {
			t.Errorf("%s gives %s with %v unused, want %s", c.expr, got, dice.dice, c.want)
		}
	}
}

func TestDistinctDrawsFromTheWeightsThatRemain(t *testing.T) {
	chest := booktest.Compile(t, rules).ByID["chest"].(*model.Table)
	// Of 6, the 4th is gems; then of the 5 left, the 4th is the map.
	value, err := eval.Expand(chest, &script{t, []int{1, 1, 6, 4, 4, 3, 5, 4, 6, 1}})
	if err != nil || value.Items()[0].S != "{3 gems, a map} and coins" {
		t.Errorf("got %v, %v", value.Items(), err)
	}
}
