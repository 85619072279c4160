package check

import (
	"iter"
	"slices"
	"strconv"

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

func (w writtenColumn) mayBeEmpty() bool { return w.Optional || w.Default != nil || w.Many }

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
		grid.describeGrid(item.Title)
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
	if t.Key.At == nil && !t.IsPlain || t.IsPlain && lacksItsKey(t, columns) {
		c.errorf(diag.MissingKey, item.Key, "table %s does not say how a row is found", table.ID).
			WithHint(`add roll = "d6" for a table to roll on, key = "Name" (the heading of the first cell, which columns leaves out) for named rows, or entries = ["Rain", "Sun"] for a list`)
		table.Key = &model.Axis{}
		return false
	}
	axes := c.axesDown(table, t)
	down := axes[len(axes)-1]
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
	case !t.HasRows && computed && t.Outer == nil:
		height = down.size()
	case height == 0 && t.IsList:
		c.errorf(diag.MissingKey, item.Key, "table %s has no entries", table.ID).WithHint(`list them: entries = ["Rain", "Sun"]`)
	case height == 0:
		c.errorf(diag.MissingKey, item.Key, "table %s has no rows", table.ID).WithHint(`list them, as in rows = [["1-3", "Rain"], ["4-6", "Sun"]]`)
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
	switch {
	case t.Outer != nil:
		c.once(len(t.Rows), "rows", func() { table.Index = indexRows(axes, t.Rows) })
	case t.HasRows:
		c.once(len(t.Rows), "rows", func() {
			down.readKeys(slice.Map(t.Rows, func(row decl.Row) writtenKey { return writtenKey{row.Key(), row.House} }))
		})
	default:
		down.makeKeys()
	}
	if across != nil && t.HasColumns {
		c.once(len(t.Columns), "columns", func() { across.readKeys(slice.Map(t.Columns, c.keyAcross)) })
	} else if across != nil {
		across.makeKeys()
	}
	return true
}

// lacksItsKey reports whether every row has a cell before those that the columns name.
func lacksItsKey(t *decl.Table, columns []writtenColumn) bool {
	return len(columns) > 0 && len(t.Rows) > 0 && !slices.ContainsFunc(t.Rows, func(row decl.Row) bool { return len(row.Cells) != columns[len(columns)-1].to+1 })
}

// axesDown declares the keys down a table.
func (c *checker) axesDown(table *model.Table, t *decl.Table) (axes []*axisCheck) {
	table.Headless = t.IsPlain && !t.HasColumns
	taken := newNames("key")
	for level, declared := range t.Down() {
		defaultID, enumID := "key", table.ID
		if t.Outer != nil {
			enumID = partEnumID(table, declared.Name)
		}
		if level < len(t.Outer) {
			defaultID += "_" + strconv.Itoa(level+1)
		}
		a := c.newAxis(table, *declared, "row", defaultID, enumID)
		if t.Outer != nil && declared.Label != nil && !isNamed(*declared) {
			taken.add(c, declared.Name)
		}
		if level < len(t.Outer) {
			table.Outer = append(table.Outer, a.axis)
		}
		table.Key, axes = a.axis, append(axes, a)
	}
	return axes
}

func (c *checker) keyAcross(column decl.Column) writtenKey {
	for _, key := range []string{"type", "formula", "optional", "min", "max", "unit", "signed", "many"} {
		if field := column.At.Field(key); field.Key != nil {
			c.errorf(diag.UnknownKey, field.Key, "the columns of a matrix are its keys, and have no %s", key).WithHint("move it into cell, which says it once for all the cells")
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
