package js

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// opNames are those that templates/js/operators.js knows.
var opNames = [...]string{
	model.Neg: "neg", model.Abs: "abs", model.Floor: "floor", model.Ceil: "ceil", model.Widen: "widen", model.Not: "not",
	model.Mix: "mix", model.IsNumber: "is_number", model.Number: "number",
	model.Add: "+", model.Sub: "-", model.Mul: "*", model.Div: "/", model.Mod: "mod", model.Min: "min", model.Max: "max",
	model.Eq: "==", model.Ne: "!=", model.Lt: "<", model.Le: "<=", model.Gt: ">", model.Ge: ">=",
	model.And: "and", model.Or: "or", model.Shift: "shift", model.In: "in",
	model.Count: "count", model.Sum: "sum", model.Pool: "pool", model.Matches: "matches", model.Length: "length", model.Last: "last",
	model.Highest: "highest", model.Lowest: "lowest", model.Nth: "item", model.Join: "join", model.Without: "without",
	model.Beats: "beats", model.Sets: "sets", model.Straight: "straight",
}

var keepNames = [...]string{model.KeepHighest: "kh", model.KeepLowest: "kl", model.DropHighest: "dh", model.DropLowest: "dl"}

func node(name string) object { return object{}.text("node", name) }

// on starts a node that has a first operand.
func (s *serialiser) on(name string, x model.Expr) object { return node(name).with("x", s.expr(x)) }

// gathering adds the operator of a node that gathers many values, and what none of them add up to.
func (s *serialiser) gathering(o object, op model.Op, t model.Type) object {
	return o.text("op", opNames[op]).with("zero", s.value(model.Zero(t.Kind), t))
}

// expr is nil for no expression. There is no case for model.Exact, which is never in a procedure or in dice.
func (s *serialiser) expr(e model.Expr) raw {
	switch e := e.(type) {
	case nil:
		return nil
	case *model.Const:
		return node("const").with("value", s.value(e.Value, e.Typ)).end()
	case *model.Local:
		return node("local").number("slot", e.Slot).end()
	case *model.Fail:
		return node("fail").text("text", e.Message).end()
	case *model.Unary:
		return s.on("unary", e.X).text("op", opNames[e.Op]).end()
	case *model.Binary:
		return s.chain(e)
	case *model.If:
		return node("if").with("test", s.expr(e.Cond)).with("x", s.expr(e.Then)).with("y", s.expr(e.Else)).end()
	case *model.Throw:
		return s.throw(&model.VariableThrow{Count: e.Count, Die: e.Die, Keep: e.Keep})
	case *model.VariableThrow:
		return s.throw(e)
	case *model.Chance:
		return s.on("chance", e.P).end()
	case *model.RollDice:
		return s.on("roll", e.X).end()
	case *model.Repeat:
		return s.gathering(s.on("repeat", e.N), e.Op, e.Typ).with("body", s.expr(e.Body)).with("cost", number(e.Cost)).end()
	case *model.Again:
		return s.gathering(s.on("again", e.N), e.Op, e.Typ).with("most", s.expr(e.Most)).with("body", s.expr(e.Body)).
			number("slot", e.Slot).with("test", s.expr(e.Test)).with("cost", number(e.Cost)).end()
	case *model.MakeList:
		return node("list").with("args", array(e.Items, s.expr)).end()
	case *model.Map:
		return s.on("map", e.List).number("slot", e.Slot).with("body", s.expr(e.Body)).with("cost", number(e.Cost)).end()
	case *model.Filter:
		return s.on("filter", e.List).number("slot", e.Slot).with("body", s.expr(e.Test)).with("cost", number(e.Cost)).end()
	case *model.Fold:
		return s.gathering(s.on("fold", e.List), e.Op, e.Typ).end()
	case *model.ListOp:
		return s.gathering(s.on("fold", e.List), e.Op, e.Typ).with("y", s.expr(e.Y)).end()
	case *model.Draw:
		return s.on("draw", e.N).number("of", s.tables.position(e.Table)).with("cards", array(e.Cards, number)).with("cost", number(e.Cost)).
			with("rows", array(e.Rows, func(row model.Value) raw { return s.value(row, *e.Typ.Elem) })).end()
	case *model.Lookup:
		return s.pick(lookupAsPick(e))
	case *model.RollOn:
		return s.pick(rollAsPick(e))
	case *model.Pick:
		return s.pick(e)
	case *model.Field:
		o := s.on("field", e.X).number("slot", e.Index)
		if t := e.X.Type(); t.Kind == model.RowKind {
			o = o.number("of", s.tables.position(t.Table))
		}
		return o.end()
	case *model.KeyOf:
		return s.on("key", e.Row).end()
	case *model.Filled:
		return s.on("filled", e.Cell).text("text", e.What).end()
	case *model.Has:
		return s.on("has", e.Cell).end()
	case *model.Expand:
		return s.on("expand", e.X).end()
	case *model.Call:
		return node("call").number("of", s.procedures.position(e.Procedure)).
			with("inputs", array(e.Args, func(arg model.Arg) raw { return number(arg.Input) })).with("args", array(model.Children(e), s.expr)).end()
	case *model.Loop:
		return node("loop").with("most", s.expr(e.Times)).with("args", array(e.Args, s.expr)).with("test", s.expr(e.Until)).
			number("of", s.procedures.position(e.Body)).end()
	}
	panic(model.UnknownNode(e))
}

// chain writes a + b + c as a list, since a sum of thousands of terms would nest deeper than a browser's call stack.
func (s *serialiser) chain(last *model.Binary) raw {
	var links []*model.Binary
	for link := last; link != nil; link, _ = link.X.(*model.Binary) {
		links = append(links, link)
	}
	slices.Reverse(links)
	return s.on("chain", links[0].X).with("links", array(links, func(link *model.Binary) raw {
		o := object{}.text("op", opNames[link.Op]).with("y", s.expr(link.Y))
		if link.Op == model.Shift {
			o = o.number("last", len(link.Typ.Enum.Values)-1)
		}
		return o.end()
	})).end()
}

func (s *serialiser) throw(e *model.VariableThrow) raw {
	die := object{}.number("sides", e.Die.Sides).with("low", number(e.Die.Low)).with("faces", optionalArray(e.Die.Faces, number)).flag("explode", e.Die.Explode)
	kept := e.Kept
	if kept == nil && e.Keep.Rule != model.KeepAll {
		kept = &model.Const{Value: model.IntValue(int64(e.Keep.N))}
	}
	return s.on("throw", e.Count).with("die", die.end()).with("sides", s.expr(e.Sides)).optional("keep", keepNames[e.Keep.Rule]).with("kept", s.expr(kept)).end()
}

func (s *serialiser) pick(e *model.Pick) raw {
	axes := e.Table.Axes()
	keys := array(e.Keys, func(key model.PickKey) raw {
		numbers := axes[key.Axis].Numbers != nil && key.Value.Type().IsNumber()
		return object{}.number("axis", key.Axis).flag("numbers", numbers).flag("stretches", key.Stretches).flag("shifts", key.Shifts).end()
	})
	return node("pick").number("of", s.tables.position(e.Table)).with("keys", keys).with("args", array(model.Children(e), s.expr)).flag("rolled", e.Rolled).end()
}

// A Pick can say all that Lookup and RollOn do, with the same dice, work and faults, so the runtime has only that.

func lookupAsPick(e *model.Lookup) *model.Pick {
	pick := &model.Pick{Table: e.Table}
	for axis, key := range model.Children(e) {
		pick.Keys = append(pick.Keys, model.PickKey{Axis: axis, Value: key})
	}
	return pick
}

func rollAsPick(e *model.RollOn) *model.Pick {
	pick := &model.Pick{Table: e.Table, Rolled: true}
	whole := model.Node{Typ: model.Type{Kind: model.Int}}
	for level, axis := range e.Table.Axes() {
		if axis.Kind != model.Rolled {
			pick.Keys = slices.Insert(pick.Keys, 0, model.PickKey{Axis: level, Value: e.Given})
			continue
		}
		var total model.Expr = &model.RollDice{Node: whole, X: &model.Const{Value: model.DiceValue(axis.Dice)}}
		if e.Modifier != nil {
			total = &model.Binary{Node: whole, Op: model.Add, X: total, Y: e.Modifier}
		}
		pick.Keys = append(pick.Keys, model.PickKey{Axis: level, Value: total, Stretches: e.Modifier != nil})
	}
	return pick
}
