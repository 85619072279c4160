package pdf_test

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"sync"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
	"github.com/tablec/tablec/compiler/internal/sheet/layout"
	"github.com/tablec/tablec/compiler/internal/sheet/pdf"
)

// workload is a reference sheet of tables with 20 rows on d100: a range, a few words and a number.
func workload(tables int) *doc.Document {
	var blocks []*doc.Block
	for t := range tables {
		table := &doc.Table{Columns: []doc.Column{
			{Head: doc.Cell{Text: doc.Plain("d100")}, Align: doc.Center},
			{Head: doc.Cell{Text: doc.Plain("Result")}},
			{Head: doc.Cell{Text: doc.Plain("Gold")}, Align: doc.Right},
		}}
		for r := range 20 {
			table.Rows = append(table.Rows, doc.Row{Cells: []doc.Cell{
				{Text: doc.Plain(fmt.Sprintf("%d–%d", 5*r+1, 5*r+5))},
				{Text: doc.Plain(fmt.Sprintf("A band of goblins t%dr%d.", t, r))},
				{Text: doc.Plain(strconv.Itoa(t * r))},
			}})
		}
		blocks = append(blocks, &doc.Block{ID: fmt.Sprint("t", t), Title: fmt.Sprint("Table ", t), Die: "d100", Table: table})
	}
	return &doc.Document{
		Title: "Encounters", Credit: doc.Plain("By the referee"), Sections: []doc.Section{{Blocks: blocks}},
		Page: doc.Page{Width: 612, Height: 792, Margin: -1, MinFont: 7}, Style: doc.Style{Theme: style.Classic},
	}
}

func write(t testing.TB, d *doc.Document) (*frame.Document, []byte) {
	f := layout.Set(d, new(diag.List))
	file, err := pdf.Write(f)
	if err != nil {
		t.Error(err)
	}
	return f, file
}

func TestBytesRepeatAcrossGoroutines(t *testing.T) {
	var files [4][]byte
	var all sync.WaitGroup
	for i := range files {
		all.Go(func() { _, files[i] = write(t, workload(3)) })
	}
	all.Wait()
	for _, file := range files[1:] {
		if !bytes.Equal(file, files[0]) {
			t.Error("two runs differ")
		}
	}
	if bytes.Contains(files[0], []byte("Date")) {
		t.Error("the file has a date")
	}
}

// recompressed returns a file as another compressor would write it, with other lengths and offsets.
func recompressed(t *testing.T, file []byte) []byte {
	streams := regexp.MustCompile(`(?s)(<<(?:/Filter /FlateDecode )?/Length )\d+([^>]*>>\nstream\n)(x.*?)(\nendstream)`)
	file = streams.ReplaceAllFunc(file, func(whole []byte) []byte {
		parts := streams.FindSubmatch(whole)
		reader, err := zlib.NewReader(bytes.NewReader(parts[3]))
		if err != nil {
			t.Fatal(err)
		}
		var packed bytes.Buffer
		writer := zlib.NewWriter(&packed)
		if _, err := io.Copy(writer, reader); err != nil || writer.Close() != nil {
			t.Fatal(err)
		}
		return fmt.Appendf(nil, "%s%d%s%s%s", parts[1], packed.Len(), parts[2], packed.Bytes(), parts[4])
	})
	return shifted(file)
}

func shifted(file []byte) []byte {
	return regexp.MustCompile(`\d( 00000 n|\n%%EOF)`).ReplaceAll(file, []byte("7$1"))
}

func TestSame(t *testing.T) {
	_, file := write(t, workload(2))
	other := recompressed(t, file)
	if len(other) == len(file) || !pdf.Same(file, other) || !pdf.Same(file, file) {
		t.Error("a change of compression alone makes a difference")
	}
	edited := workload(2)
	edited.Sections[0].Blocks[1].Table.Rows[3].Cells[2].Text = doc.Plain("4")
	_, editedFile := write(t, edited)
	for name, changed := range map[string][]byte{
		"one cell":          editedFile,
		"cell, compression": recompressed(t, editedFile),
		"offsets alone":     shifted(file),
		"page size":         bytes.Replace(other, []byte("612.00"), []byte("595.00"), 1),
		"catalog":           bytes.Replace(other, []byte("UseOutlines"), []byte("UseNone"), 1),
		"cut short":         other[:len(other)/2],
		"end lost":          other[:len(other)-4],
		"empty":             nil,
	} {
		if pdf.Same(file, changed) || pdf.Same(changed, file) {
			t.Errorf("%s makes no difference", name)
		}
	}
}

func BenchmarkReference(b *testing.B) {
	for _, tables := range []int{20, 200, 2000} {
		b.Run(fmt.Sprint(tables, " tables"), func(b *testing.B) {
			d := workload(tables)
			for b.Loop() {
				write(b, d)
			}
		})
	}
}

func BenchmarkScreen(b *testing.B) {
	d := workload(20)
	d.Page = doc.Page{Width: 792, Height: 612, Margin: -1, MinFont: 7, Count: 3}
	for b.Loop() {
		write(b, d)
	}
}

func TestOffsetsHoldAfterACharacterMapIsRewritten(t *testing.T) {
	d := workload(1)
	d.Sections[0].Blocks[0].Intro = []doc.Paragraph{{Text: doc.Plain("🂡")}}
	_, file := write(t, d)
	entries := regexp.MustCompile(`(\d{10}) 00000 n`).FindAllSubmatch(file, -1)
	for i, entry := range entries {
		if offset, _ := strconv.Atoi(string(entry[1])); !bytes.HasPrefix(file[offset:], fmt.Appendf(nil, "%d 0 obj", i+1)) {
			t.Errorf("object %d is not at %d", i+1, offset)
		}
	}
	if len(entries) == 0 || !bytes.Contains(file, []byte("<F8FF> <D83CDCA1>")) {
		t.Error("the ace is not in the map")
	}
}
