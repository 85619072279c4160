package markdown

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// text writes styled text on one line.
func (w *writer) text(text doc.Text) string {
	if len(text) == 1 && styleOf(text[0]) == (doc.Span{}) {
		return escape(text[0].Text)
	}
	text = withWholeBraces(text)
	for i, span := range text {
		if span.Picture != nil { // emphasis around it is closed and opened again
			text[i] = doc.Span{Text: span.Text, Picture: span.Picture, Ref: span.Ref, URL: span.URL}
		}
		if _, known := w.anchors.ofItem[span.Ref]; !known && span.Ref != "" && span.Braces == "" && span.Picture == nil {
			text[i].Ref, text[i].Italic = "", true // it is on another sheet
		}
	}
	return w.spans(joined(text), settingOf(text.String()))
}

// withWholeBraces returns a copy of text in which each {…} is one span, as it becomes one link.
func withWholeBraces(text doc.Text) (whole doc.Text) {
	for _, span := range text {
		if last := len(whole) - 1; span.Braces == doc.SameBraces && last >= 0 {
			whole[last].Text += span.Text
			whole[last].Ref = cmp.Or(whole[last].Ref, span.Ref)
			whole[last].Bold, whole[last].Italic = whole[last].Bold && span.Bold, whole[last].Italic && span.Italic
		} else {
			whole = append(whole, span)
		}
	}
	return whole
}

func (w *writer) spans(text doc.Text, outer setting) string {
	var out strings.Builder
	for start, end := 0, 0; start < len(text); start = end {
		shared, length := sharedEmphasis(text[start:])
		end = start + length
		around := outer
		around.runsOn = outer.runsOn || end < len(text)
		lead, body, trail := w.run(text[start:end], shared, around)
		before, after := text[max(start-1, 0):start], text[end:min(end+1, len(text))]
		clear := (lead != "" || opensClearly(before, outer.nested)) && (trail != "" || closesClearly(after)) && !strings.HasSuffix(body, "~")
		body = emphasize(body, shared, clear)
		if around.runsOn && strings.HasSuffix(body, "!") {
			body = body[:len(body)-1] + `\!` // before a link it would make an image
		}
		out.WriteString(escape(lead) + body + escape(trail))
	}
	return out.String()
}

// run writes spans without the emphasis that they share. It hands back the spaces at
// their ends apart, since emphasis can neither start nor end with one.
func (w *writer) run(text doc.Text, shared doc.Span, around setting) (lead, body, trail string) {
	if len(text) == 1 && text[0].Picture != nil {
		return "", w.span(text[0], around), ""
	}
	all := text.String()
	core := strings.TrimSpace(all)
	if len(text) == 1 && styleOf(text[0]) == (doc.Span{}) {
		return "", around.escape(all), ""
	}
	if core == "" {
		return all, "", ""
	}
	lead, trail, _ = strings.Cut(all, core)
	inner := between(text, len(lead), len(lead)+len(core))
	if shared == (doc.Span{}) {
		return lead, w.span(inner[0], around), trail
	}
	for i, span := range inner {
		inner[i].Bold, inner[i].Italic, inner[i].Strike = span.Bold != shared.Bold, span.Italic != shared.Italic, span.Strike != shared.Strike
	}
	around.nested = true
	return lead, w.spans(inner, around), trail
}

// between returns a copy of the text between two byte positions.
func between(text doc.Text, from, to int) (part doc.Text) {
	for _, span := range text {
		size := len(span.Text)
		span.Text = span.Text[min(max(from, 0), size):min(max(to, 0), size)]
		if span.Text != "" {
			part = append(part, span)
		}
		from, to = from-size, to-size
	}
	return part
}

// joined merges neighbours with one style, since what must be escaped depends on the characters around it.
func joined(text doc.Text) doc.Text {
	var out doc.Text
	for start, end := 0, 0; start < len(text); start = end {
		for end = start + 1; end < len(text) && text[end].Braces == "" && text[end].Picture == nil && styleOf(text[end]) == styleOf(text[start]); {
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

// span writes a span that has no emphasis.
func (w *writer) span(span doc.Span, around setting) string {
	body := around.escape(span.Text)
	if span.Code && strings.Contains(span.Text, "]:") { // inside a link, that would define one
		body = "<code>" + body + "</code>"
	} else if span.Code {
		body = code(span.Text)
	}
	if span.Picture != nil {
		body = "!" + link(body, destination(span.Picture.Name), "")
	}
	if span.Raised {
		body = "<sup>" + body + "</sup>"
	}
	switch anchor, known := w.anchors.ofItem[span.Ref]; {
	case known || span.Braces != "":
		return link(body, "#"+cmp.Or(anchor, w.here), span.Braces)
	case span.URL != "":
		return link(body, destination(span.URL), "")
	}
	return body
}

func code(text string) string {
	longest, run := 0, 0
	for _, r := range text {
		run++
		if r != '`' {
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
