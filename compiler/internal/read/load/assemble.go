package load

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// Edit is one thing that house rules do: a new item, a replaced one, or one entry of a patch.
type Edit struct {
	At    *tree.Node
	Layer int
}

// LayerOf returns the position of the rulebook that has a file, from 0 for the base.
func (s *Stack) LayerOf(file *source.File) int {
	return slices.IndexFunc(s.layers, func(l *layer) bool { return slices.Contains(l.files, file) })
}

// Assemble returns the book with its first `most` edits made, and those edits.
// With fewer than all, it shows from which edit on a fault is there.
func (s *Stack) Assemble(most int, diags *diag.List) (*decl.Book, []Edit) {
	a := &assembler{book: &decl.Book{}, items: map[string]*decl.Item{}, diags: diags, most: most}
	for a.layer = range s.layers {
		a.addLayer(s.layers[a.layer])
	}
	for _, item := range a.book.Items {
		if item.Table != nil {
			item.Table.Number()
		}
	}
	return a.book, a.edits
}

// AssembleLast is Assemble with all the edits, for the last time that the stack is to be assembled.
// The book is then all that holds the rows, which are most of a large rulebook's memory.
func (s *Stack) AssembleLast(diags *diag.List) (*decl.Book, []Edit) {
	book, edits := s.Assemble(math.MaxInt, diags)
	for _, section := range s.layers[s.Top()].sections {
		if rows := section.body.Get("rows"); rows != nil {
			rows.Items = nil
		}
	}
	return book, edits
}

// HasPatches reports whether the stack is anything but one rulebook as it was written.
func (s *Stack) HasPatches() bool {
	return s.Top() > 0 || slices.ContainsFunc(s.layers[0].sections, func(item section) bool { return item.kind == patchKind })
}

type assembler struct {
	book  *decl.Book
	items map[string]*decl.Item
	diags *diag.List
	layer int
	edits []Edit
	most  int
}

// edit records an edit, and reports whether to make it.
func (a *assembler) edit(at *tree.Node) bool {
	if len(a.edits) >= a.most {
		return false
	}
	a.edits = append(a.edits, Edit{at, a.layer})
	return true
}

func (a *assembler) addLayer(l *layer) {
	a.credit(l)
	a.setValues(l)
	own := map[string]*tree.Node{}
	for _, s := range l.sections {
		if s.kind != patchKind {
			a.addItem(s, own)
		}
	}
	for _, s := range l.sections {
		if s.kind == patchKind {
			a.patch(s, own)
		}
	}
	a.book.Items = slices.DeleteFunc(a.book.Items, func(item *decl.Item) bool { return a.items[item.ID] != item })
}

func (a *assembler) credit(l *layer) {
	book := a.book
	book.BaseTitle, book.Origin, book.Language = book.Title, l.origin, l.language
	book.Name = l.name
	if name := l.manifest.Get("name"); name != nil {
		book.Name = name.Text
		if !isFolderName(name.Text) {
			a.diags.Errorf(diag.BadName, name, "%s cannot name the folder that the rulebook is built into", name.Describe()).
				WithHint(`use letters, digits and dashes, as in "border-war"; title can be anything`)
		}
	} else if !isFolderName(book.Name) {
		book.Name = cmp.Or(ident.Of(diag.Cut(book.Name)), "rulebook")
	}
	book.Title = cmp.Or(l.manifest.Get("title").String(), ident.Title(book.Name))
	book.Source = joinCredits(book.Source, l.manifest.Get("source").String())
	book.License = joinCredits(book.License, l.manifest.Get("license").String())
}

func isFolderName(name string) bool {
	return ident.Of(name) != "" && len(name) <= 200 && strings.Trim(name, ". ") == name &&
		!strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r == 0x7f || strings.ContainsRune(`/\:*?"<>|`, r) })
}

func joinCredits(base, own string) string {
	if base == "" || own == "" || base == own {
		return cmp.Or(own, base)
	}
	return base + " · " + own
}

func (a *assembler) addItem(s section, own map[string]*tree.Node) {
	id := ident.Of(s.key.Text)
	if first := own[id]; first != nil && id != "" {
		a.diags.Errorf(diag.Duplicate, s.key, "two items have the id %s", diag.Cut(id)).
			WithNote(first, "has it first").WithHint("rename one: tables, enums, records, procedures, checks, notes and sheets share their ids")
		return
	}
	own[id] = s.key
	if a.layer > 0 && !a.edit(s.key) {
		return
	}
	item, old, replaces := readItem(s, a.diags), a.items[id], s.body.Get("replace")
	switch {
	case old != nil && id != "" && !replaces.IsTrue() && !s.broken:
		a.diags.Errorf(diag.Duplicate, s.key, "the rulebook that this one extends already has the id %s", diag.Cut(id)).WithNote(old.Key, "has it").
			WithHint("add replace = true to redefine it, change parts of it under [patch.%s], or pick another id", diag.Cut(id))
		return
	case old != nil:
		item.Change = model.Replaced
		*old = *item
		return
	case replaces.IsTrue() && id != model.ReferenceSheet && id != model.HandoutSheet:
		a.unknownItem(s.key, "replace")
	}
	if a.layer > 0 {
		item.Change = model.Added
	}
	a.items[id], a.book.Items = item, append(a.book.Items, item)
}

func (a *assembler) unknownItem(key *tree.Node, verb string) {
	if a.layer == 0 {
		a.diags.Errorf(diag.UnknownName, key, "there is nothing to %s, as this rulebook extends no other", verb).
			WithHint(`under [rulebook], add extends = "builtin:NAME" or the path of a rulebook`)
		return
	}
	d := a.diags.Errorf(diag.UnknownName, key, "there is no item %s to %s", key.Describe(), verb)
	a.diags.Suggest(d, key.Text, "the items are", func() []string {
		return slice.Map(a.book.Items, func(item *decl.Item) string { return item.ID })
	})
}
