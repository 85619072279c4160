package toml

import (
	"iter"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
)

// Kind is the kind of a Part.
type Kind uint8

// The kinds. What lies between the children of a part is only spaces, line ends and the signs [ ] { } , . =
// or, where a slip was reported, what was typed in their place.
const (
	Root         Kind = iota // the file: headings, pairs and comments, all side by side
	Comment                  // from # to the end of its line
	Heading                  // [a.b]: a Name for each part
	ArrayHeading             // [[a.b]]
	Pair                     // a.b = value: a Name for each part, then the value
	Name                     // with its quotes, if it has any
	String                   // with its quotes
	Literal                  // a number, a bool or a date
	Array                    // values and comments
	InlineTable              // pairs and comments
	Damaged                  // what could not be read, up to the next heading
)

// Document is the syntax tree of a file, sound or not.
type Document struct {
	File *source.File

	parts   []part       // in preorder: a flat list without pointers costs the garbage collector nothing
	mends   []mend       // in the order of the file
	skipped map[int]bool // where the statements start that are taken as Damaged, as they repeat a definition
	lost    bool         // a whole item is missing, so its absence would cause other faults
}

type part struct {
	start, end int32
	next       int32 // the first part that is not inside this one
	kind       Kind
}

// Part is a node of a Document.
type Part struct {
	doc   *Document
	index int32
}

// Root returns the part that is the whole file.
func (d *Document) Root() Part { return Part{d, 0} }

// Kind returns the part's kind.
func (p Part) Kind() Kind { return p.doc.parts[p.index].kind }

// Span returns where the part is written.
func (p Part) Span() diag.Span {
	return p.doc.span(int(p.doc.parts[p.index].start), int(p.doc.parts[p.index].end))
}

// Text returns the part as it is written.
func (p Part) Text() string {
	return p.doc.File.Text[p.doc.parts[p.index].start:p.doc.parts[p.index].end]
}

// Children yields the parts directly inside p, in order.
func (p Part) Children() iter.Seq[Part] {
	return func(yield func(Part) bool) {
		parts := p.doc.parts
		for child := p.index + 1; child < parts[p.index].next; child = parts[child].next {
			if !yield(Part{p.doc, child}) {
				return
			}
		}
	}
}

// Print returns the file, with other text in place of some parts. With no edits it is File.Text, byte for byte.
func (d *Document) Print(edits map[Part]string) string {
	var printed strings.Builder
	var write func(Part)
	write = func(p Part) {
		if text, edited := edits[p]; edited {
			printed.WriteString(text)
			return
		}
		at := p.Span().Start
		for child := range p.Children() {
			printed.WriteString(d.File.Text[at:child.Span().Start])
			write(child)
			at = child.Span().End
		}
		printed.WriteString(d.File.Text[at:p.Span().End])
	}
	write(d.Root())
	return printed.String()
}

// PartAt returns the outermost part that has just this span, such as that of a decoded value.
func (d *Document) PartAt(span diag.Span) (found Part, ok bool) {
	for index := int32(1); int(index) < len(d.parts); {
		switch p := d.parts[index]; {
		case int(p.start) == span.Start && int(p.end) == span.End:
			return Part{d, index}, true
		case int(p.end) <= span.Start:
			index = p.next
		default:
			index++
		}
	}
	return Part{}, false
}

func (d *Document) span(from, to int) diag.Span {
	length := len(d.File.Text)
	return diag.Span{File: d.File, Start: max(min(from, length), 0), End: max(min(to, length), 0)}
}

// mend replaces a run of the text, to give the decoder what the user meant.
type mend struct {
	from, to int
	text     string
}

func (d *Document) mended() string {
	if len(d.mends) == 0 {
		return d.File.Text
	}
	var text strings.Builder
	at := 0
	for _, m := range d.mends {
		text.WriteString(d.File.Text[at:max(at, m.from)])
		text.WriteString(m.text)
		at = max(at, m.to)
	}
	text.WriteString(d.File.Text[at:])
	return text.String()
}

// unmended turns an offset in the mended text into one in the file.
func (d *Document) unmended(offset int) int {
	for _, m := range d.mends {
		if offset < m.from+len(m.text) {
			return min(offset, m.from)
		}
		offset += m.to - m.from - len(m.text)
	}
	return offset
}
