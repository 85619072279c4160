package export

import (
	"github.com/tablec/tablec/compiler/internal/model"
)

// rollTable is a table to export, and the id of the item that it is or is a part of.
type rollTable struct {
	*model.Table
	item string
}

// rollTables returns a book's tables, and then a table of one column for each part that a reference such as
// {wild.forest} rolls on, since neither tabletop can roll on less than a whole table.
func rollTables(book *model.Book) []rollTable {
	var whole, parts []rollTable
	made := map[string]bool{}
	for _, table := range book.Tables {
		whole = append(whole, rollTable{table, table.ID})
		if !table.CanRoll() || table.Across != nil {
			continue
		}
		for _, prose := range append([]model.Prose{table.Text}, table.Assumed...) {
			parts = appendStrips(parts, []model.Cell{{Value: model.TextValue("", prose.Parts)}}, made)
		}
		for _, row := range table.Rows {
			parts = appendStrips(parts, row.Cells, made)
		}
	}
	for i := 0; i < len(parts); i++ {
		for _, row := range parts[i].Rows {
			parts = appendStrips(parts, row.Cells, made)
		}
	}
	return append(whole, parts...)
}

func appendStrips(tables []rollTable, cells []model.Cell, made map[string]bool) []rollTable {
	for _, cell := range cells {
		model.WalkParts(cell.Value.Parts(), func(part model.Part) {
			strip := part.Strip
			if strip == nil || strip.Name.ID == "" {
				return
			}
			id, title := targetOf(part)
			if made[id] {
				return
			}
			made[id] = true
			table := &model.Table{
				Item: model.Item{ID: id, Title: title, Origin: strip.Table.Origin},
				Key:  strip.Axis, Columns: []*model.Column{strip.Column}, Notes: strip.Table.Notes,
			}
			for key := range strip.Places {
				table.Rows = append(table.Rows, model.Row{Cells: []model.Cell{strip.Cell(key)}})
			}
			tables = append(tables, rollTable{table, strip.Table.ID})
		})
	}
	return tables
}

// targetOf returns the id and the title of what a reference is exported as. No item's id has a hyphen.
func targetOf(part model.Part) (id, title string) {
	item := part.Target.Head()
	if part.Strip == nil || part.Strip.Name.ID == "" {
		return item.ID, item.Title
	}
	return item.ID + "-" + part.Strip.Name.ID, item.Title + " (" + part.Strip.Name.Label + ")"
}
