package js

import (
	"cmp"
	"strconv"

	"github.com/tablec/tablec/compiler/internal/model"
)

func (s *serialiser) value(v model.Value, t model.Type) raw {
	switch v.Kind {
	case model.Bool:
		return strconv.AppendBool(nil, v.IsTrue())
	case model.Int, model.EnumKind:
		if isSafe(v.N) {
			return number(v.N)
		}
		return object{}.with("int", whole(v.N)).end()
	case model.Fraction:
		return s.fraction(v, t)
	case model.Text:
		return s.text(v, t)
	case model.DiceKind:
		return object{}.with("dice", s.dicePosition(v.Dice())).end()
	case model.RowKind:
		return object{}.with("row", number(v.N)).with("key", s.value(v.Key(), t.Table.Key.Type)).end()
	case model.List:
		return array(v.Items(), func(item model.Value) raw { return s.value(item, *t.Elem) })
	case model.Record:
		fields := make([]raw, len(v.Items()))
		for i, field := range v.Items() {
			fields[i] = s.value(field, t.Procedure.Output(i).Expr.Type())
		}
		return tuple(fields...)
	}
	return raw("null")
}

func (s *serialiser) fraction(v model.Value, t model.Type) raw {
	if v.IsWide() {
		return object{}.text("n", v.Rat().Num().String()).text("d", v.Rat().Denom().String()).end()
	}
	o := object{}.with("n", whole(v.N)).with("d", whole(v.D))
	if s.wording != nil && v.S != "" {
		o = o.text("says", s.wording.Value(v, t))
	}
	return o.end()
}

// appendValue is value for the cells of a table, the usual ones of which it writes with no allocation.
func (s *serialiser) appendValue(out raw, v model.Value, t model.Type) raw {
	switch {
	case v.Kind == model.Int && isSafe(v.N), v.Kind == model.EnumKind:
		return appendWhole(out, v.N)
	case v.Kind == model.Text && v.Parts() == nil:
		return appendQuoted(out, s.words(v, t))
	}
	return append(out, s.value(v, t)...)
}

// words is text as written for a program, and without its Markdown for a page. The words of a mixed column are names, and stay.
func (s *serialiser) words(v model.Value, t model.Type) string {
	if s.wording == nil || t.Kind == model.Mixed {
		return v.S
	}
	return s.wording.Text(v.S)
}

func (s *serialiser) text(v model.Value, t model.Type) raw {
	if v.Parts() == nil {
		return quote(s.words(v, t))
	}
	// There is a piece before each reference and after the last, if only an empty one.
	pieces, text := []string{""}, v.S
	var gather func(parts []model.Part)
	gather = func(parts []model.Part) {
		for _, part := range parts {
			if isReference(part) {
				pieces = append(pieces, "")
			} else {
				pieces[len(pieces)-1] += part.Literal
			}
			if part.Chance != nil {
				gather(part.Then)
				pieces = append(pieces, "")
			}
		}
	}
	gather(v.Parts())
	if s.wording != nil {
		pieces, text = s.wording.Literals(pieces), s.wording.Value(v, t)
	}
	return object{}.text("text", text).with("parts", s.parts(v.Parts(), &pieces)).end()
}

func isReference(part model.Part) bool {
	return part.Chance != nil || part.Dice != nil || part.Target != nil
}

// parts writes the references among some parts, and takes the pieces that stand around them.
func (s *serialiser) parts(parts []model.Part, pieces *[]string) raw {
	var items []raw
	takePiece := func() {
		if piece := (*pieces)[0]; piece != "" {
			items = append(items, quote(piece))
		}
		*pieces = (*pieces)[1:]
	}
	takePiece()
	for _, part := range parts {
		o := object{}.with("dice", s.dicePosition(part.Dice)).flag("distinct", part.Distinct)
		switch {
		case !isReference(part):
			continue
		case part.Chance != nil:
			o = o.with("chance", s.fraction(*part.Chance, model.Type{Kind: model.Fraction, Chance: true})).with("then", s.parts(part.Then, pieces))
		case part.Strip != nil:
			o = o.number("strip", s.strips.position(part.Strip))
		}
		items = append(items, o.end())
		takePiece()
	}
	return tuple(items...)
}

// dicePosition is nil for no dice. Dice that are written alike share a position.
func (s *serialiser) dicePosition(dice *model.Dice) raw {
	if dice == nil {
		return nil
	}
	spelling := [2]string{dice.Text, dice.Label}
	s.sameDice[spelling] = cmp.Or(s.sameDice[spelling], dice)
	return number(s.dice.position(s.sameDice[spelling]))
}

func (s *serialiser) diceItem(dice *model.Dice) raw {
	o := object{}.text("text", dice.Text).text("identity", dice.Identity)
	if s.wording != nil {
		o = o.text("says", s.wording.Value(model.DiceValue(dice), model.Type{Kind: model.DiceKind}))
	}
	return o.with("cost", number(dice.Cost)).with("expr", s.expr(dice.Expr)).end()
}
