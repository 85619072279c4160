package doc

import "strings"

// Text is a run of styled spans. It has no control character but "\n", which breaks the line.
type Text []Span

// Span is text in one style.
type Span struct {
	Text   string
	Bold   bool
	Italic bool
	Code   bool
	Strike bool
	Raised bool   // a footnote's or a house rule's mark
	Ref    string // id of the item that it refers to, which may not be in this document
	URL    string // only ever http, https or mailto
}

// Plain returns text in no style.
func Plain(text string) Text {
	if text == "" {
		return nil
	}
	return Text{{Text: text}}
}

// String returns the text without its styles.
func (t Text) String() string {
	var all strings.Builder
	for _, span := range t {
		all.WriteString(span.Text)
	}
	return all.String()
}
