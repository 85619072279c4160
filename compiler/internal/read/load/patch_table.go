package load

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

func (p *patcher) table() {
	t := p.item.Table
	p.rememberCells()
	if len(t.Entries) > 0 && p.patchesEntries() {
		p.list()
		return
	}
	t.Number()
	if roll := p.body.Get("roll"); p.may(roll) {
		t.Key.Roll = roll
	}
	if modifier := p.body.Get("modifier"); p.may(modifier) {
		if t.Key.Roll == nil && t.Across != nil {
			t.Across.Modifier = modifier
		} else {
			t.Key.Modifier = modifier
		}
	}
	for _, name := range listOf(p.body.Get("remove_columns")) {
		if p.may(name) {
			p.removeColumn(name)
		}
	}
	for _, key := range p.removals() {
		if p.may(key) && p.hasRows(key) {
			p.removeRow(key)
		}
	}
	for _, column := range listOf(p.body.Get("add_columns")) {
		if p.may(column) {
			p.addColumn(column)
		}
	}
	p.addRows(p.body.Get("add"))
	for _, change := range p.changes() {
		if p.may(change.Key) && p.hasRows(change.Key) {
			p.changeRow(change)
		}
	}
}

func (p *patcher) rememberCells() {
	t := p.item.Table
	for i := range t.Columns {
		column, cell := &t.Columns[i], p.cellOf(i)
		if t.Across != nil || !column.DeclaresEnum() {
			continue
		}
		column.Unpatched = append(column.Unpatched, slice.Map(t.Entries, func(entry decl.Entry) *tree.Node { return entry.Text })...)
		for _, row := range t.Rows {
			column.Unpatched = append(column.Unpatched, row.Cells[min(cell, len(row.Cells)):min(cell+1, len(row.Cells))]...)
		}
	}
	for i := 0; t.Across != nil && i < len(t.Rows); i++ {
		t.Cell.Unpatched = append(t.Cell.Unpatched, t.Rows[i].Cells[min(1, len(t.Rows[i].Cells)):]...)
	}
}

func (p *patcher) hasRows(at *tree.Node) bool {
	if !p.item.Table.HasRows {
		p.diags.Errorf(diag.BadPatch, at, "the rows of %s are worked out by a formula", p.item.ID).
			WithHint("patch what the formula reads, and this table follows; or redefine it with replace = true")
	}
	return p.item.Table.HasRows
}

func (p *patcher) rows() members[decl.Row] {
	return members[decl.Row]{&p.item.Table.Rows, "row", func(row decl.Row) decl.Name { return decl.NameOf(row.Key()) }}
}

func (p *patcher) columns() members[decl.Column] {
	return members[decl.Column]{&p.item.Table.Columns, "column", func(column decl.Column) decl.Name { return column.Name }}
}

// cellOf returns where in a row's cells a column stands, or would stand. Computed columns have none.
func (p *patcher) cellOf(column int) int {
	cell := 1
	for _, earlier := range p.item.Table.Columns[:column] {
		if earlier.Formula == nil {
			cell++
		}
	}
	return cell
}

// widened returns a copy of a row with at least so many cells.
func widened(row decl.Row, width int) decl.Row {
	cells := make([]*tree.Node, max(width, len(row.Cells)))
	copy(cells, row.Cells)
	row.Cells, row.Was = cells, maps.Clone(row.Was)
	return row
}

// shiftMarks keeps the marks of changed cells with their cells, when those from a position on move.
func shiftMarks(row *decl.Row, from, by int) {
	old := row.Was
	row.Was = map[int]string{}
	for cell, was := range old {
		if cell >= from {
			row.Was[cell+by] = was
		} else if cell < from+by || by > 0 {
			row.Was[cell] = was
		}
	}
}

func (p *patcher) removeColumn(name *tree.Node) {
	t := p.item.Table
	at := p.columns().find(p, name)
	if at < 0 {
		return
	}
	if cell := p.cellOf(at); t.Columns[at].Formula == nil {
		for i := range t.Rows {
			row := widened(t.Rows[i], cell+1)
			row.Cells = slices.Delete(row.Cells, cell, cell+1)
			shiftMarks(&row, cell+1, -1)
			t.Rows[i] = row
		}
	}
	p.columns().remove(p, name)
}

func (p *patcher) addColumn(node *tree.Node) {
	t := p.item.Table
	column, like := readColumn(node), -1
	column.House = true
	if name := node.Get("like"); name != nil {
		like = p.columns().find(p, name)
		if like < 0 {
			return
		}
		if model := t.Columns[like]; t.Across == nil {
			column = readColumn(overlay(model.At, node))
			column.At, column.ID, column.House = node, node.Get("id"), true
		}
		like = p.cellOf(like)
	}
	width := p.cellOf(len(t.Columns))
	at := len(t.Columns)
	if after := cmp.Or(node.Get("after"), p.body.Get("after")); node.Get("after") != nil || after != nil && p.columns().index(after) >= 0 {
		at = p.columns().insert(p, column, node.Get("after"))
	} else {
		t.Columns = append(t.Columns, column)
	}
	t.HasColumns = true
	if column.Formula != nil {
		return
	}
	cell := p.cellOf(at)
	for i := range t.Rows {
		row := widened(t.Rows[i], width)
		var fill *tree.Node
		if like >= 0 {
			fill = row.Cells[like]
		}
		row.Cells = slices.Insert(row.Cells, cell, fill)
		shiftMarks(&row, cell, 1)
		t.Rows[i] = row
	}
}

// addRows takes { KEY = CELLS }, or a list of whole rows.
func (p *patcher) addRows(add *tree.Node) {
	if add == nil {
		return
	}
	additions := add.Fields
	if add.Kind != tree.Table {
		for _, row := range listOf(add) {
			if len(row.Items) == 0 {
				p.diags.Errorf(diag.BadPatch, row, "a new row needs its cells").WithHint(`write add = { "KEY" = { column = cell } }`)
				return
			}
			additions = append(additions, tree.Field{Key: row.Items[0], Value: tree.NewArray(row.Items[1:], row)})
		}
	}
	for _, addition := range additions {
		if p.may(addition.Key) && p.hasRows(addition.Key) {
			p.addRow(addition.Key, addition.Value)
		}
	}
}

func (p *patcher) addRow(key, cells *tree.Node) {
	t := p.item.Table
	var model decl.Row
	if like := p.option(cells, "like"); like != nil {
		at := p.findRow(like)
		if at < 0 {
			return
		}
		model = t.Rows[at]
	}
	place := -1
	if p.hasRanges() {
		holder, at, ok := p.cutOut(key)
		if !ok {
			return
		}
		place = at
		if model.At == nil {
			model = holder
		}
	} else if t.Key.Thresholds {
		place = p.thresholdPlace(key)
	}
	if id := p.option(cells, "id"); id != nil {
		key = tree.NewTable(key).Add("name", key).Add("id", id)
	}
	row := widened(decl.Row{At: key, Cells: model.Cells, House: true}, p.cellOf(len(t.Columns)))
	row.Cells[0] = key
	p.fill(&row, cells)
	if after := p.option(cells, "after"); place < 0 || after != nil || p.body.Get("after") != nil && p.rows().index(p.body.Get("after")) >= 0 {
		if after == nil && p.body.Get("after") != nil && p.rows().index(p.body.Get("after")) < 0 && p.body.Get("add_columns") != nil {
			t.Rows = append(t.Rows, row) // the patch's `after` is for its columns
			return
		}
		p.rows().insert(p, row, after)
		return
	}
	t.Rows = slices.Insert(t.Rows, place, row)
}

func (p *patcher) changeRow(change tree.Field) {
	t := p.item.Table
	if p.hasRanges() && p.rowWithRanges(change.Key) < 0 {
		// A part of one row's range is cut out of it, as for an addition.
		if p.findRow(change.Key) >= 0 {
			p.addRow(change.Key, change.Value)
		}
		return
	}
	if at := p.findRow(change.Key); at >= 0 {
		t.Rows[at] = widened(t.Rows[at], p.cellOf(len(t.Columns)))
		p.fill(&t.Rows[at], change.Value)
		if key := p.option(change.Value, "key"); key != nil {
			if old := decl.NameOf(t.Rows[at].Key()); t.Key.Type == nil && !p.hasRanges() && key.IsScalar() {
				key = tree.NewTable(key).Add("name", key).Add("id", tree.NewString(old.Ident(), key))
			}
			t.Rows[at].Cells[0], t.Rows[at].House = key, true
		}
	}
}

// option returns a word such as `like` among a row's cells, unless a column has that name.
func (p *patcher) option(cells *tree.Node, word string) *tree.Node {
	if field := cells.Field(word); field.Key != nil && p.columns().index(field.Key) < 0 {
		return field.Value
	}
	return nil
}

// fill sets a row's cells from { COLUMN = CELL }, from a list of them in order, or from a lone first one.
func (p *patcher) fill(row *decl.Row, cells *tree.Node) {
	set := func(cell int, value *tree.Node) {
		*row = widened(*row, cell+1)
		if row.Was == nil {
			row.Was = map[int]string{}
		}
		if _, changedBefore := row.Was[cell]; !changedBefore {
			row.Was[cell] = row.Cells[cell].String()
		}
		row.Cells[cell] = value
	}
	if cells.Kind != tree.Table {
		for i, value := range listOf(cells) {
			set(i+1, value)
		}
		return
	}
	for _, field := range cells.Fields {
		if slices.Contains([]string{"like", "after", "id", "key"}, field.Key.Text) && p.option(cells, field.Key.Text) != nil {
			continue
		}
		switch column := p.columns().find(p, field.Key); {
		case column < 0:
		case p.item.Table.Columns[column].Formula != nil:
			p.diags.Errorf(diag.BadPatch, field.Key, "column %s is worked out by a formula", field.Key.Describe()).
				WithHint("change the cells that the formula reads, and this one follows")
		default:
			set(p.cellOf(column), field.Value)
		}
	}
}
