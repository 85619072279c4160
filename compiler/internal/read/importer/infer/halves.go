package infer

import (
	"cmp"
	"slices"

	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// joining is what a draft keeps of the parts that it was made from.
type joining struct {
	last       *profile // of the latest part
	alternates bool     // the keys run along the rows of the source, and so need sorting
	remarked   bool
}

// joinHalves adds a draft to an earlier one, if it only goes on with that table.
func joinHalves(a, b *draft) bool {
	wasPiece := a.piece
	if len(a.keys) > 0 && len(b.keys) > 0 && a.of.Kind != grid.Exact && a.head.Plain == b.head.Plain && b.keys[0].isRange() && b.keys[0].Low > 1 && b.keys[0].follows(a.keys[len(a.keys)-1]) {
		a.piece, b.piece = true, true
	}
	if a.of.Kind == grid.Exact || a.of.Kind != b.of.Kind || a.of.Kind == grid.Listed || a.part != b.part || a.part != "" && !(a.oneOf && b.oneOf) || a.across != nil || len(a.columns) != len(b.columns) {
		return false
	}
	if len(b.keys) == 0 { // the columns that a short table did not need
		return sameColumns(a, b) && sameTexts([]grid.Cell{a.head}, []grid.Cell{b.head})
	}
	if a.joined.last == nil {
		p := profileOf(a.keys)
		a.joined.last = &p
	}
	above, below := *a.joined.last, profileOf(b.keys)
	sameTitle := (b.Caption == "" || b.Caption == a.Caption) && (b.Shown == "" || b.Shown == a.Shown) && slices.Equal(a.Headings, b.Headings) && a.Fallback == b.Fallback
	alternates := b.beside && below.first.follows(above.first) && above.steps == 0 && above.ranges > 1
	switch {
	case b.head.Plain != "" && !sameTexts([]grid.Cell{a.head}, []grid.Cell{b.head}):
		return false
	case !above.numeric() || !below.numeric():
		if above.numeric() || below.numeric() || !sameTitle || a.of != b.of || !sameColumns(a, b) {
			return false
		}
	case !alternates && !goesOn(a, b, above, below, sameTitle):
		return false
	case !sameTitle:
		a.unsure(b.at, "this table is read as the second part of the one above, since its keys go on from there", "if it is a table of its own, give it all its rows")
	}
	a.absorb(b)
	a.piece = wasPiece
	a.joined.last, a.joined.alternates = &below, a.joined.alternates || alternates
	return true
}

func sameColumns(a, b *draft) bool {
	return allBlank(b.columns) || sameTexts(a.columns, b.columns)
}

func allBlank(cells []grid.Cell) bool {
	filled, _ := grid.Row{Cells: cells}.Filled()
	return filled == 0
}

func goesOn(a, b *draft, above, below profile, sameTitle bool) bool {
	if above.falls > 0 && above.last.follows(below.first) { // they count down
		return sameTitle && sameColumns(a, b)
	}
	if below.first.Low < above.last.Low || below.first.Low <= above.first.Low || above.last.Low < above.first.Low {
		return false
	}
	if all := diceIn(a.head.Plain); len(all) == 1 {
		return above.High < all[0].High && below.first.Low > all[0].Low && (sameColumns(a, b) || sameTitle && below.first.follows(above.last))
	}
	adjoins := below.first.follows(above.last)
	return sameColumns(a, b) && (sameTitle && (adjoins || a.of == b.of || above.chained() && below.chained()) || adjoins && isRollHeader(a.head.Plain))
}

func (d *draft) absorb(half *draft) {
	d.keys, d.cells = append(d.keys, half.keys...), append(d.cells, half.cells...)
	d.Notes, d.Anchors = append(d.Notes, half.Notes...), append(d.Anchors, half.Anchors...)
	if !half.beside && !d.joined.remarked {
		d.remark("The source has it in parts; the second starts at %s.", grid.Where(half.at))
		d.joined.remarked = true
	}
}

// sortRows puts in order the keys that ran along the rows of the source.
func (d *draft) sortRows() {
	order := make([]int, len(d.keys))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(d.keys[a].Low, d.keys[b].Low) })
	keys, cells := slices.Clone(d.keys), slices.Clone(d.cells)
	for to, from := range order {
		d.keys[to], d.cells[to] = keys[from], cells[from]
	}
}
