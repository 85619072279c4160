package layout

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
)

// paragraph is a paragraph, measured. One that is a figure or a rule has no text.
type paragraph struct {
	marker, text     text
	markerAt, indent em
	gap              em // above it, unless it is the first
	figure           figure
	small            bool
	heading, major   bool // a major heading is of the highest level in its item, and in larger type
	quoted, rule     bool
	introduces       bool // what follows it, as a heading or a colon does
}

const quoteIndent em = 900

// paragraphs measures paragraphs. The markers at each depth hang in a margin as wide as the widest of them, and the
// next depth starts where that margin ends.
func (m *measurer) paragraphs(sources []doc.Paragraph, small bool, fallback diag.Origin) []paragraph {
	measured := make([]paragraph, len(sources))
	highest := 6
	for _, source := range sources {
		highest = min(highest, cmp.Or(source.Heading, highest))
	}
	listStart := 0
	for i := range sources {
		source := &sources[i]
		measured[i] = m.paragraph(source, source.Heading == highest, cmp.Or(source.Origin, fallback))
		measured[i].small = small
		measured[i].gap = m.gapAbove(source, &sources[max(i-1, 0)], small)
		if source.Marker == "" && source.Depth == 0 && !small {
			m.hangMarkers(measured[listStart:i], sources[listStart:i])
			listStart = i
		}
	}
	m.hangMarkers(measured[listStart:], sources[listStart:])
	return measured
}

const afterMarker em = 420

func (m *measurer) paragraph(source *doc.Paragraph, major bool, at diag.Origin) paragraph {
	p := paragraph{heading: source.Heading > 0, major: major, quoted: source.Quoted, rule: source.Rule}
	p.marker, p.figure.picture = m.plain(source.Marker, fonts.Bold, at), source.Figure()
	style := fonts.Style(0)
	switch {
	case p.figure.picture != nil:
		return p
	case p.major:
		style = fonts.Display
	case p.heading:
		style = fonts.Bold
	case p.quoted:
		style = fonts.Italic
	}
	p.text = m.text(source.Text, style, at)
	if p.marker.width > m.longestWord/2 {
		p.marker, p.text = text{}, p.marker.then(afterMarker, p.text)
	}
	if words := len(source.Text); words > 0 {
		end := source.Text[words-1].Text
		p.introduces = p.heading || isBoldLine(source) || strings.HasSuffix(end, ":") || strings.HasSuffix(end, "：")
	}
	return p
}

// isBoldLine reports a short paragraph that is all in bold, as people often type a heading.
func isBoldLine(p *doc.Paragraph) bool {
	const longest = 60
	if len(p.Text) != 1 || !p.Text[0].Bold || p.Marker != "" {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(p.Text[0].Text)
	return utf8.RuneCountInString(p.Text[0].Text) <= longest && !unicode.Is(unicode.Sentence_Terminal, last)
}

func (m *measurer) gapAbove(p, above *doc.Paragraph, small bool) em {
	switch {
	case small:
		return paragraphGap / 3
	case p.Heading > 0, m.book && isBoldLine(p):
		return 3 * paragraphGap
	case above.Heading > 0, m.book && isBoldLine(above):
		return paragraphGap / 2
	case m.book && p.Marker == "":
		return 2 * paragraphGap
	}
	return paragraphGap
}

func (m *measurer) hangMarkers(list []paragraph, sources []doc.Paragraph) {
	const deepest = 4
	var hang [deepest + 1]em
	for i, p := range list {
		if depth := min(sources[i].Depth, deepest); !p.marker.empty() {
			hang[depth] = max(hang[depth], p.marker.width+afterMarker)
		}
	}
	for i := range list {
		p, depth := &list[i], min(sources[i].Depth, deepest)
		if p.quoted {
			p.markerAt = min(quoteIndent, m.longestWord/2)
		}
		for _, outer := range hang[:depth] {
			p.markerAt = min(p.markerAt+cmp.Or(outer, listIndent), m.longestWord/2)
		}
		p.indent = p.markerAt
		if !p.marker.empty() {
			p.indent += hang[depth]
		}
	}
}

func (p *paragraph) size(s sizes) length {
	switch {
	case p.small:
		return s.small
	case p.major:
		return s.body * 112 / 100
	}
	return s.body
}

// room returns the width of the paragraph's lines in a block.
func (p *paragraph) room(s sizes, width length) length {
	return width - 2*s.of(cellPadX) - scale(p.indent, p.size(s))
}

func (p *paragraph) height(s sizes, width length) length {
	line := scale(leading, p.size(s))
	if p.figure.picture != nil {
		return max(p.figure.height(s, p.room(s, width)), line)
	}
	return max(p.text.height(p.size(s), p.room(s, width)), line)
}

// giveAbove returns how much the space above the nth paragraph of a list may grow.
func giveAbove(n int, p *paragraph, s sizes) length {
	if n == 0 || p.small {
		return s.of(paragraphGive / 3)
	}
	return s.of(paragraphGive)
}

// gapAbove returns the space above the nth paragraph of a list.
func gapAbove(n int, p *paragraph, s sizes) length {
	if n == 0 {
		return s.of(partGap)
	}
	return s.of(p.gap)
}
