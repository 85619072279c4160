package layout

import (
	"cmp"
	"math"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

const (
	flowSize = 9 * point // of a sheet with no set number of pages
	// slug is the paper added on each side for crop marks.
	slug = 27 * point
)

// paper is the geometry that all pages share.
type paper struct {
	width, height length
	trim          frame.Rect
	live          frame.Rect // inside the margins
	minFont       length
	maxFont       length // 0 if the sheet has none
	fitted        bool   // the number of pages is set
}

func newPaper(page doc.Page) paper {
	p := paper{
		trim:    frame.Rect{W: fromPoints(page.Width), H: fromPoints(page.Height)},
		minFont: max(fromPoints(page.MinFont), point),
		maxFont: fromPoints(page.MaxFont),
		fitted:  page.Panels || page.Count > 0,
	}
	if page.CropMarks {
		p.trim.X, p.trim.Y = slug, slug
	}
	p.width, p.height = p.trim.W+2*p.trim.X, p.trim.H+2*p.trim.Y
	margin := fromPoints(page.Margin)
	if page.Margin < 0 {
		margin = inch * 55 / 100
		if p.fitted {
			margin = inch * 40 / 100
		}
		margin = min(margin, min(p.trim.W, p.trim.H)/15)
	}
	p.live = frame.Rect{X: p.trim.X + margin, Y: p.trim.Y + margin, W: p.trim.W - 2*margin, H: p.trim.H - 2*margin}
	return p
}

func fromPoints(points float64) length { return length(math.Round(points * float64(point))) }

// usable reports that a line has room for a few words in the smallest type.
func (p paper) usable() bool { return p.live.W >= scale(narrowestBlock, p.minFont) }

// textSize is the size of text that flows: flowSize, or less on a very narrow page.
func (p paper) textSize() length {
	return max(p.minFont, min(flowSize, cmp.Or(p.maxFont, flowSize), p.live.W*1000/length(2*narrowestBlock)))
}

// longestWord is the width past which a word may be broken, so that a key and one other column always fit the page.
func (p paper) longestWord() em {
	return max(1000, min(14_000, ems(p.live.W, p.textSize())/2-2000))
}
