package markdown

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	dom "golang.org/x/net/html"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

// rendered reads Markdown as GitHub does, raw HTML and all.
func rendered(t *testing.T, markdown []byte) *dom.Node {
	t.Helper()
	var page bytes.Buffer
	gfm := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	if err := gfm.Convert(markdown, &page); err != nil {
		t.Fatal(err)
	}
	root, err := dom.Parse(&page)
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func elements(root *dom.Node, tag string) (found []*dom.Node) {
	for node := range root.Descendants() {
		if node.Type == dom.ElementNode && node.Data == tag {
			found = append(found, node)
		}
	}
	return found
}

// readBack returns the text in an element, with its styles. An element that styles nothing shows as itself.
func readBack(parent *dom.Node, style doc.Span) (text doc.Text) {
	for node := range parent.ChildNodes() {
		inner := style
		switch tag := node.Data; {
		case node.Type == dom.TextNode:
			inner.Text = node.Data
			text = append(text, inner)
		case tag == "br":
			text = append(text, doc.Span{Text: "\n"})
		case tag == "b" || tag == "strong":
			inner.Bold = true
		case tag == "i" || tag == "em":
			inner.Italic = true
		case tag == "s" || tag == "del":
			inner.Strike = true
		case tag == "code":
			inner.Code = true
		case tag == "span", tag == "a" && (strings.HasPrefix(node.Attr[0].Val, "http") || strings.HasPrefix(node.Attr[0].Val, "mailto:")):
		default:
			text = append(text, doc.Span{Text: "(stray " + tag + ")"})
		}
		text = append(text, readBack(node, inner)...)
	}
	return text
}

// look lists each character with its style. Spaces have none that matters.
func look(text doc.Text) string {
	var out strings.Builder
	for _, span := range text {
		for _, r := range span.Text {
			out.WriteRune(r)
			for i, on := range []bool{span.Bold, span.Italic, span.Code, span.Strike} {
				if on && r != ' ' && r != '\n' {
					fmt.Fprintf(&out, "‹%c›", "bics"[i])
				}
			}
		}
	}
	return strings.TrimSpace(out.String())
}

func awkwardText(random *rand.Rand) doc.Text {
	bits := strings.Split("a|é|1|1.|2)| | |\n|*|**|_|`|~|\\|[|]|(|)|!|<|>|<b>|&|&amp;|#|-|---|+|=|$|,|.|:|https://a.b/c|ftp://a.b|www.a.b|<x:y>", "|")
	bits = append(bits, "|")
	text := make(doc.Text, 1+random.IntN(4))
	for i := range text {
		if random.IntN(2) == 0 {
			on := func() bool { return random.IntN(3) == 0 }
			text[i] = doc.Span{Bold: on(), Italic: on(), Strike: on(), Code: on()}
			if on() {
				text[i].URL = "https://example.com/a_(b|c"
			}
		}
		for range 1 + random.IntN(4) {
			text[i].Text += bits[random.IntN(len(bits))]
		}
	}
	return text
}

func TestAnyTextRendersAsItself(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		text := awkwardText(random)
		if strings.TrimSpace(text.String()) == "" {
			continue
		}
		table := &doc.Table{Columns: []doc.Column{{}}, Rows: []doc.Row{{Cells: []doc.Cell{{Text: text}}}}}
		block := &doc.Block{ID: "t", Title: "T", Intro: []doc.Paragraph{{Text: text}}, Table: table}
		file := Write(&doc.Document{Title: "D", Sections: []doc.Section{{Blocks: []*doc.Block{block}}}})
		root := rendered(t, file)
		for _, tag := range []string{"p", "td"} {
			if found := elements(root, tag); len(found) != 1 || look(readBack(found[0], doc.Span{})) != look(text) {
				t.Fatalf("<%s> does not show %q:\n%s", tag, look(text), file)
			}
		}
	}
}

func TestEscape(t *testing.T) {
	for _, c := range [][2]string{
		{"Plate + shield, snake_case & 3 > 2.", "Plate + shield, snake_case & 3 > 2."},
		{"a|b\nc", `a\|b<br>c`},
		{"<script>", "&lt;script>"},
		{"@ann fixes #12", "@&#8203;ann fixes #&#8203;12"},
		{"$5", "<span>$</span>5"},
		{"- 1", `\- 1`},
		{"-1", "-1"},
		{"\x1b", `\\x1b`},
	} {
		if got := Escape(c[0]); got != c[1] {
			t.Errorf("Escape(%q) = %q, want %q", c[0], got, c[1])
		}
	}
}

func TestEmphasisComesBackAsWritten(t *testing.T) {
	var w writer
	for _, written := range []string{"**Hit *twice* or `d6`**, then *run*.", "***Both*** and ~~*not* this~~", "**[Here](https://a.b) it is**"} {
		var source inline.Source
		source.Add(written)
		if got := w.text(source.Cell()); got != written {
			t.Errorf("got %s, want %s", got, written)
		}
	}
}
