package infer

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// strip is a run of columns that are in use, and the rows between which they are.
type strip struct {
	from, to    int
	top, bottom int
}

// sides cuts a worksheet at the empty columns between tables, and leaves out the columns that are empty.
func sides(s section) []section {
	strips := stripsOf(s.rows)
	var cut []section
	for len(strips) > 0 {
		n := 1
		for n < len(strips) && (s.of.Kind != grid.Sheet || !standsAlone(s.rows, strips[0], strips[n])) {
			n++
		}
		side := s
		side.rows = columnsOf(s.rows, strips[:n])
		if len(cut) > 0 {
			side.Notes, side.at = nil, nil
		}
		cut, strips = append(cut, side), strips[n:]
	}
	return cut
}

func stripsOf(rows []grid.Row) []strip {
	var columns []strip
	for y, row := range rows {
		columns = append(columns, make([]strip, max(len(row.Cells)-len(columns), 0))...)
		for x, cell := range row.Cells {
			if cell.Blank() {
				continue
			}
			if columns[x].to == 0 {
				columns[x] = strip{from: x, to: x + 1, top: y}
			}
			columns[x].bottom = y
		}
	}
	var strips []strip
	for _, column := range columns {
		if n := len(strips) - 1; n >= 0 && column.to == strips[n].to+1 {
			strips[n] = strip{strips[n].from, column.to, min(strips[n].top, column.top), max(strips[n].bottom, column.bottom)}
		} else if column.to > 0 {
			strips = append(strips, column)
		}
	}
	return strips
}

// standsAlone reports whether a strip is a table of its own, and not more columns of the one to its left.
func standsAlone(rows []grid.Row, left, right strip) bool {
	if left.to-left.from < 2 || right.to-right.from < 2 || right.top == right.bottom {
		return false
	}
	top := rows[right.top]
	keys := make([]key, 0, right.bottom-right.top+1)
	for _, row := range rows[right.top : right.bottom+1] {
		keys = append(keys, readKey(row.Cell(right.from)))
	}
	p, header := profileOf(keys), top.Cell(right.from).Plain
	keyed := p.ranges > 1 && p.chained() && (keys[0].kind != word || isRollHeader(header) || p.first.Low <= 2 && p.last.Low > p.first.Low)
	titled := top.Cell(right.from + 1).Blank()
	return keyed || titled || right.bottom > left.bottom || header == top.Cell(left.from).Plain
}

// columnsOf keeps the given columns of each row. A short row stays short.
func columnsOf(rows []grid.Row, strips []strip) []grid.Row {
	kept := slices.Clone(rows)
	for i, row := range rows {
		for n, s := range strips {
			cells := row.Cells[min(s.from, len(row.Cells)):min(s.to, len(row.Cells))]
			if n == 0 {
				kept[i].Cells = slices.Clip(cells)
			} else {
				kept[i].Cells = append(kept[i].Cells, cells...)
			}
		}
	}
	return kept
}
