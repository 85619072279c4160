package check

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/read/load"
)

// An item with gives_way = true was added to a rulebook after house rules had been written over it. So that those keep
// working, it is left out, with the additions that need it, where they have its id or bring about any finding in it.

// attempt is one check of a stack.
type attempt struct {
	*checker
	edits []load.Edit
	found *diag.List
}

// givingWay checks a stack without the additions that must give way.
func givingWay(stack *load.Stack, how proving) attempt {
	for _, id := range stack.Clashes() {
		stack = stack.Without(id, "the house rules have their own "+id)
	}
	current := try(stack, how)
	var needed []string
	for {
		id, cause := current.faultyAddition(needed)
		if cause == nil {
			return current
		}
		next := try(current.stack.Without(id, "the house rules do not fit "+id+": "+cause.Message), how)
		if next.missesSomething(current) {
			needed = append(needed, id)
		} else {
			current = next
		}
	}
}

// faultyAddition returns an addition that has a finding, other than those that are needed, and the finding.
func (a attempt) faultyAddition(needed []string) (string, *diag.Diagnostic) {
	additions := slices.DeleteFunc(a.stack.Additions(), func(id string) bool { return slices.Contains(needed, id) })
	if len(additions) == 0 {
		return "", nil
	}
	for _, d := range a.found.Sorted() {
		places := []diag.Origin{d.At}
		if d.Code == diag.Duplicate { // as of an enum that a table declares
			for _, note := range d.Notes {
				places = append(places, note.At)
			}
		}
		for _, at := range places {
			if id := a.stack.AdditionAt(at); slices.Contains(additions, id) {
				return id, d
			}
		}
		if a.budget.Left < 0 && d.Code == diag.Limit { // any of them may have used up the work that is allowed
			return additions[len(additions)-1], d
		}
	}
	return "", nil
}

// missesSomething reports whether the house rules name an item that an earlier attempt had. Then they know of it, and must hear of its faults.
func (a attempt) missesSomething(earlier attempt) bool {
	known := map[diag.Span]bool{}
	for _, d := range earlier.found.Sorted() {
		known[diag.SpanOf(d.At)] = true
	}
	return slices.ContainsFunc(a.found.Sorted(), func(d *diag.Diagnostic) bool {
		return d.Code == diag.UnknownName && !known[diag.SpanOf(d.At)] && a.stack.AdditionAt(d.At) == ""
	})
}

// tellIfLeftOut explains a name that is unknown because its item gave way.
func (c *checker) tellIfLeftOut(d *diag.Diagnostic, id string) {
	if why := c.book.LeftOut[id]; why != "" {
		d.WithHint("%s is left out of this rulebook, as %s", id, why)
	}
}
