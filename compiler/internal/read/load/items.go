package load

import (
	"cmp"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// readItem makes a new item from a section. It shares no slice that a patch would change with the tree.
func readItem(s section, diags *diag.List) *decl.Item {
	item := &decl.Item{Kind: s.kind, ID: ident.Of(s.key.Text), Key: s.key, Broken: s.broken}
	if item.Broken {
		return item
	}
	body := s.body
	item.Title, item.Text, item.Assumed, item.Allow = body.Get("title"), body.Get("text"), listOf(body.Get("assumed")), listOf(body.Get("allow"))
	item.Image, item.GivesWay = body.Get("image"), s.givesWay()
	switch s.kind {
	case decl.EnumKind:
		item.Values = each(body.Get("values"), decl.ValueOf)
	case decl.TableKind:
		before := diags.Errors()
		item.Table = readTable(body, diags)
		item.Broken = diags.Errors() > before
	case decl.ProcedureKind:
		item.Procedure = &decl.Procedure{
			Inputs: each(body.Get("inputs"), readInput), Steps: each(body.Get("steps"), readStep), Outputs: listOf(body.Get("outputs")),
		}
	case decl.RecordKind:
		item.Procedure = &decl.Procedure{Inputs: each(body.Get("fields"), readInput)}
	case decl.CheckKind:
		item.Check = &decl.Check{For: each(body.Get("for"), readInput), Assert: body.Get("assert")}
	case decl.SheetKind:
		panels := cmp.Or(body.Get("panels"), body.Get("chapters"))
		item.Sheet = &decl.Sheet{
			Page: body, Panels: each(panels, readPanel), InChapters: panels != body.Get("panels"), Items: listOf(body.Get("items")),
			AllItems: panels == nil && body.Get("items") == nil,
		}
	}
	return item
}

// listOf returns a copy of a list's items. A single value is a list of one.
func listOf(node *tree.Node) []*tree.Node {
	switch {
	case node == nil:
		return nil
	case node.Kind == tree.Array:
		return slices.Clone(node.Items)
	}
	return []*tree.Node{node}
}

func each[T any](list *tree.Node, read func(*tree.Node) T) []T {
	if list == nil {
		return nil
	}
	return slice.Map(list.Items, read)
}

// shortOr returns a node that is a single value, or else its field for which that value would stand.
func shortOr(node *tree.Node, key string) *tree.Node {
	if node != nil && node.IsScalar() {
		return node
	}
	return node.Get(key)
}

func readQuantity(node *tree.Node) decl.Quantity {
	return decl.Quantity{
		Name: decl.NameOf(node), Type: node.Get("type"), Min: node.Get("min"), Max: node.Get("max"),
		Unit: node.Get("unit"), Signed: node.Get("signed").IsTrue(),
	}
}

func readInput(node *tree.Node) decl.Input {
	return decl.Input{Quantity: readQuantity(node), Default: node.Get("default"), Many: node.Get("many").IsTrue()}
}

func readStep(node *tree.Node) decl.Step {
	if node.Kind == tree.Table {
		return decl.Step{
			At: node, ID: node.Get("id"), Value: node.Get("value"), Text: node.Get("text"), Type: node.Get("type"),
			Repeat: each(node.Get("repeat"), readStep), Until: node.Get("until"), Times: node.Get("times"),
		}
	}
	step := decl.Step{At: node, ID: node.Items[0], Value: node.Items[1]}
	if len(node.Items) > 2 {
		step.Text = node.Items[2]
	}
	return step
}

func readPanel(node *tree.Node) decl.Panel {
	return decl.Panel{At: node, Title: node.Get("title"), Items: listOf(node.Get("items"))}
}

func readAxis(node *tree.Node) decl.Axis {
	return decl.Axis{Quantity: readQuantity(node), Roll: node.Get("roll"), Modifier: node.Get("modifier"), Thresholds: node.Get("thresholds").IsTrue(), Align: node.Get("align")}
}

func readColumn(node *tree.Node) decl.Column {
	return decl.Column{
		Quantity: readQuantity(node), Default: node.Get("default"), Formula: node.Get("formula"), Group: node.Get("group"), Align: node.Get("align"),
		Optional: node.Get("optional").IsTrue(), Many: node.Get("many").IsTrue(),
	}
}

func readEntry(node *tree.Node, diags *diag.List) decl.Entry {
	entry := decl.Entry{At: node, Text: shortOr(node, "text"), Weight: 1}
	if entry.Text == nil {
		diags.Errorf(diag.MissingKey, node, "this entry has no text").WithHint(`write it like { text = "Sun", weight = 4 }`)
	}
	switch weight := node.Get("weight"); {
	case weight == nil:
	case weight.Kind != tree.Int || weight.Int < 1:
		diags.Errorf(diag.Type, weight, "a weight is a whole number from 1 up").WithHint("to leave the entry out, delete it")
	case weight.Int > model.MaxSides:
		diags.Errorf(diag.Limit, weight, "this weight needs a die of more than 1,000,000 sides").WithHint("make all the weights smaller")
	default:
		entry.Weight = weight.Int
	}
	return entry
}

func readTable(body *tree.Node, diags *diag.List) *decl.Table {
	refuseClashes(body, diags)
	t := &decl.Table{
		Notes:   readNotes(body.Get("notes"), diags),
		Columns: each(body.Get("columns"), readColumn),
		Entries: each(body.Get("entries"), func(entry *tree.Node) decl.Entry { return readEntry(entry, diags) }),
		HasRows: body.Get("rows") != nil, HasColumns: body.Get("columns") != nil, IsList: body.Get("entries") != nil,
	}
	if len(t.Entries) > model.MaxSides {
		diags.Errorf(diag.Limit, body.Field("entries").Key, "these entries need a die of more than 1,000,000 sides").WithHint("split them into several lists")
	}
	if keys := slice.Map(listOf(body.Get("key")), readAxis); len(keys) > 0 {
		t.Key = keys[len(keys)-1]
		t.Outer = append(t.Outer, keys[:len(keys)-1]...)
	}
	t.Key.Roll, t.Key.Modifier = cmp.Or(body.Get("roll"), t.Key.Roll), cmp.Or(body.Get("modifier"), t.Key.Modifier)
	t.Key.At = cmp.Or(t.Key.At, t.Key.Roll, body.Field("entries").Key)
	if across := body.Get("across"); across != nil {
		t.Across = new(readAxis(across))
		cell := body.Get("cell")
		t.Cell = readColumn(cell)
		t.Cell.Name = decl.Name{At: cmp.Or(cell, across), Label: cmp.Or(cell.Get("name"), tree.NewString("Result", across)), ID: cell.Get("id")}
		t.Cell.Type, t.Cell.Formula = shortOr(cell, "type"), body.Get("formula")
	} else if !t.HasColumns && t.Key.At != nil {
		t.Columns = []decl.Column{readColumn(tree.NewString("Result", diag.Outside(t.Key.At)))}
	}
	t.IsPlain = t.Key.At == nil && t.Across == nil && t.HasRows
	readRows(t, body.Get("rows"), diags)
	t.UnmarkAll()
	if key := body.Get("key"); key != nil && key.Kind == tree.Array {
		findNumberKeys(t)
	}
	dropThousands(t)
	return t
}

func refuseClashes(table *tree.Node, diags *diag.List) {
	for _, field := range table.Fields {
		switch key := field.Key.Text; {
		case table.Get("entries") != nil && slices.Contains([]string{"rows", "roll", "key", "across", "modifier"}, key):
			diags.Errorf(diag.UnknownKey, field.Key, "a table with entries has no %s", key).
				WithHint("take it out, since the entries make their own die; or write rows in place of entries")
		case table.Get("across") == nil && (key == "cell" || key == "formula"):
			diags.Errorf(diag.UnknownKey, field.Key, "only a matrix has a %s of its own, and this table has no across", key).
				WithHint(`name what the columns are, as in across = "Terrain"; or say it of one column, as in { name = "Run", formula = "move * 2" }`)
		}
	}
}
