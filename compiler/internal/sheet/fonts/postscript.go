package fonts

import (
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// The PDF library embeds only TrueType outlines, so PostScript ones are converted as they are used.

// point is in the font's units, with y upwards.
type point struct {
	x, y    int
	control bool
}

func (f *Face) isPostScript() bool { return f.tables["glyf"] == nil }

// contours returns a glyph's outline with each cubic curve replaced by quadratic ones.
func (f *Face) contours(glyph int) (contours [][]point, ok bool) {
	perEm := int(f.font.UnitsPerEm())
	segments, err := f.font.LoadGlyph(nil, sfnt.GlyphIndex(glyph), fixed.Int26_6(perEm), nil) // at this size, in whole units
	if err != nil {
		return nil, false
	}
	for _, segment := range segments {
		var p [3]point
		for i, arg := range segment.Args {
			p[i] = point{x: int(arg.X), y: -int(arg.Y)}
		}
		if segment.Op == sfnt.SegmentOpMoveTo || contours == nil {
			contours = append(contours, []point{p[0]})
			continue
		}
		contour := &contours[len(contours)-1]
		if segment.Op == sfnt.SegmentOpCubeTo {
			*contour = append(*contour, quadratics([4]point{(*contour)[len(*contour)-1], p[0], p[1], p[2]}, perEm)...)
		} else {
			*contour = append(*contour, p[0])
		}
	}
	return contours, true
}

// quadratics approximates a cubic Bézier curve to within about 1/2000 em. It cuts it into n equal steps, which divides the
// error by n³, and takes the mid-point approximation of each. It returns each control point and each end.
func quadratics(c [4]point, perEm int) (points []point) {
	const mostSteps = 8
	xs, ys := [4]int{c[0].x, c[1].x, c[2].x, c[3].x}, [4]int{c[0].y, c[1].y, c[2].y, c[3].y}
	third := func(v [4]int) int { d := v[3] - 3*v[2] + 3*v[1] - v[0]; return max(d, -d) }
	n := 1
	for n < mostSteps && 96*(third(xs)+third(ys)) > perEm*n*n*n { // the error is √3/36 of the third difference
		n++
	}
	// at gives the curve at step i of 2n, times (2n)³.
	at := func(v [4]int, i int) int {
		u := 2*n - i
		return u*u*u*v[0] + 3*u*u*i*v[1] + 3*u*i*i*v[2] + i*i*i*v[3]
	}
	whole := 8 * n * n * n
	for i := 0; i < 2*n; i += 2 {
		control := func(v [4]int) int { return rounded(4*at(v, i+1)-at(v, i)-at(v, i+2), 2*whole) }
		points = append(points, point{control(xs), control(ys), true}, point{rounded(at(xs, i+2), whole), rounded(at(ys, i+2), whole), false})
	}
	return points
}

func rounded(num, den int) int {
	if num < 0 {
		return -rounded(-num, den)
	}
	return (num + den/2) / den
}

// converted returns a PostScript glyph as an entry of a glyf table, and its left edge.
func (f *Face) converted(glyph int) (outline []byte, left int) {
	contours, _ := f.contours(glyph)
	if len(contours) == 0 {
		return nil, 0
	}
	var ends, xs, ys []int
	var flags []byte
	last, low, high := point{}, contours[0][0], contours[0][0]
	for _, contour := range contours {
		for _, p := range contour {
			onCurve := byte(1)
			if p.control {
				onCurve = 0
			}
			flags, xs, ys, last = append(flags, onCurve), append(xs, p.x-last.x), append(ys, p.y-last.y), p
			low.x, low.y, high.x, high.y = min(low.x, p.x), min(low.y, p.y), max(high.x, p.x), max(high.y, p.y)
		}
		ends = append(ends, len(flags)-1)
	}
	outline = append16(nil, len(contours), low.x, low.y, high.x, high.y)
	outline = append16(append16(outline, ends...), 0) // no instructions
	return append16(append16(append(outline, flags...), xs...), ys...), low.x
}

// convertedLimits returns a maxp table for converted glyphs, since a PostScript font has only the start of one.
func convertedLimits() []byte {
	const points, contours, zones = 4096, 512, 2
	return with16(make([]byte, 32), 0, 1, 0, 0, points, contours, 0, 0, zones)
}
