package formats

import (
	"errors"
	"maps"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/layout"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// OnlySheets returns the options with just those of their formats that are sheets, which is all that a draft gives.
func (o Options) OnlySheets() (Options, error) {
	o.Formats = slices.DeleteFunc(slices.Clone(o.Formats), func(format Format) bool {
		return find(func(w writer) bool { return w.name == format }).sheet == nil
	})
	if len(o.Formats) == 0 {
		return o, errors.New("a draft is only sheets, with no code or exports; with --draft, --only takes " +
			diag.Join(namesOf(func(w writer) bool { return w.sheet != nil }), "or"))
	}
	return o, nil
}

// Draft returns the sheets of a draft. Where a sheet cannot be set as it asks, it is set plainly, and diags says why.
func Draft(draft *model.Draft, options Options, diags *diag.List) Files {
	files := Files{}
	book := draft.Printable()
	for _, declared := range book.Sheets {
		document := present.Draft(draft, onPaper(declared, options.Paper))
		for _, w := range writers() {
			if w.sheet == nil || !slices.Contains(options.Formats, w.name) {
				continue
			}
			var found diag.List
			written := w.sheet(sheet{document, book, !draft.IsSound()}, &found)
			if found.Errors() > 0 {
				var again diag.List
				written = w.sheet(sheet{plainly(document), book, !draft.IsSound()}, &again)
				if written != nil && !draft.IsSound() { // the words about its faults may be what did not fit
					found = again
				}
			}
			found.Drop(book.Allows)
			layout.DropRepeats(&found)
			diags.Merge(&found)
			maps.Copy(files, written)
		}
	}
	return portable(files)
}

// plainly returns a document that flows over as many pages as it needs, in the usual font.
func plainly(document *doc.Document) *doc.Document {
	plain := *document
	plain.Page = doc.Page{Width: document.Page.Width, Height: document.Page.Height, Margin: -1, MinFont: min(document.Page.MinFont, 5)}
	plain.Style.Font = nil
	plain.Subtitle += " (draft layout)"
	return &plain
}
