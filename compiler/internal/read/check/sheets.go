package check

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// sheets checks the sheets that are declared, and adds those that every book has.
func (c *checker) sheets() {
	book := c.book
	book.Pictures = c.stack.InText
	printable := slices.DeleteFunc(slices.Clone(book.Entries), func(entry model.Entry) bool { _, is := entry.(*model.Sheet); return is })
	reference := c.standardSheet(model.ReferenceSheet, printable)
	book.Sheets = []*model.Sheet{reference}
	for _, entry := range book.Entries {
		if sheet, ok := entry.(*model.Sheet); ok && sheet != reference && (sheet.ID != model.HandoutSheet || book.BaseTitle == "") {
			c.sheet(sheet, c.declared[sheet.ID].Sheet, printable)
			book.Sheets = append(book.Sheets, sheet)
		}
	}
	if book.BaseTitle != "" {
		handout := c.standardSheet(model.HandoutSheet, printable) // until trimHandout
		handout.ChangesOnly = true
		if book.ByID[handout.ID] != handout {
			handout.Paper, handout.Accent, handout.Theme, handout.Font = reference.Paper, reference.Accent, reference.Theme, reference.Font
			handout.Logo = reference.Logo
		}
		book.Sheets = append(book.Sheets, handout)
	}
}

// standardSheet returns a sheet that a book has whether or not it declares it.
func (c *checker) standardSheet(id string, items []model.Entry) *model.Sheet {
	sheet, isDeclared := c.book.ByID[id].(*model.Sheet)
	declared := &decl.Sheet{AllItems: true}
	if isDeclared {
		declared = c.declared[id].Sheet
	} else {
		sheet = &model.Sheet{Item: model.Item{ID: id, Title: ident.Title(id), Origin: c.book.Origin}}
	}
	c.sheet(sheet, declared, items)
	return sheet
}

func (c *checker) sheet(sheet *model.Sheet, declared *decl.Sheet, all []model.Entry) {
	page := declared.Page
	c.page(sheet, page)
	c.looks(sheet, page)
	panels := slice.Map(declared.Panels, func(panel decl.Panel) model.Panel {
		return model.Panel{Title: panel.Title.String(), Items: c.sheetItems(panel.Items), Accent: c.color(panel.At.Get("accent")), Origin: panel.At}
	})
	if declared.InChapters {
		sheet.Chapters = panels
	} else {
		sheet.Panels = panels
	}
	c.refuseMixedForms(sheet, page)
	switch {
	case page.Get("cards") != nil:
		c.cards(sheet, page.Get("cards"))
	case len(sheet.Chapters) > 0:
		for _, chapter := range sheet.Chapters {
			sheet.Items = append(sheet.Items, chapter.Items...)
		}
	case len(sheet.Panels) > 0 && page.Get("items") != nil:
		c.errorf(diag.UnknownKey, page.Field("items").Key, "a sheet with panels has no items of its own").WithHint("put each item on a panel, or take out the panels")
	case len(sheet.Panels) > 0 && sheet.Pages != 0 && sheet.Pages != len(sheet.Panels):
		c.errorf(diag.Type, page.Get("pages"), "this sheet has %s, and each is one page", diag.Count(len(sheet.Panels), "panel")).WithHint("take out pages")
	case len(sheet.Panels) > model.MaxPages:
		c.errorf(diag.Limit, sheet.Origin, "this sheet has more pages than the limit of 10,000").WithHint("split it")
	case len(sheet.Panels) > 0:
		sheet.Pages = len(sheet.Panels)
	case declared.AllItems:
		added := c.sheetItems(declared.Added)
		without := c.sheetItems(declared.Without)
		sheet.Items = slices.DeleteFunc(slices.Clone(all), func(entry model.Entry) bool {
			// A sheet of so many pages was fitted before there were additions.
			return slices.Contains(without, entry) || sheet.Pages > 0 && entry.Head().GivesWay && c.stack.Top() > 0 && !slices.Contains(added, entry)
		})
		c.moveItems(sheet, declared.Moves)
	default:
		sheet.Items = c.sheetItems(declared.Items)
	}
}

func (c *checker) moveItems(sheet *model.Sheet, moves []decl.Move) {
	for _, move := range moves {
		item, leaders := c.book.ByID[ident.Of(move.Item.String())], c.sheetItems([]*tree.Node{move.After})
		if len(leaders) == 1 && item != leaders[0] && slices.Contains(sheet.Items, item) {
			sheet.Items = slices.DeleteFunc(sheet.Items, func(entry model.Entry) bool { return entry == item })
			sheet.Items = slices.Insert(sheet.Items, slices.Index(sheet.Items, leaders[0])+1, item)
		}
	}
}

func (c *checker) sheetItems(names []*tree.Node) (entries []model.Entry) {
	seen := map[string]*tree.Node{}
	for _, name := range names {
		id := ident.Of(name.String())
		entry := c.book.ByID[id]
		_, isSheet := entry.(*model.Sheet)
		switch {
		case entry == nil && (c.removed[id] || c.isBroken(id)):
		case entry == nil:
			c.unknown(name, id, "there is no item "+name.Describe()+" to print", "the items are", func() []string { return ids(c.book.Entries) })
		case isSheet:
			c.errorf(diag.Type, name, "%s is a sheet, which cannot be printed on another", id).WithHint("list its items instead")
		case seen[id] != nil:
			c.errorf(diag.Duplicate, name, "%s is listed twice", id).WithNote(seen[id], "has it first").WithHint("take one out")
		default:
			seen[id], entries = name, append(entries, entry)
		}
	}
	return entries
}
