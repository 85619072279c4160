package grid

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

// Text is the content of a cell.
type Text struct {
	Markdown string // as a rulebook writes it, so with plain braces doubled
	Plain    string // as it shows, on one line
	Links    []Link
}

// Link is a part of the Markdown that stands for a roll on another table, if that table is imported too.
type Link struct {
	From, To int
	Target   string // one of a Setting's Anchors
	ID       string // the id that the table had, in a file that tablec wrote
	Column   string // the one that is wanted, if not the first
	Count    string // how many rolls, if not one
	Words    string // that print in the place of the table's title
	Distinct bool   // none of those rolls repeats
	Nameless bool   // the source has only an id to show for it
	Certain  bool   // the target is known to be a table, so its absence is worth a warning
}

// Markup is the characters that may mean something in Markdown.
const Markup = "\\*_~`[]<&"

// LongestParsed bounds the text that is parsed as Markdown, which takes a hundred times its size in memory.
const LongestParsed = 1 << 16

// FromPlain returns text that prints as typed. It has backslashes only if Markdown would otherwise change it.
func FromPlain(plain string) Text {
	plain = strings.TrimFunc(plain, IsSpace)
	markdown := plain
	if strings.ContainsAny(plain, Markup) && (len(plain) > LongestParsed || shown(plain) != Squeeze(plain)) {
		markdown = escape(plain)
	}
	return Text{Markdown: doubleBraces(markdown), Plain: Squeeze(plain)}
}

// IsSpace reports whether r shows as nothing or as a gap.
func IsSpace(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

// StartsLower reports whether text starts with a small letter, as the rest of a sentence does.
func StartsLower(text string) bool { return strings.IndexFunc(text, unicode.IsLower) == 0 }

// Join puts texts one after another, leaving out the empty ones.
func Join(separator string, texts ...Text) Text {
	var markdown, plain []string
	var links []Link
	at := 0
	for _, text := range texts {
		if text.Markdown == "" {
			continue
		}
		for _, link := range text.Links {
			link.From, link.To = link.From+at, link.To+at
			links = append(links, link)
		}
		markdown, plain = append(markdown, text.Markdown), append(plain, text.Plain)
		at += len(text.Markdown) + len(separator)
	}
	joined := Text{strings.Join(markdown, separator), strings.Join(plain, separator), links}
	if links == nil && joined.Markdown == joined.Plain {
		return FromPlain(joined.Plain) // a * in each of two texts must not pair up
	}
	joined.Plain = Squeeze(joined.Plain)
	return joined
}

// Builder makes a Text from pieces. The zero Builder is ready to use.
type Builder struct {
	markdown []byte // for the rulebook
	showing  []byte // Markdown too, but with no references
	typed    []byte // the plain pieces
	styled   bool   // some piece is not plain
	refers   bool   // some piece is a roll or a link
	links    []Link
}

// Plain appends text that prints as typed.
func (b *Builder) Plain(plain string) {
	styled := b.styled
	b.Markdown(escape(plain))
	b.typed, b.styled = append(b.typed, plain...), styled
}

// Markdown appends inline Markdown.
func (b *Builder) Markdown(markdown string) {
	b.styled = true
	b.markdown = append(b.markdown, doubleBraces(markdown)...)
	b.showing = append(b.showing, markdown...)
}

// Roll appends dice that are rolled with the row.
func (b *Builder) Roll(dice string) {
	b.styled, b.refers = true, true
	b.markdown = append(b.markdown, "{"+dice+"}"...)
	b.showing = append(b.showing, dice...)
}

// Link appends a roll on another table, and the words that stand for it if that table is missing.
func (b *Builder) Link(link Link, label string) {
	link.From = len(b.markdown)
	b.Markdown(escape(label))
	link.To = len(b.markdown)
	b.links, b.refers = append(b.links, link), true
}

// Text returns what was built.
func (b *Builder) Text() Text {
	if !b.styled {
		return FromPlain(string(b.typed))
	}
	markdown := string(b.markdown)
	if !b.refers && len(markdown) <= LongestParsed && strings.ContainsAny(markdown, `\&`) && !strings.Contains(markdown, "](") {
		// The escapes that a web page needs are mostly noise in a rulebook.
		if spans := parse(string(b.showing)); len(spans) == 1 && spans[0] == (doc.Span{Text: spans[0].Text}) {
			return FromPlain(spans[0].Text)
		}
	}
	if b.links == nil {
		markdown = strings.TrimFunc(markdown, IsSpace)
	}
	return Text{markdown, shown(string(b.showing)), b.links}
}

func shown(markdown string) string {
	if !strings.ContainsAny(markdown, Markup) || len(markdown) > LongestParsed {
		return Squeeze(markdown)
	}
	return Squeeze(parse(markdown).String())
}

func parse(markdown string) doc.Text {
	var text inline.Source
	text.Add(markdown)
	return text.Cell()
}

// Squeeze returns the words of a text with one space between them.
func Squeeze(text string) string {
	last := ' '
	for _, r := range text {
		if r == ' ' && last == ' ' || r != ' ' && (r < ' ' || r > '~') && IsSpace(r) {
			return strings.Join(strings.FieldsFunc(text, IsSpace), " ")
		}
		last = r
	}
	return strings.TrimSuffix(text, " ")
}

func escape(plain string) string {
	if !strings.ContainsAny(plain, Markup) {
		return plain
	}
	var escaped strings.Builder
	mayLink := strings.ContainsAny(plain, ":@") // HTML prints as typed, but <an@address> would be a link
	for i, r := range plain {
		harmless := r == '&' && (i == len(plain)-1 || plain[i+1] == ' ') || r == '<' && !mayLink
		if strings.ContainsRune(Markup, r) && !harmless {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

func doubleBraces(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")
}

// Pattern returns a regular expression that is compiled at its first use, and so costs nothing at start-up.
func Pattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
