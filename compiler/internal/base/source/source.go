// Package source turns the bytes of a user's file into text, and offsets in that text into lines and columns.
package source

import (
	"path"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// MaxBytes is the most that a rulebook or an unpacked import may hold.
const MaxBytes = 64 << 20

// File is a decoded file: valid UTF-8, with no BOM and with "\n" for every line end.
type File struct {
	Name string // as the user would type it
	Text string

	indexOnce  sync.Once
	lineStarts []int

	// The last position found. Findings come in order, so a long line is counted through only once.
	lastLock               sync.Mutex
	lastOffset, lastColumn int
}

// Position returns the line and the column of a byte offset. Both count from 1, columns in characters.
func (f *File) Position(offset int) (line, column int) {
	offset = f.RuneStart(offset)
	f.indexOnce.Do(f.indexLines)
	line = sort.SearchInts(f.lineStarts, offset+1)
	f.lastLock.Lock()
	defer f.lastLock.Unlock()
	if start := f.lineStarts[line-1]; f.lastOffset <= start || f.lastOffset > offset {
		f.lastOffset, f.lastColumn = start, 1
	}
	f.lastOffset, f.lastColumn = offset, f.lastColumn+utf8.RuneCountInString(f.Text[f.lastOffset:offset])
	return line, f.lastColumn
}

// LineAt returns the line that holds a byte offset, without its end, and the offset at which it starts.
func (f *File) LineAt(offset int) (text string, start int) {
	offset = min(offset, len(f.Text))
	f.indexOnce.Do(f.indexLines)
	line := sort.SearchInts(f.lineStarts, offset+1)
	start, end := f.lineStarts[line-1], len(f.Text)
	if line < len(f.lineStarts) {
		end = f.lineStarts[line] - 1
	}
	return f.Text[start:end], start
}

// RuneStart returns the offset of the character that holds a byte, or the file's end for a byte past it.
func (f *File) RuneStart(offset int) int {
	offset = max(min(offset, len(f.Text)), 0)
	for offset > 0 && offset < len(f.Text) && !utf8.RuneStart(f.Text[offset]) {
		offset--
	}
	return offset
}

func (f *File) indexLines() {
	f.lineStarts = []int{0}
	for at := 0; ; {
		next := strings.IndexByte(f.Text[at:], '\n')
		if next < 0 {
			return
		}
		at += next + 1
		f.lineStarts = append(f.lineStarts, at)
	}
}

// Width returns the columns that text takes in a terminal or an editor.
func Width(text string) int {
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return uniseg.StringWidth(text)
	}
	return len(text)
}

// Stem returns a file's name without its folder or extension.
func Stem(name string) string {
	base := name[strings.LastIndexAny(name, `/\`)+1:]
	return strings.TrimSuffix(base, path.Ext(base))
}
