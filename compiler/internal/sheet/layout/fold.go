package layout

import "slices"

const (
	leastFoldRows = 5 // in each part of a folded table
	// shortTable is the most rows that the eye takes in at once. Such a table is folded only where that buys larger type.
	shortTable = 20
	// A table whose cells wrap folds only if it is this long, into parts this wide.
	leastWrappedFoldRows    = 16
	narrowestWrappedFold em = 20_000
	narrowestContents    em = 16_000
)

// tableSizing is a table set to a width: side-by-side parts of its rows, each under the column heads.
type tableSizing struct {
	widths       []length // of the columns in a part
	ends         []int    // for each part, the row after its last
	head, height length
	mostRows     int    // in any part
	spare        length // width beyond what it can put to use
	uneven       length // width that like columns lack of being equal
	wrapped      length // height that comes of wrapping
}

// sizeTo returns the lowest way to set the table in a width, if there is one within the limit.
func (t *table) sizeTo(s sizes, width, limit length) (best tableSizing, ok bool) {
	d := t.demands(s)
	mayFold := !s.unfolded || len(t.rows) > shortTable
	for folds := 1; folds == 1 || mayFold && len(t.rows) >= folds*leastFoldRows; folds++ {
		each := (width+s.of(foldGap))/length(folds) - s.of(foldGap)
		mayWrap := folds == 1 || len(t.rows) >= leastWrappedFoldRows && each >= s.of(narrowestWrappedFold)
		mayWrap = mayWrap || t.bare && each >= s.of(narrowestContents) // few of its entries are long
		if each < sum(d.least) || each < sum(d.cells) && !mayWrap {
			break
		}
		if length(len(t.rows)/folds)*s.plainRow() > limit {
			continue
		}
		for _, widths := range t.widthChoices(d, s, each) {
			if sizing := t.fold(s, widths, folds); len(sizing.ends) == folds && sizing.height <= limit && (!ok || sizing.better(best)) {
				best, ok = sizing, true
				best.spare = max(0, each-sum(d.whole)*3/2-s.of(4000)) * length(folds)
			}
		}
	}
	if ok && !s.tight {
		best.uneven = sum(t.level(best.widths)) - sum(best.widths)
	}
	return best, ok
}

func (t tableSizing) better(than tableSizing) bool {
	return t.height < than.height || t.height == than.height && t.wrapped < than.wrapped
}

// fold splits the rows into at most so many parts: between groups, and between sections if that is nearly as low.
func (t *table) fold(s sizes, widths []length, folds int) tableSizing {
	sizing := tableSizing{widths: widths, ends: []int{len(t.rows)}, head: t.headHeight(s, widths)}
	var heights []length
	total, key := length(0), widths[0]-2*s.of(cellPadX)
	for i := range t.rows {
		r := &t.rows[i]
		height := r.height(s, widths)
		// The eye runs down the keys, so one that wraps counts twice.
		sizing.wrapped += height - s.plainRow() + max(0, r.cells[0].text.height(s.body, key)-s.of(leading))
		height += r.headingHeight(s, widths)
		total += height
		if folds > 1 {
			heights = append(heights, height)
		}
	}
	tallest := total
	if folds > 1 {
		sizing.ends, tallest = partition(heights, folds, func(i int) bool { return !t.rows[i].joined })
		if t.longestHeading > 0 && !s.tight {
			ends, height := partition(heights, folds, func(i int) bool { return !t.rows[i].heading.empty() })
			if height <= tallest*5/4 && len(ends) == folds {
				sizing.ends, tallest = ends, height
			}
		}
	}
	sizing.height, sizing.wrapped = sizing.head+tallest, sizing.wrapped/length(folds)
	start := 0
	for _, end := range sizing.ends {
		sizing.mostRows, start = max(sizing.mostRows, end-start), end
	}
	return sizing
}

// partition splits a sequence into at most so many parts, each of which starts where it may, so that the tallest is as
// low as can be. It is linear partition, by binary search on the tallest part.
func partition(heights []length, parts int, mayStart func(int) bool) (ends []int, tallest length) {
	runs, runEnds := make([]length, 0, len(heights)), make([]int, 0, len(heights))
	for i, height := range heights {
		if i == 0 || mayStart(i) {
			runs, runEnds = append(runs, 0), append(runEnds, 0)
		}
		runs[len(runs)-1] += height
		runEnds[len(runs)-1] = i + 1
	}
	floor := max(sum(runs)/length(parts), slices.Max(runs))
	tooLow := func(extra int) bool { return len(packGreedily(runs, floor+length(extra))) > parts }
	tallest = floor + length(lastThat(0, int(slices.Max(runs)), tooLow)+1)
	ends = packGreedily(runs, tallest)
	for i, end := range ends {
		ends[i] = runEnds[end-1]
	}
	return ends, tallest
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
func (s sizes) plainRow() length { return s.of(leading) + 2*s.of(cellPadY) + s.rowPad }

func (r *row) height(s sizes, widths []length) length {
	height, padding := s.of(leading), 2*s.of(cellPadX)
	for i := range r.cells {
		height = max(height, r.cells[i].text.height(s.body, widths[i]-padding))
	}
	return height + 2*s.of(cellPadY) + s.rowPad
}

func (r *row) headingHeight(s sizes, widths []length) length {
	if r.heading.empty() {
		return 0
	}
	return r.heading.height(s.body, sum(widths)-2*s.of(cellPadX)) + 2*s.of(headingPad)
}

func (t *table) headHeight(s sizes, widths []length) length {
	if t.bare {
		return 0
	}
	height, padding := length(0), 2*s.of(cellPadX)
	for i := range t.columns {
		height = max(height, t.columns[i].head.text.height(s.small, widths[i]-padding)+t.spansOver(i, s, widths))
	}
	if height == 0 {
		return 0
	}
	return height + 2*s.of(headingPad)
}

// spansOver returns the height of the lines of heads down to the last that spans a column.
func (t *table) spansOver(column int, s sizes, widths []length) (height length) {
	lines := length(0)
	for _, line := range t.spans {
		lines += spansHeight(line, s, widths)
		if slices.ContainsFunc(line, func(over span) bool { return over.from <= column && column < over.to }) {
			height = lines
		}
	}
	return height
}

func spansHeight(line []span, s sizes, widths []length) (height length) {
	for _, over := range line {
		height = max(height, over.text.height(s.small, sum(widths[over.from:over.to])-2*s.of(cellPadX)))
	}
	return height + 2*s.of(cellPadY)
}
