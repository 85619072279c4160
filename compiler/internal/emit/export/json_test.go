package export_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/emit/export"
	"github.com/tablec/tablec/tables"
)

func compact(t *testing.T, text []byte) string {
	t.Helper()
	var out bytes.Buffer
	if err := json.Compact(&out, text); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func manual(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile("../../../../docs/export.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func fenced(page, language string) string {
	_, rest, _ := strings.Cut(page, "```"+language+"\n")
	block, _, _ := strings.Cut(rest, "```")
	return block
}

func TestJSONOfTheManualsExample(t *testing.T) {
	page := manual(t)
	got := export.JSON(booktest.Compile(t, fenced(page, "toml")))
	wantText(t, compact(t, got), compact(t, []byte(fenced(page, "json"))))
}

func TestJSONOfAMatrix(t *testing.T) {
	got := compact(t, export.JSON(booktest.Compile(t, `
		[table.t]
		key = { name = "XP", type = "int", thresholds = true }
		across = { roll = "d6" }
		cell = "int"
		columns = ["1-4", "5-6"]
		rows = [[0, 1, 2], [100, 3, 4]]`)))
	for _, want := range []string{
		`"keys":[{"ranges":[{"min":1,"max":4}],"p":"2/3"},{"ranges":[{"min":5,"max":6}],"p":"1/3"}]`,
		`"rows":[{"key":0,"ranges":[{"min":0,"max":99}],"cells":[1,2]},{"key":100,"ranges":[{"min":100,"max":null}],"cells":[3,4]}]`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
}

func TestTheBuiltInsExportRepeatablyWithDocumentedFields(t *testing.T) {
	folders, err := fs.ReadDir(tables.FS, ".")
	if err != nil {
		t.Fatal(err)
	}
	page := manual(t)
	// Cells and records go by their own ids, which are no fields of the format.
	cells, field := regexp.MustCompile(`"(cells|default)":\{("(\\.|[^"\\])*"|[^"}])*\}`), regexp.MustCompile(`[{,]"(\w+)":`)
	for _, folder := range folders {
		all := func() []map[string][]byte {
			book := booktest.Open(t, "builtin:"+folder.Name())
			var diags diag.List
			return []map[string][]byte{
				{"json": export.JSON(book), "roll20": export.Roll20(book, &diags)}, export.Foundry(book, &diags), export.CSV(book, &diags),
			}
		}
		files := all()
		if !reflect.DeepEqual(files, all()) {
			t.Errorf("%s exports differently each time", folder.Name())
		}
		for _, found := range field.FindAllStringSubmatch(cells.ReplaceAllString(compact(t, files[0]["json"]), ""), -1) {
			if !strings.Contains(page, "`"+found[1]+"`") {
				t.Fatalf("the manual does not describe the field %q", found[1])
			}
		}
	}
}

func BenchmarkExport(b *testing.B) {
	for _, size := range []int{100, 1000} {
		var text strings.Builder
		for table := range size {
			fmt.Fprintf(&text, "[table.t%d]\nroll = 'd100'\ncolumns = ['What', 'Worth']\nrows = [\n", table)
			for row := range 20 {
				fmt.Fprintf(&text, "['%d-%d', 'a few words', %d],\n", row*5+1, row*5+5, row)
			}
			text.WriteString("]\n")
		}
		book := booktest.Compile(b, text.String())
		b.Run(fmt.Sprint(size, " tables"), func(b *testing.B) {
			for b.Loop() {
				var diags diag.List
				export.JSON(book)
				export.Foundry(book, &diags)
				export.Roll20(book, &diags)
				export.CSV(book, &diags)
			}
		})
	}
}
