package toml

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/tablec/tablec/compiler/internal/base/diag"
)

// value parses the value of the key at a path, or a value inside that.
func (p *parser) value(path keyPath, as role) (ok bool) {
	if !p.countValue(as) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(p.text[p.at:])
	number := p.begin(String)
	switch {
	case first == '[':
		p.parts[number].kind = Array
		ok = p.group(']', func(index int) bool { return p.value(path, as.item(index)) })
	case first == '{':
		p.parts[number].kind = InlineTable
		ok = p.group('}', func(int) bool { return p.pair(path) })
	case first == '"' || first == '\'':
		ok = p.straightString()
	case isQuote(first):
		ok = p.curlyString(valueEnds)
	default:
		p.parts[number].kind = Literal
		ok = p.bareValue()
	}
	p.end(number)
	return ok
}

// group parses the members of an array or an inline table.
func (p *parser) group(closer byte, member func(index int) bool) bool {
	opener := p.at
	p.at++
	p.depth++
	defer func() { p.depth-- }()
	if p.depth > maxNesting {
		return p.tooDeep()
	}
	lastEnd, mendsThen := 0, 0 // where the last member ended, and how many mends there were by then
	hasComma := true
	for index := 0; ; index++ {
		p.skipBlank()
		if p.take(closer) {
			return true
		}
		if p.runsOut(closer) {
			return p.unclosedGroup(opener, closer)
		}
		if p.peek() == '[' && p.depth == 2 && p.openRow == 0 && index > 0 && p.startsLine() {
			p.openRow = opener
		}
		if !hasComma {
			p.errorf(lastEnd-1, lastEnd, "a comma is missing after this").WithHint("put a comma after each cell, and after each row")
			p.mends = slices.Insert(p.mends, mendsThen, mend{lastEnd, lastEnd, ","})
		}
		if !member(index) {
			return false
		}
		lastEnd, mendsThen = p.at, len(p.mends)
		p.skipBlank()
		hasComma = p.take(',')
	}
}

func (p *parser) startsLine() bool {
	return strings.HasSuffix(strings.TrimRight(p.text[:p.at], " \t"), "\n")
}

// runsOut reports whether what comes next cannot be in the group: the end, the wrong bracket, or the next key or heading.
func (p *parser) runsOut(closer byte) bool {
	switch {
	case p.at == len(p.text), p.peek() == ']', p.peek() == '}':
		return true
	case !p.startsLine():
		return false
	case p.peek() == '[':
		return closer == '}' || p.looksLikeHeading()
	}
	after := strings.TrimLeft(p.text[p.at:], bareKeyRunes)
	return closer == ']' && strings.HasPrefix(strings.TrimLeft(after, " \t"), "=")
}

func (p *parser) unclosedGroup(opener int, closer byte) bool {
	if p.openRow > 0 && closer == ']' {
		p.errorf(p.openRow, p.openRow+1, "this row is never closed").WithHint("add ] at its end, before the comma")
	} else {
		p.errorf(opener, opener+1, "this %c is never closed", p.text[opener]).WithHint("add %c after the last thing in it", closer)
	}
	return false
}

// valueEnds is what may follow a value.
const valueEnds = ",]}#\n"

func (p *parser) bareValue() bool {
	from := p.at
	for strings.IndexByte(valueEnds, p.peek()) < 0 {
		startsAnother := p.text[p.at-1] == ' ' && strings.IndexByte(`"[{`, p.peek()) >= 0
		if startsAnother && isScalar(strings.TrimSpace(p.text[from:p.at])) {
			break // the group will miss its comma
		}
		p.at++
	}
	written := strings.TrimRight(p.text[from:p.at], " \t\u00a0")
	p.at = from + len(written)
	switch first, rest, _ := strings.Cut(written, " "); {
	case written == "" && p.peek() == '#':
		p.errorf(from, lineEnd(p.text, from), "a # outside quotes starts a comment, so there is no value here").WithHint(`put the value in quotes, as in "#7a1f1f"`)
		return false
	case written == "":
		p.errorf(from, from+1, "a value is missing here").WithHint(`type one, or "" for an empty cell, or take out the extra comma`)
		return false
	case isScalar(written):
	case p.depth > 0 && isScalar(first) && isScalar(strings.TrimSpace(rest)):
		p.at = from + len(first) // two numbers, and the group will miss their comma
	case strings.EqualFold(written, "true"), strings.EqualFold(written, "false"):
		p.errorf(from, p.at, "%s is not in small letters", written).WithHint("write %s", strings.ToLower(written))
		p.mend(from, p.at, strings.ToLower(written))
	case strings.Trim(written, "+-0123456789") == "" && len(written) > 18 && !strings.Contains(written[1:], "-"):
		p.errorf(from, p.at, "this number is too large").WithHint("a number may have 18 digits at most")
		return false
	case strings.ContainsAny(written, `"“”[{`):
		p.errorf(from, p.at, "this text does not start with a quote").WithHint(`put a straight quote (") at each end`)
		return false
	default:
		p.errorf(from, p.at, "%s needs quotes", diag.Cut(written)).WithHint("put it in quotes: %s", diag.Quote(written))
		p.mend(from, p.at, Quote(written))
	}
	return true
}

var decimal = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[+-]?(0|[1-9](_?\d)*)(\.\d+)?$`)
})

// isScalar reports whether text is a number, a bool or a date in TOML. The decoder is asked only about the rare spellings.
func isScalar(text string) bool {
	const sureToFit = 18
	digits := strings.TrimPrefix(strings.TrimPrefix(text, "+"), "-")
	switch {
	case text == "true", text == "false":
		return true
	case digits == "", len(text) > 400, strings.IndexByte("0123456789in", digits[0]) < 0, strings.ContainsAny(text, "#\n"):
		return false
	case len(text) < sureToFit && (text[0] != '0' && !strings.ContainsFunc(text, isNoDigit) || decimal().MatchString(text)):
		return true
	}
	var decoded any
	_, err := toml.Decode("v="+text, &decoded)
	return err == nil
}

func isNoDigit(r rune) bool { return r < '0' || r > '9' }
