package play

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/run/eval"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// ErrNoRow marks a key that finds nothing, as against a question that cannot be asked.
var ErrNoRow = errors.New("nothing found")

// Entry returns the item of a book that a name means.
func Entry(book *model.Book, name string) (model.Entry, error) {
	id := ident.Of(name)
	if entry := book.ByID[id]; entry != nil {
		return entry, nil
	}
	var known []string
	for _, entry := range book.Entries {
		known = append(known, entry.Head().ID)
	}
	for _, sheet := range book.Sheets {
		if sheet.ID == id {
			return sheet, nil
		}
	}
	for _, enum := range book.Enums {
		if enum.ID == id {
			return enum, nil
		}
	}
	if why := book.LeftOut[id]; why != "" {
		return nil, fmt.Errorf("%s is left out of %s, as %s", id, book.Name, why)
	}
	for _, value := range book.Values {
		known = append(known, value.ID)
	}
	if len(known) == 0 {
		return nil, fmt.Errorf("%s has no items", book.Name)
	}
	if nearest := ident.Nearest(id, known); nearest != "" {
		return nil, fmt.Errorf("%s has no item %s; did you mean %q?", book.Name, diag.Quote(name), nearest)
	}
	return nil, fmt.Errorf("%s has no item %s; it has %s", book.Name, diag.Quote(name), diag.Join(known, "and"))
}

// Values returns the values that a name means: all of them for "values", or the one with that id. An item's id comes first.
func Values(book *model.Book, name string) (values []*model.NamedValue, found bool) {
	id := ident.Of(name)
	if book.ByID[id] != nil {
		return nil, false
	}
	for _, value := range book.Values {
		if value.ID == id {
			return []*model.NamedValue{value}, true
		}
	}
	return book.Values, id == "values"
}

// Found is a row, or a cell of a matrix.
type Found struct {
	Table *model.Table
	Value model.Value
	Type  model.Type
	Row   int
	cell  int // its position in the row, in a matrix

	words present.Speller
}

// Lookup finds a row, or the cell of a matrix, by keys as someone would type them.
func Lookup(book *model.Book, name string, keys []string) (*Found, error) {
	entry, err := Entry(book, name)
	if err != nil {
		return nil, err
	}
	table, ok := entry.(*model.Table)
	if !ok {
		return nil, fmt.Errorf("%s is not a table", entry.Head().ID)
	}
	found := &Found{Table: table, Type: (&check.Query{Table: table}).Type(), words: present.SpellerOf(book)}
	axes := table.Axes()
	switch {
	case len(axes) == 0:
		return nil, fmt.Errorf("table %s has no key to look up; see it with tablec show %[1]s", table.ID)
	case len(keys) != len(axes):
		names := slice.Map(axes, func(axis *model.Axis) string { return axis.ID })
		return nil, fmt.Errorf("table %s takes %s (%s), not %d; put quotes around a name that has spaces", table.ID, diag.Count(len(axes), "key"), diag.Join(names, "and"), len(keys))
	}
	var diags diag.List
	pick := check.Keys(book, table, keys, &diags)
	if pick == nil {
		d := diags.Sorted()[0]
		return nil, fmt.Errorf("%w: %s; %s", ErrNoRow, d.Message, d.Hint)
	}
	values := slice.Map(pick.Keys, func(key model.PickKey) model.Value { return key.Value.(*model.Const).Value })
	found.Value, err = pick.Apply(values)
	if err != nil {
		return nil, fmt.Errorf("%w: %v", ErrNoRow, err)
	}
	found.Row, found.cell, _, _ = pick.Place(values)
	return found, nil
}

// Expand finishes the rolls in the text of what was found.
func (f *Found) Expand(dice Dice) (err error) {
	machine := eval.New(nil)
	machine.Throw = dice
	f.Value, err = machine.ExpandValue(f.Value, f.Type)
	return model.Locate(err, f.Table.Origin, "")
}

// Lines words what was found: a cell alone, or a row's keys and then its cells, and after them the footnotes that it points to.
func (f *Found) Lines() []string {
	table := f.Table
	var marks model.Marks
	for _, axis := range table.Down() {
		marks |= axis.Keys[f.Row].Marks
	}
	if table.Across != nil {
		marks |= table.HeadOf(f.cell).Marks | table.Rows[f.Row].Cells[f.cell].Marks
		return append([]string{f.words.Cell(f.Value, table.Columns[0]) + markWords(table, marks)}, f.noteLines(marks)...)
	}
	var keys []string
	table.EachRow(func(row int, own []model.KeyAt) {
		if row == f.Row {
			keys = slice.Map(own, func(key model.KeyAt) string { return f.words.Key(key.Axis, key.Index) })
		}
	})
	lines := []string{table.Title + ": " + strings.Join(keys, ", ") + markWords(table, marks)}
	for i, cell := range table.Rows[f.Row].Cells {
		column, head := table.Columns[i], table.HeadOf(i)
		if f.Value.Kind == model.Record {
			cell.Value = f.Value.Items()[i]
		}
		name := strings.TrimSpace(head.Group + " " + column.Label)
		lines = append(lines, "  "+name+": "+f.words.Cell(cell.Value, column)+markWords(table, cell.Marks|head.Marks))
		marks |= cell.Marks | head.Marks
	}
	return append(lines, f.noteLines(marks)...)
}

func (f *Found) noteLines(marks model.Marks) (lines []string) {
	for at := range marks.All() {
		note := f.Table.Notes[at]
		lines = append(lines, "  ["+note.Mark+"] "+f.words.Prose(note.Text))
	}
	return lines
}

func markWords(table *model.Table, marks model.Marks) (words string) {
	for note := range marks.All() {
		words += " [" + table.Notes[note].Mark + "]"
	}
	return words
}
