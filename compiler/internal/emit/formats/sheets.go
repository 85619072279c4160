package formats

import (
	"errors"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/emit/page"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
	"github.com/tablec/tablec/compiler/internal/sheet/layout"
	"github.com/tablec/tablec/compiler/internal/sheet/markdown"
	"github.com/tablec/tablec/compiler/internal/sheet/pdf"
)

// sheet is a document, and the book that it is made from.
type sheet struct {
	*doc.Document
	book     *model.Book
	isFaulty bool // the book is only the printable part of a draft
}

// markdownFiles returns a sheet in Markdown, and the pictures that it links to.
func markdownFiles(document sheet, _ *diag.List) Files {
	files := Files{document.ID + ".md": markdown.Write(document.Document)}
	for _, picture := range document.Pictures() {
		files[picture.Name] = picture.Data
	}
	return files
}

func htmlFile(document sheet, _ *diag.List) Files {
	write := page.Write
	if document.isFaulty {
		write = page.WriteFaulty
	}
	return Files{document.ID + ".html": write(document.book, document.Document)}
}

// pdfFiles returns a sheet as a PDF, and again in folding order if it is a booklet. No id has a hyphen, so no other sheet has that name.
func pdfFiles(document sheet, diags *diag.List) Files {
	frames := layout.Set(document.Document, diags)
	if frames == nil {
		return nil
	}
	printings := map[string]*frame.Document{document.ID + ".pdf": frames}
	if document.Page.Booklet {
		printings[document.ID+"-booklet.pdf"] = frames.Booklet()
	}
	files := Files{}
	for name, pages := range printings {
		var err error
		files[name], err = pdf.Write(pages)
		if err != nil {
			reportUnwritten(document.Document, err, diags)
			return nil
		}
	}
	return files
}

func reportUnwritten(document *doc.Document, err error, diags *diag.List) {
	if damage, ok := errors.AsType[*pdf.PictureError](err); ok {
		diags.Errorf(diag.BadPicture, damage.Picture.Origin, "this picture can't be printed on sheet %s: its pixels are damaged", document.ID).
			WithHint("open it in a picture editor, and save it again")
		return
	}
	diags.Errorf(diag.BadFont, document.Origin, "sheet %s cannot be written as a PDF: %v", document.ID, err).
		WithHint("if the sheet has a font of its own, try another")
}
