package check

import (
	"cmp"
	"sort"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/load"
)

// Each step of the bisection checks the whole book again. After this many, it stops and may blame a later edit than the true cause.
const maxTrials = 48

// blame moves each finding in a rulebook that is extended to the house rule that causes it.
// It finds that by bisection, checking the book with only its first edits made.
func blame(stack *load.Stack, edits []load.Edit, budget *model.Budget, how proving, diags *diag.List) {
	if len(edits) == 0 || diags.Errors()+diags.Warnings() == 0 {
		return
	}
	// Each trial may do as much work as the first check did. Together they get one further budget.
	spent := model.CompileSteps - max(budget.Left, 0)
	trialsLeft := min(maxTrials, model.CompileSteps/max(spent, 1))
	trials := map[int]map[finding]bool{}
	isThere := func(f finding, made int) bool {
		if trials[made] == nil && trialsLeft > 0 {
			trialsLeft--
			var found diag.List
			declared, _ := stack.Assemble(made, &found)
			checkBook(stack, declared, &model.Budget{Left: 2*spent + model.CompileSteps/maxTrials}, &found).prove(how)
			trials[made] = map[finding]bool{}
			for _, d := range found.Sorted() {
				trials[made][findingOf(d)] = true
			}
		}
		return trials[made][f]
	}
	for _, d := range diags.Sorted() {
		f := findingOf(d)
		layer := stack.LayerOf(f.span.File)
		first := sort.Search(len(edits), func(i int) bool { return edits[i].Layer > layer })
		if first == len(edits) || layer < 0 || isThere(f, first) {
			continue
		}
		cause := first + sort.Search(len(edits)-1-first, func(i int) bool { return isThere(f, first+i+1) })
		d.Notes = append([]diag.Note{{At: d.At, Message: "is where this house rule makes it show"}}, d.Notes...)
		d.At, d.Hint = edits[cause].At, cmp.Or(d.PatchHint, "change this house rule, or also patch the item where it shows")
	}
}

// finding is what makes two diagnostics the same.
type finding struct {
	code    diag.Code
	span    diag.Span
	message string
}

func findingOf(d *diag.Diagnostic) finding {
	f := finding{d.Code, diag.SpanOf(d.At), d.Message}
	if d.Code == diag.CheckFailed { // later edits may change the values without being the cause
		f.message = ""
	}
	if d.Code == diag.MayFail || d.Code == diag.Unproved { // there is one for each procedure, whose example may change
		f.message = d.Item
	}
	return f
}
