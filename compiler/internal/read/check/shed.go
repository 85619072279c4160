package check

import (
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// shedRows leaves a table with only the places of its keys and cells, so that a large rulebook is never in memory twice.
func shedRows(table *model.Table, declared *decl.Table) {
	declared.Rows = nil
	if len(table.Rows) == 0 {
		return
	}
	places := make([]tree.Place, 0, len(table.Rows)*(1+len(table.Rows[0].Cells)))
	lighten := func(origin *diag.Origin) {
		node, _ := (*origin).(*tree.Node)
		if node == nil {
			return
		}
		if place, ok := node.Place(); ok {
			places = append(places, place)
			*origin = &places[len(places)-1]
		}
	}
	for i, row := range table.Rows {
		lighten(&table.Key.Keys[i].Origin)
		for j := range row.Cells {
			lighten(&row.Cells[j].Origin)
		}
	}
}
