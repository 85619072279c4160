package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/load"
)

// Finding is a fault or a doubt, at the cell or the field that it is about.
type Finding struct {
	Severity diag.Severity `json:"severity"`
	Message  string        `json:"message"`
	Hint     string        `json:"hint,omitempty"`
	Line     int           `json:"line,omitempty"` // in the subject's own TOML
	Cell     *Position     `json:"cell,omitempty"`
	Field    string        `json:"field,omitempty"`
	Repairs  []Repair      `json:"repairs,omitempty"`
}

// Position is a cell of a Grid. The heads are in row -1.
type Position struct {
	Row    int `json:"row"`
	Column int `json:"column"`
}

// FindingOf words a diagnostic that has no place in a form.
func FindingOf(d *diag.Diagnostic) Finding {
	for _, note := range d.Notes {
		if claim, isClaim := strings.CutPrefix(note.Message, "it says: "); isClaim && d.Code == diag.CheckFailed {
			example, _, _ := strings.Cut(d.Message, ": ") // without the expressions
			return Finding{Severity: d.Severity, Message: "these rules are meant to keep to this, and do not: " + claim, Hint: example}
		}
	}
	return Finding{Severity: d.Severity, Message: d.Message, Hint: d.Hint}
}

// verdict is what came of checking a snapshot.
type verdict struct {
	book      *model.Book // nil if there are errors
	diags     diag.List
	bySubject map[string][]*diag.Diagnostic
}

func (s *Snapshot) judge(how func(*load.Stack, *diag.List) *model.Book) *verdict {
	v := &verdict{bySubject: map[string][]*diag.Diagnostic{}}
	v.diags.Merge(&s.loadFaults)
	v.book = how(s.stack, &v.diags)
	for _, d := range v.diags.Sorted() {
		name := s.subjectAt(d)
		v.bySubject[name] = append(v.bySubject[name], d)
	}
	return v
}

// verdict returns the fullest that there is so far.
func (s *Snapshot) verdict() *verdict { return cmp.Or(s.searched.Load(), s.checked()) }

func (s *Snapshot) subjectAt(d *diag.Diagnostic) string {
	file := s.fileAt(d.At)
	switch {
	case file == nil && declaredIn(s.declared, d.Item) != nil:
		return d.Item
	case file == nil:
		return bookSubject
	case file.parsed() == nil:
		return filePrefix + file.name
	}
	switch heading := file.parsed().HeadingAt(diag.SpanOf(d.At).Start); {
	case len(heading) > 0 && heading[0] == "values":
		return valuesSubject
	case len(heading) > 0 && heading[0] == "rulebook":
		return bookSubject
	case len(heading) > 1 && declaredIn(s.declared, ident.Of(heading[1])) != nil:
		return ident.Of(heading[1])
	}
	return filePrefix + file.name
}

// spot is the place in a file of something that a view shows.
type spot struct {
	span  diag.Span
	cell  *Position
	field string
}

func spotsOf(v *View, t *table) (spots []spot) {
	fields := slices.Clone(v.Fields)
	for _, list := range v.Lists {
		for _, part := range list.Parts {
			fields = append(fields, part.Fields...)
		}
	}
	for _, field := range fields {
		spots = append(spots, spot{span: field.at.Span(), field: field.Key})
	}
	if t == nil {
		return spots
	}
	for j, c := range t.columns {
		if c.role != weightRole && c.role != extraRole && (c.role == keyRole && t.Down()[c.index].Label != nil || c.role != keyRole && t.HasColumns) {
			spots = append(spots, spot{span: t.columnMember(c).at.Span(), cell: &Position{-1, j}})
		}
	}
	for i, row := range t.Rows {
		for j, c := range t.columns {
			spots = append(spots, spot{span: t.node(row, c).Span(), cell: &Position{i, j}})
		}
		spots = append(spots, spot{span: row.At.Span(), cell: &Position{i, 0}})
	}
	return spots
}

// spotAt returns the first of the smallest spots around a place, or nil.
func spotAt(spots []spot, at diag.Origin) (found *spot) {
	wanted := diag.SpanOf(at)
	for i, s := range spots {
		holds := s.span.File != nil && s.span.File == wanted.File && s.span.Start <= wanted.Start && wanted.End <= s.span.End
		if holds && (found == nil || s.span.End-s.span.Start < found.span.End-found.span.Start) {
			found = &spots[i]
		}
	}
	return found
}

func (s *Snapshot) findingsOf(it *subject, v *View, t *table) (findings []Finding) {
	const mostShown = 50
	all := s.verdict().bySubject[it.name]
	if it.path == nil { // a whole file shows those of its items too
		all = slices.DeleteFunc(s.verdict().diags.Sorted(), func(d *diag.Diagnostic) bool { return s.fileAt(d.At) != it.file })
	}
	if len(all) == 0 {
		return nil
	}
	spots := spotsOf(v, t)
	start, end := it.excerpt()
	for _, d := range all[:min(len(all), mostShown)] {
		f := FindingOf(d)
		if at := diag.SpanOf(d.At).Start; s.fileAt(d.At) == it.file && start <= at && at <= end {
			f.Line = strings.Count(it.file.text[start:at], "\n") + 1
		}
		if at := spotOf(spots, d); at != nil {
			f.Cell, f.Field = at.cell, at.field
		} else if t != nil && t.isPatched {
			f.Cell = t.changedBy(d.At)
		}
		f.Repairs = s.repairs(it, t, d, f.Cell)
		findings = append(findings, f)
	}
	return findings
}

// spotOf looks at a finding's notes too: a gap is reported at the dice, and what a house rule causes at that rule.
func spotOf(spots []spot, d *diag.Diagnostic) *spot {
	places := append([]diag.Origin{d.At}, slice.Map(d.Notes, func(note diag.Note) diag.Origin { return note.At })...)
	if d.Code == diag.Gap {
		slices.Reverse(places)
	}
	for _, at := range places {
		if found := spotAt(spots, at); found != nil {
			return found
		}
	}
	return nil
}

// changedBy returns the first cell that the entry of `change` at a place has changed, or nil.
func (t *table) changedBy(at diag.Origin) *Position {
	for i, row := range t.Rows {
		if entry := (patchedRows{t: t}).entryFor("change", row, 1); t.own.Get("change").Field(entry[1]).Key.Span() != diag.SpanOf(at) {
			continue
		}
		if j := slices.IndexFunc(t.columns, func(c column) bool { return t.cell(row, c).Was != nil }); j >= 0 {
			return &Position{i, j}
		}
	}
	return nil
}
