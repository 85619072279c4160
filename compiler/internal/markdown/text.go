package markdown

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/doc"
)

// text writes styled text on one line.
func (w *writer) text(text doc.Text) string {
	text = joined(text)
	around := settingOf(text.String())
	var out strings.Builder
	for i, span := range text {
		around.runsOn = i+1 < len(text)
		body := w.span(span, around, text[max(i-1, 0):i], text[i+1:min(i+2, len(text))])
		if around.runsOn && strings.HasSuffix(body, "!") { // before a link it would make an image
			body = body[:len(body)-1] + `\!`
		}
		out.WriteString(body)
	}
	return out.String()
}

// joined merges neighbours with one style, since what must be escaped depends on the characters around it.
func joined(text doc.Text) doc.Text {
	if len(text) < 2 {
		return text
	}
	var out doc.Text
	for start, end := 0, 0; start < len(text); start = end {
		for end = start + 1; end < len(text) && text[end].Braces == "" && styleOf(text[end]) == styleOf(text[start]); {
			end++
		}
		span := text[start]
		span.Text = text[start:end].String()
		out = append(out, span)
	}
	return out
}

func styleOf(span doc.Span) doc.Span {
	span.Text = ""
	return span
}

// span writes one span. before and after hold its neighbours, if it has any.
func (w *writer) span(span doc.Span, around setting, before, after doc.Text) string {
	core := strings.TrimSpace(span.Text)
	if core == "" || styleOf(span) == (doc.Span{}) {
		return around.escape(span.Text)
	}
	// Emphasis can neither start nor end with a space.
	lead, trail, _ := strings.Cut(span.Text, core)
	body := around.escape(core)
	if span.Code {
		body = code(core)
	}
	if span.Raised {
		body = "<sup>" + body + "</sup>"
	}
	anchor, known := w.anchors.ofItem[span.Ref]
	switch {
	case known || span.Braces != "":
		body = link(body, "#"+cmp.Or(anchor, w.here), span.Braces)
	case span.URL != "":
		body = link(body, destination(span.URL), "")
	case span.Ref != "":
		span.Italic = true
	}
	left, _ := utf8.DecodeLastRuneInString(before.String())
	right, _ := utf8.DecodeRuneInString(after.String())
	clear := (lead != "" || isClear(before, left)) && (trail != "" || isClear(after, right)) && !strings.HasSuffix(body, "~")
	return escape(lead) + emphasize(body, span, clear) + escape(trail)
}

// isClear reports whether asterisks are sure to work beside a neighbour, whose nearest character is given.
func isClear(neighbour doc.Text, nearest rune) bool {
	if len(neighbour) == 0 || nearest == ' ' {
		return true
	}
	return styleOf(neighbour[0]) == doc.Span{} && unicode.IsPunct(nearest) && nearest != '*'
}

func emphasize(body string, span doc.Span, clear bool) string {
	wrap := func(on bool, mark, tag string) {
		if on && clear {
			body = mark + body + mark
		} else if on {
			body = "<" + tag + ">" + body + "</" + tag + ">"
		}
	}
	wrap(span.Strike, "~~", "s")
	wrap(span.Italic, "*", "i")
	wrap(span.Bold, "**", "b")
	return body
}

func code(text string) string {
	longest, run := 0, 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence, space := strings.Repeat("`", longest+1), ""
	if longest > 0 {
		space = " "
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = fence + space + line + space + fence
		}
	}
	return strings.Join(lines, "<br>")
}

func link(label, address, title string) string {
	if title == "" {
		return "[" + label + "](" + address + ")"
	}
	return "[" + label + "](" + address + ` "` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(title) + `")`
}

// destination encodes the characters that would end a link, or a cell.
func destination(url string) string {
	var out strings.Builder
	for i, c := range []byte(url) {
		switch {
		case c <= ' ' || strings.IndexByte("()<>\\|\"`", c) >= 0:
			fmt.Fprintf(&out, "%%%02X", c)
		case c == '&' && startsEntity(url[i+1:]):
			out.WriteString("&amp;")
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}
