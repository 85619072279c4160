package export_test

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/emit/export"
)

func csvOf(t *testing.T, table string) string {
	t.Helper()
	var diags diag.List
	file := export.CSV(booktest.Compile(t, "[table.t]\n"+table), &diags)["t.csv"]
	wantWarnings(t, &diags)
	text, marked := strings.CutPrefix(string(file), "\uFEFF")
	if !marked || !strings.HasSuffix(text, "\r\n") {
		t.Errorf("no BOM or no CRLF in %q", file)
	}
	return strings.ReplaceAll(text, "\r\n", "\n")
}

func TestCSV(t *testing.T) {
	for name, c := range map[string]struct{ table, want string }{
		"ranges": {`roll = "d12-5"
			rows = [["-4", "a"], ["-3 to -1", "b"], ["0, 2-3", "c"], [1, "d"], ["4+", "e"]]`,
			"d12-5,Result\n-4,a\n−3 to −1,b\n\"0, 2 to 3\",c\n1,d\n4 or more,e\n"},
		"cells": {`key = "=Gear"
			columns = [{ name = "Move", type = "int", unit = "″", signed = true }, { name = "Part", type = "fraction" },
			  { name = "Odds", type = "chance" }, { name = "Harm", type = "dice", optional = true }, "Worn"]
			rows = [["+1 sword", 2, "⅔", "25%", "1d6", true], ["Rope", -1234567890123456, 2, 1, "", false]]`,
			"'=Gear,Move (″),Part,Odds,Harm,Worn\n'+1 sword,2,'2/3,1 in 4,1d6,true\nRope,'-1234567890123456,2,1,,false\n"},
		"thresholds": {`key = { name = "XP", type = "int", thresholds = true }
			rows = [[0, 1], [100, 2]]`,
			"XP,Result\n0 to 99,1\n100 or more,2\n"},
		"fractions": {`key = { name = "Ratio", type = "fraction", thresholds = true }
			rows = [["1:2", 1], [1, 2]]`,
			"Ratio (at least),Result\n'1/2,1\n1,2\n"},
		"matrix": {`key = "Style"
			across = { roll = "d6" }
			cell = "int"
			columns = ["1-4", "5-6"]
			rows = [["Even", 1, 2]]`,
			"Style \\ d6,1 to 4,5 to 6\nEven,1,2\n"},
	} {
		t.Run(name, func(t *testing.T) { wantText(t, csvOf(t, c.table), c.want) })
	}
}

func TestCSVGuardsText(t *testing.T) {
	cellFor := func(text string) string {
		records, err := csv.NewReader(strings.NewReader(csvOf(t, fmt.Sprintf("entries = [%q]", text)))).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		return records[1][1]
	}
	for _, text := range []string{
		"=1+1", "+2 sword", "-1", "@SUM(A1)", " =1", "\tx", "'=1", "2-5", "2–5", "1/2", "3:2", "007", "1e5",
		"March 4", "4-Mar", "5 pm", "2025-03-10", "1234567890123456789",
	} {
		wantText(t, cellFor(text), "'"+text)
	}
	for _, text := range []string{"7", "0", "2 goblins", "1d6", "May", "'tis", "a = b", "say \"hi\", then\nleave", "{d6} *rats*"} {
		wantText(t, cellFor(text), text)
	}
}

func TestCSVWarnsOfWhatIsNoRow(t *testing.T) {
	var diags diag.List
	export.CSV(booktest.Compile(t, `
		[table.t]
		entries = ["a"]
		assumed = "So it seems."
		[note.n]
		text = "Hello."
		[note.quiet]
		text = "Hush."
		allow = ["export-loss"]
		[procedure.p]
		steps = [["x", "d6"]]
		outputs = ["x"]`), &diags)
	wantWarnings(t, &diags, "CSV has no place for 1 procedure (p), nor for 1 note (n), nor for the text and footnotes of 1 table (t)")
}
