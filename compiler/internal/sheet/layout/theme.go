package layout

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

type color = frame.Color

// As a fill, white means none.
var (
	white = color{R: 255, G: 255, B: 255}
	black = color{}
	// parchment warms the tints of an accent, which with white alone look faded.
	parchment = color{R: 248, G: 245, B: 236}
)

const hairline = point * 35 / 100

// theme is the colours of a document.
type theme struct {
	ink, muted, accent color
	rule               color // between rows that have no stripes
	bar, onBar         color // of a heading
	die, onDie         color
	head, onHead       color
	stripe, section    color
	house              color
	titleRule          length
	filled             bool // headings are bars, and not ruled
	plain              bool // nothing is filled
	tints              map[doc.Color]color
}

func newTheme(chosen doc.Style, tints map[doc.Color]color) *theme {
	if chosen.Theme == style.Ink {
		return &theme{
			rule: mix(white, black, 450), bar: white, die: white, head: white, stripe: white, section: white, house: white,
			titleRule: point, plain: true,
		}
	}
	const lightestAccent = 105 // for white type on it, and for type in it on white
	accent := withBrightness(color(chosen.Accent), min(brightness(color(chosen.Accent)), lightestAccent))
	t := &theme{
		ink: color{R: 26, G: 24, B: 23}, muted: color{R: 84, G: 80, B: 78}, accent: accent, rule: mix(white, accent, 300),
		bar: white, onBar: accent, die: accent, onDie: white, head: white, stripe: white,
		house: color{R: 255, G: 240, B: 186}, titleRule: point * 3 / 2, tints: tints,
		section: white, onHead: mix(accent, black, 350),
	}
	if chosen.Theme != style.Light {
		t.filled, t.bar, t.onBar, t.die, t.onDie = true, accent, white, white, accent
		t.head, t.section, t.stripe = mix(parchment, accent, 140), mix(parchment, accent, 60), mix(parchment, accent, 15)
	}
	return t
}

// cellFill returns a cell's own colour, or white if it has none.
func (t *theme) cellFill(c *doc.Cell) color {
	const darkestShade = 165
	switch {
	case c == nil || t.plain:
		return white
	case c.Color != nil:
		return t.tints[*c.Color]
	case c.Shade > 0:
		return withBrightness(vivid(t.accent), 254-int(math.Round(min(c.Shade, 1)*(254-darkestShade))))
	case c.House:
		return t.house
	}
	return white
}

// tints gives each colour in the document a pale form with a brightness of its own, so that they differ in grey too.
func tints(blocks []*block) map[doc.Color]color {
	const palest, darkest, widestStep = 234, 180, 28
	tints := map[doc.Color]color{}
	note := func(c cell) {
		if c.source != nil && c.source.Color != nil {
			tints[*c.source.Color] = white
		}
	}
	for _, b := range blocks {
		for ; b != nil; b = b.next {
			for i, c := range b.table.columns {
				note(c.head)
				for r := range b.table.rows {
					note(b.table.rows[r].cells[i])
				}
			}
		}
	}
	colors := slices.SortedFunc(maps.Keys(tints), func(a, b doc.Color) int {
		return cmp.Or(brightness(color(b))-brightness(color(a)), cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	steps := max(len(colors)-1, 1)
	for rank, c := range colors {
		tints[c] = withBrightness(color(c), palest-rank*min(palest-darkest, widestStep*steps)/steps)
	}
	return tints
}

// brightness is the grey, from 0 to 255, that a colour prints as.
func brightness(c color) int { return (299*int(c.R) + 587*int(c.G) + 114*int(c.B)) / 1000 }

// withBrightness mixes a colour with white or black until it prints as the given grey.
func withBrightness(c color, grey int) color {
	switch now := brightness(c); {
	case grey > now:
		return mix(c, white, 1000*(grey-now)/(255-now))
	case grey < now:
		return mix(c, black, 1000*(now-grey)/now)
	}
	return c
}

// vivid lightens a dark colour without greying it.
func vivid(c color) color {
	const peak = 135
	most := int(max(c.R, c.G, c.B, 1))
	lift := func(part uint8) uint8 { return uint8(int(part) * max(most, peak) / most) }
	return color{R: lift(c.R), G: lift(c.G), B: lift(c.B)}
}

// mix returns a with so many thousandths of b.
func mix(a, b color, share int) color {
	blend := func(a, b uint8) uint8 { return uint8((int(a)*(1000-share) + int(b)*share + 500) / 1000) }
	return color{R: blend(a.R, b.R), G: blend(a.G, b.G), B: blend(a.B, b.B)}
}
