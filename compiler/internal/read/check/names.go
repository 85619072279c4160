package check

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// names gives out the ids of one list of things, and reports those that are empty or repeated.
type names struct {
	what string
	seen map[string]*tree.Node
}

func newNames(what string) names { return names{what, map[string]*tree.Node{}} }

func (n names) add(c *checker, name decl.Name) (model.Name, bool) {
	return n.addAs(c, name, name.Ident())
}

// addAs is add for a name whose id a Set has given out.
func (n names) addAs(c *checker, name decl.Name, id string) (model.Name, bool) {
	label := name.Label.String()
	result := model.Name{Label: label, ID: id}
	switch first := n.seen[id]; {
	case name.Label == nil || !name.Label.IsScalar() || name.Label.Kind == tree.Date:
		c.errorf(diag.MissingKey, name.At, "this %s has no name", n.what).WithHint(`give it one in quotes, as in { name = "Cost" }`)
	case id == "":
		c.errorf(diag.BadName, name.At, "%s has no letter or digit, so no rule or command could name this %s", diag.Quote(label), n.what).
			WithHint(`give it a word to go by: { name = %s, id = "%s_%d" }`, diag.Quote(label), n.what, len(n.seen)+1)
	case first != nil:
		c.errorf(diag.Duplicate, name.At, "two %ss have the name %s", n.what, diag.Quote(label)).WithNote(first, "has it first").
			WithHint(`take one out or rename it; or give this one another word to go by: { name = %s, id = "%s_2" }`, diag.Quote(label), diag.Cut(id))
	default:
		n.seen[id] = name.At
		return result, true
	}
	return result, false
}

// hidesBuiltin reports whether a rulebook's own name hides a built-in one of the same spelling where it is used.
// It does, except in the rulebooks that it extends: they were written with the built-in one in mind.
func (c *checker) hidesBuiltin(own *model.Item, used diag.Origin) bool {
	return c.stack == nil || own.Change == model.Replaced ||
		c.stack.LayerOf(diag.SpanOf(own.Origin).File) <= c.stack.LayerOf(diag.SpanOf(used).File)
}

// typeNamed resolves the name of a type. It returns an Empty type if there is none.
// Only ident.BuiltinTypes are reserved: any other built-in type must come after the rulebook's own.
func (c *checker) typeNamed(node *tree.Node) model.Type {
	id := ident.Of(node.Text)
	switch id {
	case "int":
		return model.Type{Kind: model.Int}
	case "bool":
		return model.Type{Kind: model.Bool}
	case "text":
		return model.Type{Kind: model.Text}
	case "dice":
		return model.Type{Kind: model.DiceKind}
	case "fraction", "chance":
		return model.Type{Kind: model.Fraction, Chance: id == "chance"}
	}
	if _, known := c.types[id]; known || c.mayBeBroken(id) {
		return c.enumType(id)
	}
	if c.recordNamed(id) != nil {
		c.errorf(diag.Type, node, "%s is a record, which a table cannot hold", id).WithHint("give each of its fields a column")
		return model.Type{}
	}
	if item := c.declared[id]; item != nil {
		c.errorf(diag.Type, node, "%s is a %s that declares no type", id, item.Kind).
			WithHint(`a type is an enum, or a table with named rows (key = "Name")`)
		return model.Type{}
	}
	d := c.unknown(node, id, "there is no type "+node.Describe(), "the types are", func() []string { return slices.Concat(ident.BuiltinTypes(), ids(c.book.Enums), ids(c.book.Records)) })
	for _, words := range [][]string{{"int", "integer", "number"}, {"text", "string", "str"}, {"fraction", "float", "decimal"}} {
		if slices.Contains(words, id) {
			d.WithHint("did you mean %q?", words[0])
		}
	}
	return model.Type{}
}

func (c *checker) enumType(id string) model.Type {
	if enum := c.types[id]; enum != nil {
		return model.Type{Kind: model.EnumKind, Enum: enum}
	}
	return model.Type{}
}

// mayBeBroken reports whether an id is that of a broken item, or of an enum that a broken table may declare.
func (c *checker) mayBeBroken(id string) bool {
	for id = id[:min(len(id), longestID+1)]; !c.isBroken(id); {
		end := strings.LastIndexByte(id, '_')
		if end < 0 {
			return false
		}
		id = id[:end]
	}
	return true
}

func (c *checker) isBroken(id string) bool { return c.declared[id] != nil && c.declared[id].Broken }
