package model

import (
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/style"
)

// Ids of the sheets that a book has without declaring them.
const (
	ReferenceSheet = "reference"
	HandoutSheet   = "house_rules" // only in a book that extends another
)

// Sheet is a selection of items to print. Lengths are in points.
type Sheet struct {
	Item
	Panels      []Panel // one page each; if there are none, Items are placed freely
	Chapters    []Panel // if there are any, they share out Items
	Items       []Entry
	Card        Paper // if it is not zero, Items has at most one table, each row of which is a card of this size
	Pages       int   // exactly this many; 0 for as many as the items need
	ChangesOnly bool  // print only what house rules changed

	Paper     Paper
	Margin    float64 // negative to leave it to the layout
	CropMarks bool
	MinFont   float64
	MaxFont   float64 // 0 to leave it to the layout
	Accent    string  // "#rrggbb", or "" for the default
	Theme     style.Theme
	Odds      bool // roll tables get a chance column
	Font      *style.Font
	Logo      *style.Picture
	Cover     bool
	Booklet   bool // it is also printed in folding order
	OnlyMarks bool // what is assumed is marked, and told only in the reference
}

// Panel is one page of a screen, or a chapter.
type Panel struct {
	Title  string
	Items  []Entry
	Accent string // "#rrggbb", or "" for the sheet's
	Origin diag.Origin
}

// Paper is the size of a page as it is read: wider than high if it is landscape.
type Paper struct {
	Width, Height float64
}

// Turned returns the paper with its long edge across, or down.
func (p Paper) Turned(landscape bool) Paper {
	if landscape != (p.Width > p.Height) {
		return Paper{p.Height, p.Width}
	}
	return p
}
