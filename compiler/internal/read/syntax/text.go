package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// TextPart is a piece of text: a literal, or what stood between braces.
type TextPart struct {
	Extent          // with its braces
	Literal  string // "" in a reference
	Count    Extent // of the "1d4" in {1d4 of treasure}; zero if there is none
	Subject  Extent // of the table's name, or of the dice in {2d6}
	Distinct bool
	Words    Extent // of the "a beast" in {animal|a beast}; zero if there are none

	Chance Extent // of the "25%" in {25%: a trap}; zero if there is none
	Then   []TextPart
}

const bracesHint = "braces hold dice or a table, as in {2d6} or {treasure}; for a plain brace, type it twice"

// HasBraces reports whether text needs ParseText.
func HasBraces(text string) bool { return strings.ContainsAny(text, "{}") }

// ParseText cuts text at its {…} references. A brace that it reports stays in the parts as typed.
func ParseText(text string) (parts []TextPart, errs []*Error) {
	p := textParser{text: text}
	parts, _ = p.parts(0, 0)
	return parts, p.errs
}

type textParser struct {
	text string
	errs []*Error
}

// parts reads to the end of the text or, inside depth chances, to the brace that closes the innermost. It returns where it stopped.
func (p *textParser) parts(at, depth int) (parts []TextPart, end int) {
	var literal strings.Builder
	flush := func() {
		if literal.Len() > 0 {
			parts = append(parts, TextPart{Literal: literal.String()})
			literal.Reset()
		}
	}
	plainBraces := 0 // each {{ so far. Inside a chance, }} is a plain brace only if it closes one
	for text := p.text; at < len(text); at++ {
		c := text[at]
		doubled := at+1 < len(text) && text[at+1] == c
		switch {
		case c == '{' && doubled:
			at, plainBraces = at+1, plainBraces+1
		case c == '}' && doubled && (depth == 0 || plainBraces > 0):
			at, plainBraces = at+1, plainBraces-1
		case c == '}' && depth > 0:
			flush()
			return parts, at
		case c == '{' || c == '}':
			part, err := p.braces(at, depth)
			if err == nil {
				flush()
				parts, at = append(parts, part), part.To-1
				continue
			}
			if len(p.errs) < diag.MaxShown && (depth == 0 || part.To < len(text)) {
				p.errs = append(p.errs, err)
			}
			if part.To > at {
				literal.WriteString(text[at:part.To])
				at = part.To - 1
				continue
			}
		}
		literal.WriteByte(c)
	}
	flush()
	return parts, at
}

// braces reads what starts at a brace. With an error, the part's extent is what need not be read again.
func (p *textParser) braces(open, depth int) (TextPart, *Error) {
	colon := chanceEnd(p.text, open)
	if colon < 0 {
		return reference(p.text, open)
	}
	brace, rest := Extent{open, open + 1}, TextPart{Extent: Extent{open, len(p.text)}}
	if depth >= model.MaxNesting {
		return rest, errorf(diag.Limit, brace, "these chances are nested deeper than the limit of 100").hint("move the inner ones to a table of their own")
	}
	then, end := p.parts(len(p.text)-len(strings.TrimLeft(p.text[colon+1:], " ")), depth+1)
	if end >= len(p.text) {
		return rest, errorf(diag.BadExpression, brace, "this { is never closed").hint("end the text that has the chance with a }, as in {25%%: a trap}")
	}
	return TextPart{Extent: Extent{open, end + 1}, Chance: trimmed(p.text, Extent{open + 1, colon}), Then: then}, nil
}

// chanceEnd returns where the colon after the chance in {25%: a trap} is, or -1 if the braces start with no chance.
// A chance may have a colon of its own, as 1:6 does.
func chanceEnd(text string, open int) int {
	inside := text[open+1 : min(len(text), open+longestNumber)]
	if stop := strings.IndexAny(inside, "{}('|"); stop >= 0 {
		inside = inside[:stop]
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(inside, " ."))
	before, after, found := strings.Cut(inside, ":")
	if text[open] != '{' || !found || !unicode.IsNumber(first) {
		return -1
	}
	below, _, isRatio := strings.Cut(after, ":")
	if isRatio && below != "" && strings.Trim(before+below, "0123456789 ") == "" && isDigit(below[0]) {
		before += ":" + below
	}
	return open + 1 + len(before)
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
	if bar := strings.IndexByte(text[part.Subject.From:part.Subject.To], '|'); bar > 0 {
		bar += part.Subject.From
		part.Subject, part.Words = trimmed(text, Extent{part.Subject.From, bar}), trimmed(text, Extent{bar + 1, part.Subject.To})
	}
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
