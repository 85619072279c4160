package syntax

import (
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
)

type tokenKind uint8

const (
	end     tokenKind = iota
	symbol            // an operator, a bracket or a keyword, in its ASCII spelling
	word              // a name
	literal           // a number, quoted text or dice, already an Expr
	suffix            // a "!" or a keep right after a bracket, as Dice that have nothing else
)

type token struct {
	Extent
	kind  tokenKind
	text  string
	value Expr
}

// lexer cuts an expression into tokens. It gives up by panicking with an *Error, which ParseExpr catches.
type lexer struct {
	text     string
	at       int
	afterDot bool // the next word names a column, even if it looks like a number or dice
	// afterBracket says that a ")" was the last token, which a suffix may follow.
	afterBracket bool
}

func (l *lexer) rest() string { return l.text[l.at:] }

func (l *lexer) take(prefix string) bool {
	found := len(l.rest()) >= len(prefix) && strings.EqualFold(l.rest()[:len(prefix)], prefix)
	if found {
		l.at += len(prefix)
	}
	return found
}

func (l *lexer) takeWhile(wanted func(rune) bool) string {
	from := l.at
	l.at = len(l.text) - len(strings.TrimLeftFunc(l.rest(), wanted))
	return l.text[from:l.at]
}

func (l *lexer) since(from int) Extent { return Extent{from, l.at} }

func isNameRune(r rune) bool  { return r == '_' || ident.IsWordRune(r) }
func isDigitRune(r rune) bool { return '0' <= r && r <= '9' }

func (l *lexer) next() token {
	if l.afterBracket {
		l.afterBracket = false
		if dice := l.suffix(); dice != nil {
			return token{Extent: dice.Extent, kind: suffix, value: dice}
		}
	}
	l.takeWhile(unicode.IsSpace)
	from, afterDot := l.at, l.afterDot
	l.afterDot = false
	r, size := utf8.DecodeRuneInString(l.rest())
	var value Expr
	switch {
	case size == 0:
		return token{Extent: Extent{from, from}}
	case afterDot && isNameRune(r):
		id := l.id()
		return token{Extent: l.since(from), kind: word, text: id}
	case l.atDice():
		value = l.dice()
	case isDigitRune(r) && !l.atNumberedName() || isVulgarFraction(r):
		value = l.number()
	case isNameRune(r):
		id := l.id()
		if ident.IsKeyword(id) {
			return token{Extent: l.since(from), kind: symbol, text: id}
		}
		return token{Extent: l.since(from), kind: word, text: id}
	case strings.ContainsRune(`'"‘“`, r):
		value = l.quoted(r)
	default:
		text := l.operator(r, size)
		l.afterDot, l.afterBracket = text == ".", text == ")"
		return token{Extent: l.since(from), kind: symbol, text: text}
	}
	return token{Extent: l.since(from), kind: literal, value: value}
}

// atNumberedName reports whether the digits that come next only start a name, as in 1st_strike.
func (l *lexer) atNumberedName() bool {
	after, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(l.rest(), isDigitRune))
	return isNameRune(after)
}

func (l *lexer) id() string {
	from := l.at
	id := ident.Of(l.takeWhile(isNameRune))
	if id == "" {
		panic(errorf(diag.BadExpression, l.since(from), "this name has no letter or digit").hint("take it out"))
	}
	return id
}

func (l *lexer) operator(r rune, size int) string {
	from := l.at
	for _, pair := range [...]string{"==", "!=", "<=", ">="} {
		if l.take(pair) {
			return pair
		}
	}
	if l.take("=>") || l.take("=<") {
		panic(errorf(diag.BadExpression, l.since(from), "these two signs are the wrong way round").hint("write %c=", l.text[from+1]))
	}
	l.at += size
	switch {
	case isDash(r):
		return "-"
	case strings.ContainsRune("+*/<>=()[],.", r):
		return string(r)
	}
	for _, same := range [...][2]string{{"×", "*"}, {"÷", "/"}, {"≤", "<="}, {"≥", ">="}, {"≠", "!="}} {
		if string(r) == same[0] {
			return same[1]
		}
	}
	err := errorf(diag.BadExpression, l.since(from), "%s has no meaning here", diag.Quote(string(r)))
	switch r {
	case '&', '|', '!':
		err.hint(`write the words "and", "or" and "not"`)
	case '%':
		err.hint("write a percentage as a fraction, such as 25/100; for a remainder, write mod(a, b)")
	case '?', ':':
		err.hint("write a choice as: if … then … else …")
	default:
		err.hint("take it out; a name with spaces or signs in it goes in single quotes")
	}
	panic(err)
}

func (l *lexer) number() Expr {
	from := l.at
	l.takeWhile(isDigitRune)
	whole := l.at
	if rest := l.rest(); len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]) {
		l.at++
		l.takeWhile(isDigitRune)
	} else {
		l.takeWhile(isVulgarFraction)
	}
	if l.takeWhile(isNameRune) != "" {
		panic(errorf(diag.BadExpression, l.since(from), "%s is neither a number nor dice", diag.Quote(l.text[from:l.at])).
			hint("dice are written 2d6; to multiply, put * between"))
	}
	if l.at == whole {
		return &Int{l.since(from), l.whole(from)}
	}
	value, ok := ParseFraction(l.text[from:l.at])
	if !ok || !fits(value) {
		panic(l.tooLarge(from))
	}
	return &Fraction{l.since(from), value}
}

func fits(r *big.Rat) bool { return r.Num().IsInt64() && r.Denom().IsInt64() }

func (l *lexer) whole(from int) int64 {
	n, err := strconv.ParseInt(l.text[from:l.at], 10, 64)
	if err != nil {
		panic(l.tooLarge(from))
	}
	return n
}

func (l *lexer) tooLarge(from int) *Error {
	return errorf(diag.Limit, l.since(from), "%s has too many digits", diag.Cut(l.text[from:l.at])).hint("a number may have 18 at most")
}

func (l *lexer) quoted(opener rune) Expr {
	from := l.at
	l.at += utf8.RuneLen(opener)
	closer := string(opener)
	switch opener {
	case '‘':
		closer = "’"
	case '“':
		closer = "”"
	}
	text, _, closed := strings.Cut(l.rest(), closer)
	if !closed {
		panic(errorf(diag.BadExpression, l.since(from), "this quote is never closed").hint("add %s at the end of the name", closer))
	}
	l.at += len(text) + len(closer)
	return &Quoted{l.since(from), text}
}
