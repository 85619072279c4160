package diff

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// comparison gathers the details of one item at a time.
type comparison struct {
	books   pair[*model.Book]
	ordered map[string]bool // the enums whose order some procedure depends on
	altered map[fact]bool
	id      string
	details []Detail
}

// findChanges returns the items that differ, and the facts among the differences that could change a roll.
func findChanges(books pair[*model.Book]) (changes []Change, altered map[fact]bool) {
	c := &comparison{books: books, ordered: orderedEnums(books), altered: map[fact]bool{}}
	entries := both(books, func(b *model.Book) []model.Entry { return b.Entries })
	changes = c.values()
	for _, at := range matchBy(entries, func(e model.Entry) string { return itemOf(e).Kind + " " + e.Head().ID }).all() {
		switch {
		case at.old == none:
			changes = append(changes, Change{itemOf(entries.new[at.new]), Added, []Detail{}})
		case at.new == none:
			changes = append(changes, Change{itemOf(entries.old[at.old]), Removed, []Detail{}})
		default:
			c.entry(pick(entries, at))
			if c.details != nil {
				changes = append(changes, Change{itemOf(entries.new[at.new]), Changed, c.details})
			}
		}
	}
	return changes, c.altered
}

func (c *comparison) entry(entries pair[model.Entry]) {
	c.id, c.details = entries.new.Head().ID, nil
	heads := both(entries, model.Entry.Head)
	c.note("title", "Title", both(heads, func(i *model.Item) string { return i.Title }))
	c.prose("text", "Text", both(heads, func(i *model.Item) model.Prose { return i.Text }))
	c.note("image", "Picture", both(heads, func(i *model.Item) string { return pictureWords(i.Image) }))
	c.assumptions(both(heads, func(i *model.Item) []model.Prose { return i.Assumed }))
	switch entries.new.(type) {
	case *model.Enum:
		c.enum(as[*model.Enum](entries))
	case *model.Table:
		c.table(as[*model.Table](entries))
	case *model.Procedure:
		c.procedure(as[*model.Procedure](entries))
	case *model.Check:
		checks := as[*model.Check](entries)
		c.inputs("Input", both(checks, func(check *model.Check) []*model.Input { return check.For }))
		c.source("assert", "Claim", both(checks, func(check *model.Check) string { return check.Assert }))
	case *model.Sheet:
		c.sheet(as[*model.Sheet](entries))
	}
}

func as[T model.Entry](entries pair[model.Entry]) pair[T] {
	return pair[T]{entries.old.(T), entries.new.(T)}
}

// note records a detail if its words differ. Where one side has none, it was added or removed.
func (c *comparison) note(part, where string, words pair[string]) bool {
	verb := Changed
	switch {
	case !differs(words):
		return false
	case words.old == "":
		verb = Added
	case words.new == "":
		verb = Removed
	}
	c.details = append(c.details, Detail{Part: part, Where: where, Verb: verb, Old: words.old, New: words.new})
	return true
}

// rule records a detail as note does, and marks the item as one whose odds may have changed.
func (c *comparison) rule(part, where string, words pair[string]) {
	if c.note(part, where, words) {
		c.altered[fact{item: c.id}] = true
	}
}

// single records a part that only one side has, if that is so. describe gives its name and what it holds.
func single[T any](c *comparison, part string, lists pair[[]T], at pair[int], describe func(T) (name, holds string)) bool {
	detail := Detail{Part: part}
	switch {
	case at.old == none:
		detail.Verb = Added
		detail.Where, detail.New = describe(lists.new[at.new])
	case at.new == none:
		detail.Verb = Removed
		detail.Where, detail.Old = describe(lists.old[at.old])
	default:
		return false
	}
	c.details = append(c.details, detail)
	return true
}

func proseIdentity(p model.Prose) string { return textIdentity(p.Source, p.Parts) }

func proseWords(p model.Prose) string { return oneLine(present.Prose(p)) }

func (c *comparison) prose(part, where string, texts pair[model.Prose]) {
	if differs(both(texts, proseIdentity)) && !c.note(part, where, both(texts, proseWords)) {
		c.note(part, where, both(texts, func(p model.Prose) string { return oneLine(p.Source) }))
	}
}

func (c *comparison) source(part, where string, sources pair[string]) {
	if differs(both(sources, sourceIdentity)) {
		c.note(part, where, both(sources, oneLine))
	}
}

func (c *comparison) assumptions(all pair[[]model.Prose]) {
	for _, at := range matchBy(all, proseIdentity).all() {
		single(c, "assumed", all, at, func(p model.Prose) (string, string) { return "Assumption", proseWords(p) })
	}
}

func (c *comparison) enum(enums pair[*model.Enum]) {
	values := both(enums, func(e *model.Enum) []model.EnumValue { return e.Values })
	for _, at := range matchBy(values, valueID).all() {
		if single(c, "value", values, at, func(v model.EnumValue) (string, string) { return "Value " + v.Label, "" }) {
			c.altered[fact{item: c.id}] = true
		}
	}
	c.sharedValues(enums)
}

func valueID(v model.EnumValue) string { return v.ID }

// sharedValues compares the values that two enums both have. Their order is no change unless a procedure goes by it.
func (c *comparison) sharedValues(enums pair[*model.Enum]) {
	values := both(enums, func(e *model.Enum) []model.EnumValue { return e.Values })
	m := matchBy(values, valueID)
	for _, at := range m.common() {
		value := pick(values, at)
		c.note("name", "Name", both(value, func(v model.EnumValue) string { return v.Label }))
		c.note("color", value.new.Label+", colour", both(value, func(v model.EnumValue) string { return v.Color }))
	}
	if c.ordered[enums.new.ID] && m.reordered() {
		c.rule("order", "Order", both(values, func(all []model.EnumValue) string {
			return strings.Join(slice.Map(all, func(v model.EnumValue) string { return v.Label }), ", ")
		}))
	}
}

func orderedEnums(books pair[*model.Book]) map[string]bool {
	ordered := map[string]bool{}
	for _, p := range slices.Concat(books.old.Procedures, books.new.Procedures) {
		p.Walk(func(e model.Expr) {
			var t model.Type
			switch e := e.(type) {
			case *model.Binary:
				if e.Op != model.Eq && e.Op != model.Ne && e.Op != model.In {
					t = e.X.Type()
				}
			case *model.Fold:
				t = e.Typ
			case *model.ListOp:
				t = *e.List.Type().Elem
			}
			if t.Enum != nil {
				ordered[t.Enum.ID] = true
			}
		})
	}
	return ordered
}
