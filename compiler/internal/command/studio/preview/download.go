package preview

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/command/studio/editor"
	"github.com/tablec/tablec/compiler/internal/emit/formats"
	"github.com/tablec/tablec/compiler/internal/model"
)

// Download is a file to hand to the browser.
type Download struct {
	Name     string           `json:"name"`
	Data     []byte           `json:"data"` // nil if it cannot be made
	IsDraft  bool             `json:"draft"`
	Findings []editor.Finding `json:"findings"`
}

// Make returns what tablec build would write in one format: for one sheet, if that is a format of sheets.
// Several files come as one zip archive. A sheet with faults comes as a draft.
func Make(s *editor.Snapshot, sheetID, format string) (*Download, error) {
	options, err := formats.NewOptions([]string{format}, "", "")
	if err != nil {
		return nil, err
	}
	_, isNoSheet := options.OnlySheets()
	switch {
	case s.Draft() == nil:
		return nil, errors.New("there is nothing to print yet")
	case s.Book() == nil && isNoSheet != nil:
		return nil, errors.New("the rules have faults; mend those first, since an export cannot mark them")
	}
	book, name := *s.Draft().Printable(), format
	if s.Book() != nil {
		book = *cmp.Or(s.Search(), &book)
	}
	if isNoSheet == nil {
		book.Sheets = []*model.Sheet{chooseSheet(&book, sheetID)}
		name = book.Sheets[0].ID
	}
	var diags diag.List
	var made formats.Files
	if s.Book() != nil {
		made = formats.Book(&book, options, &diags)
	} else {
		draft := model.NewDraft(&book)
		draft.Faulty, draft.Faults = s.Draft().Faulty, s.Draft().Faults
		made = formats.Draft(draft, options, &diags)
	}
	download := &Download{IsDraft: s.Book() == nil, Findings: slice.Map(diags.Sorted(), editor.FindingOf)}
	names := slices.Sorted(maps.Keys(made))
	switch {
	case s.Book() != nil && diags.Errors() > 0:
	case len(names) == 0:
		return nil, errors.New("these rules have nothing that goes into that format")
	case len(names) == 1:
		download.Name, download.Data = book.Name+"-"+names[0], made[names[0]]
	default:
		download.Name, download.Data = book.Name+"-"+name+".zip", zipped(made, names)
	}
	return download, nil
}

func zipped(files formats.Files, names []string) []byte {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, name := range names {
		file, _ := writer.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}) // memory takes any write
		file.Write(files[name])
	}
	writer.Close()
	return archive.Bytes()
}
