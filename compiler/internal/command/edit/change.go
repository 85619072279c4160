package edit

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// Change replaces one run of text. It finds its place by its content, so it survives edits elsewhere in the file.
type Change struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Between returns the change that makes one text of another: the lines that differ, and enough around them to be unique in both.
func Between(old, fresh string) Change {
	start, tail := 0, 0
	for start < min(len(old), len(fresh)) && old[start] == fresh[start] {
		start++
	}
	for start+tail < min(len(old), len(fresh)) && old[len(old)-1-tail] == fresh[len(fresh)-1-tail] {
		tail++
	}
	for context := 0; ; context = 2*context + 16 {
		from := strings.LastIndexByte(old[:max(start-context, 0)], '\n') + 1
		_, after, _ := strings.Cut(old[len(old)-max(tail-context, 0):], "\n")
		change := Change{old[from : len(old)-len(after)], fresh[from : len(fresh)-len(after)]}
		if from == 0 && after == "" || occursOnce(old, change.From) && occursOnce(fresh, change.To) {
			return change
		}
	}
}

func occursOnce(text, part string) bool {
	first := strings.Index(text, part)
	return first >= 0 && first == strings.LastIndex(text, part)
}

// Apply reports false if the text no longer has just one place for the change.
func (c Change) Apply(text string) (string, bool) {
	return strings.Replace(text, c.From, c.To, 1), occursOnce(text, c.From)
}

// Inverse returns the change that undoes c.
func (c Change) Inverse() Change { return Change{c.To, c.From} }

// EncodeLike returns text as the bytes of a file that is saved as another was: with its byte order mark, in UTF-16 if
// that is what the mark says, and with its line ends.
func EncodeLike(saved []byte, text string) []byte {
	if bytes.Contains(saved, []byte("\r\n")) || bytes.Contains(saved, []byte("\r\x00\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	encoding := unicode.UTF8
	switch {
	case bytes.HasPrefix(saved, []byte("\ufeff")):
		encoding = unicode.UTF8BOM
	case bytes.HasPrefix(saved, []byte("\xff\xfe")):
		encoding = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(saved, []byte("\xfe\xff")):
		encoding = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	data, _ := encoding.NewEncoder().Bytes([]byte(text)) // these encodings have every character
	return data
}
