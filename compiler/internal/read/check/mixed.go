package check

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// mixedLiteral reads a number, or one of the words that the table of a mixed type has.
func (c *checker) mixedLiteral(node *tree.Node, t model.Type) (model.Value, bool) {
	if n, _, ok := wholeNumber(node); ok {
		return model.IntValue(n), true
	}
	if isBlank(node) {
		return model.Value{}, true
	}
	words := slice.Map(t.Enum.Values, func(word model.EnumValue) string { return word.Label })
	isExact := func(word string) bool { return word == strings.TrimSpace(node.Text) }
	isAlike := func(word string) bool { return ident.WithSigns(word) == ident.WithSigns(node.Text) }
	for _, matches := range []func(string) bool{isExact, isAlike} {
		for _, word := range words {
			if matches(word) {
				return model.TextValue(word, nil), true
			}
		}
	}
	c.unknown(node, node.Text, "no cell of "+t.Enum.ID+" has the word "+diag.Quote(node.Text), "its words are", func() []string { return words })
	return model.Value{}, false
}

func mix(number model.Expr, t model.Type) model.Expr {
	node := model.Node{Typ: t, At: number.Origin()}
	if known, ok := number.(*model.Const); ok {
		return &model.Const{Node: node, Value: known.Value}
	}
	return &model.Unary{Node: node, Op: model.Mix, X: number}
}

// numberOrWord lowers the argument of is_number or number. It may be a whole number, as its column may have no word yet.
func (s *scope) numberOrWord(e *syntax.Call) model.Expr {
	x := s.expr(e.Args[0].Value, &intType)
	if x != nil && x.Type().Kind != model.Mixed && x.Type().Kind != model.Int {
		s.mistyped(x, e.Args[0].Value, "a cell that may be a number or a word").WithHint(`pick such a cell; to let a column hold both, give it type = "mixed"`)
		return nil
	}
	return x
}

func (s *scope) isNumber(e *syntax.Call, _ *model.Type) model.Expr {
	x := s.numberOrWord(e)
	if x == nil {
		return nil
	}
	if cell, mayBeEmpty := x.(*model.Filled); mayBeEmpty {
		return &model.Has{Node: s.node(e, boolType), Cell: cell.Cell}
	}
	if x.Type().Kind == model.Int {
		x = mix(x, model.Type{Kind: model.Mixed, Enum: &model.Enum{}})
	}
	return &model.Unary{Node: s.node(e, boolType), Op: model.IsNumber, X: x}
}

func (s *scope) numberIn(e *syntax.Call, _ *model.Type) model.Expr {
	x := s.numberOrWord(e)
	if x == nil || x.Type().Kind == model.Int {
		return x
	}
	return &model.Unary{Node: s.node(e, intType), Op: model.Number, X: x}
}
