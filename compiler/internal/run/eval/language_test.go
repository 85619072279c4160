package eval_test

import (
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/emit/export"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/eval"
)

const fights = `
[values]
edge = 8
blade = "d4+1"

[enum.rung]
values = ["Low", "Middle", "High"]

[table.deck]
roll = "d6"
columns = ["Rank", { name = "Red", type = "bool" }]
rows = [["1-3", 1, true], ["4-5", 2, false], [6, 9, true]]

[table.runes]
key = "Rune"
columns = ["Weight", "Power"]
rows = [["Ash", 2, 5], ["Elm", 0, 6], ["Oak", 1, 7]]

[table.gear]
key = "Gear"
columns = [{ name = "Weight", unit = "lb" }]
rows = [["Rope", 10], ["Torch", 1]]

[record.fighter]
fields = [{ name = "Hits", type = "int", min = 1, max = 100 }, { name = "Needs", type = "int", min = 2, max = 20, default = 11 }]

[record.pair]
fields = [{ name = "Lead", type = "fighter", default = { hits = 3 } }, { name = "Rear", type = "fighter", default = "fighter(4, 5)" }]

[procedure.fight]
inputs = [{ name = "Knight", type = "fighter" }, { name = "Ogre", type = "fighter" }]
steps = [
  ["mine", "knight.hits"],
  ["theirs", "ogre.hits"],
  { id = "rounds", until = "mine <= 0 or theirs <= 0", repeat = [
    ["theirs", "theirs - (if d20 >= knight.needs then d8 + 2 else 0)"],
    ["mine", "mine - (if theirs > 0 and d20 >= ogre.needs then d6 + 1 else 0)"],
  ] },
  ["won", "theirs <= 0"],
]
outputs = ["won", "rounds", "mine"]

[procedure.climb]
inputs = [{ name = "Most", type = "int" }, { name = "Height", type = "int", default = 0 }]
steps = [{ id = "turns", times = "most", until = "d2 == 1", repeat = [
  ["gain", "turns + 1"],
  ["height", "height + gain"],
  ["height", "height * 2"],
] }]
outputs = ["height", "turns"]

[procedure.grid]
steps = [
  ["seen", "[]"],
  { id = "row", times = 2, repeat = [
    { id = "column", times = "row + 1", repeat = [["seen", "join(seen, [10 * row + column])"]] },
    ["seen", "join(seen, [-column])"],
  ] },
]
outputs = ["seen"]

[procedure.swap]
steps = [["a", "1"], ["b", "2"], { id = "n", times = 3, repeat = [["old", "a"], ["a", "b"], ["b", "old"]] }]
outputs = ["a", "b"]

[procedure.stuck]
inputs = [{ name = "Left", type = "int" }]
steps = [{ id = "rounds", until = "left == 0", repeat = [["left", "left + 0 * floor(1 / (left - 7))"]] }]
`

func TestDiceListsAndLoopsWorkedOutOnPaper(t *testing.T) {
	book := booktest.Compile(t, fights)
	for _, c := range []struct {
		expr, want string // JSON, or an error
		dice       []int
	}{
		{"reroll(d6, it <= 2)", "1", []int{6, 2, 6, 1}},
		{"reroll(d6, it <= 2)", "3", []int{6, 3}},
		{"reroll(d6, it <= 2, most = 2)", "1", []int{6, 2, 6, 1, 6, 1}},
		{"reroll(d6, it < d4)", "5", []int{6, 2, 4, 3, 6, 5}},
		{"until(d6 - d6, it != 0)", "-3", []int{6, 2, 6, 2, 6, 5, 6, 5, 6, 1, 6, 4}},
		{"until(roll(deck), not it.red).rank", "2", []int{6, 6, 6, 4}},
		{"explode(d10, it >= edge)", "20", []int{10, 8, 10, 9, 10, 3}},
		{"explode(d10, it >= 8, most = 1)", "17", []int{10, 8, 10, 9}},
		{"explode(d10, it >= 8, most = 0)", "8", []int{10, 8}},
		{"explode(d1, true)", "11", []int{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}},
		{"pool(2, d10, again = it >= 8, most = 2)", "[1,8,9,10]", []int{10, 9, 10, 10, 10, 8, 10, 1}},
		{"d(d4 + 2) + 2d(3) + d(66)", "75", []int{4, 3, 5, 5, 3, 1, 3, 3, 66, 66}},
		{"(d4)d10!kh(d2)", "13", []int{4, 2, 2, 1, 10, 10, 10, 3, 10, 9}},
		{"(3)d(d4)dl(d2)!", "4", []int{4, 3, 2, 2, 3, 3, 3, 1, 3, 2, 3, 1}},
		{"2d6kh(d1 - 5)", "0", []int{1, 1, 6, 3, 6, 4}},
		{"roll(blade)", "4", []int{4, 3}},
		{"highest([2, 9, 4, 9], 3)", "[9,9,4]", nil},
		{"lowest([2, 9, 4], 5)", "[2,4,9]", nil},
		{"lowest([2, 9, 4], -1)", "[]", nil},
		{"item([7, 3, 5], 2)", "3", nil},
		{"each([1, 2], it * 2 + count([1, 5], it > 2))", "[3,5]", nil},
		{"keep([5, 1, 4, 3], it > 3)", "[5,4]", nil},
		{"join([3, 1], [1/2])", `["3","1","1/2"]`, nil},
		{"without([1, 2, 1, 3, 1], [1, 4, 1])", "[2,3,1]", nil},
		{"sets([4, 2, 4, 6, 2, 4])", "[3,2,1]", nil},
		{"[straight([6, 2, 3, 3, 1, 7]), straight(keep([1], false))]", "[3,0]", nil},
		{"[beats([3, 6, 4], [4, 5]), beats([2], [1, 1, 1]), beats([1], [1])]", "[1,1,0]", nil},
		{"[mod(7, 3), mod(-7, 3), mod(7, -3), mod(-6, 3)]", "[1,2,-2,0]", nil},
		{"[round(5/2), round(-5/2), round(7/3), round(-8/3), round(4)]", "[3,-2,2,-3,4]", nil},
		// Of 1 1 1 2 2 9 the sixth; of 1 1 1 2 2 the fourth; of 1 1 1 2 the third.
		{"draw(3, deck).rank", "[9,2,1]", []int{6, 6, 5, 4, 4, 3}},
		{"count(draw(2, deck), it.red and it.rank > 1)", "1", []int{6, 1, 5, 5}},
		{"draw(2, runes).key", `["oak","ash"]`, []int{3, 3, 2, 2}},
		{"draw(1, gear).weight", "[1]", []int{2, 2}},
		{"pair()", `{"lead":{"hits":3,"needs":11},"rear":{"hits":4,"needs":5}}`, nil},
		// The knight misses and takes 4, and then does 5 + 2.
		{"fight(fighter(9, needs = 9), fighter(7))", `{"won":true,"rounds":2,"mine":5}`, []int{20, 8, 20, 11, 6, 3, 20, 9, 8, 5}},
		{"climb(2)", `{"height":8,"turns":2}`, []int{2, 2, 2, 2}},
		{"climb(5, 1)", `{"height":4,"turns":1}`, []int{2, 2, 2, 1}},
		{"climb(-1, 3)", `{"height":3,"turns":0}`, nil},
		{"grid().seen", "[0,-1,10,11,-2]", nil},
		{"swap()", `{"a":2,"b":1}`, nil},
		{"stuck(0).rounds", "0", nil},

		{"stuck(7)", "stuck, step rounds.left: division by zero", nil},
		{"stuck(1)", "stuck, step rounds: " + model.OverBudget, nil},
		{"fighter(d1 - 1)", "fighter, field hits: 0 is below the lowest allowed, 1", []int{1, 1}},
		{"item([1, 2], 3)", "a list of 2 has no item 3", nil},
		{"d(d1 - 1)", "a die has from 1 to 1,000,000 sides, and cannot have 0", []int{1, 1}},
		{"draw(7, deck)", "table deck has only 6 to draw, and not 7", nil},
		{"mod(1, 0)", "division by zero", nil},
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

type lowestFace struct{}

func (lowestFace) IntN(int) int { return 0 }

func TestARollThatNeverPassesRunsOutOfWork(t *testing.T) {
	_, err := eval.Run(booktest.Expr(t, nil, "until(d6, it > 6)"), lowestFace{})
	if err == nil || !strings.Contains(err.Error(), model.OverBudget) {
		t.Errorf("got %v", err)
	}
}
