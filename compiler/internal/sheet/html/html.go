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

	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	templates "github.com/tablec/tablec/templates/html"
)

var sheetTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("sheet").Parse(templates.Sheet))
})

// What the template is given.
type (
	sheet struct {
		Title, Subtitle, FullTitle string
		Theme                      style.Theme
		Intro, Legend, Credit      template.HTML
		Sections                   []section
		Long                       bool // only what is in sight is laid out
		Dice                       [][]run
		Policy                     string
		Style                      template.CSS
		Script                     template.JS
	}
	section struct {
		Title  string
		Groups [][]card
	}
	card struct {
		ID, Title, Mark, Die string
		Width                string // a class
		Nested               bool   // under a section's title
		Rolls                string // JSON, or "" if it can't be rolled
		Modifiable           bool
		NeedsDice            bool // it is a roll table that the page can't roll
		Intro, Table, Steps  template.HTML
		Footnotes            []footnote
	}
	footnote struct {
		Mark string
		Text template.HTML
	}
)

// writer keeps what the blocks of a page share.
type writer struct {
	items   map[string]bool // ids that a reference can lead to
	written map[string]int  // how many cards each item has had
	palette palette
	dice    diceBag
	size    int // of the cards so far, roughly
}

// Write returns a document as an HTML file.
func Write(d *doc.Document) []byte {
	w := writer{items: map[string]bool{}, written: map[string]int{}}
	lines := 0
	for _, s := range d.Sections {
		for _, b := range s.Blocks {
			w.items[b.ID] = true
			lines += linesOf(b)
		}
	}
	view := sheet{
		Title:     d.Title,
		Subtitle:  d.Subtitle,
		FullTitle: d.FullTitle(),
		Long:      lines > longLines,
		Theme:     d.Style.Theme,
		Intro:     w.paragraphs(d.Intro),
		Legend:    w.text(d.Legend),
		Credit:    w.text(d.Credit),
	}
	for _, s := range d.Sections {
		view.Sections = append(view.Sections, w.section(s))
	}
	style := styleSheet(d, &w.palette)
	view.Dice, view.Style, view.Script = w.dice.runs, template.CSS(style), template.JS(templates.Script)
	view.Policy = "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; style-src " + hash(style) + "; script-src " + hash(templates.Script)
	var out bytes.Buffer
	out.Grow(w.size) // a buffer that grew by doubling would need up to three times the file
	if err := sheetTemplate().Execute(&out, view); err != nil {
		panic(err) // the template only reads fields, and a buffer takes every write
	}
	return out.Bytes()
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

func (w *writer) section(s doc.Section) section {
	view := section{Title: s.Title}
	lines := groupLines
	for _, b := range s.Blocks {
		size := linesOf(b)
		lines += size
		if lines > groupLines {
			view.Groups, lines = append(view.Groups, nil), size
		}
		group := &view.Groups[len(view.Groups)-1]
		*group = append(*group, w.card(b, s.Title != ""))
	}
	for _, group := range view.Groups {
		markLoneCards(group)
	}
	return view
}

func (w *writer) card(b *doc.Block, nested bool) card {
	c := card{ID: b.ID, Title: b.Title, Mark: b.Mark, Die: b.Die, Nested: nested, Intro: w.paragraphs(b.Intro), Steps: w.paragraphs(b.Steps)}
	w.written[b.ID]++
	if w.written[b.ID] > 1 { // an item may be on several panels
		c.ID += ":" + strconv.Itoa(w.written[b.ID])
	}
	for _, note := range b.Footnotes {
		c.Footnotes = append(c.Footnotes, footnote{note.Marker, w.text(note.Text)})
	}
	if t := b.Table; t != nil {
		c.Table, c.Width, c.Rolls = w.table(t), widthOf(t), w.dice.rolls(t)
		c.Modifiable = t.RowRoll == nil || t.ColumnRoll == nil
		c.NeedsDice = b.Die != "" && c.Rolls == "" && !t.Excerpt
	}
	const markup = 900 // around a card
	w.size += markup + len(c.Intro) + len(c.Table) + len(c.Steps) + 2*len(c.Rolls)
	return c
}
