// Package inline turns the Markdown in cells and notes into the styled text of a document.
// HTML but for <br> stays text, only web and mail addresses become links, and control characters are made visible.
package inline

import (
	"maps"
	"strconv"
	"strings"
	"unicode"

	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// An insert stands in the Markdown as its number between these two, which no user's text still holds by then.
const (
	insertStart = '\x0e'
	insertEnd   = '\x0f'
)

// Source is Markdown with finished text set into it, so that emphasis can run across a cross-reference.
type Source struct {
	// Picture finds the picture that ![words](path) names. Where it is nil or gives nil, the words print.
	Picture func(path string) *style.Picture

	markdown []byte
	inserts  []doc.Text
}

// Pictures lists the paths of the pictures that Markdown names.
func Pictures(markdown string) (paths []string) {
	s := Source{Picture: func(path string) *style.Picture {
		paths = append(paths, path)
		return nil
	}}
	s.Add(markdown)
	s.Paragraphs()
	return paths
}

func (s *Source) spans(markdown []byte, softBreak string) *spans {
	return &spans{source: markdown, inserts: s.inserts, picture: s.Picture, softBreak: softBreak}
}

// Add appends Markdown.
func (s *Source) Add(markdown string) {
	s.markdown = append(s.markdown, visible(strings.ReplaceAll(markdown, "\r\n", "\n"))...)
}

// Insert appends text that is not read as Markdown.
func (s *Source) Insert(text doc.Text) {
	s.markdown = append(s.markdown, insertStart)
	s.markdown = strconv.AppendInt(s.markdown, int64(len(s.inserts)), 10)
	s.markdown = append(s.markdown, insertEnd)
	s.inserts = append(s.inserts, text)
}

// Cell reads inline Markdown in which each new line breaks the line.
func (s *Source) Cell() doc.Text { return s.text("\n") }

// Words returns the text of a cell without its Markdown.
func Words(markdown string) string {
	if isPlain(markdown) {
		return strings.Trim(visible(markdown), " \t")
	}
	var s Source
	s.Add(markdown)
	return s.Cell().String()
}

// Sentence reads inline Markdown in which a single new line is only a space.
func (s *Source) Sentence() doc.Text { return s.text(" ") }

func (s *Source) text(softBreak string) doc.Text {
	if isPlain(s.markdown) {
		return doc.Plain(strings.Trim(string(s.markdown), " \t"))
	}
	out := s.spans(s.markdown, softBreak)
	for paragraph := parse(inlineParser(), s.markdown).FirstChild(); paragraph != nil; paragraph = paragraph.NextSibling() {
		if paragraph.PreviousSibling() != nil {
			out.add("\n", doc.Span{})
		}
		out.children(paragraph, doc.Span{})
	}
	return out.finish()
}

// Paragraphs reads Markdown that may have paragraphs, lists, headings, quotations, tables and fenced code.
func (s *Source) Paragraphs() []doc.Paragraph {
	if len(s.markdown) == 0 {
		return nil
	}
	typed := dedent(s.markdown)
	letters := findLetters(typed)
	for attempt := 1; ; attempt++ {
		out := blocks{from: s, markdown: numbered(typed, letters), unread: maps.Clone(letters)}
		out.children(parse(blockParser(), out.markdown))
		if len(out.unread) == 0 {
			return out.paragraphs
		}
		letters = retried(letters, out.unread, attempt)
	}
}

// Label returns plain text, such as a name or a title, on one line and with its control characters visible.
func Label(plain string) string {
	if strings.ContainsAny(plain, "\r\n\t") {
		plain = strings.Join(strings.Fields(plain), " ")
	}
	return visible(plain)
}

// isPlain reports whether Markdown has nothing in it to parse, as most cells do not.
func isPlain[Text string | []byte](markdown Text) bool {
	for i := range len(markdown) {
		switch markdown[i] {
		case '*', '_', '~', '`', '[', '<', '&', '\\', '\n', '\t', insertStart:
			return false
		}
	}
	return true
}

func visible(text string) string { return doc.Reveal(text, isHidden) }

// isHidden reports whether a character could disguise or reorder the text around it. The plain
// direction marks are not among them, since Hebrew and Arabic need those.
func isHidden(r rune) bool {
	if r < '\u2028' {
		return unicode.IsControl(r) && r != '\n' && r != '\t'
	}
	return r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}
