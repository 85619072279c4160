package infer

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// takeLoneGroup takes off a top row that has only a heading over some of the later columns of an HTML table.
// Unless a title row came before, the table has its id from that heading, and its columns have theirs without it.
func (b *block) takeLoneGroup() grid.Row {
	top := b.rows[0]
	n, first := top.Filled()
	if b.of.Separator != "" || n != 1 || first == 0 || !top.Cell(first+1).Copied || len(b.rows) < 3 || readKey(b.rows[1].Cell(0)).isRange() {
		return grid.Row{}
	}
	b.entitle(top.Cell(first).Plain)
	rows := columnsOf(b.rows, stripsOf(b.rows[1:]))
	b.rows = rows[1:]
	return rows[0]
}

// hasTitleForHeader reports whether the top row is a title over the real header. Where a table can have no caption,
// people type one into the header's first cell, or let it run on through several.
func (b block) hasTitleForHeader() bool {
	if len(b.rows) < 3 || !b.rows[0].Header || b.rows[1].Header || readKey(b.rows[0].Cell(0)).kind != word {
		return false
	}
	top, header := b.rows[0], b.rows[1]
	overNumbers := 0
	for x, cell := range header.Cells {
		if cell.Blank() || x > 0 && cell.Plain == header.Cells[x-1].Plain || top.Cell(x).Copied { // so the top row tells columns apart
			return false
		}
		overNumbers += count(!hasDigits(header.Cells[x:x+1]) && !startsLower(cell) && startsWithNumber().MatchString(b.rows[2].Cell(x).Plain))
	}
	filled, _ := top.Filled()
	words, short := top.Cells[:filled], top.Cell(len(header.Cells)-1).Blank()
	runsOn := runsOn(top, header)
	switch {
	case !runsOn && isRollHeader(top.Cells[0].Plain):
	case diceIn(header.Cell(0).Plain) != nil && profileOf(b.keys(0)[2:]).numeric():
		return runsOn || (short || filled == 2) && !slices.ContainsFunc(words, grid.Cell.Blank) && !isRollHeader(header.Cell(1).Plain)
	case overNumbers > 0 && readKey(header.Cell(0)).kind == word && !listsFacts(b.rows[1:]):
		return short && (filled == 1 || runsOn) || overNumbers > 1 && runsOn
	}
	return false
}

// runsOn reports whether a row reads as one phrase, cut into cells.
func runsOn(row, next grid.Row) bool {
	lowers := 0
	for _, cell := range next.Cells {
		lowers += count(startsLower(cell))
	}
	filled, _ := row.Filled()
	return !startsLower(row.Cell(0)) && slices.ContainsFunc(row.Cells, startsLower) && 2*lowers < len(next.Cells) ||
		slices.ContainsFunc(row.Cells[:max(filled-1, 0)], func(cell grid.Cell) bool { return strings.TrimRight(cell.Plain, ":,") != cell.Plain })
}

func startsLower(cell grid.Cell) bool {
	return grid.StartsLower(cell.Plain) && diceIn(cell.Plain) == nil
}

// headerRows returns how many rows at the top are the header.
func (f *finder) headerRows(b block) int {
	rows := b.rows
	first := readKey(rows[0].Cell(0))
	if len(rows) == 1 {
		return count(!first.isRange())
	}
	n := 1
	for n < min(len(rows)-1, 4) && continuesHeader(rows[n-1], rows[n], rows[n+1]) && (rows[n].Header || !listsFacts(rows[n:])) {
		n++
	}
	keyed := profileOf(b.keys(0)[1:]).numeric()
	switch {
	case b.across != nil, n > 1:
		return n
	case keyed:
		isEnd := first.worded && !rows[0].Header && startsWithNumber().MatchString(first.Plain)
		return count(first.kind == word && !isEnd || first.kind == empty || first.kind == dash && rows[0].Header)
	case isBox(rows):
		return 0
	case rows[0].Header:
		return 1
	case widthOf(rows) == 1:
		return count(f.headsList(b))
	case b.of.Kind == grid.Sheet:
		return count(headsNumbers(rows[0], rows[1]) || !numberOverNumber(rows[0], rows[1]) || runsAcross(rows[0].Cells[1:]))
	}
	return count(isBoldRow(rows[0]) && !isBoldRow(rows[1]) || hasEmptyCorner(rows) || !hasDigits(rows[0].Cells) && headsNumbers(rows[0], rows[1]))
}

// hasEmptyCorner reports whether the top row alone has no name, and has something over every column.
func hasEmptyCorner(rows []grid.Row) bool {
	filled, first := rows[0].Filled()
	return first == 1 && filled == widthOf(rows)-1 && allIn(rows[1:], 0, func(name grid.Cell) bool { return name.Plain != "" })
}

// namesInBold reports whether each row is a name in bold, and then one cell that is not.
func namesInBold(rows []grid.Row) bool {
	return !slices.ContainsFunc(rows, func(row grid.Row) bool {
		return len(row.Cells) != 2 || row.Cells[0].Blank() || !isBoldRow(grid.Row{Cells: row.Cells[:1]}) || isBoldRow(row)
	})
}

// listsFacts reports whether rows are a box of names and values, such as Size: Large, Hull: 11 and Speed: Slow.
// Only some of its values are numbers, so a word over a number is no sign of a header there.
func listsFacts(rows []grid.Row) bool {
	if widthOf(rows) != 2 || rows[0].Cell(0).Blank() || isBoldRow(rows[0]) || readKey(rows[1].Cell(0)).kind != word {
		return false
	}
	words := 0
	for _, row := range rows[1:] {
		words += count(readKey(row.Cell(1)).kind == word && !hasDigits([]grid.Cell{row.Cell(1)}))
	}
	return 4*words >= len(rows) || words > 0 && namesInBold(rows)
}

// doubtHeader warns if the top n rows, which are kept as the header, could as well be a row or hold a title.
func (f *finder) doubtHeader(b block, n int) {
	if n == 0 || len(b.rows) < 2 || b.across != nil {
		return
	}
	top, next := b.rows[0], b.rows[1]
	switch {
	case looksLikeForm(b.rows):
		f.diags.Warnf(diag.ImportGuess, top.Cell(0).At, "this row is read as the header, though it is styled like the labels and entries of a form").
			WithHint("if it is a row, put a header above it; if it is the header, give its cells one style of their own")
	case len(b.rows) < 3:
	case n == 1 && mayBeBox(b.rows):
		f.diags.Warnf(diag.ImportGuess, top.Cell(0).At, "this row is read as the header, though it is written like the rows below it").
			WithHint("if it is a row, put a header above it; if it is the header, give each column a plain name that starts with a capital")
	case n > 1 && isFactLine(top) && !hasDigits(next.Cells):
		f.diags.Warnf(diag.ImportGuess, top.Cell(0).At, "this row is read as a part of the header, but it may be a line of names and their values").
			WithHint("if so, make it a table of its own")
	case !top.Header || next.Header || b.Shown != "":
	case n > 1 && runsOn(top, next):
		f.diags.Warnf(diag.ImportGuess, top.Cell(0).At, "this row is read as a part of the header, but it may be a title").
			WithHint("if so, move it out of the table; if not, start each name in the header with a capital")
	case n == 1 && mayHideHeader(b.rows):
		f.diags.Warnf(diag.ImportGuess, next.Cell(0).At, "this is read as the first row, but it may be the header, under a title").
			WithHint("if so, move the title out of the table; if not, give each column a name that starts with a capital")
	}
}

// looksLikeForm reports whether a workbook's top row has cells in several styles, and the next row has just the same ones below them.
// A word over a column of numbers is a heading in any style.
func looksLikeForm(rows []grid.Row) bool {
	top, next := rows[0], rows[1]
	var paired []int // the columns that both rows fill
	for x, cell := range top.Cells {
		if !cell.Blank() && !next.Cell(x).Blank() {
			paired = append(paired, x)
		}
	}
	inOtherStyle := func(x int) bool { return top.Cell(x).Look != top.Cell(paired[0]).Look }
	isHeading := func(x int) bool {
		return top.Cell(x).Look != next.Cell(x).Look || len(rows) > 2 && !isNumber(top.Cell(x)) && allIn(rows[1:], x, isNumber)
	}
	return slices.ContainsFunc(paired, inOtherStyle) && !readKey(next.Cell(0)).isRange() && !slices.ContainsFunc(paired, isHeading)
}

// isFactLine reports whether a row starts as Hits | 32 | Morale | 14 does.
func isFactLine(row grid.Row) bool {
	isName := func(x int) bool { return !row.Cell(x).Blank() && readKey(row.Cell(x)).kind == word }
	return isName(0) && isNumber(row.Cell(1)) && isName(2) && isNumber(row.Cell(3))
}

const longestHeading = 30

// isBox reports whether the top row is plainly a name and a value like the rest.
// A pipe table must have a header, so people put the first fact of a box there.
func isBox(rows []grid.Row) bool {
	if !arePairs(rows) {
		return false
	}
	value := rows[0].Cell(1)
	return namesInBold(rows) && len(value.Plain) > longestHeading ||
		isNumber(value) && !allIn(rows, 1, isNumber) ||
		allIn(rows, 0, func(name grid.Cell) bool { return strings.HasSuffix(name.Plain, ":") })
}

// mayBeBox reports whether the top row could be a name and a value, or a header.
func mayBeBox(rows []grid.Row) bool {
	if !arePairs(rows) {
		return false
	}
	value := rows[0].Cell(1)
	return isNumber(value) ||
		namesInBold(rows) && listsFacts(rows) && !allIn(rows, 1, func(cell grid.Cell) bool { return !isNumber(cell) }) ||
		!rows[0].Header && allIn(rows, 0, startsLower) && strings.IndexFunc(value.Plain, unicode.IsUpper) == 0
}

func arePairs(rows []grid.Row) bool {
	return widthOf(rows) == 2 && !rows[0].Cell(1).Blank() && allIn(rows, 0, func(name grid.Cell) bool { return readKey(name).kind == word })
}

func isNumber(cell grid.Cell) bool { return readKey(cell).kind == number }

func allIn(rows []grid.Row, column int, is func(grid.Cell) bool) bool {
	return !slices.ContainsFunc(rows, func(row grid.Row) bool { return !is(row.Cell(column)) })
}

// mayHideHeader reports whether the top row fails to name the columns, and the next has a word over a column of numbers;
// or whether the name of the second of two columns comes again at the top of the first.
func mayHideHeader(rows []grid.Row) bool {
	top, next := rows[0], rows[1]
	hasDigit := func(cell grid.Cell) bool { return hasDigits([]grid.Cell{cell}) }
	fails, heads := runsOn(top, next), false
	for x, cell := range next.Cells {
		fails = fails || x > 0 && !cell.Blank() && !top.Cell(x).Copied && top.Cell(x).Blank()
		heads = heads || readKey(cell).kind == word && allIn(rows[2:], x, hasDigit) && !hasDigit(cell)
	}
	repeats := len(top.Cells) == 2 && top.Cell(1).Plain == next.Cell(0).Plain && !top.Cell(1).Blank()
	return (fails && heads || repeats) && !readKey(next.Cell(0)).isRange()
}

// continuesHeader reports whether a row names the columns under the headings that span them in the row above.
func continuesHeader(above, row, below grid.Row) bool {
	k, next := readKey(row.Cell(0)), readKey(below.Cell(0))
	named, _ := above.Filled()
	filled, _ := row.Filled()
	if k.isRange() || filled == 1 && row.Cell(1).Copied && named > 1 { // or it heads the first section
		return false
	} else if row.Header || isRollHeader(k.Plain) && (next.isRange() || next.worded) {
		return true
	}
	spans := slices.ContainsFunc(above.Cells[min(1, len(above.Cells)):], grid.Cell.Blank)
	full, tail := filled == len(row.Cells), max(len(row.Cells)-3, 0)
	switch {
	case !spans:
		return false
	case k.Copied, full && named > 0 && above.Cell(0).Blank() && (next.isRange() || 2*named < filled):
		return true
	case k.kind == empty && 0 < named && named < filled && filled == len(row.Cells)-1: // it names all the columns that have no name yet
		return true
	case hasDigits(row.Cells):
		return full && tail > 0 && runsAcross(row.Cells[tail:]) && above.Cell(tail+1).Blank() && above.Cell(tail+2).Blank() && 2*named < filled
	}
	return k.kind == empty || full && headsNumbers(row, below) || filled > 1 && next.isRange() && above.Cell(1).Blank() && !row.Cell(1).Blank()
}

func (f *finder) headsList(b block) bool {
	first := b.rows[0].Cell(0)
	if b.of.Kind != grid.Sheet || isRollHeader(first.Plain) {
		return isRollHeader(first.Plain) && (isBoldRow(b.rows[0]) || b.of.Kind == grid.Sheet)
	}
	if b.Caption == "" {
		f.diags.Warnf(diag.ImportGuess, first.At, "%s is read as the heading of this list, and not as an entry", diag.Quote(first.Plain)).
			WithHint("if it is an entry, put a heading above it; a blank row below a heading settles it")
	}
	return b.Caption == ""
}

func numberOverNumber(row, next grid.Row) bool {
	for i, cell := range row.Cells {
		if isNumber(cell) && isNumber(next.Cell(i)) {
			return true
		}
	}
	return false
}

func isBoldRow(row grid.Row) bool {
	return !slices.ContainsFunc(row.Cells, func(c grid.Cell) bool {
		return !c.Blank() && !strings.HasPrefix(c.Markdown, "**") && !strings.HasPrefix(c.Markdown, "__")
	})
}

// joinedHeader makes one name of those that stand above one another, as "Damage" does over "Small" and "Large".
func joinedHeader(rows []grid.Row) grid.Row {
	header := grid.Row{Cells: make([]grid.Cell, widthOf(rows))}
	for x := range header.Cells {
		var names []grid.Text
		for _, row := range rows {
			cell := row.Cell(x)
			if len(names) == 0 || names[len(names)-1].Plain != cell.Plain {
				names = append(names, cell.Text)
				header.Cells[x].At = cell.At
			}
		}
		header.Cells[x].Text = grid.Join(" ", names...)
	}
	return header
}

// sharedHeadings returns, by column, the top cell of a header of several rows, where it stands over more columns than one.
func sharedHeadings(rows []grid.Row) grid.Row {
	top, bottom := rows[0], rows[len(rows)-1]
	shared := grid.Row{Cells: make([]grid.Cell, widthOf(rows))}
	for x, from := 1, 0; x < len(shared.Cells); x++ {
		if !top.Cell(x).Blank() || bottom.Cell(x).Blank() {
			from = x
		} else if from > 0 && !bottom.Cell(from).Blank() {
			shared.Cells[x-1], shared.Cells[x] = top.Cell(from), top.Cell(from)
		}
	}
	return shared
}
