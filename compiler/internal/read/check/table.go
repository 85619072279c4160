package check

import (
	"iter"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// writtenColumn is a column with the cells of a row that it describes: one, none if it is computed, or all of a matrix.
type writtenColumn struct {
	decl.Column
	from, to int // positions in a decl.Row
}

func writtenColumns(t *decl.Table) []writtenColumn {
	if t.Across != nil {
		column := writtenColumn{t.Cell, 1, 1}
		if t.Cell.Formula == nil && t.HasColumns {
			column.to += len(t.Columns)
		} else if t.Cell.Formula == nil {
			for _, row := range t.Rows {
				column.to = max(column.to, len(row.Cells))
			}
		}
		return []writtenColumn{column}
	}
	columns, next := make([]writtenColumn, len(t.Columns)), 1
	for i, column := range t.Columns {
		columns[i] = writtenColumn{column, next, next}
		if column.Formula == nil {
			next++
			columns[i].to = next
		}
	}
	return columns
}

// cells yields the cells that are written in a column.
func (w writtenColumn) cells(t *decl.Table) iter.Seq[*tree.Node] {
	return func(yield func(*tree.Node) bool) {
		for _, row := range t.Rows {
			for at := w.from; at < min(w.to, len(row.Cells)); at++ {
				if row.Cells[at] != nil && !yield(row.Cells[at]) {
					return
				}
			}
		}
	}
}

func (w writtenColumn) mayBeEmpty() bool { return w.Optional || w.Default != nil }

// table checks all of a table but its formulas, for which it leaves tasks.
func (c *checker) table(table *model.Table, item *decl.Item) {
	t, before := item.Table, c.diags.Errors()
	columns := writtenColumns(t)
	usable := c.keys(table, item, columns)
	if usable && t.Across != nil && t.Cell.Formula == nil {
		columns[0].to = 1 + len(table.Across.Keys)
	}
	grid := gridCheck{checker: c, table: table, decl: t, written: columns}
	if usable {
		grid.checkWidths()
	}
	grid.declareColumns()
	if usable {
		grid.fill()
	}
	ok := usable && c.diags.Errors() == before && !c.budgetSpent
	for _, axis := range table.Axes() {
		ok = ok && axis.Type.Kind != model.Empty
	}
	for i, column := range table.Columns {
		if columns[i].Formula == nil {
			ok = ok && column.Type.Kind != model.Empty
			continue
		}
		c.tasks[taskKey{column: column}] = &task{name: table.ID + "." + column.ID, run: func(t *task) { c.compute(t, table, i, columns[i].Column) }}
	}
	if !ok {
		c.tasks[taskKey{table: table}] = &task{}
	}
}

// keys checks the keys down and across, and reports whether there are rows and columns to put cells in.
func (c *checker) keys(table *model.Table, item *decl.Item, columns []writtenColumn) bool {
	t := item.Table
	if t.Key.At == nil {
		c.errorf(diag.MissingKey, item.Key, "table %s does not say how a row is found", table.ID).
			WithHint(`add roll = "d6" for a table to roll on, key = "Name" (the heading of the first cell, which columns leaves out) for named rows, or entries = ["…", "…"] for a list`)
		table.Key = &model.Axis{}
		return false
	}
	down := c.newAxis(table, t.Key, "row", "key", table.ID)
	table.Key = down.axis
	var across *axisCheck
	if t.Across != nil {
		across = c.newAxis(table, *t.Across, "column", "across", partEnumID(table, t.Across.Name))
		table.Across = across.axis
	}
	computed := len(columns) > 0
	for _, column := range columns {
		computed = computed && column.Formula != nil
	}
	height, width := int64(len(t.Rows)), int64(len(t.Columns))
	switch {
	case !t.HasRows && computed:
		height = down.size()
	case height == 0 && t.IsList:
		c.errorf(diag.MissingKey, item.Key, "table %s has no entries", table.ID).WithHint(`list them: entries = ["Rain", "Sun"]`)
	case height == 0:
		c.errorf(diag.MissingKey, item.Key, "table %s has no rows", table.ID).WithHint(`add rows = [ … ], with a list such as ["1-3", "Rain"] for each`)
	}
	switch {
	case across != nil && !t.HasColumns:
		width = across.size()
	case width == 0:
		c.errorf(diag.MissingKey, item.Key, "table %s has no columns", table.ID).WithHint(`name them: columns = ["Result"]`)
	}
	if height == 0 || width == 0 || !c.makeRoom(height, width, item.Key) {
		return false
	}
	if t.HasRows {
		down.readKeys(slice.Map(t.Rows, func(row decl.Row) writtenKey { return writtenKey{row.Key(), row.House} }))
	} else {
		down.makeKeys()
	}
	if across != nil && t.HasColumns {
		across.readKeys(slice.Map(t.Columns, c.keyAcross))
	} else if across != nil {
		across.makeKeys()
	}
	return true
}

func (c *checker) keyAcross(column decl.Column) writtenKey {
	for _, key := range []string{"type", "formula", "optional", "min", "max", "unit", "signed"} {
		if field := column.At.Field(key); field.Key != nil {
			c.errorf(diag.UnknownKey, field.Key, "the columns of a matrix are its keys, and have no %s", key).WithHint("say it once for all the cells, in cell = { … }")
		}
	}
	if column.ID != nil || column.Label == nil {
		return writtenKey{column.At, column.House}
	}
	return writtenKey{column.Label, column.House}
}

func (c *checker) makeRoom(height, width int64, at *tree.Node) bool {
	if height > model.MaxCells || width > model.MaxCells || c.cells+height*width > model.MaxCells {
		c.errorf(diag.Limit, at, "this table takes the rulebook past the limit of 5,000,000 cells").
			WithHint("give it fewer rows or columns; a procedure can work out any one value without a table")
		return false
	}
	c.cells += height * width
	return true
}
