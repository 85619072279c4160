// Package report writes findings for people and for programs.
package report

import (
	"fmt"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
)

// Report is the findings of a run, placed and in order.
type Report struct {
	Findings []Finding `json:"diagnostics"`
	Errors   int       `json:"errors"`
	Warnings int       `json:"warnings"`
	Omitted  int       `json:"omitted"` // counted, but not among the findings
}

// Finding is a diagnostic at its line and column.
type Finding struct {
	Severity diag.Severity `json:"severity"`
	Code     diag.Code     `json:"code"`
	Place
	Message string   `json:"message"`
	Hint    string   `json:"hint"`
	Notes   []Note   `json:"notes,omitempty"`
	Example *Example `json:"example,omitempty"`

	span diag.Span
}

// Place is a run of characters. Its end is the first column after it. A whole file is at line 1, column 1.
type Place struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndColumn int    `json:"end_column"`
	Cell      string `json:"cell,omitempty"` // in a workbook
}

// Note is a sentence about a second place, which it names.
type Note struct {
	Place
	Message string `json:"message"`
}

// New places the findings of a list. One that was found twice, as in a base that two rulebooks extend, is kept once.
func New(diags *diag.List) *Report {
	r := &Report{Findings: []Finding{}, Errors: diags.Errors(), Warnings: diags.Warnings()}
	type identity struct {
		place   Place
		message string
	}
	seen := map[identity]bool{}
	for _, d := range diags.Sorted() {
		span := diag.SpanOf(d.At)
		f := Finding{Severity: d.Severity, Code: d.Code, Place: placeOf(span), Message: d.Message, Hint: d.Hint, span: span}
		switch id := (identity{f.Place, f.Message}); {
		case !seen[id]:
			seen[id] = true
			for _, note := range d.Notes {
				f.Notes = append(f.Notes, noteOf(note, f.File))
			}
			if d.Example != nil {
				f.Example = exampleOf(d.Example)
				f.Notes = append(f.Notes, Note{Message: "to see it, run: " + f.Example.Command})
			}
			r.Findings = append(r.Findings, f)
		case d.Severity == diag.Error:
			r.Errors--
		default:
			r.Warnings--
		}
	}
	r.Omitted = r.Errors + r.Warnings - len(r.Findings)
	return r
}

func placeOf(span diag.Span) (p Place) {
	p.File, p.Line, p.Column = span.Position()
	if span.Cell != nil {
		p.Cell, p.EndColumn = span.Cell.Name, p.Column+1
	} else if span.File != nil {
		p.EndColumn = p.Column + max(len([]rune(firstLine(span, 1000))), 1)
	}
	return p
}

// firstLine returns what a span covers of its first line, up to so many bytes.
func firstLine(span diag.Span, most int) string {
	from := span.File.RuneStart(span.Start)
	line, _, _ := strings.Cut(span.File.Text[from:max(from, span.File.RuneStart(min(span.End, from+most)))], "\n")
	return line
}

// noteOf words a note as: line 8, "5-7", has it too.
func noteOf(note diag.Note, file string) Note {
	span := diag.SpanOf(note.At)
	if span.File == nil {
		return Note{Message: note.Message}
	}
	place := placeOf(span)
	where := fmt.Sprintf("line %d", place.Line)
	if place.Cell != "" {
		where = "cell " + place.Cell
	}
	if place.File != file {
		where = fmt.Sprintf("%s:%d", place.File, place.Line)
	}
	if written := strings.TrimSpace(firstLine(span, 100)); strings.Trim(written, `"'[{`) != "" {
		where += ", " + diag.Cut(written) + ","
	}
	return Note{place, where + " " + note.Message}
}

// Summary counts the findings in words.
func (r *Report) Summary() string {
	var parts []string
	if r.Errors > 0 {
		parts = append(parts, diag.Count(r.Errors, "error"))
	}
	if r.Warnings > 0 {
		parts = append(parts, diag.Count(r.Warnings, "warning"))
	}
	summary := strings.Join(parts, " and ")
	if r.Omitted > 0 {
		summary += fmt.Sprintf(" (%d more than are shown)", r.Omitted)
	}
	return summary
}

// fullMessage is the message with its notes and hint, for formats that have one text for a finding.
func (f Finding) fullMessage() []string {
	lines := []string{f.Message}
	for _, note := range f.Notes {
		lines = append(lines, note.Message)
	}
	if f.Hint != "" {
		lines = append(lines, "hint: "+f.Hint)
	}
	return lines
}
