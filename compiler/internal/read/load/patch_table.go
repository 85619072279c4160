package load

import (
	"cmp"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// tablePatcher applies a patch to a table.
type tablePatcher struct {
	*patcher
	table     *decl.Table
	formerKey decl.Axis // the key as it was, whose dice tell what a row's 0 meant
	columns   *members[column]
}

func (p *patcher) table() {
	t := &tablePatcher{patcher: p, table: p.item.Table}
	t.rememberCells()
	entries := t.entriesToPatch()
	if entries == nil {
		t.table.Number()
	}
	t.formerKey = t.table.Key
	t.setDice()
	t.setCells()
	t.setNotes()
	t.columns = &members[column]{patcher: p, what: "column", name: func(c column) decl.Name { return c.Name }}
	if across := t.table.Across; across != nil && across.Grouped {
		t.columns.canonical = spellRanges
	}
	t.columns.with(columnsOf(t.table), decl.ColumnSet(t.table.Columns).IDs)
	defer t.table.UnmarkAll()
	t.columns.remove(p.listed("remove_columns"))
	removals := p.removals()
	t.addColumns(p.listed("add_columns"))
	columnChanges := p.entries("change_columns")
	if entries != nil {
		t.changeColumns(columnChanges)
		t.table.Entries = t.patchEntries(entries, removals)
		t.table.Columns = slice.Map(t.columns.result(), func(c column) decl.Column { return c.Column })
		return
	}
	rows := t.newLevel(t.readRows(), 0)
	edits := rowEdits{removals: slice.Map(removals, listOf), additions: t.additions()}
	for _, change := range p.entries("change") {
		if t.isForColumn(change, rows, edits.additions) {
			columnChanges = append(columnChanges, change)
		} else {
			edits.changes = append(edits.changes, change)
		}
	}
	t.changeColumns(columnChanges)
	if across := t.table.Across; across != nil && across.Thresholds {
		t.sortColumns()
	}
	columns := t.columns.result()
	if !t.table.HasRows {
		t.refuseRows(edits)
		edits = rowEdits{}
	}
	g := newGrid(t, columns)
	t.table.Rows = g.write(rows.patch(g, edits))
	t.table.Columns = slice.Map(columns, func(c column) decl.Column { return c.Column })
	dropThousands(t.table)
}

// rememberCells keeps the values of an enum that a column declares in their order, whatever becomes of the rows.
func (t *tablePatcher) rememberCells() {
	table := t.table
	for i, c := range columnsOf(table) {
		if table.Across != nil || !c.DeclaresEnum() || c.from == noCell {
			continue
		}
		cells := &table.Columns[i].Unpatched
		*cells = append(*cells, slice.Map(table.Entries, func(entry decl.Entry) *tree.Node { return entry.Text })...)
		for _, row := range table.Rows {
			*cells = append(*cells, cellAt(row.Cells, c.from))
		}
	}
	for i := 0; table.Across != nil && i < len(table.Rows); i++ {
		table.Cell.Unpatched = append(table.Cell.Unpatched, table.Rows[i].Cells[min(1, len(table.Rows[i].Cells)):]...)
	}
}

func cellAt(cells []*tree.Node, position int) *tree.Node {
	if position < 0 || position >= len(cells) {
		return nil
	}
	return cells[position]
}

// axes returns the keys down the table, and then any key across.
func (t *tablePatcher) axes() []*decl.Axis {
	axes := t.table.Down()
	if t.table.Across != nil {
		axes = append(axes, t.table.Across)
	}
	return axes
}

// setDice gives `roll` and `modifier` to the key that is rolled, or else to the key down.
func (t *tablePatcher) setDice() {
	rolled := func(keyWillDo bool) *decl.Axis {
		if at := slices.IndexFunc(t.axes(), func(axis *decl.Axis) bool { return axis.Roll != nil }); at >= 0 && !keyWillDo {
			return t.axes()[at]
		}
		return &t.table.Key
	}
	if roll := t.body.Get("roll"); t.may(roll) {
		rolled(t.table.Key.Roll != nil || t.table.Outer == nil && hasRanges(t.table.Key)).Roll = roll
	}
	if modifier := t.body.Get("modifier"); t.may(modifier) {
		rolled(t.table.Key.Roll != nil).Modifier = modifier
	}
}

// setCells applies `cell` and `formula`, which describe all the cells of a matrix.
func (t *tablePatcher) setCells() {
	for _, key := range []string{"cell", "formula"} {
		field, cell := t.body.Field(key), &t.table.Cell
		switch {
		case !t.may(field.Value):
		case t.table.Across == nil:
			t.diags.Errorf(diag.BadPatch, field.Key, "only a matrix has a %s of its own, and %s is none", key, t.item.ID).
				WithHint(`say it of one column, as in change_columns = { Move = { type = "int", formula = "2 * ac" } }`)
		case key == "formula":
			cell.Formula = field.Value
		case field.Value.IsScalar():
			cell.Type = field.Value
		default:
			changed := readColumn(overlay(cell.At, field.Value))
			changed.Label, changed.Type = cmp.Or(field.Value.Get("name"), cell.Label), cmp.Or(field.Value.Get("type"), cell.Type)
			changed.Formula, changed.Unpatched = cell.Formula, cell.Unpatched
			*cell = changed
		}
	}
}

// setNotes sets footnotes by name, where "" takes one out. A list takes the place of the notes that have no names.
func (t *tablePatcher) setNotes() {
	notes, written := &t.table.Notes, t.body.Get("notes")
	if !t.may(written) {
		return
	}
	if written.Kind != tree.Table {
		*notes = slices.DeleteFunc(*notes, func(note decl.Footnote) bool { return note.Name == nil })
	}
	for _, note := range readNotes(written, t.diags) {
		isIt := func(name *tree.Node) bool { return name != nil && name.String() == note.Name.String() }
		switch at := slices.IndexFunc(*notes, func(old decl.Footnote) bool { return isIt(old.Name) }); {
		case note.Text.String() != "" && at >= 0:
			(*notes)[at].Text = note.Text
		case note.Text.String() != "":
			*notes = append(*notes, note)
		case at >= 0:
			*notes = slices.Delete(*notes, at, at+1)
			for cell, marks := range t.table.Marks {
				t.table.Marks[cell] = slices.DeleteFunc(marks, isIt)
			}
		default:
			t.diags.Errorf(diag.UnknownName, note.Text, "%s has no such note to take out", t.item.ID).WithHint("take this out, or give it a text")
		}
	}
}

// isForColumn reports whether an entry of `change` names no row but a column, and so belongs in change_columns.
func (t *tablePatcher) isForColumn(change tree.Field, rows *level, additions []tree.Field) bool {
	if change.Value.Kind != tree.Table || !t.columns.has(change.Key) || rows.has(change.Key) {
		return false
	}
	_, notARange := decl.KeyRanges(change.Key)
	id := decl.NameOf(change.Key).Ident()
	return (notARange != nil || !rows.ranged) &&
		!slices.ContainsFunc(change.Value.Fields, func(field tree.Field) bool { return specAt("patch", "add_columns").fields[field.Key.Text] == nil }) &&
		!slices.ContainsFunc(additions, func(added tree.Field) bool { return decl.NameOf(added.Key).Ident() == id })
}

func (t *tablePatcher) refuseRows(edits rowEdits) {
	keys := slice.Map(edits.removals, func(path []*tree.Node) *tree.Node { return path[0] })
	for _, field := range slices.Concat(edits.additions, edits.changes) {
		keys = append(keys, field.Key)
	}
	for _, key := range keys {
		t.diags.Errorf(diag.BadPatch, key, "the rows of %s are worked out by a formula", t.item.ID).
			WithHint("patch what the formula reads, and this table follows; or redefine it with replace = true")
	}
}

// additions reads `add`, which is { KEY = CELLS } or a list of whole rows, as the first of these.
func (t *tablePatcher) additions() (additions []tree.Field) {
	if add := t.body.Get("add"); add == nil || add.Kind == tree.Table {
		return t.entries("add")
	}
	var above []*tree.Node
	for _, written := range t.listed("add") {
		keys, cells := t.splitRow(written)
		if keys == nil {
			t.diags.Errorf(diag.BadPatch, written, "a new row needs its key and its cells").WithHint(`write add = { "KEY" = { column = cell } }`)
			return additions
		}
		for i := range min(len(keys), len(above)) - 1 {
			if keys[i].String() == "" && keys[i].IsScalar() {
				keys[i] = above[i]
			}
		}
		field := tree.Field{Key: keys[len(keys)-1], Value: cells}
		for _, key := range slices.Backward(keys[:len(keys)-1]) {
			group := tree.NewTable(written)
			group.Fields = []tree.Field{field}
			field = tree.Field{Key: key, Value: group}
		}
		additions, above = append(additions, field), keys
	}
	return additions
}

// splitRow returns the keys and the cells of a row that is written as in `rows`, or no keys if it lacks any.
func (t *tablePatcher) splitRow(written *tree.Node) (keys []*tree.Node, cells *tree.Node) {
	count := len(t.table.Outer) + 1
	switch heading := written.Get("heading"); {
	case len(written.Items) >= count:
		return slices.Clone(written.Items[:count]), tree.NewArray(written.Items[count:], written)
	case heading != nil && !t.columns.has(written.Field("heading").Key):
		return []*tree.Node{heading}, written
	case len(listOf(written.Get("key"))) == count:
		return listOf(written.Get("key")), without(written, "key")
	}
	// The keys may stand under their own names, as the first cell of a plain table does.
	names := slice.Map(t.axes()[:count], func(axis *decl.Axis) string { return axis.Ident() })
	if t.table.IsPlain && len(t.table.Columns) > 0 {
		names[0] = t.table.Columns[0].Ident()
	}
	cells = written
	for _, name := range names {
		at := slices.IndexFunc(cells.Fields, func(field tree.Field) bool { return decl.NameOf(field.Key).Ident() == name })
		if at < 0 {
			return nil, nil
		}
		keys = append(keys, cells.Fields[at].Value)
		cells = without(cells, cells.Fields[at].Key.Text)
	}
	return keys, cells
}
