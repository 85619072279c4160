package eval_test

import (
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/dev/corpus"
	"github.com/tablec/tablec/compiler/internal/emit/export"
	"github.com/tablec/tablec/compiler/internal/run/eval"
)

func TestPrintedTablesWorkedOutOnPaper(t *testing.T) {
	book := booktest.Compile(t, corpus.Printed())
	for _, c := range []struct {
		expr, want string // JSON, or an error
		dice       []int
	}{
		{"resist['monk', 2]", `{"fire":11,"cold":12,"both":23}`, nil},
		{"resist['monk', 99].key", "99", nil},
		{"resist['guard', 4]", "table resist has no row for Guard, 4", nil},
		{"roll(wander['marsh']).many", "3", []int{3, 2}},
		{"roll(wander['wood'], 5).key", "6", []int{3, 1}},
		{"roll(wander['wood'], -5).many", "2", []int{3, 3}},
		{"roll(twofold).result", `"a key"`, []int{2, 2, 3, 1}},
		{"[siege[false, 2, 'mine'], siege[false, 3, 'ram'], siege[true, 9, 'mine']]", "[5,6,2]", nil},
		{"siege[true, 1, 'ram']", "table siege has no row for true, 1", nil},
		{"banish[2, 'shade']", `"T"`, nil},
		{"banish[1, 'wight']", "null", nil},
		{"[is_number(banish[1, 'shade']), is_number(banish[1, 'wight']), banish[9, 'wight'] == 't', 9 == banish[2, 'wight']]", "[true,false,true,true]", nil},
		{"number(banish[3, 'shade'])", "D is a word, not a number", nil},
		{"fiend['imp']", `{"blows":["claw","claw","bite"],"harm":["d2","d3"],"marks":[1,2],"cries":["Hiss","Spit"]}`, nil},
		{"fiend['shade']", `{"blows":[],"harm":["d2"],"marks":[5],"cries":[]}`, nil},
		{"[battle[1, 1/2], battle[2, 1/2], battle[2, 1], battle[1, 1], battle[1, 50], battle[3, 2]]", `["1","dash","dash_slash_1","dr","dr_star","dr_plus"]`, nil},
		{"roll(battle[1/3])", "table battle has no column for 1/3", []int{3, 1}},
		{"roll(battle[1/3], shift = 0)", `"1"`, []int{3, 1}},
		{"roll(battle[1/3], shift = 1)", `"dr"`, []int{3, 1}},
		{"roll(battle[9], 1, shift = -1)", `"dash_slash_1"`, []int{3, 1}},
		{"roll(battle[1], shift = 9223372036854775807)", `"dr_star"`, []int{3, 1}},
		{"[skirmish[1, 1/100], skirmish[1, 1], skirmish[1, 3/2], skirmish[1, 2]]", "[0,1,1,2]", nil},
		{"[might[2].bonus, might[40].bonus, might['3-4'].bonus]", "[-1,1,0]", nil},
		{"might[5]", "table might has no row for 5", nil},
		{"expand(lair[1].result)", `"wolf at dusk"`, []int{2, 1, 2, 1, 2, 2}},
		{"expand(lair[2].result)", `"."`, []int{3, 2}},
		{"expand(lair[2].result)", `"2 gems and 1 hunters."`, []int{3, 1, 2, 2, 2, 1, 3, 3, 2, 1}},
		{"expand(lair[3].result)", `"owl, boar"`, []int{2, 2, 1, 1, 2, 1}},
		{"expand('{1:2: {{{d4}}} and {beast}}')", `"{3} and boar"`, []int{2, 1, 4, 3, 2, 1}},
	} {
		dice := &script{t, c.dice}
		program := booktest.Expr(t, book, c.expr)
		value, err := eval.Run(program, dice)
		got := string(export.Value(value, program.Expr.Type()))
		if err != nil {
			got = err.Error()
		}
		if got != c.want || len(dice.dice) > 0 {
			t.Errorf("%s gives %s with %v unused, want %s", c.expr, got, dice.dice, c.want)
		}
	}
}
