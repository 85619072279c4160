package markdown

import (
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// sharedEmphasis returns the emphasis that the first spans have in common, and how many they are,
// so that it is written once around them all, as its author would.
func sharedEmphasis(text doc.Text) (shared doc.Span, length int) {
	shared = doc.Span{Bold: text[0].Bold, Italic: text[0].Italic, Strike: text[0].Strike}
	for length = 1; length < len(text); length++ {
		next := text[length]
		common := doc.Span{Bold: shared.Bold && next.Bold, Italic: shared.Italic && next.Italic, Strike: shared.Strike && next.Strike}
		if common == (doc.Span{}) {
			break
		}
		shared = common
	}
	return shared, length
}

// opensClearly reports whether asterisks are sure to open emphasis after a neighbour, if there is one.
// Inside other emphasis, they could close that instead.
func opensClearly(before doc.Text, nested bool) bool {
	last, _ := utf8.DecodeLastRuneInString(before.String())
	return len(before) == 0 || last == ' ' || !nested && isBarePunctuation(before[0], last)
}

func closesClearly(after doc.Text) bool {
	first, _ := utf8.DecodeRuneInString(after.String())
	return len(after) == 0 || first == ' ' || isBarePunctuation(after[0], first)
}

func isBarePunctuation(span doc.Span, r rune) bool {
	return styleOf(span) == doc.Span{} && unicode.IsPunct(r) && r != '*'
}

// emphasize uses Markdown's marks where they are clear, and HTML's tags elsewhere.
func emphasize(body string, span doc.Span, clear bool) string {
	wrap := func(on bool, mark, tag string) {
		switch {
		case !on || body == "":
		case clear:
			body = mark + body + mark
		default:
			body = "<" + tag + ">" + body + "</" + tag + ">"
		}
	}
	wrap(span.Strike, "~~", "s")
	wrap(span.Italic, "*", "i")
	wrap(span.Bold, "**", "b")
	return body
}
