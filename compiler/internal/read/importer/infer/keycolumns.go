package infer

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// column is what tells whether a column holds keys.
type column struct {
	profile
	header string
	kind   headerKind
	common bool // its ranges span some everyday dice
}

func (b block) column(x int) column {
	const sample = 8 // so many words at the top of a later column spare the reading of the rest
	if x > 0 && len(b.rows) > sample && !slices.ContainsFunc(b.rows[:sample], func(row grid.Row) bool { return readKey(row.Cell(x)).kind != word }) {
		return column{header: b.header.Cell(x).Plain}
	}
	keys := b.keys(x)
	c := column{profile: profileOf(keys), header: b.header.Cell(x).Plain}
	if c.ranges > 0 {
		c.kind = kindOfHeader(c.header)
		_, c.common = commonDice(keys, c.profile)
		// Under dice that cannot give them, numbers count those dice.
		gives := func(d dice) bool { return d.modified || d.Low <= max(c.ends.Low, 1) || c.wide }
		if x > 0 && c.kind == namesDice && !slices.ContainsFunc(diceIn(c.header), gives) {
			c.kind = saysMeasure
		}
	}
	return c
}

func (c column) isRolled() bool { return c.kind == namesDice || c.kind == saysRoll }

// isPlainlyRolled reports whether a column is the table's roll, even if other numbers come first.
func (c column) isPlainlyRolled() bool {
	return c.isRolled() && c.orderly() && c.chained() && (c.wide || c.common && c.kind == namesDice && c.sorted())
}

// keyColumns says which columns hold ranges that find rows. A table of names has none.
func (b block) keyColumns() []bool {
	columns, isKey := make([]column, b.width), make([]bool, b.width)
	if b.across != nil || b.of.Kind == grid.Exact {
		return isKey
	}
	for x := range columns {
		columns[x] = b.column(x)
	}
	last := -1
	for x, c := range columns {
		switch {
		case x == 0:
			isKey[x] = c.isRolled() || c.numeric() && !slices.ContainsFunc(columns[1:], column.isPlainlyRolled)
		case !c.orderly():
		case c.isRolled() && last >= 0 && (columns[last].isRolled() || columns[last].kind == unnamed):
			isKey[x] = c.kind == namesDice || c.chained() || c.header == columns[last].header
		case c.isRolled(): // beside names or levels, "Damage (d6)" may well count dice
			isKey[x] = c.chained() && (c.wide || c.common && last < 0)
		case last >= 0 && last < x-1 && x < b.width-1:
			isKey[x] = startsGroup(columns[last], c)
		}
		if isKey[x] {
			last = x
		}
	}
	markDiceColumns(columns, isKey)
	// Keys with no results after them are results themselves, unless the table starts with its results.
	for x := b.width - 1; x > 0 && isKey[0] && isKey[x]; x-- {
		isKey[x] = false
	}
	return isKey
}

// startsGroup reports whether a column, which its header does not call a roll, repeats the keys to its left or goes on from them.
func startsGroup(left, c column) bool {
	if c.header != "" {
		return strings.EqualFold(c.header, left.header)
	}
	const slack = 3 // a fault may lie at the seam
	goesOn := c.chained() && c.first.Low >= left.last.Low && (c.wide || c.first.Low-slack <= left.last.High)
	restarts := c.chained() && c.ranges > 2 && c.first.Low == left.first.Low && c.common
	alternates := c.first.follows(left.first) && left.steps == 0 && left.sorted()
	return c.first.follows(left.last) || goesOn || restarts || alternates
}

// markDiceColumns finds neighbours that are each a die's ranges under a name such as "Day" or "Night".
func markDiceColumns(columns []column, isKey []bool) {
	for from := 0; from < len(columns); from++ {
		to, common := from, false
		for ; to < len(columns) && columns[to].rollsLike(columns[from]); to++ {
			common = common || columns[to].common && columns[to].chained()
		}
		if to-from > 1 && to-from < len(columns) && common && !areAmounts(columns[from:to]) {
			for ; from < to; from++ {
				isKey[from] = true
			}
		}
		from = max(from, to-1)
	}
}

// areAmounts tells columns such as 0, 0, 1 and 2-4 from a die's: no header speaks of a roll, none is sound, and a lost row would not explain them.
func areAmounts(columns []column) bool {
	return !slices.ContainsFunc(columns, func(c column) bool { return c.isRolled() || c.steps == c.ranges-1 }) &&
		slices.ContainsFunc(columns, func(c column) bool { return !c.sorted() })
}

func (c column) rollsLike(first column) bool {
	startsLow := c.ends.Low <= 3 || c.High == 100 && c.ends.Low <= 50 && c.chained() && c.ranges > 1 // its first row may be missing
	ranged := c.orderly() && c.wide && c.ends.Low >= 0 && startsLow && c.kind != saysMeasure
	jumbled := c.steps == 0 && !c.sorted() && !c.isRolled() // as in 1-3, 3-6 and 5-10
	return ranged && !jumbled && (!first.isRolled() || c.High == first.High)
}

var (
	lowHeader  = grid.Pattern(`(?i)^(?:(.*\S) )?\(?(?:min(?:imum|\.)?|low|from|start)\)?(?: roll)?$`)
	highHeader = grid.Pattern(`(?i)^(?:.* )?\(?(?:max(?:imum|\.)?|high|to|end)\)?(?: roll)?$`)
)

// joinEnds makes one column of ranges from first columns such as "Min" and "Max".
func (b *block) joinEnds() {
	name := lowHeader().FindStringSubmatch(b.header.Cell(0).Plain)
	if name == nil || b.width < 3 || !highHeader().MatchString(b.header.Cell(1).Plain) || !b.column(0).numeric() || !b.column(1).numeric() {
		return
	}
	join := func(row grid.Row, text string) grid.Row {
		key := grid.Cell{Text: grid.FromPlain(text), At: row.Cell(0).At}
		return grid.Row{Cells: append([]grid.Cell{key}, row.Cells[min(2, len(row.Cells)):]...)}
	}
	b.header, b.width = join(b.header, name[1]), b.width-1
	for y, row := range b.rows {
		text, high := row.Cell(0).Plain, row.Cell(1).Plain
		if high != text && high != "" {
			text += "-" + high
		}
		b.rows[y] = join(row, text)
	}
}
