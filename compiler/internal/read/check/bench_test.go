package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
)

// BenchmarkCheck is for profiling. The figures in the docs come from dev/bench.
func BenchmarkCheck(b *testing.B) {
	var text strings.Builder
	for table := range 1000 {
		fmt.Fprintf(&text, "[table.t%d]\nroll = \"d100\"\ncolumns = [\"Result\", \"Value\"]\nrows = [\n", table)
		for row := range 20 {
			fmt.Fprintf(&text, "  [\"%d-%d\", \"a few words about the row\", %d],\n", 5*row+1, 5*row+5, table)
		}
		text.WriteString("]\n")
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		booktest.Compile(b, text.String())
	}
}

func BenchmarkRingOfTables(b *testing.B) {
	const tables = 1000
	var text strings.Builder
	for table := range tables {
		fmt.Fprintf(&text, "[table.t%d]\nroll = 'd6'\nrows = [['1-3', '{t%d}'], ['4-6', 'done']]\n", table, (table+1)%tables)
	}
	for b.Loop() {
		booktest.Compile(b, text.String())
	}
}
