// Package terminal writes a block of a document as text for a terminal.
package terminal

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// Options say what the terminal can do.
type Options struct {
	Color bool
	Width int // in columns; 0 never wraps
}

// Safe makes control and bidirectional characters visible, new lines too, so that text cannot steer a terminal.
func Safe(s string) string {
	return doc.Reveal(s, func(r rune) bool {
		return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	})
}

// Block returns a block as lines of text, with its table aligned.
func Block(b *doc.Block, o Options) string {
	w := writer{Options: o}
	title := doc.Text{{Text: b.Title, Bold: true}, {Text: b.Mark, Raised: true}}
	if b.Die != "" {
		title = append(title, doc.Span{Text: " (" + b.Die + ")"})
	}
	w.paragraph(doc.Paragraph{Text: title})
	w.paragraphs(b.Intro)
	if b.Table != nil {
		w.WriteByte('\n')
		w.table(b.Table)
	}
	w.paragraphs(b.Steps)
	w.paragraphs(slice.Map(b.Footnotes, func(note doc.Paragraph) doc.Paragraph {
		note.Marker = lowered(note.Marker)
		return note
	}))
	return w.String()
}

type writer struct {
	strings.Builder
	Options
}

// paragraphs leaves a blank line before each, but for the later items of a list.
func (w *writer) paragraphs(all []doc.Paragraph) {
	for i, p := range all {
		if i == 0 || p.Marker == "" || all[i-1].Marker == "" {
			w.WriteByte('\n')
		}
		w.paragraph(p)
	}
}

func (w *writer) paragraph(p doc.Paragraph) {
	switch {
	case p.Table != nil:
		w.table(p.Table)
		return
	case p.Rule:
		p.Text = doc.Plain("* * *")
	case p.Heading > 0:
		p.Text = p.Text.InBold()
	}
	margin := strings.Repeat("  ", p.Depth)
	if p.Quoted {
		margin = "│ " + margin
	}
	lead := margin
	if p.Marker != "" {
		lead += Safe(p.Marker) + " "
	}
	indent, width := uniseg.StringWidth(lead), w.Width
	if width > 0 {
		width = max(width-indent, narrowest)
	}
	for _, l := range w.wrap(p.Text, width) {
		w.endLine(lead + l.text)
		lead = margin + strings.Repeat(" ", indent-uniseg.StringWidth(margin))
	}
}

func (w *writer) endLine(text string) {
	w.WriteString(strings.TrimRight(text, " "))
	w.WriteByte('\n')
}
