package toml

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
)

// parser is a recursive descent over TOML that may be faulty. Its methods return false where they are lost,
// and it starts afresh at the next heading.
type parser struct {
	*Document
	text    string
	at      int
	depth   int     // of [ ] and { }
	openRow int     // where a row starts that seems to lack its ], or 0
	section keyPath // of the last heading
	diags   *diag.List
	unheard diag.List // takes the findings of a look ahead
	tally
}

// Parse returns the syntax tree of a file, and reports its slips. It adds to count, and gives up past a limit.
func Parse(file *source.File, count *Count, diags *diag.List) *Document {
	return parse(&Document{File: file}, count, diags)
}

// reparse parses a file whose slips have been reported.
func reparse(file *source.File, skipped map[int]bool) *Document {
	return parse(&Document{File: file, skipped: skipped}, &Count{}, &diag.List{})
}

func parse(d *Document, count *Count, diags *diag.List) *Document {
	p := &parser{Document: d, text: d.File.Text, diags: diags, tally: tally{count: count}}
	d.parts = make([]part, 0, likelyParts(p.text))
	root := p.begin(Root)
	for p.skipBlank(); p.at < len(p.text); p.skipBlank() {
		p.statement()
	}
	p.end(root)
	return d
}

func (p *parser) statement() {
	start, partsBefore, mendsBefore := p.at, len(p.parts), len(p.mends)
	p.depth, p.openRow = 0, 0
	isHeading := p.peek() == '[' && !p.looksLikeRow()
	switch {
	case p.skipped[start]:
	case isHeading && p.heading():
		return
	case isHeading:
		p.lost = true
	case p.pair(p.section) && p.endOfLine():
		return
	}
	p.skipSection(start)
	if p.overLimit {
		p.at, p.lost = len(p.text), true
	}
	p.parts = append(p.parts[:partsBefore], part{int32(start), int32(p.at), int32(partsBefore + 1), Damaged})
	p.mends = p.mends[:mendsBefore]
	if isHeading {
		p.mend(start, p.at, "")
	} else {
		p.mend(start, p.at, Quote(DamagedKey)+" = true\n")
	}
}

// begin starts a part here, and returns its number for end.
func (p *parser) begin(kind Kind) int {
	p.parts = append(p.parts, part{start: int32(p.at), kind: kind})
	return len(p.parts) - 1
}

func (p *parser) end(number int) {
	p.parts[number].end, p.parts[number].next = int32(p.at), int32(len(p.parts))
}

func (p *parser) errorf(from, to int, format string, args ...any) *diag.Diagnostic {
	return p.diags.Errorf(diag.Syntax, p.span(from, to), format, args...)
}

func (p *parser) mend(from, to int, text string) { p.mends = append(p.mends, mend{from, to, text}) }

// peek returns the next byte. The end of the file reads as the end of a line.
func (p *parser) peek() byte {
	if p.at >= len(p.text) {
		return '\n'
	}
	return p.text[p.at]
}

func (p *parser) take(c byte) bool {
	found := p.at < len(p.text) && p.text[p.at] == c
	if found {
		p.at++
	}
	return found
}

func (p *parser) skipSpaces() {
	const noBreakSpace = "\u00a0"
	for {
		if strings.HasPrefix(p.text[p.at:], noBreakSpace) {
			from := p.at
			p.at = len(p.text) - len(strings.TrimLeft(p.text[p.at:], noBreakSpace+" "))
			p.errorf(from, p.at, "this looks like a space but is a no-break space, as web pages and word processors have").
				WithHint("delete it, and type an ordinary space")
			p.mend(from, p.at, " ")
		} else if !p.take(' ') && !p.take('\t') {
			return
		}
	}
}

func (p *parser) skipBlank() {
	for {
		p.skipSpaces()
		if p.peek() == '#' {
			comment := p.begin(Comment)
			p.at = lineEnd(p.text, p.at)
			p.end(comment)
		}
		if !p.take('\n') {
			return
		}
	}
}

// skipSection moves to the next heading after the line that starts at start.
func (p *parser) skipSection(start int) {
	p.at = max(lineEnd(p.text, start), strings.LastIndexByte(p.text[:p.at], '\n'))
	for p.take('\n') && !p.looksLikeHeading() {
		p.at = lineEnd(p.text, p.at)
	}
}

func (p *parser) endOfLine() bool {
	end := p.at
	p.skipSpaces()
	if p.peek() == '\n' || p.peek() == '#' {
		return true
	}
	rest := strings.TrimSpace(p.text[p.at:lineEnd(p.text, p.at)])
	if rest == "," {
		p.errorf(p.at, p.at+1, "this comma is outside any list").WithHint("delete it; if rows follow, look above for a ] that closes the list too early")
		p.at++
		p.mend(max(end, p.at-1), p.at, "")
		return true
	}
	p.errorf(p.at, p.at+len(rest), "%s is left over at the end of the line", diag.Quote(rest)).
		WithHint("each key = value has a line of its own, a list goes in [ ], and a comment starts with #")
	return false
}

func lineEnd(text string, at int) int {
	if length := strings.IndexByte(text[at:], '\n'); length >= 0 {
		return at + length
	}
	return len(text)
}
