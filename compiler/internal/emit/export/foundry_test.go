package export_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/emit/export"
)

type rollTable struct {
	ID                         string `json:"_id"`
	Name, Description, Formula string
	Stats                      struct{ CoreVersion string } `json:"_stats"`
	Results                    []struct {
		ID                                         string `json:"_id"`
		Type, Text, DocumentCollection, DocumentID string
		Range                                      []int64
		Flags                                      struct{ Tablec struct{ Key string } }
	}
}

func foundryOf(t *testing.T, book string, warnings ...string) map[string]rollTable {
	t.Helper()
	var diags diag.List
	tables := map[string]rollTable{}
	for name, file := range export.Foundry(booktest.Compile(t, book), &diags) {
		var table rollTable
		if err := json.Unmarshal(file, &table); err != nil {
			t.Fatal(err)
		}
		tables[name] = table
	}
	wantWarnings(t, &diags, warnings...)
	return tables
}

func (table rollTable) rows() (rows string) {
	for _, result := range table.Results {
		rows += fmt.Sprintf("%v %q %s\n", result.Range, result.Flags.Tablec.Key, result.Text)
	}
	return rows
}

func TestFoundryTable(t *testing.T) {
	table := foundryOf(t, `
		[rulebook]
		source = "A *book*"
		[table.blow]
		text = "Roll **high**."
		assumed = "It adds up."
		roll = "d6"
		modifier = { min = -2, max = 3 }
		columns = ["Result", { name = "Harm", type = "dice", optional = true }]
		rows = [["2 or less", "Miss"], ["3, 5-6", "Cut", "d4+1"], [4, "Graze"], ["7+", "Kill"]]`,
		"open ranges closed")["blow.json"]
	wantText(t, table.Name+" "+table.Formula+" "+table.Stats.CoreVersion[:3], "Blow 1d6 12.")
	wantText(t, table.Description,
		"<p>Roll <strong>high</strong>.</p><p><em>Assumed:</em> It adds up.</p><p><em>Source:</em> A <em>book</em></p>")
	wantText(t, table.rows(), `[1 2] "2 or less" <strong>Result:</strong> Miss
[3 3] "3, 5 to 6" <strong>Result:</strong> Cut<br><strong>Harm:</strong> [[/r 1d4+1]]
[5 6] "3, 5 to 6" <strong>Result:</strong> Cut<br><strong>Harm:</strong> [[/r 1d4+1]]
[4 4] "" <strong>Result:</strong> Graze
[7 7] "7 or more" <strong>Result:</strong> Kill
`)
}

func TestFoundryLinks(t *testing.T) {
	tables := foundryOf(t, `
		[table.loot]
		entries = ["{gem}", "{d4 of gem} in a bag", "{2 of gem distinct}", "{loot}"]
		[table.gem]
		entries = ["Opal", "Jet"]`)
	loot, gem := tables["loot.json"], tables["gem.json"]
	if first := loot.Results[0]; first.Type != "document" || first.DocumentCollection != "RollTable" || first.DocumentID != gem.ID {
		t.Errorf("%+v does not draw from %s", first, gem.ID)
	}
	link := "@UUID[RollTable." + gem.ID + "]{Gem}"
	wantText(t, loot.Results[1].Text, "[[/r 1d4]] × "+link+" in a bag")
	wantText(t, loot.Results[2].Text, "2 × "+link+" (distinct)")
	wantText(t, loot.Results[3].Text, "@UUID[RollTable."+loot.ID+"]{Loot}")
}

func TestFoundryIDsAreStable(t *testing.T) {
	before := foundryOf(t, "[table.gem]\nentries = ['Opal', 'Jet']")["gem.json"]
	after := foundryOf(t, "[table.ore]\nentries = ['Tin']\n[table.gem]\nentries = ['Pearl', 'Jet', 'Ruby']")
	gem := after["gem.json"]
	if gem.ID != before.ID || gem.Results[1].ID != before.Results[1].ID {
		t.Error("an edit changed the ids")
	}
	seen, valid := map[string]bool{}, regexp.MustCompile(`^[A-Za-z0-9]{16}$`)
	for _, id := range []string{gem.ID, after["ore.json"].ID, gem.Results[0].ID, gem.Results[1].ID, gem.Results[2].ID} {
		if seen[id] || !valid.MatchString(id) {
			t.Errorf("bad or repeated id %q", id)
		}
		seen[id] = true
	}
}

func TestFoundryFormulas(t *testing.T) {
	for dice, want := range map[string]string{
		"d66": "1d6*10+1d6", "d%": "1d100", "4dF": "4dF", "4d6dl1": "4d6dl1", "2d20kl1": "2d20kl1", "d6!": "1d6x",
		"d[0..9]": "1d10-1", "3d[0..9]kh2*2": "(3d10kh2-2)*2", "(d4)d6": "(1d4)d6", "d8-(d4-1)": "1d8-(1d4-1)",
		"max(d6, d8)": "max(1d6,1d8)", "ceil(d6/2)": "ceil(1d6/2)",
	} {
		table := foundryOf(t, fmt.Sprintf("[table.t]\nentries = ['{%s}']", dice))["t.json"]
		wantText(t, table.Results[0].Text, "[[/r "+want+"]]")
	}
}

func TestFoundryKeepsTheOddsOfDiceThatItLacks(t *testing.T) {
	table := foundryOf(t, `
		[table.t]
		roll = "d[2,3,3,4,4,5]"
		rows = [[2, "a"], ["3-4", "{d[1,1,2]} b"], [5, "c"]]`,
		"rolls 1d6 with the same odds", "stay text")["t.json"]
	wantText(t, table.Formula+"\n"+table.rows(), "1d6\n[1 1] \"2\" a\n[2 5] \"3 to 4\" d[1,1,2] b\n[6 6] \"5\" c\n")
}

func TestFoundryTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"<script>a & b</script>":       "&lt;script&gt;a &amp; b&lt;/script&gt;",
		"[[[/r 1d6]]]":                 "[<wbr>[<wbr>[/r 1d6]]]",
		"@Macro[x]":                    "@<wbr>Macro[x]",
		"[a](javascript:alert(1))":     "a",
		"[a](https://example.com/?\")": `<a href="https://example.com/?&#34;">a</a>`,
		"two\nlines":                   "two<br />lines",
	} {
		wantText(t, foundryOf(t, fmt.Sprintf("[table.t]\nentries = [%q]", text))["t.json"].Results[0].Text, want)
	}
}

func TestFoundryLeavesOutWhatItCannotRoll(t *testing.T) {
	tables := foundryOf(t, `
		[table.gear]
		key = "Gear"
		rows = [["Rope", 1]]
		[procedure.p]
		steps = [["x", "d6"]]
		outputs = ["x"]`, "gear is left out", "no place for 1 procedure (p)")
	if len(tables) != 0 {
		t.Errorf("wrote %v", tables)
	}
}

func TestFoundryGrowsInStepWithTheRanges(t *testing.T) {
	size := func(ranges int) int {
		var keys [2][]string
		for n := range ranges {
			keys[n%2] = append(keys[n%2], fmt.Sprint(n+1))
		}
		book := fmt.Sprintf("[table.a]\nroll = 'd%d'\nrows = [['%s', 'odd'], ['%s', 'even']]", ranges, strings.Join(keys[0], ", "), strings.Join(keys[1], ", "))
		return len(export.Foundry(booktest.Compile(t, book), &diag.List{})["a.json"])
	}
	if small, large := size(200), size(800); small == 0 || large > 5*small {
		t.Errorf("200 ranges take %d bytes, and 800 take %d", small, large)
	}
}
