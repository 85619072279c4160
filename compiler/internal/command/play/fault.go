package play

import (
	"errors"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/check"
)

// hinted is a fault with advice that depends on what was asked.
type hinted struct {
	error
	hint string
}

func (h hinted) Unwrap() error { return h.error }

// Diagnose words a fault in a roll as a finding. It reports false for any other error.
func Diagnose(err error, diags *diag.List) bool {
	fault, ok := errors.AsType[*model.Fault](err)
	if !ok {
		return false
	}
	d := diags.Errorf(fault.Code, fault.At, "%v", fault)
	if advice, isHinted := errors.AsType[hinted](err); isHinted {
		d.WithHint("%s", advice.hint)
	} else if fault.Code == diag.Limit {
		d.WithHint("ask for less: fewer or smaller dice, one output of a procedure, or odds without --expand")
	}
	return true
}

// blameLoop adds a hint to a fault of too much work, in a query that repeats something until a test holds.
func blameLoop(err error, query *check.Query, hint string) error {
	if fault, ok := errors.AsType[*model.Fault](err); ok && fault.Code == diag.Limit && hasLoop(query) {
		return hinted{err, hint}
	}
	return err
}

func hasLoop(query *check.Query) (found bool) {
	seen := map[*model.Procedure]bool{}
	var visit func(model.Expr)
	visit = func(e model.Expr) {
		switch e := e.(type) {
		case *model.Loop:
			found = true
		case *model.Again:
			found = found || e.Most == nil
		case *model.Call:
			if !seen[e.Procedure] {
				seen[e.Procedure] = true
				e.Procedure.Walk(visit)
			}
		}
	}
	if query.Table == nil {
		model.Walk(query.Program.Expr, visit)
	}
	return found
}
