package read

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// ownRows reads a table that tablec exported, from the flags that keep what Foundry has no field for.
// Once the table has been through Foundry, or its results have changed shape, the flags may be untrue and are not used.
func (r *reader) ownRows(g *grid.Grid, table *tree.Node, results []result) bool {
	flags := table.Get("flags").Get("tablec")
	g.ID = flags.Get("id").String()
	columns := flags.Get("columns")
	if columns == nil || len(columns.Items) == 0 || table.Get("_stats").Get("modifiedTime").String() != "" {
		return false
	}
	nodes := table.Get("results").Items
	rows := make([][]grid.Cell, len(nodes))
	for i, node := range nodes {
		if !r.budget.Spend(len(columns.Items)-1, 0, node) {
			return false
		}
		rows[i] = ownCells(node, results[i].cell, columns.Items)
		if rows[i] == nil {
			return false
		}
	}
	header := &g.Rows[0]
	header.Cells[0].Text = grid.FromPlain(cmp.Or(flags.Get("roll").String(), header.Cells[0].Plain))
	for _, column := range columns.Items {
		header.Cells = append(header.Cells, grid.Cell{Text: grid.FromPlain(column.Get("name").String()), At: column})
	}
	last := ""
	for i, node := range nodes {
		key := node.Get("flags").Get("tablec").Get("key").String()
		if key == "" || key != last {
			r.addResult(g, cmp.Or(key, syntax.FormatRange(results[i].Range)), results[i].at, rows[i][0])
			added := &g.Rows[len(g.Rows)-1]
			added.Cells = append(added.Cells, rows[i][1:]...) // counted above
		}
		last = key
	}
	return true
}

// ownCells cuts a result into its columns, or returns nil if it does not have them.
func ownCells(node *tree.Node, whole grid.Cell, columns []*tree.Node) []grid.Cell {
	cells := slices.Repeat([]grid.Cell{{At: whole.At}}, len(columns))
	text := node.Get("text").String()
	if target, _ := linkOf(node); target != "" || text == "" {
		cells[0] = whole
		return cells
	}
	lines := strings.Split(text, "<br>")
	for x, column := range columns {
		value, named := lines[0], len(columns) == 1
		if name, rest, found := strings.Cut(value, ":</strong> "); found && !named {
			value, named = rest, html.UnescapeString(strings.ReplaceAll(name, "<wbr>", "")) == "<strong>"+column.Get("name").String()
		}
		if !named {
			continue
		}
		cells[x].Text = foundryHTML(value, enrichOwn)
		if column.Get("type").String() != "text" {
			cells[x].Text = grid.FromPlain(foundryDice(cells[x].Plain))
		}
		lines = lines[1:]
		if len(lines) == 0 {
			return cells
		}
	}
	return nil
}

var severalRolls = grid.Pattern(`(?:\[\[/r ([^\[\]]+)\]\]|\b(\d+)) × @UUID\[RollTable\.(\w+)\]\{([^{}]*)\}( \(distinct\))?`)

// enrichOwn also reads how tablec spells several rolls on a table.
func enrichOwn(text *grid.Builder, words string) {
	for {
		m := severalRolls().FindStringSubmatch(words)
		if m == nil {
			enrich(text, words)
			return
		}
		before, after, _ := strings.Cut(words, m[0])
		count := foundryDice(m[1]) + m[2]
		enrich(text, before)
		text.Link(grid.Link{Target: m[3], Count: count, Distinct: m[5] != "", Certain: true}, count+" × "+m[4]+m[5])
		words = after
	}
}
