package inline

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// Name returns the name of a row, a value or a column. Whole words of it may have emphasis, as in "Plate (*bulky*)".
// Any other asterisk is part of the name, as in "DR*" and "1*/2*".
func Name(name string) doc.Text {
	label := Label(name)
	at := strings.IndexAny(label, "*_")
	if at < 0 {
		return doc.Plain(label)
	}
	if before, _ := utf8.DecodeLastRuneInString(label[:at]); at > 0 && !unicode.In(before, unicode.White_Space, unicode.Ps, unicode.Pi) {
		return doc.Plain(label)
	}
	var s Source
	s.Add(label)
	text := s.Sentence()
	for _, span := range text {
		if (span.Bold || span.Italic) && strings.ContainsFunc(span.Text, unicode.IsLetter) {
			return text
		}
	}
	return doc.Plain(label)
}

// trimmed returns text without the space at its ends.
func trimmed(text doc.Text) doc.Text {
	for len(text) > 0 && text[0].Picture == nil && !text[0].Code {
		text[0].Text = strings.TrimLeft(text[0].Text, " \n")
		if text[0].Text != "" {
			break
		}
		text = text[1:]
	}
	for last := len(text) - 1; last >= 0 && text[last].Picture == nil && !text[last].Code; last-- {
		text[last].Text = strings.TrimRight(text[last].Text, " \n")
		if text[last].Text != "" {
			break
		}
		text = text[:last]
	}
	return text
}
