package read

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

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
	styles   []cellStyle
	from1904 bool

	// The worksheets drawn as text, one below another, for findings to quote.
	picture  strings.Builder
	pictured *source.File
}

type cellStyle struct {
	format string // the code of its number format
	look   grid.Look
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
	var sheets []element
	err := w.scan(main, func(e element) {
		if e.closes("sheet") {
			sheets = append(sheets, e)
		} else if e.closes("workbookPr") && e.parent == "workbook" {
			w.from1904, _ = strconv.ParseBool(e.attr("date1904"))
		}
	})
	related, missing := w.relations(main)
	err = cmp.Or(err, missing)
	for _, id := range slices.Sorted(maps.Keys(related)) {
		if part := related[id]; err == nil && (part.kind == "sharedStrings" || part.kind == "styles") {
			err = w.readShared(part.target)
		}
	}
	for _, sheet := range sheets {
		switch part := related[sheet.attr("id")]; {
		case err != nil:
		case strings.HasSuffix(sheet.attr("state"), "idden"):
			w.diags.Warnf(diag.ImportGuess, w.span(0, 0), "the worksheet %s is hidden, so it is left out", diag.Quote(sheet.attr("name"))).
				WithHint("to bring its tables in, unhide it in the spreadsheet")
		case part.kind == "worksheet" || part.kind == "":
			err = w.readSheet(sheet.attr("name"), part.target)
		}
	}
	return err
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

// readShared reads the strings or the styles that cells refer to.
func (w *workbook) readShared(part string) error {
	var text strings.Builder
	own := map[string]string{}
	return w.scan(part, func(e element) {
		switch id := e.attr("numFmtId"); {
		case e.isCellText():
			text.WriteString(e.text)
		case e.closes("si"):
			w.strings = append(w.strings, unescapeCell(text.String()))
			text.Reset()
			w.budget.Admits(len(w.strings), 0, w.span(0, 0))
		case e.closes("numFmt") && e.parent == "numFmts":
			own[id] = e.attr("formatCode")
		case e.closes("xf") && e.parent == "cellXfs":
			font, _ := strconv.ParseUint(e.attr("fontId"), 10, 16)
			fill, _ := strconv.ParseUint(e.attr("fillId"), 10, 16)
			w.styles = append(w.styles, cellStyle{cmp.Or(own[id], builtinFormat(id)), grid.Look{Font: uint16(font), Fill: uint16(fill)}})
		}
	})
}

var cellEscape = grid.Pattern(`_x[0-9A-Fa-f]{4}_`)

func unescapeCell(text string) string {
	text = cellEscape().ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(code))
	})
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
	bounded := &io.LimitedReader{R: transform.NewReader(content, unicode.BOMOverride(transform.Nop))}
	tokens := xml.NewDecoder(bounded)
	tokens.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for !w.budget.Overdrawn() {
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
