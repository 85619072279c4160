package present_test

import (
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

func TestWhatAColumnBecomesOnACard(t *testing.T) {
	const long = "It takes more than a few words to tell."
	for table, want := range map[string]string{
		`key = "Spell"; columns = ["Level", "Effect"]; rows = [{ heading = "Fire" }, ["Spark", 1, "` + long + `"]]`: "Spark () | Fire, Level=1 | " + long,
		`roll = "d1"; columns = ["Item", "Cost"]; rows = [[1, "Rope", 2]]`:                                          "Rope (1) | , Cost=2",
		`key = ["Class", "Level"]; columns = ["Save"]; rows = [["Cleric", "1-4", 11], ["", "5+", 9]]`:               "Level 5+ () | , Class=Cleric, Save=9",
		`key = "Weapon"; across = "Armor"; columns = ["Plate"]; rows = [["Mace", 9]]`:                               "Mace () | Armor, Plate=9",
		`rows = [["![a well](a.png)", "Well", "Deep"]]`:                                                             "Well () | a well | Deep",
		`entries = ["Gold"]`: "1 () | Gold",
	} {
		book, diags := booktest.TryFiles("a.toml", map[string]string{
			"a.toml": "[sheet.deck]\ncards = 't'\n[table.t]\n" + strings.ReplaceAll(table, "; ", "\n"), "a.png": booktest.PNG(1, 1),
		})
		if book == nil {
			t.Fatal(booktest.Describe(diags))
		}
		cards := present.Sheet(book, book.Sheets[1]).Sections[0].Blocks
		last := cards[len(cards)-1]
		got := last.Title + " (" + last.Die + ")"
		for _, p := range last.Intro {
			got += " | " + p.Text.String()
			if p.Table != nil {
				got += p.Table.Rows[0].Heading.String()
				for _, row := range p.Table.Rows {
					got += ", " + row.Cells[0].Text.String() + "=" + row.Cells[1].Text.String()
				}
			}
		}
		if got != want {
			t.Errorf("%s\ngives %s\n want %s", table, got, want)
		}
	}
}
