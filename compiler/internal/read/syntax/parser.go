package syntax

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// ParseExpr parses dice or an expression.
func ParseExpr(text string) (e Expr, err *Error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			var ours bool
			err, ours = thrown.(*Error)
			if !ours {
				panic(thrown)
			}
		}
	}()
	p := &parser{lexer: lexer{text: text}}
	p.advance()
	if p.token.kind == end {
		return nil, errorf(diag.BadExpression, Extent{}, "there is nothing here to work out").hint("write dice or a formula, such as 2d6 + 1")
	}
	e = p.expr()
	if p.token.kind != end {
		return nil, p.unexpected("the end")
	}
	return e, nil
}

type parser struct {
	lexer        lexer
	token, last  token
	depth, terms int
}

func (p *parser) advance() token {
	p.last, p.token = p.token, p.lexer.next()
	return p.last
}

func (p *parser) at(text string) bool { return p.token.kind == symbol && p.token.text == text }

func (p *parser) accept(text string) bool {
	found := p.at(text)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		panic(p.unexpected(diag.Quote(text)))
	}
}

func (p *parser) since(from int) Extent { return Extent{from, p.last.To} }

func (p *parser) unexpected(wanted string) *Error {
	if p.token.kind == end {
		err := errorf(diag.BadExpression, p.last.Extent, "this stops short: %s should come next", wanted).hint("add %s after it", wanted)
		if wanted == `"else"` {
			err.hint("every if needs both a then and an else")
		}
		return err
	}
	written := p.lexer.text[p.token.From:p.token.To]
	err := errorf(diag.BadExpression, p.token.Extent, "%s is here where %s should be", diag.Quote(written), wanted)
	if wanted == "the end" {
		err.Message = diag.Quote(written) + " is left over"
	}
	_, afterDice := p.last.value.(*Dice)
	switch {
	case p.token.kind == suffix && written == "!":
		return err.hint("only dice explode; for any other roll, write explode(roll, it == 6)")
	case p.token.kind == suffix:
		return err.hint("only dice can be kept or dropped; for a list, write highest(list, 3) or lowest(list, 3)")
	case p.at("="):
		return err.hint("to compare, write ==")
	case strings.HasPrefix(strings.ToLower(written), "x") && strings.Trim(written[1:], "0123456789") == "":
		return err.hint("to multiply, write * or ×")
	case afterDice && p.token.kind == word:
		return err.hint("put an operator such as + between the two; in text, words go after the braces: {2d6} goblins")
	case p.token.kind != symbol && p.last.kind != symbol:
		return err.hint("put an operator such as + between the two, or single quotes around a name of several words")
	}
	return err.hint("check the brackets, commas and operators around it")
}

// nest counts a level of nesting until the function that it returns is called.
func (p *parser) nest() func() {
	p.depth++
	if p.depth > model.MaxNesting+1 {
		panic(errorf(diag.Limit, p.token.Extent, "this is nested deeper than the limit of 100").hint("split it into several steps"))
	}
	return func() { p.depth-- }
}

func (p *parser) countTerm() {
	p.terms++
	if p.terms > model.MaxTerms {
		panic(errorf(diag.Limit, p.token.Extent, "this has more terms than the limit of 10,000").hint("split it into several steps, or use a table"))
	}
}

func (p *parser) expr() Expr {
	defer p.nest()()
	return p.binary(levelOr)
}

// The levels of operators, loosest first.
const (
	levelOr = iota
	levelAnd
	levelNot
	levelCompare
	levelAdd
	levelMultiply
	levelSign
)

var operators = [...]struct {
	text  string
	op    model.Op
	level int
}{
	{"or", model.Or, levelOr}, {"and", model.And, levelAnd},
	{"==", model.Eq, levelCompare}, {"!=", model.Ne, levelCompare}, {"<", model.Lt, levelCompare}, {"<=", model.Le, levelCompare},
	{">", model.Gt, levelCompare}, {">=", model.Ge, levelCompare}, {"in", model.In, levelCompare},
	{"+", model.Add, levelAdd}, {"-", model.Sub, levelAdd}, {"*", model.Mul, levelMultiply}, {"/", model.Div, levelMultiply},
}

func (p *parser) operator(level int) (model.Op, bool) {
	for _, operator := range operators {
		if operator.level == level && p.accept(operator.text) {
			return operator.op, true
		}
	}
	return 0, false
}

func (p *parser) binary(level int) Expr {
	from := p.token.From
	switch {
	case level == levelNot && p.accept("not"):
		return p.unary(model.Not, from, level)
	case level == levelSign && p.accept("-"):
		return p.unary(model.Neg, from, level)
	case level == levelSign:
		p.accept("+")
		return p.postfix()
	}
	x := p.binary(level + 1)
	for chained := false; ; chained = true {
		negated := level == levelCompare && p.accept("not")
		if negated && !p.at("in") {
			panic(p.unexpected(`"in"`))
		}
		op, found := p.operator(level)
		if !found {
			return x
		}
		if chained && level == levelCompare {
			panic(errorf(diag.BadExpression, p.last.Extent, "one comparison cannot follow another").hint(`join them with "and", as in: 1 < x and x < 5`))
		}
		y := p.binary(level + 1)
		x = &Binary{p.since(from), op, x, y}
		if negated {
			x = &Unary{p.since(from), model.Not, x}
		}
	}
}

func (p *parser) unary(op model.Op, from, level int) Expr {
	defer p.nest()()
	x := p.binary(level)
	return &Unary{p.since(from), op, x}
}

func (p *parser) postfix() Expr {
	from := p.token.From
	x := p.primary()
	for p.accept(".") {
		p.countTerm()
		if p.token.kind != word {
			panic(p.unexpected("the name of a column or an output"))
		}
		name := p.name()
		x = &Field{p.since(from), x, name}
	}
	return x
}

func (p *parser) name() *Name {
	t := p.advance()
	return &Name{t.Extent, t.text}
}

func (p *parser) primary() Expr {
	from := p.token.From
	if p.accept("(") {
		return p.parenthesized(from)
	}
	p.countTerm()
	switch {
	case p.token.kind == literal:
		value := p.advance().value
		if dice, ok := value.(*Dice); ok {
			return p.finishDice(dice)
		}
		return value
	case p.at("true"), p.at("false"):
		t := p.advance()
		return &Bool{t.Extent, t.text == "true"}
	case p.accept("if"):
		return p.choice(from)
	case p.accept("["):
		items := p.list()
		return &List{p.since(from), items}
	case p.token.kind != word:
		panic(p.unexpected("a value"))
	}
	name := p.name()
	switch {
	case p.accept("["):
		keys := p.list()
		return &Index{p.since(from), name, keys}
	case p.accept("("):
		args := p.args()
		return &Call{p.since(from), name, args}
	}
	return name
}

func (p *parser) parenthesized(from int) Expr {
	x := p.expr()
	p.expect(")")
	if dice, ok := p.token.value.(*Dice); ok && dice.Count == nil && p.token.kind == literal {
		p.advance()
		dice.Count, dice.From = x, from
		return p.finishDice(dice)
	}
	return x
}

func (p *parser) choice(from int) Expr {
	cond := p.expr()
	p.expect("then")
	then := p.expr()
	p.expect("else")
	otherwise := p.expr()
	return &If{p.since(from), cond, then, otherwise}
}

func (p *parser) list() (items []Expr) {
	p.separated("]", func() { items = append(items, p.expr()) })
	return items
}

func (p *parser) args() (args []Arg) {
	p.separated(")", func() {
		arg := Arg{Value: p.expr()}
		if name, ok := arg.Value.(*Name); ok && p.accept("=") {
			arg = Arg{name, p.expr()}
		}
		args = append(args, arg)
	})
	return args
}

func (p *parser) separated(closer string, item func()) {
	for !p.accept(closer) {
		item()
		if !p.accept(",") {
			p.expect(closer)
			return
		}
	}
}
