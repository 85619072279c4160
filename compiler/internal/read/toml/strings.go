package toml

import (
	"strings"
	"unicode/utf8"
)

const curlyQuotes = "“”„‘’«»"

func isQuote(r rune) bool { return r == '"' || r == '\'' || strings.ContainsRune(curlyQuotes, r) }

// followedBy reports whether one of ends, or the end of the file, comes next after any spaces.
func (s *scanner) followedBy(at int, ends string) bool {
	rest := strings.TrimLeft(s.text[at:], " \t\u00a0")
	return rest == "" || strings.IndexByte(ends, rest[0]) >= 0
}

// closingQuote finds the first of some quotes, on this line and before limit, that one of ends follows.
func (s *scanner) closingQuote(from, limit int, quotes, ends string) (at, size int) {
	for i, r := range s.text[from:limit] {
		if r == '\n' {
			break
		}
		if size := utf8.RuneLen(r); strings.ContainsRune(quotes, r) && s.followedBy(from+i+size, ends) {
			return from + i, size
		}
	}
	return 0, 0
}

func (s *scanner) straightString() bool {
	from := s.at
	end, closed := stringEnd(s.text, from)
	s.at = end
	if closed && s.followedBy(end, valueEnds) {
		s.mendEscapes(from, end)
		return true
	}
	if at, size := s.closingQuote(from+1, end, curlyQuotes, valueEnds); size > 0 {
		s.mendCurly(from, at, at+size, s.text[from+1:at])
		return true
	}
	if !closed {
		s.unclosedString(from)
		return false
	}
	if s.followedBy(end, `"'[{0123456789+-`) && s.text[end-2] != ' ' || s.depth > 0 && s.text[end] == ' ' && s.atPair() {
		s.mendEscapes(from, end)
		return true // the group will miss its comma
	}
	s.errorf(end-1, end, "this quote ends the text, but more follows it").
		WithHint(`check that the text has a quote at each end and a comma after it; a quote inside it is typed \" (or ″ for inches)`)
	return false
}

func (s *scanner) unclosedString(from int) {
	s.errorf(from, lineEnd(s.text, from), "this text has no closing quote").
		WithHint(`add %c at its end; text of several lines goes between """ and """`, s.text[from])
}

func (s *scanner) curlyString(ends string) (string, bool) {
	from := s.at
	_, opener := utf8.DecodeRuneInString(s.text[from:])
	at, size := s.closingQuote(from+opener, len(s.text), curlyQuotes+`"'`, ends)
	if size == 0 {
		s.errorf(from, from+opener, "this is a curly quote, and it is never closed").WithHint(`put a straight quote (") at each end`)
		return "", false
	}
	s.mendCurly(from, from, at+size, s.text[from+opener:at])
	return s.text[from+opener : at], true
}

func (s *scanner) mendCurly(from, curly, to int, text string) {
	s.errorf(curly, to, "curly quotes cannot stand around text").
		WithHint(`type straight quotes (") in their place, and switch off "smart quotes" in your editor`)
	s.mend(from, to, quote(text))
	s.at = to
}

func (s *scanner) mendEscapes(from, to int) {
	for at := from; s.text[from] == '"' && at < to; at++ {
		if s.text[at] != '\\' {
			continue
		}
		length, _ := escapeLength(s.text[at:to])
		if length == 0 {
			s.errorf(at, at+1, "a single backslash cannot stand here in text").WithHint(`type it twice: \\`)
			s.mend(at, at, `\`)
		}
		at += max(length-1, 0)
	}
}
