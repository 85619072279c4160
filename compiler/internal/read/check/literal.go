package check

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// isBlank reports whether a cell is written as empty.
func isBlank(cell *tree.Node) bool {
	return cell.Kind == tree.String && len(cell.Text) < 8 && slices.Contains([]string{"", "-", "–", "—"}, strings.TrimSpace(cell.Text))
}

// literal reads a value that is written out, as a type. Text stays as it is.
func (c *checker) literal(node *tree.Node, t model.Type) (model.Value, bool) {
	if value, ok, isInsert := c.insertedLiteral(node, t); isInsert {
		return value, ok
	}
	switch t.Kind {
	case model.Empty:
		return model.Value{}, false
	case model.Int:
		if n, _, ok := declaredWhole(node); ok {
			return model.IntValue(n), true
		}
	case model.Mixed:
		return c.mixedLiteral(node, t)
	case model.Bool:
		word := strings.ToLower(node.English())
		if slices.Contains([]string{"true", "yes", "false", "no"}, word) {
			return model.BoolValue(word == "true" || word == "yes"), true
		}
	case model.Text:
		if node.Kind == tree.String {
			return model.TextValue(node.Text, nil), true
		}
	case model.Fraction:
		if r, ok := syntax.ParseFraction(node.English()); ok {
			return c.fraction(node, r, t)
		}
		if n, ok := syntax.ParseGrouped(node.English()); ok {
			return c.fraction(node, big.NewRat(n, 1), t)
		}
	case model.DiceKind:
		if node.Kind == tree.String || node.Kind == tree.Int {
			if dice := c.diceIn(node.String(), node); dice != nil {
				return model.DiceValue(dice), true
			}
			return model.Value{}, false
		}
	case model.EnumKind:
		if node.Kind != tree.Array && node.Kind != tree.Date {
			return c.enumValue(node, t.Enum)
		}
	case model.List:
		return c.listLiteral(node, t)
	case model.Record:
		return c.recordLiteral(node, t)
	}
	c.errorf(diag.Type, node, "%s is not %s", node.Describe(), describe(t)).WithHint("%s", howToWrite(t, node))
	return model.Value{}, false
}

func (c *checker) fraction(node *tree.Node, r *big.Rat, t model.Type) (model.Value, bool) {
	value := model.RatValue(r)
	switch {
	case value.IsWide():
		c.errorf(diag.Type, node, "%s has too many digits", node.Describe()).WithHint("a number may have 18 at most")
	case t.Chance && !isChance(value):
		c.errorf(diag.Type, node, "a chance is from 0 to 1, and %s is not", node.Describe()).WithHint("%s", howToWrite(t, node))
	default:
		if node.Kind != tree.Int {
			value.S = strings.TrimSpace(node.English())
		}
		return value, true
	}
	return model.Value{}, false
}

func isChance(v model.Value) bool {
	return model.Compare(v, model.FractionValue(0, 1)) >= 0 && model.Compare(v, model.FractionValue(1, 1)) <= 0
}

func (c *checker) enumValue(node *tree.Node, enum *model.Enum) (model.Value, bool) {
	if index, found := findValue(enum, node); found {
		return model.EnumAt(index), true
	}
	name := cmp.Or(decl.NameOf(node).ID, decl.NameOf(node).Label).String()
	c.unknown(node, name, enum.ID+" has no "+diag.Quote(name), "it has", func() []string {
		return slice.Map(enum.Values, func(value model.EnumValue) string { return value.Label })
	})
	return model.Value{}, false
}

func (c *checker) listLiteral(node *tree.Node, t model.Type) (model.Value, bool) {
	if node.Kind != tree.Array {
		c.errorf(diag.Type, node, "%s is not a list", node.Describe()).WithHint("put it in brackets; an empty list is []")
		return model.Value{}, false
	}
	items, all := make([]model.Value, len(node.Items)), true
	for i, item := range node.Items {
		var ok bool
		items[i], ok = c.literal(item, *t.Elem)
		all = all && ok
	}
	return model.ListValue(items), all
}

// describe words a type for someone who has never programmed.
func describe(t model.Type) string {
	switch t.Kind {
	case model.Int:
		return "a whole number"
	case model.Bool:
		return "true or false"
	case model.Text, model.DiceKind:
		return t.String()
	case model.Mixed:
		return "a number or a word"
	case model.EnumKind:
		return "a value of " + t.Enum.ID
	case model.Record:
		if isRecord(t) {
			return "a whole " + t.String() + " record"
		}
		return "the whole " + t.String()
	}
	return "a " + t.String()
}

func howToWrite(t model.Type, written *tree.Node) string {
	switch {
	case t.Kind == model.Int && syntax.IsDice(written.English()):
		return `write a number such as 3; to allow dice, make the type "dice"`
	case t.Kind == model.Int && written.Kind == tree.Float:
		return `write a number such as 3; to allow parts of one, make the type "fraction"`
	case t.Kind == model.Int:
		return "write digits alone, such as 3 or -1"
	case t.Kind == model.Bool:
		return "write true or false"
	case t.Chance:
		return `write it like "1-in-6", "25%" or "1/4"`
	case t.Kind == model.Fraction:
		return `write it like "2/3", "3:2" or 1.5`
	case t.Kind == model.DiceKind:
		return `write it like "2d6+1"`
	}
	return "put it in quotes"
}

// bounds is the lowest and highest value allowed, either of which may be nil.
type bounds struct{ min, max *model.Value }

func (c *checker) boundsOf(q decl.Quantity, t model.Type) (b bounds) {
	read := func(node *tree.Node) *model.Value {
		if node == nil || t.Kind == model.Empty {
			return nil
		}
		if !t.IsNumber() {
			c.errorf(diag.Type, node, "only numbers have a min and a max, and this is %s", describe(t)).WithHint(`take it out, or add type = "int"`)
		} else if value, ok := c.literal(node, t); ok {
			return &value
		}
		return nil
	}
	b = (bounds{read(q.Min), read(q.Max)})
	if b.min != nil && b.max != nil && model.Compare(*b.min, *b.max) > 0 {
		c.errorf(diag.BadRange, q.Max, "max is below min, %s", q.Min.String()).WithHint("swap the two")
		return bounds{}
	}
	return b
}

// within reports a value that is out of bounds. what words the column or the input.
func (c *checker) within(b bounds, value model.Value, at diag.Origin, what string) bool {
	err := (&model.Input{Type: model.ListOf(model.Type{Kind: value.Kind}), Min: b.min, Max: b.max}).Accept(value)
	if err != nil && !value.IsWide() {
		c.errorf(diag.Type, at, "%s%v", what, err).WithHint("change the value, or the min and max that it must keep to")
		return false
	}
	return true
}
