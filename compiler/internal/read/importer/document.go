package importer

import (
	"cmp"
	"fmt"
	"path"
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
	comments toml.Comments
	targets  map[string]string // the ids of the tables that links can roll on, by anchor
}

func write(tables []*infer.Table, diags *diag.List) (*tree.Node, toml.Comments) {
	w := writer{diags: diags, comments: toml.Comments{}, targets: map[string]string{}}
	names := nameTables(tables)
	for i, t := range tables {
		for _, anchor := range t.Anchors {
			if w.targets[anchor] == "" && (t.Key.Kind == model.Rolled || t.Key.Kind == 0) {
				w.targets[anchor] = names[i].id
			}
		}
	}
	at := tables[0].At
	items := tree.NewTable(at)
	for i, t := range tables {
		items.Add(names[i].id, w.table(t, names[i]))
	}
	book := tree.NewTable(at).Add("format", tree.NewInt(1, at))
	return tree.NewTable(at).Add("rulebook", book).Add("table", items), w.comments
}

func (w *writer) table(t *infer.Table, name naming) *tree.Node {
	node := tree.NewTable(t.At)
	w.comments[node] = append([]string{provenance(t.At)}, t.Remarks...)
	if name.title != "" && name.title != ident.Title(name.id) {
		node.Add("title", tree.NewString(name.title, t.At))
	}
	addNotes(node, t)
	if t.Key.Kind == 0 {
		return node.Add("entries", w.entries(t))
	}
	columnIDs := idSet{"key": 1}
	addKey(node, t, columnIDs)
	rows := make([]*tree.Node, len(t.Rows))
	rowIDs := idSet{}
	for i, row := range t.Rows {
		key := rangeNode(row.Key)
		if t.Key.Kind == model.Named {
			key = nameNode(row.Key, rowIDs, fmt.Sprint("row_", i+1))
		}
		rows[i] = tree.NewArray(append(make([]*tree.Node, 0, 1+len(t.Columns)), key), row.Key.At)
		if row.Remark != "" {
			w.comments[rows[i]] = []string{row.Remark}
		}
	}
	if t.Across != nil {
		w.addMatrix(node, t, rows)
	} else {
		w.addColumns(node, t, rows, columnIDs)
	}
	return node.Add("rows", tree.NewArray(rows, t.At))
}

// provenance names no folder, so that the same files give the same TOML wherever they are.
func provenance(at diag.Origin) string {
	file := path.Base(strings.ReplaceAll(diag.SpanOf(at).File.Name, `\`, "/"))
	return "From " + file + ", " + grid.Where(at) + "."
}

var (
	blockStart  = grid.Pattern(`(?m)^(?:([*+#>-])|(\d+)([.)]))( |$)`)
	assumedNote = grid.Pattern(`^(?:\\?\* )?\*Assumed:\* `)
)

// addNotes writes each note as a paragraph, with a leading * kept from starting a list.
func addNotes(node *tree.Node, t *infer.Table) {
	var paragraphs []string
	assumed := tree.NewArray(nil, t.At)
	for _, note := range t.Notes {
		if lead := assumedNote().FindString(note.Markdown); lead != "" {
			assumed.Items = append(assumed.Items, tree.NewString(note.Markdown[len(lead):], t.At))
		} else {
			paragraphs = append(paragraphs, blockStart().ReplaceAllString(note.Markdown, `$2\$1$3$4`))
		}
	}
	if paragraphs != nil {
		node.Add("text", tree.NewString(strings.Join(paragraphs, "\n\n"), t.At))
	}
	if assumed.Items != nil {
		node.Add("assumed", assumed)
	}
}

func addKey(node *tree.Node, t *infer.Table, columnIDs idSet) {
	text := func(text string) *tree.Node { return tree.NewString(text, t.At) }
	if t.Key.Kind == model.Rolled {
		node.Add("roll", text(t.Key.Dice))
		if t.Key.Modifier != (model.Range{}) {
			node.Add("modifier", tree.NewTable(t.At).Add("min", tree.NewInt(t.Key.Modifier.Low, t.At)).Add("max", tree.NewInt(t.Key.Modifier.High, t.At)))
		}
		return
	}
	label := cmp.Or(t.Key.Name, "Number")
	if t.Key.Kind == model.Named {
		label = cmp.Or(t.Key.Name, "Name")
	}
	key := nameNode(grid.Cell{Text: grid.Text{Plain: label}, At: t.At}, columnIDs, "number")
	if t.Key.Kind != model.Named {
		key = inFull(key).Add("type", text("int"))
	}
	if t.Key.Kind == model.Thresholds {
		key.Add("thresholds", tree.NewBool(true, t.At))
	}
	if t.Key.Unit != "" {
		key.Add("unit", text(t.Key.Unit))
	}
	node.Add("key", key)
}

// nameNode writes a name, with an id of its own if its natural one is empty or taken.
func nameNode(cell grid.Cell, taken idSet, otherwise string) *tree.Node {
	name := tree.NewString(cmp.Or(cell.Plain, "—"), cell.At)
	if id := taken.claimName(cell.Plain, otherwise); id != "" {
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

func (w *writer) entries(t *infer.Table) *tree.Node {
	entries := tree.NewArray(nil, t.At)
	for _, row := range t.Rows {
		entries.Items = append(entries.Items, w.text(row.Key))
	}
	return entries
}

// text writes a cell, with each link as a roll on its table if that is among those imported.
func (w *writer) text(cell grid.Cell) *tree.Node {
	if cell.Links == nil {
		return tree.NewString(cell.Markdown, cell.At)
	}
	var text strings.Builder
	at := 0
	for _, link := range cell.Links {
		id := w.targets[link.Target]
		if id == "" {
			if link.Certain {
				w.diags.Warnf(diag.ImportGuess, cell.At, "%s links to a table that is not among those read, so it is kept as text", diag.Quote(cell.Plain)).
					WithHint("import that table's file together with this one")
			}
			continue
		}
		if link.Count != "" {
			id = link.Count + " of " + id
		}
		if link.Distinct {
			id += " distinct"
		}
		text.WriteString(cell.Markdown[at:link.From] + "{" + id + "}")
		at = link.To
	}
	return tree.NewString(text.String()+cell.Markdown[at:], cell.At)
}
