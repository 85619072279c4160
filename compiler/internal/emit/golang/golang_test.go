package golang_test

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/emit/golang"
)

var update = flag.Bool("update", false, "rewrite testdata/small")

// The package in testdata/small is there to be read, and for the benchmarks to import.
func TestGolden(t *testing.T) {
	files := golang.Generate(booktest.Open(t, "testdata/small.toml"), golang.Options{Package: "small"}, &diag.List{})
	if names := slices.Sorted(maps.Keys(files)); fmt.Sprint(names) != "[doc.go enums.go observed.go procedures.go support.go tables.go]" {
		t.Errorf("the files are %v", names)
	}
	for name, got := range files {
		golden := filepath.Join("testdata", "small", name)
		if *update {
			if err := os.WriteFile(golden, got, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if want, err := os.ReadFile(golden); err != nil || !bytes.Equal(want, got) {
			t.Errorf("the code differs from %s (error: %v); run with -update, and read the difference", golden, err)
		}
	}
}

func generate(t testing.TB, toml string) (code string, diags *diag.List) {
	diags = &diag.List{}
	files := golang.Generate(booktest.Compile(t, toml), golang.Options{Package: "rules"}, diags)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if name != "observed.go" && name != "support.go" {
			code += string(files[name])
		}
	}
	return code, diags
}

func TestOnlyWhatCanFailIsChecked(t *testing.T) {
	const tables = `
[table.band]
key = { name = "N", type = "int" }
columns = [{ name = "Bonus", type = "int", optional = true }]
rows = [["1-5", 1], ["6-10"]]
`
	for _, c := range []struct{ expr, has, lacks string }{
		{"small + 2d6", "in.Small + d.roll(6) + d.roll(6)", "checkedAdd"},
		{"any + 1", "checkedAdd(in.Any, 1)", "Fraction"},
		{"if any < 100 then any + 1 else 0", "in.Any + 1", "checkedAdd"},
		{"floor(small / 2)", "in.Small / 2", "division by zero"},
		{"floor(10 / (small - 1))", "division by zero", "Fraction"},
		{"has(band[small].bonus)", "bandRows[", "has no row"},
		{"has(band[small + 1].bonus)", "has no row", "is empty here"},
		{"if has(band[small].bonus) then band[small].bonus else 0", ".Bonus.Value", "is empty here"},
		{"total(small, (small)d6)", "for range in.Small", "work"},
		{"total(any, (any)d6)", "work.spend", "Dice{"},
	} {
		code, _ := generate(t, tables+`
[procedure.p]
inputs = [{ name = "Small", type = "int", min = 1, max = 10 }, { name = "Any", type = "int" }]
steps = [["dice", "`+c.expr+`"]]
outputs = ["dice"]`)
		if !strings.Contains(code, c.has) || strings.Contains(code, c.lacks) {
			t.Errorf("the code for %s must have %q, and not %q:\n%s", c.expr, c.has, c.lacks, code)
		}
	}
}

func TestSupportHasOnlyWhatIsUsed(t *testing.T) {
	book := booktest.Compile(t, "[table.t]\nentries = ['a', 'b']")
	support := string(golang.Generate(book, golang.Options{Package: "rules"}, &diag.List{})["support.go"])
	for name, want := range map[string]bool{"type Roller": true, "type RuleError": true, "ParseDice": false, "Fraction": false, "ObservedStep": false} {
		if strings.Contains(support, name) != want {
			t.Errorf("whether the support code has %s must be %t", name, want)
		}
	}
}

// largeBook returns tables of 20 rows on d100, and one table with many named rows.
func largeBook(namedRows, tables int) string {
	var toml strings.Builder
	toml.WriteString("[table.named]\nkey = \"Name\"\nrows = [\n")
	for row := range namedRows {
		fmt.Fprintf(&toml, "[\"Name %d\", %d],\n", row, row)
	}
	toml.WriteString("]\n")
	for table := range tables {
		fmt.Fprintf(&toml, "[table.t%d]\nroll = \"d100\"\ncolumns = [\"Find\", \"Worth\"]\nrows = [\n", table)
		for row := range 20 {
			fmt.Fprintf(&toml, "[\"%d-%d\", \"A few words for row %d\", %d],\n", 5*row+1, 5*row+5, row, table+row)
		}
		toml.WriteString("]\n")
	}
	return toml.String()
}

func BenchmarkGenerate(b *testing.B) {
	for _, size := range []struct{ rows, tables int }{{1, 1000}, {1, 10_000}, {10_000, 0}, {100_000, 0}} {
		b.Run(fmt.Sprintf("rows=%d,tables=%d", size.rows, size.tables), func(b *testing.B) {
			book := booktest.Compile(b, largeBook(size.rows, size.tables))
			for b.Loop() {
				golang.Generate(book, golang.Options{Package: "large"}, &diag.List{})
			}
		})
	}
}
