// Package html writes a document as one web page that needs no other file and no network.
package html

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"html/template"
	"strconv"
	"strings"
	"sync"

	"github.com/tablec/tablec/compiler/internal/base/language"
	"github.com/tablec/tablec/compiler/internal/base/script"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	templates "github.com/tablec/tablec/templates/html"
	runtime "github.com/tablec/tablec/templates/js"
)

var (
	sheetTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("sheet").Parse(templates.Sheet)) })
	sheetScript   = sync.OnceValue(func() string { return script.Minified(script.Join("sheet.js", templates.Modules, runtime.Modules)) })
)

// Play is what a page has beyond its document.
type Play struct {
	Rules   []byte            // the serialised model, with no "<" in it
	Actions map[string]Action // by id, for the items of the document that are in Rules
	Changes *doc.Document     // the house rules, with what they replace; or nil
}

// Action is what the button of an item does.
type Action uint8

// The actions.
const (
	NoButton Action = iota + 1 // only the dice in its cells can be rolled
	Roll
	LookUp
	Resolve
)

// scriptWords are the keys of the words that the script prints.
const scriptWords = "die decimal one_in yes no none found nothing_found roll modifier shift lower raise more reset what_shows round"

// What the template is given.
type (
	sheet struct {
		Title, Subtitle, FullTitle string
		Language                   *language.Language
		Theme                      style.Theme
		Form                       string // a class, for a book or a deck
		Logo, Pictures             template.HTML
		Intro, Legend, Credit      template.HTML
		Sections                   []section
		Long                       bool // only what is in sight is laid out
		Plays, ListsChanges        bool
		Words                      map[string]string
		Policy                     string
		Style                      template.CSS
		Rules, Script              template.JS
	}
	section struct {
		ID, Title, Class string
		Groups           [][]*card
	}
)

// Word returns a word of the sheet's language.
func (s sheet) Word(key string) string { return s.Language.Word(key) }

// writer keeps what the blocks of a page share.
type writer struct {
	language *language.Language
	actions  map[string]Action
	items    map[string]bool // ids that a reference can lead to
	changed  map[string]bool // ids that the list of house rules has
	written  map[string]int  // how many cards each item has had
	palette  palette
	gallery  gallery
	size     int // of the cards so far
}

// Write returns a document as an HTML file.
func Write(d *doc.Document, play Play) []byte {
	w := writer{}
	view := w.sheet(d, play)
	if repeated := w.gallery.repeated(); repeated != nil {
		w = writer{gallery: gallery{shared: repeated}}
		view = w.sheet(d, play)
	}
	style := styleSheet(d, &w.palette)
	view.Style, view.Rules, view.Script = template.CSS(style), template.JS(play.Rules), template.JS(sheetScript())
	view.Policy = "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; style-src " + hash(style) + "; script-src " + hash(sheetScript())
	var out bytes.Buffer
	out.Grow(w.size + len(play.Rules) + len(view.Pictures) + 2*(len(style)+len(view.Script))) // a buffer that grew by doubling would need up to three times the file
	if err := sheetTemplate().Execute(&out, view); err != nil {
		panic(err) // the template only reads fields, and a buffer takes every write
	}
	return out.Bytes()
}

func (w *writer) sheet(d *doc.Document, play Play) sheet {
	w.language, w.actions, w.written = d.Language, play.Actions, map[string]int{}
	w.items, w.changed = idsOf(blocksOf(d)), idsOf(blocksOf(play.Changes))
	lines := 0
	for _, b := range blocksOf(d) {
		lines += linesOf(b)
	}
	view := sheet{
		Title:        d.Title,
		Subtitle:     d.Subtitle,
		FullTitle:    d.FullTitle(),
		Language:     d.Language,
		Theme:        d.Style.Theme,
		Form:         formOf(d),
		Long:         lines > longLines,
		Plays:        len(play.Actions) > 0,
		ListsChanges: len(w.changed) > 0,
		Intro:        w.paragraphs(d.Intro, 1),
		Legend:       w.text(d.Legend),
		Credit:       w.text(d.Credit),
		Words:        map[string]string{},
	}
	for key := range strings.FieldsSeq(scriptWords) {
		view.Words[key] = view.Word(key)
	}
	if d.Style.Logo != nil {
		view.Logo = template.HTML(w.gallery.markup(d.Style.Logo, "", "picture"))
	}
	for i, s := range d.Sections {
		cards := slice.Map(s.Blocks, func(b *doc.Block) *card { return w.card(b, s.Title != "") })
		view.Sections = append(view.Sections, section{":" + strconv.Itoa(i+1), s.Title, w.palette.accentClass(s.Accent), w.group(cards)})
	}
	if view.ListsChanges {
		view.Sections = append(view.Sections, section{":house", view.Word("house_rules"), "house-rules", w.group(slice.Map(blocksOf(play.Changes), w.changeCard))})
	}
	view.Pictures = w.gallery.definitions()
	return view
}

func formOf(d *doc.Document) string {
	switch {
	case d.Page.Card != doc.Size{}:
		return "deck"
	case d.IsBook():
		return "book"
	}
	return ""
}

// blocksOf takes a document or nil.
func blocksOf(d *doc.Document) (blocks []*doc.Block) {
	if d == nil {
		return nil
	}
	for _, s := range d.Sections {
		blocks = append(blocks, s.Blocks...)
	}
	return blocks
}

func idsOf(blocks []*doc.Block) map[string]bool {
	ids := make(map[string]bool, len(blocks))
	for _, b := range blocks {
		ids[b.ID] = true
	}
	return ids
}

// hash names an inline style or script in a content security policy. A browser hashes it with Unix line ends.
func hash(source string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(source, "\r\n", "\n")))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// longLines is the length from which a page would be slow to open if all of it were laid out.
const longLines = 3000

// groupLines bounds the cards that are packed together, since browsers bound the rows of a grid.
const groupLines = 500

// group deals cards into the groups that are packed together, and writes them.
func (w *writer) group(cards []*card) (groups [][]*card) {
	lines := groupLines
	for _, c := range cards {
		size := linesOf(c.Block)
		lines += size
		if lines > groupLines {
			groups, lines = append(groups, nil), size
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], c)
	}
	for _, group := range groups {
		markLoneCards(group)
	}
	for _, c := range cards {
		const inContents = 100
		c.Markup = w.markup(c)
		w.size += len(c.Markup) + len(c.ID) + len(c.Title) + inContents
	}
	return groups
}
