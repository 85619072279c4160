// Package tree is a document as plain typed values that know where they were written.
// The TOML reader and the importer both give one, so every table comes in through the same door.
package tree

import (
	"strconv"

	"github.com/tablec/tablec/compiler/internal/base/diag"
)

// Kind is the kind of a value.
type Kind uint8

// The kinds.
const (
	String Kind = iota + 1
	Int
	Float
	Bool
	Date
	Array
	Table
)

// Node is a value. It is the origin of whatever is made from it.
// Make one with a New function or a Document.
type Node struct {
	Kind  Kind
	Plus  bool    // an Int was written with its sign, as +2
	part  int32   // in a Document, which part of the file it is
	Text  string  // a String; a Float or a Date as text
	Int   int64   // an Int; 1 for a true Bool
	Items []*Node // an Array
	*detail
}

// detail is kept out of Node because nodes take most of a large rulebook's memory.
// The nodes of a Document, but for its tables, all share one.
type detail struct {
	Fields []Field // a Table, in the order written
	at     diag.Origin
}

// New returns an empty value of a kind.
func New(kind Kind, at diag.Origin) *Node {
	both := &struct {
		node   Node
		detail detail
	}{detail: detail{at: at}}
	both.node = Node{Kind: kind, detail: &both.detail}
	return &both.node
}

// Field is an entry of a Table. Its key is a String, so that it has a place too.
// In a TOML file, the Int of a key rises with its place in the file.
type Field struct {
	Key, Value *Node
}

// NewString returns a String.
func NewString(text string, at diag.Origin) *Node {
	node := New(String, at)
	node.Text = text
	return node
}

// NewInt returns an Int.
func NewInt(n int64, at diag.Origin) *Node {
	node := New(Int, at)
	node.Int = n
	return node
}

// NewBool returns a Bool.
func NewBool(value bool, at diag.Origin) *Node {
	node := New(Bool, at)
	if value {
		node.Int = 1
	}
	return node
}

// NewArray returns an Array.
func NewArray(items []*Node, at diag.Origin) *Node {
	node := New(Array, at)
	node.Items = items
	return node
}

// NewTable returns an empty Table.
func NewTable(at diag.Origin) *Node { return New(Table, at) }

// Add appends a field to a Table, with the key placed where the value is, and returns the table.
func (n *Node) Add(key string, value *Node) *Node {
	n.Fields = append(n.Fields, Field{NewString(key, value), value})
	return n
}

// Get returns the value of a field, or nil if n is nil or has no such field.
func (n *Node) Get(key string) *Node { return n.Field(key).Value }

// Field returns a field, or the zero Field if n is nil or has no such field.
func (n *Node) Field(key string) Field {
	if n != nil {
		for _, field := range n.Fields {
			if field.Key.Text == key {
				return field
			}
		}
	}
	return Field{}
}

// IsScalar reports whether n is a single value.
func (n *Node) IsScalar() bool { return n.Kind != Array && n.Kind != Table }

// IsTrue reports whether n, which may be nil, is the Bool true.
func (n *Node) IsTrue() bool { return n != nil && n.Kind == Bool && n.Int == 1 }

// String returns a scalar as text, and "" for nil, an Array or a Table.
func (n *Node) String() string {
	switch {
	case n == nil:
		return ""
	case n.Kind == Int:
		return strconv.FormatInt(n.Int, 10)
	case n.Kind == Bool:
		return strconv.FormatBool(n.Int == 1)
	}
	return n.Text
}

// Span returns where n was written.
func (n *Node) Span() diag.Span {
	if n == nil {
		return diag.Span{}
	}
	return diag.SpanOf(n.origin())
}

// Inner returns where bytes from..to of a String were written.
func (n *Node) Inner(from, to int) diag.Span {
	if n == nil {
		return diag.Span{}
	}
	return diag.SpanOf(diag.Within(n.origin(), from, to))
}

// Describe words a value for a message.
func (n *Node) Describe() string {
	switch n.Kind {
	case String:
		return diag.Quote(n.Text)
	case Array:
		return "a list"
	case Table:
		return "a group in { }"
	case Date:
		return "a date or time"
	}
	return diag.Cut(n.String())
}
