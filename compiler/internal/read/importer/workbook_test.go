package importer_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/read/importer"
)

func must(t testing.TB, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// sampleWorkbook is written by a library that shares no code with the reader.
func sampleWorkbook(t testing.TB) importer.Input {
	book := excelize.NewFile()
	rows := func(sheet string, firstRow int, rows ...[]string) {
		_, err := book.NewSheet(sheet)
		must(t, err)
		for y, row := range rows {
			start, _ := excelize.CoordinatesToCellName(2, firstRow+y)
			must(t, book.SetSheetRow(sheet, start, &row))
		}
	}
	number := func(sheet, cell string, value float64, format string) {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
		must(t, err, book.SetCellValue(sheet, cell, value), book.SetCellStyle(sheet, cell, cell, style))
	}
	rows("Sheet1", 2, []string{"Marsh finds"}, nil, []string{"d6", "Find", "Place"},
		[]string{"1-2", "Reeds", "Bank"}, []string{"3", "Eels"}, []string{"4-6", "A boot", "Pool"}, []string{"", "A sock"})
	must(t, book.MergeCell("Sheet1", "B2", "D2"), book.MergeCell("Sheet1", "D5", "D6"), book.MergeCell("Sheet1", "B7", "B8"))
	rows("Loot", 1, []string{"d100", "Item", "Chance"}, []string{"", "Rope"}, []string{"3-10", "Lamp"}, []string{"", "Map"}, []string{"50-99", "Gem"}, []string{"", ""})
	must(t, book.SetCellValue("Loot", "B2", time.Date(2024, 1, 2, 0, 0, 0, 0, time.UTC)),
		book.SetCellRichText("Loot", "C6", []excelize.RichTextRun{{Text: "Big "}, {Text: "crown", Font: &excelize.Font{Bold: true}}}),
		book.SetCellFormula("Loot", "D4", "1+1"))
	number("Loot", "B4", 18568, "mmm-yy") // November 1950
	number("Loot", "B6", 0, "00")
	number("Loot", "D2", 0.25, "0%")
	number("Loot", "D3", 0.1+0.7*1e-16, `0.0 "days"`)
	rows("Empty", 1)
	data, err := book.WriteToBuffer()
	must(t, err)
	return importer.Input{Name: "marsh.XLSX", Data: data.Bytes()}
}

func TestWorkbook(t *testing.T) {
	result := run(sampleWorkbook(t))
	result.expect(t, `marsh_finds: d6 | Find | Place
1-2 | Reeds | Bank
3 | Eels | Bank
4-6 | A boot⏎A sock | Pool
loot: d100 | Item | Chance
1-2 | Rope | 25%
3-10 | Lamp | 0.1 days
11-50 | Map |
50-99 | Gem |
00 | Big crown |
! 2:2 error date-range
! 4:2 error date-range
! 4:4 warning import-guess
! 5:2 error overlap
`)
	overlap := diag.SpanOf(result.diags.Sorted()[3].At)
	if quoted := overlap.File.Text[overlap.Start:overlap.End]; overlap.Cell.Name != "Loot!B5" || quoted != "50-99" {
		t.Errorf("the overlap is at %s, which quotes %q", overlap.Cell.Name, quoted)
	}
}

// bareWorkbook has one worksheet with the given content, and no more parts than it must.
func bareWorkbook(t testing.TB, worksheet string) importer.Input {
	return workbookOf(t, `<sheets><sheet name="Foes" id="a"/></sheets>`, "", "<worksheet>"+worksheet+"</worksheet>")
}

// workbookOf has the content of a workbook's main part, a number format that is style 0, and a worksheet whose id is a.
func workbookOf(t testing.TB, main, format, worksheet string) importer.Input {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, part := range [][2]string{
		{"xl/workbook.xml", "<workbook>" + main + "</workbook>"},
		{"xl/_rels/workbook.xml.rels", `<Relationships><Relationship Id="a" Type="x/worksheet" Target="/xl/s.xml"/><Relationship Id="b" Type="x/styles" Target="f.xml"/></Relationships>`},
		{"xl/s.xml", worksheet},
		{"xl/f.xml", `<s><numFmts><numFmt numFmtId="170" formatCode="` + html.EscapeString(format) + `"/></numFmts><cellXfs><xf numFmtId="170"/></cellXfs></s>`},
	} {
		w, err := archive.Create(part[0])
		must(t, err)
		_, err = w.Write([]byte(part[1]))
		must(t, err)
	}
	must(t, archive.Close())
	return importer.Input{Name: "bare.xlsx", Data: data.Bytes()}
}

const twoRows = `<row><c><v>1</v></c><c t="inlineStr"><is><t>Rat_x000D_
king</t></is></c></row><row><c><v>2</v></c><c t="b"><v>1</v></c></row>`

func TestWorkbookThatClaimsEveryCell(t *testing.T) {
	farOff := `<row r="1048576"><c r="XFD1048576" s="9"/></row>`
	run(bareWorkbook(t, `<dimension ref="A1:XFD1048576"/><sheetData>`+twoRows+farOff+`</sheetData>`)).
		expect(t, "foes: d2 | Result\n1 | Rat⏎king\n2 | true\n")
}

func TestDamagedWorkbook(t *testing.T) {
	whole := sampleWorkbook(t).Data
	for _, in := range []importer.Input{
		{Name: "cut.xlsx", Data: whole[:len(whole)/2]},
		{Name: "workbook.csv", Data: whole},
		bareWorkbook(t, "<sheetData><row>"),
		file("old.xlsx", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"),
	} {
		run(in).expect(t, "! 1:1 error bad-file\n")
	}
}

const oneSheet = `<sheets><sheet name="Foes" id="a"/></sheets>`

// foe is a worksheet with one row, whose result is the given cell.
func foe(cell string) string {
	return `<worksheet><row><c t="str"><v>d1</v></c><c t="str"><v>R</v></c></row><row><c><v>1</v></c>` + cell + `</row></worksheet>`
}

func TestNumbersShowAsInASpreadsheet(t *testing.T) {
	for _, c := range [][3]string{
		{"0.16666666666666666", "0%", "17%"},
		{"0.125", "0.0%", "12.5%"},
		{"2.5", "0", "3"},
		{"1.005", "0.00", "1.01"},
		{"1400", "#,##0", "1,400"},
		{"7", "000", "007"},
		{"12", `0 "gp"`, "12 gp"},
		{"-3", `[Red]0\ "ft"`, "-3 ft"},
		{"-3", `"up "0;"down "0`, "down 3"},
		{"0", `0;-0;"none"`, "none"},
		{"5", `[$€-407] 0`, "€ 5"},
		{"1.5", "# ?/?", "1 1/2"},
		{"0.3333333", "# ??/??", "1/3"},
		{"1.0423611111111113", "[h]:mm", "25:01"},
		{"1.0423611111111113", "h:mm", "1:01"},
		{"0.5", "General", "0.5"},
	} {
		run(workbookOf(t, oneSheet, c[1], foe(`<c s="0"><v>`+c[0]+`</v></c>`))).expect(t, "foes: d1 | R\n1 | "+c[2]+"\n")
	}
}

func TestWorkbooksAsProgramsWriteThem(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + foe(`<c t="str"><v>Bär</v></c>`))
	must(t, err)
	const from1904 = `<workbookPr date1904="1"/>` + oneSheet + `<extLst><ext><workbookPr/></ext></extLst>`
	for name, c := range map[string]struct{ main, worksheet, want string }{
		"text twice":    {oneSheet, foe(`<c t="inlineStr"><v>5</v><is><t>5</t></is></c>`), "5\n"},
		"UTF-16":        {oneSheet, wide, "Bär\n"},
		"1904":          {from1904, foe(`<c s="0"><v>1</v></c>`), "1904-01-02\n"},
		"error":         {oneSheet, foe(`<c t="e"><f>1/0</f><v>#DIV/0!</v></c>`), "#DIV/0!\n! 2:2 warning import-guess\n"},
		"hidden sheet":  {`<sheets><sheet name="Plot" state="hidden" id="b"/><sheet name="Foes" id="a"/></sheets>`, foe(`<c><v>5</v></c>`), "5\n! 1:1 warning import-guess\n"},
		"hidden column": {oneSheet, `<w><col min="3" max="3" hidden="1"/>` + foe(`<c><v>5</v></c><c><v>9</v></c>`) + "</w>", "5\n! 1:1 warning import-guess\n"},
	} {
		t.Run(name, func(t *testing.T) {
			run(workbookOf(t, c.main, "yyyy-mm-dd", c.worksheet)).expect(t, "foes: d1 | R\n1 | "+c.want)
		})
	}
}

func TestWorkbookStyledAsAForm(t *testing.T) {
	for name, c := range map[string]struct {
		rows   [][]string
		labels []string // the corners of the bold cells
		doubts int
	}{
		"labels and entries":   {[][]string{{"Kind", "Guard"}, {"Rank", "Minion"}, {"Home", "Ship"}}, []string{"A1", "A3"}, 1},
		"a header":             {[][]string{{"Kind", "Rank"}, {"Guard", "Minion"}, {"Mate", "Elite"}}, []string{"A1", "B1"}, 0},
		"a word above numbers": {[][]string{{"Kind", "Hits"}, {"Guard", "4"}, {"Mate", "9"}}, []string{"A1", "A3"}, 0},
	} {
		book := excelize.NewFile()
		for y, row := range c.rows {
			must(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", y+1), &row))
		}
		bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
		must(t, err, book.SetCellStyle("Sheet1", c.labels[0], c.labels[1], bold))
		data, err := book.WriteToBuffer()
		must(t, err)
		if result := run(importer.Input{Name: "crew.xlsx", Data: data.Bytes()}); len(result.diags.Sorted()) != c.doubts {
			t.Errorf("%s: want %d warnings in\n%s", name, c.doubts, result.describe())
		}
	}
}

func TestUnsavedFormulasShareAWarning(t *testing.T) {
	row := func(key string) string { return `<row><c><v>` + key + `</v></c><c><v>7</v></c><c><f>1+1</f></c></row>` }
	var about []string
	for _, d := range run(bareWorkbook(t, `<sheetData>`+row("1")+row("2")+row("3")+`</sheetData>`)).diags.Sorted() {
		if strings.Contains(d.Message, "formula") {
			about = append(about, diag.SpanOf(d.At).Cell.Name+": "+d.Message)
		}
	}
	if len(about) != 1 || !strings.HasPrefix(about[0], "Foes!C1: ") || !strings.HasSuffix(about[0], "3 such cells") {
		t.Errorf("want one warning, at the first of three formulas; got %q", about)
	}
}
