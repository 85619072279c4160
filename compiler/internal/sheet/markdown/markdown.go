// Package markdown writes a document as Markdown that reads well on GitHub, and in an editor.
package markdown

import (
	"bytes"
	"strings"
	"sync"
	"text/template"

	"github.com/tablec/tablec/compiler/internal/base/language"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	templates "github.com/tablec/tablec/templates/markdown"
)

// shortSheet is the most blocks that need no list of contents.
const shortSheet = 3

var sheetTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("sheet").Parse(templates.Sheet))
})

// What the template is given. Every string is Markdown.
type (
	sheet struct {
		Logo, Title, Intro, Legend, Credit string
		Contents                           []string
		Sections                           []section
	}
	section struct {
		Heading string
		Blocks  []block
	}
	block struct {
		Heading, Intro, Across, Table, Steps, Footnotes string
	}
)

// Write returns a document as a Markdown file. It expects each of the document's Pictures beside it, under its Name.
func Write(d *doc.Document) []byte {
	title := d.FullTitle()
	w := writer{anchors: anchorsOf(d, title), level: 1, language: d.Language}
	view := sheet{
		Title:    heading(title),
		Intro:    w.paragraphs(d.Intro),
		Legend:   w.paragraphs([]doc.Paragraph{{Text: d.Legend}}),
		Credit:   w.paragraphs([]doc.Paragraph{{Text: d.Credit}}),
		Contents: w.contents(d),
	}
	if logo := d.Style.Logo; logo != nil {
		view.Logo = w.text(doc.Text{{Picture: logo}})
	}
	for _, s := range d.Sections {
		view.Sections = append(view.Sections, w.section(s))
	}
	var out bytes.Buffer
	out.Grow(w.size) // a buffer that grew by doubling would need up to three times the file
	if err := sheetTemplate().Execute(&out, view); err != nil {
		panic(err) // the template only reads fields, and a buffer takes every write
	}
	return out.Bytes()
}

type writer struct {
	anchors  anchors
	here     string // anchor of the block that is being written
	level    int    // of the last heading
	language *language.Language
	size     int // of the blocks so far, roughly
}

// contents gives each section one line of links, so that the rules start on the first screen.
func (w *writer) contents(d *doc.Document) []string {
	if len(w.anchors.ofBlock) <= shortSheet {
		return nil
	}
	lines := make([]string, len(d.Sections))
	for i, s := range d.Sections {
		var links []string
		for _, b := range s.Blocks {
			if b.Title != "" {
				links = append(links, link(escape(b.Title), "#"+w.anchors.ofBlock[b], ""))
			}
		}
		lead := escape(d.Language.Word("contents"))
		if s.Title != "" {
			lead = link(escape(s.Title), "#"+w.anchors.ofSection[i], "")
		}
		lines[i] = "**" + lead + ":** " + strings.Join(links, " ·\n")
		if links == nil {
			lines[i] = "**" + lead + "**"
		}
	}
	return lines
}

func (w *writer) section(s doc.Section) section {
	var view section
	w.level = 2
	if s.Title != "" {
		view.Heading, w.level = "## "+heading(s.Title), 3
	}
	for _, b := range s.Blocks {
		view.Blocks = append(view.Blocks, w.block(b))
	}
	return view
}

// block leaves the marks off the heading, which an import reads as the title. The footnotes are right below.
func (w *writer) block(b *doc.Block) block {
	w.here = w.anchors.ofBlock[b]
	view := block{Intro: w.paragraphs(b.Intro), Steps: w.steps(b), Footnotes: w.footnotes(b.Footnotes)}
	if b.Title != "" {
		view.Heading = strings.Repeat("#", w.level) + " " + heading(b.Title+marksWithNoFootnote(b))
	}
	if b.Table != nil {
		view.Table = w.table(b.Table)
		if b.Table.Across != "" {
			view.Across = escape(w.language.Word("across") + " " + b.Table.Across)
		}
	}
	w.size += 4*len(view.Heading) + len(view.Intro) + len(view.Table) + len(view.Steps) + len(view.Footnotes)
	return view
}

// marksWithNoFootnote returns the marks on a title that only the sheet's legend explains.
func marksWithNoFootnote(b *doc.Block) string {
	marks := b.Mark
	for _, note := range b.Footnotes {
		marks = strings.Replace(marks, note.Marker, "", 1)
	}
	return marks
}

func heading(title string) string { return closed(escape(title)) }

// closed escapes the hashes that would otherwise close a heading.
func closed(text string) string {
	if rest, found := strings.CutSuffix(text, "#"); found {
		return rest + `\#`
	}
	return text
}
