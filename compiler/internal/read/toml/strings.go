package toml

import (
	"strings"
	"unicode/utf8"
)

const curlyQuotes = "“”„‘’«»"

func isQuote(r rune) bool { return r == '"' || r == '\'' || strings.ContainsRune(curlyQuotes, r) }

// followedBy reports whether one of ends, or the end of the file, comes next after any spaces.
func (p *parser) followedBy(at int, ends string) bool {
	rest := strings.TrimLeft(p.text[at:], " \t\u00a0")
	return rest == "" || strings.IndexByte(ends, rest[0]) >= 0
}

// closingQuote finds the first of some quotes, on this line and before limit, that one of ends follows.
func (p *parser) closingQuote(from, limit int, quotes, ends string) (at, size int) {
	for i, r := range p.text[from:limit] {
		if r == '\n' {
			break
		}
		if size := utf8.RuneLen(r); strings.ContainsRune(quotes, r) && p.followedBy(from+i+size, ends) {
			return from + i, size
		}
	}
	return 0, 0
}

func (p *parser) straightString() bool {
	from := p.at
	end, closed := stringEnd(p.text, from)
	p.at = end
	if closed && p.followedBy(end, valueEnds) {
		p.mendEscapes(from, end)
		return true
	}
	if at, size := p.closingQuote(from+1, end, curlyQuotes, valueEnds); size > 0 {
		p.mendCurly(from, at, at+size, p.text[from+1:at])
		return true
	}
	if !closed {
		p.unclosedString(from)
		return false
	}
	if p.followedBy(end, `"'[{0123456789+-`) && p.text[end-2] != ' ' || p.depth > 0 && p.text[end] == ' ' && p.atPair() {
		p.mendEscapes(from, end)
		return true // the group will miss its comma
	}
	p.errorf(end-1, end, "this quote ends the text, but more follows it").
		WithHint(`check that the text has a quote at each end and a comma after it; a quote inside it is typed \" (or ″ for inches)`)
	return false
}

func (p *parser) unclosedString(from int) {
	p.errorf(from, lineEnd(p.text, from), "this text has no closing quote").
		WithHint(`add %c at its end; text of several lines goes between """ and """`, p.text[from])
}

func (p *parser) curlyString(ends string) bool {
	from := p.at
	_, opener := utf8.DecodeRuneInString(p.text[from:])
	at, size := p.closingQuote(from+opener, len(p.text), curlyQuotes+`"'`, ends)
	if size == 0 {
		p.errorf(from, from+opener, "this is a curly quote, and it is never closed").WithHint(`put a straight quote (") at each end`)
		return false
	}
	p.mendCurly(from, from, at+size, p.text[from+opener:at])
	return true
}

func (p *parser) mendCurly(from, curly, to int, text string) {
	p.errorf(curly, to, "curly quotes cannot stand around text").
		WithHint(`type straight quotes (") in their place, and switch off "smart quotes" in your editor`)
	p.mend(from, to, Quote(text))
	p.at = to
}

func (p *parser) mendEscapes(from, to int) {
	for at := from; p.text[from] == '"' && at < to; at++ {
		if p.text[at] != '\\' {
			continue
		}
		length, _ := escapeLength(p.text[at:to])
		if length == 0 {
			p.errorf(at, at+1, "a single backslash cannot stand here in text").WithHint(`type it twice: \\`)
			p.mend(at, at, `\`)
		}
		at += max(length-1, 0)
	}
}

// stringEnd returns the end of the string that starts at a quote, or else of the line or file that it runs to.
func stringEnd(text string, start int) (end int, closed bool) {
	quote := text[start]
	closer := text[start : start+1]
	if start+2 < len(text) && text[start+1] == quote && text[start+2] == quote {
		closer = text[start : start+3]
	}
	for at := start + len(closer); at < len(text); at++ {
		switch c := text[at]; {
		case c == '\n' && len(closer) == 1:
			return at, false
		case c == '\\' && quote == '"' && at+1 < len(text) && text[at+1] != '\n':
			at++
		case c == quote && strings.HasPrefix(text[at:], closer):
			end = at + len(closer)
			for len(closer) == 3 && end < min(at+5, len(text)) && text[end] == quote {
				end++
			}
			return end, true
		}
	}
	return len(text), false
}
