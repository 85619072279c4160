package toml

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// builder makes nodes of the decoder's values, in the order and at the places that the syntax tree gives.
// Where the two differ, as after a repeated definition, the decoder's value holds and takes the nearest place.
type builder struct {
	defined *definitions
	nodes   *tree.Document
}

func (b builder) table(values map[string]any, d *definition) *tree.Node {
	table := b.nodes.Node(tree.Table, d.value.index)
	table.Fields = make([]tree.Field, 0, len(values))
	add := func(member *definition) {
		key := b.nodes.Node(tree.String, member.key.index)
		key.Text, key.Int = member.name, int64(member.key.index)
		table.Fields = append(table.Fields, tree.Field{Key: key, Value: b.member(values[member.name], member)})
		delete(values, member.name) // for the garbage collector
	}
	for _, member := range d.members {
		if values[member.name] != nil {
			add(member)
		}
	}
	if len(values) > 0 {
		for _, name := range slices.Sorted(maps.Keys(values)) {
			add(&definition{name: name, key: d.value, value: d.value})
		}
	}
	return table
}

func (b builder) member(value any, d *definition) *tree.Node {
	switch value := value.(type) {
	case map[string]any:
		return b.table(value, b.defined.inside(d))
	case []map[string]any:
		if len(value) == len(d.tables) {
			array := b.nodes.Node(tree.Array, d.value.index)
			for i, table := range value {
				array.Items = append(array.Items, b.table(table, d.tables[i]))
			}
			return array
		}
	}
	if rows, count := grid(value); count > 0 {
		array := b.nodes.Node(tree.Array, d.value.index)
		b.nodes.Apart(count, func() { array.Items = items(b, rows, d.value) })
		return array
	}
	return b.value(value, d.value)
}

// grid returns the items of an array, and how many nodes those that are arrays take.
func grid(value any) (rows []any, count int) {
	rows, _ = value.([]any)
	for _, row := range rows {
		if cells, ok := row.([]any); ok {
			count += 1 + len(cells)
		}
	}
	return rows, count
}

func (b builder) value(value any, at Part) *tree.Node {
	if table, ok := value.(map[string]any); ok {
		return b.table(table, b.defined.inside(&definition{value: at}))
	}
	node := b.nodes.Node(tree.Date, at.index)
	switch value := value.(type) {
	case string:
		node.Kind, node.Text = tree.String, value
		if written := at.Text(); len(written) == len(value)+2 && written[1:len(written)-1] == value {
			node.Text = written[1 : len(written)-1] // so that the decoder's copy of the file can be freed
		}
	case int64:
		node.Kind, node.Int, node.Plus = tree.Int, value, strings.HasPrefix(at.Text(), "+")
	case float64:
		node.Kind, node.Text = tree.Float, strconv.FormatFloat(value, 'f', -1, 64)
	case bool:
		node.Kind = tree.Bool
		if value {
			node.Int = 1
		}
	case []any:
		node.Kind, node.Items = tree.Array, items(b, value, at)
	case []map[string]any:
		node.Kind, node.Items = tree.Array, items(b, value, at)
	}
	return node
}

func items[T any](b builder, values []T, array Part) []*tree.Node {
	nodes := make([]*tree.Node, 0, len(values))
	for child := range array.Children() {
		if child.Kind() != Comment && len(nodes) < len(values) {
			nodes = append(nodes, b.value(values[len(nodes)], child))
		}
	}
	for _, unplaced := range values[len(nodes):] {
		nodes = append(nodes, b.value(unplaced, array))
	}
	return nodes
}
