package check

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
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

	words        map[string]int // how often each stands in the table; made when first needed
	mixed        *model.Enum    // the words of its mixed columns
	mixedWords   map[string]bool
	marked       model.Marks // the footnotes that something points to
	unknownMarks map[string]bool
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
	if keys := g.keysListedAsColumns(width); keys != nil {
		d := g.errorf(diag.RowWidth, keys[0].At, "every row is one cell short, since columns does not name the first cell of a row").
			WithHint("take %s out of columns", diag.Join(slice.Map(keys, func(key writtenColumn) string { return key.Label.Describe() }), "and"))
		if len(keys) > 1 {
			d.Message = "every row is short of cells, since columns does not name the keys of a row"
		}
		for i := range g.decl.Rows {
			g.misshapen[i] = true
		}
		return
	}
	g.once(len(g.decl.Rows), "rows", func() { g.checkEachWidth(width) })
}

func (g *gridCheck) checkEachWidth(width int) {
	unseen := len(g.decl.Outer) // how many more cells a row is written with than its Cells has
	if g.decl.IsPlain {
		unseen = -1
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
			g.errorf(diag.RowWidth, cmp.Or(row.Cells[width], row.At), "this row has %s, and the table has room for %d", diag.Count(len(row.Cells)+unseen, "cell"), width+unseen).
				WithHint("%s; take out the extra cell, or add a column for it", g.rowPattern(width))
		case g.table.Headless && len(row.Cells) < width:
			g.errorf(diag.RowWidth, row.At, "this row has %s, and most have %d", diag.Count(max(len(row.Cells)-1, 0), "cell"), width-1).
				WithHint(`write "" for each cell that is empty`)
		case len(row.Cells) > 0 && row.Key() == nil && !g.decl.IsPlain:
			g.errorf(diag.RowWidth, row.At, "this row lacks a key").WithHint("%s", g.rowPattern(width))
		case len(row.Cells) == 0:
			g.errorf(diag.RowWidth, row.At, "this row is empty").WithHint("%s", g.rowPattern(width))
		case missing != nil:
			remedy := "give the column a default or optional = true"
			if len(row.At.Items) == 1 && g.table.Key.Kind == model.Named && row.At.Items[0].Kind == tree.String {
				remedy += ", or for a heading write { heading = " + row.At.Items[0].Describe() + " }"
			}
			g.errorf(diag.RowWidth, row.At, "this row has no cell for %s", diag.Join(missing, "or")).
				WithHint("%s; fill it in, or %s", g.rowPattern(width), remedy).
				WithPatchHint("give the new column a default, or fill in each row under change")
		default:
			continue
		}
		g.misshapen[i] = true
	}
}

// keysListedAsColumns returns the first columns, if the headings of the keys were copied there from a book.
func (g *gridCheck) keysListedAsColumns(width int) []writtenColumn {
	keys := g.table.Down()
	if width <= len(keys)+1 || g.decl.IsPlain || g.table.Across != nil || g.written[len(g.written)-1].mayBeEmpty() ||
		slices.ContainsFunc(g.decl.Rows, func(row decl.Row) bool { return len(row.Cells) != width-len(keys) }) {
		return nil
	}
	for i, key := range keys {
		id := g.written[i].Ident()
		if id == "" || id != key.ID && !ident.IsDice(id) && !slices.Contains([]string{"roll", "die", "dice", "name"}, id) {
			return nil
		}
	}
	return g.written[:len(keys)]
}

func (g *gridCheck) rowPattern(width int) string {
	if g.table.Headless {
		return "most rows have " + diag.Count(width-1, "cell")
	}
	names := slice.Map(g.table.Down(), func(axis *model.Axis) string {
		if axis.Kind == model.Rolled {
			return "its roll"
		}
		return cmp.Or(axis.Label, "its key")
	})
	for at := 1; at < min(width, 20); at++ {
		_, name := g.columnAt(at)
		names = append(names, name)
	}
	if g.decl.Outer != nil {
		return "a row has " + diag.Join(names, "and") + `, with "" for a key that repeats`
	}
	return "a row has " + diag.Join(names, "and")
}

func (g *gridCheck) declareColumns() {
	taken := newNames("column")
	ids := decl.ColumnSet(slice.Map(g.written, func(w writtenColumn) decl.Column { return w.Column })).IDs
	for i, w := range g.written {
		if g.decl.IsPlain && (ids[i] == "" || taken.seen[ids[i]] != nil) { // nothing looks it up
			ids[i] = cmp.Or(ids[i], "column") + "_" + strconv.Itoa(i+1)
		}
		name, _ := taken.addAs(g.checker, w.Name, ids[i])
		column := &model.Column{
			Name: name, Unit: w.Unit.String(), Signed: w.Signed, Optional: w.Optional && w.Default == nil && w.Formula == nil,
			Formula: w.Formula.String(), House: w.House, Origin: w.At,
		}
		switch {
		case w.DeclaresEnum() && w.Formula != nil:
			g.errorf(diag.Type, w.Type, "a formula has no cells to take an enum's values from").WithHint(`list the values under a heading such as [enum.size], and write type = "size" here`)
		case w.DeclaresEnum():
			column.Type = g.enumType(g.table.ID + "_" + name.ID)
			if column.Type.Kind == model.Empty && g.diags.Errors() == 0 {
				g.errorf(diag.Type, w.Type, "this column has no values to make an enum of").WithHint("fill in a cell")
			}
		case ident.Of(w.Type.String()) == "mixed" && !g.isOwnType("mixed", w.Type):
			column.Type = g.mixedType()
		case w.Type != nil:
			column.Type = g.typeNamed(w.Type)
		case w.Formula == nil:
			column.Type = g.inferType(w)
		}
		if column.Type.Kind != model.Empty && (w.Many || w.Type == nil && g.holdsLists(w)) {
			g.makeList(column, w)
		}
		g.table.Columns = append(g.table.Columns, column)
	}
}

// isOwnType reports whether the rulebook has a type of this id, which wins over the built-in one where it is used.
func (g *gridCheck) isOwnType(id string, used diag.Origin) bool {
	enum := g.types[id]
	return enum != nil && g.hidesBuiltin(&enum.Item, used)
}

func (g *gridCheck) makeList(column *model.Column, w writtenColumn) {
	if column.Type.Kind == model.Mixed || w.Formula != nil {
		g.errorf(diag.Type, w.At, "this column cannot hold lists").WithHint("a list is written out in its cell, and has all numbers or all words")
		column.Type = model.Type{}
		return
	}
	column.Type, column.Optional = model.ListOf(column.Type), false
}

// boundsOfCells returns the bounds of the numbers in a column.
func (g *gridCheck) boundsOfCells(w writtenColumn, t model.Type) bounds {
	switch t.Kind {
	case model.List:
		t = *t.Elem
	case model.Mixed:
		t = intType
	}
	return g.boundsOf(w.Quantity, t)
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
		column := table.Columns[index]
		reader := cellReader{gridCheck: g, column: column, written: w, bounds: g.boundsOfCells(w, column.Type)}
		column.Min, column.Max = reader.bounds.min, reader.bounds.max
		g.once(len(table.Rows)*(w.to-w.from), "cells of "+reader.columnWords(), func() {
			for at := w.from; at < w.to; at++ {
				if table.Across != nil {
					reader.written, _ = g.columnAt(at)
				}
				reader.fill(at, index+at-w.from)
			}
		})
		column.Signed = column.Signed || reader.withPlus && !reader.withoutPlus
	}
}
