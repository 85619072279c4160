package toml

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// scanner walks TOML that may be faulty. It reports and mends slips, and gives the nodes of a tree their places.
// Its methods take the node that the text before them became, or nil, and return false where they are lost.
type scanner struct {
	file  *source.File
	text  string
	at    int
	depth int
	diags *diag.List
	mends []mend
	lost  bool // a whole item is missing, so its absence would cause other faults

	headings   map[string]diag.Span
	fields     map[*tree.Node]map[string]tree.Field
	tablesSeen map[*tree.Node]int // how many [[tables]] of an array have begun
	openRow    int                // where a row starts that seems to lack its ], or 0
}

// mend replaces a run of the text.
type mend struct {
	from, to int
	text     string
}

func scan(file *source.File, root *tree.Node, diags *diag.List) *scanner {
	s := &scanner{
		file: file, text: file.Text, diags: diags,
		headings: map[string]diag.Span{}, fields: map[*tree.Node]map[string]tree.Field{}, tablesSeen: map[*tree.Node]int{},
	}
	table, keys := root, map[string]diag.Span{}
	for s.skipBlank(); s.at < len(s.text); s.skipBlank() {
		start, mendsBefore := s.at, len(s.mends)
		s.depth, s.openRow = 0, 0
		var ok bool
		replacement := ""
		if s.peek() == '[' && !s.looksLikeRow() {
			table, ok = s.heading(root)
			keys = map[string]diag.Span{}
		} else {
			ok = s.pair(table, keys) && s.endOfLine()
			replacement = `"\u0000damaged" = true` + "\n"
		}
		if !ok {
			s.skipSection(start)
			s.mends = append(s.mends[:mendsBefore], mend{start, s.at, replacement})
		}
	}
	return s
}

func (s *scanner) mended() string {
	var text strings.Builder
	at := 0
	for _, m := range s.mends {
		text.WriteString(s.text[at:max(at, m.from)])
		text.WriteString(m.text)
		at = max(at, m.to)
	}
	text.WriteString(s.text[at:])
	return text.String()
}

// unmended turns an offset in the mended text into one in the file.
func (s *scanner) unmended(offset int) int {
	for _, m := range s.mends {
		if offset < m.from+len(m.text) {
			return min(offset, m.from)
		}
		offset += m.to - m.from - len(m.text)
	}
	return offset
}

func (s *scanner) span(from, to int) diag.Span {
	return diag.Span{File: s.file, Start: max(min(from, len(s.text)), 0), End: max(min(to, len(s.text)), 0)}
}

func (s *scanner) errorf(from, to int, format string, args ...any) *diag.Diagnostic {
	return s.diags.Errorf(diag.Syntax, s.span(from, to), format, args...)
}

func (s *scanner) mend(from, to int, text string) { s.mends = append(s.mends, mend{from, to, text}) }

// setPlace gives a node its place, unless it has one from an earlier mention.
func setPlace(node *tree.Node, from, to int) {
	if node == nil {
		return
	}
	if p, ok := node.At.(*place); ok && p.end == 0 {
		p.start, p.end = int32(from), int32(min(to, len(p.document.file.Text)))
	}
}

func (s *scanner) field(table *tree.Node, key string) tree.Field {
	if table == nil || len(table.Fields) < 16 {
		return table.Field(key)
	}
	if s.fields[table] == nil {
		s.fields[table] = make(map[string]tree.Field, len(table.Fields))
		for _, field := range table.Fields {
			s.fields[table][field.Key.Text] = field
		}
	}
	return s.fields[table][key]
}

// peek returns the next byte. The end of the file reads as the end of a line.
func (s *scanner) peek() byte {
	if s.at >= len(s.text) {
		return '\n'
	}
	return s.text[s.at]
}

func (s *scanner) take(c byte) bool {
	found := s.at < len(s.text) && s.text[s.at] == c
	if found {
		s.at++
	}
	return found
}

func (s *scanner) skipSpaces() {
	const noBreakSpace = "\u00a0"
	for {
		if strings.HasPrefix(s.text[s.at:], noBreakSpace) {
			from := s.at
			s.at = len(s.text) - len(strings.TrimLeft(s.text[s.at:], noBreakSpace+" "))
			s.errorf(from, s.at, "this looks like a space but is a no-break space, as web pages and word processors have").
				WithHint("delete it, and type an ordinary space")
			s.mend(from, s.at, " ")
		} else if !s.take(' ') && !s.take('\t') {
			return
		}
	}
}

func (s *scanner) skipBlank() {
	for {
		if s.skipSpaces(); s.peek() == '#' {
			s.at = lineEnd(s.text, s.at)
		}
		if !s.take('\n') {
			return
		}
	}
}

// skipSection moves to the next heading after the line that starts at start.
func (s *scanner) skipSection(start int) {
	s.at = max(lineEnd(s.text, start), strings.LastIndexByte(s.text[:s.at], '\n'))
	for s.take('\n') && !s.looksLikeHeading() {
		s.at = lineEnd(s.text, s.at)
	}
}

func (s *scanner) endOfLine() bool {
	end := s.at
	if s.skipSpaces(); s.peek() == '\n' || s.peek() == '#' {
		return true
	}
	rest := strings.TrimSpace(s.text[s.at:lineEnd(s.text, s.at)])
	if rest == "," {
		s.errorf(s.at, s.at+1, "this comma is outside any list").WithHint("delete it; if rows follow, look above for a ] that closes the list too early")
		s.at++
		s.mend(max(end, s.at-1), s.at, "")
		return true
	}
	s.errorf(s.at, s.at+len(rest), "%s is left over at the end of the line", diag.Quote(rest)).
		WithHint("each key = value has a line of its own, a list goes in [ ], and a comment starts with #")
	return false
}
