// Package syntax parses the small languages inside a rulebook's strings: ranges, numbers,
// dice and expressions, and the references in text. It knows no names and no types.
package syntax

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/tablec/tablec/compiler/internal/base/diag"
)

// Extent is a run of bytes in the string that was parsed.
type Extent struct{ From, To int }

// Where returns the extent.
func (e Extent) Where() Extent { return e }

// Error is why a string does not parse.
type Error struct {
	Extent
	Code    diag.Code
	Message string
	Hint    string
}

// Report adds the error to a list, placed inside the string written at origin.
func (e *Error) Report(diags *diag.List, origin diag.Origin) *diag.Diagnostic {
	if e.Extent != (Extent{}) {
		origin = diag.Within(origin, e.From, e.To)
	}
	return diags.Errorf(e.Code, origin, "%s", e.Message).WithHint("%s", e.Hint)
}

func errorf(code diag.Code, at Extent, format string, args ...any) *Error {
	return &Error{Extent: at, Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) hint(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isDash(r rune) bool { return r == '−' || unicode.Is(unicode.Pd, r) }

// plainSigns spells every dash, minus sign and kind of space in ASCII.
func plainSigns(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < 0x80 && r >= ' ':
			return r
		case isDash(r):
			return '-'
		case unicode.IsSpace(r):
			return ' '
		case r == '\u200b', r == '\u2060', r == '\u00ad':
			return -1
		}
		return r
	}, text)
}
