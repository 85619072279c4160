package terminal

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// narrowest is the least width that text is wrapped to. Below it, running off the edge reads better.
const narrowest = 10

// line is text with its escape sequences, and the columns that it takes.
type line struct {
	text  string
	width int
}

// piece is text in one style with no space in it.
type piece struct {
	text, style string
}

// wrap breaks text at its new lines, and unless width is 0, at spaces so that it fits.
func (o Options) wrap(text doc.Text, width int) []line {
	f := filler{limit: width}
	for _, span := range text {
		style := o.styleOf(span)
		switch {
		case span.Picture != nil:
			span.Text = "[" + cmp.Or(span.Text, "picture") + "]"
		case span.Raised:
			span.Text = lowered(span.Text)
		}
		for i, part := range strings.Split(span.Text, "\n") {
			if i > 0 {
				f.endWord()
				f.endLine()
			}
			f.add(Safe(part), style)
		}
	}
	f.endWord()
	f.endLine()
	return f.lines
}

// lowered puts a mark in brackets unless it is a sign. A terminal can't raise it, and 12 with the note 1 is not 121.
func lowered(mark string) string {
	if strings.ContainsFunc(mark, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) }) {
		return "[" + mark + "]"
	}
	return mark
}

// filler fills lines a word at a time. A word may have several styles.
type filler struct {
	limit  int
	lines  []line
	text   strings.Builder
	width  int
	spaces int // before the word
	word   []piece
}

func (f *filler) add(text, style string) {
	if f.limit == 0 {
		f.put(piece{text, style})
		return
	}
	for i, part := range strings.Split(text, " ") {
		if i > 0 {
			f.endWord()
			f.spaces++
		}
		if part != "" {
			f.word = append(f.word, piece{part, style})
		}
	}
}

func (f *filler) endWord() {
	if len(f.word) == 0 {
		return
	}
	width := 0
	for _, p := range f.word {
		width += uniseg.StringWidth(p.text)
	}
	if f.width > 0 && f.width+f.spaces+width > f.limit {
		f.endLine()
	}
	f.put(piece{text: strings.Repeat(" ", f.spaces)})
	for _, p := range f.word {
		if width <= f.limit {
			f.put(p)
		} else {
			f.split(p)
		}
	}
	f.word, f.spaces = f.word[:0], 0
}

// split puts a word that is longer than a line, as in a script with no spaces, a character at a time.
func (f *filler) split(p piece) {
	for characters := uniseg.NewGraphemes(p.text); characters.Next(); {
		if f.width > 0 && f.width+characters.Width() > f.limit {
			f.endLine()
		}
		f.put(piece{characters.Str(), p.style})
	}
}

func (f *filler) put(p piece) {
	f.width += uniseg.StringWidth(p.text)
	f.text.WriteString(paint(p.text, p.style))
}

func (f *filler) endLine() {
	f.lines = append(f.lines, line{f.text.String(), f.width})
	f.text.Reset()
	f.width, f.spaces = 0, 0
}

// The parameters of the escape sequences.
const (
	bold   = "1"
	faint  = "2"
	italic = "3"
	strike = "9"
	yellow = "33"
	cyan   = "36"
)

func (o Options) styleOf(span doc.Span) string {
	var style []string
	add := func(on bool, parameter string) {
		if on && o.Color {
			style = append(style, parameter)
		}
	}
	add(span.Bold, bold)
	add(span.Italic, italic)
	add(span.Strike, strike)
	add(span.Raised, yellow)
	add(span.Code || span.Ref != "" || span.URL != "", cyan)
	return strings.Join(style, ";")
}

func paint(text, style string) string {
	if style == "" || text == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}
