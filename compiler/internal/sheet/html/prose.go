package html

import (
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// paragraphs writes running text, and nests its lists and quotations again. level is that of the heading above it.
func (w *writer) paragraphs(all []doc.Paragraph, level int) template.HTML {
	var out strings.Builder
	var open []listStyle // of each list around the next paragraph, with an item open in each
	closeTo := func(depth int) {
		for ; len(open) > depth; open = open[:len(open)-1] {
			out.WriteString("</li></" + open[len(open)-1].tag() + ">")
		}
	}
	for len(all) > 0 {
		p := all[0]
		if p.Quoted {
			quoted := unquoted(all)
			closeTo(p.Depth)
			out.WriteString("<blockquote>" + string(w.paragraphs(quoted, level)) + "</blockquote>")
			all = all[len(quoted):]
			continue
		}
		all = all[1:]
		if p.Marker == "" {
			closeTo(p.Depth)
			w.writeParagraph(&out, p, level)
			continue
		}
		closeTo(p.Depth + 1)
		current := bullets
		if len(open) > p.Depth {
			current = open[p.Depth]
		}
		style, number := readMarker(p.Marker, current)
		if len(open) > p.Depth && style == current {
			out.WriteString("</li>\n")
		} else {
			closeTo(p.Depth)
			open = append(open, style)
			out.WriteString(style.start())
		}
		if style == bullets {
			out.WriteString("<li>")
		} else {
			fmt.Fprintf(&out, `<li value="%d">`, number)
		}
		if p.Table != nil {
			w.writeTable(&out, p.Table)
		}
		w.writeText(&out, p.Text)
	}
	closeTo(0)
	return template.HTML(out.String())
}

// unquoted returns the quotation that some paragraphs start with, as it would be by itself.
func unquoted(all []doc.Paragraph) (quoted []doc.Paragraph) {
	for _, p := range all {
		if !p.Quoted || p.Depth < all[0].Depth {
			break
		}
		p.Quoted, p.Depth = false, p.Depth-all[0].Depth
		quoted = append(quoted, p)
	}
	return quoted
}

func (w *writer) writeParagraph(out *strings.Builder, p doc.Paragraph, level int) {
	switch {
	case p.Table != nil:
		w.writeTable(out, p.Table)
	case p.Rule:
		out.WriteString("<hr>")
	case p.Heading > 0:
		fmt.Fprintf(out, "<h%d>%s</h%[1]d>", min(level+p.Heading, 6), w.text(p.Text))
	case p.Figure() != nil:
		out.WriteString("<figure>" + w.gallery.markup(p.Figure(), p.Text[0].Text, "picture") + "</figure>")
	default:
		out.WriteString("<p>" + string(w.text(p.Text)) + "</p>")
	}
}

// listStyle is the type of an ol element: "1", "a", "A", "i" or "I".
type listStyle string

const bullets listStyle = ""

func (s listStyle) tag() string {
	if s == bullets {
		return "ul"
	}
	return "ol"
}

func (s listStyle) start() string {
	if s == bullets || s == "1" {
		return "<" + s.tag() + ">"
	}
	return `<ol type="` + string(s) + `">`
}

// readMarker gives the style and the number of an item. "i." goes on with a list of letters, and otherwise is a numeral.
func readMarker(marker string, current listStyle) (style listStyle, number int) {
	name := strings.TrimRight(marker, ".)")
	if n, err := strconv.Atoi(name); err == nil {
		return "1", n
	}
	small := strings.ToLower(name)
	if small == "" || strings.Trim(small, "abcdefghijklmnopqrstuvwxyz") != "" {
		return bullets, 0
	}
	letters, numerals := listStyle("a"), listStyle("i")
	if small != name {
		letters, numerals = "A", "I"
	}
	if strings.Trim(small, "ivxl") == "" && (current == numerals || current != letters && (small == "i" || len(small) > 1)) {
		return numerals, romanValue(small)
	}
	for _, letter := range small {
		number = number*26 + int(letter-'a') + 1
	}
	return letters, number
}

func romanValue(numeral string) (total int) {
	highest := 0
	for _, digit := range slices.Backward([]byte(numeral)) {
		value := [...]int{1, 5, 10, 50}[strings.IndexByte("ivxl", digit)]
		if value < highest {
			total -= value
		} else {
			total, highest = total+value, value
		}
	}
	return total
}
