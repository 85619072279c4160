package layout

import (
	"cmp"

	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// Pictures are measured in the size of the type, so that the search for a screen's type sizes them too.
const (
	pixel         em = 75 // 96 to the inch, beside 10 pt type
	tallestFigure em = 20_000
	leastFigure   em = 4000 // along its longer side
	iconHeight    em = 1050 // among words
	tallestIcon   em = 2000 // on a line of its own
	tallestInCell em = 4000 // likewise, if it is no icon
)

// figure is a picture that is a paragraph.
type figure struct {
	picture *style.Picture
	tallest length // if not 0, it has been made smaller to fill the end of a column
}

// fitted returns the largest size within a width and a height that has a picture's proportions.
func fitted[T em | length](p *style.Picture, width, height T) (T, T) {
	across, down := T(p.Width), T(p.Height)
	if width*down <= height*across {
		return width, max(width*down/across, 1)
	}
	return max(height*across/down, 1), height
}

// natural returns the longer side of the figure when nothing confines it.
func (f figure) natural(s sizes) length {
	return s.of(max(em(max(f.picture.Width, f.picture.Height))*pixel, leastFigure))
}

// wanted returns the size that the figure has in a column that is wide enough.
func (f figure) wanted(s sizes) (width, height length) {
	return fitted(f.picture, min(f.natural(s), s.of(widestProse)), min(f.natural(s), s.of(tallestFigure), cmp.Or(f.tallest, s.figure)))
}

func (f figure) height(s sizes, room length) length {
	width, height := f.wanted(s)
	_, height = fitted(f.picture, min(width, room), height)
	return height
}

// give returns how far the figure may grow on a page that has room: to its column's width, or twice its natural size.
func (f figure) give(s sizes, room length) length {
	_, largest := fitted(f.picture, min(room, 2*f.natural(s)), min(2*f.natural(s), 2*s.figure))
	return max(largest-f.height(s, room), 0)
}

// addPicture adds a picture among words, or a larger one that has a line to itself.
func (m *measurer) addPicture(span doc.Span, alone bool) {
	most := iconHeight
	if alone {
		most = min(max(em(span.Picture.Height)*pixel, iconHeight), tallestInCell, m.tallestPicture)
	}
	if span.Picture.IsIcon() {
		most = min(most, tallestIcon)
	}
	width, height := fitted(span.Picture, min(2*tallestInCell, m.longestWord), most)
	m.atoms = append(m.atoms, atom{look: &look{picture: span.Picture, height: height, space: wordSpace}, width: width})
}

// picture draws a picture as large as it fits, in the middle of a box.
func (c *canvas) picture(p *style.Picture, box frame.Rect) {
	width, height := fitted(p, max(box.W, 1), max(box.H, 1))
	area := frame.Rect{X: box.X + (box.W-width)/2, Y: box.Y + (box.H-height)/2, W: width, H: height}
	c.Pictures = append(c.Pictures, frame.Picture{Rect: area, Picture: p})
}
