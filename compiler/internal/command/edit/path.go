package edit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/read/toml"
)

// Path leads to a value by keys and, in an array, by positions. It is the same whether the tables on the way
// are written as headings, as dotted keys or in braces.
type Path []string

// To returns the path of something inside.
func (p Path) To(keys ...string) Path { return slices.Concat(p, keys) }

// At returns the path of an item of an array.
func (p Path) At(i int) Path { return p.To(strconv.Itoa(i)) }

func (p Path) startsWith(prefix Path) bool {
	return len(prefix) <= len(p) && slices.Equal(p[:len(prefix)], prefix)
}

func (p Path) dotted() string { return strings.Join(slice.Map(p, toml.Key), ".") }

// nested spells a value under keys, in braces.
func (p Path) nested(text string) string {
	for _, key := range slices.Backward(p) {
		text = "{ " + toml.Key(key) + " = " + text + " }"
	}
	return text
}

// place is where a search along a path ends: at the entry that has all of it, or at the innermost list that lacks the rest.
type place struct {
	section *section // nil if no heading is on the way
	list    *Value   // nil directly under the heading
	entry   *entry   // nil if the path was not found
	rest    Path     // from the section or the list
}

func (p place) entries() []*entry {
	if p.list != nil {
		return p.list.items()
	}
	return p.section.pairs
}

func (f *File) find(path Path) (innermost place) {
	for _, s := range f.sections {
		if !path.startsWith(s.path) {
			continue
		}
		found := place{section: s, rest: path[len(s.path):]}.descend()
		if found.entry != nil || innermost.section == nil || len(found.rest) < len(innermost.rest) {
			innermost = found
		}
		if found.entry != nil {
			break
		}
	}
	return innermost
}

func (p place) descend() place {
	for i, e := range p.entries() {
		key := e.path
		if p.list.IsArray() {
			key = Path{}.At(i)
		}
		switch {
		case slices.Equal(p.rest, key):
			p.entry = e
			return p
		case p.rest.startsWith(key):
			return place{section: p.section, list: e.value, rest: p.rest[len(key):]}.descend()
		}
	}
	return p
}

// Get returns the value at a path, or nil if there is none or it is a table that is spelled out over several statements.
func (f *File) Get(path Path) *Value {
	if found := f.find(path); found.entry != nil {
		return found.entry.value
	}
	return nil
}

// Set gives a key a value, which is TOML text, and adds what leads to it. The first two keys of a path, such as
// table.omen, become a heading. It reports false if the path leads through something that is no table.
func (f *File) Set(path Path, text string) bool {
	found := f.find(path)
	switch {
	case found.entry != nil && found.list != nil:
		found.list.Put(slices.Index(found.list.entries, found.entry), text)
	case found.entry != nil:
		found.entry.value = parseValue(text)
	case found.list != nil && !found.list.IsTable():
		return false
	case f.Has(path):
		f.Delete(path)
		return f.Set(path, text)
	case found.list != nil:
		found.list.insert(found.list.Len(), newPair(found.entries(), found.rest, text))
	default:
		f.addPair(found, path, text)
	}
	return true
}

// SetBefore is Set, but puts a new key above one of its siblings, if that has a line under the same heading.
func (f *File) SetBefore(path Path, text, sibling string) {
	isNew := !f.Has(path)
	f.Set(path, text)
	made, next := f.find(path), f.find(path[:len(path)-1].To(sibling))
	if isNew && made.entry != nil && next.entry != nil && made.list == nil && next.list == nil && made.section == next.section {
		pairs := made.section.pairs
		made.section.pairs = slices.Insert(pairs[:len(pairs)-1], slices.Index(pairs, next.entry), made.entry)
	}
}

// Has reports whether anything is written at a path or under it.
func (f *File) Has(path Path) bool {
	found := f.find(path)
	return found.entry != nil || f.hasHeadingUnder(path) ||
		slices.ContainsFunc(found.entries(), func(e *entry) bool { return e.path.startsWith(found.rest) })
}

func (f *File) hasHeadingUnder(path Path) bool {
	return slices.ContainsFunc(f.sections, func(s *section) bool { return s.path.startsWith(path) })
}

// dottedPart returns how many keys of a path some entry has already begun with dots.
func dottedPart(entries []*entry, path Path) (n int) {
	for n < len(path)-1 && slices.ContainsFunc(entries, func(e *entry) bool { return e.path.startsWith(path[:n+1]) }) {
		n++
	}
	return n
}

func newPair(siblings []*entry, path Path, text string) *entry {
	key := path[:dottedPart(siblings, path)+1]
	return &entry{key: key.dotted() + " = ", names: slice.Map(key, toml.Key), path: key, value: parseValue(path[len(key):].nested(text))}
}

func (f *File) addPair(found place, path Path, text string) {
	s, headingLength := found.section, len(found.section.path)
	if dottedPart(s.pairs, found.rest) == 0 {
		// A table that other headings have begun can only go on under a heading.
		for headingLength < len(path)-1 && (headingLength < 2 || f.hasHeadingUnder(path[:headingLength+1])) {
			headingLength++
		}
	}
	if headingLength > len(s.path) {
		f.Append("[" + path[:headingLength].dotted() + "]")
		s = f.sections[len(f.sections)-1]
	}
	pair := newPair(s.pairs, path[len(s.path):], text)
	pair.lead = "\n"
	if len(s.pairs) > 0 {
		pair.lead += strings.TrimPrefix(lastLine(s.pairs[len(s.pairs)-1].lead), "\n")
	}
	s.pairs = append(s.pairs, pair)
}

// Append adds text that starts with a heading at the end of the file. It reports false if that is not what it is.
func (f *File) Append(text string) bool {
	more := OpenText(strings.TrimSpace(text) + "\n")
	if more == nil || len(more.sections) < 2 || more.HasLoosePairs() {
		return false
	}
	above := strings.TrimRight(f.tail, " \t\n")
	if above != "" || len(f.sections) > 1 || f.HasLoosePairs() {
		above += "\n\n"
	}
	more.sections[1].lead = above + more.sections[1].lead
	f.sections, f.tail = append(f.sections, more.sections[1:]...), more.tail
	return true
}

// Delete removes a key and all under it. Comments that have lines of their own stay.
func (f *File) Delete(path Path) {
	if found := f.find(path); found.list != nil {
		for i, e := range slices.Backward(found.entries()) {
			if e == found.entry || found.list.IsTable() && e.path.startsWith(found.rest) {
				found.list.Remove(i)
			}
		}
		return
	}
	orphans := "" // comments whose statement is gone
	keep := func(lead *string, gone bool) bool {
		if gone {
			orphans += commentsOf(*lead)
		} else {
			*lead, orphans = orphans+*lead, ""
		}
		return !gone
	}
	var sections []*section
	for i, s := range f.sections {
		stays := i == 0 || keep(&s.lead, s.path.startsWith(path))
		s.pairs = slices.DeleteFunc(s.pairs, func(e *entry) bool { return !keep(&e.lead, s.path.To(e.path...).startsWith(path)) })
		if stays {
			sections = append(sections, s)
		}
	}
	f.sections, f.tail = sections, orphans+f.tail
}

// Prune deletes a key, and then each table or array on the way to it that this leaves empty.
func (f *File) Prune(path Path) {
	f.Delete(path)
	for path = path[:len(path)-1]; len(path) > 1 && f.isEmpty(path); path = path[:len(path)-1] {
		f.Delete(path)
	}
}

func (f *File) isEmpty(path Path) bool {
	if value := f.Get(path); value != nil {
		return value.Len() == 0
	}
	return !f.HasPairs(path)
}

// HasPairs reports whether more than headings are written at a path or under it.
func (f *File) HasPairs(path Path) bool {
	return f.Has(path) && (!f.hasHeadingUnder(path) ||
		slices.ContainsFunc(f.sections, func(s *section) bool { return s.path.startsWith(path) && len(s.pairs) > 0 }))
}

// Rename gives a pair, or the heading of a table with no others under it, another last key. It reports false if there is neither.
func (f *File) Rename(path Path, key string) bool {
	renamed := func(names []string) []string { return append(slices.Clone(names[:len(names)-1]), toml.Key(key)) }
	if e := f.find(path).entry; e != nil && e.key != "" {
		e.names, e.path = renamed(e.names), e.path[:len(e.path)-1].To(key)
		e.key = strings.Join(e.names, ".") + " = "
		return true
	}
	under := slices.DeleteFunc(slices.Clone(f.sections), func(s *section) bool { return !s.path.startsWith(path) })
	if len(under) != 1 || len(under[0].path) != len(path) {
		return false
	}
	s := under[0]
	s.names, s.path = renamed(s.names), path[:len(path)-1].To(key)
	s.heading = "[" + strings.Join(s.names, ".") + "]"
	return true
}
