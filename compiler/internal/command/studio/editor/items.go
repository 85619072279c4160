package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/command/edit"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// templateOf returns the kind of item that "create" makes for a word, and its first keys.
func templateOf(word string) (kind decl.Kind, body string) {
	const result = `columns = [{ name = "Result", optional = true }]` + "\n"
	switch word {
	case rolledKind:
		return decl.TableKind, "roll = \"d6\"\n" + result + "rows = [\n" + `  [1, ""],` + "\n" + `  [2, ""],` + "\n" + `  [3, ""],` + "\n" +
			`  [4, ""],` + "\n" + `  [5, ""],` + "\n" + `  [6, ""],` + "\n]"
	case namedKind:
		return decl.TableKind, "key = \"Name\"\n" + result + "rows = [\n  [\"First\", \"\"],\n]"
	case listKind:
		return decl.TableKind, "entries = [\n  \"First\",\n]"
	case "note":
		return decl.NoteKind, ""
	case "procedure":
		return decl.ProcedureKind, "steps = [\n  [\"passed\", \"2d6 >= 7\", \"Roll 2d6: 7 or more passes.\"],\n]"
	case "sheet":
		return decl.SheetKind, "orientation = \"landscape\"\npages = 1"
	}
	return "", ""
}

func (s *Snapshot) isTaken(id string) bool {
	return declaredIn(s.declared, id) != nil || id == model.ReferenceSheet || id == model.HandoutSheet
}

// create adds an item of the kind Key with the title Text. It goes on panel To of the sheet that is the subject.
func (c *change) create(a Action) {
	kind, body := templateOf(a.Key)
	if kind == "" {
		c.refuse("there is no such kind of item")
		return
	}
	title := strings.TrimSpace(a.Text)
	c.subject = freeID(title, string(kind), c.isTaken)
	if title != "" && title != ident.Title(c.subject) {
		body = "title = " + toml.Quote(title) + "\n" + body
	}
	c.open(c.own[0]).Append("[" + string(kind) + "." + toml.Key(c.subject) + "]\n" + body)
	if kind != decl.SheetKind {
		c.putOn(a.Subject, a.To, []string{c.subject})
	}
}

// putOn puts new items on a sheet, unless it has all items or cannot take more.
func (c *change) putOn(sheet string, panel int, ids []string) {
	it := c.itemNamed(sheet)
	if it != nil && it.item.Sheet != nil && (len(it.item.Sheet.Panels) > 0 || it.written("items") != nil) && it.file.parsed() != nil {
		c.place(it, ids, max(min(panel, len(it.item.Sheet.Panels)-1), 0), "")
	}
}

// deleteItem takes an item out, and off the sheets. For a base's item that is a house rule.
func (c *change) deleteItem(it *subject) {
	if it.item == nil {
		c.refuseForm()
		return
	}
	c.open(it.file).Delete(it.path)
	if declaredIn(c.base(), it.name) != nil {
		c.open(it.file).Set(edit.Path{"patch", it.name, "remove"}, "true")
		return
	}
	for _, item := range c.declared.Items {
		if item.Sheet != nil && item != it.item {
			c.forget(c.itemNamed(item.ID), it.name)
		}
	}
	c.subject = bookSubject
}

// forget takes an id out of each list in a sheet's own text.
func (c *change) forget(sheet *subject, id string) {
	listsItems := func(key string) bool { return key == "items" || key == "add" || key == "remove" }
	walk(sheet.own, nil, func(node *tree.Node, path edit.Path) {
		if node.Kind == tree.String && ident.Of(node.Text) == id && slices.ContainsFunc(path, listsItems) {
			c.open(sheet.file).Delete(sheet.path.To(path...))
		}
	})
}

// reset takes back all that house rules do to a base's item.
func (c *change) reset(it *subject) {
	if it.item == nil || it.own == nil || !it.isPatched && declaredIn(c.base(), it.name) == nil {
		c.refuse("there is no house rule here to take back")
		return
	}
	c.open(it.file).Delete(it.path)
}

// Start returns the text of a new rulebook: house rules over a base, or with none an empty screen.
func Start(title, extends, paper string) []byte {
	text := "[rulebook]\nformat = 1\ntitle = " + toml.Quote(title) + "\n"
	if extends != "" {
		return []byte(text + "extends = " + toml.Quote(extends) + "\n")
	}
	_, screen := templateOf("sheet")
	return []byte(text + "\n[sheet.screen]\ntitle = \"Referee's screen\"\npaper = " + toml.Quote(cmp.Or(paper, "letter")) + "\n" + screen + "\n")
}
