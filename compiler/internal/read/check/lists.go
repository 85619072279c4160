package check

import (
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

func isHand(t model.Type) bool { return t.Kind == model.List && t.Elem.Kind == model.RowKind }

// plainList lowers an expression that must be a list of single values, and not of drawn rows.
func (s *scope) plainList(e syntax.Expr) model.Expr { return s.asPlainList(s.listValue(e), e) }

func (s *scope) asPlainList(list model.Expr, e syntax.Expr) model.Expr {
	switch {
	case list == nil:
	case list.Type().Kind != model.List:
		s.mistyped(list, e, "a list").WithHint("%s", listHint(e))
	case isHand(list.Type()):
		s.mistyped(list, e, "a list of single values").WithHint("pick one column with a dot: .%s", diag.Join(partsOf(*list.Type().Elem), "or"))
	case !isListable(*list.Type().Elem):
		s.mistyped(list, e, "a list of numbers, of true or false, or of an enum's values").WithHint(`give the column type = "enum"`)
	default:
		return list
	}
	return nil
}

// listHint says how to write a list where something else was written.
func listHint(e syntax.Expr) string {
	if _, isDice := e.(*syntax.Dice); isDice {
		return "dice such as 4d6 give their sum; for the single dice, write pool(4, d6)"
	}
	return "a list is [a, b], pool(n, dice), or an input with many = true"
}

func (s *scope) listOp(e *syntax.Call, op model.Op, t model.Type, list, y model.Expr) model.Expr {
	return &model.ListOp{Node: s.node(e, t), Op: op, List: list, Y: y}
}

// best lowers highest(list, k) and lowest(list, k).
func (s *scope) best(e *syntax.Call, _ *model.Type) model.Expr {
	list, k := s.plainList(e.Args[0].Value), s.as(e.Args[1].Value, intType)
	if list == nil || k == nil || !s.hasOrder(*list.Type().Elem, list, e.Args[0].Value) {
		return nil
	}
	if e.Name.ID == "lowest" {
		return s.listOp(e, model.Lowest, list.Type(), list, k)
	}
	return s.listOp(e, model.Highest, list.Type(), list, k)
}

func (s *scope) item(e *syntax.Call, want *model.Type) model.Expr {
	var list model.Expr
	if want != nil && isUntyped(e.Args[0].Value) {
		list = s.asPlainList(s.expr(e.Args[0].Value, new(model.ListOf(*want))), e.Args[0].Value)
	} else {
		list = s.plainList(e.Args[0].Value)
	}
	n := s.as(e.Args[1].Value, intType)
	if list == nil || n == nil {
		return nil
	}
	if known, ok := n.(*model.Const); ok && known.Value.N < 1 {
		s.errorf(diag.Type, s.at(e.Args[1].Value), "no list has an item %d", known.Value.N).WithHint("the first item is 1")
		return nil
	}
	return s.listOp(e, model.Nth, *list.Type().Elem, list, n)
}

// twoLists lowers two arguments to lists of one type. It returns nils if either is faulty.
func (s *scope) twoLists(e *syntax.Call, want *model.Type) (a, b model.Expr) {
	written, lists := [2]syntax.Expr{e.Args[0].Value, e.Args[1].Value}, [2]model.Expr{}
	if want != nil && want.Kind != model.List {
		want = nil
	}
	first := 0
	if isUntyped(written[0]) {
		first = 1
	}
	for _, i := range []int{first, 1 - first} {
		list := s.expr(written[i], want)
		if list != nil && isListable(list.Type()) && i != first {
			s.mistyped(list, written[i], "a list").WithHint("put it in brackets: [%s]", s.written(written[i]))
			return nil, nil
		}
		lists[i] = s.asPlainList(list, written[i])
		if lists[i] == nil {
			return nil, nil
		}
		if t := lists[i].Type(); i == first || want.Elem.Kind == model.Int && t.Elem.Kind == model.Fraction {
			want = &t
		}
	}
	a, b = s.convert(lists[0], written[0], *want), s.convert(lists[1], written[1], *want)
	if a == nil || b == nil {
		return nil, nil
	}
	return a, b
}

// combine lowers join(a, b) and without(a, b).
func (s *scope) combine(e *syntax.Call, want *model.Type) model.Expr {
	a, b := s.twoLists(e, want)
	if a == nil {
		return nil
	}
	if e.Name.ID == "without" {
		return s.listOp(e, model.Without, a.Type(), a, b)
	}
	elem := *a.Type().Elem
	elem.Chance = elem.Chance && b.Type().Elem.Chance
	return s.listOp(e, model.Join, model.ListOf(elem), a, b)
}

func (s *scope) beats(e *syntax.Call, _ *model.Type) model.Expr {
	a, b := s.twoLists(e, nil)
	if a == nil || !s.hasOrder(*a.Type().Elem, a, e.Args[0].Value) {
		return nil
	}
	return s.listOp(e, model.Beats, intType, a, b)
}

func (s *scope) sets(e *syntax.Call, _ *model.Type) model.Expr {
	list := s.plainList(e.Args[0].Value)
	if list == nil {
		return nil
	}
	return s.listOp(e, model.Sets, model.ListOf(intType), list, nil)
}

func (s *scope) straight(e *syntax.Call, _ *model.Type) model.Expr {
	list := s.plainList(e.Args[0].Value)
	if list == nil {
		return nil
	}
	if kind := list.Type().Elem.Kind; kind != model.Int && kind != model.EnumKind {
		s.mistyped(list, e.Args[0].Value, "a list of whole numbers, or of an enum's values").WithHint("make one with each(list, …)")
		return nil
	}
	return s.listOp(e, model.Straight, intType, list, nil)
}

func (s *scope) each(e *syntax.Call, want *model.Type) model.Expr {
	list := s.listValue(e.Args[0].Value)
	if list == nil {
		return nil
	}
	if want != nil {
		want = want.Elem
	}
	return s.mapList(e, list, func(item model.Expr) model.Expr {
		return s.withIt(item, func() model.Expr { return s.expr(e.Args[1].Value, want) })
	})
}

func (s *scope) keep(e *syntax.Call, _ *model.Type) model.Expr {
	list := s.listValue(e.Args[0].Value)
	if list == nil {
		return nil
	}
	test, slot := s.test(e.Args[1].Value, *list.Type().Elem)
	if test == nil {
		return nil
	}
	return &model.Filter{Node: s.node(e, list.Type()), List: list, Slot: slot, Test: test, Cost: cost(test)}
}
