package edit

import (
	"slices"
	"sort"
)

// The places in this file are offsets in the text as it was opened, whatever has been changed since.

// Excerpt returns where the headings under a path stand with their pairs, up to the end of the last line.
// It reports false if there are none, or if other statements come between or add to them.
func (f *File) Excerpt(path Path) (start, end int, ok bool) {
	last := -1
	for i, s := range f.sections {
		switch {
		case !s.path.startsWith(path):
			if slices.ContainsFunc(s.pairs, func(e *entry) bool { return path.startsWith(s.path) && s.path.To(e.path...).startsWith(path) }) {
				return 0, 0, false
			}
			continue
		case last < 0:
			start = s.start
		case last != i-1:
			return 0, 0, false
		}
		last, end = i, s.end+len(s.trail)
		if n := len(s.pairs); n > 0 {
			end = s.end + len(s.pairs[n-1].trail)
		}
	}
	return start, end, last >= 0
}

// HeadingAt returns the path of the last heading that starts at an offset or before it, or nil.
func (f *File) HeadingAt(offset int) Path {
	after := sort.Search(len(f.sections), func(i int) bool { return f.sections[i].start > offset })
	return f.sections[max(after-1, 0)].path
}

// HasLoosePairs reports whether any pair stands before the first heading.
func (f *File) HasLoosePairs() bool { return len(f.sections[0].pairs) > 0 }
