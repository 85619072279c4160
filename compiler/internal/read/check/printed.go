package check

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// takeOutPrinted takes what only prints out of a table's rows and cells: the headings of its sections, and the marks of its footnotes.
func takeOutPrinted(item *decl.Item) {
	t := item.Table
	t.UnmarkAll()
	item.Title = t.Unmark(item.Title)
	for i, row := range t.Rows {
		if row.Heading != nil {
			t.Headings = append(t.Headings, decl.Heading{Before: i - len(t.Headings), Row: row})
		}
	}
	if t.Headings != nil {
		t.Rows = slices.DeleteFunc(slices.Clone(t.Rows), func(row decl.Row) bool { return row.Heading != nil })
	}
}

// marksOn returns the footnotes that nodes point to.
func (g *gridCheck) marksOn(nodes ...*tree.Node) (marks model.Marks) {
	if g.decl.Marks == nil {
		return 0
	}
	for _, node := range nodes {
		for _, name := range g.decl.Marks[node] {
			marks |= g.mark(name)
		}
	}
	return marks
}

func (g *gridCheck) mark(name *tree.Node) model.Marks {
	notes := g.decl.Notes
	at := slices.IndexFunc(notes[:min(len(notes), model.MaxMarks)], func(note decl.Footnote) bool { return note.Name.String() == name.Text })
	if at >= 0 {
		g.marked |= 1 << at
		return 1 << at
	}
	if g.unknownMarks[name.Text] {
		return 0
	}
	if g.unknownMarks == nil {
		g.unknownMarks = map[string]bool{}
	}
	g.unknownMarks[name.Text] = true
	d := g.errorf(diag.UnknownName, name, "this table has no note %s", name.Describe())
	switch {
	case len(notes) > model.MaxMarks:
		d.Code = diag.Limit
		d.WithHint("only the first %d notes of a table can be pointed to", model.MaxMarks)
	case len(notes) == 0 || notes[0].Name == nil:
		d.WithHint(`give each note its mark, as in notes = { %s = "Only by day." }`, name.Describe())
	default:
		d.WithHint("add it to notes, or point to %s", diag.Join(slice.Map(notes, func(note decl.Footnote) string { return "[^" + note.Name.Text + "]" }), "or"))
	}
	return 0
}

// describeGrid checks what prints around the cells: heads, sections and footnotes. It follows fill, which finds the cells' marks.
func (g *gridCheck) describeGrid(title *tree.Node) {
	table, t := g.table, g.decl
	table.Marks = g.marksOn(title)
	g.heads()
	for _, heading := range t.Headings {
		table.Headings = append(table.Headings, model.Heading{
			Before: heading.Before, Text: heading.Heading.String(), Marks: g.marksOn(heading.Heading), House: heading.House, Origin: heading.At,
		})
	}
	for level, axis := range table.Down() {
		axis.Marks = g.marksOn(t.Down()[level].Label)
		for i := 0; t.Marks != nil && i < len(t.Rows); i++ {
			axis.Keys[i].Marks = g.marksOn(t.Rows[i].KeyAt(level))
		}
	}
	if table.Across != nil {
		table.Across.Marks = g.marksOn(t.Across.Label)
	}
	for i, note := range t.Notes {
		footnote := model.Footnote{Text: model.Prose{Source: note.Text.Text, Origin: note.Text}}
		if i < model.MaxMarks && g.marked&(1<<i) != 0 {
			footnote.Mark = note.Name.Text
		}
		table.Notes = append(table.Notes, footnote)
	}
}

func (g *gridCheck) heads() {
	t := g.decl
	heads := make([]model.Head, len(g.table.Rows[0].Cells))
	for i := range heads {
		heads[i].Align = alignOf(t.Cell.Align)
		if i >= len(t.Columns) {
			continue
		}
		column := t.Columns[i]
		heads[i].Group, heads[i].Marks = column.Group.String(), g.marksOn(column.Label, column.Group)
		if column.Align != nil {
			heads[i].Align = alignOf(column.Align)
		}
	}
	if slices.ContainsFunc(heads, func(head model.Head) bool { return head != model.Head{} }) {
		g.table.Heads = heads
	}
}

func alignOf(node *tree.Node) model.Align {
	if strings.EqualFold(node.String(), "centre") {
		return model.Center
	}
	return model.Align(strings.ToLower(node.String()))
}
