package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// draft is one column of keys and its results. It may be only half of a table.
type draft struct {
	grid.Setting
	of      *grid.Grid
	at      diag.Origin
	head    grid.Cell // above the keys
	columns []grid.Cell
	groups  []grid.Cell // above the columns
	keys    []key
	cells   [][]grid.Cell // by key
	across  *dice

	beside  bool   // it stands to the right of the draft before it
	oneOf   bool   // other columns of dice share its results
	piece   bool   // its keys go on in the next table, or from the last
	loneRow bool   // it had only a header
	part    string // what tells it from the others that share its results, or its columns
	joined  joining
	doubt   *diag.Diagnostic
	choices []string
}

// disown leaves what stood around a grid to the first of its tables.
func (d *draft) disown() { d.Anchors, d.ID, d.About, d.Notes = nil, "", nil, nil }

// headerAsRow makes a row of a header that has none below it, as a box of statistics often has.
func (d *draft) headerAsRow() bool {
	filled, _ := grid.Row{Cells: append([]grid.Cell{d.head}, d.columns...)}.Filled()
	d.head.At = cmp.Or(d.head.At, d.at)
	d.keys, d.cells, d.loneRow = []key{{Cell: d.head}}, [][]grid.Cell{d.columns}, true
	d.head, d.columns, d.groups = grid.Cell{}, make([]grid.Cell, len(d.columns)), nil
	return filled > 0
}

// group is the columns of a block that belong together.
type group struct {
	keys, results []int
}

// groups returns a draft for each column of keys in a block.
func (f *finder) groups(b block) []*draft {
	const mostLabels = 3
	isKey := b.keyColumns()
	for x := 1; x < b.width-1; x++ {
		if !isKey[x] {
			continue
		}
		groups := groupsOf(isKey, x)
		if starts := b.runsOf(x); starts != nil && !slices.ContainsFunc(groups, func(g group) bool { return len(g.keys) != 1 || len(g.results) == 0 }) {
			return f.nested(b, x, starts, groups)
		} else if x > mostLabels {
			break
		}
	}
	groups := b.groups(isKey)
	var drafts []*draft
	for i, g := range groups {
		for _, column := range g.keys {
			if !f.budget.SpendTable(b.at) || len(drafts) > 0 && !f.budget.SpendRows(len(b.rows), b.at) ||
				column != g.keys[0] && !f.budget.Spend(len(b.rows)*len(g.results), b.textIn(g.results), b.at) {
				return nil
			}
			d := b.draft(column, g)
			d.beside = i > 0
			if len(drafts) > 0 {
				d.disown()
			}
			drafts = append(drafts, d)
		}
		if len(g.keys) > 1 {
			b.keepUnrolled(g, drafts[len(drafts)-len(g.keys)])
		}
	}
	return drafts
}

func (b block) textIn(columns []int) (bytes int) {
	for _, row := range b.rows {
		for _, x := range columns {
			bytes += len(row.Cell(x).Plain)
		}
	}
	return bytes
}

// pick returns the cells in some columns of a row, and copies them only if it must.
func pick(row grid.Row, columns []int) []grid.Cell {
	if n := len(columns); n > 0 && columns[n-1]-columns[0] == n-1 && columns[n-1] < len(row.Cells) {
		return row.Cells[columns[0] : columns[n-1]+1 : columns[n-1]+1]
	}
	return slice.Map(columns, row.Cell)
}

func (b block) draft(column int, g group) *draft {
	d := &draft{Setting: b.Setting, of: b.of, at: b.at, head: b.header.Cell(column), columns: pick(b.header, g.results), across: b.across}
	d.Notes, d.Remarks, d.Anchors = slices.Clip(d.Notes), slices.Clip(d.Remarks), slices.Clip(d.Anchors)
	d.oneOf, d.groups = len(g.keys) > 1, pick(b.above, g.results)
	if d.oneOf {
		d.part = strings.ReplaceAll(d.head.Plain, "_", " ")
	}
	if column > 0 && d.head.At != nil {
		d.at = d.head.At
	}
	d.keys, d.cells = make([]key, 0, len(b.rows)), make([][]grid.Cell, 0, len(b.rows))
	keys := b.keys(column)
	numeric := profileOf(keys).numeric()
	for i, k := range keys {
		cells := pick(b.rows[i], g.results)
		filled, _ := grid.Row{Cells: cells}.Filled()
		if absent := k.kind == empty || k.kind == dash; absent && (d.oneOf || filled == 0) || k.Copied && filled == 0 {
			continue
		}
		if k.kind == word && filled == 0 && len(cells) > 0 {
			marked := cells[0].Copied && cells[0].Plain == k.Plain || b.rows[i].Header || isBoldRow(b.rows[i])
			if marked || numeric && !hasDigits([]grid.Cell{k.Cell}) && !grid.StartsLower(k.Plain) {
				k.kind = heading
			}
		}
		d.keys, d.cells = append(d.keys, k), append(d.cells, cells)
	}
	if !slices.ContainsFunc(d.keys, func(k key) bool { return k.kind != heading }) { // so they head nothing
		for i := range d.keys {
			d.keys[i].kind = word
		}
	}
	return d
}

// keepUnrolled keeps, as notes, the rows that none of several columns of dice leads to.
func (b block) keepUnrolled(g group, first *draft) {
	for _, row := range b.rows {
		if !slices.ContainsFunc(keysOf(pick(row, g.keys)), func(k key) bool { return k.kind != empty && k.kind != dash }) {
			first.setAside(readKey(row.Cell(g.keys[0])), pick(row, g.results))
		}
	}
}

func (b block) groups(isKey []bool) []group {
	if !slices.Contains(isKey, true) {
		for x, period := 0, b.period(); x < b.width; x += period {
			isKey[x] = true
		}
		if !slices.Contains(isKey, false) { // a list, in as many columns as fit the page
			groups := make([]group, b.width)
			for x := range groups {
				groups[x].keys = []int{x}
			}
			return groups
		}
	}
	return groupsOf(isKey, 0)
}

// groupsOf gives each run of keys the results that follow it, or those before it if the keys come last.
func groupsOf(isKey []bool, from int) []group {
	keysLast := !isKey[from] && isKey[len(isKey)-1]
	groups := []group{{}}
	for x := from; x < len(isKey); x++ {
		key := isKey[x]
		if open := groups[len(groups)-1]; len(open.keys) > 0 && len(open.results) > 0 && key != keysLast && key != isKey[x-1] {
			groups = append(groups, group{})
		}
		if open := &groups[len(groups)-1]; key {
			open.keys = append(open.keys, x)
		} else {
			open.results = append(open.results, x)
		}
	}
	return groups
}

// period returns after how many columns a table of names starts over, as a long price list does.
func (b block) period() int {
	const most = 8
	for period := 1; period <= min(b.width/2, most) && b.across == nil && b.of.Kind != grid.Exact; period++ {
		repeats := b.width%period == 0
		for x := period; x < b.width && repeats; x++ {
			if named := b.header.Cell(x - period).Plain; named != "" || b.header.Cell(x).Plain != "" {
				repeats = strings.EqualFold(b.header.Cell(x).Plain, named)
			} else {
				repeats = period > 1 && b.holdsNumbers(x) == (x%period > 0) && b.holdsNumbers(x-period) == (x%period > 0)
			}
		}
		if repeats {
			return period
		}
	}
	return b.width
}

func (b block) holdsNumbers(column int) bool {
	balance := 0
	for _, row := range b.rows {
		if text := row.Cell(column).Plain; text != "" {
			balance += 2*count(startsWithNumber().MatchString(text)) - 1
		}
	}
	return balance > 0
}
