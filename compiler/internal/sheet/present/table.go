package present

import (
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

func (p *presenter) table(block *doc.Block, t *model.Table) {
	head, keyUnit := axisHead(t.Key, t.Across != nil)
	grid := &doc.Table{Columns: []doc.Column{{Head: doc.Cell{Text: doc.Plain(head), Origin: t.Origin}, Key: true}}}
	if t.Key.IsNumeric() {
		grid.Columns[0].Align = doc.Center
	}
	formats := addColumns(grid, t)
	changesOnly := p.showsOnlyChanges(&t.Item)
	chances := p.chanceColumn(block, grid, t)
	grid.Rows = make([]doc.Row, 0, len(t.Rows))
	for i, row := range t.Rows {
		if changesOnly && !rowChanged(t, i) {
			continue
		}
		cells := append(make([]doc.Cell, 0, len(grid.Columns)), keyCell(t.Key, i, keyUnit))
		for j, cell := range row.Cells {
			cell.House = cell.House && !isNew(t, i, j)
			cells = append(cells, p.cell(cell, formats[j]))
			if column := &grid.Columns[j+1]; p.tellsFormer(cell) && column.Align == doc.Right {
				column.Align = doc.Center // the cell no longer ends in its last digit
			}
		}
		if chances != nil {
			cells = append(cells, doc.Cell{Text: doc.Plain(chances[i]), Origin: t.Key.Keys[i].Origin})
		}
		for j := range cells {
			cells[j].Text = p.shared.intern(cells[j].Text)
		}
		grid.Rows = append(grid.Rows, doc.Row{Cells: cells})
	}
	block.Die = dieOf(t)
	if len(grid.Rows) > 0 {
		block.Table = grid
	}
	grid.Excerpt = len(grid.Rows) < len(t.Rows)
	if p.chances != nil && !grid.Excerpt {
		grid.RowRoll, grid.ColumnRoll = p.chances.roll(t.Key), p.chances.roll(t.Across)
	}
}

func dieOf(t *model.Table) string {
	switch down, across := isRolled(t.Key), isRolled(t.Across); {
	case down && across:
		return Dice(t.Key.Dice) + ", " + Dice(t.Across.Dice)
	case down:
		return Dice(t.Key.Dice)
	case across:
		return Dice(t.Across.Dice)
	}
	return ""
}

func isRolled(axis *model.Axis) bool { return axis != nil && axis.Kind == model.Rolled }

// addColumns adds the columns after the key's, and returns the format of each.
func addColumns(grid *doc.Table, t *model.Table) []format {
	if t.Across != nil {
		return addAcross(grid, t)
	}
	formats := make([]format, len(t.Columns))
	for i, column := range t.Columns {
		head, unit := headWithUnit(inline.Label(column.Label), column.Unit)
		formats[i] = formatOf(t, column, unit, i, i+1)
		cell := doc.Cell{Text: doc.Plain(head), Origin: column.Origin}
		grid.Columns = append(grid.Columns, doc.Column{Head: markedIf(column.House, cell), Align: alignOf(column.Type)})
	}
	return formats
}

func addAcross(grid *doc.Table, t *model.Table) []format {
	column := t.Columns[0]
	shared := formatOf(t, column, column.Unit, 0, len(t.Across.Keys))
	align := alignOf(column.Type)
	if column.Type.Kind == model.EnumKind {
		align = doc.Center
	}
	var unit string
	grid.Across, unit = axisHead(t.Across, true)
	formats := make([]format, len(t.Across.Keys))
	for i := range formats {
		formats[i] = shared
		grid.Columns = append(grid.Columns, doc.Column{Head: keyCell(t.Across, i, unit), Align: align})
	}
	return formats
}

// formatOf returns the format of the cells between two positions in every row.
func formatOf(t *model.Table, column *model.Column, unit string, from, to int) format {
	var values []model.Value
	if column.Formula != "" && column.Type.Kind == model.Fraction && !column.Type.Chance {
		for _, row := range t.Rows {
			for _, cell := range row.Cells[from:to] {
				values = append(values, cell.Value)
			}
		}
	}
	return format{column: column, table: t, unit: unit, places: placesFor(column, values)}
}

func alignOf(t model.Type) doc.Align {
	switch t.Kind {
	case model.Int, model.Fraction:
		return doc.Right
	case model.Bool, model.DiceKind:
		return doc.Center
	}
	return doc.Left
}

func keyCell(axis *model.Axis, i int, unit string) doc.Cell {
	key := axis.Keys[i]
	cell := doc.Cell{Text: doc.Plain(keyWithUnit(axis, i, unit)), Color: colorOf(key.Value, axis.Type), Origin: key.Origin}
	return markedIf(key.House, cell)
}

func (p *presenter) cell(c model.Cell, f format) doc.Cell {
	cell := doc.Cell{Text: f.text(c.Value), Color: colorOf(c.Value, f.column.Type), Origin: c.Origin}
	if c.Value.Kind == model.Fraction && f.column.Type.Chance && f.column.Formula != "" {
		cell.Shade, _ = c.Value.Rat().Float64()
	}
	cell = markedIf(c.House, cell)
	if p.tellsFormer(c) {
		cell.Text = append(cell.Text, was(" (was ", f.text(c.Was.Value))...)
	}
	return cell
}

func colorOf(v model.Value, t model.Type) *doc.Color {
	if v.Kind != model.EnumKind {
		return nil
	}
	return parseColor(t.Enum.Values[v.N].Color)
}
