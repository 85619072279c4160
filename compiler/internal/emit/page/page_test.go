package page_test

import (
	"bytes"
	"regexp"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/emit/page"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

const rules = `
[table.loot]
entries = ["{gem}", "Nothing"]

[table.gem]
entries = ["Opal", "Jade"]

[table.secret]
entries = ["Trap", "Door"]

[procedure.search]
steps = [["found", "d6 > 4"]]

[sheet.players]
items = ["loot", "search"]
`

func played(html []byte) (ids string) {
	for _, match := range regexp.MustCompile(`data-item="(\w+)"`).FindAllSubmatch(html, -1) {
		ids += string(match[1]) + " "
	}
	return ids
}

func TestAPageHasOnlyTheRulesThatItsItemsUse(t *testing.T) {
	book := booktest.Compile(t, rules)
	html := page.Write(book, present.Sheet(book, book.Sheets[1]))
	if got := played(html); got != "loot search " {
		t.Errorf("it plays %s", got)
	}
	if !bytes.Contains(html, []byte("Opal")) || bytes.Contains(html, []byte("Trap")) {
		t.Error("it should have the gems, and not the secrets")
	}
}

func TestAFaultyDraftPlaysOnlyTablesThatLeadNowhere(t *testing.T) {
	book := booktest.Compile(t, rules)
	if got := played(page.WriteFaulty(book, present.Sheet(book, book.Sheets[0]))); got != "gem secret " {
		t.Errorf("it plays %s", got)
	}
}
