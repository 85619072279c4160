package importer_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/emit/export"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer"
	"github.com/tablec/tablec/compiler/internal/sheet/markdown"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// rowsOf writes out every table's id, dice, column ids, keys and cells.
func rowsOf(book *model.Book) string {
	if book == nil {
		return ""
	}
	var tables []string
	for _, table := range book.Tables {
		text := table.ID
		if table.Key.Dice != nil {
			text += " " + table.Key.Dice.Text
		}
		for _, column := range table.Columns {
			text += " " + column.ID
		}
		for i, row := range table.Rows {
			key := table.Key.Keys[i]
			text += fmt.Sprint("\n", key.Ranges)
			if key.Ranges == nil {
				text += key.Value.Plain(table.Key.Type)
			}
			for j, cell := range row.Cells {
				text += fmt.Sprint(" | ", cell.Value.Plain(table.ColumnOf(j).Type), " of kind ", cell.Value.Kind)
			}
		}
		tables = append(tables, text)
	}
	slices.Sort(tables)
	return strings.Join(tables, "\n")
}

// plainTables have nothing that any of the formats lacks.
const plainTables = `
[table.reaction]
roll = "2d6"
modifier = { min = -4, max = 2 }
columns = ["Mood", { name = "Bonus", type = "int", signed = true, optional = true }]
rows = [
  ["-1 or less", "=Rage <now> & then", -2],
  ["0-2, 12",    "1-2"],
  ["3-11",       "Calm | \"still\", 2*3*4", 0],
  ["13+",        "Two\nlines", 2],
]

[table.omen]
roll = "d66"
rows = [["11-36", "Crows"], ["41-66", "[[Smoke]] @a[b]"]]

[table.luck]
roll = "d100"
rows = [["01-95", "None"], ["96-00", "Épée"]]
`

const linkedTables = `
[table.weapon]
roll = "d2"
columns = [{ name = "Hurts", type = "dice", optional = true }, { name = "Reach", type = "int", unit = "″" }, "Loud", { name = "Note", optional = true }]
rows = [[1, "2d6-1", 6, true, "*a* <b>"], [2, "", 9, false]]

[table.wilds]
roll = "d[2,3,3,4]"
rows = [[2, "{hoard}"], [3, "**{2d6}** wolves by {{a}} *cave*"], [4, "{1d4 of hoard} and {2 of hoard distinct}, or {wilds}"]]

[table.hoard]
title = "The dragon's hoard"
entries = ["Gold", "Gems", { text = "A ` + "`map`" + `", weight = 2 }]
`

func inputsOf(files map[string][]byte) []importer.Input {
	var inputs []importer.Input
	for _, name := range slices.Sorted(maps.Keys(files)) {
		inputs = append(inputs, importer.Input{Name: name, Data: files[name]})
	}
	return inputs
}

func sheetOf(book *model.Book) []importer.Input {
	return []importer.Input{{Name: "reference.md", Data: markdown.Write(present.Sheet(book, book.Sheets[0]))}}
}

func TestOwnExportsGiveTheSameRows(t *testing.T) {
	plain, linked := booktest.Compile(t, plainTables), booktest.Compile(t, plainTables+linkedTables)
	for name, c := range map[string]struct {
		book   *model.Book
		inputs []importer.Input
	}{
		"markdown": {linked, sheetOf(linked)},
		"foundry":  {linked, inputsOf(export.Foundry(linked, &diag.List{}))},
		"csv":      {plain, inputsOf(export.CSV(plain, &diag.List{}))},
	} {
		t.Run(name, func(t *testing.T) {
			result := run(c.inputs...)
			if got, want := rowsOf(result.book), rowsOf(c.book); got != want || result.diags.Warnings() > 0 {
				t.Errorf("got:\n%s\nwant:\n%s\nfrom:\n%s", got, want, result.describe())
			}
		})
	}
}

func TestBuiltinSheetsComeBackWhole(t *testing.T) {
	for _, name := range []string{"arcade", "blackmoor", "colour-melee", "skirmish", "wilderness"} {
		book := booktest.Open(t, "builtin:"+name)
		for format, inputs := range map[string][]importer.Input{"markdown": sheetOf(book), "csv": inputsOf(export.CSV(book, &diag.List{}))} {
			result := run(inputs...)
			if result.book == nil {
				t.Fatalf("%s as %s:\n%s", name, format, result.describe())
			}
			for _, table := range book.Tables {
				sameShape := func(back *model.Table) bool {
					return (back.Title == table.Title || back.ID == table.ID) && len(back.Rows) == len(table.Rows) &&
						len(back.Rows[0].Cells) == len(table.Rows[0].Cells) && (back.Key.Dice == nil) == (table.Key.Dice == nil)
				}
				if !slices.ContainsFunc(result.book.Tables, sameShape) {
					t.Errorf("%s as %s: %s does not come back in its shape", name, format, table.ID)
				}
			}
		}
	}
}
