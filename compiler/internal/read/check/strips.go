package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// stripKey names a Strip as it is written: a table, and what follows its first dot.
type stripKey struct {
	table *model.Table
	path  string
}

// stripUse is a reference whose Strip is yet to be filled in, since its table may come later.
type stripUse struct {
	stripKey
	written string // the path, with its capitals
	at      diag.Origin
}

// stripFor returns the Strip for a reference. It is empty until fillStrips has run.
func (c *checker) stripFor(table *model.Table, path string, at diag.Origin) *model.Strip {
	key := stripKey{table, strings.ToLower(strings.TrimSpace(path))}
	if c.strips == nil {
		c.strips = map[stripKey]*model.Strip{}
	}
	if c.strips[key] == nil {
		c.strips[key] = &model.Strip{Table: table}
	}
	if c.strips[key].Axis == nil {
		c.stripUses = append(c.stripUses, stripUse{key, path, at})
	}
	return c.strips[key]
}

// fillStrips finds the cells of the references so far, and reports whether all have them. A faulty Strip keeps a nil Axis.
func (c *checker) fillStrips() bool {
	all := true
	for _, use := range c.stripUses {
		strip := c.strips[use.stripKey]
		if strip.Axis == nil && c.isSound(use.table) {
			c.fillStrip(strip, use)
		}
		all = all && strip.Axis != nil
	}
	c.stripUses = nil
	return all
}

func (c *checker) fillStrip(strip *model.Strip, use stripUse) {
	table, axes := use.table, use.table.Axes()
	var path []string
	if use.path != "" {
		path = strings.Split(use.written, ".")
	}
	if !c.canRollStrip(use, len(path)) || !c.afford(int64(len(table.Rows)+len(table.Rows[0].Cells)), use.at) {
		return
	}
	finder := stripFinder{table: table, given: make([]model.Value, len(axes))}
	var labels, ids []string
	for level, axis := range axes {
		if axis.Kind == model.Rolled {
			continue
		}
		var ok bool
		finder.given[level], ok = c.literal(tree.NewString(strings.TrimSpace(path[0]), diag.Outside(use.at)), axis.Type)
		if !ok {
			return
		}
		label := finder.given[level].Plain(axis.Type)
		path, labels, ids = path[1:], append(labels, label), append(ids, ident.Of(label))
		if axis.Type.Kind == model.EnumKind {
			ids[len(ids)-1] = axis.Type.Enum.Values[finder.given[level].N].ID
		}
	}
	if len(path) > 0 {
		finder.cell = findColumn(table, path[0])
		if finder.cell < 0 {
			c.unknown(use.at, path[0], "table "+table.ID+" has no column "+diag.Quote(path[0]), "it has", func() []string {
				return slice.Map(table.Columns, func(column *model.Column) string { return column.ID })
			})
			return
		}
		labels, ids = append(labels, table.Columns[finder.cell].Label), append(ids, table.Columns[finder.cell].ID)
	}
	if !finder.down(indexOf(table), 0) {
		c.errorf(diag.UnknownName, use.at, "table %s has nothing for %s", table.ID, diag.Join(labels, "and")).WithHint("name one that it has")
		return
	}
	strip.Name = model.Name{Label: strings.Join(labels, ", "), ID: strings.Join(ids, "_")}
	strip.Axis, strip.Places, strip.Column = finder.rolled, finder.places, table.ColumnOf(finder.cell)
}

// canRollStrip reports whether one roll picks a cell, once the names after the dots have given the table's other keys.
func (c *checker) canRollStrip(use stripUse, names int) bool {
	table, given := use.table, givenAxes(use.table)
	most := len(given)
	if table.Across == nil {
		most++
	}
	example := "{" + table.ID
	for _, axis := range given {
		example += "." + strings.Trim(exampleKey(axis), "'")
	}
	switch rolled := len(table.Axes()) - len(given); {
	case rolled != 1:
		c.errorf(diag.Type, use.at, "%s is not a table that gives a row when it is rolled", table.ID).
			WithHint("braces in a cell roll on a table that has one roll, or entries; to only link to it, write [%s](#%s)", diag.Cut(table.Title), table.ID)
	case names < len(given):
		c.errorf(diag.Type, use.at, "%s needs its %s before it can be rolled", table.ID, diag.Join(slice.Map(given, axisName), "and")).WithHint("put it after a dot, as in %s}", example)
	case names > most:
		c.errorf(diag.Type, use.at, "this has more names after %s than the table has keys and columns", table.ID).WithHint("write it like %s}", example)
	default:
		return true
	}
	return false
}

func axisName(axis *model.Axis) string { return strings.ToLower(cmp.Or(axis.Label, "key")) }

// findColumn returns the position of the column that a name or an id stands for, or -1.
func findColumn(table *model.Table, name string) int {
	name = strings.TrimSpace(name)
	if at := slices.IndexFunc(table.Columns, func(column *model.Column) bool { return column.Label == name }); at >= 0 {
		return at
	}
	return slices.IndexFunc(table.Columns, func(column *model.Column) bool { return column.ID == ident.Of(name) })
}

// stripFinder walks a table, following each key that is given and every branch of the one that is rolled.
type stripFinder struct {
	table *model.Table
	given []model.Value // by position in Axes
	cell  int           // unless it is a matrix

	rolled *model.Axis
	places []model.Place
}

func (f *stripFinder) down(index *model.Index, level int) bool {
	return f.follow(index.Axis, level, func(at int) bool {
		if index.Next != nil {
			return f.down(index.Next[at], level+1)
		}
		keep := func(cell int) bool {
			f.places = append(f.places, model.Place{Row: index.Rows[at], Cell: cell})
			return true
		}
		if f.table.Across == nil {
			return keep(f.cell)
		}
		return f.follow(f.table.Across, level+1, keep)
	})
}

func (f *stripFinder) follow(axis *model.Axis, level int, onward func(at int) bool) bool {
	if axis.Kind != model.Rolled {
		at, found := axis.Find(f.given[level])
		return found && onward(at)
	}
	f.rolled = axis
	for at := range axis.Keys {
		if !onward(at) {
			return false
		}
	}
	return true
}

// splitReference cuts "wild.forest" into the item and what follows its dot. An id may hold what looks like one, and then wins.
func (c *checker) splitReference(subject string) (target model.Entry, path string) {
	if target := c.book.ByID[ident.Of(subject)]; target != nil {
		return target, ""
	}
	name, path, dotted := strings.Cut(subject, ".")
	if table, ok := c.book.ByID[ident.Of(name)].(*model.Table); ok && dotted && !syntax.IsDice(name) {
		return table, path
	}
	return nil, ""
}
