package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/load"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// asTyped returns an item that is faulty as it was typed, with its house rules if it got as far as those.
// It gives head the item's title and text.
func asTyped(item *decl.Item, typed load.Typed, head *model.Item) *model.Faulty {
	faulty, body := &model.Faulty{}, typed.Body
	if body != nil && typed.IsDamaged() {
		body, faulty.Lines = readLines(typed)
	}
	head.Title = cmp.Or(item.Title.String(), body.Get("title").String(), head.Title)
	head.Text = model.Prose{Source: cmp.Or(item.Text, body.Get("text")).String(), Origin: item.Key}
	switch {
	case item.Table != nil && !item.Broken, item.Table != nil && item.Change == model.Patched:
		typedTable(faulty, item.Table)
	case item.Procedure != nil:
		faulty.Steps = typedSteps(item.Procedure.Steps)
	case item.Values != nil:
		faulty.Steps = []string{strings.Join(slice.Map(item.Values, func(value decl.Value) string { return value.Label.String() }), " · ")}
	case item.Check != nil:
		faulty.Lines = []string{item.Check.Assert.String()}
	default:
		typedBody(faulty, body)
	}
	return faulty
}

// readLines reads an item with a syntax error one line at a time. A line that still cannot be read stays among the rows, if it looks like one.
func readLines(typed load.Typed) (body *tree.Node, unread []string) {
	body, rows := tree.NewTable(typed.Key), tree.NewArray(nil, typed.Key)
	lines, values := typed.Lines()
	for i, line := range lines {
		switch value := values[i]; {
		case value.Get("rows") != nil:
			rows.Items = append(rows.Items, value.Get("rows").Items...)
		case value != nil:
			body.Fields = append(body.Fields, value.Fields...)
		case strings.Trim(line, "[], ") == "", strings.HasSuffix(line, "[") && strings.Contains(line, "="):
		case line[0] == '[' && typed.Body.Get("steps") == nil:
			cells := slice.Map(strings.Split(strings.Trim(line, "[], "), ","), func(cell string) *tree.Node { return tree.NewString(strings.Trim(cell, `"' `), typed.Key) })
			rows.Items = append(rows.Items, tree.NewArray(cells, typed.Key))
		default:
			unread = append(unread, line)
		}
	}
	if len(rows.Items) > 0 {
		body.Add("rows", rows)
	}
	body.Fields = append(body.Fields, typed.Body.Fields...)
	return body, unread
}

// words spells a cell or a name, whatever its shape.
func words(node *tree.Node) string {
	switch {
	case node == nil:
		return ""
	case node.Kind == tree.Array:
		return strings.Join(slice.Map(node.Items, words), ", ")
	case node.Kind == tree.Table:
		return words(cmp.Or(node.Get("name"), node.Get("text"), node.Get("roll")))
	}
	return cmp.Or(node.Text, node.String())
}

func typedTable(faulty *model.Faulty, t *decl.Table) {
	faulty.Die = t.Key.Roll.String()
	first := 0
	if t.IsPlain {
		first = 1
	} else {
		faulty.Heads = slice.Map(t.Down(), func(axis *decl.Axis) string { return cmp.Or(axis.Label, axis.Roll).String() })
	}
	for _, column := range t.Columns {
		if column.Formula == nil {
			faulty.Heads = append(faulty.Heads, column.Label.String())
		} else {
			faulty.Lines = append(faulty.Lines, column.Label.String()+" = "+column.Formula.String())
		}
	}
	if t.Cell.Formula != nil {
		faulty.Lines = append(faulty.Lines, t.Cell.Formula.String())
	}
	headings := t.Headings
	addHeadings := func(before int) {
		for ; len(headings) > 0 && headings[0].Before <= before; headings = headings[1:] {
			faulty.Rows = append(faulty.Rows, model.TypedRow{Heading: headings[0].Heading.String()})
		}
	}
	for i, row := range t.Rows {
		addHeadings(i)
		cells := slices.Concat(row.Outer, row.Cells[min(first, len(row.Cells)):])
		faulty.Rows = append(faulty.Rows, model.TypedRow{Heading: row.Heading.String(), Cells: slice.Map(cells, words)})
	}
	addHeadings(len(t.Rows))
	for _, note := range t.Notes {
		faulty.Steps = append(faulty.Steps, note.Text.String())
	}
}

func typedSteps(steps []decl.Step) (sentences []string) {
	worded := slices.ContainsFunc(steps, func(step decl.Step) bool { return step.Text != nil })
	for _, step := range steps {
		if step.Text != nil {
			sentences = append(sentences, step.Text.String())
		} else if !worded {
			sentences = append(sentences, step.ID.String()+": `"+cmp.Or(step.Value, step.Until, step.Times).String()+"`")
		}
		sentences = append(sentences, typedSteps(step.Repeat)...)
	}
	return sentences
}

// typedBody takes what it can from an item whose keys have the wrong shape.
func typedBody(faulty *model.Faulty, body *tree.Node) {
	list := func(key string) []*tree.Node {
		if node := body.Get(key); node != nil && node.Kind != tree.Array {
			return []*tree.Node{node}
		} else if node != nil {
			return node.Items
		}
		return nil
	}
	faulty.Die = words(body.Get("roll"))
	faulty.Heads = slice.Map(slices.Concat(list("key"), list("roll"), list("columns")), words)
	for _, row := range slices.Concat(list("rows"), list("entries"), list("values"), list("steps")) {
		typed := model.TypedRow{Heading: row.Get("heading").String(), Cells: slice.Map(row.Items, words)}
		if row.IsScalar() {
			typed.Cells = []string{words(row)}
		}
		for _, field := range row.Fields {
			typed.Cells = append(typed.Cells, words(field.Value))
		}
		faulty.Rows = append(faulty.Rows, typed)
	}
	for _, note := range list("notes") {
		if note.IsScalar() {
			faulty.Steps = append(faulty.Steps, words(note))
		}
		for _, marked := range note.Fields {
			faulty.Steps = append(faulty.Steps, "[^"+marked.Key.Text+"] "+words(marked.Value))
		}
	}
}
