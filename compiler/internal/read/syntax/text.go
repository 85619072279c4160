package syntax

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
)

// TextPart is a piece of text: a literal, or what stood between braces.
type TextPart struct {
	Extent          // with its braces
	Literal  string // "" in a reference
	Count    Extent // of the "1d4" in {1d4 of treasure}; zero if there is none
	Subject  Extent // of the table's name, or of the dice in {2d6}
	Distinct bool
}

const bracesHint = "braces hold dice or a table, as in {2d6} or {treasure}; for a plain brace, type it twice"

// HasBraces reports whether text needs ParseText.
func HasBraces(text string) bool { return strings.ContainsAny(text, "{}") }

// ParseText cuts text at its {…} references. A brace that it reports stays in the parts as typed.
func ParseText(text string) (parts []TextPart, errs []*Error) {
	var literal strings.Builder
	flush := func() {
		if literal.Len() > 0 {
			parts = append(parts, TextPart{Literal: literal.String()})
			literal.Reset()
		}
	}
	for at := 0; at < len(text); at++ {
		c := text[at]
		if c == '{' || c == '}' {
			if at+1 < len(text) && text[at+1] == c {
				at++
			} else if part, err := reference(text, at); err == nil {
				flush()
				parts = append(parts, part)
				at = part.To - 1
				continue
			} else if len(errs) < diag.MaxShown {
				errs = append(errs, err)
			}
		}
		literal.WriteByte(c)
	}
	flush()
	return parts, errs
}

func reference(text string, open int) (TextPart, *Error) {
	brace := Extent{open, open + 1}
	if text[open] == '}' {
		return TextPart{}, errorf(diag.BadExpression, brace, "this } has no { before it").hint(bracesHint)
	}
	length := strings.IndexAny(text[open+1:], "{}")
	if length < 0 || text[open+1+length] == '{' {
		return TextPart{}, errorf(diag.BadExpression, brace, "this { is never closed").hint(bracesHint)
	}
	part := TextPart{Extent: Extent{open, open + length + 2}, Subject: trimmed(text, Extent{open + 1, open + 1 + length})}
	inside := text[part.Subject.From:part.Subject.To]
	if inside == "" {
		return TextPart{}, errorf(diag.BadExpression, part.Extent, "these braces are empty").hint(bracesHint)
	}
	if count, _, found := strings.Cut(lowerASCII(inside), " of "); found {
		part.Count = trimmed(text, Extent{part.Subject.From, part.Subject.From + len(count)})
		part.Subject.From += len(count) + len(" of")
		part.Distinct = strings.HasSuffix(lowerASCII(text[part.Subject.From+1:part.Subject.To]), " distinct")
		if part.Distinct {
			part.Subject.To -= len(" distinct")
		}
		part.Subject = trimmed(text, part.Subject)
	}
	return part, nil
}

func trimmed(text string, e Extent) Extent {
	inside := text[e.From:e.To]
	from := e.To - len(strings.TrimLeft(inside, " "))
	return Extent{from, from + len(strings.Trim(inside, " "))}
}

// lowerASCII keeps every offset, which strings.ToLower does not.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}
