package open_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/read/open"
)

func TestAChoiceSettlesADoubt(t *testing.T) {
	pasted := []byte("Roll,Foe\n1-2,Rat\n3-5,Bat\n")
	_, tables, findings := open.Pasted("foes.csv", pasted, nil)
	if len(tables) != 1 || tables[0].Doubt == nil || !slices.Contains(tables[0].Choices, "d6") || findings.Errors() > 0 {
		t.Fatalf("got %+v and %d errors", tables, findings.Errors())
	}
	for _, c := range []struct {
		choice, want string
		findings     int
	}{{"d5", `roll = "d5"`, 0}, {"d6", `roll = "d6"`, 1}, {"bands", `type = "int"`, 0}, {"plain", `columns = ["Roll", "Foe"]`, 0}} {
		toml, _, findings := open.Pasted("foes.csv", pasted, map[string]string{tables[0].Place: c.choice})
		if !strings.Contains(string(toml), c.want) || len(findings.Sorted()) != c.findings {
			t.Errorf("%s gives %d findings, and:\n%s", c.choice, len(findings.Sorted()), toml)
		}
	}
}
