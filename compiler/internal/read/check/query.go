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
	IsTable bool // the program stands for a table with several rolled keys, whose text a roll expands too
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
	isTable := false
	if id := ident.Of(text); !strings.ContainsAny(text, "([+*/<>=") && !strings.HasPrefix(text, "-") {
		switch entry := c.book.ByID[id].(type) {
		case *model.Procedure:
			text = id + "()"
		case *model.Table:
			if entry.CanRoll() {
				return &Query{Table: entry, Origin: origin}
			}
			text, isTable = "roll("+id+")", true
		case nil:
			if table, _ := c.splitReference(text); table != nil && !strings.ContainsAny(text, "{}|'") {
				text = "expand('{" + text + "}')"
			} else if value := c.values[id]; value != nil && value.Type.Kind == model.DiceKind {
				text = "roll(" + id + ")"
			}
		}
		origin.File.Text = text
	}
	s := c.newScope(inQuery)
	expr := s.lower(text, tree.Spoken{StringOrigin: origin, Language: c.book.Language}, nil)
	if expr == nil {
		return nil
	}
	if cell, mayBeEmpty := expr.(*model.Filled); mayBeEmpty && isRollOnTable(cell.Cell) {
		expr = cell.Cell // nothing works with it, so a dash is a result like any other
	}
	return &Query{Program: model.Program{Expr: expr, Slots: s.slots}, Origin: origin, IsTable: isTable, MayBeHidden: slices.ContainsFunc(syntax.Words(text), canBeHidden)}
}

func isRollOnTable(e model.Expr) bool {
	_, isRoll := e.(*model.RollOn)
	pick, isPick := e.(*model.Pick)
	return isRoll || isPick && pick.Rolled
}

func canBeHidden(id string) bool { return functionNamed(id) != nil && !isReservedFunction(id) }

// Expanded returns the query with the rolls in the text of its result finished.
func (q *Query) Expanded() *Query {
	if q.Table != nil || !mayHoldText(q.Type()) {
		return q
	}
	expanded, x := *q, q.Program.Expr
	expanded.Program.Expr, expanded.IsTable = &model.Expand{Node: model.Node{Typ: x.Type(), At: x.Origin()}, X: x}, false
	return &expanded
}

func mayHoldText(t model.Type) bool {
	return t.Kind == model.Text || t.Kind == model.RowKind || t.Kind == model.Record &&
		slices.ContainsFunc(t.Procedure.Outputs, func(step int) bool { return mayHoldText(t.Procedure.Steps[step].Expr.Type()) })
}

// Keys reads what someone typed for each of a table's keys, and returns the expression that looks them up, or nil.
func Keys(book *model.Book, table *model.Table, texts []string, diags *diag.List) *model.Pick {
	keys := make([]model.Expr, len(texts))
	for i, axis := range table.Axes() {
		if axis.Numbers != nil && isNumberAmong(book, axis, texts[i]) {
			axis = axis.Numbers
		}
		value, ok := typedKey(book, axis, texts[i], diags)
		if !ok {
			return nil
		}
		keys[i] = &model.Const{Node: model.Node{Typ: axis.Type}, Value: value}
	}
	c, origin := asked(nil, "key", strings.Join(texts, " "), diags)
	return c.newScope(inQuery).newPick(model.Node{Typ: (&Query{Table: table}).Type(), At: origin}, table, keys)
}

// isNumberAmong reports whether text is a number, and not a name, of an axis whose names are ranges or ratios.
func isNumberAmong(book *model.Book, axis *model.Axis, text string) bool {
	if slices.ContainsFunc(axis.Type.Enum.Values, func(name model.EnumValue) bool { return name.Label == text }) {
		return false
	}
	number, isNumber := typedKey(book, axis.Numbers, text, &diag.List{})
	if !isNumber {
		return false
	}
	_, isHeld := axis.Numbers.Find(number)
	_, isName := axis.Type.Enum.Find(text)
	return isHeld || !isName
}

func typedKey(book *model.Book, axis *model.Axis, text string, diags *diag.List) (model.Value, bool) {
	c, origin := asked(nil, "key", text, diags)
	if axis.Kind == model.Thresholds && axis.OpenAbove {
		origin.File.Text = strings.TrimSuffix(origin.File.Text, "+")
	}
	key, ok := c.literal(tree.NewString(origin.File.Text, tree.Spoken{StringOrigin: origin, Language: book.Language}), axis.Type)
	if ok && axis.Kind == model.Rolled && strings.Trim(text, "0") == "" {
		// The top face of a d10 or a d100 shows zeros.
		hasZero := slices.ContainsFunc(axis.Keys, func(row model.Key) bool {
			return slices.ContainsFunc(row.Ranges, func(r model.Range) bool { return r.Low <= 0 && 0 <= r.High })
		})
		if throw, plain := axis.Dice.Expr.(*model.Throw); plain && !hasZero && throw.Die.ShowsZeros(len(text)) {
			key.N = int64(throw.Die.Sides)
		}
	}
	return key, ok
}
