package inline

import (
	"bytes"
	"html"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// spans flattens inline nodes into text. A style is a Span with no Text.
type spans struct {
	source    []byte
	inserts   []doc.Text
	picture   func(path string) *style.Picture
	softBreak string

	done    doc.Text
	style   doc.Span
	pending strings.Builder // text in that style, so that neighbours join in linear time
}

func (s *spans) add(text string, style doc.Span) {
	if text == "" {
		return
	}
	if style != s.style || style.Braces != "" {
		s.finish()
		s.style = style
	}
	s.pending.WriteString(strings.ReplaceAll(text, "\t", " "))
}

func (s *spans) finish() doc.Text {
	if s.pending.Len() > 0 {
		span := s.style
		span.Text = s.pending.String()
		s.done = append(s.done, span)
		s.pending.Reset()
	}
	return s.done
}

func (s *spans) children(parent ast.Node, style doc.Span) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		s.node(node, style)
	}
}

func (s *spans) node(node ast.Node, style doc.Span) {
	switch node := node.(type) {
	case *ast.Text:
		s.text(node, style)
	case *ast.CodeSpan:
		style.Code = true
	case *ast.Emphasis:
		style.Italic = style.Italic || node.Level == 1
		style.Bold = style.Bold || node.Level == 2
		style.Strike = style.Strike || node.Level == struck
	case *ast.Link:
		style = linked(style, decode(node.Destination))
	case *ast.Image:
		if s.image(node, style) {
			return
		}
	case *ast.AutoLink:
		s.autoLink(node, style)
	}
	s.children(node, style)
}

// image adds a picture, and reports whether there is one.
func (s *spans) image(node *ast.Image, style doc.Span) bool {
	if s.picture == nil {
		return false
	}
	style.Picture = s.picture(decode(node.Destination))
	if style.Picture == nil {
		return false
	}
	words := spans{source: s.source, inserts: s.inserts, softBreak: " "}
	words.children(node, doc.Span{})
	style.Text = words.finish().String()
	s.done = append(s.finish(), style)
	return true
}

func (s *spans) text(node *ast.Text, style doc.Span) {
	raw := node.Segment.Value(s.source)
	if style.Code {
		raw = bytes.ReplaceAll(raw, []byte("\n"), []byte(" "))
	}
	s.raw(raw, style)
	switch {
	case strings.HasSuffix(s.pending.String(), "\n"): // a <br> has ended the line already
	case node.HardLineBreak():
		s.add("\n", style)
	case node.SoftLineBreak():
		s.add(s.softBreak, style)
	}
}

// raw adds a piece of the source, with its inserts in their places.
func (s *spans) raw(raw []byte, style doc.Span) {
	for len(raw) > 0 {
		literal, rest, found := bytes.Cut(raw, []byte{insertStart})
		if style.Code {
			s.add(string(literal), style)
		} else {
			s.add(decode(literal), style)
		}
		if !found {
			return
		}
		var number []byte
		number, raw, _ = bytes.Cut(rest, []byte{insertEnd})
		index, _ := strconv.Atoi(string(number))
		s.insert(s.inserts[index], style)
	}
}

func (s *spans) insert(text doc.Text, style doc.Span) {
	for _, span := range text {
		inner := style
		inner.Braces = span.Braces
		inner.Bold, inner.Italic, inner.Raised = style.Bold || span.Bold, style.Italic || span.Italic, span.Raised
		if span.Ref != "" {
			inner.Ref, inner.URL = span.Ref, ""
		}
		s.add(span.Text, inner)
	}
}

func (s *spans) autoLink(node *ast.AutoLink, style doc.Span) {
	label := string(node.Label(s.source))
	address := label
	if node.AutoLinkType == ast.AutoLinkEmail {
		address = "mailto:" + label
	}
	if isSafeURL(address) {
		s.add(label, linked(style, address))
	} else {
		s.add("<"+label+">", style)
	}
}

// linked returns a style that leads to an address, or to an item if that is "#id". Any other is no link.
func linked(style doc.Span, address string) doc.Span {
	if strings.ContainsFunc(address, unicode.IsControl) { // as one with an insert does; url.Parse misses them after a #
		return style
	}
	if id, local := strings.CutPrefix(address, "#"); local {
		style.Ref = id
	} else if isSafeURL(address) {
		style.URL = address
	}
	return style
}

func isSafeURL(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	return (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" || u.Scheme == "mailto"
}

// longestEntity is the length of &CounterClockwiseContourIntegral;.
const longestEntity = 33

// decode resolves backslashes and entities, which goldmark leaves in the text. It takes one pass, so that \&amp; stays &amp;.
func decode(raw []byte) string {
	var text strings.Builder
	for i := 0; i < len(raw); i++ {
		c := raw[i]
		if c == '\\' && i+1 < len(raw) && util.IsPunct(raw[i+1]) {
			i++
			c = raw[i]
		} else if size := lineBreak(raw[i:]); size > 0 {
			c = '\n'
			i += size - 1
		} else if c == '&' {
			if value, size := entity(raw[i:min(i+longestEntity, len(raw))]); size > 0 {
				text.WriteString(visible(value))
				i += size - 1
				continue
			}
		}
		text.WriteByte(c)
	}
	return text.String()
}

// lineBreak returns the length of the <br> that raw starts with, or 0.
func lineBreak(raw []byte) int {
	if raw[0] != '<' {
		return 0
	}
	for _, tag := range []string{"<br>", "<br/>", "<br />"} {
		if len(raw) >= len(tag) && bytes.EqualFold(raw[:len(tag)], []byte(tag)) {
			return len(tag)
		}
	}
	return 0
}

// entity returns the value and the length of the entity that raw starts with, or a length of 0.
func entity(raw []byte) (value string, size int) {
	name, _, closed := strings.Cut(string(raw[1:]), ";")
	if !closed {
		return "", 0
	}
	if known, ok := util.LookUpHTML5EntityByName(name); ok {
		return string(known.Characters), len(name) + 2
	}
	digits, numeric := strings.CutPrefix(strings.ToLower(name), "#")
	base := 10
	if hex, ok := strings.CutPrefix(digits, "x"); ok {
		digits, base = hex, 16
	}
	if _, err := strconv.ParseUint(digits, base, 24); !numeric || err != nil {
		return "", 0
	}
	return html.UnescapeString("&" + name + ";"), len(name) + 2
}
