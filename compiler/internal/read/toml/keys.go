package toml

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

const bareKeyRunes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

// keyPart is one of the names in a dotted key.
type keyPart struct {
	name     string
	from, to int
}

// looksLikeRow tells a line that starts with [ from a heading: it has a comma outside its quotes.
func (s *scanner) looksLikeRow() bool {
	for at := s.at; at < len(s.text) && s.text[at] != '\n' && s.text[at] != '#'; at++ {
		switch s.text[at] {
		case ',':
			return true
		case '"', '\'':
			at, _ = stringEnd(s.text, at)
			at--
		}
	}
	return false
}

// looksLikeHeading tells a line such as [table.x] from the last row of a list, which starts with a value.
func (s *scanner) looksLikeHeading() bool {
	line := strings.TrimSpace(s.text[s.at:lineEnd(s.text, s.at)])
	inside := strings.TrimLeft(line, "[ \t")
	first := inside[:len(inside)-len(strings.TrimLeft(inside, bareKeyRunes))]
	return strings.HasPrefix(line, "[") && first != "" && !isScalar(first) && !s.looksLikeRow()
}

func (s *scanner) heading(root *tree.Node) (*tree.Node, bool) {
	start := s.at
	s.take('[')
	repeats := s.take('[')
	parts, ok := s.key()
	if !ok {
		s.lost = true
		return nil, false
	}
	closer := "]"
	if repeats {
		closer = "]]"
	}
	switch {
	case strings.HasPrefix(s.text[s.at:], closer):
		s.at += len(closer)
	case s.peek() == '\n':
		s.errorf(start, s.at, "this heading is not closed").WithHint("add %s at its end", closer)
		s.mend(s.at, s.at, closer)
	}
	if !s.endOfLine() {
		s.lost = true
		return nil, false
	}
	table := root
	for i, part := range parts {
		field := s.field(table, part.name)
		setPlace(field.Key, part.from, part.to)
		setPlace(field.Value, start, parts[len(parts)-1].to+len(closer))
		if table = field.Value; table != nil && table.Kind == tree.Array {
			if repeats && i == len(parts)-1 {
				s.tablesSeen[table]++
			}
			table = item(table, s.tablesSeen[table]-1)
			setPlace(table, start, parts[len(parts)-1].to+len(closer))
		}
	}
	if repeats {
		clear(s.headings) // each table of an array may have the same headings under it
		return table, true
	}
	return table, s.isNew(parts, s.headings)
}

func item(array *tree.Node, index int) *tree.Node {
	if array == nil || index < 0 || index >= len(array.Items) {
		return nil
	}
	return array.Items[index]
}

func (s *scanner) isNew(parts []keyPart, seen map[string]diag.Span) bool {
	var path strings.Builder
	for _, part := range parts {
		path.WriteString(part.name + "\x00")
	}
	last := parts[len(parts)-1]
	span := s.span(last.from, last.to)
	if first, repeated := seen[path.String()]; repeated {
		s.diags.Errorf(diag.Duplicate, span, "%s is here twice", diag.Quote(last.name)).
			WithNote(first, "has it first").WithHint("keep one of the two, or give this one another name")
		return false
	}
	seen[path.String()] = span
	return true
}

// pair scans key = value.
func (s *scanner) pair(table *tree.Node, seen map[string]diag.Span) bool {
	if !s.atPair() {
		return s.notAPair()
	}
	parts, ok := s.key()
	if !ok || !s.isNew(parts, seen) {
		return false
	}
	if s.peek() == ':' {
		s.errorf(s.at, s.at+1, "a key is followed by =, not by a colon").WithHint("write %s = …", diag.Cut(parts[0].name))
		s.mend(s.at, s.at+1, "=")
	}
	s.at++
	for i, part := range parts {
		field := s.field(table, part.name)
		setPlace(field.Key, part.from, part.to)
		if table = field.Value; i < len(parts)-1 {
			setPlace(table, part.from, part.to)
		}
	}
	s.skipSpaces()
	return s.value(table)
}

// atPair reports whether a key comes next, with = or a colon after it.
func (s *scanner) atPair() bool {
	ahead := scanner{file: s.file, text: s.text, at: s.at, diags: &diag.List{}}
	_, ok := ahead.key()
	return ok && (ahead.peek() == '=' || ahead.peek() == ':')
}

func (s *scanner) notAPair() bool {
	end := lineEnd(s.text, s.at)
	switch {
	case s.depth > 0:
		s.errorf(s.at, s.at+1, "a key is missing here, or the = after it").WithHint(`inside { }, write key = value, as in { name = "Move", type = "int" }`)
	case s.peek() == '[':
		s.errorf(s.at, end, "this row is outside its list").WithHint("rows go between rows = [ and a last ]; look above for a ] too many")
	case s.peek() == ']' || s.peek() == '}':
		s.errorf(s.at, s.at+1, "this %c closes nothing", s.peek()).WithHint("delete it, or look above for a row that lacks its opening bracket")
	default:
		s.errorf(s.at, end, "this line is neither a [heading] nor key = value").WithHint("put = between a key and its value, or start a comment with #")
	}
	return false
}

func (s *scanner) key() (parts []keyPart, ok bool) {
	for {
		s.skipSpaces()
		part := keyPart{from: s.at}
		if part.name, ok = s.keyName(); !ok {
			return nil, false
		}
		part.to = s.at
		parts = append(parts, part)
		if s.skipSpaces(); !s.take('.') {
			return parts, true
		}
	}
}

func (s *scanner) keyName() (string, bool) {
	from := s.at
	first, _ := utf8.DecodeRuneInString(s.text[from:])
	if first == '"' || first == '\'' {
		end, closed := stringEnd(s.text, from)
		if s.at = end; !closed {
			s.unclosedString(from)
			return "", false
		}
		return unquote(s.text[from:end]), true
	}
	if isQuote(first) {
		return s.curlyString("=.]")
	}
	for s.at < len(s.text) && strings.IndexByte(".=:[]{},#\"\n", s.text[s.at]) < 0 {
		s.at++
	}
	name := strings.TrimRight(s.text[from:s.at], " \t\u00a0")
	switch s.at = from + len(name); {
	case name == "":
		s.errorf(from, from+1, "a name is missing here").WithHint("a heading looks like [table.weather]")
		return "", false
	case strings.TrimLeft(name, bareKeyRunes) != "":
		d := s.errorf(from, s.at, "a key cannot have spaces, signs or accents without quotes").WithHint("put it in quotes: %s", diag.Quote(name))
		if id := ident.Of(name); id != "" && strings.TrimLeft(id, bareKeyRunes) == "" {
			d.WithHint("write %s, or %s", diag.Cut(id), d.Hint)
		}
		s.mend(from, s.at, quote(name))
	}
	return name, true
}

func unquote(written string) string {
	var decoded struct{ V string }
	if !strings.Contains(written, `\`) {
		return written[1 : len(written)-1]
	}
	if _, err := toml.Decode("V="+written, &decoded); err != nil {
		return written
	}
	return decoded.V
}

func quote(text string) string {
	quoted := []byte{'"'}
	for _, c := range []byte(text) {
		if c < ' ' || c == '"' || c == '\\' || c == 0x7f {
			quoted = append(quoted, `\x`+strconv.FormatInt(0x100+int64(c), 16)[1:]...)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(append(quoted, '"'))
}
