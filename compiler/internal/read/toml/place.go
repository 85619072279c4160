package toml

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
)

// places finds the parts of a file for its nodes.
type places struct {
	file   *source.File
	syntax func() *Document
}

func (p places) Span() diag.Span { return diag.Span{File: p.file} }

func (p places) Part(number int32) diag.Origin {
	if number == 0 {
		return p.Span()
	}
	return Part{p.syntax(), number}
}

// Inner returns where bytes from..to of a string's value are written.
func (p Part) Inner(from, to int) diag.Span {
	span, written := p.Span(), p.Text()
	span.Start, span.End = span.Start+writtenOffset(written, from), span.Start+writtenOffset(written, to)
	return span
}

// writtenOffset finds a byte of a string's value in the string as written, with its quotes and escapes.
func writtenOffset(written string, offset int) int {
	at := 0
	switch first, size := utf8.DecodeRuneInString(written); {
	case strings.HasPrefix(written, `"""`), strings.HasPrefix(written, "'''"):
		at = len(written) - len(strings.TrimPrefix(written[3:], "\n"))
	case isQuote(first):
		at = size
	}
	for escapes := strings.HasPrefix(written, `"`); at < len(written); {
		length, gives := 1, 1
		if escapes && written[at] == '\\' {
			length, gives = escapeLength(written[at:])
		}
		offset -= gives
		if offset < 0 {
			break
		}
		at += max(length, 1)
	}
	return min(at, len(written))
}

// escapeLength returns the length of the escape that text starts with (0 if it is none), and of what it gives.
func escapeLength(text string) (length, gives int) {
	after := text[1:]
	if strings.HasPrefix(strings.TrimLeft(after, " \t"), "\n") {
		return len(text) - len(strings.TrimLeft(after, " \t\n")), 0
	}
	digits := 0
	switch {
	case after == "":
		return 0, 1
	case strings.IndexByte(`btnfre"\`, after[0]) >= 0:
		return 2, 1
	case after[0] == 'x':
		digits = 2
	case after[0] == 'u':
		digits = 4
	case after[0] == 'U':
		digits = 8
	}
	code, err := strconv.ParseUint(after[1:min(1+digits, len(after))], 16, 31)
	if err != nil || !utf8.ValidRune(rune(code)) {
		return 0, 1
	}
	return 2 + digits, utf8.RuneLen(rune(code))
}
