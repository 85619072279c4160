package html

import (
	"html/template"
	"net/url"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

func (w *writer) text(text doc.Text) template.HTML {
	var out strings.Builder
	w.writeText(&out, text)
	return template.HTML(out.String())
}

// writeText is the one way by which styled text gets into the page, and it escapes all of it.
func (w *writer) writeText(out *strings.Builder, text doc.Text) {
	for _, span := range text {
		body := template.HTMLEscapeString(span.Text)
		if !span.Code { // the style sheet keeps its lines and spaces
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
		if w.items[span.Ref] {
			body = link("#"+url.PathEscape(span.Ref), body)
		} else if span.URL != "" {
			body = link(span.URL, body)
		}
		out.WriteString(body)
	}
}

func link(address, body string) string {
	return `<a href="` + template.HTMLEscapeString(address) + `">` + body + "</a>"
}

// paragraphs writes running text, and nests its lists again.
func (w *writer) paragraphs(all []doc.Paragraph) template.HTML {
	var out strings.Builder
	var open []string // the tag of each list around the next paragraph, with an item open in each
	closeTo := func(depth int) {
		for ; len(open) > depth; open = open[:len(open)-1] {
			out.WriteString("</li></" + open[len(open)-1] + ">")
		}
	}
	for _, p := range all {
		if p.Marker == "" {
			closeTo(p.Depth)
			out.WriteString("<p>" + string(w.text(p.Text)) + "</p>")
			continue
		}
		list, item := listTags(p.Marker)
		closeTo(p.Depth + 1)
		if len(open) > p.Depth && open[p.Depth] == list {
			out.WriteString("</li>\n")
		} else {
			closeTo(p.Depth)
			open = append(open, list)
			out.WriteString("<" + list + ">")
		}
		out.WriteString(item + string(w.text(p.Text)))
	}
	closeTo(0)
	return template.HTML(out.String())
}

func listTags(marker string) (list, item string) {
	if number, err := strconv.Atoi(strings.TrimSuffix(marker, ".")); err == nil {
		return "ol", `<li value="` + strconv.Itoa(number) + `">`
	}
	return "ul", "<li>"
}
