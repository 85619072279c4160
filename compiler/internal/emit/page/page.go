// Package page makes a sheet that plays: its document as HTML, with the rules of its items for the JavaScript runtime.
package page

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/emit/js"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/html"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// Write returns a sheet of a book as a web page.
func Write(book *model.Book, d *doc.Document) []byte { return write(book, d, true) }

// WriteFaulty is Write for the printable part of a draft with faults. Its references may lead to what is faulty,
// so only the tables that have none are played.
func WriteFaulty(book *model.Book, d *doc.Document) []byte { return write(book, d, false) }

func write(book *model.Book, d *doc.Document, isSound bool) []byte {
	play := html.Play{Actions: map[string]html.Action{}, Changes: changes(book, d)}
	var entries []model.Entry
	for _, section := range d.Sections {
		for _, block := range section.Blocks {
			entry := book.ByID[block.ID]
			if action := actionOf(entry, block, isSound); action != 0 {
				entries, play.Actions[block.ID] = append(entries, entry), action
			}
		}
	}
	play.Rules = js.Serialise(entries, nil, wording{present.SpellerOf(book)})
	return html.Write(d, play)
}

// actionOf is 0 for what can't be played.
func actionOf(entry model.Entry, block *doc.Block, isSound bool) html.Action {
	switch entry := entry.(type) {
	case *model.Procedure:
		if isSound && !entry.IsRecord {
			return html.Resolve
		}
	case *model.Table:
		switch {
		case block.Table == nil, !isSound && entry.HasBraces():
		case slices.ContainsFunc(entry.Axes(), func(axis *model.Axis) bool { return axis.Kind == model.Rolled }):
			return html.Roll
		case entry.Axes() != nil:
			return html.LookUp
		default:
			return html.NoButton
		}
	}
	return 0
}

// changes returns the handout of house rules, for any sheet but that one and a deck; or nil.
func changes(book *model.Book, d *doc.Document) *doc.Document {
	at := slices.IndexFunc(book.Sheets, func(sheet *model.Sheet) bool { return sheet.ChangesOnly })
	if at < 0 || book.Sheets[at].ID == d.ID || d.Page.Card != (doc.Size{}) {
		return nil
	}
	return present.Sheet(book, book.Sheets[at])
}

// wording is a js.Wording that spells things as the sheet prints them.
type wording struct{ present.Speller }

func (wording) Name(label string) string { return inline.Name(label).String() }

func (wording) Text(markdown string) string { return inline.Words(markdown) }

func (wording) ColumnName(t *model.Table, at int) string { return present.ColumnName(t, at) }

func (wording) IsWorded(p *model.Procedure) bool { return present.IsWorded(p) }

func (w wording) Step(step *model.Step) (name, sentence string) {
	if model.LoopOf(step) != nil {
		return present.StepName(step), w.LoopHeading(step)
	}
	return present.StepName(step), w.Prose(step.Sentence)
}

// Literals reads the pieces as one text, since emphasis may run across a reference.
func (wording) Literals(markdown []string) []string {
	const between = "\x00" // which inline leaves in no text of a user's
	var source inline.Source
	for i, piece := range markdown {
		if i > 0 {
			source.Insert(doc.Plain(between))
		}
		source.Add(piece)
	}
	if pieces := strings.Split(source.Cell().String(), between); len(pieces) == len(markdown) {
		return pieces
	}
	return slice.Map(markdown, inline.Label) // a reference stood where nothing prints, as in a link's address
}
