package html

import (
	"html/template"
	"net/url"
	"strings"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

func escape(text string) string { return template.HTMLEscapeString(text) }

func (w *writer) text(text doc.Text) template.HTML {
	var out strings.Builder
	w.writeText(&out, text)
	return template.HTML(out.String())
}

// writeText is the one way by which styled text gets into the page, and it escapes all of it.
// The words of each {…} in a cell are one element, which the script makes into a button.
func (w *writer) writeText(out *strings.Builder, text doc.Text) {
	for i, span := range text {
		if span.Braces != "" && span.Braces != doc.SameBraces {
			out.WriteString(`<span class="braces">`)
		}
		out.WriteString(w.span(span))
		if span.Braces != "" && (i+1 == len(text) || text[i+1].Braces != doc.SameBraces) {
			out.WriteString("</span>")
		}
	}
}

func (w *writer) span(span doc.Span) string {
	body := escape(span.Text)
	switch {
	case span.Picture != nil && span.Picture.IsIcon():
		body = w.gallery.markup(span.Picture, span.Text, "picture icon")
	case span.Picture != nil:
		body = w.gallery.markup(span.Picture, span.Text, "picture")
	case !span.Code: // the style sheet keeps its lines and spaces
		body = strings.ReplaceAll(body, "\n", "<br>\n")
	}
	wrap := func(on bool, tag string) {
		if on {
			body = "<" + tag + ">" + body + "</" + tag + ">"
		}
	}
	wrap(span.Code, "code")
	wrap(span.Strike, "s")
	wrap(span.Italic || span.Ref != "" && !w.items[span.Ref], "em")
	wrap(span.Bold, "strong")
	wrap(span.Raised, "sup")
	switch {
	case w.items[span.Ref]:
		return link(fragment(span.Ref), body)
	case span.URL != "":
		return link(span.URL, body)
	}
	return body
}

func fragment(id string) string { return "#" + url.PathEscape(id) }

func link(address, body string) string { return `<a href="` + escape(address) + `">` + body + "</a>" }
