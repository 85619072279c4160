package read

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// workbook is the reading of an xlsx file. It uses no spreadsheet library, since those slow every start of the program.
type workbook struct {
	*reader
	parts    map[string]*zip.File // by name in lower case; each is read once
	strings  []string
	formats  []numberFormat // by style
	from1904 bool

	// The worksheets drawn as text, one below another, for findings to quote.
	picture  strings.Builder
	pictured *source.File
}

type relation struct {
	kind, target string
}

func (r *reader) workbook(data []byte) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		r.notWorkbook(data)
		return
	}
	w := workbook{reader: r, parts: map[string]*zip.File{}, pictured: &source.File{Name: r.file.Name}}
	// archive/zip refuses to unpack more than a part declares, so the declared sizes can be trusted.
	var unpacked uint64
	for _, part := range archive.File {
		w.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
		unpacked += min(part.UncompressedSize64, source.MaxBytes+1)
	}
	if unpacked > source.MaxBytes {
		r.diags.Errorf(diag.Limit, r.span(0, 0), "this workbook unpacks to more than the limit of 64 MiB").
			WithHint("copy the tables into a new workbook, or save each worksheet as CSV")
	} else if err := w.read(); err != nil && !errors.Is(err, errReported) {
		r.refuse("this file is damaged, or is not an Excel workbook: %v", err).WithHint("open it in a spreadsheet, and save it again as .xlsx")
	}
}

func (r *reader) notWorkbook(data []byte) {
	switch kind, hint := disguise(data); {
	case bytes.HasPrefix(data, []byte("PK")):
		r.refuse("this workbook is damaged or cut short").WithHint("download or save it again")
	case kind != "":
		r.misnamed(kind, hint)
	default:
		r.misnamed("not a workbook", "if it is CSV, give it a name that ends in .csv; or open it in a spreadsheet, and save it as .xlsx")
	}
}

func (w *workbook) read() error {
	main := "xl/workbook.xml"
	top, _ := w.relations("") // some writers leave these out
	for _, related := range top {
		if related.kind == "officeDocument" {
			main = related.target
		}
	}
	var sheets []xml.StartElement
	err := w.scan(main, func(e element) {
		if e.closes("sheet") {
			sheets = append(sheets, e.StartElement)
		} else if e.closes("workbookPr") {
			w.from1904, _ = strconv.ParseBool(e.attr("date1904"))
		}
	})
	if err != nil {
		return err
	}
	related, err := w.relations(main)
	if err != nil {
		return err
	}
	if err := errors.Join(w.readStrings(partOfKind(related, "sharedStrings")), w.readStyles(partOfKind(related, "styles"))); err != nil {
		return err
	}
	for _, start := range sheets {
		sheet := element{StartElement: start}
		if part := related[sheet.attr("id")]; part.kind == "worksheet" || part.kind == "" {
			if err := w.readSheet(sheet.attr("name"), part.target); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *workbook) relations(of string) (map[string]relation, error) {
	related := map[string]relation{}
	folder, name := path.Split(of)
	return related, w.scan(folder+"_rels/"+name+".rels", func(e element) {
		if e.closes("Relationship") {
			target, absolute := strings.CutPrefix(e.attr("Target"), "/")
			if !absolute {
				target = path.Join(folder, target)
			}
			related[e.attr("Id")] = relation{path.Base(e.attr("Type")), target}
		}
	})
}

func partOfKind(related map[string]relation, kind string) (part string) {
	for _, r := range related {
		if r.kind == kind {
			part = max(part, r.target)
		}
	}
	return part
}

func (w *workbook) readStrings(part string) error {
	if part == "" {
		return nil
	}
	var text strings.Builder
	return w.scan(part, func(e element) {
		if e.isCellText() {
			text.WriteString(e.text)
		} else if e.closes("si") {
			w.strings = append(w.strings, unescapeCell(text.String()))
			text.Reset()
			w.budget.Admits(len(w.strings), 0, w.span(0, 0))
		}
	})
}

func (w *workbook) readStyles(part string) error {
	if part == "" {
		return nil
	}
	own := map[string]numberFormat{}
	return w.scan(part, func(e element) {
		if e.closes("numFmt") && e.parent == "numFmts" {
			own[e.attr("numFmtId")] = formatOfCode(e.attr("formatCode"))
		} else if e.closes("xf") && e.parent == "cellXfs" {
			format, ok := own[e.attr("numFmtId")]
			if !ok {
				format = builtinFormat(e.attr("numFmtId"))
			}
			w.formats = append(w.formats, format)
		}
	})
}

var cellEscape = grid.Pattern(`_x[0-9A-Fa-f]{4}_`)

func unescapeCell(text string) string {
	if strings.Contains(text, "_x") {
		text = cellEscape().ReplaceAllStringFunc(text, func(escape string) string {
			code, _ := strconv.ParseUint(escape[2:6], 16, 16)
			return string(rune(code))
		})
	}
	return strings.ReplaceAll(text, "\r\n", "\n")
}

// element is an XML element as it opens or closes. Its text is known only as it closes.
type element struct {
	xml.StartElement
	parent  string
	text    string
	closing bool
}

func (e element) closes(name string) bool { return e.closing && e.Name.Local == name }

// isCellText leaves out the phonetic guides that Japanese text may carry.
func (e element) isCellText() bool { return e.closes("t") && e.parent != "rPh" }

func (e element) attr(name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// scan visits the elements of a part.
func (w *workbook) scan(name string, visit func(element)) error {
	part := w.parts[strings.ToLower(name)]
	if part == nil {
		return fmt.Errorf("it has no part %s", diag.Quote(name))
	}
	delete(w.parts, strings.ToLower(name))
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	open := []element{{}}
	var text []byte
	const longestToken = 4 << 20 // a tag takes many times its size in memory
	bounded := &io.LimitedReader{R: content}
	for tokens := xml.NewDecoder(bounded); !w.budget.Overdrawn(); {
		bounded.N = longestToken
		token, err := tokens.Token()
		if bounded.N == 0 {
			w.diags.Errorf(diag.Limit, w.span(0, 0), "a cell or a tag in this workbook is larger than the limit of 4 MiB").WithHint("copy the tables into a new workbook")
			return errReported
		} else if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		switch last := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			if len(open) > model.MaxNesting {
				w.tooDeep(0)
				return errReported
			}
			open, text = append(open, element{StartElement: token, parent: last.Name.Local}), text[:0]
			visit(open[len(open)-1])
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			last.text, last.closing = string(text), true
			open, text = open[:len(open)-1], text[:0]
			visit(last)
		}
	}
	return errReported
}
