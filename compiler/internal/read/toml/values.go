package toml

import (
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

func (s *scanner) value(node *tree.Node) (ok bool) {
	from := s.at
	switch first, _ := utf8.DecodeRuneInString(s.text[from:]); {
	case first == '[':
		ok = s.group(']', func(index int) bool { return s.value(item(node, index)) })
	case first == '{':
		keys := map[string]diag.Span{}
		ok = s.group('}', func(int) bool { return s.pair(node, keys) })
	case first == '"' || first == '\'':
		ok = s.straightString()
	case isQuote(first):
		_, ok = s.curlyString(valueEnds)
	default:
		ok = s.bareValue()
	}
	setPlace(node, from, s.at)
	return ok
}

// group scans the members of an array or an inline table.
func (s *scanner) group(closer byte, member func(index int) bool) bool {
	opener := s.at
	s.at++
	if s.depth++; s.depth > model.MaxNesting {
		s.diags.Errorf(diag.Limit, s.span(opener, s.at), "this is nested deeper than the limit of 100").WithHint("check that each [ and { is closed")
		return false
	}
	defer func() { s.depth-- }()
	for index, lastEnd, mendsThen, parted := 0, 0, 0, true; ; index++ {
		if s.skipBlank(); s.take(closer) {
			return true
		}
		if s.runsOut(closer) {
			return s.unclosedGroup(opener, closer)
		}
		if s.peek() == '[' && s.depth == 2 && s.openRow == 0 && index > 0 && s.startsLine() {
			s.openRow = opener
		}
		if !parted {
			s.errorf(lastEnd-1, lastEnd, "a comma is missing after this").WithHint("put a comma after each cell, and after each row")
			s.mends = append(s.mends[:mendsThen], append([]mend{{lastEnd, lastEnd, ","}}, s.mends[mendsThen:]...)...)
		}
		if !member(index) {
			return false
		}
		lastEnd, mendsThen = s.at, len(s.mends)
		s.skipBlank()
		parted = s.take(',')
	}
}

func (s *scanner) startsLine() bool {
	return strings.HasSuffix(strings.TrimRight(s.text[:s.at], " \t"), "\n")
}

// runsOut reports whether what comes next cannot be in the group: the end, the wrong bracket, or the next key or heading.
func (s *scanner) runsOut(closer byte) bool {
	switch {
	case s.at == len(s.text), s.peek() == ']', s.peek() == '}':
		return true
	case !s.startsLine():
		return false
	case s.peek() == '[':
		line := s.text[s.at:lineEnd(s.text, s.at)]
		return closer == '}' || s.looksLikeHeading() && !isScalar(strings.Trim(line, "[] \t"))
	}
	after := strings.TrimLeft(s.text[s.at:], bareKeyRunes)
	return closer == ']' && strings.HasPrefix(strings.TrimLeft(after, " \t"), "=")
}

func (s *scanner) unclosedGroup(opener int, closer byte) bool {
	if s.openRow > 0 && closer == ']' {
		s.errorf(s.openRow, s.openRow+1, "this row is never closed").WithHint("add ] at its end, before the comma")
	} else {
		s.errorf(opener, opener+1, "this %c is never closed", s.text[opener]).WithHint("add %c after the last thing in it", closer)
	}
	return false
}

// valueEnds is what may follow a value.
const valueEnds = ",]}#\n"

func (s *scanner) bareValue() bool {
	from := s.at
	for strings.IndexByte(valueEnds, s.peek()) < 0 && (s.text[s.at-1] != ' ' || strings.IndexByte(`"[{`, s.peek()) < 0 || !isScalar(strings.TrimSpace(s.text[from:s.at]))) {
		s.at++
	}
	written := strings.TrimRight(s.text[from:s.at], " \t\u00a0")
	s.at = from + len(written)
	switch first, rest, _ := strings.Cut(written, " "); {
	case written == "" && s.peek() == '#':
		s.errorf(from, lineEnd(s.text, from), "a # outside quotes starts a comment, so there is no value here").WithHint(`put the value in quotes, as in "#7a1f1f"`)
		return false
	case written == "":
		s.errorf(from, from+1, "a value is missing here").WithHint(`type one, or "" for an empty cell, or take out the extra comma`)
		return false
	case isScalar(written):
	case s.depth > 0 && isScalar(first) && isScalar(strings.TrimSpace(rest)):
		s.at = from + len(first) // two numbers, and the group will miss their comma
	case strings.EqualFold(written, "true"), strings.EqualFold(written, "false"):
		s.errorf(from, s.at, "%s is not in small letters", written).WithHint("write %s", strings.ToLower(written))
		s.mend(from, s.at, strings.ToLower(written))
	case strings.Trim(written, "+-0123456789") == "" && len(written) > 18 && !strings.Contains(written[1:], "-"):
		s.errorf(from, s.at, "this number is too large").WithHint("a number may have 18 digits at most")
		return false
	case strings.ContainsAny(written, `"“”[{`):
		s.errorf(from, s.at, "this text does not start with a quote").WithHint(`put a straight quote (") at each end`)
		return false
	default:
		s.errorf(from, s.at, "%s needs quotes", diag.Cut(written)).WithHint("put it in quotes: %s", diag.Quote(written))
		s.mend(from, s.at, quote(written))
	}
	return true
}

// isScalar reports whether text is a number, a bool or a date in TOML.
func isScalar(text string) bool {
	if text == "" || len(text) > 400 || strings.IndexByte("0123456789+-tfin", text[0]) < 0 || strings.ContainsAny(text, "#\n") {
		return false
	}
	if len(text) < 18 && (text[0] != '0' || len(text) == 1) && strings.TrimLeft(text, "0123456789") == "" {
		return true
	}
	var decoded any
	_, err := toml.Decode("v="+text, &decoded)
	return err == nil
}
