package check

import (
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

// translate gives a finding about dice in another roller's notation the hint that says ours.
func (s *scope) translate(d *diag.Diagnostic, about syntax.Extent) {
	hint, at := syntax.Translation(s.text)
	if hint != "" && about.From <= at.To && at.From <= about.To {
		d.WithHint("%s", hint)
	}
}

// suspectPool warns of a comparison such as 10d10>=8, which elsewhere counts the dice that pass and here compares their
// sum. In a rulebook it does so only if the sum always passes.
func (s *scope) suspectPool(e *syntax.Binary, x, y model.Expr) {
	throw, isThrow := x.(*model.Throw)
	target, isKnown := y.(*model.Const)
	if !isThrow || !isKnown || e.Op != model.Ge && e.Op != model.Gt || s.setting == inDice || throw.Keep.Rule != model.KeepAll {
		return
	}
	count, isCounted := throw.Count.(*model.Const)
	faces := throw.Die.Bounds()
	if !isCounted || count.Value.N < 2 || target.Value.N <= faces.Low || target.Value.N > faces.High {
		return
	}
	lowest := count.Value.N * faces.Low
	always := lowest > target.Value.N || lowest == target.Value.N && e.Op == model.Ge
	hint, at := syntax.Translation(s.text[e.From:e.To])
	if hint == "" || at.To != e.To-e.From || !always && (s.setting != inQuery || !throw.Die.Explode) {
		return
	}
	d := s.diags.Warnf(diag.BadExpression, s.at(e), "this compares the sum of the dice with %d, and not each die", target.Value.N).WithHint("%s", hint).About(s.task.name)
	if always {
		d.Message += ", so it is always true"
	}
}
