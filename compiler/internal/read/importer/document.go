package importer

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/importer/infer"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// writer makes the document.
type writer struct {
	diags    *diag.List
	root     *tree.Node
	comments toml.Comments
	ids      idSet
	names    []naming
	tables   []*infer.Table
	targets  map[string]int // by anchor, the tables that links can roll on, counted from 1
	nameless bool           // the table in hand has been warned of for such a link
}

func newWriter(tables []*infer.Table, at diag.Origin, diags *diag.List) *writer {
	w := &writer{diags: diags, comments: toml.Comments{}, ids: idSet{}, tables: tables, targets: map[string]int{}}
	w.names = nameTables(tables, w.ids)
	for i, t := range slices.Backward(tables) {
		for _, anchor := range t.Anchors {
			if t.Key.Kind == model.Rolled && t.Across == "" || t.Key.Kind == 0 {
				w.targets[anchor] = i + 1
			}
		}
		at = t.At
	}
	items := tree.NewTable(at)
	for i, t := range tables {
		items.Add(w.names[i].id, w.table(t, w.names[i]))
	}
	w.root = tree.NewTable(at).Add("rulebook", tree.NewTable(at).Add("format", tree.NewInt(1, at))).Add("table", items)
	return w
}

func (w *writer) table(t *infer.Table, name naming) *tree.Node {
	node := tree.NewTable(t.At)
	// The comment names no folder, so that the same files give the same TOML wherever they are.
	file := path.Base(strings.ReplaceAll(diag.SpanOf(t.At).File.Name, `\`, "/"))
	w.comments[node] = append([]string{"From " + file + ", " + grid.Where(t.At) + "."}, t.Remarks...)
	if title := cmp.Or(t.Shown, name.title); title != "" && title != ident.Title(name.id) {
		node.Add("title", tree.NewString(title, t.At))
	}
	w.nameless = false
	pointAtNotes(t).addTo(node, t)
	rows, rowIDs := make([]*tree.Node, len(t.Rows)), idSet{}
	for i, row := range t.Rows {
		rows[i] = tree.NewArray(make([]*tree.Node, 0, 1+len(t.Columns)), row.Key.At)
		switch {
		case row.Heading:
			rows[i] = tree.NewTable(row.Key.At).Add("heading", tree.NewString(grid.FromPlain(row.Key.Plain).Markdown, row.Key.At))
		case t.Key.Kind == 0:
			rows[i] = w.text(row.Key)
		case t.Inner != 0 && (row.Key.Copied && i > 0 && !t.Rows[i-1].Heading || row.Key.Plain == ""):
			rows[i].Items = append(rows[i].Items, tree.NewString("", row.Key.At))
		case t.Inner != 0:
			rows[i].Items = append(rows[i].Items, tree.NewString(row.Key.Plain, row.Key.At))
		case t.Key.Kind == model.Named:
			rows[i].Items = append(rows[i].Items, nameNode(row.Key, rowIDs, fmt.Sprint("row_", i+1)))
		case t.Key.Kind != model.Plain:
			rows[i].Items = append(rows[i].Items, rangeNode(row.Key))
		}
	}
	if t.Key.Kind == 0 {
		if len(t.Columns) > 0 && ident.Of(t.Columns[0].Plain) != name.id {
			node.Add("columns", tree.NewArray([]*tree.Node{nameNode(t.Columns[0], idSet{"key": 1}, "result")}, t.At))
		}
		return node.Add("entries", tree.NewArray(rows, t.At))
	}
	columnIDs := idSet{"key": 1}
	addKey(node, t, columnIDs)
	w.addColumns(node, t, rows, columnIDs)
	return node.Add("rows", tree.NewArray(rows, t.At))
}

func addKey(node *tree.Node, t *infer.Table, ids idSet) {
	switch head := (grid.Cell{Text: grid.Text{Plain: t.Key.Name}, At: t.At}); {
	case t.Key.Kind == model.Rolled:
		node.Add("roll", tree.NewString(t.Key.Dice, t.At))
		if by := t.Key.Modifier; by != (model.Range{}) {
			node.Add("modifier", tree.NewTable(t.At).Add("min", tree.NewInt(by.Low, t.At)).Add("max", tree.NewInt(by.High, t.At)))
		}
	case t.Inner != 0:
		keys := []*tree.Node{keyNode(head, t.Key, ids), keyNode(grid.Cell{Text: t.Columns[0].Text, At: t.At}, infer.Axis{Kind: t.Inner}, ids)}
		node.Add("key", tree.NewArray(keys, t.At))
	case t.Key.Kind != model.Plain:
		node.Add("key", keyNode(head, t.Key, ids))
	}
}

func keyNode(head grid.Cell, axis infer.Axis, ids idSet) *tree.Node {
	if axis.Kind == model.Named {
		return nameNode(head, ids, "name")
	}
	key := inFull(nameNode(head, ids, "number")).Add("type", tree.NewString("int", head.At))
	if axis.Kind == model.Thresholds {
		key.Add("thresholds", tree.NewBool(true, head.At))
	}
	if axis.Unit != "" {
		key.Add("unit", tree.NewString(axis.Unit, head.At))
	}
	return key
}

// nameNode writes a name, with an id of its own if its natural one is empty or taken.
func nameNode(cell grid.Cell, taken idSet, otherwise string) *tree.Node {
	name := tree.NewString(cell.Plain, cell.At)
	own := ident.Of(noteMark().ReplaceAllString(cell.Plain, ""))
	if id := taken.claim(cmp.Or(own, otherwise)); id != own {
		return inFull(name).Add("id", tree.NewString(id, cell.At))
	}
	return name
}

// inFull returns a name in the form that can take more keys.
func inFull(name *tree.Node) *tree.Node {
	if name.Kind == tree.Table {
		return name
	}
	return tree.NewTable(name).Add("name", name)
}

func rangeNode(cell grid.Cell) *tree.Node {
	if n, ok := syntax.ParseInt(cell.Plain); ok && fmt.Sprint(n) == cell.Plain {
		return tree.NewInt(n, cell.At)
	}
	return tree.NewString(cell.Plain, cell.At)
}

// text writes a cell, with each link as a roll on its table if that is among those imported.
func (w *writer) text(cell grid.Cell) *tree.Node {
	text, at := "", 0
	for _, link := range cell.Links {
		target := w.targets[link.Target] - 1
		switch {
		case target >= 0:
			text, at = text+cell.Markdown[at:link.From]+w.reference(link, target), link.To
		case link.Certain:
			w.diags.Warnf(diag.ImportGuess, cell.At, "%s links to a table that is not among those read, so it is kept as text", diag.Quote(cell.Plain)).
				WithHint("import that table's file together with this one")
		case link.Nameless && !w.nameless:
			w.nameless = true
			w.diags.Warnf(diag.ImportGuess, cell.At, "a link with no label prints as its id, as %s does here", link.Target).WithHint("put its name after it, in braces")
		}
	}
	return tree.NewString(text+cell.Markdown[at:], cell.At)
}

func (w *writer) reference(link grid.Link, target int) string {
	id := w.names[target].id
	if slices.IndexFunc(w.tables[target].Columns, func(c grid.Cell) bool { return link.Column != "" && strings.EqualFold(c.Plain, link.Column) }) > 0 {
		id += "." + ident.Of(link.Column)
	}
	if link.Count != "" {
		id = link.Count + " of " + id
	}
	if link.Distinct {
		id += " distinct"
	}
	return "{" + strings.TrimSuffix(id+"|"+link.Words, "|") + "}"
}
