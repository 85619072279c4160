package formats

import (
	"errors"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
	"github.com/tablec/tablec/compiler/internal/sheet/html"
	"github.com/tablec/tablec/compiler/internal/sheet/layout"
	"github.com/tablec/tablec/compiler/internal/sheet/markdown"
	"github.com/tablec/tablec/compiler/internal/sheet/pdf"
)

// markdownFiles returns a sheet in Markdown, and the pictures that it links to.
func markdownFiles(document *doc.Document, _ *diag.List) Files {
	files := Files{document.ID + ".md": markdown.Write(document)}
	for _, picture := range document.Pictures() {
		files[picture.Name] = picture.Data
	}
	return files
}

func htmlFile(document *doc.Document, _ *diag.List) Files {
	return Files{document.ID + ".html": html.Write(document)}
}

// pdfFiles returns a sheet as a PDF, and again in folding order if it is a booklet. No id has a hyphen, so no other sheet has that name.
func pdfFiles(document *doc.Document, diags *diag.List) Files {
	frames := layout.Set(document, diags)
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
			reportUnwritten(document, err, diags)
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
