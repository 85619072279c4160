// Package doc is a sheet as a neutral document: every word is final, and nothing is yet placed.
// Writers see only this, so they cannot word things each in their own way.
package doc

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/style"
)

// Document is one sheet.
type Document struct {
	ID       string // of the sheet
	Title    string
	Subtitle string
	Intro    []Paragraph
	Credit   Text // on every page
	Legend   Text // explains the mark on house rules; nil if there are none
	Sections []Section
	Page     Page
	Style    Style
	Origin   diag.Origin
}

// FullTitle returns the title and the subtitle on one line.
func (d *Document) FullTitle() string {
	if d.Subtitle == "" {
		return d.Title
	}
	return d.Title + ": " + d.Subtitle
}

// Section is a run of blocks. If Page.Panels is set it is one page; otherwise sections flow on.
type Section struct {
	Title  string // may be ""
	Blocks []*Block
	Origin diag.Origin
}

// Page says what a document is printed on. Lengths are in points.
type Page struct {
	Width, Height float64
	Margin        float64 // negative to leave it to the layout
	CropMarks     bool
	MinFont       float64
	Panels        bool // each section is one page
	Count         int  // without Panels: exactly this many pages, or 0 for as many as it needs
	PreferOne     bool // with Count 0: one page in the largest type that fits, if one can hold it
}

// Style is the look of a document.
type Style struct {
	Accent Color
	Theme  style.Theme
	Font   *style.Font // the user's own, or nil
}

// Color is an sRGB colour.
type Color struct{ R, G, B uint8 }

// Block is one item. It prints as its heading, Intro, Table, Steps and Footnotes, any of which may be missing.
type Block struct {
	ID        string // of the item; what Span.Ref points at
	Title     string
	Mark      string // follows the title, raised: the marks of its footnotes, and of a house rule
	Die       string // what to roll, prominent in the heading; or ""
	Intro     []Paragraph
	Table     *Table
	Steps     []Paragraph // of a procedure, numbered in their Marker unless it has only one
	Footnotes []Paragraph // with their marks in Marker
	Origin    diag.Origin
}

// Paragraph is running text, or with a Marker an item of a list.
type Paragraph struct {
	Marker string // "•", "3.", "a"; or ""
	Depth  int    // lists around it, beyond the first
	Text   Text
	Origin diag.Origin
}

// Bullet is the Marker of an item in a list with no numbers.
const Bullet = "•"

// Table is a grid. Every row has a cell for each column, and the first column holds the keys.
type Table struct {
	Across  string // in a matrix, what the columns after the first are values of; else ""
	Columns []Column
	Rows    []Row
	Excerpt bool // it has only some of its rows

	// RowRoll and ColumnRoll pick a row, and a column after the first. Each is nil unless that key is rolled.
	RowRoll, ColumnRoll *Roll
}

// Column is the head of a column, and how its cells line up.
type Column struct {
	Head  Cell
	Align Align
}

// Align is how cells line up.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right // numbers: on their last digit
)

// Pad lines up text of fixed pitch by setting spare spaces around it.
func (a Align) Pad(text string, spare int) string {
	spare = max(spare, 0)
	before := [...]int{Left: 0, Center: spare / 2, Right: spare}[a]
	return strings.Repeat(" ", before) + text + strings.Repeat(" ", spare-before)
}

// Row is one row.
type Row struct {
	Cells []Cell
}

// Cell is one cell. The mark of a house rule is already in its text, as a Raised span.
type Cell struct {
	Text   Text
	Color  *Color  // of the enum value that it holds, at full strength; writers tint it so that text stays legible
	Shade  float64 // from 0 to 1, in a computed chance table: how strongly to shade it in the accent colour
	House  bool
	Origin diag.Origin
}
