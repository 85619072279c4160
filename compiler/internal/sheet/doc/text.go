package doc

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/base/style"
)

// Text is a run of styled spans. It has no control character but "\n", which breaks the line.
type Text []Span

// Span is text in one style.
type Span struct {
	Text   string
	Bold   bool
	Italic bool
	Code   bool
	Strike bool
	Raised bool   // a footnote's or a house rule's mark
	Ref    string // id of the item that it refers to, which may not be in this document
	URL    string // only ever http, https or mailto
	Braces string // the {…} that it puts into words in a cell, so that an import can restore them
	// Picture prints in place of Text, which describes it and may be "".
	Picture *style.Picture
}

// SameBraces stands in Span.Braces where the span goes on with the {…} of the one before.
const SameBraces = "…"

// Plain returns text in no style.
func Plain(text string) Text {
	if text == "" {
		return nil
	}
	return Text{{Text: text}}
}

// String returns the text without its styles.
func (t Text) String() string {
	var all strings.Builder
	for _, span := range t {
		all.WriteString(span.Text)
	}
	return all.String()
}

// InBold returns a copy of the text, all in bold.
func (t Text) InBold() Text {
	bold := slices.Clone(t)
	for i := range bold {
		bold[i].Bold = true
	}
	return bold
}

// Reveal spells each hidden character as an escape, such as \x1b or \u202e, and mends invalid UTF-8.
func Reveal(text string, hidden func(rune) bool) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, hidden) {
		return text
	}
	var shown strings.Builder
	for _, r := range text {
		if hidden(r) {
			shown.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}
