package golang_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/emit/golang"
)

func TestPackageName(t *testing.T) {
	for book, want := range map[string]string{
		"colour-melee": "colourmelee", "Border War": "borderwar", "5e": "rules5e", "func": "funcrules", "main": "mainrules",
		"init": "initrules", "int": "intrules", "---": "rules", "x_test": "xtest", "Épée": "épée", "武器": "武器", "किला": "कल",
	} {
		if got := golang.PackageName(book); got != want || !golang.ValidPackage(got) {
			t.Errorf("PackageName(%q) = %q, want %q", book, got, want)
		}
	}
	for _, name := range []string{"", "_", "main", "type", "5e", "a-b", "a b", "../x", "rules_test"} {
		if golang.ValidPackage(name) {
			t.Errorf("ValidPackage(%q) is true", name)
		}
	}
}

func TestColumnNames(t *testing.T) {
	for label, want := range map[string]string{
		"AC": "AC", "htk": "HTK", "Cost (gp)": "CostGP", "Monster ID": "MonsterID", "Dry": "Dry", "Hit dice": "HitDice",
		"2nd": "X2nd", "1 in 6": "X1In6", "Ratio 3:2": "Ratio3_2", "+1": "Plus1", "武器 防具": "X武器_防具", "épée": "Épée",
	} {
		code, _ := generate(t, "[table.t]\nroll = 'd2'\ncolumns = ['"+label+"']\nrows = [['1-2', 5]]")
		if !strings.Contains(code, "{"+want+": 5}") {
			t.Errorf("column %q is not %s in\n%s", label, want, code)
		}
	}
}

func TestTheLaterOfTwoNamesTakesASuffix(t *testing.T) {
	const procedure = "steps = [['x', 'd6']]\noutputs = ['x']\n"
	for _, c := range []struct{ toml, declares, message, item string }{
		{"[enum.e]\nvalues = ['a 1', 'a1']", "\tEA1_2\n", "e's value a1 and e's value a_1 both need the name EA1, so this one gets EA1_2", "e"},
		{"[enum.a]\nvalues = ['x', 'b c']\n[enum.a_b]\nvalues = ['y', 'c']", "\tABC_2\n", "the name ABC,", "a_b"},
		{"[procedure.dice]\n" + procedure, "func Dice_2(r Roller, in DiceInput)", "the name Dice,", "dice"},
		{"[table.t]\nentries = ['a', 'b']\n[procedure.roll_t]\n" + procedure, "func RollT_2(", "procedure roll_t and table t", "roll_t"},
		{"[procedure.roll_t]\n" + procedure + "[table.t]\nentries = ['a', 'b']", "func RollT_2(r Roller) TRow", "table t and procedure roll_t", "t"},
		{"[table.t]\nkey = 'T'\nrows = [['a', 1], ['Row', 2]]", "\tTRow_2\n", "the name TRow,", "t"},
		{"[table.t_1]\nentries = ['a', 'b']\n[table.t1]\nentries = ['a', 'b']", "func LookupT1_2(total int) (T1Row_2, bool)", "table t1 and table t_1", "t1"},
	} {
		code, diags := generate(t, c.toml)
		if !strings.Contains(code, c.declares) {
			t.Errorf("%s\nlacks %q in\n%s", c.toml, c.declares, code)
		}
		found := diags.Sorted()
		if len(found) != 1 {
			t.Errorf("%s\nhas %d findings, want 1", c.toml, len(found))
			continue
		}
		if d := found[0]; d.Code != diag.NameClash || d.Severity != diag.Warning || d.Item != c.item || d.At == nil || !strings.Contains(d.Message, c.message) {
			t.Errorf("%s\nwant a name-clash warning about %s that says %q, got %+v", c.toml, c.item, c.message, d)
		}
	}
}

func TestHouseRulesRenameNothing(t *testing.T) {
	dir := t.TempDir()
	for name, toml := range map[string]string{
		"base.toml":  "[enum.a]\nvalues = ['x']\n[enum.a_b]\nvalues = ['y']",
		"house.toml": "[rulebook]\nextends = 'base.toml'\n[patch.a]\nadd = ['b']",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(toml), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	code := string(golang.Generate(booktest.Open(t, filepath.Join(dir, "house.toml")), golang.Options{Package: "house"}, &diag.List{})["enums.go"])
	if !strings.Contains(code, "type AB uint8") || !strings.Contains(code, "\tAB_2\n") {
		t.Errorf("the enum a_b must keep its name, and the added value take a suffix:\n%s", code)
	}
}

func TestLaterNamesGiveWayInSilence(t *testing.T) {
	diags := &diag.List{}
	golang.Generate(booktest.Open(t, "testdata/later.toml"), golang.Options{Package: "later"}, diags)
	if found := booktest.Describe(diags); found != "" {
		t.Error(found)
	}
}
