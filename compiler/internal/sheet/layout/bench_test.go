package layout_test

import (
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/sheet/layout"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// BenchmarkScreen fits the largest built-in screen, as the studio does after each key.
func BenchmarkScreen(b *testing.B) {
	book := booktest.Open(b, "builtin:blackmoor")
	d := present.Sheet(book, book.Sheets[1])
	for b.Loop() {
		layout.Set(d, new(diag.List))
	}
}
