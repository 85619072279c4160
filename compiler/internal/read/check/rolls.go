package check

import (
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

// option returns the argument that is given by a name, or nil.
func option(e *syntax.Call, name string) syntax.Expr {
	for _, arg := range e.Args {
		if arg.Name != nil && arg.Name.ID == name {
			return arg.Value
		}
	}
	return nil
}

// withIt lowers something in which `it` is a Local.
func (s *scope) withIt(item model.Expr, lower func() model.Expr) model.Expr {
	outer, place := s.names["it"], s.declaredAt["it"]
	defer func() {
		s.names["it"], s.declaredAt["it"] = outer, place
		if outer == nil {
			delete(s.names, "it")
		}
	}()
	s.bindSlot("it", item.Type(), item.(*model.Local).Slot)
	s.declaredAt["it"] = nil
	return lower()
}

// test lowers a condition on `it`, which gets a slot of its own.
func (s *scope) test(e syntax.Expr, it model.Type) (test model.Expr, slot int) {
	slot = s.slots
	s.slots++
	test = s.withIt(&model.Local{Node: s.node(e, it), Slot: slot}, func() model.Expr { return s.expr(e, &boolType) })
	if test != nil && test.Type().Kind != model.Bool {
		d := s.mistyped(test, e, "a test, which is true or false").WithHint("compare it, the value at hand, with something: it >= 5")
		if test.Type().Same(it) && !slices.Contains(syntax.Variables(s.written(e)), "it") {
			d.WithHint("write it == %s, or it <= %[1]s; it stands for the value at hand", s.written(e))
		}
		return nil, slot
	}
	return test, slot
}

// again lowers a roll that is made again while a test holds. It returns nil if either is faulty.
func (s *scope) again(e *syntax.Call, op model.Op, body model.Expr, roll, test syntax.Expr) *model.Again {
	if body == nil {
		return nil
	}
	if !s.throwsDice(body) {
		d := s.errorf(diag.Type, s.at(roll), "%s rolls no dice, so it would be the same again", s.written(roll)).
			WithHint("put the dice themselves here; a step keeps the value that it was given")
		if body.Type().Kind == model.DiceKind {
			d.WithHint("write roll(%s)", s.written(roll))
		}
		return nil
	}
	condition, slot := s.test(test, body.Type())
	if condition == nil {
		return nil
	}
	return &model.Again{Node: s.node(e, body.Type()), Op: op, Body: body, Slot: slot, Test: condition, Cost: cost(body) + cost(condition)}
}

// throwsDice reports whether an expression may roll. Any call counts, as house rules may give its procedure dice or take them away.
func (s *scope) throwsDice(e model.Expr) (rolls bool) {
	model.Walk(e, func(e model.Expr) {
		switch e.(type) {
		case *model.Const, *model.Local, *model.Unary, *model.Binary, *model.Field, *model.Filled, *model.Lookup:
		default:
			rolls = true
		}
	})
	return rolls
}

func (s *scope) reroll(e *syntax.Call, _ *model.Type) model.Expr {
	again := s.again(e, model.Last, s.expr(e.Args[0].Value, nil), e.Args[0].Value, e.Args[1].Value)
	return s.atMost(again, e, 1)
}

func (s *scope) until(e *syntax.Call, _ *model.Type) model.Expr {
	again := s.again(e, model.Last, s.expr(e.Args[0].Value, nil), e.Args[0].Value, e.Args[1].Value)
	if again == nil {
		return nil
	}
	again.Test = s.apply(e.Args[1].Value, model.Not, again.Test)
	return again
}

func (s *scope) explode(e *syntax.Call, _ *model.Type) model.Expr {
	again := s.again(e, model.Sum, s.number(e.Args[0].Value), e.Args[0].Value, e.Args[1].Value)
	if again != nil {
		again.Typ.Chance = false
	}
	return s.atMost(again, e, model.MaxExplosions)
}

// atMost gives a roll its most extra rolls: those of `most`, or else the usual number.
func (s *scope) atMost(again *model.Again, e *syntax.Call, usual int64) model.Expr {
	most := s.constant(e, intType, model.IntValue(usual))
	if given := option(e, "most"); given != nil {
		most = s.times(given)
	}
	if again == nil || most == nil {
		return nil
	}
	again.Most = most
	return again
}

func (s *scope) pool(e *syntax.Call, _ *model.Type) model.Expr {
	n, body := s.times(e.Args[0].Value), s.expr(e.Args[1].Value, nil)
	if n == nil || body == nil || !s.canList(body, e.Args[1].Value) {
		return nil
	}
	test := option(e, "again")
	if most := option(e, "most"); test == nil && most != nil {
		s.errorf(diag.Type, s.at(most), "most limits the extra rolls, and this pool has none").WithHint("add a test, such as again = it >= 8, or take out most")
		return nil
	}
	if test == nil {
		return s.repeat(e, model.Pool, model.ListOf(body.Type()), n, body)
	}
	again := s.again(e, model.Pool, body, e.Args[1].Value, test)
	if again != nil {
		again.N, again.Typ = n, model.ListOf(body.Type())
	}
	return s.atMost(again, e, model.MaxExplosions)
}

// variableThrow lowers dice whose sides or number kept are an expression. If those are known, they are ordinary dice.
func (s *scope) variableThrow(e *syntax.Dice, count model.Expr) model.Expr {
	throw, sound := &model.VariableThrow{Node: s.node(e, intType), Count: count, Die: e.Die, Keep: e.Keep}, true
	known, values := true, [2]int64{}
	for i, operand := range []struct {
		written syntax.Expr
		lowered *model.Expr
	}{{e.Sides, &throw.Sides}, {e.Kept, &throw.Kept}} {
		if operand.written == nil {
			continue
		}
		*operand.lowered = s.as(operand.written, intType)
		constant, isKnown := (*operand.lowered).(*model.Const)
		sound, known = sound && *operand.lowered != nil, known && isKnown
		if isKnown {
			values[i] = constant.Value.N
		}
	}
	switch {
	case !sound:
		return nil
	case !known:
		return throw
	}
	fixed, err := throw.Fixed(values[0], values[1])
	if err != nil {
		s.errorf(diag.BadDice, s.at(e.Sides), "%v", err).WithHint("correct the number of sides")
		return nil
	}
	return fixed
}

func (s *scope) draw(e *syntax.Call, _ *model.Type) model.Expr {
	n := s.times(e.Args[0].Value)
	name, isName := e.Args[1].Value.(*syntax.Name)
	if !isName {
		s.errorf(diag.Type, s.at(e.Args[1].Value), "draw takes the id of a table here").WithHint("write it like draw(5, deck)")
		return nil
	}
	table := s.tableNamed(name)
	if table == nil || !s.rollsDice(e) || n == nil || !s.isSound(table) {
		return nil
	}
	deck := s.deckOf(table, name)
	if deck == nil {
		return nil
	}
	draw := *deck
	draw.Node, draw.N = s.node(e, model.ListOf(model.Type{Kind: model.RowKind, Table: table})), n
	if known, ok := n.(*model.Const); ok {
		if err := draw.Enough(int(known.Value.N)); err != nil {
			s.alwaysFails(e.Args[0].Value, err)
		}
	}
	return &draw
}

// deckOf returns the cards of a table, as a Draw that lacks its number. It returns nil if the table is no deck.
func (s *scope) deckOf(table *model.Table, name *syntax.Name) *model.Draw {
	if deck := s.decks[table]; deck != nil {
		return deck
	}
	if len(table.Axes()) != 1 {
		s.errorf(diag.Type, s.at(name), "only a table with one key can be drawn from, and %s has %d", table.ID, len(table.Axes())).
			WithHint("write the deck as a list of entries, or with a row for each kind of card")
		return nil
	}
	cards := s.cardsOf(table, name)
	if cards == nil || !s.afford(int64(len(cards)), s.at(name)) {
		return nil
	}
	deck := &model.Draw{Table: table, Cards: cards, Cost: int64(1 + len(cards)/16)}
	for i, key := range table.Key.Keys {
		if cards[i] < 0 || cards[i] > model.MaxSides-deck.Total {
			s.errorf(diag.Limit, s.at(name), "the cards of %s must number from 0 up in each row, and 1,000,000 at most in all", table.ID).
				WithHint("give the table smaller dice or weights")
			return nil
		}
		deck.Rows, deck.Total = append(deck.Rows, model.RowValue(i, firstValue(key))), deck.Total+cards[i]
	}
	s.decks[table] = deck
	return deck
}

// cardsOf returns the weight of each row: how many outcomes of the dice give it. In a table with no dice that is its
// column Weight, unless that has a unit as the weight of gear has, and otherwise 1.
func (s *scope) cardsOf(table *model.Table, name *syntax.Name) []int64 {
	if table.Key.Kind == model.Rolled {
		weights, _, err := s.engine.KeyWeights(table.Key)
		if err != nil {
			s.failed(err, s.at(name), "")
			return nil
		}
		return slice.Map(weights, func(weight *big.Int) int64 {
			if !weight.IsInt64() {
				return model.MaxSides + 1
			}
			return weight.Int64()
		})
	}
	at := slices.IndexFunc(table.Columns, func(column *model.Column) bool { return column.ID == "weight" && column.Unit == "" })
	if at >= 0 && (!s.useColumn(table, table.Columns[at], name) || !s.ok) {
		return nil
	}
	return slice.Map(table.Rows, func(row model.Row) int64 {
		if at < 0 || row.Cells[at].Value.Kind != model.Int {
			return 1
		}
		return row.Cells[at].Value.N
	})
}

// firstValue returns a value that finds a key's row.
func firstValue(key model.Key) model.Value {
	if key.Ranges != nil && key.Ranges[0].Low == model.NoLow {
		return model.IntValue(key.Ranges[0].High)
	}
	return keyValue(key)
}
