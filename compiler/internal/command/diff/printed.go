package diff

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
)

// printedParts compares what only prints around the cells of a table: its heads, the headings of its sections and its notes.
func (c *comparison) printedParts(tables pair[*model.Table], rows pair[[]line], columns []pair[int]) {
	for _, at := range columns {
		heads := pair[model.Head]{tables.old.HeadOf(at.old), tables.new.HeadOf(at.new)}
		if heads == (pair[model.Head]{}) {
			continue
		}
		var name string
		if tables.new.Across != nil {
			name = "Column " + line{table: tables.new, across: true, index: at.new}.key()
		} else {
			name = "Column " + columnLabel(tables.new, at.new)
		}
		c.note("group", name+", group", both(heads, func(head model.Head) string { return head.Group }))
		c.note("align", name+", alignment", both(heads, func(head model.Head) string { return string(head.Align) }))
		c.marks(name, tables, both(heads, func(head model.Head) model.Marks { return head.Marks }))
	}
	c.marks("Title or keys", tables, both(tables, func(t *model.Table) model.Marks {
		marks := t.Marks
		for _, axis := range t.Axes() {
			marks |= axis.Marks
		}
		return marks
	}))
	c.headings(tables, rows)
	c.footnotes(both(tables, func(t *model.Table) []model.Footnote { return t.Notes }))
}

// rowMarks compares the footnotes that a row's keys and cells point to.
func (c *comparison) rowMarks(rows pair[line], columns []pair[int]) {
	tables := both(rows, func(l line) *model.Table { return l.table })
	if tables.old.Notes == nil && tables.new.Notes == nil {
		return
	}
	c.marks(rows.new.heading(), tables, both(rows, func(l line) (marks model.Marks) {
		for _, axis := range l.table.Down() {
			marks |= axis.Keys[l.index].Marks
		}
		return marks
	}))
	for _, at := range columns {
		marks := pair[model.Marks]{tables.old.Rows[rows.old.index].Cells[at.old].Marks, tables.new.Rows[rows.new.index].Cells[at.new].Marks}
		if marks != (pair[model.Marks]{}) {
			c.marks(rows.new.place(at.new), tables, marks)
		}
	}
}

func (c *comparison) marks(where string, tables pair[*model.Table], marks pair[model.Marks]) {
	names := func(t *model.Table, marks model.Marks) string {
		var all []string
		for at := range marks.All() {
			all = append(all, t.Notes[at].Mark)
		}
		slices.Sort(all)
		return strings.Join(all, ", ")
	}
	c.note("mark", where+", footnote", pair[string]{names(tables.old, marks.old), names(tables.new, marks.new)})
}

func (c *comparison) headings(tables pair[*model.Table], rows pair[[]line]) {
	headings := both(tables, func(t *model.Table) []model.Heading { return t.Headings })
	above := func(heading model.Heading, rows []line) string {
		if heading.Before == len(rows) {
			return "last"
		}
		return "above " + rows[heading.Before].key()
	}
	for _, at := range matchBy(headings, func(heading model.Heading) string { return oneLine(heading.Text) }).all() {
		if single(c, "heading", headings, at, func(heading model.Heading) (string, string) { return "Heading", oneLine(heading.Text) }) {
			continue
		}
		heading := pick(headings, at)
		name := "Heading " + oneLine(heading.new.Text)
		c.note("heading", name, pair[string]{above(heading.old, rows.old), above(heading.new, rows.new)})
		c.marks(name, tables, both(heading, func(heading model.Heading) model.Marks { return heading.Marks }))
	}
}

func (c *comparison) footnotes(notes pair[[]model.Footnote]) {
	name := func(note model.Footnote) string { return strings.TrimSpace("Note " + note.Mark) }
	m := matchBy(notes, func(note model.Footnote) string { return note.Mark + " " + proseIdentity(note.Text) })
	m.add(both(notes, func(all []model.Footnote) []string {
		return slice.Map(all, func(note model.Footnote) string { return proseIdentity(note.Text) })
	}))
	m.add(both(notes, func(all []model.Footnote) []string { return slice.Map(all, name) }))
	for _, at := range m.all() {
		if !single(c, "note", notes, at, func(note model.Footnote) (string, string) { return name(note), proseWords(note.Text) }) {
			c.prose("note", name(notes.new[at.new]), both(pick(notes, at), func(note model.Footnote) model.Prose { return note.Text }))
		}
	}
}
