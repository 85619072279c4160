package bounds_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

func loopOf(start, end, round string) string {
	return fmt.Sprintf(`["x", %q], { id = "n", %s, repeat = [["x", %q]] }`, start, end, round)
}

func TestLoops(t *testing.T) {
	for _, c := range []struct{ start, end, round, want string }{
		{"small", `until = "x <= 0"`, "x - 1", ""},
		{"small", `until = "x <= 0"`, "x - (if d20 >= 19 and d6 == 1 then d8 else 0)", ""},
		{"small", `until = "x <= 0"`, "max(0, x - d6 + 1)", ""},
		{"small", `until = "x <= 0"`, "x - (if d20 > 2 * small then 1 else 0)", "no end"},
		{"small", `until = "x <= 0"`, "x + d6", "no end"},
		{"small", `until = "x == 0"`, "x - 2", "no end"},
		{"small", `until = "x == 0 or x == 11"`, "x + 2 * d2 - 3", ""},
		{"count", `until = "x <= 0"`, "x - d6", "too much work (open)"},
		{"0", `until = "x == 6"`, "d6", ""},
		{"0", `until = "x == 7"`, "d6", "no end"},
		{"0", `until = "d6 == 3"`, "x + d6", ""},
		{"0", `until = "n >= 10"`, "x + d6", ""},
		{"0", `until = "x > 100000000"`, "x + 1", "too much work"},
		{"0", `times = 10`, "x + band[d4].bonus", ""},
		{"1", `times = 9`, "x + 1 + 0 * band[x].key", ""},
		{"1", `times = 11`, "band[x].key + 1", "no row"},
		{"1", `times = 100`, "x * 2", "a number past 64 bits"},
		{"1", `times = 100000000`, "x", "too much work"},
		{"small", `until = "x == 1"`, "x - 1 + 0 * floor(1 / (x - 1))", ""},
	} {
		p := compile(t, loopOf(c.start, c.end, c.round))
		if got := listed(bounds.New().Procedure(p)); got != c.want {
			t.Errorf("from %s, %s, %s may fail by %q, want %q", c.start, c.end, c.round, got, c.want)
		}
	}
}

func TestRerollsAndLists(t *testing.T) {
	for expr, want := range map[string]string{
		"1 / until(d6 - d6, it != 0)":               "",
		"until(d6, it > small)":                     "no end",
		"1 / reroll(d6 - 1, it == 0)":               "division by zero",
		"d(small)":                                  "",
		"d(small - 1)":                              "no such die",
		"item(pool(3, d6), d3)":                     "",
		"item(keep(pool(3, d6), it > 3), 1)":        "no such item",
		"sum(each(keep([d4 - 1], it > 0), 1 / it))": "",
		"sum(draw(3, ground).move)":                 "",
		"sum(draw(small, ground).move)":             "too few cards",
		"band[mod(count, 10) + 1].key":              "",
	} {
		p := compile(t, fmt.Sprintf(`["x", %q]`, expr))
		if got := listed(bounds.New().Procedure(p)); got != want {
			t.Errorf("%s may fail by %q, want %q", expr, got, want)
		}
	}
}

func TestALoopThatMustEndHasAMostWork(t *testing.T) {
	for round, want := range map[string]bool{"x - 1": true, "x - d2 + 1": false} {
		work := bounds.New().Procedure(compile(t, loopOf("small", `until = "x <= 0"`, round))).Work
		if work < model.RollSteps != want {
			t.Errorf("%s takes up to %d steps", round, work)
		}
	}
}

// Each level multiplies the passes, so this ends only because their number is limited.
func TestDeeplyNestedLoops(t *testing.T) {
	const depth = 14
	var steps strings.Builder
	for i := range depth {
		fmt.Fprintf(&steps, `{ id = "n%d", until = "d6 == 1", repeat = [`, i)
	}
	p := compile(t, `["x", "1"], `+steps.String()+`["x", "x + band[x].key"]`+strings.Repeat("] }", depth))
	if got := listed(bounds.New().Procedure(p)); !strings.Contains(got, "no row") {
		t.Errorf("may fail by %q", got)
	}
}
