// Package preview shows the pages of a rulebook that is being edited, from the frames that its PDF is drawn from,
// and makes its files for downloading.
package preview

import (
	"context"
	"slices"
	"sync"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/command/studio/editor"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
	"github.com/tablec/tablec/compiler/internal/sheet/layout"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// Preview lays out sheets, and remembers the last. It is safe for concurrent use.
type Preview struct {
	working sync.Mutex // one layout at a time leaves a processor for typing
	last    *setting

	assets sync.Map // of func() []byte: the fonts and pictures of the pages that were shown
}

// setting is a sheet, laid out.
type setting struct {
	of        *editor.Snapshot
	sheet     *model.Sheet
	document  *doc.Document
	frames    *frame.Document // nil if there is no way to show it
	overflows []layout.Overflow
	found     diag.List
}

// Request asks for one page of a sheet: that of an Item if the sheet has it, and else the one at a position.
type Request struct {
	Sheet string `json:"sheet"` // "" for the most likely
	Page  int    `json:"page"`
	Item  string `json:"item"`
}

// Shown is a page, and what surrounds it.
type Shown struct {
	Sheets   []Named          `json:"sheets"`
	Setup    *editor.View     `json:"setup"` // of the sheet
	Pages    []editor.Panel   `json:"pages"`
	Page     int              `json:"page"`
	Drawing  *Drawing         `json:"drawing"` // nil if there is nothing to print
	IsDraft  bool             `json:"draft"`
	Findings []editor.Finding `json:"findings"`
}

// Named is a sheet.
type Named struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

// Show returns a page. It returns nil if the caller has stopped waiting while another sheet was laid out.
func (p *Preview) Show(ctx context.Context, s *editor.Snapshot, request Request) *Shown {
	shown, draft := &Shown{Sheets: []Named{}, Pages: []editor.Panel{}}, s.Draft()
	if draft == nil {
		return shown
	}
	sheet := chooseSheet(draft.Printable(), request.Sheet)
	set := p.setting(ctx, s, sheet)
	if set == nil {
		return nil
	}
	shown.Sheets = slice.Map(draft.Printable().Sheets, func(sheet *model.Sheet) Named { return Named{sheet.ID, sheet.Title} })
	shown.Setup, shown.IsDraft, shown.Findings = s.View(sheet.ID), !draft.IsSound(), set.findings()
	if set.frames == nil || len(set.frames.Pages) == 0 {
		return shown
	}
	shown.Pages = set.pages()
	shown.Page = min(max(request.Page, 0), len(shown.Pages)-1)
	hasItem := func(page editor.Panel) bool { return slices.Contains(page.Items, request.Item) }
	if at := slices.IndexFunc(shown.Pages, hasItem); at >= 0 && !hasItem(shown.Pages[shown.Page]) {
		shown.Page = at
	}
	shown.Drawing = p.draw(set, set.frames.Pages[shown.Page])
	return shown
}

// chooseSheet prefers a sheet that someone has made to those that every rulebook has.
func chooseSheet(book *model.Book, id string) *model.Sheet {
	for _, isWanted := range []func(*model.Sheet) bool{
		func(sheet *model.Sheet) bool { return sheet.ID == id },
		func(sheet *model.Sheet) bool { return sheet.ID != model.ReferenceSheet && !sheet.ChangesOnly },
	} {
		if at := slices.IndexFunc(book.Sheets, isWanted); at >= 0 {
			return book.Sheets[at]
		}
	}
	return book.Sheets[0]
}

func (p *Preview) setting(ctx context.Context, s *editor.Snapshot, sheet *model.Sheet) *setting {
	p.working.Lock()
	defer p.working.Unlock()
	switch {
	case p.last != nil && p.last.of == s && p.last.sheet == sheet:
	case ctx.Err() != nil:
		return nil
	default:
		p.last = layOut(s, sheet)
	}
	return p.last
}

// layOut shows a sheet that overflows in smaller type, or else on more pages, so that there is still something to drag.
func layOut(s *editor.Snapshot, sheet *model.Sheet) *setting {
	const tiny = 4
	set := &setting{of: s, sheet: sheet, document: present.Draft(s.Draft(), sheet)}
	set.frames, set.overflows = layout.Fit(set.document, &set.found)
	if set.frames == nil && len(sheet.Panels) > 0 {
		crowded := *set.document
		crowded.Page.MinFont = tiny
		set.frames = layout.Set(&crowded, &diag.List{})
	}
	if set.frames == nil {
		flowing := *set.document
		flowing.Page = doc.Page{Width: flowing.Page.Width, Height: flowing.Page.Height, Margin: -1, MinFont: tiny}
		flowing.Style.Font = nil
		set.frames = layout.Set(&flowing, &diag.List{})
	}
	set.found.Drop(s.Draft().Printable().Allows)
	return set
}

func (set *setting) pages() []editor.Panel {
	pages := make([]editor.Panel, len(set.frames.Pages))
	for i, page := range set.frames.Pages {
		pages[i].Items = []string{}
		for _, item := range page.Items {
			if set.isItem(item) && !slices.Contains(pages[i].Items, item.ID) {
				pages[i].Items = append(pages[i].Items, item.ID)
			}
		}
		if len(set.sheet.Panels) == len(pages) {
			pages[i].Title = set.sheet.Panels[i].Title
		}
	}
	return pages
}

// isItem tells an item from such things as the list of contents.
func (set *setting) isItem(item frame.Item) bool {
	return set.of.Draft().Printable().ByID[item.ID] != nil
}

// Asset returns a font or a picture that a Drawing names, or nil.
func (p *Preview) Asset(key string) []byte {
	if read, isKnown := p.assets.Load(key); isKnown {
		return read.(func() []byte)()
	}
	return nil
}
