package syntax

import (
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// Dice with expressions in them, such as (n)d(sides)!kh(k), are several tokens, which the parser puts together.

// suffix reads a "!" or a keep that stands right after a bracket. It returns nil if there is none.
func (l *lexer) suffix() *Dice {
	ahead, dice := *l, &Dice{}
	ahead.suffixes(dice)
	if ahead.at == l.at || ahead.takeWhile(isNameRune) != "" {
		return nil
	}
	dice.Extent, *l = ahead.since(l.at), ahead
	return dice
}

// finishDice reads the suffixes that are tokens of their own, and the numbers in brackets after a d or a keep.
func (p *parser) finishDice(dice *Dice) Expr {
	for {
		switch {
		case dice.sidesFollow:
			p.expect("(")
			dice.Sides, dice.sidesFollow = p.expr(), false
			p.expect(")")
		case dice.keptFollows:
			p.expect("(")
			dice.Kept, dice.keptFollows = p.expr(), false
			p.expect(")")
		case p.token.kind == suffix:
			dice.addSuffix(p.advance().value.(*Dice))
		default:
			dice.To = p.last.To
			return dice
		}
	}
}

func (d *Dice) addSuffix(more *Dice) {
	keeps := more.Keep.Rule != model.KeepAll
	if d.Die.Explode && more.Die.Explode || keeps && d.Keep.Rule != model.KeepAll {
		panic(errorf(diag.BadDice, more.Extent, "these dice already explode, or are kept or dropped").hint("take this out"))
	}
	d.Die.Explode = d.Die.Explode || more.Die.Explode
	if keeps {
		d.Keep, d.keptFollows = more.Keep, more.keptFollows
	}
}
