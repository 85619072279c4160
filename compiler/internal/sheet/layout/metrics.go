package layout

import (
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

type (
	length = frame.Length
	em     = fonts.Em
)

const (
	point = frame.Point
	inch  = 72 * point
)

// Distances, in thousandths of the size of the text.
const (
	leading      em = 1200 // from one baseline to the next
	capHeight    em = 700
	raisedSize   em = 700
	raisedBy     em = 330
	wordSpace    em = 280 // where a font has none
	cellPadX     em = 430
	cellPadY     em = 130
	headingPad   em = 190
	diePad       em = 500
	paragraphGap em = 280
	partGap      em = 350 // between the parts of a block
	foldGap      em = 700
	blockGap     em = 950
	gutter       em = 1200
	flowGutter   em = 1600
	listIndent   em = 1100

	// How much each may grow to bring columns level.
	rowGive       em = 450
	paragraphGive em = 380
	blockGapGive  em = 700

	narrowestBlock em = 9_000
	narrowestProse em = 13_000
	widestProse    em = 38_000 // longer lines are hard to follow
)

// scale returns a distance at a type size, rounded up so that text always fits the width measured for it.
func scale(distance em, size length) length { return (length(distance)*size + 999) / 1000 }

// ems is the inverse of scale.
func ems(width, size length) em { return em(width * 1000 / size) }

// sizes are the type sizes of a page, and what else all its blocks share.
type sizes struct {
	body, heading, banner length
	small                 length // of column heads and footnotes
	rowPad                length // added to the height of every row
	figure                length // the tallest that a picture is, unless there is room to spare
	unfolded              bool   // no short table is folded
	boxed                 bool   // each block stands in a box
	tight                 bool   // see job.tight
}

func newSizes(body, minFont length) sizes {
	return sizes{body: body, heading: body * 122 / 100, banner: body * 190 / 100, small: max(body*86/100, minFont)}
}

// of returns a distance at the size of the body text.
func (s sizes) of(distance em) length { return scale(distance, s.body) }

// gap is `of` for the space between blocks.
func (s sizes) gap(distance em) length {
	if s.tight {
		return s.of(distance * 2 / 5)
	}
	return s.of(distance)
}

func sum(lengths []length) (total length) {
	for _, l := range lengths {
		total += l
	}
	return total
}

// lastThat is a binary search for the highest n from low to high that passes, or low-1 if none does.
// It assumes that all above a failure fail too.
func lastThat(low, high int, passes func(n int) bool) int {
	for low <= high {
		if middle := low + (high-low)/2; passes(middle) {
			low = middle + 1
		} else {
			high = middle - 1
		}
	}
	return low - 1
}
