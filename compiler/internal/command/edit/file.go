// Package edit changes TOML as a careful person would: only where it must, keeping comments, order and spellings.
//
// A File is the syntax tree taken apart into pieces of text, which print as they were until one is changed.
// value.go edits lists, path.go edits by key, place.go finds text, format.go tidies, and change.go describes an edit so that it can be undone.
package edit

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/toml"
)

// File is a TOML file with no syntax error.
type File struct {
	sections []*section // the first has no heading
	tail     string     // blank lines and comments after the last statement
}

// section is a heading and the pairs under it.
type section struct {
	lead    string // from the end of the statement before: a line end, blank lines and comments
	heading string
	names   []string // in the heading, as written
	path    Path     // with the position of each [[table]] among its like
	trail   string   // a comment on the heading's line, with the spaces before it
	pairs   []*entry

	start, end int // of the heading and the last pair, in the text as it was opened
}

// entry is a pair, or an item of a list.
type entry struct {
	lead  string
	key   string   // as written, up to the value; "" in an array
	names []string // in the key, as written
	path  Path
	value *Value
	gap   string // between the value and its comma
	trail string // a comment after the comma, on its line, with the spaces before it
}

// Open returns nil for a file with a syntax error, which it reports.
func Open(file *source.File, diags *diag.List) *File {
	before := diags.Errors()
	document := toml.Parse(file, &toml.Count{}, diags)
	document.Decode(diags) // which has the last word on what is TOML
	if diags.Errors() > before {
		return nil
	}
	return takeFileApart(document)
}

// OpenText is Open for text whose faults are of no interest. It is quicker, as it minds only the shape of the text.
func OpenText(text string) *File {
	var diags diag.List
	document := toml.Parse(&source.File{Text: text}, &toml.Count{}, &diags)
	if diags.Errors() > 0 {
		return nil
	}
	return takeFileApart(document)
}

func takeFileApart(document *toml.Document) *File {
	file := document.File
	f := &File{sections: []*section{{}}}
	current, at, repeats := f.sections[0], 0, arrayTables{}
	var trail *string // of the last statement
	for part := range document.Root().Children() {
		if part.Kind() == toml.Comment {
			continue
		}
		lead := takeTrail(trail, file.Text[at:part.Span().Start])
		at = part.Span().End
		if part.Kind() == toml.Pair {
			pair := newEntry(part)
			pair.lead, trail = lead, &pair.trail
			current.pairs, current.end = append(current.pairs, pair), at
			continue
		}
		current = &section{lead: lead, heading: part.Text(), start: part.Span().Start, end: at}
		current.names, current.path = namesOf(part)
		current.path = repeats.place(current.path, part.Kind() == toml.ArrayHeading)
		f.sections, trail = append(f.sections, current), &current.trail
	}
	f.tail = takeTrail(trail, file.Text[at:])
	return f
}

// takeTrail moves a comment on the first line of some blank text to trail, and returns the rest.
func takeTrail(trail *string, blank string) (rest string) {
	line, _, _ := strings.Cut(blank, "\n")
	if trail == nil || !strings.Contains(line, "#") {
		return blank
	}
	*trail = line
	return blank[len(line):]
}

func newEntry(part toml.Part) *entry {
	if part.Kind() != toml.Pair {
		return &entry{value: valueOf(part)}
	}
	e := &entry{}
	e.names, e.path = namesOf(part)
	for child := range part.Children() {
		if child.Kind() != toml.Name {
			e.key, e.value = part.Text()[:child.Span().Start-part.Span().Start], valueOf(child)
		}
	}
	return e
}

func namesOf(part toml.Part) (written []string, path Path) {
	for child := range part.Children() {
		if child.Kind() == toml.Name {
			written, path = append(written, child.Text()), append(path, child.Name())
		}
	}
	return written, path
}

// arrayTables counts the [[tables]] that each path has had so far.
type arrayTables map[string]int

func (counts arrayTables) place(names Path, isRepeat bool) (path Path) {
	for i, name := range names {
		path = path.To(name)
		id := strings.Join(path, "\x00")
		if isRepeat && i == len(names)-1 {
			counts[id]++
		}
		if counts[id] > 0 {
			path = path.At(counts[id] - 1)
		}
	}
	return path
}

func (f *File) String() string {
	var text strings.Builder
	for _, s := range f.sections {
		text.WriteString(s.lead)
		s.write(&text)
	}
	return text.String() + f.tail
}

func (s *section) write(text *strings.Builder) {
	text.WriteString(s.heading + s.trail)
	for _, pair := range s.pairs {
		text.WriteString(pair.lead + pair.key)
		pair.value.write(text)
		text.WriteString(pair.trail)
	}
}
