package export

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/chain"
)

// deepestDraw is how many draws Foundry makes inside one another. At the next it throws an error.
const deepestDraw = 5

// drawIn returns the reference of a row that is only one roll on a table.
func drawIn(row model.Row) (model.Part, bool) {
	parts := row.Cells[0].Value.Parts()
	if len(row.Cells) != 1 || len(parts) != 1 || parts[0].Dice != nil || parts[0].Target == nil {
		return model.Part{}, false
	}
	return parts[0], true
}

// safeDraws returns the pairs of tables, by id, of which the first may draw from the second. It leaves out draws that lead
// back to their table, and cuts each chain at the top, so that none is deeper than Foundry allows.
func safeDraws(tables []rollTable) map[[2]string]bool {
	position := make(map[string]int, len(tables))
	for i, table := range tables {
		position[table.ID] = i
	}
	draws := make(chain.Chain, len(tables))
	for i, table := range tables {
		for _, row := range table.Rows {
			part, isDraw := drawIn(row)
			if isDraw && table.CanRoll() && table.Across == nil {
				id, _ := targetOf(part)
				draws[i].Edges = append(draws[i].Edges, chain.Edge{To: position[id]})
			}
		}
	}
	safe, depth, done := map[[2]string]bool{}, make([]int, len(tables)), make([]bool, len(tables))
	for _, part := range slices.Backward(draws.Parts()) {
		for _, from := range part {
			for _, edge := range draws[from].Edges {
				if done[edge.To] && depth[edge.To] < deepestDraw {
					safe[[2]string{tables[from].ID, tables[edge.To].ID}] = true
					depth[from] = max(depth[from], depth[edge.To]+1)
				}
			}
		}
		for _, table := range part {
			done[table] = true
		}
	}
	return safe
}
