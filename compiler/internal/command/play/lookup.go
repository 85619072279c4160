package play

import (
	"errors"
	"fmt"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/check"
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
}

// Lookup finds a row, or with two keys a cell, by keys as someone would type them.
func Lookup(book *model.Book, name string, keys []string) (*Found, error) {
	entry, err := Entry(book, name)
	if err != nil {
		return nil, err
	}
	table, ok := entry.(*model.Table)
	if !ok {
		return nil, fmt.Errorf("%s is not a table", entry.Head().ID)
	}
	found := &Found{Table: table, Type: (&check.Query{Table: table}).Type()}
	axes := table.Axes()
	if len(keys) != len(axes) {
		names := slice.Map(axes, func(axis *model.Axis) string { return axis.ID })
		return nil, fmt.Errorf("table %s takes %s (%s), not %d; put quotes around a name that has spaces", table.ID, diag.Count(len(axes), "key"), diag.Join(names, "and"), len(keys))
	}
	var values [2]model.Value
	for i, axis := range axes {
		var diags diag.List
		values[i], ok = check.Key(axis, keys[i], &diags)
		if !ok {
			d := diags.Sorted()[0]
			return nil, fmt.Errorf("%w: %s; %s", ErrNoRow, d.Message, d.Hint)
		}
	}
	found.Value, err = table.Find(values[0], values[1])
	if err != nil {
		return nil, fmt.Errorf("%w: %v", ErrNoRow, err)
	}
	return found, nil
}
