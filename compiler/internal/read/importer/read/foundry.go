package read

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// result is one entry of a Foundry RollTable.
type result struct {
	model.Range
	at   diag.Origin // of its range
	cell grid.Cell
}

func (r *reader) foundry() {
	for _, document := range r.documents() {
		r.rollTables(document)
	}
}

// documents returns those in the file. A database is a log, in which the last line for an id replaces the others, or deletes it.
func (r *reader) documents() (kept []*tree.Node) {
	read := r.jsonValues
	if strings.HasPrefix(strings.ToLower(path.Ext(r.file.Name)), ".y") {
		read = r.yamlValues
	}
	places := map[string]int{}
	for _, value := range read() {
		id := value.Get("_id").String()
		if at, seen := places[id]; seen && id != "" {
			kept[at] = value
		} else {
			kept, places[id] = append(kept, value), len(kept)
		}
		r.byID[id] = value
	}
	return slices.DeleteFunc(kept, func(value *tree.Node) bool { return value.Get("$$deleted").IsTrue() })
}

// fetchResults replaces each id among a table's results with its document, which an unpacked pack has in a file of its own.
func (r *reader) fetchResults(results []*tree.Node) bool {
	for i, id := range results {
		if id.Kind != tree.String {
			continue
		}
		if r.byID[id.Text] == nil && r.Beside != nil {
			name, data := r.Beside(id.Text)
			other := *r
			other.file = &source.File{Name: name}
			if data != nil && name != r.file.Name && other.decode(data) {
				other.documents()
			}
		}
		results[i] = r.byID[id.Text]
		if results[i] == nil {
			r.diags.Errorf(diag.BadFile, id, "this table's results are in other files, and none beside it has %s", diag.Quote(id.Text)).
				WithHint("put the files of its results in the same folder; or in Foundry, right-click the table and choose Export Data")
			return false
		}
	}
	return true
}

// rollTables reads every table in a value, which may be a list, a compendium or an adventure.
func (r *reader) rollTables(node *tree.Node) {
	if isRollTable(node) {
		if r.fetchResults(node.Get("results").Items) {
			r.rollTable(node)
		}
		return
	}
	for _, item := range node.Items {
		r.rollTables(item)
	}
	for _, field := range node.Fields {
		r.rollTables(field.Value)
	}
}

func isRollTable(node *tree.Node) bool {
	results := node.Get("results")
	if results == nil || results.Kind != tree.Array {
		return false
	}
	return node.Get("formula") != nil || len(results.Items) > 0 && node.Get("name") != nil &&
		(cmp.Or(results.Items[0].Get("range"), results.Items[0].Get("weight")) != nil || strings.HasPrefix(node.Get("_key").String(), "!tables!"))
}

func (r *reader) rollTable(table *tree.Node) {
	g := &grid.Grid{Kind: grid.Exact, Setting: grid.Setting{Caption: grid.FromPlain(table.Get("name").String()).Plain, Fallback: r.Title}}
	source := table.Get("flags").Get("core").Get("sourceId").String()
	exported := table.Get("_stats").Get("exportSource").Get("uuid").String()
	for _, anchor := range []string{table.Get("_id").String(), lastID(source), lastID(exported), g.Caption} {
		if anchor != "" {
			g.Anchors = append(g.Anchors, anchor)
		}
	}
	if description := foundryHTML(table.Get("description").String(), shownOnly); description.Markdown != "" {
		g.About = append(g.About, description)
	}
	if again := table.Get("replacement"); again.String() == "false" {
		g.Remarks = append(g.Remarks, "Foundry draws each result only once; here every roll is afresh.")
	}
	formula := cmp.Or(table.Get("formula"), table.Field("results").Key)
	dice := foundryDice(table.Get("formula").String())
	if dice == "1" { // the way to draw every result
		dice = "1d1"
	}
	g.Rows = []grid.Row{{Header: true, Cells: []grid.Cell{{Text: grid.FromPlain(dice), At: formula}}}}
	results := r.results(table.Get("results").Items)
	if len(results) == 0 {
		r.diags.Warnf(diag.ImportGuess, table.Field("results").Key, "the table %s has no results, so it is left out", diag.Quote(g.Caption))
		return
	}
	if !r.ownRows(g, table, results) {
		slices.SortStableFunc(results, func(a, b result) int { return cmp.Or(cmp.Compare(a.Low, b.Low), cmp.Compare(b.High, a.High)) })
		for _, res := range r.splitNested(joinAlike(results)) {
			r.addResult(g, syntax.FormatRange(res.Range), res.at, res.cell)
		}
	}
	r.Grids = append(r.Grids, g)
}

func (r *reader) addResult(g *grid.Grid, key string, at diag.Origin, cells ...grid.Cell) {
	var row grid.Row
	r.addCell(&row, grid.Cell{Text: grid.FromPlain(key), At: at})
	for _, cell := range cells {
		r.addCell(&row, cell)
	}
	g.Rows = append(g.Rows, row)
}

func (r *reader) results(nodes []*tree.Node) []result {
	var results []result
	next := int64(1)
	for _, node := range nodes {
		res := result{at: cmp.Or(node.Get("range"), node), cell: resultCell(node)}
		switch ends := node.Get("range"); {
		case ends == nil || ends.Kind == 0 || ends.Kind == tree.Array && len(ends.Items) == 0:
			weight, _ := syntax.ParseInt(node.Get("weight").String())
			res.Range = model.Range{Low: next, High: next + min(max(weight, 1), model.MaxSides) - 1}
			r.diags.Warnf(diag.ImportGuess, res.at, "this result has no range, so its weight gives it %s", syntax.FormatRange(res.Range)).
				WithHint("in Foundry, normalize the table's weights and export it again")
		case !readEnds(ends, &res.Range):
			r.diags.Errorf(diag.BadRange, res.at, "this range is not two whole numbers, so its result is put at %d", next).WithHint("write it like [1, 3]")
			res.Range = model.Range{Low: next, High: next}
		}
		next = max(next, res.High+1)
		results = append(results, res)
	}
	return results
}

func readEnds(ends *tree.Node, into *model.Range) bool {
	if len(ends.Items) != 2 {
		return false
	}
	low, lowOK := syntax.ParseInt(ends.Items[0].String())
	high, highOK := syntax.ParseInt(ends.Items[1].String())
	*into = model.Range{Low: low, High: high}
	return lowOK && highOK && max(low, high) <= model.MaxKey && min(low, high) >= -model.MaxKey
}

// joinAlike takes results in order, the widest first, and makes one of those with the same range, all of which Foundry draws.
func joinAlike(results []result) []result {
	var joined []result
	for len(results) > 0 {
		n := 1
		for n < len(results) && results[n].Range == results[0].Range {
			n++
		}
		joined, results = append(joined, together(results[:n], results[0].Range)), results[n:]
	}
	return joined
}

func together(results []result, span model.Range) result {
	texts := slice.Map(results, func(res result) grid.Text { return res.cell.Text })
	last := results[len(results)-1]
	return result{span, last.at, grid.Cell{Text: grid.Join("; ", texts...), At: last.cell.At}}
}

// splitNested cuts up a range that holds others, so that each row has all that its rolls draw.
// Ranges that only cross stay as they are: nobody means that, and the checker reports it.
func (r *reader) splitNested(results []result) []result {
	crossings := 0
	for i := 1; i < len(results); i++ {
		if results[i].Low <= results[i-1].High && results[i].High > results[i-1].High {
			crossings++
		}
	}
	if crossings > 2 { // so this is several tables in one
		return results
	}
	var rows, open []result
	var from int64
	warned := false
	emit := func(to int64) {
		if row := together(open, model.Range{Low: from, High: to}); from <= to && r.budget.Spend(len(open), len(row.cell.Plain), row.at) {
			rows, from = append(rows, row), to+1
		}
	}
	closeWhile := func(ended func(result) bool) {
		for ; len(open) > 0 && ended(open[len(open)-1]) && !r.budget.Overdrawn(); open = open[:len(open)-1] {
			emit(open[len(open)-1].High)
		}
	}
	for _, res := range results {
		if res.Low > res.High || r.budget.Overdrawn() {
			rows = append(rows, res)
			continue
		}
		closeWhile(func(outer result) bool { return outer.High < res.High })
		if len(open) > 0 {
			emit(res.Low - 1)
		}
		if len(open) > 0 && !warned {
			outer := open[len(open)-1]
			warned = true
			r.diags.Warnf(diag.Overlap, res.at, "%s also draws the result for %s, so its row has both", syntax.FormatRange(res.Range), syntax.FormatRange(outer.Range)).
				WithNote(outer.at, "that result is here").WithHint("if only one was meant, change one of the ranges")
		}
		open, from = append(open, res), res.Low
	}
	closeWhile(func(result) bool { return true })
	return rows
}

func resultCell(node *tree.Node) grid.Cell {
	name, description, text := node.Get("name"), node.Get("description"), node.Get("text")
	cell := grid.Cell{At: cmp.Or(text, name, description, node)}
	target, isTable := linkOf(node)
	label := cmp.Or(name.String(), text.String())
	switch {
	case target != "":
		var link grid.Builder
		link.Link(grid.Link{Target: target, Certain: isTable}, cmp.Or(label, target))
		cell.Text = link.Text()
	case name.String() != "":
		cell.Text = grid.FromPlain(label)
	case description.String() == "":
		cell.Text = foundryHTML(label, enrich)
	}
	if described := foundryHTML(description.String(), enrich); described.Plain != cell.Plain {
		cell.Text = grid.Join(": ", cell.Text, described)
	}
	return cell
}

// linkOf returns the id of the document that a result draws, and whether that is known to be a table.
func linkOf(node *tree.Node) (id string, isTable bool) {
	if kind := node.Get("type").String(); kind == "0" || kind == "text" || kind == "" {
		return "", false
	}
	uuid := node.Get("documentUuid").String()
	collection := cmp.Or(uuid, node.Get("documentCollection").String(), node.Get("collection").String())
	id = cmp.Or(lastID(uuid), node.Get("documentId").String(), node.Get("resultId").String())
	return id, strings.Contains(collection, "RollTable")
}

func lastID(uuid string) string { return uuid[strings.LastIndex(uuid, ".")+1:] }
