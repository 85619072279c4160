package golang

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

func (f *function) pick(e *model.Pick) *value {
	searches := make([]search, len(e.Keys))
	axes := e.Table.Axes()
	for _, key := range e.Keys {
		missing := bounds.NoRow
		if axes[key.Axis] == e.Table.Across {
			missing = bounds.NoColumn
		}
		searches[key.Axis] = search{key: f.reusable(f.expr(key.Value), privateName(axes[key.Axis].ID)), stretched: key.Stretches, mayMiss: f.facts.CanFail(e, missing)}
	}
	for _, key := range e.Keys {
		if key.Shifts {
			searches[key.Axis].shift = f.reusable(f.expr(e.Shift), "shift")
		}
	}
	return f.descend(e.Table, e.Index, e.Across, searches)
}

// descend writes the row or the cell for a key on each axis, going down an index level by level. The keys must be reusable.
func (f *function) descend(t *model.Table, index *model.Index, across *model.Axis, searches []search) *value {
	var at *value
	depth := len(t.Down())
	for i, l := range f.levelsOf(t, index) {
		missing := func() { f.fail(model.NoRow, t.ID, keysText(searches[:i+1])) }
		if index.Axis == t.Key && t.Outer == nil && searches[i].isPlain(t.Key) {
			at = f.position(f.indexOf(t, t.Key), searches[i], missing)
		} else {
			at = f.searchLevel(l, at, searches[i], missing)
		}
	}
	data := f.names.tables[t].data
	if across == nil {
		return f.rowAt(t, at, searches[depth-1])
	}
	missing := func() { f.fail(model.NoColumn, t.ID, searches[depth].key) }
	if across == t.Across && searches[depth].isPlain(across) {
		return f.compose(precPrimary, "%s[%s][%s]", data, at, f.column(t, searches[depth], missing))
	}
	columns := levelOf(t, across, f.indexOf(t, t.Across).slotsByKey())
	return f.compose(precPrimary, "%s[%s][%s]", data, at, f.searchLevel(columns, nil, searches[depth], missing))
}

// isPlain reports whether the table's own index serves a search.
func (s search) isPlain(axis *model.Axis) bool {
	return s.shift == nil && (!s.stretched || axis.Kind != model.Thresholds)
}

// rowAt writes the row at a position in a table's array, with its key if that is read.
func (f *function) rowAt(t *model.Table, at *value, last search) *value {
	row := f.compose(precPrimary, "%s[%s]", f.names.tables[t].data, at).of(model.RowKind)
	switch {
	case !f.keysRead[t]:
	case t.Key.IsNumeric() || last.key.kind == t.Key.Type.Kind && last.shift == nil:
		row.key = last.key
	case t.Outer != nil:
		keys := make([]string, len(t.Rows))
		for i, key := range t.Key.Keys {
			keys[i] = f.literal(key.Value, t.Key.Type)
		}
		row.key = f.compose(precPrimary, "[...]%s{%s}[%s]", f.goType(t.Key.Type), strings.Join(keys, ", "), at)
	case t.Key.Type.Kind == model.Bool:
		row.key = f.compose(precCompare, "%s == 1", at)
	default:
		row.key = f.compose(precPrimary, "%s(%s)", f.goType(t.Key.Type), at)
	}
	return row
}

// keysText writes keys for an error, with commas between.
func keysText(searches []search) *value {
	if len(searches) == 1 {
		return searches[0].key
	}
	var keys []string
	for _, s := range searches {
		keys = append(keys, s.key.text)
	}
	return &value{text: `fmt.Sprintf("%v` + strings.Repeat(", %v", len(keys)-1) + `", ` + strings.Join(keys, ", ") + ")"}
}
