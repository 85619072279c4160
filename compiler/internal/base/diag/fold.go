package diag

import "slices"

// Mark is a point in the recording of findings.
type Mark struct{ kept, errors int }

// Mark returns the point that the list has reached.
func (l *List) Mark() Mark { return Mark{len(l.kept), l.errors} }

// Fold keeps only the first of each kind of error since a mark, if there are at least so many of that kind.
// Errors of one kind have the same code and the same hint. folded is told of each that is kept, and how many it stands for.
func (l *List) Fold(since Mark, fewest int, folded func(first *Diagnostic, count int)) {
	if l.errors-since.errors < fewest {
		return
	}
	type kind struct {
		code Code
		hint string
	}
	recent, counts, uncounted := l.kept[since.kept:], map[kind]int{}, l.errors-since.errors
	for _, d := range recent {
		if d.Severity == Error {
			counts[kind{d.Code, d.Hint}]++
			uncounted--
		}
	}
	if len(counts) == 1 { // those past MaxShown are taken to be more of the same
		for only := range counts {
			counts[only] += uncounted
		}
	}
	seen := map[kind]bool{}
	recent = slices.DeleteFunc(recent, func(d *Diagnostic) bool {
		k := kind{d.Code, d.Hint}
		if d.Severity != Error || counts[k] < fewest || seen[k] {
			return d.Severity == Error && seen[k]
		}
		seen[k], l.errors = true, l.errors-counts[k]+1
		folded(d, counts[k])
		return false
	})
	l.kept = l.kept[:since.kept+len(recent)]
}
