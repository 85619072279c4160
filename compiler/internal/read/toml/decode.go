package toml

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/BurntSushi/toml"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// decodePiece decodes some of a document. The ranks of its keys start at firstRank.
func decodePiece(d *document, text string, firstRank int64) (root *tree.Node, err error) {
	defer func() {
		if thrown := recover(); thrown != nil { // the library panics where it meets a bug of its own
			err = fmt.Errorf("%v", thrown)
		}
	}()
	var decoded any
	meta, err := toml.Decode(text, &decoded)
	if err != nil {
		return nil, err
	}
	b := builder{document: d}
	values, _ := decoded.(map[string]any)
	top := &openTable{b.node(tree.Table), values}
	for rank, key := range meta.Keys() {
		b.add(top, key, firstRank+int64(rank))
	}
	return b.close(top), nil
}

// builder turns decoded values into nodes, which it allocates in batches.
type builder struct {
	document *document
	batch    []placedNode
}

type placedNode struct {
	node  tree.Node
	place place
}

func (b *builder) node(kind tree.Kind) *tree.Node {
	if len(b.batch) == 0 {
		b.batch = make([]placedNode, 256)
	}
	next := &b.batch[0]
	b.batch = b.batch[1:]
	next.place.document = b.document
	next.node.Kind, next.node.At = kind, &next.place
	return &next.node
}

// openTable is a table that takes its values in the order of the file.
// A value leaves the map as it becomes a field, or if it is a table, is replaced by an openTable.
type openTable struct {
	node   *tree.Node
	values map[string]any
}

func (b *builder) add(table *openTable, path []string, rank int64) {
	for _, key := range path {
		switch value := table.values[key].(type) {
		case nil:
			return
		case *openTable:
			table = value
		case map[string]any:
			inner := &openTable{b.node(tree.Table), value}
			b.field(table.node, key, rank, inner.node)
			table.values[key] = inner
			table = inner
		default:
			b.field(table.node, key, rank, b.value(value))
			delete(table.values, key)
			return
		}
	}
}

// close adds the values that have no order on record, as in a table inside an array.
func (b *builder) close(table *openTable) *tree.Node {
	for _, key := range slices.Sorted(maps.Keys(table.values)) {
		if inner, ok := table.values[key].(*openTable); ok {
			b.close(inner)
		} else {
			b.field(table.node, key, 0, b.value(table.values[key]))
		}
	}
	return table.node
}

func (b *builder) field(table *tree.Node, key string, rank int64, value *tree.Node) {
	keyNode := b.node(tree.String)
	keyNode.Text, keyNode.Int = key, rank
	table.Fields = append(table.Fields, tree.Field{Key: keyNode, Value: value})
}

func (b *builder) value(value any) *tree.Node {
	node := b.node(tree.Date)
	switch value := value.(type) {
	case string:
		node.Kind, node.Text = tree.String, value
	case int64:
		node.Kind, node.Int = tree.Int, value
	case float64:
		node.Kind, node.Text = tree.Float, strconv.FormatFloat(value, 'f', -1, 64)
	case bool:
		if node.Kind = tree.Bool; value {
			node.Int = 1
		}
	case []any:
		node.Kind, node.Items = tree.Array, slice.Map(value, b.value)
	case []map[string]any:
		node.Kind, node.Items = tree.Array, slice.Map(value, func(table map[string]any) *tree.Node { return b.value(table) })
	case map[string]any:
		node.Kind = tree.Table
		b.close(&openTable{node, value})
	}
	return node
}
