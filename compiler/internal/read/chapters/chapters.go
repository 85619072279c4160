// Package chapters makes a book of imported pages: their headings and text become notes, in order, around their tables.
package chapters

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

type chapter struct {
	title string
	at    diag.Origin
	items []string
}

// Table is one of the tables in a grid.
type Table struct {
	ID    string
	Title string // without its dice, if it prints those itself; or else ""
}

// note is the text between two headings or tables.
type note struct {
	id, title  string
	at         diag.Origin
	paragraphs []string
}

// text joins the paragraphs, and keeps the items of a list close together.
func (n *note) text() string {
	var text strings.Builder
	for i, paragraph := range n.paragraphs {
		if i > 0 && !(listMarker().MatchString(paragraph) && listMarker().MatchString(n.paragraphs[i-1])) {
			text.WriteString("\n")
		}
		text.WriteString(paragraph + "\n")
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// book is the making of one.
type book struct {
	tables   map[string]*tree.Node // by id, until each has its place
	ofGrid   map[*grid.Grid][]Table
	newID    func(title string) string
	rolledOn string // every cell that has a reference

	chapters []*chapter
	notes    []*note
	open     *note          // that text is added to, or nil
	waiting  []grid.Passage // the headings that nothing has followed yet
	section  int            // the level of the heading that titles an item, or 0
	heading  string         // the nearest above
	anchors  anchors
}

// Add gives an imported rulebook its notes, and makes its reference sheet a booklet with a cover. A lone page's top headings are
// the chapters; of several pages, each is one. newID returns an id that no item has yet.
func Add(root *tree.Node, title string, pages []grid.Page, tables map[*grid.Grid][]Table, newID func(title string) string) {
	b := &book{tables: map[string]*tree.Node{}, ofGrid: tables, newID: newID, anchors: anchors{ids: map[string]string{}}}
	for _, field := range root.Get("table").Fields {
		b.tables[field.Key.Text] = field.Value
	}
	b.rolledOn = references(root.Get("table"))
	for _, page := range pages {
		pageTitle, passages, level := titleOf(page)
		if len(pages) == 1 {
			title = pageTitle
		} else {
			level = 0
		}
		b.page(page, pageTitle, passages, level)
	}
	notes, chapters := tree.NewTable(root), tree.NewArray(nil, root)
	for _, n := range b.notes {
		text := b.anchors.relink(n.text(), n.at)
		notes.Add(n.id, tree.NewTable(n.at).Add("title", tree.NewString(n.title, n.at)).Add("text", tree.NewString(text, n.at)))
	}
	for _, c := range b.chapters {
		items := tree.NewArray(nil, c.at)
		for _, id := range c.items {
			items.Items = append(items.Items, tree.NewString(id, c.at))
		}
		if items.Items != nil {
			chapters.Items = append(chapters.Items, tree.NewTable(c.at).Add("title", tree.NewString(c.title, c.at)).Add("items", items))
		}
	}
	title = cmp.Or(title, pages[0].Title)
	root.Get("rulebook").Add("title", tree.NewString(title, root))
	sheet := tree.NewTable(root).Add("title", tree.NewString(title, root)).Add("paper", tree.NewString("half-letter", root)).
		Add("cover", tree.NewBool(true, root)).Add("booklet", tree.NewBool(true, root)).Add("chapters", chapters)
	root.Add("note", notes).Add("sheet", tree.NewTable(root).Add("reference", sheet))
}

// titleOf returns a page's title, its passages without that and without what only a web page needs, and the level of its main headings.
// A heading is the title if it opens the page and most of the page stands under it.
func titleOf(page grid.Page) (title string, passages []grid.Passage, level int) {
	const longestPreamble = 2
	passages = withoutNavigation(page.Passages)
	top := topLevel(passages)
	atTop := func(p grid.Passage) bool { return p.Level == top }
	first := slices.IndexFunc(passages, func(p grid.Passage) bool { return p.Level > 0 })
	if first >= 0 && first <= longestPreamble && atTop(passages[first]) {
		under, title := passages[first+1:], passages[first].Plain
		next := slices.IndexFunc(under, atTop)
		if next >= 0 {
			under = under[:next]
		}
		level = topLevel(under)
		if next < 0 || level > 0 && 4*len(under) > 3*len(passages) {
			return title, slices.Delete(passages, first, first+1), level
		}
	}
	if strings.Contains(page.Title, " ") {
		return page.Title, passages, top
	}
	return ident.Title(page.Title), passages, top
}

func topLevel(passages []grid.Passage) (top int) {
	for _, p := range passages {
		if p.Level > 0 && (top == 0 || p.Level < top) {
			top = p.Level
		}
	}
	return top
}

// page adds a page, whose headings of the given level start chapters.
func (b *book) page(page grid.Page, title string, passages []grid.Passage, chapterLevel int) {
	b.startChapter(grid.Passage{Text: grid.Text{Plain: title}})
	for _, p := range passages {
		switch at := slices.IndexFunc(p.Grids, func(g *grid.Grid) bool { return b.ofGrid[g] != nil }); {
		case p.Level > 0 && p.Level <= chapterLevel:
			b.startChapter(p)
		case p.Level > 0:
			b.addHeading(p)
		case at >= 0:
			b.addTables(p.Grids[at])
		case p.Markdown != "":
			b.addText(p.Markdown, p.At)
		}
	}
	for _, g := range page.Grids { // of a workbook, or another file that has no text
		b.addTables(g)
	}
	b.flushHeadings()
}

func (b *book) startChapter(heading grid.Passage) {
	b.flushHeadings()
	b.chapters = append(b.chapters, &chapter{title: heading.Plain, at: heading.At})
	b.open, b.section, b.heading = nil, 0, heading.Plain
	b.anchors.await(heading)
}

func (b *book) addHeading(heading grid.Passage) {
	if n := len(b.waiting); n > 0 && heading.Level <= b.waiting[n-1].Level {
		b.flushHeadings()
	}
	b.waiting, b.heading = append(b.waiting, heading), heading.Plain
}

// flushHeadings makes each waiting heading the title of a new note, or a sub-heading inside the open one.
func (b *book) flushHeadings() {
	waiting := b.waiting
	b.waiting = nil
	for _, heading := range waiting {
		b.anchors.await(heading)
		if b.section == 0 || heading.Level <= b.section {
			b.section = heading.Level
			b.startNote(heading.Plain, heading.At)
		} else {
			b.addText(strings.Repeat("#", min(2+heading.Level-b.section, 6))+" "+heading.Markdown, heading.At)
		}
	}
}

func (b *book) startNote(title string, at diag.Origin) {
	b.open = &note{id: b.newID(cmp.Or(title, b.heading+" text")), title: title, at: at}
	b.notes = append(b.notes, b.open)
	b.place(b.open.id, at)
}

func (b *book) place(id string, at diag.Origin) {
	c := b.chapters[len(b.chapters)-1]
	c.items, c.at = append(c.items, id), cmp.Or(c.at, at)
	b.anchors.settle(id, at)
}

func (b *book) addText(markdown string, at diag.Origin) {
	b.flushHeadings()
	if b.open == nil {
		b.startNote("", at)
	}
	b.open.paragraphs = append(b.open.paragraphs, markdown)
	b.anchors.settle(b.open.id, at)
}

// addTables places the tables of a grid. One that has its title from the heading above takes that heading's place,
// or runs on with no title if text has come between.
func (b *book) addTables(g *grid.Grid) {
	all := b.ofGrid[g]
	for _, t := range all {
		id, table := t.ID, b.tables[t.ID]
		if table == nil {
			return
		}
		delete(b.tables, id)
		borrowsTitle := len(all) == 1 && g.Caption == "" && len(g.Headings) > 0
		if n := len(b.waiting); n > 0 && borrowsTitle {
			heading := b.waiting[n-1]
			b.waiting = b.waiting[:n-1]
			b.flushHeadings()
			b.anchors.await(heading)
			setTitle(table, cmp.Or(t.Title, heading.Plain))
			if heading.Level <= b.section {
				b.section = 0
			}
		} else if borrowsTitle && !strings.Contains(b.rolledOn, id) {
			setTitle(table, "")
		}
		b.flushHeadings()
		b.place(id, table)
		b.open = nil
	}
}

func setTitle(table *tree.Node, title string) {
	fields := slices.DeleteFunc(table.Fields, func(f tree.Field) bool { return f.Key.Text == "title" })
	table.Fields = slices.Insert(fields, 0, tree.Field{Key: tree.NewString("title", table), Value: tree.NewString(title, table)})
}

// references returns the texts under a node that have braces, one after another.
func references(node *tree.Node) string {
	var all strings.Builder
	eachText(node, func(text *tree.Node) {
		if strings.Contains(text.Text, "{") {
			all.WriteString(text.Text)
		}
	})
	return all.String()
}

func eachText(node *tree.Node, visit func(*tree.Node)) {
	if node.Kind == tree.String {
		visit(node)
	}
	for _, item := range node.Items {
		eachText(item, visit)
	}
	for _, field := range node.Fields {
		eachText(field.Value, visit)
	}
}
