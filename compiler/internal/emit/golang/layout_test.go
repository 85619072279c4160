package golang_test

import (
	"bytes"
	"fmt"
	"go/format"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/emit/golang"
)

// Tables do not pass through gofmt, which lines up rows by their sizes and rewrites some comments.
func TestGofmtWouldChangeNoTable(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	words := func() string {
		return strings.Repeat(pick(r, []string{"a", "é", "武", "ab c"}), 1+r.IntN(1<<r.IntN(8)))
	}
	titles := []string{"Plain", "A ''quoted'' ``one``", "[a]: http://example.com", "- 1. # [Roller]", strings.Repeat("word - 1. ", 30)}
	var toml strings.Builder
	for table := range 120 {
		rows := 2 + r.IntN(24)
		shapes := []struct {
			head string
			key  func(row int) string
		}{
			{fmt.Sprintf("roll = 'd%d'", 3*rows), func(row int) string { return fmt.Sprintf("'%d-%d', ", 3*row+1, 3*row+3) }},
			{fmt.Sprintf("roll = '2*d%d - 1'", rows), func(row int) string { return fmt.Sprintf("%d, ", 2*row+1) }},
			{"key = 'Name'", func(row int) string { return fmt.Sprintf("'N%d %s', ", row, words()) }},
			{"key = { name = 'N', type = 'int' }", func(row int) string { return fmt.Sprintf("'%d-%d', ", 999*row, 999*row+998) }},
			{"key = ['Land', { roll = 'd2' }]", func(row int) string { return fmt.Sprintf("'L%d', '1-2', ", row) }},
		}
		shape := shapes[table%len(shapes)]
		fmt.Fprintf(&toml, "[table.t%d]\ntitle = %q\ntext = %q\n%s\n", table, pick(r, titles), "A heading\n\n"+pick(r, titles), shape.head)
		toml.WriteString(pick(r, []string{"columns = ['What', 'More']", "across = 'Size'\ncolumns = ['Small', 'Large']"}) + "\nrows = [\n")
		for row := range rows {
			fmt.Fprintf(&toml, "[%s'%s', 'x'],\n", shape.key(row), words())
		}
		toml.WriteString("]\n")
	}
	text := golang.Generate(booktest.Compile(t, toml.String()), golang.Options{Package: "rules"}, &diag.List{})["tables.go"]
	formatted, err := format.Source(text)
	if err != nil {
		t.Fatal(err)
	}
	want := bytes.Split(formatted, []byte("\n"))
	for i, line := range bytes.Split(text, []byte("\n")) {
		if i >= len(want) || !bytes.Equal(line, want[i]) {
			t.Fatalf("line %d is\n%s\nand gofmt makes it\n%s", i+1, line, want[min(i, len(want)-1)])
		}
	}
}
