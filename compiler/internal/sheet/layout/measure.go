package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
)

// measurer turns a document's text into atoms, and warns of what it can't print.
type measurer struct {
	family         *fonts.Family
	longestWord    em
	tallestPicture em
	book           bool // the text is that of a book, and not notes among tables
	chips          bool
	quotePair      quotePair
	diags          *diag.List
	sheet          string // its id
	item           string // the id of the block in hand
	looks          map[look]*look
	lackScript     map[string]bool // the items that have had the warning with scriptHint

	// The text in hand.
	atoms         []atom
	missing       []rune
	scriptProblem string         // why its script can't be set, if it can't
	quotes        []fonts.Quotes // yet to come
}

func newMeasurer(d *doc.Document, family *fonts.Family, longestWord em, diags *diag.List) *measurer {
	return &measurer{
		family: family, longestWord: longestWord, tallestPicture: tallestInCell, diags: diags, sheet: d.ID, lackScript: map[string]bool{}, looks: map[look]*look{},
		book: d.IsBook(), chips: d.Style.Theme != style.Ink, quotePair: quotePairOf(d.Language),
	}
}

// quiet returns a measurer that gives no warnings, for text that is measured a second time.
func (m *measurer) quiet() *measurer {
	return &measurer{family: m.family, longestWord: m.longestWord, tallestPicture: m.tallestPicture, diags: new(diag.List), lackScript: map[string]bool{}, looks: m.looks, book: m.book, quotePair: m.quotePair}
}

func (m *measurer) plain(words string, style fonts.Style, at diag.Origin) text {
	return m.text(doc.Plain(words), style, at)
}

func (m *measurer) text(spans doc.Text, style fonts.Style, at diag.Origin) text {
	m.atoms, m.missing, m.scriptProblem, m.quotes = m.atoms[:0], m.missing[:0], "", quotesOf(spans, m.quotePair)
	for i, span := range spans {
		if span.Picture == nil {
			m.addSpan(span, style|styleOf(span))
			continue
		}
		startsLine, endsLine := m.last() == nil || m.last().after == hardBreak, i == len(spans)-1 || strings.HasPrefix(spans[i+1].Text, "\n") && spans[i+1].Picture == nil
		m.addPicture(span, startsLine && endsLine)
	}
	m.warn(at)
	atoms := slices.Clone(m.atoms)
	tieSigns(atoms, m.longestWord)
	if newText(atoms).longest > m.longestWord {
		atoms = splitLongWords(atoms, m.longestWord)
	}
	return newText(atoms)
}

func styleOf(span doc.Span) (style fonts.Style) {
	if span.Bold {
		style |= fonts.Bold
	}
	if span.Italic {
		style |= fonts.Italic
	}
	if span.Code {
		style |= fonts.Code
	}
	return style
}

func (m *measurer) addSpan(span doc.Span, style fonts.Style) {
	words := norm.NFC.String(span.Text)
	first := m.look(span, m.family.First(style))
	start := -1 // of the last atom in words, while that atom can still grow
	for i, char := range words {
		if (char == '\n' || breakingSpace(char) || invisible(char)) && !(span.Code && alignsCode(words[:i], char)) {
			m.addBlank(char, first)
			start = -1
			continue
		}
		look, width, printed := m.glyph(char, span, style, first)
		if isQuote(char) {
			look, width = m.quote(char, span, look.font)
		}
		if last := m.last(); last != nil && last.after == noBreak && breaksBefore(words[:i], char) {
			last.after, start = softBreak, -1
		}
		if start < 0 || m.last().look != look || printed == fonts.StandIn {
			m.atoms, start = append(m.atoms, atom{look: look}), i
		}
		last := m.last()
		last.width += width
		if printed == fonts.StandIn {
			last.text, start = string(printed), -1
		} else {
			last.text = words[start : i+utf8.RuneLen(char)]
		}
	}
}

// alignsCode reports a space that indents or follows another, which in code must keep its width.
func alignsCode(before string, char rune) bool {
	return char == ' ' && (strings.HasSuffix(before, " ") || strings.HasSuffix(before, "\n"))
}

// quote returns the look and width of the text's next quote mark.
func (m *measurer) quote(char rune, span doc.Span, font fonts.Font) (*look, em) {
	if !span.Code {
		font.Face = font.Face.With(m.quotes[0])
	}
	m.quotes = m.quotes[1:]
	look := m.look(span, font)
	width, _ := look.advance(char)
	return look, width
}

func (m *measurer) last() *atom {
	if len(m.atoms) == 0 {
		return nil
	}
	return &m.atoms[len(m.atoms)-1]
}

func (m *measurer) addBlank(char rune, look *look) {
	last := m.last()
	switch {
	case char == '\n' && (last == nil || last.after == hardBreak):
		m.atoms = append(m.atoms, atom{look: look, after: hardBreak})
	case char == '\n':
		last.after = hardBreak
	case last == nil || last.after == hardBreak:
	case char == zeroWidthSpace:
		last.after = softBreak
	case breakingSpace(char):
		last.after, last.space = softBreak, min(last.look.space, look.space) // not the wide space of code, after code
	}
}

// glyph finds the font for a character, or for its stand-in.
func (m *measurer) glyph(char rune, span doc.Span, style fonts.Style, first *look) (_ *look, width em, printed rune) {
	m.scriptProblem = cmp.Or(m.scriptProblem, scriptProblem(char))
	if width, ok := first.advance(char); ok {
		return first, width, char
	}
	font, ok := m.family.Fallback(style, char)
	if !ok {
		if scriptProblem(char) == "" && len(m.missing) <= missingShown && !slices.Contains(m.missing, char) {
			m.missing = append(m.missing, char)
		}
		char = fonts.StandIn
		font, _ = m.family.Fallback(style, char)
	}
	look := m.look(span, font)
	width, _ = look.advance(char)
	return look, width, char
}

// look returns the one copy of a look, so that looks compare by address.
func (m *measurer) look(span doc.Span, font fonts.Font) *look {
	key := look{font: font, raised: span.Raised, strike: span.Strike, ref: span.Ref, url: span.URL}
	known := m.looks[key]
	if known == nil {
		known = new(key)
		known.space, known.hasSpace = known.advance(' ')
		if !known.hasSpace {
			known.space = wordSpace
		}
		m.looks[key] = known
	}
	return known
}

const (
	missingShown = 5
	scriptHint   = `under [rulebook], name a font that has this script, as in font = "NotoSansCJK-Regular.ttc"`
)

// DropRepeats keeps only the first of a sheet's warnings that it has no font for a whole script, since one line mends them all.
// Set gives one for each item, as some items may allow it.
func DropRepeats(found *diag.List) {
	seen := false
	found.Drop(func(d *diag.Diagnostic) bool {
		isRepeat := seen && d.Hint == scriptHint
		seen = seen || d.Hint == scriptHint
		return isRepeat
	})
}

func (m *measurer) warn(at diag.Origin) {
	// No font would mend a script that can't be set, so its letters are not also reported as missing.
	if m.scriptProblem != "" {
		m.diags.Warnf(diag.MissingGlyph, at, "on sheet %q, %s", m.sheet, m.scriptProblem).WithHint("print the HTML sheet from a browser instead").About(m.item)
	}
	if len(m.missing) == 0 {
		return
	}
	var names []string
	for _, char := range m.missing[:min(len(m.missing), missingShown)] {
		names = append(names, fmt.Sprintf("%#U", char))
	}
	if len(m.missing) > missingShown {
		names = append(names, "more")
	}
	hint := `give the sheet a font that has it, as in font = "MyFont.ttf", or use another character`
	if first := m.missing[0]; isIdeographic(first) || unicode.Is(unicode.Hangul, first) {
		if m.lackScript[m.item] {
			return
		}
		hint, m.lackScript[m.item] = scriptHint, true
	} else if first > 0xFFFF {
		hint = "use a picture, a simpler symbol such as ★ ⚔ ☠ or ⚀, or a font that has it in outline; fonts of coloured emoji can't be printed"
	}
	m.diags.Warnf(diag.MissingGlyph, at, "the PDF of sheet %q has no font for %s, and shows %c instead", m.sheet, diag.Join(names, "and"), fonts.StandIn).
		WithHint("%s", hint).About(m.item)
}
