package cli_test

import (
	"fmt"
	"strings"
	"testing"
)

// repeated joins what a format gives for the numbers 0 to n-1 and the number after each.
func repeated(n int, format string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.NewReplacer("$next", fmt.Sprint(i+1), "$n", fmt.Sprint(i)).Replace(format))
	}
	return text.String()
}

func TestLimitsGiveAShortError(t *testing.T) {
	step := func(expr string) string { return `[procedure.p]` + "\n" + `steps = [["x", "` + expr + `"]]` }
	for name, c := range map[string]struct {
		rulebook string
		ask      []string // default: check
	}{
		"arrays":        {rulebook: "a = " + strings.Repeat("[", 3_000_000)},
		"inline tables": {rulebook: "a = " + strings.Repeat("{a=", 5000) + "1" + strings.Repeat("}", 5000)},
		"dotted key":    {rulebook: strings.Repeat("a.", 100_000) + "a = 1"},
		"heading":       {rulebook: "[" + strings.Repeat("a.", 100_000) + "a]"},
		"long paths":    {rulebook: "[" + strings.Repeat("a", 100_000) + "]\n" + repeated(10_000, "k$n = 1\n")},
		"behind a slip": {rulebook: "a = 6\" b\n[b]\nb = " + strings.Repeat("[", 100_000)},
		"parentheses":   {rulebook: step(strings.Repeat("(", 100_000) + "1" + strings.Repeat(")", 100_000))},
		"signs":         {rulebook: step(strings.Repeat("-", 100_000) + "1")},
		"terms":         {rulebook: step(strings.Repeat("1+", 10_000) + "1")},
		"dice":          {rulebook: step("999999999999999999999d6")},
		"sides":         {rulebook: step("d1000001")},
		"repeats":       {rulebook: step("total(10001, d6)")},
		"calls":         {rulebook: repeated(101, "[procedure.p$n]\nsteps = [['x', 'p$next().x']]\n") + "[procedure.p101]\nsteps = [['x', '1']]"},
		"calls upwards": {rulebook: "[procedure.p0]\nsteps = [['x', '1']]\n" + repeated(101, "[procedure.p$next]\nsteps = [['x', 'p$n().x']]\n")},
		"cells":         {rulebook: "[table.t]\nkey = { name = 'A', type = 'int', min = 1, max = 3000 }\nacross = { name = 'B', type = 'int', min = 1, max = 3000 }\nformula = 'a'"},
		"formulas":      {rulebook: repeated(400, "[procedure.p$n]\nsteps = [['x', '"+strings.Repeat("1+", 9000)+"1']]\n")},
		"references":    {rulebook: "[table.t]\nentries = ['" + strings.Repeat("{d6}", 2_000_000) + "']"},
		"nested rolls":  {step("total(10000, total(10000, d6))"), []string{"roll", "p"}},
		"nested odds":   {step("total(10000, total(10000, d6))"), []string{"odds", "p"}},
		"huge odds":     {"", []string{"odds", "10000d1000000"}},
		"text":          {repeated(9, "[table.t$n]\nentries = ['{100 of t$next}']\n") + "[table.t9]\nentries = ['x', 'y']", []string{"roll", "t0"}},
		"endless odds":  {"[table.t]\nentries = ['a', 'b', 'and {t}']", []string{"odds", "t", "--expand"}},
	} {
		t.Run(name, func(t *testing.T) {
			path := t.TempDir() + "/rules.toml"
			write(t, path, c.rulebook)
			args := []string{"check", path}
			if c.ask != nil {
				args = append(c.ask, "-r", path)
			}
			if r := run(args...); r.status != 1 || !strings.Contains(r.String(), "[limit]") || len(r.String()) > 2000 {
				t.Errorf("%.2000s", r)
			}
		})
	}
}

func TestExtendsHasALimit(t *testing.T) {
	t.Chdir(t.TempDir())
	for i := range 102 {
		write(t, fmt.Sprint(i, ".toml"), fmt.Sprintf("[rulebook]\nextends = '%d.toml'", i+1))
	}
	write(t, "102.toml", "")
	if r := run("check", "2.toml"); r.status != 0 {
		t.Errorf("100 deep: %v", r)
	}
	if r := run("check", "1.toml"); !strings.Contains(r.stdout, "[limit]") {
		t.Errorf("101 deep: %v", r)
	}
}

func TestFindingsPastAThousandAreCounted(t *testing.T) {
	path := t.TempDir() + "/rules.toml"
	write(t, path, repeated(1500, "[table.t$n]\nroll = 'd2'\nrows = [[1, 'x']]\n"))
	r := run("check", path)
	if shown := strings.Count(r.stdout, "[gap]"); shown != 1000 || !strings.Contains(r.stderr, "1500 errors (500 more") {
		t.Errorf("%d shown, and: %s", shown, r.stderr)
	}
}

func TestAnOrdinaryLargeRulebookMeetsNoLimit(t *testing.T) {
	path := t.TempDir() + "/rules.toml"
	write(t, path, repeated(10_000, "[table.t$n]\nroll = '2d6'\nrows = [['2-7', 'x'], ['8-12', '{t$next}']]\n")+
		"[table.t10000]\nroll = 'd100000'\nrows = [\n"+repeated(100_000, "[$next, 'row'],\n")+"]")
	if r := run("lookup", "t10000", "100000", "-r", path); r.status != 0 {
		t.Errorf("%.2000s", r)
	}
}
