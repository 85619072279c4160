package load

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// column is a column while a patch is applied.
type column struct {
	decl.Column
	slot int // of its cell in a row while the patch is applied; no column shares it, and it never changes
	from int // the position in a decl.Row of the cell that it starts with, or noCell
}

const noCell = -1

func columnsOf(t *decl.Table) []column {
	columns, next := make([]column, len(t.Columns)), 1
	for i, c := range t.Columns {
		columns[i] = column{c, i, noCell}
		if c.Formula == nil {
			columns[i].from = next
			next++
		}
	}
	return columns
}

func (t *tablePatcher) addColumns(nodes []*tree.Node) {
	t.columns.placesItself = true
	likes := map[*member[column]]*tree.Node{}
	var added []*member[column]
	for _, node := range nodes {
		c := column{readColumn(node), len(t.columns.all), noCell}
		c.House, t.table.HasColumns = true, true
		one := t.columns.add(c, node.Get("after"))
		added, likes[one] = append(added, one), node.Get("like")
	}
	followLikes(t.patcher, added, likes, t.columns.original, func(one, model *member[column]) {
		if model != nil {
			one.was = t.columnLike(one.was, model.was)
			one.value = one.was
		}
	})
}

// sortColumns keeps the thresholds across a matrix rising, whatever the patch adds or moves.
func (t *tablePatcher) sortColumns() {
	threshold := func(one *member[column]) *big.Rat { return thresholdOf(one.value.Label) }
	if slices.ContainsFunc(t.columns.all, func(one *member[column]) bool { return one.value.Label == nil || threshold(one) == nil }) {
		return // package check reports it
	}
	slices.SortStableFunc(t.columns.all, func(a, b *member[column]) int { return threshold(a).Cmp(threshold(b)) })
}

// columnLike returns a new column that has the cells of another, and whichever of its keys it does not give itself.
func (t *tablePatcher) columnLike(c, model column) column {
	c.from = model.from
	if t.table.Across != nil {
		c.Default = cmp.Or(c.Default, model.Default)
		return c
	}
	c.Column = readColumn(overlay(without(model.At, "id", "name", "like", "after"), longForm(c.At)))
	c.House, c.Unpatched = true, slices.Clone(model.Unpatched)
	return c
}

// longForm returns a name as { name = … }, and a group as it is.
func longForm(node *tree.Node) *tree.Node {
	if node != nil && node.IsScalar() {
		return tree.NewTable(node).Add("name", node)
	}
	return node
}

// followLikes calls finish for each addition with the member that its `like` names, or nil. It finishes that member first.
func followLikes[T any](p *patcher, added []*member[T], likes map[*member[T]]*tree.Node,
	find func(*tree.Node, *member[T]) *member[T], finish func(one, model *member[T]),
) {
	begun, done := map[*member[T]]bool{}, map[*member[T]]bool{}
	var visit func(*member[T])
	visit = func(one *member[T]) {
		if begun[one] || !one.added {
			return
		}
		begun[one] = true
		var model *member[T]
		if name := likes[one]; name != nil {
			model = find(name, one)
		}
		if model != nil && begun[model] && !done[model] {
			p.diags.Errorf(diag.BadPatch, likes[one], "this is to be like something that is to be like it").WithHint("write one of them out in full")
		} else if model != nil {
			visit(model)
		}
		finish(one, model)
		done[one] = true
	}
	for _, one := range added {
		visit(one)
	}
}

// changeColumns changes the keys that describe columns. The table's own keys are named as columns are.
func (t *tablePatcher) changeColumns(changes []tree.Field) {
	t.changing(func() {
		changes = slices.DeleteFunc(changes, func(change tree.Field) bool {
			if t.columns.has(change.Key) {
				return false
			}
			axis := t.axisNamed(change.Key)
			if axis != nil {
				t.changeAxis(axis, change.Value)
			}
			return axis != nil
		})
		t.columns.change(changes, nameIn, t.changeColumn)
	})
}

func (t *tablePatcher) changeColumn(one *member[column], change tree.Field) {
	written, c := longForm(change.Value), &one.value
	if !conform(written, specAt("patch", "add_columns"), "a change to a column", t.diags) {
		return
	}
	if like := written.Get("like"); like != nil {
		if model := t.columns.original(like, one); model != nil {
			c.from = model.was.from
			written = overlay(without(model.was.At, "id", "name", "like", "after"), written)
		}
	}
	merged := changedGroup(c.At, written, "min", "max", "formula", "type", "group")
	changed := readColumn(merged)
	changed.Label = cmp.Or(changed.Label, c.Label)
	if t.table.Across == nil || declaresNames(*t.table.Across) {
		changed.ID = t.columns.id(one, written.Get("id"))
	}
	changed.At = withID(merged, changed.ID)
	changed.House, changed.Unpatched = c.House, c.Unpatched
	c.Column = changed
	t.columns.moveBehind(one, change.Value.Get("after"))
}

// changedGroup returns a declaration with the keys of a change over its own. Of those that may be cleared, "" takes one out.
func changedGroup(declared, change *tree.Node, clearable ...string) *tree.Node {
	cleared := slices.DeleteFunc(clearable, func(key string) bool { return change.Get(key) == nil || change.Get(key).String() != "" })
	return without(overlay(longForm(declared), change), append(cleared, "like", "after")...)
}

// withID returns a group that has an id, if that is not nil, so that later patches find it there.
func withID(group, id *tree.Node) *tree.Node {
	if id == nil {
		return group
	}
	return without(group, "id").Add("id", id)
}

// axisNamed returns the key that has a name, or nil. "key" and "across" name those too.
func (t *tablePatcher) axisNamed(name *tree.Node) *decl.Axis {
	id := decl.NameOf(name).Ident()
	for _, axis := range t.axes() {
		if id != "" && (axis.Ident() == id || decl.NameOf(axis.Label).Ident() == id) {
			return axis
		}
	}
	switch {
	case id == "key" && !t.table.IsPlain:
		return &t.table.Key
	case id == "across":
		return t.table.Across
	}
	return nil
}

func (t *tablePatcher) changeAxis(axis *decl.Axis, change *tree.Node) {
	change = longForm(change)
	if !conform(change, specAt("table", "key"), "a change to a key", t.diags) {
		return
	}
	merged := changedGroup(nil, overlay(axis.At, change), "min", "max")
	if change.Get("name") != nil && change.Get("id") == nil && axis.Label != nil {
		merged = withID(merged, tree.NewString(axis.Ident(), change))
	}
	changed := readAxis(merged)
	changed.Label, changed.Type = cmp.Or(changed.Label, axis.Label), cmp.Or(changed.Type, axis.Type)
	changed.Roll, changed.Modifier = cmp.Or(change.Get("roll"), axis.Roll), cmp.Or(change.Get("modifier"), axis.Modifier)
	*axis = changed
}

// declaresNames reports whether the keys along an axis are names that declare an enum.
func declaresNames(axis decl.Axis) bool {
	return !hasRanges(axis) && !axis.Thresholds && (axis.Type == nil || axis.DeclaresEnum())
}

func hasRanges(axis decl.Axis) bool {
	isInt := decl.NameOf(axis.Type).Ident() == "int" || axis.Type == nil && (axis.Min != nil || axis.Max != nil)
	return axis.Roll != nil || isInt && !axis.Thresholds
}
