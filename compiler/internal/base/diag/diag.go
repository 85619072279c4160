// Package diag holds findings as data: what is wrong, where, and what to do about it.
package diag

import (
	"cmp"
	"fmt"
	"slices"
)

// Severity says whether a finding stops a build.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Diagnostic is one finding. Message says what is wrong, and Hint what to type.
type Diagnostic struct {
	Severity Severity
	Code     Code
	At       Origin
	Message  string
	Hint     string
	Notes    []Note
	Item     string   // id of the item that it is about, whose `allow` can silence a warning
	Example  *Example // of a may-fail
	// PatchHint takes the place of Hint where the fault is in a rulebook that is extended, which cannot be edited.
	PatchHint string
}

// Example is a roll that shows a failure.
type Example struct {
	Rulebook   string
	Expression string
	Dice       []int64 // the faces, in the order thrown
	Seed       uint64  // if not 0, it stands for dice that are too many to list
	Endless    bool    // whatever is thrown after the Dice, the roll does not end
}

// Note points at a second place that bears on a finding.
type Note struct {
	At      Origin // may be nil
	Message string
}

// WithHint sets the hint.
func (d *Diagnostic) WithHint(format string, args ...any) *Diagnostic {
	d.Hint = fmt.Sprintf(format, args...)
	return d
}

// WithPatchHint sets the hint for house rules.
func (d *Diagnostic) WithPatchHint(format string, args ...any) *Diagnostic {
	d.PatchHint = fmt.Sprintf(format, args...)
	return d
}

// WithNote adds a note.
func (d *Diagnostic) WithNote(at Origin, format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, Note{at, fmt.Sprintf(format, args...)})
	return d
}

// About names the item that the finding is about.
func (d *Diagnostic) About(item string) *Diagnostic {
	d.Item = item
	return d
}

// MaxShown is how many findings one run shows. The rest are only counted.
const MaxShown = 1000

// List collects findings. The zero List is ready to use, by one goroutine.
type List struct {
	kept             []*Diagnostic
	errors, warnings int
	compared         int // names that Suggest has gone through
}

// Errorf records an error, and returns it for a hint and notes.
func (l *List) Errorf(code Code, at Origin, format string, args ...any) *Diagnostic {
	return l.Add(&Diagnostic{Severity: Error, Code: code, At: at, Message: fmt.Sprintf(format, args...)})
}

// Warnf records a warning, and returns it for a hint and notes.
func (l *List) Warnf(code Code, at Origin, format string, args ...any) *Diagnostic {
	return l.Add(&Diagnostic{Severity: Warning, Code: code, At: at, Message: fmt.Sprintf(format, args...)})
}

// Add records a finding. Each severity has its own room, so that warnings never crowd out an error.
func (l *List) Add(d *Diagnostic) *Diagnostic {
	count := &l.warnings
	if d.Severity == Error {
		count = &l.errors
	}
	*count++
	if *count <= MaxShown {
		l.kept = append(l.kept, d)
	}
	return d
}

// Merge adds the findings of another list, the counted ones too.
func (l *List) Merge(other *List) {
	errors, warnings := l.errors+other.errors, l.warnings+other.warnings
	for _, d := range other.kept {
		l.Add(d)
	}
	l.errors, l.warnings = errors, warnings
}

// Errors returns the number of errors, shown or not.
func (l *List) Errors() int { return l.errors }

// Warnings returns the number of warnings, shown or not.
func (l *List) Warnings() int { return l.warnings }

// Full reports that further errors are only counted, so that costly hints can be skipped.
func (l *List) Full() bool { return l.errors >= MaxShown }

// Sorted returns the findings to show, in file order: at most MaxShown, with errors kept before warnings.
func (l *List) Sorted() []*Diagnostic {
	type placed struct {
		*Diagnostic
		file  string
		start int
	}
	roomForWarnings := MaxShown - min(l.errors, MaxShown)
	all := make([]placed, 0, len(l.kept))
	for _, d := range l.kept {
		if d.Severity == Warning {
			roomForWarnings--
			if roomForWarnings < 0 {
				continue
			}
		}
		p := placed{Diagnostic: d}
		if span := SpanOf(d.At); span.File != nil {
			p.file, p.start = span.File.Name, span.Start
		}
		all = append(all, p)
	}
	slices.SortStableFunc(all, func(a, b placed) int {
		return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.start, b.start))
	})
	sorted := make([]*Diagnostic, len(all))
	for i, p := range all {
		sorted[i] = p.Diagnostic
	}
	return sorted
}

// Drop forgets the warnings that allowed accepts.
func (l *List) Drop(allowed func(*Diagnostic) bool) {
	before := len(l.kept)
	l.kept = slices.DeleteFunc(l.kept, func(d *Diagnostic) bool { return d.Severity == Warning && allowed(d) })
	l.warnings -= before - len(l.kept)
}
