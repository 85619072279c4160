package importer_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/read/importer"
)

func TestLimits(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/sharedStrings.xml", Method: zip.Deflate, UncompressedSize64: 8 << 30})
	must(t, err, archive.Close())
	var diagonal, nested strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&diagonal, `<row>%s<c><v>1</v></c></row>`, fmt.Sprintf(`<c r="%c%c%c%d"/>`, 'A'+i/676, 'A'+i/26%26, 'A'+i%26, i+1))
		fmt.Fprintf(&nested, `{"text": "%s", "range": [%d, %d]},`, strings.Repeat("x", 1000), i, 9000-i)
	}
	many := strings.Repeat
	for name, in := range map[string]importer.Input{
		"gigabytes unpacked":  {Name: "a.xlsx", Data: bomb.Bytes()},
		"a billion merged":    bareWorkbook(t, twoRows+`<mergeCell ref="B2:XFD1048576"/>`),
		"cells on a diagonal": bareWorkbook(t, diagonal.String()),
		"one endless tag":     bareWorkbook(t, "<c "+many(`a="" `, 1<<20)+"/>"),
		"many piped rows":     file("a.md", "|a|b|\n|-|-|\n"+many("|*a*|b|\n", 300_002)),
		"deep XML":            bareWorkbook(t, many("<a>", 100_000)),
		"deep quotes":         file("a.md", many(">", 100_000)+" x"),
		"deep lists":          file("a.md", many("- ", 100_000)+"x"),
		"deep tables":         file("a.html", many("<table><tr><td>", 100_000)),
		"deep JSON":           file("a.json", many("[", 100_000)),
		"one wide row":        file("a.csv", many("a,", 5000)+"\n"+many("1,b\n", 5000)),
		"many cells":          file("a.csv", many(many("a,", 49)+"a\n", 25_001)),
		"many rows":           file("a.csv", many("1,b\n", 300_001)),
		"many tables":         file("a.csv", many("d6,R\n1,a\n2,b\n\n", 30_001)),
		"pasted columns":      file("a.txt", "d6  a  b\n1 a"+many("  b", 1_250_000)+"\n2 b\n"),
		"empty rows":          file("a.html", "<table>"+many("<tr>", 1_250_000)),
		"one header for all":  file("a.csv", "Place,d2,"+many("x", 100_000)+"\n"+many("a,1,x\n,2,x\nb,1,x\n,2,x\n", 500)),
		"spanned text":        file("a.html", "<table><tr><td colspan=1000>"+many("x", 100_000)),
		"ranges in ranges":    file("a.json", `{"formula": "d9000", "results": [`+nested.String()+`{"range": [1, 1]}]}`),
	} {
		t.Run(name, func(t *testing.T) {
			var diags diag.List
			root := importer.Import([]importer.Input{in}, importer.Options{}, &diags).Root
			for _, d := range diags.Sorted() {
				if d.Severity == diag.Error && d.Code != diag.Limit {
					t.Error(d.Message)
				}
			}
			if root != nil || diags.Errors() != 1 {
				t.Errorf("%d errors, want one limit and no document", diags.Errors())
			}
		})
	}
}

func TestLongCellKeepsItsAsterisks(t *testing.T) {
	const times = 20_000
	run(file("a.csv", "d1,R\n1,"+strings.Repeat("*a* ", times))).expect(t, "a: d1 | R\n1 |"+strings.Repeat(` \*a\*`, times)+"\n")
}

// fuzz holds that no file makes a panic or a finding outside the file, and that the TOML always says what the document does.
func fuzz(f *testing.F, extension string) {
	for _, e := range examples(f) {
		for _, in := range e.inputs {
			if strings.HasSuffix(in.Name, extension) {
				f.Add(in.Data)
			}
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) { holdsUp(t, importer.Input{Name: "a" + extension, Data: data}) })
}

func holdsUp(t *testing.T, in importer.Input) imported {
	result := run(in)
	for _, d := range result.diags.Sorted() {
		if at := diag.SpanOf(d.At); at.File == nil || at.Start > at.End || at.End > len(at.File.Text) {
			t.Errorf("%s: has no place in the file", d.Message)
		}
		switch d.Code {
		case diag.Gap, diag.Overlap, diag.Unreachable, diag.BadRange, diag.RowWidth, diag.DateRange, diag.ImportGuess, diag.BadFile, diag.Limit, diag.Cycle:
		default:
			t.Errorf("%s [%s] is the importer's fault, not the file's:\n%s", d.Message, d.Code, result.toml)
		}
	}
	result.expectSameFromTOML(t)
	return result
}

func FuzzMarkdown(f *testing.F) { fuzz(f, ".md") }
func FuzzHTML(f *testing.F)     { fuzz(f, ".html") }
func FuzzCSV(f *testing.F)      { fuzz(f, ".csv") }
func FuzzText(f *testing.F)     { fuzz(f, ".txt") }
func FuzzFoundry(f *testing.F)  { fuzz(f, ".json") }

// FuzzWorkbook varies the worksheet, since a changed byte of the archive would only fail its checksum.
func FuzzWorkbook(f *testing.F) {
	f.Add(twoRows + `<mergeCell ref="B1:C2"/><row r="9"><c r="C9" t="s" s="1"><f/><v>0</v></c></row>`)
	f.Fuzz(func(t *testing.T, worksheet string) { holdsUp(t, bareWorkbook(t, worksheet)) })
}

func BenchmarkImport(b *testing.B) {
	for _, size := range []struct{ tables, rows int }{{1000, 20}, {10_000, 20}, {1, 10_000}, {1, 100_000}} {
		var page strings.Builder
		for table := range size.tables {
			fmt.Fprintf(&page, "\n## Table of %d\n\n| d%d | Find | Worth |\n|---|---|---|\n", table, 5*size.rows)
			for row := range size.rows {
				fmt.Fprintf(&page, "| %d–%d | A few plain words | %d |\n", 5*row+1, 5*row+5, row*7%100)
			}
		}
		inputs := []importer.Input{file("a.md", page.String())}
		b.Run(fmt.Sprintf("%d tables of %d rows", size.tables, size.rows), func(b *testing.B) {
			b.SetBytes(int64(page.Len()))
			for b.Loop() {
				importer.Import(inputs, importer.Options{}, &diag.List{}).TOML()
			}
		})
	}
}

// A rules site is mostly prose, which is only searched for titles and dice.
func BenchmarkPageOfProse(b *testing.B) {
	const paragraph = "<p>The <i>ferryman</i> asks <b>2 coins</b> of each traveller, and rows for 3 hours whatever the weather.</p>\n"
	page := file("ferry.html", strings.Repeat(strings.Repeat(paragraph, 50)+"<table><tr><th>d2<th>Sky<tr><td>1<td>Rain<tr><td>2<td>Sun</table>\n", 100))
	for b.Loop() {
		importer.Import([]importer.Input{page}, importer.Options{}, &diag.List{})
	}
}
