package model

import (
	"iter"
	"math/bits"

	"github.com/tablec/tablec/compiler/internal/base/diag"
)

// Heading is a line across a table, above the rows of a section.
type Heading struct {
	Before int    // the position in Rows of the row below it; len(Rows) if there is none
	Text   string // inline Markdown, without the asterisks of a lone bold cell
	Marks  Marks
	House  bool
	Origin diag.Origin
}

// Footnote is an ordinary note below a table.
type Footnote struct {
	Mark string // as in [^a]; "" for one of a list, and for one that nothing points to
	Text Prose  // inline Markdown
}

// MaxMarks is how many of a table's Notes can be pointed to.
const MaxMarks = 64

// Marks is the footnotes that a cell or a heading points to, as a set of positions in Table.Notes. They print after it.
type Marks uint64

// All yields the positions, rising.
func (m Marks) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for left := uint64(m); left != 0 && yield(bits.TrailingZeros64(left)); left &= left - 1 {
		}
	}
}

// Align is where the cells of a column stand. The zero Align leaves it to their type.
type Align string

// The alignments.
const (
	Left   Align = "left"
	Center Align = "center"
	Right  Align = "right"
)

// Head is how a column of a table, or of a matrix, is set.
type Head struct {
	Group string // the heading that it shares with its neighbours, or ""
	Align Align
	Marks Marks // on its name
}

// HeadOf returns the head above the cell at a position in a row.
func (t *Table) HeadOf(cell int) Head {
	if t.Heads == nil {
		return Head{}
	}
	return t.Heads[cell]
}
