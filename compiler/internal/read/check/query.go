package check

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// Query is something to roll: a table that CanRoll, whose text is expanded, or else a program.
type Query struct {
	Table   *model.Table
	Program model.Program
	Origin  diag.Origin
	// MayBeHidden says that it calls a function which a rulebook's own procedure would hide.
	MayBeHidden bool
}

// Type returns the type of what a roll gives.
func (q *Query) Type() model.Type {
	switch {
	case q.Table == nil:
		return q.Program.Expr.Type()
	case q.Table.Across != nil:
		return q.Table.Columns[0].Type
	}
	return model.Type{Kind: model.RowKind, Table: q.Table}
}

// asked returns a checker for a question about a finished book, which may be nil, and the origin of the question.
func asked(book *model.Book, name, text string, diags *diag.List) (*checker, diag.Whole) {
	if book == nil {
		book = &model.Book{}
	}
	file := &source.File{Name: name, Text: strings.ToValidUTF8(text, "\ufffd")}
	c := newChecker(book, &model.Budget{Left: model.OddsSteps}, diags)
	for _, value := range book.Values {
		c.values[value.ID] = &namedValue{NamedValue: value}
	}
	return c, diag.Whole{File: file}
}

// Ask checks the name of a table or a procedure, or an expression. It returns nil if that is faulty.
func Ask(book *model.Book, text string, diags *diag.List) *Query {
	c, origin := asked(book, "expression", text, diags)
	text = origin.File.Text
	if id := ident.Of(text); !strings.ContainsAny(text, "([+*/<>=") && !strings.HasPrefix(text, "-") {
		switch entry := c.book.ByID[id].(type) {
		case *model.Procedure:
			text = id + "()"
		case *model.Table:
			if entry.CanRoll() {
				return &Query{Table: entry, Origin: origin}
			}
			text = "roll(" + id + ")"
		case nil:
			if value := c.values[id]; value != nil && value.Type.Kind == model.DiceKind {
				text = "roll(" + id + ")"
			}
		}
		origin.File.Text = text
	}
	s := c.newScope(inQuery)
	if expr := s.lower(text, origin, nil); expr != nil {
		return &Query{Program: model.Program{Expr: expr, Slots: s.slots}, Origin: origin, MayBeHidden: slices.ContainsFunc(syntax.Words(text), canBeHidden)}
	}
	return nil
}

func canBeHidden(id string) bool {
	return functionNamed(id) != nil && !isReservedFunction(id)
}

// Key reads what someone typed as a key of a table.
func Key(axis *model.Axis, text string, diags *diag.List) (model.Value, bool) {
	c, origin := asked(nil, "key", text, diags)
	key, ok := c.literal(tree.NewString(origin.File.Text, origin), axis.Type)
	if ok && axis.Kind == model.Rolled && strings.Trim(text, "0") == "" {
		// The top face of a d10 or a d100 shows zeros.
		_, hasZero := axis.Find(key)
		if throw, plain := axis.Dice.Expr.(*model.Throw); plain && !hasZero && throw.Die.ShowsZeros(len(text)) {
			key.N = int64(throw.Die.Sides)
		}
	}
	return key, ok
}
