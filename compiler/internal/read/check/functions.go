package check

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

// function is a built-in function. Its lower is only given a call with the right number of arguments.
type function struct {
	name         string
	fewest, most int
	usage        string
	lower        func(s *scope, e *syntax.Call, want *model.Type) model.Expr
}

// isReservedFunction reports whether no procedure may have an id. The list is closed: any other function
// gives way to a procedure of the same name, so that adding one breaks no rulebook.
func isReservedFunction(id string) bool {
	return slices.Contains([]string{
		"floor", "ceil", "abs", "min", "max", "clamp", "shift", "error", "roll", "has", "chance",
		"count", "total", "pool", "sum", "matches", "odds", "mean",
	}, id)
}

func functions() []function {
	return []function{
		{"floor", 1, 1, "floor(x / 2)", (*scope).round},
		{"ceil", 1, 1, "ceil(x / 2)", (*scope).round},
		{"abs", 1, 1, "abs(x)", (*scope).abs},
		{"min", 1, model.MaxTerms, "min(a, b) or min(list)", (*scope).extreme},
		{"max", 1, model.MaxTerms, "max(a, b) or max(list)", (*scope).extreme},
		{"clamp", 3, 3, "clamp(x, lowest, highest)", (*scope).clamp},
		{"shift", 2, 2, "shift(value, 1)", (*scope).shift},
		{"error", 1, 1, "error('Too far.')", (*scope).fail},
		{"roll", 1, 2, "roll(table) or roll(table, modifier)", (*scope).roll},
		{"has", 1, 1, "has(row.damage)", (*scope).has},
		{"chance", 1, 1, "chance(1/2)", (*scope).chance},
		{"count", 1, 2, "count(3, d6 >= 5) or count(list, it >= 5)", (*scope).count},
		{"total", 2, 2, "total(3, d6 - 1)", (*scope).total},
		{"pool", 2, 2, "pool(5, d10) or pool(5, d10, again = it >= 8)", (*scope).pool},
		{"sum", 1, 1, "sum(list)", (*scope).sum},
		{"matches", 1, 1, "matches(list)", (*scope).matches},
		{"is_number", 1, 1, "is_number(cell)", (*scope).isNumber},
		{"number", 1, 1, "number(cell)", (*scope).numberIn},
		{"expand", 1, 1, "expand(roll(treasure).hoard)", (*scope).expand},
		{"odds", 1, 1, "odds(2d6 >= 7)", (*scope).exact},
		{"mean", 1, 1, "mean(2d6)", (*scope).exact},
		{"mod", 2, 2, "mod(x, 2)", (*scope).mod},
		{"round", 1, 1, "round(x / 2)", (*scope).round},
		{"reroll", 2, 2, "reroll(d6, it <= 2)", (*scope).reroll},
		{"until", 2, 2, "until(d6 - d6, it != 0)", (*scope).until},
		{"explode", 2, 2, "explode(d10, it >= 8) or explode(d10, it >= 8, most = 3)", (*scope).explode},
		{"draw", 2, 2, "draw(5, deck).rank", (*scope).draw},
		{"highest", 2, 2, "highest(list, 3); for the highest item alone, max(list)", (*scope).best},
		{"lowest", 2, 2, "lowest(list, 3); for the lowest item alone, min(list)", (*scope).best},
		{"item", 2, 2, "item(list, 1)", (*scope).item},
		{"each", 2, 2, "each(list, it * 2)", (*scope).each},
		{"keep", 2, 2, "keep(list, it > 3)", (*scope).keep},
		{"join", 2, 2, "join(list, other)", (*scope).combine},
		{"without", 2, 2, "without(list, other)", (*scope).combine},
		{"sets", 1, 1, "sets(list)", (*scope).sets},
		{"straight", 1, 1, "straight(list)", (*scope).straight},
		{"beats", 2, 2, "beats(list, other)", (*scope).beats},
	}
}

// optionsOf lists the arguments that a function takes by name, after the others.
func optionsOf(function string) []string {
	switch function {
	case "pool":
		return []string{"again", "most"}
	case "explode", "reroll":
		return []string{"most"}
	case "roll":
		return []string{"shift"}
	}
	return nil
}

func functionNamed(id string) *function {
	for _, f := range functions() {
		if f.name == id {
			return &f
		}
	}
	return nil
}

// functionCalled returns the built-in function that a name means here, or nil if there is none or a procedure hides it.
// Inside that procedure the name still means the function, as no procedure can call itself.
func (s *scope) functionCalled(id string) *function {
	f := functionNamed(id)
	if f == nil || isReservedFunction(id) || s.setting == inDice || s.task.name == id {
		return f
	}
	if procedure, ok := s.book.ByID[id].(*model.Procedure); ok && s.hidesBuiltin(procedure.Head(), s.origin) || s.isBroken(id) {
		return nil
	}
	return f
}

func (s *scope) builtin(f *function, e *syntax.Call, want *model.Type) model.Expr {
	options, unnamed := optionsOf(f.name), 0
	for i, arg := range e.Args {
		switch {
		case arg.Name == nil && unnamed == i:
			unnamed++
			continue
		case arg.Name == nil:
			s.errorf(diag.BadExpression, s.at(arg.Value), "this value has no name, and follows one that has").WithHint("write it like %s", f.usage)
		case options == nil:
			s.errorf(diag.BadExpression, s.at(arg.Name), "%s takes no values by name", f.name).WithHint("to compare, write ==")
		case !slices.Contains(options, arg.Name.ID):
			d := s.errorf(diag.BadExpression, s.at(arg.Name), "%s takes no value called %s", f.name, s.written(arg.Name))
			s.diags.Suggest(d, arg.Name.ID, "to compare, write ==; by name it takes", func() []string { return options })
		case option(e, arg.Name.ID) != arg.Value:
			s.errorf(diag.Duplicate, s.at(arg.Name), "%s is given twice", arg.Name.ID).WithHint("take one out")
		default:
			continue
		}
		return nil
	}
	if unnamed < f.fewest || unnamed > f.most {
		s.errorf(diag.Type, s.at(e), "%s cannot take %s", f.name, diag.Count(unnamed, "value")).WithHint("write it like %s", f.usage)
		return nil
	}
	return f.lower(s, e, want)
}

func (s *scope) round(e *syntax.Call, _ *model.Type) model.Expr {
	x := s.number(e.Args[0].Value)
	if x == nil || x.Type().Kind == model.Int {
		return x
	}
	op := model.Floor
	switch e.Name.ID {
	case "ceil":
		op = model.Ceil
	case "round":
		x = s.join(e, model.Add, fractionType, x, s.constant(e, fractionType, model.FractionValue(1, 2)))
	}
	return &model.Unary{Node: s.node(e, intType), Op: op, X: x}
}

func (s *scope) mod(e *syntax.Call, _ *model.Type) model.Expr {
	x, y := s.as(e.Args[0].Value, intType), s.as(e.Args[1].Value, intType)
	if divisor, known := y.(*model.Const); known && divisor.Value.N == 0 {
		s.alwaysFails(e.Args[1].Value, model.Faultf(diag.RuleFailed, model.DivisionByZero))
	}
	return s.join(e, model.Mod, intType, x, y)
}

func (s *scope) abs(e *syntax.Call, _ *model.Type) model.Expr {
	return s.apply(e, model.Abs, s.number(e.Args[0].Value))
}

// ordered lowers arguments that are all numbers, or all values of one enum.
func (s *scope) ordered(e *syntax.Call, want *model.Type) []model.Expr {
	args := s.alike(want, slice.Map(e.Args, func(arg syntax.Arg) syntax.Expr { return arg.Value })...)
	if args == nil || !s.hasOrder(args[0].Type(), args[0], e.Args[0].Value) {
		return nil
	}
	return args
}

func (s *scope) hasOrder(t model.Type, x model.Expr, e syntax.Expr) bool {
	if !t.IsNumber() && t.Kind != model.EnumKind {
		s.mistyped(x, e, "numbers, or an enum's values").WithHint("%s", conversionHint(t, intType))
		return false
	}
	return true
}

func (s *scope) extreme(e *syntax.Call, want *model.Type) model.Expr {
	op := model.Min
	if e.Name.ID == "max" {
		op = model.Max
	}
	if len(e.Args) == 1 {
		list := s.plainList(e.Args[0].Value)
		if list == nil || !s.hasOrder(*list.Type().Elem, list, e.Args[0].Value) {
			return nil
		}
		return &model.Fold{Node: s.node(e, *list.Type().Elem), Op: op, List: list}
	}
	args := s.ordered(e, want)
	if args == nil {
		return nil
	}
	s.task.height = max(s.task.height, s.depth+len(args))
	result := args[0]
	for _, arg := range args[1:] {
		result = s.join(e, op, arg.Type(), result, arg)
	}
	return result
}

func (s *scope) clamp(e *syntax.Call, want *model.Type) model.Expr {
	args := s.ordered(e, want)
	if args == nil {
		return nil
	}
	t := args[0].Type()
	return s.join(e, model.Min, t, s.join(e, model.Max, t, args[0], args[1]), args[2])
}

func (s *scope) shift(e *syntax.Call, want *model.Type) model.Expr {
	value, by := s.expr(e.Args[0].Value, want), s.as(e.Args[1].Value, intType)
	if value == nil {
		return nil
	}
	if value.Type().Kind != model.EnumKind {
		s.mistyped(value, e.Args[0].Value, "an enum's value").WithHint("to move a number, add to it")
		return nil
	}
	return s.join(e, model.Shift, value.Type(), value, by)
}

func (s *scope) fail(e *syntax.Call, want *model.Type) model.Expr {
	message, ok := e.Args[0].Value.(*syntax.Quoted)
	if !ok {
		s.errorf(diag.Type, s.at(e.Args[0].Value), "error takes a message in quotes").WithHint("write it like error('Too far.')")
		return nil
	}
	if want == nil {
		want = &boolType
	}
	return &model.Fail{Node: s.node(e, *want), Message: message.Text}
}

func (s *scope) chance(e *syntax.Call, _ *model.Type) model.Expr {
	p := s.as(e.Args[0].Value, fractionType)
	if !s.rollsDice(e) || p == nil {
		return nil
	}
	if known, ok := p.(*model.Const); ok {
		if _, _, err := model.ChanceDie(known.Value); err != nil {
			s.alwaysFails(e.Args[0].Value, err)
		}
	}
	return &model.Chance{Node: s.node(e, boolType), P: p}
}

func (s *scope) repeat(e *syntax.Call, op model.Op, t model.Type, n, body model.Expr) model.Expr {
	if n == nil || body == nil {
		return nil
	}
	return &model.Repeat{Node: s.node(e, t), Op: op, N: n, Body: body, Cost: cost(body)}
}

func (s *scope) fold(e *syntax.Call, op model.Op, t model.Type, list model.Expr) model.Expr {
	if list == nil {
		return nil
	}
	return &model.Fold{Node: s.node(e, t), Op: op, List: list}
}

func (s *scope) count(e *syntax.Call, _ *model.Type) model.Expr {
	if len(e.Args) == 1 {
		list := s.listValue(e.Args[0].Value)
		if list != nil && list.Type().Elem.Kind == model.Bool {
			return s.fold(e, model.Count, intType, list)
		}
		return s.fold(e, model.Length, intType, list)
	}
	first := s.expr(e.Args[0].Value, nil)
	if first == nil {
		return nil
	}
	if first.Type().Kind != model.List {
		return s.repeat(e, model.Count, intType, s.asTimes(first, e.Args[0].Value), s.as(e.Args[1].Value, boolType))
	}
	return s.fold(e, model.Count, intType, s.mapList(e, first, func(item model.Expr) model.Expr {
		return s.withIt(item, func() model.Expr { return s.as(e.Args[1].Value, boolType) })
	}))
}

func (s *scope) total(e *syntax.Call, _ *model.Type) model.Expr {
	n, body := s.times(e.Args[0].Value), s.number(e.Args[1].Value)
	if body == nil {
		return nil
	}
	return s.repeat(e, model.Sum, model.Type{Kind: body.Type().Kind}, n, body)
}

func (s *scope) sum(e *syntax.Call, _ *model.Type) model.Expr {
	list := s.plainList(e.Args[0].Value)
	if list == nil {
		return nil
	}
	if !list.Type().Elem.IsNumber() {
		s.mistyped(list, e.Args[0].Value, "a list of numbers").WithHint("look up a number for each, as in sum(table[list].column), or use count(…)")
		return nil
	}
	return s.fold(e, model.Sum, model.Type{Kind: list.Type().Elem.Kind}, list)
}

func (s *scope) matches(e *syntax.Call, _ *model.Type) model.Expr {
	return s.fold(e, model.Matches, intType, s.plainList(e.Args[0].Value))
}

func (s *scope) exact(e *syntax.Call, _ *model.Type) model.Expr {
	if s.setting != inFormula {
		d := s.errorf(diag.Type, s.at(e.Name), "%s(…) works only in a formula or a check", e.Name.ID).WithHint("work it out in a column with a formula, and look that up here")
		if s.setting == inQuery {
			d.WithHint("run: tablec odds %s", diag.Quote(s.written(e.Args[0].Value)))
		}
		return nil
	}
	s.inExact++
	defer func() { s.inExact-- }()
	t := model.Type{Kind: model.Fraction, Chance: e.Name.ID == "odds"}
	var x model.Expr
	if t.Chance {
		x = s.as(e.Args[0].Value, boolType)
	} else {
		x = s.number(e.Args[0].Value)
	}
	if x == nil {
		return nil
	}
	return &model.Exact{Node: s.node(e, t), X: x}
}
