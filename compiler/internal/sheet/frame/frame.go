// Package frame is a document as plain geometry: pages of boxes and text, each at its place.
package frame

import (
	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
)

// Length is a distance in hundredths of a point. Whole numbers make every machine lay out alike.
type Length int64

// Point is 1/72 inch.
const Point Length = 100

// Points returns the length in points.
func (l Length) Points() float64 { return float64(l) / float64(Point) }

// Rect is a rectangle, measured from the top left corner of the page.
type Rect struct{ X, Y, W, H Length }

// Right returns the right edge.
func (r Rect) Right() Length { return r.X + r.W }

// Bottom returns the bottom edge.
func (r Rect) Bottom() Length { return r.Y + r.H }

// Color is an sRGB colour.
type Color struct{ R, G, B uint8 }

// Document is pages of one size.
type Document struct {
	Title         string
	Width, Height Length
	Trim          Rect // what is left after cutting along the crop marks; without them, the whole page
	Pages         []*Page
}

// Page is painted in order: its boxes, its pictures, then its text.
type Page struct {
	Boxes     []Box
	Pictures  []Picture
	Texts     []Text
	Links     []Link
	Bookmarks []Bookmark
	Items     []Item
}

// Item says where an item, or the piece of it that is on this page, was placed. It paints nothing.
type Item struct {
	Rect
	ID    string
	Cells []Cell // of its table
}

// Cell is the area of a cell. Row and Column are positions in the document's table, and Row is HeadRow for a column's head.
type Cell struct {
	Rect
	Row, Column int32
}

// HeadRow is the Row of the column heads.
const HeadRow = -1

// Picture fills a rectangle that has its proportions.
type Picture struct {
	Rect
	Picture *style.Picture
}

// Box is a filled or outlined rectangle. A rule is a thin one.
type Box struct {
	Rect
	Color   Color
	Radius  Length // of its corners
	Outline Length // the width of its outline, or 0 to fill it
}

// Text is characters on one line, all of which its font has.
type Text struct {
	X, Baseline Length
	Width, Size Length
	Font        fonts.Font
	Color       Color
	Text        string
}

// Link is an area that leads to a URL or, without one, to a place in the document.
type Link struct {
	Rect
	URL string
	To  Place
}

// Place is a height on a page. Pages count from 0.
type Place struct {
	Page int
	Y    Length
}

// Bookmark is an entry in the document's outline.
type Bookmark struct {
	Title  string
	Nested bool // under the last one that is not
	Y      Length
}
