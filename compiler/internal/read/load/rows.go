package load

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// rowReader reads the rows of a table whose keys and columns are known, however each is written.
type rowReader struct {
	table   *decl.Table
	diags   *diag.List
	columns *ident.Set   // made for the first row that is written by name
	above   []*tree.Node // the keys of the row above
}

func readRows(t *decl.Table, rows *tree.Node, diags *diag.List) {
	if rows == nil {
		return
	}
	if t.IsPlain && !t.HasColumns {
		t.Columns = unnamedColumns(rows)
	}
	reader := rowReader{table: t, diags: diags}
	t.Rows = slice.Map(rows.Items, reader.row)
}

// unnamedColumns returns as many as most rows have cells.
func unnamedColumns(rows *tree.Node) []decl.Column {
	counts, width := map[int]int{}, 0
	for _, row := range rows.Items {
		if row.Kind != tree.Array || boldHeading(row) != nil {
			continue
		}
		counts[len(row.Items)]++
		if counts[len(row.Items)] > counts[width] {
			width = len(row.Items)
		}
	}
	columns := make([]decl.Column, max(width, 1))
	for i := range columns {
		at := diag.Outside(rows)
		columns[i].Name = decl.Name{At: rows, Label: tree.NewString("", at), ID: tree.NewString("column_"+strconv.Itoa(i+1), at)}
	}
	return columns
}

func (r *rowReader) row(node *tree.Node) decl.Row {
	t, cells := r.table, node.Items
	if heading := r.heading(node); heading != nil {
		return decl.Row{At: node, Heading: heading}
	}
	if node.Kind == tree.Table {
		cells = r.byName(node)
	}
	row := decl.Row{At: node, Cells: cells}
	switch {
	case t.IsPlain && len(cells) > 0:
		row.Cells = append(cells[:1:1], cells...)
	case t.Outer != nil:
		cells = r.repeatKeys(cells)
		row.Outer, row.Cells = cells[:len(t.Outer):len(t.Outer)], cells[len(t.Outer):]
	}
	return row
}

// heading returns the words of a row that is the heading of a section, or nil.
func (r *rowReader) heading(row *tree.Node) *tree.Node {
	if row.Kind == tree.Array {
		heading := boldHeading(row)
		if heading == nil || r.loneCellIsRow() {
			return nil
		}
		return heading
	}
	heading := row.Get("heading")
	if heading == nil || len(row.Fields) > 1 {
		return nil
	}
	if !heading.IsScalar() || strings.TrimSpace(heading.String()) == "" {
		r.diags.Errorf(diag.Type, heading, "a heading takes words in quotes").WithHint(`write it like { heading = "Weapons" }`)
	}
	return heading
}

func boldHeading(row *tree.Node) *tree.Node {
	if len(row.Items) != 1 || row.Items[0].Kind != tree.String {
		return nil
	}
	text := strings.TrimSpace(row.Items[0].Text)
	for _, marks := range []string{"**", "__"} {
		inside, opens := strings.CutPrefix(text, marks)
		inside, after, closes := strings.Cut(inside, marks)
		if opens && closes && inside != "" && (after == "" || strings.HasPrefix(after, "[^")) {
			return tree.NewString(inside+after, diag.Outside(row.Items[0]))
		}
	}
	return nil
}

// loneCellIsRow reports whether one cell of words makes a whole row.
func (r *rowReader) loneCellIsRow() bool {
	t, columns := r.table, r.table.Columns
	mayBeLeftOut := func(column decl.Column) bool {
		return column.Optional || column.Default != nil || column.Formula != nil
	}
	switch {
	case t.IsPlain:
		columns = columns[min(1, len(columns)):]
	case t.Outer != nil || t.Key.Roll != nil || t.Key.Thresholds || t.Key.Min != nil || t.Key.Max != nil || ident.Of(t.Key.Type.String()) == "int":
		return false
	case t.Across != nil && (mayBeLeftOut(t.Cell) || columns == nil):
		return mayBeLeftOut(t.Cell)
	}
	return !slices.ContainsFunc(columns, func(column decl.Column) bool { return !mayBeLeftOut(column) })
}

// repeatKeys returns a copy of a row's cells, in which a key that is "" or left out is the one above it.
func (r *rowReader) repeatKeys(written []*tree.Node) []*tree.Node {
	keys := len(r.table.Outer) + 1
	cells := make([]*tree.Node, max(len(written), keys))
	copy(cells, written)
	for i, key := range cells[:min(keys, len(written))] {
		switch {
		case key != nil && (key.Kind != tree.String || strings.TrimSpace(key.Text) != ""):
		case r.above != nil && r.above[i] != nil:
			repeated := tree.New(r.above[i].Kind, cmp.Or(key, r.above[i]))
			repeated.Text, repeated.Int = r.above[i].Text, r.above[i].Int
			cells[i] = repeated
		case key != nil:
			r.diags.Errorf(diag.MissingKey, key, "an empty key repeats the one above it, and there is none above").WithHint("write the key out in this row")
		}
	}
	r.above = cells[:keys]
	return cells
}

// byName returns the keys and cells of a row such as { key = "Wight", hp = 13 }, in their order, with nil for those left out.
func (r *rowReader) byName(row *tree.Node) []*tree.Node {
	t, keys := r.table, r.table.Down()
	if t.IsPlain {
		keys = nil
	}
	if r.columns == nil {
		r.columns = decl.ColumnSet(slice.Map(t.Columns, func(column decl.Column) decl.Column {
			column.Label, column.Group = t.Unmark(column.Label), t.Unmark(column.Group)
			return column
		}))
	}
	given := make([]*tree.Node, len(keys)+len(t.Columns))
	for _, field := range row.Fields {
		at, values := r.positionOf(field, keys, given)
		for i, value := range values {
			if given[at+i] != nil {
				r.diags.Errorf(diag.Duplicate, field.Key, "this row gives that cell twice").WithNote(given[at+i], "is the first").WithHint("take one out")
			}
			given[at+i] = value
		}
	}
	if len(keys) > 0 && given[len(keys)-1] == nil {
		r.diags.Errorf(diag.MissingKey, row, "this row does not say what its key is").WithHint("add key = and what its first cell would be")
	}
	cells := given[:len(keys)]
	for i, column := range t.Columns {
		if column.Formula == nil {
			cells = append(cells, given[len(keys)+i])
		}
	}
	return cells
}

// positionOf returns the cells that a field of a row gives, and where the first stands among the keys and the columns.
func (r *rowReader) positionOf(field tree.Field, keys []*decl.Axis, given []*tree.Node) (at int, values []*tree.Node) {
	name, one := field.Key.Text, []*tree.Node{field.Value}
	id := ident.Of(name)
	column, isColumn := r.columns.Find(name)
	key := slices.IndexFunc(keys, func(axis *decl.Axis) bool {
		return id != "" && (id == axis.Ident() || id == ident.Of(r.table.Unmark(axis.Label).String()) || id == "roll" && axis.Roll != nil)
	})
	switch {
	case isColumn && r.table.Columns[column].Formula != nil:
		r.diags.Errorf(diag.UnknownKey, field.Key, "column %s is worked out by a formula", field.Key.Describe()).WithHint("take this cell out")
	case isColumn:
		return len(keys) + column, one
	case id == "key" && len(keys) > 0 && (len(keys) == 1 || field.Value.Kind != tree.Array):
		return len(keys) - 1, one
	case id == "key" && len(keys) > 0 && len(field.Value.Items) == len(keys):
		return 0, field.Value.Items
	case id == "key" && len(keys) > 0:
		r.diags.Errorf(diag.RowWidth, field.Value, "this table has %s, and this gives %d", diag.Count(len(keys), "key"), len(field.Value.Items)).
			WithHint("give one for each of %s", diag.Join(slice.Map(keys, func(axis *decl.Axis) string { return cmp.Or(axis.Label, axis.Roll).String() }), "and"))
		given[len(keys)-1] = field.Value
	case key >= 0:
		return key, one
	case id == "heading":
		r.diags.Errorf(diag.UnknownKey, field.Key, "a heading is a row of its own").WithHint("put { heading = %s } on the line above", field.Value.Describe())
	default:
		d := r.diags.Errorf(diag.UnknownKey, field.Key, "this table has no column %s", field.Key.Describe())
		r.diags.Suggest(d, name, "a row can have", func() []string { return append([]string{"key"}, r.columns.IDs...) })
	}
	return 0, nil
}

// findNumberKeys makes a number key of each that is only a name, if all its cells are ranges.
// A range with a slip in it counts as one, so that the slip is reported.
func findNumberKeys(t *decl.Table) {
	for level, axis := range t.Down() {
		if axis.Type != nil || axis.Roll != nil || axis.Thresholds || axis.At == nil {
			continue
		}
		some := false
		numbers := !slices.ContainsFunc(t.Rows, func(row decl.Row) bool {
			key := row.KeyAt(level)
			isAny := key != nil && level > 0 && syntax.MeansAny(key.EnglishRanges())
			some = some || !isAny
			return key != nil && key.Kind != tree.Int && !isAny && !syntax.IsMeantAsRanges(key.EnglishRanges())
		})
		if numbers && some {
			axis.Type = tree.NewString("int", diag.Outside(axis.At))
		}
	}
}

// dropThousands takes the commas out of keys such as "6,001-14,000". One such key could be a list of numbers,
// but not several in a table that is not rolled.
func dropThousands(t *decl.Table) {
	drop := func(axis *decl.Axis, keys []**tree.Node) {
		if axis.Roll != nil || axis.Thresholds || ident.Of(axis.Type.String()) != "int" {
			return
		}
		axis.Grouped = axis.Grouped || slices.ContainsFunc(keys, func(key **tree.Node) bool { return tree.LanguageOf(*key).HasThousands((*key).String()) })
		keys = slices.DeleteFunc(keys, func(key **tree.Node) bool { return *key == nil || !syntax.HasThousands((*key).Text) })
		axis.Grouped = axis.Grouped || len(keys) > 1
		for i := 0; axis.Grouped && i < len(keys); i++ {
			bare := withoutThousands(*keys[i])
			if marks := t.Marks[*keys[i]]; marks != nil {
				t.Marks[bare] = marks
			}
			*keys[i] = bare
		}
	}
	for level, axis := range t.Down() {
		var keys []**tree.Node
		for i := range t.Rows {
			row := &t.Rows[i]
			switch key := row.KeyAt(level); {
			case key == nil || axis.Roll != nil || !strings.ContainsAny(key.Text, ",. \u00a0\u202f"):
			case level < len(row.Outer):
				row.Outer = slices.Clone(row.Outer)
				keys = append(keys, &row.Outer[level])
			default:
				row.Cells = slices.Clone(row.Cells) // the tree owns them
				keys = append(keys, &row.Cells[0])
			}
		}
		drop(axis, keys)
	}
	if t.Across != nil {
		var keys []**tree.Node
		for i := range t.Columns {
			keys = append(keys, &t.Columns[i].Label)
		}
		drop(t.Across, keys)
	}
}

func withoutThousands(key *tree.Node) *tree.Node {
	if !syntax.HasThousands(key.Text) {
		return key
	}
	return tree.NewString(syntax.WithoutThousands(key.Text), diag.Outside(key))
}

func readNotes(notes *tree.Node, diags *diag.List) (footnotes []decl.Footnote) {
	if notes != nil && notes.Kind == tree.Table {
		footnotes = slice.Map(notes.Fields, func(field tree.Field) decl.Footnote { return decl.Footnote{Name: field.Key, Text: field.Value} })
	} else if notes != nil {
		footnotes = slice.Map(listOf(notes), func(text *tree.Node) decl.Footnote { return decl.Footnote{Text: text} })
	}
	for _, footnote := range footnotes {
		if footnote.Text.Kind != tree.String {
			diags.Errorf(diag.Type, footnote.Text, "a note takes words in quotes, and this is %s", footnote.Text.Describe()).
				WithHint(`write it like notes = { a = "Only by day." }`)
		}
	}
	return footnotes
}
