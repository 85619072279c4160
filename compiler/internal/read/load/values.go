package load

import (
	"cmp"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// addValues takes in a file's [values]. One of the wrong shape is kept with no Value, so that nothing more is said of it.
func (l *layer) addValues(group tree.Field, diags *diag.List) bool {
	if group.Value.Kind != tree.Table {
		diags.Errorf(diag.Type, group.Key, "values is a heading, with one value on each line below it").WithHint("write [values], and below it lines such as morale_target = 7")
		return false
	}
	for _, field := range group.Value.Fields {
		if field.Key.Text == toml.DamagedKey {
			return false
		}
		entry := decl.NamedValue{ID: ident.Of(field.Key.Text), Key: field.Key}
		switch body := field.Value; {
		case body.Kind == tree.Array || body.Kind == tree.Date:
			diags.Errorf(diag.Type, body, "a value is one number, chance, dice or bool, and this is %s", body.Describe()).
				WithHint(`write it like 7, "1-in-6", "2d6" or true; several numbers go in a table`)
		case !conform(body, fileSpec().fields["values"].elem, field.Key.Text, diags):
		case shortOr(body, "value") == nil:
			diags.Errorf(diag.MissingKey, body, "this does not say what the value is").WithHint(`write it like { value = 3, unit = "ft" }`)
		default:
			entry.Value, entry.Type, entry.Unit, entry.Signed = shortOr(body, "value"), body.Get("type"), body.Get("unit"), body.Get("signed")
		}
		l.values = append(l.values, entry)
	}
	return true
}

// setValues adds a rulebook's values to the book. One with the id of an earlier value sets it, and keeps what it leaves unsaid.
func (a *assembler) setValues(l *layer) {
	positions := make(map[string]int, len(a.book.Values))
	for i, value := range a.book.Values {
		positions[value.ID] = i
	}
	own := map[string]*tree.Node{}
	for _, value := range l.values {
		if first := own[value.ID]; first != nil {
			a.diags.Errorf(diag.Duplicate, value.Key, "two values have the id %s", diag.Cut(value.ID)).WithNote(first, "has it first").WithHint("take one out, or rename it")
			continue
		}
		own[value.ID], value.Layer = value.Key, a.layer
		if a.layer > 0 && !a.edit(value.Key) {
			continue
		}
		at, known := positions[value.ID]
		if !known {
			a.book.Values = append(a.book.Values, &value)
			continue
		}
		value.Before = a.book.Values[at]
		value.Unit, value.Signed = cmp.Or(value.Unit, value.Before.Unit), cmp.Or(value.Signed, value.Before.Signed)
		a.book.Values[at] = &value
	}
}

// Top returns the position of the rulebook that was opened, from 0 for the base.
func (s *Stack) Top() int { return len(s.layers) - 1 }

// IsBuiltin reports whether the rulebook at a position ships inside tablec.
func (s *Stack) IsBuiltin(layer int) bool { return layer >= 0 && s.layers[layer].builtin }
