package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// gridCheck is the checking of a table's columns and cells.
type gridCheck struct {
	*checker
	table   *model.Table
	decl    *decl.Table
	written []writtenColumn
	// misshapen rows have too few or too many cells. Their cells are skipped, as they cannot be matched to columns.
	misshapen map[int]bool
}

// columnAt returns the column that describes a position in a decl.Row, and the name that a referee sees above it.
func (g *gridCheck) columnAt(at int) (writtenColumn, string) {
	if across := g.table.Across; across != nil {
		column := g.written[0]
		if at <= len(g.decl.Columns) {
			column.Default = cmp.Or(g.decl.Columns[at-1].Default, column.Default)
			return column, g.decl.Columns[at-1].Label.String()
		}
		return column, cmp.Or(across.Keys[at-1].Value.Plain(across.Type), syntax.FormatRanges(across.Keys[at-1].Ranges))
	}
	for _, column := range g.written[at-1:] {
		if column.to > at {
			return column, column.Label.String()
		}
	}
	return writtenColumn{}, ""
}

func (g *gridCheck) checkWidths() {
	width := g.written[len(g.written)-1].to
	g.misshapen = map[int]bool{}
	if g.listsItsKey(width) {
		first := g.written[0]
		g.errorf(diag.RowWidth, first.At, "every row is one cell short, since columns does not name the first cell of a row").
			WithHint("take %s out of columns", first.Label.Describe())
		for i := range g.decl.Rows {
			g.misshapen[i] = true
		}
		return
	}
	for i, row := range g.decl.Rows {
		var missing []string
		for at := 1; at < width; at++ {
			if at < len(row.Cells) && row.Cells[at] != nil {
				continue
			}
			if column, name := g.columnAt(at); !column.mayBeEmpty() {
				missing = append(missing, diag.Quote(name))
			}
		}
		switch {
		case len(row.Cells) > width:
			g.errorf(diag.RowWidth, cmp.Or(row.Cells[width], row.At), "this row has %s, and the table has room for %d", diag.Count(len(row.Cells), "cell"), width).
				WithHint("%s; take out the extra cell, or add a column for it", g.rowPattern(width))
		case len(row.Cells) == 0:
			g.errorf(diag.RowWidth, row.At, "this row is empty").WithHint("%s", g.rowPattern(width))
		case missing != nil:
			g.errorf(diag.RowWidth, row.At, "this row has no cell for %s", diag.Join(missing, "or")).
				WithHint("%s; fill it in, or give the column a default or optional = true", g.rowPattern(width)).
				WithPatchHint("give the new column a default, or fill in each row with change = { … }")
		default:
			continue
		}
		g.misshapen[i] = true
	}
}

// listsItsKey reports whether the heading of the key was copied from a book as the first of the columns.
func (g *gridCheck) listsItsKey(width int) bool {
	id := g.written[0].Ident()
	isKey := id != "" && (id == g.table.Key.ID || ident.IsDice(id) || slices.Contains([]string{"roll", "die", "dice", "name"}, id))
	return isKey && width > 2 && g.table.Across == nil && !slices.ContainsFunc(g.decl.Rows, func(row decl.Row) bool { return len(row.Cells) != width-1 }) &&
		!g.written[len(g.written)-1].mayBeEmpty()
}

func (g *gridCheck) rowPattern(width int) string {
	names := []string{cmp.Or(g.table.Key.Label, "its key")}
	if g.table.Key.Kind == model.Rolled {
		names[0] = "its roll"
	}
	for at := 1; at < min(width, 20); at++ {
		_, name := g.columnAt(at)
		names = append(names, name)
	}
	return "a row has " + diag.Join(names, "and")
}

func (g *gridCheck) declareColumns() {
	taken := newNames("column")
	wellFormed := g.decl
	if len(g.misshapen) > 0 {
		wellFormed = &decl.Table{}
		for i, row := range g.decl.Rows {
			if !g.misshapen[i] {
				wellFormed.Rows = append(wellFormed.Rows, row)
			}
		}
	}
	for _, w := range g.written {
		name, _ := taken.add(g.checker, w.Name)
		column := &model.Column{
			Name: name, Unit: w.Unit.String(), Signed: w.Signed, Optional: w.Optional && w.Default == nil && w.Formula == nil,
			Formula: w.Formula.String(), House: w.House, Origin: w.At,
		}
		switch {
		case w.DeclaresEnum() && w.Formula != nil:
			g.errorf(diag.Type, w.Type, "a formula has no cells to take an enum's values from").WithHint("declare an [enum.NAME], and put its id here")
		case w.DeclaresEnum():
			column.Type = g.enumType(partEnumID(g.table, w.Name))
			if column.Type.Kind == model.Empty && g.diags.Errors() == 0 {
				g.errorf(diag.Type, w.Type, "this column has no values to make an enum of").WithHint("fill in a cell")
			}
		case w.Type != nil:
			column.Type = g.typeNamed(w.Type)
		case w.Formula == nil:
			column.Type = inferType(w, wellFormed)
		}
		g.table.Columns = append(g.table.Columns, column)
	}
}

// inferType takes the type of most of a column's cells, so that the odd one out is the one reported.
func inferType(column writtenColumn, t *decl.Table) model.Type {
	if column.Signed || column.Min != nil || column.Max != nil {
		return intType
	}
	var counts [tree.Table + 1]int
	var first tree.Kind
	for cell := range column.cells(t) {
		if !isBlank(cell) && cell.IsScalar() {
			counts[cell.Kind]++
			first = cmp.Or(first, cell.Kind)
		}
	}
	if first == 0 && column.Default != nil {
		first = column.Default.Kind
	}
	for _, kind := range []tree.Kind{tree.String, tree.Int, tree.Bool} {
		if counts[kind] > counts[first] {
			first = kind
		}
	}
	switch first {
	case tree.Int, tree.Float:
		return intType
	case tree.Bool:
		return boolType
	}
	return model.Type{Kind: model.Text}
}

func (g *gridCheck) fill() {
	table, width := g.table, len(g.table.Columns)
	if table.Across != nil {
		width = len(table.Across.Keys)
	}
	table.Rows = make([]model.Row, len(table.Key.Keys))
	cells := make([]model.Cell, len(table.Rows)*width)
	for i := range table.Rows {
		table.Rows[i].Cells = cells[i*width : (i+1)*width : (i+1)*width]
	}
	for index, w := range g.written {
		if w.Formula != nil {
			continue
		}
		reader := cellReader{g, table.Columns[index], w, g.boundsOf(w.Quantity, table.Columns[index].Type)}
		reader.column.Min, reader.column.Max = reader.bounds.min, reader.bounds.max
		for at := w.from; at < w.to; at++ {
			if table.Across != nil {
				reader.written, _ = g.columnAt(at)
			}
			reader.fill(at, index+at-w.from)
		}
	}
}

// cellReader reads the cells of one column.
type cellReader struct {
	*gridCheck
	column  *model.Column
	written writtenColumn
	bounds  bounds
}

// fill reads one position of each decl.Row into one of each model.Row.
func (r cellReader) fill(from, to int) {
	var fallback model.Value
	if node := r.written.Default; node != nil && !isBlank(node) {
		r.readInto(&fallback, node)
	} else if node != nil && r.column.Type.Kind == model.Text {
		fallback = model.TextValue(node.Text, nil)
	} else if node != nil {
		r.column.Optional = true
	}
	for i, row := range r.decl.Rows {
		if r.misshapen[i] {
			continue
		}
		cell := &r.table.Rows[i].Cells[to]
		cell.Value, cell.Origin = fallback, row.At
		if r.isDeferred(r.written.Default) && (from >= len(row.Cells) || row.Cells[from] == nil || isBlank(row.Cells[from])) {
			r.deferText(r.table, r.column, func() { cell.Value = fallback })
		}
		cell.Was, cell.House = row.Was[from]
		if from >= len(row.Cells) || row.Cells[from] == nil {
			continue
		}
		node := row.Cells[from]
		switch cell.Origin = node; {
		case !isBlank(node), r.column.Type.Kind == model.Text && !r.written.mayBeEmpty() && strings.TrimSpace(node.Text) != "":
			r.readInto(&cell.Value, node)
		case !r.written.mayBeEmpty() && r.column.Type.Kind != model.Empty:
			r.errorf(diag.Type, node, "this cell is empty, and column %s needs a value", diag.Quote(r.column.Label)).
				WithHint("fill it in, or declare the column as { name = %s, optional = true }", diag.Quote(r.column.Label))
		}
	}
}

func (r cellReader) isDeferred(node *tree.Node) bool {
	return node != nil && r.column.Type.Kind == model.Text && syntax.HasInserts(node.Text)
}

// readInto reads a cell now, or if it has a {= …} once all tables are filled.
func (r cellReader) readInto(value *model.Value, node *tree.Node) {
	if !r.isDeferred(node) {
		*value = r.read(node)
		return
	}
	*value = model.TextValue(node.Text, nil)
	r.deferText(r.table, r.column, func() { *value = r.textWithInserts(node, r.table) })
}

func (r cellReader) read(node *tree.Node) model.Value {
	t := r.column.Type
	inferred := r.written.Type == nil && r.bounds == bounds{} && !r.written.Signed
	if inferred && node.IsScalar() && kindOf(node) != t.Kind {
		r.reportMix(node)
		return model.Value{}
	}
	if t.Kind == model.Text && node.Kind == tree.String && syntax.HasBraces(node.Text) {
		return model.TextValue(node.Text, r.cellParts(node, r.table))
	}
	if t.Kind == model.EnumKind && r.written.DeclaresEnum() && decl.NameOf(node).Ident() == "" {
		if _, named := t.Enum.Find(node.Text); !named {
			return model.Value{} // reported where the enum was declared
		}
	}
	value, ok := r.literal(node, t)
	if ok && r.bounds != (bounds{}) {
		r.within(r.bounds, value, node, "")
	}
	return value
}

func kindOf(node *tree.Node) model.Kind {
	return [tree.Table + 1]model.Kind{tree.String: model.Text, tree.Int: model.Int, tree.Bool: model.Bool}[node.Kind]
}

func (r cellReader) reportMix(node *tree.Node) {
	name, typ := diag.Quote(r.column.Label), "text"
	_, isInt := syntax.ParseInt(node.Text)
	_, isFraction := syntax.ParseFraction(node.Text)
	d := r.errorf(diag.Type, node, "%s is not %s, as the other cells of column %s are", node.Describe(), describe(r.column.Type), name)
	switch {
	case node.Kind == tree.Float:
		d.Message, typ = node.Describe()+" is not a whole number, and column "+name+" does not say that it holds fractions", "fraction"
	case r.column.Type.Kind == model.Text:
		d.WithHint("put it in quotes")
		return
	case r.column.Type.Kind == model.Int && isInt:
		d.WithHint(`write it without quotes, or declare the column as { name = %s, type = "int" }`, name)
		return
	case r.column.Type.Kind == model.Int && isFraction:
		typ = "fraction"
	case r.column.Type.Kind == model.Int && syntax.IsDice(node.Text):
		typ = "dice"
	default:
		d.WithHint("correct it; or if the column is meant for words, put all its cells in quotes")
		return
	}
	d.WithHint("correct it, or declare the column as { name = %s, type = %q }", name, typ)
}
