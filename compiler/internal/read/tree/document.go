package tree

import (
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/language"
)

// Document makes the nodes of one file. They hold only the number of their part of it, and share the means to find that.
type Document struct {
	Parts
	shared   detail
	batch    []Node
	language *language.Language
}

// Parts finds the numbered parts of a file. Its own span is the file.
type Parts interface {
	diag.Origin
	Part(number int32) diag.Origin
}

// NewDocument returns a Document whose nodes are placed by parts.
func NewDocument(parts Parts) *Document {
	d := &Document{Parts: parts}
	d.shared.at = d
	return d
}

// Node returns an empty value that was written as the part with a number.
func (d *Document) Node(kind Kind, part int32) *Node {
	if len(d.batch) == 0 {
		d.batch = make([]Node, 255) // with the allocator's header, just under 16 KiB
	}
	node := &d.batch[0]
	d.batch = d.batch[1:]
	*node = Node{Kind: kind, part: part, detail: &d.shared}
	if kind == Table {
		node.detail = &detail{at: d.shared.at}
	}
	return node
}

// Apart has build make a number of nodes that share their memory with no others, so that they can be freed together.
func (d *Document) Apart(count int, build func()) {
	usual := d.batch
	d.batch = make([]Node, count)
	build()
	d.batch = usual
}

// Place is where a node of a Document was written. It is a quarter of the node's size.
type Place struct {
	document *Document
	part     int32
}

// Place returns the place of n, if it is from a Document.
func (n *Node) Place() (Place, bool) {
	document, ok := n.at.(*Document)
	return Place{document, n.part}, ok
}

// Span is that of the node.
func (p *Place) Span() diag.Span { return diag.SpanOf(p.document.Part(p.part)) }

// Inner is that of the node.
func (p *Place) Inner(from, to int) diag.Span {
	return diag.SpanOf(diag.Within(p.document.Part(p.part), from, to))
}

func (n *Node) origin() diag.Origin {
	if parts, ok := n.at.(Parts); ok {
		return parts.Part(n.part)
	}
	return n.at
}
