package export_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/dev/corpus"
	"github.com/tablec/tablec/compiler/internal/emit/export"
)

func TestPrintedTablesAsCSV(t *testing.T) {
	files := export.CSV(booktest.Compile(t, corpus.Printed()), &diag.List{})
	for name, want := range map[string]string{
		"motto":    "Speed,30\nSize,Large\n",
		"inn":      "Inn,Bed,Meal\nPoor,1,1\nPoor,2,\nFine,1000,3\n",
		"resist":   "Calling,Rank,Against: Fire,Against: Cold,Both\nMonk,1 to 2,11,12,23\nMonk,3 or more,9,10,19\nGuard,1 to 3,12,13,25\nThief,2,7,8,15\n",
		"siege":    "Walled,Days \\ Works,Ram,Mine\nfalse,1 to 2,4,5\nfalse,3 or more,6,\ntrue,2 or more,1,2\n",
		"skirmish": "d2 \\ Odds (at least),<1,1,2\n1,0,1,2\n2,3,4,5\n",
		"fiend":    "Fiend,Blows,Harm,Marks,Cries\n**Lesser**,,,,\nImp,\"Claw, Claw, Bite\",\"d2, d3\",\"'1, 2\",\"Hiss, Spit\"\n**Greater**,,,,\nShade,,d2,5,\n",
	} {
		wantText(t, strings.ReplaceAll(strings.TrimPrefix(string(files[name+".csv"]), "\uFEFF"), "\r", ""), want)
	}
}

func TestSeveralKeysAsJSON(t *testing.T) {
	book := booktest.Compile(t, corpus.Printed())
	rowOf := func(table string, row int) string {
		var decoded struct{ Rows []json.RawMessage }
		if err := json.Unmarshal(export.Entry(book.ByID[table]), &decoded); err != nil {
			t.Fatal(err)
		}
		return strings.Join(strings.Fields(string(decoded.Rows[row])), "")
	}
	wantText(t, rowOf("wander", 2), `{"outer":[{"key":"marsh"}],"ranges":[{"min":1,"max":1}],"p":"1/3","cells":{"meets":"mist","many":0}}`)
	wantText(t, rowOf("resist", 0), `{"outer":[{"key":"monk"}],"ranges":[{"min":1,"max":2}],"cells":{"fire":11,"cold":12,"both":23},"cell_marks":[[],["a"],[]]}`)
	wantText(t, rowOf("motto", 1), `{"cells":{"column_1":"Size","column_2":"Large"}}`)
}

const references = `
	[table.wild]
	roll = "d2"
	columns = ["Wood", "Marsh"]
	notes = { a = "By night." }
	rows = [[1, "owl", "eel[^a]"], [2, "boar", "toad"]]
	[table.lair]
	roll = "d2"
	rows = [[1, "{wild.marsh}"], [2, "{25%: {d6} gems} near {wild.marsh|a beast}"]]`

func TestFoundryGetsATableForAColumnThatIsRolledOn(t *testing.T) {
	tables := foundryOf(t, references, "chance of appearing")
	marsh, lair := tables["wild-marsh.json"], tables["lair.json"]
	wantText(t, marsh.Name+"\n"+marsh.rows()+marsh.Description, "Wild (Marsh)\n[1 1] \"\" eel<sup>a</sup>\n[2 2] \"\" toad\n<p><sup>a</sup> By night.</p>")
	wantText(t, lair.Results[0].DocumentID, marsh.ID)
	wantText(t, lair.Results[1].Text, "(25%: [[/r 1d6]] gems) near @UUID[RollTable."+marsh.ID+"]{a beast}")
}

func TestRoll20GetsATableForAColumnThatIsRolledOn(t *testing.T) {
	var diags diag.List
	commands := string(export.Roll20(booktest.Compile(t, references), &diags))
	wantWarnings(t, &diags, "chance of appearing", "RecursiveTable", "footnotes of 1 table")
	for _, want := range []string{"--wild-marsh --toad --1", "1t<%%91%%>wild-marsh<%%93%%>", "(25%: "} {
		if !strings.Contains(commands, want) {
			t.Errorf("no %s in:\n%s", want, commands)
		}
	}
}

func TestFoundryDrawsGoNoDeeperThanFive(t *testing.T) {
	book := "[table.t7]\nentries = ['last']\n[table.ping]\nentries = ['end', '{pong}']\n[table.pong]\nentries = ['end', '{ping}']\n"
	for n := 1; n < 7; n++ {
		book += fmt.Sprintf("[table.t%d]\nentries = ['end', '{t%d}']\n", n, n+1)
	}
	tables := foundryOf(t, book, "t1 has a link", "ping has a link", "pong has a link")
	for name, want := range map[string]string{"t1": "text", "t2": "document", "t6": "document", "ping": "text", "pong": "text"} {
		wantText(t, name+" "+tables[name+".json"].Results[1].Type, name+" "+want)
	}
}

// oddAndEven returns a table of two rows, each with so many ranges.
func oddAndEven(ranges int) string {
	var odd, even []string
	for n := range ranges {
		odd, even = append(odd, fmt.Sprint(2*n+1)), append(even, fmt.Sprint(2*n+2))
	}
	return fmt.Sprintf("[table.t]\nroll = 'd%d'\nrows = [['%s', 'odd'], ['%s', 'even']]", 2*ranges, strings.Join(odd, ", "), strings.Join(even, ", "))
}

func TestFoundryFileGrowsInStepWithItsRanges(t *testing.T) {
	size := func(ranges int) int {
		return len(export.Foundry(booktest.Compile(t, oddAndEven(ranges)), &diag.List{})["t.json"])
	}
	if small, large := size(100), size(1000); large > 11*small {
		t.Errorf("ten times the ranges take %d bytes against %d", large, small)
	}
}

func BenchmarkFoundryRanges(b *testing.B) {
	for _, ranges := range []int{1000, 10_000} {
		book := booktest.Compile(b, oddAndEven(ranges))
		b.Run(fmt.Sprint(ranges), func(b *testing.B) {
			for b.Loop() {
				export.Foundry(book, &diag.List{})
			}
		})
	}
}
