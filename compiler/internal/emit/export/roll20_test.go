package export_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/emit/export"
)

func roll20Of(t *testing.T, book string, warnings ...string) string {
	t.Helper()
	var diags diag.List
	commands := export.Roll20(booktest.Compile(t, book), &diags)
	wantWarnings(t, &diags, warnings...)
	return string(commands)
}

func TestRoll20WeightsCountOutcomes(t *testing.T) {
	wantText(t, roll20Of(t, `
		[table.mood]
		roll = "2d6"
		modifier = { min = 0, max = 1 }
		columns = ["Mood", { name = "Harm", type = "dice", optional = true }]
		rows = [["2-5", "Low", "1d4"], ["6-8", "Fair"], ["9-12", "High"], [13, "Wild"]]`,
		"loses the rows that its dice do not reach"),
		`!import-table --mood --show
!import-table-item --mood --Mood: Low; Harm: 1d4 --10 --
!import-table-item --mood --Mood: Fair --16 --
!import-table-item --mood --Mood: High --10 --
`)
}

func TestRoll20Text(t *testing.T) {
	const nested = "has rolls in its text"
	for _, c := range []struct {
		text, want string
		warnings   []string
	}{
		{"a [b] --c", "a <%%91%%>b<%%93%%> <%%-%%>c", nil},
		{"{2d6!} rats", "<%%91%%><%%91%%>2d6!<%%93%%><%%93%%> rats", []string{nested}},
		{"{gem}", "<%%91%%><%%91%%>1t<%%91%%>gem<%%93%%> <%%93%%><%%93%%>", []string{nested}},
		{"{2 of gem distinct}", "<%%91%%><%%91%%>2t<%%91%%>gem<%%93%%> <%%93%%><%%93%%>", []string{nested, "may repeat"}},
		{"{d[2,3,3]} rats", "d<%%91%%>2,3,3<%%93%%> rats", []string{"stay text"}},
		{"**big**\n!import-table --x", "big !import-table <%%-%%>x", []string{"loses its emphasis"}},
		{"?{{who}}", "? {who}", []string{"gets a space inside ?{"}},
		{"[map](https://example.com/m)", "map (https://example.com/m)", nil},
	} {
		commands := roll20Of(t, fmt.Sprintf("[table.t]\nentries = [%q]\n[table.gem]\nentries = ['Opal', 'Jet']", c.text), c.warnings...)
		wantText(t, strings.Split(commands, "\n")[1], "!import-table-item --t --"+c.want+" --1 --")
	}
}

func TestRoll20LeavesOutWhatItCannotRoll(t *testing.T) {
	wantText(t, roll20Of(t, `
		[table.gear]
		key = "Gear"
		rows = [["Rope", 1]]
		[table.grid]
		roll = "d2"
		across = { roll = "d2" }
		cell = "int"
		columns = ["1-2"]
		rows = [["1-2", 1]]
		[table.vast]
		roll = "30d6"
		rows = [["30-180", "x"]]`,
		"gear is left out, because it is not rolled", "grid is left out, because it has two keys", "vast is left out"), "")
}
