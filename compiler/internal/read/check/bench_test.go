package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
)

// BenchmarkCheck is for profiling. The figures in the docs come from tools/bench.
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
