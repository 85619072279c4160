package editor

import (
	"reflect"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/slice"
)

func TestEachRepairMendsItsFinding(t *testing.T) {
	const rolled, numbers = "[table.t]\nroll = 'd6'\nrows = ", "[table.t]\nkey = 'K'\nrows = [['a', 1], ['b', 2], ['c', "
	for _, c := range []struct {
		text   string
		cell   *Position
		labels string
	}{
		{rolled + "[['1-3', 'a'], ['5-6', 'b']]", &Position{0, 0}, "Add a row for 4; Change 1-3 to 1-4"},
		{rolled + "[['1-3', 'a'], [4, 'b']]", &Position{1, 0}, "Roll d4 instead; Add a row for 5-6; Change 4 to 4-6"},
		{rolled + "[['1-3', 'a'], ['3-6', 'b']]", &Position{1, 0}, "Change 3-6 to 4-6"},
		{rolled + "[['3-6', 'a'], ['1-3', 'b']]", &Position{1, 0}, "Change 1-3 to 1-2"},
		{rolled + "[[6, 'a'], ['1-6', 'b']]", &Position{1, 0}, "Change 1-6 to 1-5"},
		{rolled + "[['1-6', 'a'], ['7-8', 'b']]", &Position{1, 0}, "Roll d8 instead; The roll can be modified"},
		{rolled + "[['1-3', 'a'], ['4-6', '']]", &Position{1, 1}, "Let this column have empty cells"},
		{rolled + "[['1-3', 'a'], ['4-6', 'x {lot} y']]\n[table.loot]\nentries = ['z']", &Position{1, 1}, "Write loot"},
		{numbers + "'T']]", &Position{2, 1}, "Let this column hold words too"},
		{numbers + "'2d6']]", &Position{2, 1}, "Let this column hold dice"},
		{numbers + "'10/20']]", &Position{2, 1}, "Let this column hold fractions"},
		{"[table.t]\nentries = ['a']\ntitel = 'x'", nil, "Write title"},
		{"[procedure.t]\nsteps = [['score', 'd6'], ['won', 'scoer > 3']]", nil, "Write score"},
	} {
		findings := newDesk(t, c.text).now().View("t").Findings
		if len(findings) != 1 {
			t.Errorf("%s has the findings %+v", c.text, findings)
			continue
		}
		labels := strings.Join(slice.Map(findings[0].Repairs, func(r Repair) string { return r.Label }), "; ")
		if labels != c.labels || !reflect.DeepEqual(findings[0].Cell, c.cell) {
			t.Errorf("%s: %+v at %v", c.text, findings[0], findings[0].Cell)
		}
		for _, repair := range findings[0].Repairs {
			d := newDesk(t, c.text)
			d.do("t", repair.Actions...)
			for _, left := range d.now().View("t").Findings {
				if !strings.HasPrefix(repair.Label, "Add a row") || !strings.Contains(left.Message, "is empty") {
					t.Errorf("after %q: %s, in\n%s", repair.Label, left.Message, d.text())
				}
			}
		}
	}
}

func TestRowsHaveTheirChancesWhileTheTableIsFaulty(t *testing.T) {
	for text, want := range map[string]string{
		"roll = '2d6'\nrows = [[2, 'a'], ['6-8', 'b'], ['x', 'c'], ['8+', 'd']]": "2.8% 44.4%  41.7%", // 1, 16 and 15 of 36
		"roll = 'd100'\nrows = [['01-10', 'a'], ['96-00', 'b']]":                 "10.0% 5.0%",
		"roll = 'd10'\nrows = [['0-2', 'a'], ['3-9', 'b']]":                      "30.0% 70.0%",
		"entries = ['a', { text = 'b', weight = 3 }]":                            "25.0% 75.0%",
	} {
		rows := newDesk(t, "[table.t]\n"+text).now().View("t").Grid.Rows
		if got := strings.Join(slice.Map(rows, func(row Row) string { return row.Chance }), " "); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestWhatAHouseRuleBreaksSitsOnItsCell(t *testing.T) {
	const check = "[check.wet]\ntext = 'Rain blows.'\nassert = 'weather[1].wind > 0'\n"
	for _, c := range []struct {
		edit   Action
		at     Position
		repair string
	}{
		{cell(2, 0, "5-6"), Position{1, 0}, "Add a row for 4"},
		{cell(0, 0, "1-3"), Position{1, 0}, "Take out the row for 3"},
		{cell(1, 0, "3-4"), Position{2, 0}, "Change 4-6 to 5-6"},
		{cell(0, 2, "0"), Position{0, 2}, "I mean it: drop that check"},
	} {
		d := newHouse(t, camp+check, "")
		d.do("weather", c.edit)
		findings := d.now().View("weather").Findings
		if len(findings) != 1 || !reflect.DeepEqual(findings[0].Cell, &c.at) || len(findings[0].Repairs) == 0 || findings[0].Repairs[0].Label != c.repair {
			t.Errorf("for %s: %+v", c.repair, findings)
			continue
		}
		d.do("weather", findings[0].Repairs[0].Actions...)
		d.expectSound()
	}
}

func TestAFailureInPlayShowsOnceItIsSearchedFor(t *testing.T) {
	now := newDesk(t, "[procedure.p]\nsteps = [['share', '6 / (d6 - 1)']]").now()
	before := now.Version()
	now.Search()
	if findings := now.View("p").Findings; len(findings) != 1 || findings[0].Field != "steps/0/value" || now.Version() == before {
		t.Errorf("got %+v", findings)
	}
}
