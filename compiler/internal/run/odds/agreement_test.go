package odds_test

import (
	"flag"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/dev/corpus"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/eval"
	"github.com/tablec/tablec/compiler/internal/run/odds"
)

var seeds = flag.Uint64("seeds", 4, "how many random rulebooks to try")

// odometer is a Roller that goes through every sequence of dice, one sequence a run.
type odometer struct {
	faces, sides []int
	at           int
}

func (o *odometer) IntN(n int) int {
	if o.at == len(o.faces) {
		o.faces, o.sides = append(o.faces, 0), append(o.sides, n)
	}
	o.at++
	return o.faces[o.at-1]
}

func (o *odometer) chance() *big.Rat {
	ways := big.NewInt(1)
	for _, sides := range o.sides {
		ways.Mul(ways, big.NewInt(int64(sides)))
	}
	return new(big.Rat).SetFrac(big.NewInt(1), ways)
}

func (o *odometer) next() bool {
	for last := len(o.faces) - 1; last >= 0; last-- {
		if o.faces[last]++; o.faces[last] < o.sides[last] {
			o.faces, o.sides, o.at = o.faces[:last+1], o.sides[:last+1], 0
			return true
		}
	}
	return false
}

func newEngine() *odds.Engine { return odds.New(&model.Budget{Left: model.OddsSteps}) }

func oddsOf(g *odds.Engine, p model.Program) (*odds.Dist, error) {
	return g.Of(p.Expr, make([]model.Value, p.Slots))
}

// agree holds odds, or their fault, against every run of the interpreter. It reports whether some runs fault and some don't.
func agree(t *testing.T, name string, got *odds.Dist, fault error, run func(eval.Roller) (model.Value, error)) (mixed bool) {
	t.Helper()
	want := map[string]*big.Rat{}
	var faults []string
	for dice, more := new(odometer), true; more; more = dice.next() {
		v, err := run(dice)
		if err != nil {
			faults = append(faults, err.Error())
			continue
		}
		key := string(v.AppendKey(nil))
		if want[key] == nil {
			want[key] = new(big.Rat)
		}
		want[key].Add(want[key], dice.chance())
	}
	slices.Sort(faults)
	switch {
	case fault != nil || faults != nil:
		if fault == nil || !slices.Contains(faults, fault.Error()) {
			t.Errorf("%s: the odds' fault is %v, the interpreter's are %q", name, fault, slices.Compact(faults))
		}
		return len(want) > 0
	case len(got.Outcomes) != len(want):
		t.Errorf("%s: %d outcomes, want %d", name, len(got.Outcomes), len(want))
	}
	for i, outcome := range got.Outcomes {
		// The strings differ if a fraction is not in lowest terms.
		if p := want[string(outcome.Value.AppendKey(nil))]; p == nil || p.String() != got.P(i).String() {
			t.Errorf("%s: outcome %d has the odds %v, want %v", name, i, got.P(i), p)
			break
		}
	}
	return false
}

func agreeOn(t *testing.T, g *odds.Engine, book *model.Book, source string) (faults, mixed bool) {
	t.Helper()
	program := booktest.Expr(t, book, source)
	got, err := oddsOf(g, program)
	if err == nil && !slices.IsSortedFunc(got.Outcomes, func(a, b odds.Outcome) int { return model.Compare(a.Value, b.Value) }) {
		t.Errorf("%s: the outcomes are not in order", source)
	}
	return err != nil, agree(t, source, got, err, func(r eval.Roller) (model.Value, error) { return eval.Run(program, r) })
}

// agreeOnOutputs tries each output by itself too, since the engine then drops the others.
func agreeOnOutputs(t *testing.T, g *odds.Engine, book *model.Book, p *model.Procedure) (faults, mixed bool) {
	t.Helper()
	for i := range p.Outputs {
		agreeOn(t, g, book, p.ID+"()."+p.Output(i).ID)
	}
	return agreeOn(t, g, book, p.ID+"()")
}

func TestCorpusAgreesWithInterpreter(t *testing.T) {
	book, g := booktest.Compile(t, corpus.Loops()+corpus.Printed()), newEngine()
	for _, p := range book.Procedures {
		faults, mixed := agreeOnOutputs(t, g, book, p)
		if should := strings.HasPrefix(p.ID, "fault_"); faults != should || mixed != should {
			t.Errorf("%s: faults is %t, and for only some dice %t", p.ID, faults, mixed)
		}
	}
}

func TestRandomProceduresAgreeWithInterpreter(t *testing.T) {
	sound, all := 0, 0
	for seed := range *seeds {
		book, g := booktest.Compile(t, corpus.RandomLoops(seed, 100)), newEngine()
		for _, p := range book.Procedures {
			if faults, _ := agreeOnOutputs(t, g, book, p); !faults {
				sound++
			}
			all++
		}
		if t.Failed() {
			t.Fatalf("the seed is %d", seed)
		}
	}
	if sound < all/2 || sound == all {
		t.Errorf("%d of %d procedures never fault; most but not all should", sound, all)
	}
}

// These are large enough for the quick ways, which the corpus is mostly too small to reach.
func TestQuickWaysAgreeWithInterpreter(t *testing.T) {
	for _, source := range []string{
		"d40 + d50", "d40 - 2d7", "d30 * 2 - d[0..9] * 3", "2d9 >= d40", "d20 / 3 < d30 / 4", "min(d30, 2d8)", "max(2d8, d30)",
		"2d60", "3d20", "4dF", "5d[1,1,2,5]", "3d[1,10,1000]", "2d6!", "3d2!kl2", "d[2,2,1]!", "total(3, max(d4, d4))", "total(4, d6 * 3 - 7)",
		"5d6kh3", "5d6kl2", "4d8dl1", "4d8dh1", "4d[1,1,9,500]kh2", "4d[-7,-7,0,3]kl3", "3d20kh1", "3d6kh0", "2d6kh5",
		"(d5)d4", "(2d2)dF", "(d4)d[-3,-2,-2]", "(d4)d[100,101]", "(d3)d6kl2", "total(d4, d3 / 2)", "count(d6, d3 == 1)", "(d2 * 9 - 8)d2",
		"count(pool(5, d6), it > 4)", "sum(pool(4, d6))", "min(pool(4, d6))", "matches(pool(5, d5))", "3 in pool(4, d6)", "pool(4, d[1,1,2,7])",
		"d4 in pool(3, d4)", "sum(pool(3, d4 / 3))", "count(pool(3, d3), it in pool(1, d3))", "max([d6, d8, d10])",
		"d40 * 230000000000000000 + d50", "9223372036854775757 + d40 + d20", "d20 - 9223372036854775800 - d40",
		"sum(pool(3, d2 * 2000000000000000000))", "total(d3, d2 * 2000000000000000000)",
	} {
		agreeOn(t, newEngine(), nil, source)
	}
}

func TestTablesAgreeWithInterpreter(t *testing.T) {
	book, g := booktest.Compile(t, corpus.Rulebook()+corpus.Printed()), newEngine()
	expanded := 0
	for _, table := range book.Tables {
		if table.CanRoll() {
			got, err := g.Table(table, true)
			agree(t, table.ID, got, err, func(r eval.Roller) (model.Value, error) { return eval.Expand(table, r) })
			if table.HasBraces() {
				expanded++
			}
		}
	}
	if expanded < 3 {
		t.Errorf("only %d tables have text to expand", expanded)
	}
}
