package golang

import (
	"maps"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// stepsToReturn writes the steps of a procedure, and has finish write the return. Where a yes or a no settles
// all that is left, as a miss does in an attack, it returns early.
func (f *function) stepsToReturn(p *model.Procedure, finish func()) {
	for i := range p.Steps {
		if f.isUpdate(p, i) {
			f.begin(p, p.Steps[i])
			f.update(f.updated, p.Steps[i].Expr)
		} else {
			f.takeStep(p, i)
			f.returnIfSettled(p, i, finish)
		}
	}
	f.statement("")
	finish()
}

func (f *function) isUpdate(p *model.Procedure, step int) bool {
	return f.updated != nil && step == len(p.Steps)-1
}

func (f *function) returnIfSettled(p *model.Procedure, at int, finish func()) {
	const fewestSaved = 2
	slot := p.SlotOf(at)
	if f.ended || f.observed || f.frame[slot].kind != model.Bool || len(p.Steps[at+1:]) < fewestSaved {
		return
	}
	if known := f.facts.Of(p.Steps[at].Expr); known.IsNever() || known.Low == known.High {
		return
	}
	for _, outcome := range []bool{false, true} {
		settled := f.settledFrame(p, at, outcome)
		if settled == nil {
			continue
		}
		frame, condition := f.frame, f.frame[slot]
		if !outcome {
			condition = f.not(condition)
		}
		f.frame = settled
		f.guard(condition, finish)
		f.frame, frame[slot] = frame, f.boolean(!outcome)
		return
	}
}

// settledFrame returns the values of all the steps given the outcome of one, or nil if that leaves any work to do.
func (f *function) settledFrame(p *model.Procedure, at int, outcome bool) []*value {
	trial := *f
	trial.block, trial.frame, trial.locals = &block{}, slices.Clone(f.frame), maps.Clone(f.locals)
	trial.frame[p.SlotOf(at)] = f.boolean(outcome)
	for i := at + 1; i < len(p.Steps); i++ {
		switch step := p.Steps[i]; {
		case model.LoopOf(step) != nil || step.Hidden:
			return nil
		case f.isUpdate(p, i):
			trial.update(f.updated, step.Expr)
		default:
			trial.frame[p.SlotOf(i)] = trial.expr(step.Expr)
			if trial.frame[p.SlotOf(i)].constant == nil {
				return nil
			}
		}
		if len(trial.lines) > 0 || trial.ended {
			return nil
		}
	}
	return trial.frame
}
