package infer

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

func keysOf(cells []grid.Cell) []key { return slice.Map(cells, readKey) }

// runsAcross reports whether cells are two or more ranges in rising order, and nothing else.
func runsAcross(cells []grid.Cell) bool {
	if len(cells) < 2 || !readKey(cells[0]).isRange() {
		return false
	}
	p := profileOf(keysOf(cells))
	return p.ranges > 1 && p.others == 0 && p.first.Low < p.last.Low && (p.chained() || p.wide)
}

// isAcross reports whether the die runs along the top row, with the results below it.
func (b block) isAcross() bool {
	top := b.rows[0].Cells
	if len(b.rows) < 2 || !runsAcross(top) && !runsAcross(top[1:]) {
		return false
	}
	corner, down := readKey(top[0]), profileOf(b.keys(0)[1:])
	if corner.isRange() {
		return runsAcross(top) && (!down.numeric() || len(b.rows) == 2 && len(top) > 2 && profileOf(keysOf(top)).chained())
	}
	if !runsAcross(top[1:]) || down.numeric() {
		return false
	}
	keys := keysOf(top[1:])
	p := profileOf(keys)
	_, common := commonDice(keys, p)
	_, roll := diceAround(b.Setting, p)
	kind := kindOfHeader(corner.Plain)
	return kind == namesDice || kind == saysRoll || kind != saysMeasure && roll.fits(p) && roll.text != "" || kind == unnamed && common && p.wide
}

// rollsAlongRows reports whether each row is a name and then the ranges of a d100, with their results in the header.
// A row that starts past the middle is rolled some other way, so its table stays as printed.
func (b block) rollsAlongRows() bool {
	whole := 0
	for y, row := range b.rows {
		if len(row.Cells) < 3 || y > 0 && readKey(row.Cells[0]).kind != word {
			return false
		}
		p := profileOf(keysOf(row.Cells[1:]))
		if y == 0 && p.ranges > 0 || y > 0 && (p.others > 0 || !p.wide || p.Low > 50 || p.High > 100 || !p.chained()) {
			return false
		}
		whole += count(p.Low == 1 && p.High == 100 && p.ranges > 1)
	}
	return whole > 1 && 2*whole >= len(b.rows)-1
}

func transposed(rows []grid.Row) []grid.Row {
	turned := make([]grid.Row, widthOf(rows))
	for x := range turned {
		for _, row := range rows {
			turned[x].Cells = append(turned[x].Cells, row.Cell(x))
		}
	}
	return slices.DeleteFunc(turned, func(row grid.Row) bool { return allBlank(row.Cells) })
}

var acrossNote = grid.Pattern(`(?m)^Across: (.*)\z`)

// findMatrix notices a second roll along the top, and leaves in the corner only what runs down.
func (b *block) findMatrix() bool {
	top := b.rows[0].Cells
	if len(b.rows) < 2 || len(top) < 3 || !runsAcross(top[1:]) || readKey(top[0]).isRange() {
		return false
	}
	down, across := top[0].Plain, ""
	all, p := diceIn(down), profileOf(keysOf(top[1:]))
	keyed := profileOf(b.keys(0)[1:]).numeric()
	if left, right, found := strings.Cut(down, `\`); found {
		down, across = strings.TrimSpace(left), right
	} else if note := acrossNote().FindStringSubmatch(b.Lead); note != nil {
		across = note[1]
	} else if keyed && len(all) == 2 {
		down, across = all[0].text, all[1].text
	} else if keyed && len(all) == 1 && (all[0].text == "d66" || all[0].text == "1d66") && p.High <= 6 {
		down, across = "d6", "d6"
	}
	if rolled := diceIn(across); len(rolled) == 1 && p.ranges == widthOf(b.rows)-1 {
		b.across = &rolled[0]
		b.rows[0].Cells = append([]grid.Cell{{Text: grid.FromPlain(down), At: top[0].At}}, top[1:]...)
	}
	return b.across != nil
}
