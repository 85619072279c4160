package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

const valueHint = `write it like 7, "+2", "2/3", "1-in-6", "2d6" or true`

// namedValue is a value with what the checker knows of it. Its type is Empty if it is faulty.
type namedValue struct {
	*model.NamedValue
	declared *decl.NamedValue // nil in a question about a finished book
	read     bool
}

func (c *checker) declareValues(all []*decl.NamedValue) {
	for _, declared := range all {
		value := &model.NamedValue{ID: declared.ID, Unit: declared.Unit.String(), House: declared.Layer > 0, Origin: declared.Key}
		if declared.Before != nil {
			value.Was = declared.Before.Value.String()
		}
		if declared.ID == "" {
			c.errorf(diag.BadName, declared.Key, "%s has no letter or digit to make an id of", declared.Key.Describe()).WithHint("use a word as the id")
		} else if c.checkWordID(declared.ID, declared.Key, "a value") && declared.Value != nil {
			c.readValue(value, declared)
		}
		c.book.Values, c.values[value.ID] = append(c.book.Values, value), &namedValue{NamedValue: value, declared: declared}
	}
}

func (c *checker) readValue(value *model.NamedValue, declared *decl.NamedValue) {
	t := c.valueType(declared)
	var ok bool
	value.Value, ok = c.literal(declared.Value, t)
	if ok {
		value.Type = t
	}
	value.Signed = declared.Signed.IsTrue() || declared.Signed == nil && t.IsNumber() && strings.HasPrefix(declared.First().Value.Text, "+")
}

// valueType returns the type that is given, or else that of the value before a house rule set it, or else tells it from the spelling.
func (c *checker) valueType(declared *decl.NamedValue) model.Type {
	node := declared.Value
	switch {
	case declared.Type != nil:
		if !slices.Contains([]string{"int", "fraction", "chance", "dice", "bool"}, ident.Of(declared.Type.Text)) {
			c.errorf(diag.Type, declared.Type, "a value cannot be of type %s", declared.Type.Describe()).WithHint("its type is int, fraction, chance, dice or bool")
			return model.Type{}
		}
		return c.typeNamed(declared.Type)
	case declared.Before != nil:
		return c.valueType(declared.Before)
	case node == nil:
		return model.Type{}
	case node.Kind == tree.Bool:
		return boolType
	}
	number, isFraction := syntax.ParseFraction(node.English())
	switch {
	case isWhole(node):
		return intType
	case isFraction:
		saysChance := strings.Contains(node.Text, "%") || strings.Contains(strings.ToLower(node.English()), "in")
		return model.Type{Kind: model.Fraction, Chance: saysChance && isChance(model.RatValue(number))}
	case syntax.IsDice(node.English()):
		return diceType
	}
	d := c.errorf(diag.Type, node, "%s is not a number, a chance, dice, or true or false", node.Describe()).WithHint(valueHint)
	if amount, unit := splitUnit(node.Text); unit != "" {
		d.WithHint("give the unit apart: { value = %s, unit = %s }", amount, diag.Quote(unit))
	} else if _, err := syntax.ParseExpr(node.Text); err == nil && strings.ContainsAny(node.Text, "+-*/([") {
		d.WithHint(`a value is written out: work this out where it is needed, or for dice with a function in them add type = "dice"`)
	}
	return model.Type{}
}

// splitUnit cuts text such as "30 ft" after its digits. The unit is "" for any other text.
func splitUnit(text string) (amount, unit string) {
	unit = strings.TrimLeft(text, "0123456789")
	if unit == text || strings.ContainsAny(unit, "0123456789") {
		return text, ""
	}
	return text[:len(text)-len(unit)], strings.TrimSpace(unit)
}

// valueNamed returns the value that a name means here, or nil if there is none or an input, step or column hides it.
// A built-in's own expressions still see it, so that a value added in a later release changes nothing for older house rules.
func (s *scope) valueNamed(id string) *namedValue {
	value := s.values[id]
	switch {
	case value == nil || s.setting == inDice:
		return nil
	case s.names[id] == nil:
		return value
	case value.declared == nil || s.declaredAt[id] == nil:
		return nil
	}
	home := value.declared.First().Layer
	if s.stack.IsBuiltin(home) && s.layerOf(s.origin) == home && s.layerOf(s.declaredAt[id]) > home {
		return value
	}
	return nil
}

func (c *checker) layerOf(origin diag.Origin) int { return c.stack.LayerOf(diag.SpanOf(origin).File) }

func (s *scope) readNamed(value *namedValue, e syntax.Expr) model.Expr {
	value.read = true
	if s.inStep != nil {
		if value.ReadBy == nil {
			value.ReadBy = map[*model.Step]bool{}
		}
		value.ReadBy[s.inStep] = true
	}
	if value.Type.Kind == model.Empty {
		return nil
	}
	return &model.Const{Node: s.node(e, value.Type), Value: value.Value, Named: value.NamedValue}
}

// reportUnusedValues warns of the values that the rulebook sets and nothing reads. Those of a rulebook that it extends
// are not its fault: a house rule may well rewrite the one step that read them.
func (c *checker) reportUnusedValues() {
	if c.diags.Errors() > 0 { // a faulty expression may be the one that reads it
		return
	}
	for _, named := range c.book.Values {
		value := c.values[named.ID]
		if value.read || value.declared.Layer != c.stack.Top() {
			continue
		}
		d := c.diags.Warnf(diag.Unused, value.Origin, "nothing reads the value %s", diag.Cut(value.ID))
		d.Hint = cmp.Or(c.whyUnused(value), "use it in an expression, print it with {= "+diag.Cut(value.ID)+"}, or take it out")
	}
}

func (c *checker) whyUnused(value *namedValue) string {
	if value.declared.Before != nil {
		return "a house rule rewrites or removes what read it: take this line out, or use " + diag.Cut(value.ID) + " there"
	}
	if c.diags.Warnings() > 100 { // comparing every pair of thousands of names would take long
		return ""
	}
	var others []string
	for _, other := range c.book.Values {
		if known := c.values[other.ID]; known.read || known.declared.First().Layer < value.declared.Layer {
			others = append(others, other.ID)
		}
	}
	if nearest := ident.Nearest(value.ID, others); nearest != "" {
		return "did you mean " + diag.Quote(nearest) + "?"
	}
	if value.House && others != nil {
		return "the values that a house rule can set are " + diag.Join(others, "and")
	}
	return ""
}

// isDiceValue reports whether roll(id) means a value although a table has the same id. It does where house rules add
// the table, and the expression was written without it.
func (s *scope) isDiceValue(id string) bool {
	value := s.valueNamed(id)
	if value == nil || value.declared == nil || value.Type.Kind != model.DiceKind {
		return false
	}
	return s.layerOf(s.declared[id].Key) > s.layerOf(s.origin) && value.declared.First().Layer <= s.layerOf(s.origin)
}

// rolled rolls dice that an expression gives. Those of a value are written in its place, as if they had been typed there.
func (s *scope) rolled(e syntax.Expr, dice model.Expr) model.Expr {
	if known, ok := dice.(*model.Const); ok && known.Named != nil && known.Value.Dice().Slots == 0 {
		return s.newScope(inDice).lower(known.Value.S, diag.Outside(s.at(e)), &intType)
	}
	return &model.RollDice{Node: s.node(e, intType), X: dice}
}
