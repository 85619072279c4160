package editor

import (
	"path"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/read/decl"
)

// Outline is the contents of a rulebook.
type Outline struct {
	Title   string  `json:"title"`
	Base    string  `json:"base"` // the title of the rulebook that it extends, if any
	Entries []Entry `json:"entries"`
}

// Entry is a subject in an Outline.
type Entry struct {
	Subject   string `json:"subject"`
	Kind      string `json:"kind"`
	Title     string `json:"title"`
	HasHouse  bool   `json:"house,omitempty"`
	IsRemoved bool   `json:"removed,omitempty"`
	Errors    int    `json:"errors,omitempty"`
	Warnings  int    `json:"warnings,omitempty"`
}

// Outline lists all subjects.
func (s *Snapshot) Outline() Outline {
	hasOwn := map[string]bool{}
	for _, typed := range s.typed[s.inherited:] {
		hasOwn[typed.ID] = s.extends()
	}
	setsValues := slices.ContainsFunc(s.declared.Values, func(value *decl.NamedValue) bool { return s.extends() && value.Layer == s.stack.Top() })
	entries := []Entry{{Subject: bookSubject, Kind: "book", Title: "Title and credits"}, {Subject: valuesSubject, Kind: "values", Title: "Values", HasHouse: setsValues}}
	for i, item := range slices.Concat(s.declared.Items, s.declared.Removed) {
		isRemoved := i >= len(s.declared.Items)
		if isLeftOut := s.Book() != nil && s.Book().LeftOut[item.ID] != "" && !hasOwn[item.ID]; !isLeftOut && (!isRemoved || hasOwn[item.ID]) {
			entries = append(entries, Entry{Subject: item.ID, Kind: string(item.Kind), Title: item.Heading(), HasHouse: hasOwn[item.ID], IsRemoved: isRemoved})
		}
	}
	for _, file := range s.own {
		entries = append(entries, Entry{Subject: filePrefix + file.name, Kind: "file", Title: path.Base(file.name)})
	}
	for i := range entries {
		for _, d := range s.verdict().bySubject[entries[i].Subject] {
			if d.Severity == diag.Error {
				entries[i].Errors++
			} else {
				entries[i].Warnings++
			}
		}
	}
	return Outline{Title: s.declared.Title, Base: s.declared.BaseTitle, Entries: entries}
}
