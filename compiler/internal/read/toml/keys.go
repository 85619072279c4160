package toml

import (
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
)

const bareKeyRunes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

// looksLikeRow tells a line that starts with [ from a heading: it has a comma outside its quotes.
func (p *parser) looksLikeRow() bool {
	for at := p.at; at < len(p.text) && p.text[at] != '\n' && p.text[at] != '#'; at++ {
		switch p.text[at] {
		case ',':
			return true
		case '"', '\'':
			at, _ = stringEnd(p.text, at)
			at--
		}
	}
	return false
}

// looksLikeHeading tells a line such as [table.x] from the last row of a list, which starts with a value.
func (p *parser) looksLikeHeading() bool {
	line := strings.TrimLeft(p.text[p.at:], " \t")
	inside := strings.TrimLeft(line, "[ \t")
	if !strings.HasPrefix(line, "[") || inside == "" || strings.IndexByte(bareKeyRunes, inside[0]) < 0 {
		return false
	}
	if end := strings.IndexAny(inside, valueEnds); end >= 0 {
		inside = inside[:end]
	}
	return !p.looksLikeRow() && !isScalar(strings.TrimSpace(inside)) && !isScalar(strings.Fields(inside)[0])
}

func (p *parser) heading() bool {
	start, number, closer := p.at, p.begin(Heading), "]"
	p.take('[')
	if p.take('[') {
		p.parts[number].kind, closer = ArrayHeading, "]]"
	}
	path, ok := p.key(keyPath{})
	if !ok || !p.countHeading(path) {
		return false
	}
	switch {
	case strings.HasPrefix(p.text[p.at:], closer):
		p.at += len(closer)
	case p.peek() == '\n':
		p.errorf(start, p.at, "this heading is not closed").WithHint("add %s at its end", closer)
		p.mend(p.at, p.at, closer)
	}
	p.end(number)
	p.section = path
	return p.endOfLine()
}

// pair parses key = value, in the table at a path.
func (p *parser) pair(table keyPath) bool {
	if !p.atPair() {
		return p.notAPair()
	}
	number := p.begin(Pair)
	path, ok := p.key(table)
	if !ok || !p.countKey(path) {
		return false
	}
	if p.peek() == ':' {
		first := Part{p.Document, int32(number + 1)}
		p.errorf(p.at, p.at+1, "a key is followed by =, not by a colon").WithHint("write %s = …", diag.Cut(first.Name()))
		p.mend(p.at, p.at+1, "=")
	}
	p.at++
	p.skipSpaces()
	ok = p.value(path, roleUnder(Part{p.Document, int32(len(p.parts) - 1)}.Name()))
	p.end(number)
	return ok
}

// atPair looks ahead for a key with = or a colon after it.
func (p *parser) atPair() bool {
	at, parts, mends, diags := p.at, len(p.parts), len(p.mends), p.diags
	p.diags = &p.unheard
	_, ok := p.key(keyPath{})
	ok = ok && (p.peek() == '=' || p.peek() == ':')
	p.at, p.parts, p.mends, p.diags = at, p.parts[:parts], p.mends[:mends], diags
	return ok
}

func (p *parser) notAPair() bool {
	end := lineEnd(p.text, p.at)
	switch {
	case p.depth > 0:
		p.errorf(p.at, p.at+1, "a key is missing here, or the = after it").WithHint(`inside { }, write key = value, as in { name = "Move", type = "int" }`)
	case p.peek() == '[':
		p.errorf(p.at, end, "this row is outside its list").WithHint("rows go between rows = [ and a last ]; look above for a ] too many")
	case p.peek() == ']' || p.peek() == '}':
		p.errorf(p.at, p.at+1, "this %c closes nothing", p.peek()).WithHint("delete it, or look above for a row that lacks its opening bracket")
	default:
		p.errorf(p.at, end, "this line is neither a [heading] nor key = value").WithHint("put = between a key and its value, or start a comment with #")
	}
	return false
}

// key parses a dotted key, and returns the path that it leads to from a table.
func (p *parser) key(table keyPath) (path keyPath, ok bool) {
	for path = table; ; {
		p.skipSpaces()
		from, number := p.at, p.begin(Name)
		if !p.keyName() {
			return path, false
		}
		p.end(number)
		path = keyPath{path.depth + 1, path.bytes + p.at - from}
		if path.depth > maxDepth {
			p.parts = p.parts[:number] // it will be refused, so a million names need no room
		}
		p.skipSpaces()
		if !p.take('.') {
			return path, true
		}
	}
}

func (p *parser) keyName() bool {
	from := p.at
	first, _ := utf8.DecodeRuneInString(p.text[from:])
	if first == '"' || first == '\'' {
		end, closed := stringEnd(p.text, from)
		p.at = end
		if !closed {
			p.unclosedString(from)
		}
		return closed
	}
	if isQuote(first) {
		return p.curlyString("=.]")
	}
	for p.at < len(p.text) && strings.IndexByte(".=:[]{},#\"\n", p.text[p.at]) < 0 {
		p.at++
	}
	name := strings.TrimRight(p.text[from:p.at], " \t\u00a0")
	p.at = from + len(name)
	switch {
	case name == "":
		p.errorf(from, from+1, "a name is missing here").WithHint("a heading looks like [table.weather]")
		return false
	case strings.TrimLeft(name, bareKeyRunes) != "":
		d := p.errorf(from, p.at, "a key cannot have spaces, signs or accents without quotes").WithHint("put it in quotes: %s", diag.Quote(name))
		if id := ident.Of(name); id != "" && strings.TrimLeft(id, bareKeyRunes) == "" {
			d.WithHint("write %s, or %s", diag.Cut(id), d.Hint)
		}
		p.mend(from, p.at, Quote(name))
	}
	return true
}

// Name returns what a part of that kind says, without its quotes.
func (p Part) Name() string {
	written := p.Text()
	first, opener := utf8.DecodeRuneInString(written)
	if !isQuote(first) {
		return written
	}
	var decoded struct{ V string }
	if first == '"' && strings.Contains(written, `\`) {
		if _, err := toml.Decode("V="+written, &decoded); err == nil {
			return decoded.V
		}
	}
	_, closer := utf8.DecodeLastRuneInString(written)
	return written[opener : len(written)-closer]
}
