package export_test

import (
	"encoding/json"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/emit/export"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/eval"
)

const valueBook = `
[table.gear]
key = "Gear"
columns = ["Weight", "Note", { name = "Harm", type = "dice", optional = true }, { name = "Odds", type = "chance" }]
rows = [["Sword +1", 3, "<b> & co", "2D6", "2-in-6"], ["Rope", -1, "x", "", 1]]

[table.loot]
entries = ["{d6} coins"]

[procedure.pick]
steps = [["z", "1 < 2"], { id = "a", type = "gear", value = "'sword_plus_1'" }]
outputs = ["z", "a"]
`

// lowest rolls the first face of every die.
type lowest struct{}

func (lowest) IntN(int) int { return 0 }

func TestValue(t *testing.T) {
	book := booktest.Compile(t, valueBook)
	for expr, want := range map[string]string{
		"0 - 7":                `-7`,
		"14 / 24":              `"7/12"`,
		"4 / 4":                `"1"`,
		"[3, 1]":               `[3,1]`,
		"pool(0, d6)":          `[]`,
		"pick()":               `{"z":true,"a":"sword_plus_1"}`,
		"gear['sword_plus_1']": `{"weight":3,"note":"<b> & co","harm":"2d6","odds":"1/3"}`,
		"gear['rope']":         `{"weight":-1,"note":"x","harm":null,"odds":"1"}`,
	} {
		program := booktest.Expr(t, book, expr)
		v, err := eval.Run(program, lowest{})
		if err != nil {
			t.Fatal(err)
		}
		wantText(t, string(export.Value(v, program.Expr.Type())), want)
	}
}

func TestValueOfAnExpandedRow(t *testing.T) {
	loot := booktest.Compile(t, valueBook).ByID["loot"].(*model.Table)
	row, err := eval.Expand(loot, lowest{})
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, string(export.Value(row, model.Type{Kind: model.RowKind, Table: loot})), `{"result":"1 coins"}`)
}

func TestValueEscapesText(t *testing.T) {
	const text = "a\"b\\c\n\t\x1b[31m\x7f\u009b\u2028é⚔😀"
	encoded := export.Value(model.TextValue(text, nil), model.Type{Kind: model.Text})
	wantText(t, string(encoded), `"a\"b\\c\n\u0009\u001b[31m\u007f\u009b\u2028é⚔😀"`)
	var decoded string
	if err := json.Unmarshal(encoded, &decoded); err != nil || decoded != text {
		t.Errorf("decoded as %q, %v", decoded, err)
	}
}
