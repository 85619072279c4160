package editor

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/command/edit"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// A table's kind is how its rows are found.
const (
	rolledKind = "roll"
	namedKind  = "names"
	bandsKind  = "bands"
	plainKind  = "plain"
	listKind   = "list"
)

func kindField() fieldSpec {
	return fieldSpec{key: "kind", label: "A row is found", control: choice, choices: []string{
		rolledKind, "By a roll of dice", namedKind, "By its name", bandsKind, "By a number", plainKind, "Not at all: it is only printed"}}
}

// kind returns "" for a table whose kind cannot be changed in the form.
func (t *table) kind() string {
	byName := slices.ContainsFunc(t.Rows, func(row decl.Row) bool { return row.Heading == nil && row.At.Kind == tree.Table })
	switch {
	case t.isPatched:
	case t.isEntries():
		return listKind
	case t.Outer != nil || t.Across != nil || t.Key.Thresholds || byName || t.IsList:
	case t.IsPlain:
		return plainKind
	case t.own.Get("roll") != nil:
		return rolledKind
	case t.Key.Type == nil && t.Key.Roll == nil:
		return namedKind
	case ident.Of(t.Key.Type.String()) == "int":
		return bandsKind
	}
	return ""
}

// setKind changes what the first cell of each row means. The rows stay as they are.
func (c *change) setKind(t *table, kind string) {
	switch old := t.kind(); {
	case old == kind:
		return
	case old == listKind && kind == rolledKind:
		c.numberEntries(t)
		return
	case old == "" || old == listKind || old == plainKind && len(t.Columns) < 2:
		c.refuse("this table cannot become one of that kind")
		return
	}
	head := cmp.Or(t.Key.Label.String(), t.Key.Roll.String())
	if t.IsPlain {
		c.declareColumns(t)
		head = t.Columns[0].Label.String()
		c.set(t.subject, edit.Path{"columns"}.At(0), "")
	} else if kind == plainKind {
		c.declareColumns(t)
		c.list(t.subject, "columns").Insert(0, toml.Quote(head))
	}
	for _, key := range []string{"roll", "modifier", "key"} {
		c.set(t.subject, edit.Path{key}, "")
	}
	isDice := ident.IsDice(ident.Of(head))
	if isDice && kind != rolledKind {
		head = ""
	}
	above := "rows"
	if c.open(t.file).Has(t.path.To("columns")) {
		above = "columns"
	}
	declare := func(key, value string) { c.open(t.file).SetBefore(t.path.To(key), value, above) }
	switch {
	case kind == rolledKind && isDice:
		declare("roll", toml.Quote(head))
	case kind == rolledKind:
		declare("roll", toml.Quote(t.likelyDie()))
	case kind == namedKind:
		declare("key", toml.Quote(cmp.Or(head, "Name")))
	case kind == bandsKind:
		declare("key", groupOf("name", toml.Quote(cmp.Or(head, "Number")), "type", `"int"`))
	}
}

// likelyDie returns the die that ends where the last row does, or else has a side for each row.
func (t *table) likelyDie() string {
	next, err := strconv.ParseInt(t.numberAfter(len(t.Rows)), 10, 64)
	if err != nil || next < 2 {
		next = int64(len(t.Rows)) + 1
	}
	return syntax.PlainDie(next - 1)
}

// numberEntries turns a list into rows with numbers. Each entry keeps its line, and so its comments.
func (c *change) numberEntries(t *table) {
	list := c.list(t.subject, "entries")
	for i, row := range t.Rows[:min(len(t.Rows), list.Len())] {
		list.Put(i, listOf([]string{asScalar(row.Key().Text), t.speller(t.columns[0])(t.text(row, t.columns[0]))}))
	}
	c.open(t.file).Rename(t.path.To("entries"), "rows")
	c.open(t.file).SetBefore(t.path.To("roll"), toml.Quote(t.Key.Roll.String()), "rows")
}
