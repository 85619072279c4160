package diag

import "slices"

// Mark is a point in the recording of findings.
type Mark struct{ kept, errors int }

// Mark returns the point that the list has reached.
func (l *List) Mark() Mark { return Mark{len(l.kept), l.errors} }

// Fold keeps only the first of the errors since a mark, if there are at least so many and all have one code.
// It returns that error and how many there were, or nil.
func (l *List) Fold(since Mark, fewest int) (first *Diagnostic, count int) {
	count = l.errors - since.errors
	if count < fewest {
		return nil, 0
	}
	recent := l.kept[since.kept:]
	for _, d := range recent {
		switch {
		case d.Severity != Error:
		case first == nil:
			first = d
		case d.Code != first.Code:
			return nil, 0
		}
	}
	if first == nil {
		return nil, 0
	}
	recent = slices.DeleteFunc(recent, func(d *Diagnostic) bool { return d.Severity == Error && d != first })
	l.kept, l.errors = l.kept[:since.kept+len(recent)], since.errors+1
	return first, count
}
