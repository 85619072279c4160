package bounds_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/dev/corpus"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
	"github.com/tablec/tablec/compiler/internal/run/eval"
)

var randomCount = flag.Int("procedures", 150, "how many random procedures to try")

// Whatever the interpreter gives, spends or fails by must be among what the analysis allows.
func TestSound(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for _, toml := range []string{corpus.Loops() + corpus.Unbounded(), corpus.Printed(), corpus.Random(7, *randomCount), corpus.RandomLoops(7, *randomCount)} {
		a := bounds.New()
		for _, p := range booktest.Compile(t, toml).Procedures {
			for range 6 {
				call, narrowed := randomCall(a, p, r)
				for range 10 {
					seed := r.Uint64()
					expectAllowed(t, a, a.Procedure(p), call, seed)
					expectAllowed(t, a, a.Given(p, narrowed), call, seed)
				}
			}
		}
	}
}

// randomCall picks arguments, and ranges of inputs around them.
func randomCall(a *bounds.Analyzer, p *model.Procedure, r *rand.Rand) (*model.Call, []bounds.Value) {
	call, narrowed := &model.Call{Procedure: p}, a.Inputs(p)
	for i, input := range p.Inputs {
		v := *input.Default
		if v.Kind == model.Int || v.Kind == model.EnumKind || v.Kind == model.Bool {
			v.N = min(max(v.N+r.Int64N(9)-4, narrowed[i].Low), narrowed[i].High)
			narrowed[i] = narrowed[i].Within(v.N-r.Int64N(2), v.N+r.Int64N(2))
		}
		call.Args = append(call.Args, model.Arg{Input: i, Value: &model.Const{Node: model.Node{Typ: input.Type}, Value: v}})
	}
	return call, narrowed
}

func expectAllowed(t *testing.T, a *bounds.Analyzer, facts *bounds.Facts, call *model.Call, seed uint64) {
	p, machine := call.Procedure, eval.New(rand.New(rand.NewPCG(seed, 0)))
	result, err := machine.Run(model.Program{Expr: call})
	if fault, failed := errors.AsType[*model.Fault](err); failed {
		if !slices.ContainsFunc(facts.Failures, func(f bounds.Failure) bool { return f.Node == nil || f.Node.Origin() == fault.At }) {
			t.Fatalf("%s fails with %q, which is not among %q", p.ID, fault, listed(facts))
		}
		return
	}
	for i, output := range result.Items() {
		if !facts.Result.Field(i).IsExpanded() && facts.Result.Field(i).Intersect(a.ExactlyAs(output, p.Output(i).Expr.Type())).IsNever() {
			t.Fatalf("%s gives %s = %s, outside %+v", p.ID, p.Output(i).ID, output.Plain(p.Output(i).Expr.Type()), facts.Result.Field(i))
		}
	}
	if spent := model.RollSteps - machine.Budget.Left - p.Cost; spent > facts.Work {
		t.Fatalf("%s spends %d, more than %d", p.ID, spent, facts.Work)
	}
}
