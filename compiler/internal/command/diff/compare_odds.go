package diff

import (
	"fmt"
	"slices"
	"sync"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/odds"
)

// oddsComparison compares the odds of two versions of a procedure or a roll table, one combination of inputs at a time.
type oddsComparison struct {
	Effect
	subjects  pair[*subject]
	outputs   []pair[output]
	variables []*variable
	engine    *odds.Engine
	budget    *model.Budget
	expanded  bool
	loops     bool
	largest   largest
	failures  int  // cases that fault in both versions
	stopped   bool // by a limit
}

func newOddsComparison(entries pair[model.Entry], expand bool, through []string, budget *model.Budget) *oddsComparison {
	t := &oddsComparison{
		Effect:   Effect{Item: itemOf(entries.new), Through: append([]string{}, through...), Complete: true, Notes: []string{}},
		subjects: both(entries, func(e model.Entry) *subject { return subjectOf(e, expand) }),
		engine:   odds.New(budget),
		budget:   budget,
		expanded: expand,
		loops:    uses(entries.old, loops) || uses(entries.new, loops),
	}
	outputs := both(t.subjects, func(s *subject) []output { return s.outputs })
	m := matchBy(outputs, func(o output) string { return o.id })
	if len(outputs.old) == 1 && len(outputs.new) == 1 && t.Kind == "table" {
		m.old[0], m.new[0] = 0, 0
	}
	t.outputs = slice.Map(m.common(), func(at pair[int]) pair[output] { return pick(outputs, at) })
	boundaries := sync.OnceValue(func() []model.Value { return boundaryValues(entries, budget) })
	t.variables = variablesOf(both(t.subjects, func(s *subject) []*model.Input { return s.inputs }), boundaries)
	t.largest = largest{most: mostPerOutput}
	if len(t.variables) == 0 {
		t.largest.most = mostWithoutInputs
	}
	return t
}

// partly marks the comparison as incomplete, and notes the reason.
func (t *oddsComparison) partly(format string, args ...any) {
	t.Complete, t.Notes = false, append(t.Notes, fmt.Sprintf(format, args...))
}

func (t *oddsComparison) run() {
	if empty := labels(t.variables, func(v *variable) bool { return len(v.choices) == 0 }); empty != "" {
		t.partly("Not compared: the two versions accept no value in common for %s.", empty)
		return
	}
	if len(t.outputs) == 0 {
		t.partly("Not compared: the two versions have no result in common.")
		return
	}
	if t.loops && countCases(t.variables, anyVariable) > mostCasesOfALoop {
		t.tryRepresentatives()
		return
	}
	varies := anyVariable
	if countCases(t.variables, varies) > mostCases {
		varies = isRequired
	}
	for positions := range casesOf(t.variables, varies, mostCases) {
		t.try(positions)
	}
	if resting := labels(t.variables, func(v *variable) bool { return !varies(v) }); resting != "" {
		if t.Shifted > 0 || t.stopped {
			t.partly("Too many inputs to try them all: the required ones were varied, and the rest left at their defaults.")
		} else {
			t.tryOptionsSingly()
			t.partly("Too many inputs to try them all: the required ones were varied with the rest at their defaults, and then with one other changed at a time.")
			varies = anyVariable
		}
	}
	t.explain(varies)
}

// tryOptionsSingly looks for a change that shows only under an optional rule.
func (t *oddsComparison) tryOptionsSingly() {
	settings := 0
	for _, v := range t.variables {
		if v.optional {
			settings += len(v.choices) - 1
		}
	}
	for positions := range casesOf(t.variables, isRequired, max(2*mostCases/max(settings, 1), 1)) {
		for i, v := range t.variables {
			for setting := 1; v.optional && setting < len(v.choices) && !t.stopped; setting++ {
				changed := slices.Clone(positions)
				changed[i] = setting
				t.try(changed)
			}
		}
	}
}

func (t *oddsComparison) explain(varied func(*variable) bool) {
	if countCases(t.variables, isRequired) > mostCases {
		t.partly("The required inputs have too many combinations, so a sample of them was tried.")
	}
	if sampled := labels(t.variables, func(v *variable) bool { return varied(v) && !v.all }); sampled != "" {
		t.partly("Only some values were tried for %s.", sampled)
	}
	t.explainGaps()
}

// explainGaps notes what could not be compared.
func (t *oddsComparison) explainGaps() {
	var unshared []string
	for _, v := range t.variables {
		unshared = append(unshared, v.unshared...)
	}
	slices.Sort(unshared)
	if unshared != nil {
		t.Notes = append(t.Notes, "New, with no old odds to compare: "+diag.Join(slices.Compact(unshared), "and")+".")
	}
	if t.failures > 0 && t.failures == t.Cases {
		t.partly("Not compared: both versions fail in every case that was tried.")
	}
	if t.stopped && t.Cases == 0 && t.largest.byOutput == nil {
		t.partly("Not compared: the odds are more work than the limit allows.")
	} else if t.stopped {
		t.partly("The limit on work was reached after %s, so there may be larger shifts.", diag.Count(t.Cases, "case"))
	}
}

// try compares one case.
func (t *oddsComparison) try(positions []int) {
	t.stopped = t.stopped || t.budget.Spend(int64(20+2*len(positions))) != nil
	if t.stopped {
		return
	}
	inputs, shifted := t.inputsAt(positions), false
	for i, out := range t.outputs {
		var dists pair[*odds.Dist]
		var faults pair[error]
		dists.old, faults.old = out.old.odds(t.engine, inputs.old)
		dists.new, faults.new = out.new.odds(t.engine, inputs.new)
		failed := faults.old != nil || faults.new != nil
		t.stopped = t.budget.Left < 0 || failed && t.expanded
		if t.stopped {
			return
		}
		if failed {
			shifted = faults.old == nil || faults.new == nil
			if shifted {
				t.largest.offer(finding{output: none, positions: positions, faults: faults, size: faultSize(faults)})
			} else {
				t.failures++
			}
			break
		}
		t.budget.Left -= 8 * int64(len(dists.old.Outcomes)+len(dists.new.Outcomes))
		for _, f := range measure(dists, both(out, func(o output) model.Type { return o.typ })) {
			f.output, f.positions, f.changed, shifted = i, positions, t.changedOptions(positions), true
			t.largest.offer(f)
		}
	}
	t.Cases++
	if shifted {
		t.Shifted++
	}
}

// inputsAt returns a case as the frame of each version.
func (t *oddsComparison) inputsAt(positions []int) pair[[]model.Value] {
	inputs := both(t.subjects, func(s *subject) []model.Value { return make([]model.Value, len(s.inputs)) })
	for i, v := range t.variables {
		if v.at.old != none {
			inputs.old[v.at.old] = v.choices[positions[i]].old
		}
		if v.at.new != none {
			inputs.new[v.at.new] = v.choices[positions[i]].new
		}
	}
	return inputs
}

func (t *oddsComparison) changedOptions(positions []int) (count int) {
	for i, v := range t.variables {
		if v.optional && positions[i] > 0 {
			count++
		}
	}
	return count
}

func (t *oddsComparison) effect() Effect {
	t.Shifts = slice.Map(t.largest.ranked(t.Kind == "table"), t.shift)
	return t.Effect
}
