package odds_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/odds"
)

func absurdBook() string {
	var book strings.Builder
	book.WriteString(`
[procedure.tangle]
steps = [["a", "d1000"], ["b", "d1000"], ["c", "d1000"], ["x", "a * b"], ["y", "x + c * a - b"]]
outputs = ["a", "b", "c", "y"]

[procedure.whole_pool]
steps = [["p", "pool(300, d20)"], ["all", "sum(p)"], ["alike", "matches(p)"], ["low", "min(p)"]]
outputs = ["all", "alike", "low"]

[table.shuffle]
entries = ["{12 of card distinct}"]
[table.card]
entries = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"]
[table.crowd]
entries = ["{30 of card}"]
[table.echo_0]
entries = ["ha"]
`)
	for i := range 40 {
		fmt.Fprintf(&book, "[table.echo_%d]\nentries = [\"{echo_%d}{echo_%[2]d}\"]\n", i+1, i)
	}
	return book.String()
}

// absurdities returns work that must be refused, by name.
func absurdities(t testing.TB) map[string]func(*odds.Engine) (*odds.Dist, error) {
	book := booktest.Compile(t, absurdBook())
	all := map[string]func(*odds.Engine) (*odds.Dist, error){}
	for _, source := range []string{
		"10000d1000000", "10000d100", "10000d1000000kh5000", "1000d1000kh500", "10000d100000kh1", "100d1000000!", "(d10000)d100",
		"total(10000, total(10000, d6))", "total(10000, 10000d1)", "matches(pool(2, d1000000))",
		"total(10000, total(10000, total(10000, 1)))", "total(10000, d[1,1000,1000000,1000000000])",
		"d1000000 * d1000000", "d5000 * d5000", "d1000000 + d1000000 + d1000000", "d3000 / d3000", "1 / d1000000", "total(100, 1 / d30)",
		"pool(10000, d6)", "pool(30, d10)", "[d100, d100, d100, d100, d100]", "chance(1 / d1000000)", "tangle()", "whole_pool()",
	} {
		program := booktest.Expr(t, book, source)
		all[source] = func(g *odds.Engine) (*odds.Dist, error) { return oddsOf(g, program) }
	}
	for _, id := range []string{"shuffle", "crowd", "echo_40"} {
		all[id] = func(g *odds.Engine) (*odds.Dist, error) { return g.Table(book.ByID[id].(*model.Table), true) }
	}
	return all
}

// The budget here is a small one, to be quick. BenchmarkRefusal shows the time and memory under the full one.
func TestAbsurdWorkIsRefused(t *testing.T) {
	for name, work := range absurdities(t) {
		if _, err := work(odds.New(&model.Budget{Left: model.OddsSteps / 50})); !isLimit(err) {
			t.Errorf("%s: %v, want a limit", name, err)
		}
	}
}

// Its 50,001 fractions are quick to find, but they would print as 780 MB.
func TestResultTooLongToPrintIsRefused(t *testing.T) {
	if _, err := oddsOf(newEngine(), booktest.Expr(t, nil, "10000d6")); !isLimit(err) {
		t.Errorf("%v, want a limit", err)
	}
}

func BenchmarkRefusal(b *testing.B) {
	for name, work := range absurdities(b) {
		b.Run(strings.ReplaceAll(name, "/", "÷"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := work(newEngine()); !isLimit(err) {
					b.Fatalf("%v, want a limit", err)
				}
			}
		})
	}
}

func TestEngineIsSoundAfterRunningOut(t *testing.T) {
	program := booktest.Expr(t, booktest.Compile(t, pools), "late_target().net")
	budget := new(model.Budget)
	g := odds.New(budget)
	for steps := int64(1); ; steps += steps/2 + 1 {
		budget.Left = steps
		d, err := oddsOf(g, program)
		if isLimit(err) && steps < model.OddsSteps {
			continue
		}
		if err != nil || d.Mean().RatString() != "7" {
			t.Fatalf("with %d steps: %v, %v", steps, d, err)
		}
		return
	}
}
