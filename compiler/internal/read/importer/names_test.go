package importer_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/ident"
)

// The ids are those that version 0.1 gave.
func TestABetterTitleLeavesTheID(t *testing.T) {
	const prices = "| Ware | Cost |\n|-|-|\n| Rope | 5 |\n| Tent | 20 |\n\n"
	const group = `<tr><th><th colspan=2>Speed<tr><th>Load<th>Walk<th>Run<tr><td>Light<td>30<td>120<tr><td>Heavy<td>20<td>60</table>`
	for _, c := range []struct {
		name, text string
		want       []string
	}{
		{"above.md", "# Gear\n\n: Tools\n\n" + prices + ": Camping\n\n" + prices, []string{"gear: Tools", "gear_2: Camping"}},
		{"below.md", "# Gear\n\n" + prices + ": Tools\n", []string{"gear: Tools"}},
		{"bold.md", "# Gear\n\n**Market**\n\n: Tools\n\n" + prices, []string{"market: Tools"}},
		{"typed.md", "# Gear\n\n| Market prices | |\n|-|-|\n| Ware | Cost |\n| Rope | 5 |\n| Tent | 20 |\n", []string{"gear: Market prices"}},
		{"group.html", "<h1>Travel</h1><table><caption>Loads</caption>" + group, []string{"speed: Loads"}},
		{"row.html", "<table><tr><th colspan=3>Loads" + group, []string{"loads: Loads"}},
		{"groups.html", "<table><caption>Mules</caption>" + group + "<table><caption>Oxen</caption>" + group, []string{"mules_speed: Mules", "oxen_speed: Oxen"}},
	} {
		var got []string
		for _, table := range run(file(c.name, c.text)).root.Get("table").Fields {
			got = append(got, table.Key.Text+": "+cmp.Or(table.Value.Get("title").String(), ident.Title(table.Key.Text)))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s gives %q, want %q", c.name, got, c.want)
		}
	}
}
