// Package doc is a sheet as a neutral document: every word is final, and nothing is yet placed.
// Writers see only this, so they cannot word things each in their own way.
package doc

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/language"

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
	Cover    bool // the title, the logo and Intro have a page of their own
	Sections []Section
	Page     Page
	Style    Style
	Language *language.Language // for the words that only a writer knows where to print; nil is English
	Origin   diag.Origin
}

// FullTitle returns the title and the subtitle on one line.
func (d *Document) FullTitle() string {
	if d.Subtitle == "" {
		return d.Title
	}
	return d.Title + ": " + d.Subtitle
}

// IsBook reports whether the document is to be read through, with its notes as running text.
func (d *Document) IsBook() bool {
	return !d.Page.Panels && d.Page.Count == 0 && (d.Cover || d.Page.Booklet || slices.ContainsFunc(d.Sections, func(s Section) bool { return s.Title != "" }))
}

// Section is a run of blocks. If Page.Panels is set it is one page; otherwise sections flow on, as chapters.
type Section struct {
	Title  string // may be ""
	Accent *Color // in place of the document's; may be nil
	Blocks []*Block
	Origin diag.Origin
}

// Page says what a document is printed on. Lengths are in points.
type Page struct {
	Width, Height float64
	Margin        float64 // negative to leave it to the layout
	CropMarks     bool
	MinFont       float64
	MaxFont       float64 // 0 to leave it to the layout
	Panels        bool    // each section is one page
	Count         int     // without Panels: exactly this many pages, or 0 for as many as it needs
	PreferOne     bool    // with Count 0: one page in the largest type that fits, if one can hold it
	Booklet       bool    // the pages are also wanted in folding order
	Card          Size    // if it is not zero, each block is a card of this size
}

// Size is a width and a height.
type Size struct{ Width, Height float64 }

// Style is the look of a document.
type Style struct {
	Accent Color
	Theme  style.Theme
	Font   *style.Font    // the user's own, or nil
	Logo   *style.Picture // may be nil
}

// Color is an sRGB colour.
type Color struct{ R, G, B uint8 }

// Block is one item. It prints as its heading, Intro, Table, Steps and Footnotes, any of which may be missing.
type Block struct {
	ID        string // of the item; what Span.Ref points at
	Title     string // "" if it runs on from the block before
	Mark      string // follows the title, raised: the marks of its footnotes, and of a house rule
	Die       string // what to roll, prominent in the heading; or ""
	Intro     []Paragraph
	Table     *Table
	Steps     []Paragraph // of a procedure, numbered in their Marker unless it has only one
	Footnotes []Paragraph // with their marks in Marker
	Origin    diag.Origin
}

// Paragraph is running text, or with a Marker an item of a list. It may be a table or a rule instead, and has no Text then.
type Paragraph struct {
	Marker  string // "•", "3.", "b.", "iv.", "a"; or ""
	Depth   int    // lists around it, beyond the first
	Quoted  bool
	Heading int // for a heading inside an item, its level from 1
	Text    Text
	Table   *Table
	Rule    bool // a line between two stretches of text
	Origin  diag.Origin
}

// Figure returns the picture that is all of the paragraph, or nil.
func (p *Paragraph) Figure() *style.Picture {
	if len(p.Text) != 1 {
		return nil
	}
	return p.Text[0].Picture
}

// Bullet is the Marker of an item in a list with no numbers.
const Bullet = "•"
