package decl

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

var mark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` ?\[\^([^\[\]]+)\]`) })

// HasMark reports whether text points to a footnote, as "12[^a]" does.
func HasMark(text string) bool { return strings.Contains(text, "[^") && mark().MatchString(text) }

// Unmark returns a node without its marks, such as [^a], and keeps their names in Marks. In a table with no notes they are only text.
func (t *Table) Unmark(node *tree.Node) *tree.Node {
	if node == nil || t.Notes == nil {
		return node
	}
	bare := *node
	var names []*tree.Node
	switch {
	case node.Kind == tree.String && HasMark(node.Text):
		for _, at := range mark().FindAllStringSubmatchIndex(node.Text, -1) {
			names = append(names, tree.NewString(node.Text[at[2]:at[3]], diag.Within(node, at[2]-2, at[3]+1)))
		}
		bare.Text = mark().ReplaceAllString(node.Text, "")
	case node.Kind == tree.Array:
		bare.Items = t.unmarkAll(node.Items)
		for _, item := range bare.Items {
			names = append(names, t.Marks[item]...)
		}
	case node.Kind == tree.Table && node.Get("name") != nil:
		name := t.Unmark(node.Get("name"))
		bare.Fields, names = slices.Clone(node.Fields), t.Marks[name]
		bare.Fields[slices.Index(node.Fields, node.Field("name"))].Value = name
	}
	if names == nil {
		return node
	}
	if t.Marks == nil {
		t.Marks = map[*tree.Node][]*tree.Node{}
	}
	t.Marks[&bare] = names
	return &bare
}

// unmarkAll returns a copy, since the tree owns the cells of a row.
func (t *Table) unmarkAll(nodes []*tree.Node) []*tree.Node {
	bare := slices.Clone(nodes)
	for i, node := range nodes {
		bare[i] = t.Unmark(node)
	}
	return bare
}

// UnmarkAll takes the marks off every cell and heading. It may be done again after a patch.
func (t *Table) UnmarkAll() {
	if t.Notes == nil {
		return
	}
	for i := range t.Rows {
		row := &t.Rows[i]
		row.Heading, row.Outer, row.Cells = t.Unmark(row.Heading), t.unmarkAll(row.Outer), t.unmarkAll(row.Cells)
	}
	for i := range t.Entries {
		t.Entries[i].Text = t.Unmark(t.Entries[i].Text)
	}
	for i := range t.Columns {
		column := &t.Columns[i]
		column.Label, column.Group, column.Default = t.Unmark(column.Label), t.Unmark(column.Group), t.Unmark(column.Default)
	}
	for _, axis := range append(t.Down(), t.Across) {
		if axis != nil {
			axis.Label = t.Unmark(axis.Label)
		}
	}
}

// Down returns the keys down the table.
func (t *Table) Down() (axes []*Axis) {
	for i := range t.Outer {
		axes = append(axes, &t.Outer[i])
	}
	return append(axes, &t.Key)
}

// KeyAt returns the row's key for the axis at a position in Down, or nil if it has none.
func (r Row) KeyAt(level int) *tree.Node {
	if level < len(r.Outer) {
		return r.Outer[level]
	}
	return r.Key()
}
