package prove_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/read/load"
	"github.com/tablec/tablec/compiler/internal/run/eval"
)

const tables = `
[table.carry]
key = { name = "Strength", type = "int", min = 3, max = 14 }
columns = ["Load"]
rows = [["3-8", 1], ["9-14", 2]]

[table.ground]
key = "Ground"
columns = ["Move"]
rows = [["Road", 3], ["River", 0], ["Wood", 1]]

[record.figure]
fields = [{ name = "Hits", type = "int", min = 1, max = 100 }, { name = "Needs", type = "int", min = 2, max = 21, default = 11 }]
`

func input(name, rest string) string { return fmt.Sprintf(`{ name = "%s", %s }`, name, rest) }

func between(name string, low, high int) string {
	return input(name, fmt.Sprintf(`type = "int", min = %d, max = %d`, low, high))
}

// search returns the findings of check --prove on a procedure p.
func search(t *testing.T, steps string, inputs ...string) (*model.Book, []*diag.Diagnostic) {
	t.Helper()
	if !strings.HasPrefix(steps, "[") {
		steps = fmt.Sprintf(`["x", %q]`, steps)
	}
	text := fmt.Sprintf("%s[procedure.p]\ninputs = [%s]\nsteps = [%s]\n", tables, strings.Join(inputs, ", "), steps)
	var diags diag.List
	book := check.Proved(load.Text(files.Disk{}, "test.toml", []byte(text), &diags), &diags)
	for _, d := range diags.Sorted() {
		if d.Code != diag.MayFail && d.Code != diag.Unproved {
			t.Fatalf("%s: %s", steps, d.Message)
		}
	}
	return book, diags.Sorted()
}

func TestTheOnlyFailureIsFound(t *testing.T) {
	var five []string
	for _, name := range strings.Fields("a b c e f") {
		five = append(five, between(name, 1, 100))
	}
	for _, c := range []struct {
		steps  string
		inputs []string
		want   string
		dice   []int64
	}{
		{"1 / (n - 765432)", []string{between("n", 1, 1_000_000)}, "p(765432)", nil},
		{"1 / (a + b + c + e + f - 500)", five, "p(100, 100, 100, 100, 100)", nil},
		{"if a == 17 and b == 3 and c == 99 and e == 42 and f == 60 then carry[a].load else 0", five, "p(17, 3, 99, 42, 60)", nil},
		{"1 / (n + d6 + d8 - 24)", []string{between("n", 1, 10)}, "p(10)", []int64{6, 8}},
		{"1 / ground[g].move", []string{input("g", `type = "ground"`)}, "p('river')", nil},
		{"carry[n].load", []string{input("n", `type = "int", min = 2`)}, "p(2)", nil},
		{"1 / (n + 5000)", []string{input("n", `type = "int"`)}, "p(-5000)", nil},
		{"carry[d20 + n].load", []string{input("n", `type = "int", default = 0`)}, "p()", []int64{1}},
		{"1 / (7 * q - 3)", []string{input("q", `type = "fraction", min = 0, max = 1`)}, "p(3/7)", nil},
		{"1 / (f.hits - 77)", []string{input("f", `type = "figure"`)}, "p(figure(77))", nil},
		{"if 'road' in gs and 'wood' in gs and not ('river' in gs) then 1 / (d2 - 1) else 0", []string{input("gs", `type = "ground", many = true`)}, "p(['road', 'wood'])", []int64{1}},
		{`["a", "if early then error('no') else 0"], ["x", "1 / (d4 - 3)"]`, []string{input("early", `type = "bool", default = true`)}, "p(early = false)", []int64{3}},
		{"1 / (explode(d4, it == 4, most = 3) - 15)", nil, "p()", []int64{4, 4, 4, 3}},
		{`["left", "f.hits"], { id = "rounds", until = "left <= 0", repeat = [["left", "left - (if d20 >= f.needs then 1 else 0)"]] }`,
			[]string{input("f", `type = "figure"`)}, "p(figure(1, needs = 21))", nil},
		{`["over", "false"], { id = "rounds", until = "over", repeat = [["over", "d2 == 2"]] }, ["x", "1 / (rounds - 30)"]`,
			nil, "p()", append(slices.Repeat([]int64{1}, 29), 2)},
		{`["x", "1"], { id = "rounds", until = "d2 == 2", repeat = [["x", "x * 2"]] }`, nil, "p()", slices.Repeat([]int64{1}, 63)},
		{"until(d6, it > n)", []string{between("n", 1, 6)}, "p(6)", nil},
	} {
		_, found := search(t, c.steps, c.inputs...)
		if len(found) != 1 || found[0].Example == nil {
			t.Errorf("%s: %d findings, want one with an example", c.steps, len(found))
		} else if got := found[0].Example; got.Expression != c.want || !slices.Equal(got.Dice, c.dice) {
			t.Errorf("%s: the example is %s with %v, want %s with %v", c.steps, got.Expression, got.Dice, c.want, c.dice)
		}
	}
}

func TestWhatIsSafeOrMeantIsProved(t *testing.T) {
	for steps, inputs := range map[string][]string{
		"carry[n].load":                       {input("n", `type = "int", min = 3`)},
		"carry[n + d6].load * n * n":          {input("n", `type = "int"`)},
		"(n)d6":                               {input("n", `type = "int", min = 1`)},
		"if n > 3 then error('no') else 1/n":  {between("n", 1, 9)},
		"1 / (2 * n - 1001)":                  {between("n", 1, 1_000_000)},
		"1 / (n * n - 2 * n * m + m * m + 1)": {between("n", 1, 12), between("m", 1, 12)},
		"chance(q) and chance(q * q * q)":     {input("q", `type = "chance"`)},
		"roll(w) + 1":                         {input("w", `type = "dice"`)},
		`["n", "0"], { id = "rounds", until = "n > 0", repeat = [["n", "if d6 == 1 then error('out') else 0"]] }`: nil,
		`["n", "3"], { id = "rounds", until = "n <= 0", repeat = [["n", "min(5, n + d3 - 2)"]] }`:                 nil,
	} {
		if _, found := search(t, steps, inputs...); len(found) > 0 {
			t.Errorf("%s: %s %v", steps, found[0].Message, found[0].Example)
		}
	}
}

func TestADoubtNamesTheBoundThatWouldHelp(t *testing.T) {
	// No square is twice another, which intervals cannot show.
	_, found := search(t, "1 / (n * n - 2 * m * m)", input("n", `type = "int", min = 1`), between("m", 1, 1_000_000))
	if len(found) != 1 || found[0].Code != diag.Unproved || found[0].Hint != "give n both a min and a max" {
		t.Errorf("found %v", found)
	}
}

func randomTerm(r *rand.Rand, depth int) string {
	if depth == 0 {
		return []string{"a", "b", "a", "b", "d3", "d4", "2", "7"}[r.IntN(8)]
	}
	x, y := randomTerm(r, depth-1), randomTerm(r, r.IntN(depth))
	forms := []string{"(X + Y)", "(X - Y)", "(X * Y)", "max(X, Y)", "(if X > Y then 9 else a)", "carry[max(X, 3) + 5].load", "mod(Y, X + 1)", "reroll(d3 + b, it > X)"}
	return strings.NewReplacer("X", x, "Y", y).Replace(forms[r.IntN(len(forms))])
}

// failsSomehow plays every sequence of dice.
func failsSomehow(p model.Program, faces []int) bool {
	thrown, sides := 0, 0
	m := eval.Machine{Budget: &model.Budget{Left: model.RollSteps}, Throw: func(die model.Die) (int, error) {
		thrown++
		if thrown > len(faces) {
			sides = die.Sides
			return 0, io.EOF
		}
		return faces[thrown-1], nil
	}}
	_, err := m.Run(p)
	for face := range sides {
		if failsSomehow(p, append(slices.Clip(faces), face)) {
			return true
		}
	}
	return err != nil && sides == 0
}

func TestVerdictsAgreeWithTryingEverything(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 0))
	verdicts := map[bool]int{}
	for range 150 {
		steps := fmt.Sprintf(`["s", %q], ["x", "1 / (s + %s - %d)"]`, randomTerm(r, 2), randomTerm(r, 1), r.IntN(40))
		book, found := search(t, steps, between("a", -1, 4), between("b", 1, 5))
		want := false
		for pair := 0; pair < 30 && !want && book != nil; pair++ {
			want = failsSomehow(booktest.Expr(t, book, fmt.Sprintf("p(%d, %d)", pair/5-1, pair%5+1)), nil)
		}
		verdicts[want]++
		if book == nil || want != (len(found) == 1) {
			t.Errorf("%s: it fails: %v, but the findings are %v", steps, want, found)
		}
	}
	if verdicts[true] < 20 || verdicts[false] < 20 {
		t.Errorf("the sample is one-sided: %v", verdicts)
	}
}
