package inline

import (
	"bytes"
	"strconv"

	"github.com/yuin/goldmark/ast"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// blocks flattens block nodes into paragraphs.
type blocks struct {
	source  []byte
	inserts []doc.Text

	paragraphs []doc.Paragraph
	lists      int    // open around the current node
	marker     string // of the list item whose first paragraph is yet to come
}

func (b *blocks) children(parent ast.Node, style doc.Span) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		b.node(node, style)
	}
}

func (b *blocks) node(node ast.Node, style doc.Span) {
	out := spans{source: b.source, inserts: b.inserts, softBreak: " "}
	switch node := node.(type) {
	case *ast.List:
		b.list(node, style)
	case *ast.Blockquote:
		style.Italic = true
		b.children(node, style)
	case *ast.Heading:
		style.Bold = true
		out.children(node, style)
	case *ast.FencedCodeBlock:
		style.Code = true
		out.raw(bytes.TrimRight(node.Lines().Value(b.source), "\n"), style)
	case *ast.Paragraph, *ast.TextBlock:
		if bytes.HasPrefix(node.Lines().Value(b.source), []byte("|")) {
			out.softBreak, style.Code = "\n", true // a table drawn in a note keeps its lines, and its columns line up as typed
		}
		out.children(node, style)
	}
	if text := out.finish(); text != nil {
		b.add(text)
	}
}

func (b *blocks) list(list *ast.List, style doc.Span) {
	b.closeItem()
	b.lists++
	number := list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		b.marker = doc.Bullet
		if list.IsOrdered() {
			b.marker = strconv.Itoa(number) + "."
			number++
		}
		b.children(item, style)
		b.closeItem()
	}
	b.lists--
}

// closeItem keeps the marker of an item that has no text of its own.
func (b *blocks) closeItem() {
	if b.marker != "" {
		b.add(nil)
	}
}

func (b *blocks) add(text doc.Text) {
	depth := b.lists // an item's later paragraphs line up with its text
	if b.marker != "" {
		depth--
	}
	b.paragraphs = append(b.paragraphs, doc.Paragraph{Marker: b.marker, Depth: depth, Text: text})
	b.marker = ""
}

// dedent removes the indentation that all lines share, as they do in an indented TOML string.
func dedent(markdown []byte) []byte {
	shared := len(markdown)
	for line := range bytes.Lines(markdown) {
		if len(bytes.TrimSpace(line)) > 0 {
			shared = min(shared, indentOf(line))
		}
	}
	var flush []byte
	for line := range bytes.Lines(markdown) {
		flush = append(flush, line[min(shared, indentOf(line)):]...)
	}
	return flush
}

func indentOf(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " \t")) }
