package cli_test

import (
	"path/filepath"
	"strings"
	"testing"
)

// TestWorkedExamples builds the games under docs/examples, and asks each some questions whose answers follow from its tables.
func TestWorkedExamples(t *testing.T) {
	for name, questions := range map[string][]struct {
		args []string
		want string
	}{
		"naval": {
			{[]string{"lookup", "guns", "german", "12″/50", "--json"}, `"long_range":19000`},
			{[]string{"lookup", "gunnery", "15,001", "battleship"}, "−2"},
			{[]string{"lookup", "torpedo", "beam", "12", "2"}, "10%"},
			{[]string{"roll", "critical", "--dice", "4,2,5"}, "Lose 5 knots"},
			// Eight guns at +2 score "3*" on 10 or more, which 2d6 gives 6 times in 36.
			{[]string{"odds", "salvo(8, 3000, 'battleship').result == '3*'", "--json"}, `{"value":true,"p":"1/6"}`},
		},
		"traders": {
			{[]string{"lookup", "characteristic", "10"}, "DM: +1"},
			{[]string{"lookup", "drives", "1000", "d", "--json"}, `{"value":1}`},
			{[]string{"roll", "roll(roll(starport).berth)", "--dice", "6,6,3", "--json"}, `"value":3000`},
			// With +2, 2d6 needs 6 or more: 26 times in 36.
			{[]string{"odds", "task(9, 1).success", "--json"}, `{"value":true,"p":"13/18"}`},
			// A 12, or one in four of the 5 ways to roll 10 or 11: 1/36 + 5/144.
			{[]string{"odds", "roll(encounter['c or worse'])", "--expand", "--json"}, `{"value":"Pirate","p":"1/16"}`},
		},
	} {
		path := filepath.Join("../../docs/examples", name+".toml")
		for _, args := range [][]string{{"check", "--strict", path}, {"build", path, "-o", t.TempDir()}} {
			if r := run(args...); r.status != 0 || strings.Contains(r.stderr, "warning") {
				t.Errorf("%v: %v", args, r)
			}
		}
		for _, question := range questions {
			if r := run(append(question.args, "-r", path)...); !strings.Contains(r.stdout, question.want) {
				t.Errorf("%s: %v should give %s: %v", name, question.args, question.want, r)
			}
		}
	}
}
