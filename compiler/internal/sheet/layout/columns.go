package layout

import (
	"math"
	"slices"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// shortCell is the width up to which a column's cells never wrap: "3 or less" is read as one thing.
const shortCell em = 4800

// demands are the widths that a table's columns could use, padding included.
type demands struct {
	least []length // no word is cut
	cells []length // no cell wraps
	whole []length // nor does a head
}

func (t *table) demands(s sizes) demands {
	n, padding := len(t.columns), 2*s.of(cellPadX)
	all := make([]length, 3*n)
	d := demands{all[:n:n], all[n : 2*n : 2*n], all[2*n:]}
	for i, c := range t.columns {
		if c.width <= shortCell {
			c.longest = c.width
		}
		d.least[i] = max(s.of(c.longest), scale(c.head.text.longest, s.small)) + padding
	}
	widen := func(from, to int, word length) { d.least[to-1] += max(0, word+padding-sum(d.least[from:to])) }
	for _, line := range t.spans {
		for _, over := range line {
			widen(over.from, over.to, scale(over.text.longest, s.small))
		}
	}
	if t.longestHeading > 0 {
		widen(0, n, s.of(t.longestHeading))
	}
	for i := range t.columns {
		c := &t.columns[i]
		d.cells[i] = max(d.least[i], s.of(c.width)+padding)
		d.whole[i] = max(d.cells[i], scale(c.head.text.width, s.small)+padding)
	}
	return d
}

// comfortable returns the least width in which names stay on one line, and sentences have a few words to a line.
func (t *table) comfortable(s sizes) (width length) {
	const name, sentence em = 9600, 17_000
	d := t.demands(s)
	for i, c := range t.columns {
		width += max(d.least[i], min(d.cells[i], s.of(min(max(c.mean*2/3, c.width/3, name), sentence)+2*cellPadX)))
	}
	if even := sum(t.level(d.least)); t.matrix && !s.tight && even <= width*4/3 { // its columns are even, if that costs little
		return max(width, even)
	}
	return width
}

// widthChoices returns ways worth trying to share a width among the columns, which must have room for their least.
func (t *table) widthChoices(d demands, s sizes, width length) [][]length {
	even := t.weights(func(column) em { return 1 })
	if !s.tight {
		// Like columns are of one width wherever that wraps no cell that would not wrap anyway.
		alike := demands{t.level(d.least), t.level(d.cells), t.level(d.whole)}
		if sum(alike.cells) <= width || sum(d.cells) > width && sum(alike.least) <= width && t.matrix {
			d = alike
		}
	}
	switch {
	case sum(d.whole) <= width:
		return [][]length{t.roomy(d.whole, s, width)}
	case sum(d.cells) <= width:
		return [][]length{grow(d.cells, d.whole, even, width)}
	}
	if t.matrix && !s.tight {
		return [][]length{grow(d.least, d.cells, even, width)}
	}
	// A row is as tall as its tallest cell, so no one rule is best.
	return [][]length{
		grow(d.least, d.cells, even, width),
		grow(d.least, d.cells, t.weights(func(c column) em { return em(math.Sqrt(float64(c.mean + c.width))) }), width),
		grow(d.least, d.cells, t.weights(func(c column) em { return c.mean }), width),
	}
}

// level returns widths in which each run of like columns has that of its widest.
func (t *table) level(widths []length) []length {
	widths = slices.Clone(widths)
	for from, to := t.keys, 0; from < len(widths); from = to {
		for to = from + 1; to < len(widths) && t.alike(&t.columns[from], &t.columns[to]); {
			to++
		}
		widest := slices.Max(widths[from:to])
		for i := from; i < to; i++ {
			widths[i] = widest
		}
	}
	return widths
}

// alike reports whether two columns hold the same kind of cell: numbers and codes, or words of about one length.
func (t *table) alike(a, b *column) bool {
	if t.matrix || a.align != doc.Left && b.align != doc.Left && max(a.width, b.width) <= shortCell {
		return true
	}
	return a.align == b.align && max(a.width, b.width) <= min(a.width, b.width)*3/2
}

func (t *table) weights(weigh func(column) em) []length {
	weights := make([]length, len(t.columns))
	for i, c := range t.columns {
		weights[i] = length(min(max(weigh(c), 1), 1_000_000)) // bounded, so that no product overflows
	}
	return weights
}

// grow shares a width by water filling: each column gets its weight times one common level, clamped between its floor
// and its ceiling. The level is found by binary search.
func grow(floors, ceilings, weights []length, width length) []length {
	widths := make([]length, len(floors))
	heaviest, lightest := slices.Max(weights), slices.Min(weights)
	fits := func(level int) bool {
		for i := range widths {
			widths[i] = min(max(length(level)*weights[i]/heaviest, floors[i]), max(ceilings[i], floors[i]))
		}
		return sum(widths) <= width
	}
	fits(lastThat(0, int(min(width*heaviest/lightest, math.MaxInt32-1)), fits))
	widths[slices.Index(weights, heaviest)] += width - sum(widths) // what rounding has left
	return widths
}

// roomy shares out width that no column needs. Centred columns are made alike, and all get some air; the rest goes to
// the last column if that holds words, so that they stay near their key.
func (t *table) roomy(whole []length, s sizes, width length) []length {
	const air em = 2200
	widths, last := slices.Clone(whole), len(whole)-1
	alike := length(0)
	for i := t.keys; i <= last; i++ {
		if t.columns[i].align != doc.Left {
			alike = max(alike, whole[i])
		}
	}
	ceilings := slices.Clone(whole)
	for i := t.keys; i <= last; i++ {
		if t.columns[i].align != doc.Left {
			ceilings[i] = alike
		}
	}
	if sum(ceilings) > width {
		return grow(widths, ceilings, t.weights(func(column) em { return 1 }), width)
	}
	share := (width - sum(ceilings)) / length(len(widths))
	if t.columns[last].align == doc.Left && (last <= t.keys || !t.alike(&t.columns[last-1], &t.columns[last])) {
		share = min(share, s.of(air))
	}
	for i := range widths {
		widths[i] = ceilings[i] + share
	}
	widths[last] += width - sum(widths)
	return widths
}
