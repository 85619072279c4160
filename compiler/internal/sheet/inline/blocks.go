package inline

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// blocks flattens block nodes into paragraphs.
type blocks struct {
	from     *Source
	markdown []byte
	unread   map[int]letter // the lettered items that are yet to come, by the offset of their lines

	paragraphs []doc.Paragraph
	lists      int    // open around the current node
	quotes     int    // likewise
	marker     string // of the list item whose first paragraph is yet to come
}

func (b *blocks) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		b.node(node)
	}
}

func (b *blocks) node(node ast.Node) {
	switch node := node.(type) {
	case *ast.List:
		b.list(node)
	case *ast.Blockquote:
		b.quotes++
		b.children(node)
		b.quotes--
	case *ast.Heading:
		b.addText(doc.Paragraph{Heading: node.Level, Text: b.text(node)})
	case *ast.ThematicBreak:
		b.add(doc.Paragraph{Rule: true})
	case *tables.Table:
		b.closeItem()
		b.add(doc.Paragraph{Table: b.table(node)})
	case *ast.FencedCodeBlock:
		out := b.from.spans(b.markdown, "\n")
		out.raw(bytes.TrimRight(node.Lines().Value(b.markdown), "\n"), doc.Span{Code: true})
		b.addText(doc.Paragraph{Text: out.finish()})
	case *ast.Paragraph, *ast.TextBlock:
		b.paragraph(node)
	}
}

func (b *blocks) text(parent ast.Node) doc.Text {
	out := b.from.spans(b.markdown, " ")
	out.children(parent, doc.Span{})
	return out.finish()
}

func (b *blocks) paragraph(node ast.Node) {
	if !bytes.HasPrefix(node.Lines().Value(b.markdown), []byte("|")) {
		b.addWithFigures(b.text(node))
		return
	}
	// What only looks like a table keeps its lines, and its columns line up as typed.
	out := b.from.spans(b.markdown, "\n")
	out.children(node, doc.Span{Code: true})
	b.addText(doc.Paragraph{Text: out.finish()})
}

// addWithFigures adds text, and gives a paragraph of its own to each picture that is too large to stand in a line.
func (b *blocks) addWithFigures(text doc.Text) {
	for {
		at := slices.IndexFunc(text, func(s doc.Span) bool { return s.Picture != nil && !s.Picture.IsIcon() })
		if at < 0 {
			b.addText(doc.Paragraph{Text: trimmed(text)})
			return
		}
		b.addText(doc.Paragraph{Text: trimmed(text[:at:at])})
		b.add(doc.Paragraph{Text: text[at : at+1 : at+1]})
		text = text[at+1:]
	}
}

func (b *blocks) table(node *tables.Table) *doc.Table {
	t := &doc.Table{}
	for row := node.FirstChild(); row != nil; row = row.NextSibling() {
		cells := make([]doc.Cell, len(node.Alignments))
		for i, cell := 0, row.FirstChild(); cell != nil && i < len(cells); i, cell = i+1, cell.NextSibling() {
			cells[i].Text = b.text(cell)
		}
		if row != node.FirstChild() {
			t.Rows = append(t.Rows, doc.Row{Cells: cells})
			continue
		}
		for i, head := range cells {
			align := map[tables.Alignment]doc.Align{tables.AlignCenter: doc.Center, tables.AlignRight: doc.Right}[node.Alignments[i]]
			t.Columns = append(t.Columns, doc.Column{Head: head, Align: align})
		}
	}
	return t
}

// list nests its items by their kind of marker too, since people seldom indent "a." as far as Markdown asks.
func (b *blocks) list(list *ast.List) {
	b.closeItem()
	outer, number := b.lists, list.Start
	var kinds []counting
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		lettered := b.letterOf(item)
		switch {
		case lettered.marker != "":
			b.marker = lettered.marker
		case list.IsOrdered():
			b.marker = strconv.Itoa(number) + "."
			number++
		default:
			b.marker = doc.Bullet
		}
		if !slices.Contains(kinds, lettered.counting) {
			kinds = append(kinds, lettered.counting)
		}
		kinds = kinds[:slices.Index(kinds, lettered.counting)+1]
		if len(kinds) == 1 && lettered.marker != "" {
			number = 1 // numbers under each letter start afresh
		}
		b.lists = outer + len(kinds)
		b.children(item)
		b.closeItem()
	}
	b.lists = outer
}

func (b *blocks) letterOf(item ast.Node) letter {
	first := item.FirstChild()
	if len(b.unread) == 0 || first == nil || first.Lines().Len() == 0 {
		return letter{}
	}
	line := bytes.LastIndexByte(b.markdown[:first.Lines().At(0).Start], '\n') + 1
	defer delete(b.unread, line)
	return b.unread[line]
}

// closeItem keeps the marker of an item that has no text of its own.
func (b *blocks) closeItem() {
	if b.marker != "" {
		b.add(doc.Paragraph{})
	}
}

func (b *blocks) addText(p doc.Paragraph) {
	if len(p.Text) > 0 {
		b.add(p)
	}
}

func (b *blocks) add(p doc.Paragraph) {
	p.Marker, p.Depth, p.Quoted = b.marker, b.lists, b.quotes > 0 // an item's later paragraphs line up with its text
	if b.marker != "" {
		p.Depth--
	}
	b.paragraphs, b.marker = append(b.paragraphs, p), ""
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
