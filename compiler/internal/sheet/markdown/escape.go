package markdown

import (
	"strings"
	"unicode"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// Escape returns Markdown that shows plain text as it is, on one line, in a paragraph or in a table.
// It is fit for a comment on GitHub, where it mentions no user and no issue.
func Escape(plain string) string {
	plain = doc.Reveal(plain, func(r rune) bool { return unicode.IsControl(r) && r != '\n' })
	text := guardStart(setting{crowded: true}.escape(plain))
	var out strings.Builder
	for i, c := range []byte(text) {
		if c == '|' {
			out.WriteByte('\\')
		}
		out.WriteByte(c)
		if next := byteAt(text, i+1); c == '@' && isAlphanumeric(next) || c == '#' && isDigit(next) {
			out.WriteString("&#8203;") // a backslash does not stop GitHub, but a space of no width does
		}
	}
	return out.String()
}

func escape(plain string) string { return settingOf(plain).escape(plain) }

// setting is what surrounds a piece of text.
type setting struct {
	crowded bool // the line has two dollars, and GitHub would set what is between them as a formula
	runsOn  bool // markup follows, which a bare address at the end would swallow
	nested  bool // it is inside emphasis
}

func settingOf(line string) setting { return setting{crowded: strings.Count(line, "$") > 1} }

// escape does no more than it must, so that the file still reads well as text. It leaves pipes to tables.
func (s setting) escape(plain string) string {
	if !strings.ContainsAny(plain, "\\*`[]~_<&$\n:.") {
		return plain
	}
	var out strings.Builder
	for i, c := range []byte(plain) {
		switch {
		case c == '\n':
			out.WriteString("<br>")
		case c == '<':
			out.WriteString("&lt;")
		case c == '&' && startsEntity(plain[i+1:]):
			out.WriteString("&amp;")
		case c == '$' && s.crowded:
			out.WriteString("<span>$</span>")
		case s.needsBackslash(plain, i):
			out.WriteString(`\` + string(c))
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

func (s setting) needsBackslash(text string, i int) bool {
	switch before, after := text[:i], text[i+1:]; text[i] {
	case '\\', '*', '`', '[', ']', '~':
		return true
	case '_':
		return !isAlphanumeric(byteAt(text, i-1)) || !isAlphanumeric(byteAt(text, i+1))
	case ':':
		web := strings.HasSuffix(before, "http") || strings.HasSuffix(before, "https")
		return strings.HasSuffix(before, "xmpp") || strings.HasPrefix(after, "//") && !(web && s.linksCleanly(after))
	case '.':
		return strings.HasSuffix(before, "www") && !s.linksCleanly(after)
	}
	return false
}

// longestAddress bounds the search for the end of a bare address.
const longestAddress = 200

// linksCleanly reports whether the rest of a bare web address may be left for GitHub to link.
// Inside such a link, escapes would show.
func (s setting) linksCleanly(rest string) bool {
	address, _, ends := strings.Cut(rest[:min(len(rest), longestAddress)], " ")
	return (ends || !s.runsOn && len(address) < longestAddress) && !strings.ContainsAny(address, "\\*`[]~_<&$\n|@#")
}

// startsEntity reports whether an ampersand could make an entity of the text that follows it.
func startsEntity(rest string) bool {
	end := 0
	for isAlphanumeric(byteAt(rest, end)) || byteAt(rest, end) == '#' {
		end++
	}
	return end > 0 && byteAt(rest, end) == ';'
}

// guardStart keeps the start of a line from opening a list, a heading, a quotation or a rule.
func guardStart(line string) string {
	line = strings.TrimLeft(line, " ")
	digits := len(line) - len(strings.TrimLeft(line, "0123456789"))
	first, next := byteAt(line, digits), byteAt(line, digits+1)
	apart := next == ' ' || next == 0
	if digits > 0 && (first == '.' || first == ')') && apart ||
		digits == 0 && (first == '>' || (first == '#' || first == '-' || first == '+' || first == '=') && (apart || next == first)) {
		return line[:digits] + `\` + line[digits:]
	}
	return line
}

// byteAt returns 0 past either end.
func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isAlphanumeric(c byte) bool { return isDigit(c) || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
