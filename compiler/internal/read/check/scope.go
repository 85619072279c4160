package check

import (
	"maps"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

var (
	intType      = model.Type{Kind: model.Int}
	boolType     = model.Type{Kind: model.Bool}
	fractionType = model.Type{Kind: model.Fraction}
	textType     = model.Type{Kind: model.Text}
	diceType     = model.Type{Kind: model.DiceKind}
)

// setting is the kind of place that an expression is in, which decides what it may do.
type setting uint8

const (
	inDice      setting = iota // names nothing
	inProcedure                // becomes Go, so its fractions keep to 64 bits
	inFormula                  // or in a check: rolls only inside odds(…) and mean(…)
	inQuery                    // on the command line
)

// The deepest that expressions may nest, counting through calls. It keeps recursion far from a stack overflow.
const maxHeight = 2 * model.MaxTerms

// stepsToCheckAByte is the work charged for each byte of an expression, to cover the nodes that it becomes.
const stepsToCheckAByte = 12

// scope lowers the expressions that share one frame.
type scope struct {
	*checker
	task
	setting setting
	names   map[string]binding
	later   map[string]string // names that come too late to be read, and what they are
	slots   int

	declaredAt map[string]diag.Origin // of the inputs, steps and columns among names
	inText     bool                   // the expression is a {= …}
	inPlay     map[string]string      // the inputs and steps of the procedure, and what they are

	inStep  *model.Step // whose expression is being lowered, or nil
	text    string      // the expression being lowered
	origin  diag.Origin
	depth   int
	inExact int
	sides   map[*model.Binary][2]string // as written, of each comparison in a formula
}

// binding makes the expression for a name at a place. It returns nil if what it names is faulty.
type binding func(at diag.Origin) model.Expr

func (c *checker) newScope(setting setting) *scope {
	return &scope{checker: c, task: task{ok: true}, setting: setting, names: map[string]binding{}, declaredAt: map[string]diag.Origin{}}
}

// bind gives a name the next slot.
func (s *scope) bind(id string, t model.Type) (slot int) {
	slot = s.slots
	s.slots++
	s.bindSlot(id, t, slot)
	return slot
}

func (s *scope) bindSlot(id string, t model.Type, slot int) {
	s.names[id] = func(at diag.Origin) model.Expr {
		if t.Kind == model.Empty {
			return nil
		}
		return &model.Local{Node: model.Node{Typ: t, At: at}, Slot: slot}
	}
}

// lower parses and checks an expression, as a type unless want is nil. It returns nil if the expression is faulty.
func (s *scope) lower(text string, origin diag.Origin, want *model.Type) (e model.Expr) {
	if english := tree.LanguageOf(origin).ReadDice(text); len(english) == len(text) {
		text = english
	} else {
		text, origin = english, diag.Outside(origin)
	}
	s.text, s.origin = text, origin
	if !s.afford(int64(len(text))*stepsToCheckAByte, origin) {
		s.ok = false
		return nil
	}
	parsed, err := syntax.ParseExpr(text)
	switch {
	case err != nil:
		s.translate(err.Report(s.diags, origin), err.Extent)
	case want == nil:
		e = s.expr(parsed, nil)
	default:
		e = s.as(parsed, *want)
	}
	s.ok = s.ok && e != nil
	return e
}

func (s *scope) at(e syntax.Expr) diag.Origin {
	return diag.Within(s.origin, e.Where().From, e.Where().To)
}

func (s *scope) written(e syntax.Expr) string { return diag.Cut(s.text[e.Where().From:e.Where().To]) }

func (s *scope) node(e syntax.Expr, t model.Type) model.Node { return model.Node{Typ: t, At: s.at(e)} }

// use finishes a part that the expression needs, and reports whether its types are known.
func (s *scope) use(key taskKey, e syntax.Expr) *task {
	used := s.need(key, s.at(e))
	s.ok = s.ok && used != nil && used.ok
	return used
}

// rollsDice notes that an expression throws dice, and reports whether it may.
func (s *scope) rollsDice(e syntax.Expr) bool {
	s.rolls = true
	if s.setting != inFormula || s.inExact > 0 {
		return true
	}
	what := "a formula or a check"
	if s.inText {
		what = "{= …}"
	}
	s.errorf(diag.Type, s.at(e), "%s rolls dice, and %s must give the same answer every time", s.written(e), what).
		WithHint("put it inside odds(…) for a chance, or mean(…) for an average")
	return false
}

func (s *scope) name(e *syntax.Name) model.Expr {
	if value := s.valueNamed(e.ID); value != nil {
		return s.readNamed(value, e)
	}
	if bound := s.names[e.ID]; bound != nil {
		return bound(s.at(e))
	}
	if s.setting == inDice {
		d := s.errorf(diag.BadDice, s.at(e), "%s is not dice", diag.Quote(s.written(e))).WithHint("dice are written like d6, 2d6+1, d%%, 4d6kh3 or d[0..9]")
		s.translate(d, e.Extent)
		return nil
	}
	d := s.unknown(s.at(e), e.ID, "nothing here is called "+diag.Quote(s.written(e)), "the names here are", func() []string {
		names := slices.Collect(maps.Keys(s.names))
		if s.setting == inQuery {
			names = append(ids(s.book.Tables), ids(s.book.Procedures)...)
		}
		names = slices.AppendSeq(names, maps.Keys(s.values))
		slices.Sort(names)
		return slices.Compact(names)
	})
	switch entry := s.book.ByID[e.ID].(type) {
	case *model.Table:
		d.Message = e.ID + " is a table, not a value"
		d.WithHint("%s", s.howToUse(entry))
	case *model.Procedure:
		d.Message = e.ID + " is a " + model.KindOf(entry) + ", not a value"
		d.WithHint("to run it, write %s", usage(entry))
		if entry.IsRecord {
			d.WithHint("to make one, write %s; or give the procedure an input of this type", usage(entry))
		}
	}
	s.translate(d, e.Extent)
	s.tellIfLeftOut(d, e.ID)
	if what := s.later[e.ID]; what == stepOfARound {
		d.WithHint(lastsOneRound, e.ID)
	} else if s.inText && s.inPlay[e.ID] != "" {
		d.Message = e.ID + " is " + s.inPlay[e.ID] + ", which is not known until play, and so cannot be printed"
		d.WithHint("say it in words; {= …} can read values and tables")
	} else if e.ID == "it" {
		d.WithHint("it stands for an item or a roll only in the test of count(list, …), keep, reroll, until, explode or again, and in each")
	} else if what != "" {
		d.WithHint("only earlier %ss can be read: move that %s up", what, what)
	} else if !s.diags.Full() && slices.ContainsFunc(s.book.Enums, func(enum *model.Enum) bool { return enum.Names.Has(e.ID) }) && s.book.ByID[e.ID] == nil {
		d.WithHint("a value goes in single quotes: '%s'", e.ID)
	}
	return nil
}

// cost returns the work charged for evaluating an expression once: one step for each node.
func cost(e model.Expr) (nodes int64) {
	model.Walk(e, func(model.Expr) { nodes++ })
	return nodes
}
