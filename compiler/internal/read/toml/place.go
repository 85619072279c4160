package toml

import (
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

type document struct {
	file      *source.File
	root      *tree.Node
	placeOnce sync.Once
}

// place is the origin of a node. The first one that is asked for its span has the whole document scanned.
type place struct {
	document   *document
	start, end int32
}

func (p *place) Span() diag.Span {
	d := p.document
	d.placeOnce.Do(func() { scan(d.file, d.root, &diag.List{}) })
	return diag.Span{File: d.file, Start: int(p.start), End: int(p.end)}
}

func (p *place) Inner(from, to int) diag.Span {
	span := p.Span()
	written := span.File.Text[span.Start:span.End]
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
		if offset -= gives; offset < 0 {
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
