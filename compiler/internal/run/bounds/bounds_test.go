package bounds_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

const rules = `
[table.band]
key = { name = "N", type = "int" }
columns = [{ name = "Bonus", type = "int", optional = true }]
rows = [["1-5", 1], ["6-10"]]

[table.ground]
key = "Ground"
columns = ["Move"]
rows = [["Road", 3], ["River", 0], ["Wood", 1]]

[table.digits]
roll = "d66"
columns = ["Worth"]
rows = [["11-36", 1], ["41-66", 2]]

[table.ratio]
key = { name = "Ratio", type = "fraction", thresholds = true }
columns = ["Worth"]
rows = [["1/3", 1], [1, 2]]

[procedure.share]
inputs = [{ name = "Among", type = "int", min = 0, max = 9 }]
steps = [["each", "10 / among"]]
outputs = ["each"]
`

func compile(t *testing.T, steps string) *model.Procedure {
	book := booktest.Compile(t, rules+`
[procedure.p]
inputs = [{ name = "Small", type = "int", min = 1, max = 10 }, { name = "Count", type = "int", min = 0 }, { name = "On", type = "ground" }]
steps = [`+steps+`]
outputs = ["x"]`)
	return book.ByID["p"].(*model.Procedure)
}

func listed(facts *bounds.Facts) string {
	var names []string
	for _, failure := range facts.Failures {
		names = append(names, failure.Kind.String()+map[bool]string{true: " (open)"}[failure.OpenEnded])
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), "; ")
}

func TestFailures(t *testing.T) {
	for expr, want := range map[string]string{
		"small + 2d6":              "",
		"count + 1":                "a number past 64 bits (open)",
		"count - 1":                "",
		"10 / (small - 1)":         "division by zero",
		"10 / (2*small - 3)":       "",
		"band[small].bonus":        "an empty cell",
		"band[d4].bonus":           "",
		"band[small - 1].key":      "no row",
		"band[max(count, 1)].key":  "no row (open)",
		"digits[d66].worth":        "",
		"ratio[small / 3].worth":   "",
		"ratio[small / 4].worth":   "no row",
		"6 / ground[on].move":      "division by zero",
		"chance(small / 10)":       "",
		"chance(small / 9)":        "a chance outside 0 to 1",
		"max(pool(small - 1, d6))": "an empty list",
		"(small * 2000)d6":         "too many dice",
		"total(5000, 5000d6)":      "too much work",
		"share(d6).each":           "",
		"share(d6 - 1).each":       "division by zero",
		"share(small).each":        "an input out of bounds",

		"if small == 3 then error('No.') else 1":                    "error(…)",
		"if small > 10 then error('No.') else 1":                    "",
		"if small != 4 then 1 / (small - 4) else 0":                 "",
		"if small < 3 or small > 7 then 1 / (small - 5) else 0":     "",
		"if small + 1 > 2 then 1 / (small - 1) else 0":              "",
		"if count > small then 1 / (count - small) else 0":          "",
		"if on == 'river' then 0 else 6 / ground[on].move":          "",
		"if on in ['road', 'wood'] then 6 / ground[on].move else 0": "",
		"if has(band[small].bonus) then band[small].bonus else 0":   "",
		"if d6 > 1 then 1 / (d6 - 1) else 0":                        "division by zero",
	} {
		p := compile(t, fmt.Sprintf(`["x", %q]`, expr))
		if got := listed(bounds.New().Procedure(p)); got != want {
			t.Errorf("%s may fail by %q, want %q", expr, got, want)
		}
	}
}

func TestAConditionInAnEarlierStepNarrows(t *testing.T) {
	p := compile(t, `["die", "d6"], ["hit", "die > 1 and small > 2"], ["x", "if hit then 1 / (die - 1) + 1 / (small - 2) else 0"]`)
	if got := listed(bounds.New().Procedure(p)); got != "" {
		t.Errorf("may fail by %q", got)
	}
}

func TestNarrowedInputs(t *testing.T) {
	p, a := compile(t, `["x", "share(small - 1).each"]`), bounds.New()
	inputs := a.Inputs(p)
	failures := a.Given(p, inputs).Failures
	if len(failures) != 1 || failures[0].Procedure.ID != "share" || failures[0].Step.ID != "each" || failures[0].Via == nil {
		t.Errorf("the failures are %+v", failures)
	}
	inputs[0] = inputs[0].Within(3, 6)
	facts := a.Given(p, inputs)
	if x := facts.Result.Field(0); facts.Failures != nil || x.Low != 2 || x.High != 5 {
		t.Errorf("10/5 to 10/2 came to %d to %d, and may fail by %q", x.Low, x.High, listed(facts))
	}
}
