package syntax

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
)

const diceHint = "dice are written like d6, 2d6+1, d%, 4d6kh3 or d[0..9]"

// atDice reports whether dice come next. A longer word that only starts like dice, such as d6_table, is a name.
func (l *lexer) atDice() bool {
	ahead := *l
	name := strings.ToLower(ahead.takeWhile(isNameRune))
	if ident.IsDice(name) || ident.IsDice(strings.Replace(name, "df", "d6", 1)) {
		return true
	}
	// 2d6x10 is dice with a fault further on, and 2d6_events is a name.
	afterCount := strings.TrimLeft(name, "0123456789")
	return afterCount != name && len(afterCount) > 1 && afterCount[0] == 'd' && isDigit(afterCount[1]) && !strings.Contains(name, "_")
}

func (l *lexer) dice() *Dice {
	from := l.at
	dice := &Dice{}
	if digits := l.takeWhile(isDigitRune); digits != "" {
		count, err := strconv.ParseInt(digits, 10, 64)
		if err != nil || count > model.MaxDice {
			panic(errorf(diag.Limit, l.since(from), "%s dice are more than the limit of 10,000", diag.Cut(digits)).hint("roll fewer dice"))
		}
		dice.Count = &Int{l.since(from), count}
	}
	l.take("d")
	l.faces(dice, from)
	l.suffixes(dice)
	if l.takeWhile(isNameRune) != "" {
		panic(errorf(diag.BadDice, l.since(from), "%s cannot be read as dice", diag.Quote(l.text[from:l.at])).
			hint("%s; to multiply, put * between", diceHint))
	}
	dice.Extent = l.since(from)
	if dice.Digits > 0 && (dice.Die.Explode || dice.Keep.Rule != model.KeepAll) {
		panic(errorf(diag.BadDice, dice.Extent, "dice that are read as digits cannot explode, or be kept or dropped").
			hint("for the better of two rolls, write max(d66, d66)"))
	}
	return dice
}

func (l *lexer) faces(dice *Dice, from int) {
	switch {
	case l.take("%"):
		dice.Die = model.Die{Sides: 100, Low: 1}
		return
	case l.take("f"):
		dice.Die = model.Die{Sides: 3, Low: -1}
		return
	case strings.HasPrefix(l.rest(), "("):
		dice.sidesFollow = true
		return
	case l.take("["):
		dice.Die = l.listedFaces(from)
		return
	}
	digits := l.takeWhile(isDigitRune)
	sides, err := strconv.Atoi(digits)
	switch {
	case digits == "" && dice.Count != nil && l.text[l.at-1] == 'D':
		sides, dice.bare = 6, true
	case digits == "":
		panic(errorf(diag.BadDice, l.since(from), "this die has no number of sides").hint("%s", diceHint))
	case err != nil || sides > model.MaxSides:
		panic(tooManySides(l.since(from)))
	case digits == "00":
		sides = 100
	case sides == 0:
		panic(errorf(diag.BadDice, l.since(from), "a die needs at least one side").hint("%s", diceHint))
	case digits == "66" || digits == "666":
		sides, dice.Digits = 6, len(digits)
	}
	dice.Die = model.Die{Sides: sides, Low: 1}
}

func tooManySides(at Extent) *Error {
	return errorf(diag.Limit, at, "this die has more sides than the limit of 1,000,000").hint("use a smaller die")
}

func (l *lexer) listedFaces(from int) model.Die {
	faces := []int64{l.face(from)}
	var die model.Die
	if l.take("..") {
		sides := l.face(from) - faces[0] + 1
		if sides < 1 {
			panic(errorf(diag.BadDice, l.since(from), "the faces of this die run backwards").hint("put the lower number first, as in d[0..9]"))
		}
		die = model.Die{Sides: int(min(sides, model.MaxSides+1)), Low: faces[0]}
	} else {
		for len(faces) <= model.MaxSides && l.take(",") {
			faces = append(faces, l.face(from))
		}
		die = model.Die{Sides: len(faces), Faces: faces}
	}
	if die.Sides > model.MaxSides {
		panic(tooManySides(l.since(from)))
	}
	if !l.take("]") {
		panic(l.badFaces(from))
	}
	return die
}

func (l *lexer) face(dieFrom int) int64 {
	l.takeWhile(unicode.IsSpace)
	from := l.at
	l.takeWhile(func(r rune) bool { return r == '+' || isDash(r) })
	l.takeWhile(isDigitRune)
	face, ok := ParseInt(l.text[from:l.at])
	if !ok {
		panic(l.badFaces(dieFrom))
	}
	if face > model.MaxFace || face < -model.MaxFace {
		panic(errorf(diag.Limit, l.since(from), "this face is past the limit of 1,000,000,000,000").hint("use smaller numbers, and multiply the roll"))
	}
	l.takeWhile(unicode.IsSpace)
	return face
}

func (l *lexer) badFaces(from int) *Error {
	return errorf(diag.BadDice, l.since(from), "the faces of this die cannot be read").hint("write them like d[0..9] or d[2,3,3,4,4,5]")
}

func (l *lexer) suffixes(dice *Dice) {
	for {
		// "d6!=3" compares, while "d6!==3" explodes and then compares.
		compares := strings.HasPrefix(l.rest(), "!=") && !strings.HasPrefix(l.rest(), "!==")
		if !dice.Die.Explode && !compares && l.take("!") {
			dice.Die.Explode = true
		} else if dice.Keep.Rule != model.KeepAll || !l.keep(dice) {
			return
		}
	}
}

func (l *lexer) keep(dice *Dice) bool {
	keep := &dice.Keep
	switch {
	case l.take("kl"):
		keep.Rule = model.KeepLowest
	case l.take("kh"), l.take("k"):
		keep.Rule = model.KeepHighest
	case l.take("dh"):
		keep.Rule = model.DropHighest
	case l.take("dl"):
		keep.Rule = model.DropLowest
	default:
		return false
	}
	keep.N, dice.keptFollows = 1, strings.HasPrefix(l.rest(), "(")
	if from := l.at; l.takeWhile(isDigitRune) != "" {
		keep.N = int(min(l.whole(from), model.MaxDice+1))
	}
	return true
}

// IsDice reports whether text is dice with nothing but arithmetic around them, such as "2d6+1".
func IsDice(text string) bool {
	e, err := ParseExpr(text)
	if err != nil {
		return false
	}
	dice, plain := false, true
	var visit func(Expr)
	visit = func(e Expr) {
		switch e := e.(type) {
		case *Int:
		case *Dice:
			dice, plain = true, plain && !e.bare && e.Sides == nil && e.Kept == nil
			if e.Count != nil {
				visit(e.Count)
			}
		case *Binary:
			plain = plain && (e.Op == model.Add || e.Op == model.Sub || e.Op == model.Mul)
			visit(e.X)
			visit(e.Y)
		default:
			plain = false
		}
	}
	visit(e)
	return dice && plain
}

// Tidy returns an expression that parses in its usual spelling: ASCII, lower case, and spaces only around words.
func Tidy(text string) string {
	var tidy strings.Builder
	l := lexer{text: text}
	spaceNext, wasLiteral := false, false
	for t := l.next(); t.kind != end; t = l.next() {
		spelled := t.text
		if t.kind != symbol {
			spelled = text[t.From:t.To]
		}
		if t.kind == word {
			spelled = strings.ToLower(spelled)
		} else if dice, ok := t.value.(*Dice); ok {
			spelled = strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(plainSigns(spelled)), " ", ""), "f", "F")
			if dice.bare {
				spelled = strings.Replace(spelled, "d", "d6", 1)
			}
		}
		isWord := t.kind == symbol && ident.IsKeyword(t.text)
		if tidy.Len() > 0 && (isWord || spaceNext) {
			tidy.WriteByte(' ')
		}
		tidy.WriteString(spelled)
		// Closed up, a number and a dot could read as the start of a decimal.
		spaceNext, wasLiteral = isWord || wasLiteral && t.text == ".", t.kind == literal
	}
	return tidy.String()
}

// PlainDie spells a die numbered from 1.
func PlainDie(sides int64) string {
	number := strconv.FormatInt(sides, 10)
	if sides == 66 || sides == 666 { // which would read as digits
		return "d[1.." + number + "]"
	}
	return "d" + number
}
