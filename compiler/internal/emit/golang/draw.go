package golang

import (
	"strconv"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

// draw deals cards from a copy of the table's counts.
func (f *function) draw(e *model.Draw) *value {
	n := f.reusable(f.times(e, f.expr(e.N), 0), "n")
	if f.facts.CanFail(e, bounds.TooFewCards) {
		f.failIf(f.compare(model.Gt, n, f.integer(e.Total)), model.TooFewCards, e.Table.ID, strconv.FormatInt(e.Total, 10), n)
	}
	f.spendTimes(n, e.Cost)
	deck := f.deckOf(e)
	left, dealt, at := f.local("left"), f.local("dealt"), f.local("at")
	hand := f.newList(e.Typ, max(n.Low, 0), min(max(n.High, 0), e.Total))
	f.statement("%s := %s", left, deck.cards)
	f.statement("for %s := range %s {", dealt, n)
	f.statement("%s := d.drawCard(%s[:], %d-%s)\n%[2]s[%[1]s]--", at, left, e.Total, dealt)
	f.assign(hand.text, f.compose(precPrimary, "append(%[1]s, %[2]s{%[3]s[%[4]s[%[5]s].at], %[4]s[%[5]s].key})",
		hand, f.itemType(*e.Typ.Elem), f.names.tables[e.Table].data, deck.places, at))
	f.statement("}")
	f.silence(hand.text)
	delete(f.locals, dealt)
	delete(f.locals, at)
	return hand
}

// deck names the arrays of a table that is drawn from: how many cards each row has, and where the row is, with its key.
type deck struct{ cards, places string }

func (f *function) deckOf(e *model.Draw) deck {
	t := e.Table
	if declared, ok := f.decks[t]; ok {
		return declared
	}
	var out source
	declared, slots := deck{f.global(privateName(t.ID) + "Cards"), f.global(privateName(t.ID) + "Places")}, f.indexOf(t, t.Key).slotsByKey()
	out.printf("\nvar %s = [...]int{", declared.cards)
	writeWrapped(&out, "", len(e.Cards), 20, func(i int) string { return strconv.FormatInt(e.Cards[i], 10) })
	keyType := "struct{}"
	if t.Key.Kind != model.Plain {
		keyType = f.goType(t.Key.Type)
	}
	out.printf("\n\nvar %s = [...]struct {\nat int\nkey %s\n}{", declared.places, keyType)
	writeWrapped(&out, "", len(e.Rows), 5, func(i int) string {
		if t.Key.Kind == model.Plain {
			return "{at: " + strconv.Itoa(slots[i]) + "}"
		}
		return "{" + strconv.Itoa(slots[i]) + ", " + f.literal(e.Rows[i].Key(), t.Key.Type) + "}"
	})
	out.printf("\n")
	f.decks[t], f.declarations = declared, append(f.declarations, out.String())
	return declared
}
