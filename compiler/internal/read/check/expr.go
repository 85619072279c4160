package check

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// expr lowers an expression, or returns nil. want, which may be nil, only tells what quoted values are.
func (s *scope) expr(e syntax.Expr, want *model.Type) model.Expr {
	s.depth++
	s.checker.height++
	defer func() { s.depth--; s.checker.height-- }()
	s.task.height = max(s.task.height, s.depth)
	if s.checker.height > maxHeight {
		s.tooDeep(s.at(e))
		return nil
	}
	switch e := e.(type) {
	case *syntax.Int:
		return s.constant(e, intType, model.IntValue(e.Value))
	case *syntax.Fraction:
		return s.constant(e, fractionType, model.RatValue(e.Value))
	case *syntax.Bool:
		return s.constant(e, boolType, model.BoolValue(e.Value))
	case *syntax.Quoted:
		return s.quoted(e, want)
	case *syntax.Name:
		return s.name(e)
	case *syntax.Dice:
		return s.throw(e)
	case *syntax.Unary:
		return s.unary(e)
	case *syntax.Binary:
		return s.binary(e)
	case *syntax.If:
		return s.choice(e, want)
	case *syntax.List:
		return s.list(e, want)
	case *syntax.Index:
		return s.index(e)
	case *syntax.Field:
		return s.field(e)
	}
	return s.call(e.(*syntax.Call), want)
}

func (s *scope) constant(e syntax.Expr, t model.Type, value model.Value) model.Expr {
	return &model.Const{Node: s.node(e, t), Value: value}
}

// as lowers an expression that must have a type.
func (s *scope) as(e syntax.Expr, want model.Type) model.Expr {
	if want.Kind == model.Empty {
		return nil
	}
	return s.convert(s.expr(e, &want), e, want)
}

// convert widens x, which was written as e, to a type, or reports that it has another.
func (s *scope) convert(x model.Expr, e syntax.Expr, want model.Type) model.Expr {
	switch {
	case x == nil || x.Type().Same(want):
		return x
	case x.Type().Kind == model.Int && want.Kind == model.Fraction:
		return widen(x)
	case x.Type().Kind == model.Int && want.Kind == model.Mixed:
		return mix(x, want)
	case x.Type().Same(model.ListOf(intType)) && want.Same(model.ListOf(fractionType)):
		return s.mapList(e, x, widen)
	}
	d := s.mistyped(x, e, describe(want)).WithHint("%s", conversionHint(x.Type(), want))
	if x.Type().Kind == model.Bool {
		s.translate(d, e.Where())
	}
	return nil
}

func (s *scope) mistyped(x model.Expr, e syntax.Expr, wanted string) *diag.Diagnostic {
	return s.errorf(diag.Type, s.at(e), "%s is %s, and this place takes %s", s.written(e), describe(x.Type()), wanted)
}

func conversionHint(have, want model.Type) string {
	switch {
	case isRecord(want):
		return "write it like " + exampleCall(want.Procedure)
	case have.Kind == model.RowKind || have.Kind == model.Record:
		return "pick one part of it with a dot: ." + diag.Join(partsOf(have), "or")
	case have.Kind == model.Mixed:
		return "ask is_number(x) first, and then take number(x)"
	case have.Kind == model.Text && want.IsNumber():
		return `a column of quoted cells holds text unless it says otherwise, as in { name = "Cost", type = "int" } or { name = "Damage", type = "dice" }; dice are then rolled with roll(…)`
	case have.Kind == model.Text || want.Kind == model.Text && have.IsNumber():
		return `a column of quoted cells holds text unless it says otherwise, as in { name = "Damage", type = "dice" }; dice are then rolled with roll(…)`
	case have.Kind == model.Fraction && want.Kind == model.Int:
		return "round it with floor(…) or ceil(…)"
	case have.Kind == model.DiceKind && want.IsNumber():
		return "roll it with roll(…)"
	case have.Kind == model.Int && want.Kind == model.DiceKind:
		return "dice that are not to be rolled yet go in single quotes: '2d6'"
	case have.Kind == model.Bool && want.IsNumber():
		return "write: if … then 1 else 0"
	case want.Kind == model.Bool:
		return "compare it with something, using == or >="
	case want.Kind == model.EnumKind:
		return "write one of its values in single quotes, such as '" + diag.Cut(want.Enum.Values[0].ID) + "'"
	case want.Kind == model.List:
		return "a list goes in brackets: […]"
	case have.Kind == model.List:
		return "ask one thing of the list, with sum(…), count(…), min(…) or max(…)"
	}
	return "put " + describe(want) + " here"
}

func widen(x model.Expr) model.Expr {
	node := model.Node{Typ: fractionType, At: x.Origin()}
	if known, ok := x.(*model.Const); ok {
		return &model.Const{Node: node, Value: model.FractionValue(known.Value.N, 1)}
	}
	return &model.Unary{Node: node, Op: model.Widen, X: x}
}

// number lowers an expression that must be an int or a fraction.
func (s *scope) number(e syntax.Expr) model.Expr {
	x := s.expr(e, &intType)
	if x != nil && !x.Type().IsNumber() {
		d := s.mistyped(x, e, "a number").WithHint("%s", conversionHint(x.Type(), intType))
		if x.Type().Kind == model.Bool {
			s.translate(d, e.Where())
		}
		return nil
	}
	return x
}

func (s *scope) quoted(e *syntax.Quoted, want *model.Type) model.Expr {
	if want == nil || want.Kind == model.RowKind || want.Kind == model.Record || want.Kind == model.List {
		d := s.errorf(diag.Type, s.at(e), "there is no telling what kind of value %s is here", s.written(e))
		if want != nil {
			d.Message = s.written(e) + " is one value, and this place takes " + describe(*want)
			d.WithHint("%s", conversionHint(model.Type{}, *want))
		} else {
			d.WithHint(`compare it with a value of its kind, or give the step or column a type, as in { id = "mood", type = "text", value = "'Calm'" }`)
		}
		return nil
	}
	t := *want
	if _, whole := syntax.ParseInt(e.Text); t.IsNumber() && syntax.IsDice(e.Text) {
		s.errorf(diag.Type, s.at(e), "%s is dice that are not rolled, and this place takes a number", s.written(e)).WithHint("take off the quotes")
		return nil
	} else if _, ok := syntax.ParseFraction(e.Text); ok && !whole && t.Kind == model.Int {
		t = fractionType
	}
	value, ok := s.literal(tree.NewString(e.Text, diag.Outside(s.at(e))), t)
	if !ok {
		return nil
	}
	if t.Kind == model.EnumKind && s.setting == inProcedure {
		s.warnIfLoose(tree.NewString(e.Text, s.at(e)), t.Enum.Values[value.N].Name, s.task.name, false)
	}
	return s.constant(e, t, value)
}

// isUntyped reports whether an expression has no type but the one that its place calls for.
func isUntyped(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Quoted:
		return true
	case *syntax.If:
		return isUntyped(e.Then) && isUntyped(e.Else)
	case *syntax.List:
		return !slices.ContainsFunc(e.Items, func(item syntax.Expr) bool { return !isUntyped(item) })
	case *syntax.Call:
		return e.Name.ID == "error" || e.Name.ID == "shift" && len(e.Args) > 0 && isUntyped(e.Args[0].Value)
	}
	return false
}

// alike lowers expressions to one type, which the first that has a type of its own decides. It returns nil if any is faulty.
func (s *scope) alike(want *model.Type, all ...syntax.Expr) []model.Expr {
	lowered, sound := make([]model.Expr, len(all)), true
	var common *model.Type
	for _, untyped := range []bool{false, true} {
		for i, e := range all {
			if isUntyped(e) != untyped || untyped && !sound {
				continue
			}
			hint := want
			if common != nil {
				hint = common
			} else if hint == nil && i+1 < len(all) && isFailure(e) {
				continue // it takes the type of the others, below
			}
			lowered[i] = s.expr(e, hint)
			if lowered[i] == nil {
				sound = false
			} else if t := lowered[i].Type(); common == nil || common.Kind == model.Int && (t.Kind == model.Fraction || t.Kind == model.Mixed) {
				common = &t
			}
		}
	}
	for i := range all {
		if sound && lowered[i] == nil {
			lowered[i] = s.expr(all[i], common)
		}
		if sound {
			lowered[i] = s.convert(lowered[i], all[i], *common)
			sound = lowered[i] != nil
		}
	}
	if !sound {
		return nil
	}
	return lowered
}

func isFailure(e syntax.Expr) bool {
	call, ok := e.(*syntax.Call)
	return ok && call.Name.ID == "error"
}

func (s *scope) choice(e *syntax.If, want *model.Type) model.Expr {
	cond, branches := s.as(e.Cond, boolType), s.alike(want, e.Then, e.Else)
	if cond == nil || branches == nil {
		return nil
	}
	t := branches[0].Type()
	t.Chance = t.Chance && branches[1].Type().Chance
	return &model.If{Node: s.node(e, t), Cond: cond, Then: branches[0], Else: branches[1]}
}

func (s *scope) list(e *syntax.List, want *model.Type) model.Expr {
	var elem *model.Type
	if want != nil {
		elem = want.Elem
	}
	if len(e.Items) == 0 {
		if elem == nil {
			s.errorf(diag.Type, s.at(e), "there is no telling what this empty list is a list of").WithHint("put a value in it")
			return nil
		}
		return &model.MakeList{Node: s.node(e, *want)}
	}
	items := s.alike(elem, e.Items...)
	if items == nil || !s.canList(items[0], e.Items[0]) {
		return nil
	}
	return &model.MakeList{Node: s.node(e, model.ListOf(items[0].Type())), Items: items}
}

func isListable(t model.Type) bool {
	return t.IsNumber() || t.Kind == model.Bool || t.Kind == model.EnumKind
}

func (s *scope) canList(x model.Expr, e syntax.Expr) bool {
	if !isListable(x.Type()) {
		d := s.mistyped(x, e, "a number, true or false, or an enum's value").WithHint("%s", conversionHint(x.Type(), intType))
		if kind := x.Type().Kind; kind == model.Text || kind == model.Mixed {
			d.WithHint(`a list can hold the names in a column if that is written like { name = "Suit", type = "enum" }`)
		}
	}
	return isListable(x.Type())
}

// mapList lowers a body for each item of a list.
func (s *scope) mapList(e syntax.Expr, list model.Expr, body func(item model.Expr) model.Expr) model.Expr {
	slot := s.slots
	s.slots++
	each := body(&model.Local{Node: s.node(e, *list.Type().Elem), Slot: slot})
	if each == nil || !s.canList(each, e) {
		return nil
	}
	return &model.Map{Node: s.node(e, model.ListOf(each.Type())), List: list, Slot: slot, Body: each, Cost: cost(each)}
}

func (s *scope) throw(e *syntax.Dice) model.Expr {
	count := s.constant(e, intType, model.IntValue(1))
	if e.Count != nil {
		count = s.times(e.Count)
	}
	if !s.rollsDice(e) || count == nil {
		return nil
	}
	if e.Sides != nil || e.Kept != nil {
		return s.variableThrow(e, count)
	}
	node := s.node(e, intType)
	if e.Digits == 0 {
		return &model.Throw{Node: node, Count: count, Die: e.Die, Keep: e.Keep}
	}
	var number model.Expr
	for _, place := range []int64{100, 10, 1}[3-e.Digits:] {
		var digit model.Expr = &model.Throw{Node: node, Count: s.constant(e, intType, model.IntValue(1)), Die: e.Die}
		if place > 1 {
			digit = &model.Binary{Node: node, Op: model.Mul, X: digit, Y: s.constant(e, intType, model.IntValue(place))}
		}
		if number != nil {
			digit = &model.Binary{Node: node, Op: model.Add, X: number, Y: digit}
		}
		number = digit
	}
	if known, ok := count.(*model.Const); ok && known.Value.N == 1 {
		return number
	}
	return &model.Repeat{Node: node, Op: model.Sum, N: count, Body: number, Cost: cost(number)}
}

// times lowers how many dice or repeats there are.
func (s *scope) times(e syntax.Expr) model.Expr { return s.asTimes(s.expr(e, &intType), e) }

func (s *scope) asTimes(n model.Expr, e syntax.Expr) model.Expr {
	n = s.convert(n, e, intType)
	if known, ok := n.(*model.Const); ok {
		if _, err := model.Times(known.Value.N); err != nil {
			s.errorf(diag.Limit, s.at(e), "%v", err).WithHint("roll fewer")
			return nil
		}
	}
	return n
}
