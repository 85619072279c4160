package present_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/emit/page"
	"github.com/tablec/tablec/compiler/internal/sheet/markdown"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
	"github.com/tablec/tablec/compiler/internal/sheet/terminal"
)

// BenchmarkSheet times the wording of a sheet, and each writer, at two sizes of two shapes.
func BenchmarkSheet(b *testing.B) {
	for _, size := range [][2]int{{1_000, 20}, {10_000, 20}, {1, 10_000}, {1, 100_000}} {
		var toml strings.Builder
		for table := range size[0] {
			fmt.Fprintf(&toml, "[table.t%d]\nroll = 'd%d'\ncolumns = ['Find', 'Gold']\nrows = [\n", table, 5*size[1])
			for row := range size[1] {
				fmt.Fprintf(&toml, "['%d-%d', 'A few plain words', %d],\n", 5*row+1, 5*row+5, row)
			}
			toml.WriteString("]\n")
		}
		book := booktest.Compile(b, toml.String())
		d := present.Sheet(book, book.Sheets[0])
		run := func(name string, work func()) {
			b.Run(fmt.Sprintf("%s/%dx%d", name, size[0], size[1]), func(b *testing.B) {
				for b.Loop() {
					work()
				}
			})
		}
		run("present", func() { present.Sheet(book, book.Sheets[0]) })
		run("markdown", func() { markdown.Write(d) })
		run("html", func() { page.Write(book, d) })
		run("terminal", func() { terminal.Block(d.Sections[0].Blocks[0], terminal.Options{Width: 80}) })
	}
}
