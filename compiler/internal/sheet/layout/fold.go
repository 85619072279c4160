package layout

import "slices"

const (
	leastFoldRows = 5 // in each part of a folded table
	// A table whose cells wrap folds only if it is this long, into parts this wide.
	leastWrappedFoldRows    = 16
	narrowestWrappedFold em = 20_000
)

// tableSizing is a table set to a width: side-by-side parts of its rows, each under the column heads.
type tableSizing struct {
	widths       []length // of the columns in a part
	ends         []int    // for each part, the row after its last
	head, height length
	mostRows     int    // in any part
	spare        length // width beyond what it can put to use
	wrapped      length // height that comes of wrapping
}

// sizeTo returns the lowest way to set the table in a width, if there is one within the limit.
func (t *table) sizeTo(s sizes, width, limit length) (best tableSizing, ok bool) {
	d := t.demands(s)
	for folds := 1; folds == 1 || len(t.rows) >= folds*leastFoldRows; folds++ {
		each := (width+s.of(foldGap))/length(folds) - s.of(foldGap)
		mayWrap := folds == 1 || len(t.rows) >= leastWrappedFoldRows && each >= s.of(narrowestWrappedFold)
		if each < sum(d.least) || each < sum(d.cells) && !mayWrap {
			break
		}
		if length(len(t.rows)/folds)*s.plainRow() > limit {
			continue
		}
		for _, widths := range t.widthChoices(d, s, each) {
			if sizing := t.fold(s, widths, folds); sizing.height <= limit && (!ok || sizing.better(best)) {
				best, ok = sizing, true
				best.spare = max(0, each-sum(d.whole)*3/2-s.of(4000)) * length(folds)
			}
		}
	}
	return best, ok
}

func (t tableSizing) better(than tableSizing) bool {
	return t.height < than.height || t.height == than.height && t.wrapped < than.wrapped
}

// fold splits the rows into at most so many parts. It is linear partition, by binary search on the tallest part.
func (t *table) fold(s sizes, widths []length, folds int) tableSizing {
	heights := make([]length, len(t.rows))
	for i, row := range t.rows {
		heights[i] = rowHeight(row, s, widths)
	}
	total := sum(heights)
	tallest := total
	if folds > 1 {
		floor := max(total/length(folds), slices.Max(heights))
		tooLow := func(extra int) bool { return len(packGreedily(heights, floor+length(extra))) > folds }
		tallest = floor + length(lastThat(0, int(slices.Max(heights)), tooLow)+1)
	}
	sizing := tableSizing{widths: widths, ends: packGreedily(heights, tallest), head: t.headHeight(s, widths)}
	sizing.height = sizing.head + tallest
	sizing.wrapped = total - length(len(heights))*s.plainRow()
	for _, row := range t.rows { // the eye runs down the keys, so one that wraps counts twice
		sizing.wrapped += max(0, row[0].text.height(s.body, widths[0]-2*s.of(cellPadX))-s.of(leading))
	}
	sizing.wrapped /= length(folds)
	start := 0
	for _, end := range sizing.ends {
		sizing.mostRows, start = max(sizing.mostRows, end-start), end
	}
	return sizing
}

// packGreedily splits a sequence into parts that each sum to tallest at most, and returns where each part ends.
func packGreedily(heights []length, tallest length) (ends []int) {
	filled := length(0)
	for i, height := range heights {
		filled += height
		if filled > tallest {
			ends, filled = append(ends, i), height
		}
	}
	return append(ends, len(heights))
}

// plainRow returns the height of a row of one line.
func (s sizes) plainRow() length { return s.of(leading) + 2*s.of(cellPadY) }

func rowHeight(row []cell, s sizes, widths []length) length {
	height, padding := s.of(leading), 2*s.of(cellPadX)
	for i := range row {
		height = max(height, row[i].text.height(s.body, widths[i]-padding))
	}
	return height + 2*s.of(cellPadY)
}

func (t *table) headHeight(s sizes, widths []length) length {
	if t.bare {
		return 0
	}
	height, padding, across := length(0), 2*s.of(cellPadX), t.acrossHeight(s, widths)
	for i, c := range t.columns {
		own := c.head.text.height(s.small, widths[i]-padding)
		if i > 0 {
			own += across
		}
		height = max(height, own)
	}
	if height == 0 {
		return 0
	}
	return height + 2*s.of(headingPad)
}

// acrossHeight returns the height of the line over a matrix's columns.
func (t *table) acrossHeight(s sizes, widths []length) length {
	if t.across.empty() || len(widths) < 2 {
		return 0
	}
	return t.across.height(s.small, sum(widths[1:])-2*s.of(cellPadX)) + 2*s.of(cellPadY)
}
