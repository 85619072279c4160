package present

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// sharedTexts interns the short texts of cells. Keys and numbers repeat from table to table, and a span is many times
// the size of its few characters. The nil map interns nothing.
type sharedTexts map[string]doc.Text

func (s sharedTexts) intern(text doc.Text) doc.Text {
	const longest, most = 12, 4096
	if s == nil || len(text) != 1 || len(text[0].Text) > longest || text[0] != (doc.Span{Text: text[0].Text}) {
		return text
	}
	if known, ok := s[text[0].Text]; ok {
		return known
	}
	if len(s) < most {
		s[text[0].Text] = slices.Clip(text)
	}
	return text
}
