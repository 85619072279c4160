package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
)

// ring returns tables that each refer to the next and to one further on. Every tenth has the entries given instead.
func ring(tables int, tenth string) string {
	var text strings.Builder
	for i := range tables {
		entries := `"a", "b", "c", "d", "{NEXT}", "{NEXT}", "{FAR}"`
		if i%10 == 0 {
			entries = tenth
		}
		names := strings.NewReplacer("NEXT", fmt.Sprint("t", (i+1)%tables), "FAR", fmt.Sprint("t", (i+3)%tables))
		fmt.Fprintf(&text, "[table.t%d]\nentries = [%s]\n", i, names.Replace(entries))
	}
	return text.String()
}

func TestRingOfAThousandTables(t *testing.T) {
	for tenth, ends := range map[string]bool{`"a", "{NEXT}"`: true, `"{3 of NEXT}"`: true, `"{9000 of NEXT}"`: false} {
		book, diags := booktest.Try(ring(1000, tenth))
		found := booktest.Describe(diags)
		if (book != nil) != ends || !ends && !strings.Contains(found, "or 995 other tables need never end") {
			t.Errorf("with %s: %s", tenth, found)
		}
	}
}

func BenchmarkRing(b *testing.B) {
	for name, tenth := range map[string]string{"once": `"a", "{NEXT}"`, "thrice": `"{3 of NEXT}"`} {
		text := ring(1000, tenth)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				booktest.Compile(b, text)
			}
		})
	}
}
