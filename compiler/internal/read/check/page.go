package check

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

const (
	defaultMinFont  = 7
	defaultCardSize = "2.5x3.5in"
)

// page checks the paper of a sheet, and how it is filled.
func (c *checker) page(sheet *model.Sheet, page *tree.Node) {
	var ok bool
	paper := page.Get("paper")
	sheet.Paper, ok = syntax.ParsePaper(cmp.Or(paper.String(), "letter"))
	if !ok {
		c.errorf(diag.Type, paper, "%s is not a size of paper", paper.Describe()).WithHint("write %s", syntax.PaperHint)
	}
	if orientation := page.Get("orientation"); orientation != nil {
		sheet.Paper = sheet.Paper.Turned(strings.EqualFold(orientation.Text, "landscape"))
	}
	sheet.Margin, sheet.MinFont = -1, defaultMinFont
	if margin := page.Get("margin"); margin != nil {
		var isLength bool
		sheet.Margin, isLength = syntax.ParseLength(margin.String())
		if !isLength {
			c.errorf(diag.Type, margin, "%s is not a length", margin.Describe()).WithHint(`give it a unit: "0.4in", "10mm" or "20pt"`)
		} else if ok && 3*sheet.Margin > min(sheet.Paper.Width, sheet.Paper.Height) {
			c.errorf(diag.Type, margin, "this margin leaves too little of the page").WithHint("make it a third of the page at most")
		}
	}
	c.typeSizes(sheet, page)
	switch pages := page.Get("pages"); {
	case pages == nil:
	case pages.Int < 1:
		c.errorf(diag.Type, pages, "a sheet has at least one page").WithHint("for as many as it needs, take out pages")
	case pages.Int > model.MaxPages:
		c.errorf(diag.Limit, pages, "this is more pages than the limit of 10,000").WithHint("for as many as it needs, take out pages")
	default:
		sheet.Pages = int(pages.Int)
	}
	sheet.Accent, sheet.CropMarks, sheet.Odds = c.color(page.Get("accent")), page.Get("crop_marks").IsTrue(), page.Get("odds").IsTrue()
	sheet.Theme = cmp.Or(style.Theme(strings.ToLower(page.Get("theme").String())), style.Classic)
}

func (c *checker) typeSizes(sheet *model.Sheet, page *tree.Node) {
	points := func(key, hint string) float64 {
		size := page.Get(key)
		points, _ := strconv.ParseFloat(size.String(), 64)
		if size != nil && !(points >= 1 && points <= 144) {
			c.errorf(diag.Type, size, "%s is in points, from 1 to 144", key).WithHint("%s", hint)
			return 0
		}
		return points
	}
	least, most := points("min_font", "8 is small but legible"), points("max_font", "12 is as large as a book's")
	if most != 0 && most < least {
		c.errorf(diag.Type, page.Get("max_font"), "max_font is smaller than min_font, which is %s", page.Get("min_font")).WithHint("raise it, or lower min_font")
	}
	sheet.MinFont, sheet.MaxFont = cmp.Or(least, min(defaultMinFont, cmp.Or(most, defaultMinFont))), most
}

// looks checks what a sheet adds to its items, and what it leaves off them.
func (c *checker) looks(sheet *model.Sheet, page *tree.Node) {
	sheet.Font, sheet.Logo = cmp.Or(c.stack.Fonts[page.Get("font")], c.stack.Font), c.stack.Images[page.Get("logo")]
	sheet.Cover, sheet.Booklet = page.Get("cover").IsTrue(), page.Get("booklet").IsTrue()
	if len(sheet.Assumed) != 1 || !strings.EqualFold(sheet.Assumed[0].Source, "marks") {
		return
	}
	if sheet.ID == model.ReferenceSheet {
		c.diags.Warnf(diag.Unused, sheet.Assumed[0].Origin, "the reference keeps its footnotes, as other sheets leave theirs to it").About(sheet.ID).WithHint("take this out")
	}
	sheet.Assumed, sheet.OnlyMarks = nil, sheet.ID != model.ReferenceSheet
}

// refuseMixedForms reports the keys that make no sense for a deck, a screen or a book.
func (c *checker) refuseMixedForms(sheet *model.Sheet, page *tree.Node) {
	refuse := func(form, hint string, keys ...string) {
		for _, key := range keys {
			if field := page.Field(key); field.Key != nil && (field.Value.Kind != tree.Bool || field.Value.IsTrue()) {
				c.errorf(diag.UnknownKey, field.Key, "a sheet with %s cannot have %s too", form, key).WithHint("%s", hint)
			}
		}
	}
	switch {
	case page.Get("cards") != nil:
		refuse("cards", "take one out; a deck has a sheet to itself", "panels", "chapters", "items", "pages", "cover", "booklet")
	case len(sheet.Panels) > 0:
		refuse("panels", "take it out; or, for a book that flows over as many pages as it needs, write chapters in place of panels", "chapters", "cover")
	case len(sheet.Chapters) > 0:
		refuse("chapters", "take it out: the chapters list the items, and flow over as many pages as they need", "items", "pages")
	case sheet.Pages > 0:
		refuse("pages", "take one out: only a sheet that flows over as many pages as it needs has a cover", "cover")
	}
}

func (c *checker) cards(sheet *model.Sheet, cards *tree.Node) {
	from, size := cmp.Or(cards.Get("from"), cards), cards.Get("size")
	var ok bool
	sheet.Card, ok = syntax.ParsePaper(cmp.Or(size.String(), defaultCardSize))
	if !ok {
		c.errorf(diag.Type, size, "%s is not the size of a card", size.Describe()).WithHint(`write its width and height, of an inch or more, such as "2.5x3.5in" or "63x88mm"`)
	}
	if from.Kind != tree.String {
		c.errorf(diag.MissingKey, cards, "these cards come from no table").WithHint(`write cards = { from = "spell" }, with the id of a table`)
		return
	}
	sheet.Items = c.sheetItems([]*tree.Node{from})
	for _, entry := range sheet.Items {
		if kind := c.declared[entry.Head().ID].Kind; kind != decl.TableKind {
			c.errorf(diag.Type, from, "cards are made from the rows of a table, and %s is a %s", entry.Head().ID, kind).WithHint("name a table")
		}
	}
}
