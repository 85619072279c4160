package tables_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler"
	"github.com/tablec/tablec/compiler/cli"
)

func TestDuel(t *testing.T) {
	// With 1 HTK the first wound ends it. Proficiency 7 wounds Leather 15/36 × 7/10 = 7/24, and 9 wounds Plate 26/36 × 3/10 = 13/60.
	// A round is then the last 1 - 17/24 × 47/60 = 641/1440.
	duel := func(a, b, rest string) string {
		return fmt.Sprintf("duel(figure(7, 'plate', 1%s), figure(9, 'leather', 1%s), false, false%s)", a, b, rest)
	}
	expect(t, "blackmoor", means{
		duel("", ", npc = true", "") + ".winner == 'a'":                           "7/24 * 1440/641",
		duel(", npc = true", "", "") + ".winner == 'a'":                           "47/60 * 7/24 * 1440/641",
		duel("", "", "") + ".winner == 'a'":                                       "1/2 * 7/24 * 1440/641 + 1/2 * 47/60 * 7/24 * 1440/641",
		duel("", "", "") + ".rounds":                                              "1440/641",
		duel("", "", "") + ".fled":                                                "0",
		duel("", "", ", most_rounds = 1") + ".winner == 'neither'":                "17/24 * 47/60",
		duel(", dagger = true", "", ", most_rounds = 1") + ".winner == 'neither'": "17/24 * 47/60 * 41/48",
		// B cannot hit. A wounds for 1d6 - 1, at least 1, so B's 6 HTK call for morale unless that is 1. Then B fails 15/36, and flees 2/6.
		"duel(figure(7, 'plate', 1, strength = 2), figure(2, 'leather', 6), false, most_rounds = 1).fled": "7/24 * 4/6 * 15/36 * 2/6",
		// With Health 2, A is exhausted in the second round.
		"duel(figure(7, 'plate', 1, health = 2), figure(2, 'leather', 1), false, most_rounds = 2).winner == 'a'": "7/24 + 17/24 * 1/2 * 7/24",
		// One location in 6 is absorbed by the helm, and Special twice does no harm.
		"duel(figure(7, 'plate', 1), figure(2, 'leather', 1, helm = true), most_rounds = 1).winner == 'a'": "7/24 * 29/36",
		"who_wins['unarmored'].against_the_unarmored":                                                      "1/2",
	})
}

func TestFight(t *testing.T) {
	expect(t, "colour-melee", means{
		// A first blow that lands is a wound 2 times in 3. The wounded can only wound, and do so before they fall 2 times in 3.
		"fight().winner == 'draw'":   "4/9",
		"who_wins['plain', 'plain']": "5/18",
		// A blow lands in 1 exchange in 3, and after a wound the next ends the fight: 1/3 × 1/6 + 1/3 × 1/3 of them do.
		"fight().exchanges": "3 + 2/3 * 6",
		// On the mixed matrix the unarmed figure has the advantage 3 times in 9, and so has the other, here with +1.
		"fight(brawler(skilled = true), brawler(unarmed = true), 1).winner == 'a'": "3/9 * 2/6",
		"fight(brawler(skilled = true), brawler(unarmed = true), 1).winner == 'b'": "3/9 * 1/6",
		"fight(brawler(armoured = true), brawler(armoured = true)).exchanges":      "1",
	})
}

// check --prove takes a loop with an open limit to end, so it does not show that these do with none. The odds fail for a loop that may not.
func TestTheFightsEnd(t *testing.T) {
	blackmoor, _ := compiler.Load("builtin:blackmoor")
	for _, skill := range [][2]int{{2, 0}, {3, 0}, {2, 1}, {7, -5}, {8, -5}, {20, 10}} {
		figure := fmt.Sprintf("figure(%d, 'plate_shield', 2, strength = 2, health = 2, helm = true, weapon_bonus = %d, armor_bonus = 10)", skill[0], skill[1])
		for _, sides := range []string{figure + ", figure(2, 'plate_shield', 2, armor_bonus = 10)", "figure(2, 'plate', 2), " + figure} {
			_, err := blackmoor.Odds("duel("+sides+").winner", false)
			if isHopeless := skill[0]+skill[1] <= 2; isHopeless != (err != nil) || isHopeless && !strings.Contains(err.Error(), "Neither figure can wound") {
				t.Errorf("%s: %v", sides, err)
			}
		}
	}
	colour, _ := compiler.Load("builtin:colour-melee")
	kinds := []string{"false, 'even'", "true, 'even'", "true, 'boxer'", "true, 'cad'"}
	for _, a := range kinds {
		for _, b := range kinds {
			for _, edges := range [][2]string{{"", ""}, {", armoured = true", ""}, {"", ", armoured = true"}, {", skilled = true", ", skilled = true"}} {
				fight := fmt.Sprintf("fight(brawler(%s%s), brawler(%s%s)).winner", a, edges[0], b, edges[1])
				if _, err := colour.Odds(fight, false); err != nil {
					t.Errorf("%s: %v", fight, err)
				}
			}
		}
	}
}

func TestTheFightsGiveWayToHouseRules(t *testing.T) {
	for _, c := range []struct {
		base, rules string
		kept, gone  []string
	}{
		{"blackmoor", "[values]\nmorale_target = 8", []string{"duel", "who_wins"}, nil},
		{"blackmoor", "[patch.morale]\nchange = { passed = ['score >= 8', 'On 8 or more they stand.'] }", []string{"duel"}, nil},
		{"blackmoor", "[patch.armor]\nadd = { Padded = { ac = 7, move = 12 } }", []string{"duel", "who_wins"}, nil},
		{"blackmoor", "[procedure.duel]\nsteps = [['won', 'd2 == 1']]", []string{"duel"}, []string{"who_wins"}},
		{"blackmoor", "[table.figure]\nentries = ['Knight', 'Orc']", []string{"figure"}, []string{"duel", "duel_turn"}},
		{"blackmoor", "[note.who_wins]\ntext = 'The bold.'", []string{"duel"}, nil},
		{"blackmoor", "[patch.fatigue]\nremove = true", nil, []string{"duel", "duel_breath", "who_wins"}},
		{"blackmoor", "[patch.armor]\nremove = ['Unarmored']", []string{"duel"}, []string{"who_wins"}},
		{"blackmoor", "[patch.extra_attack]\nremove = true", nil, []string{"duel"}},
		{"colour-melee", "[note.fight]\ntext = 'Keep it clean.'", []string{"fight"}, []string{"who_wins"}},
		{"colour-melee", "[patch.blow_modifier]\nremove = ['Mounted']", nil, []string{"fight"}},
		{"colour-melee", "[patch.blow_modifier]\nchange = { Wounded = { modifier = -20 } }", nil, []string{"who_wins"}},
	} {
		path := filepath.Join(t.TempDir(), "house.toml")
		if err := os.WriteFile(path, []byte("[rulebook]\nextends = 'builtin:"+c.base+"'\n"+c.rules), 0o666); err != nil {
			t.Fatal(err)
		}
		if report, passed := check(path); !passed {
			t.Errorf("%s\n%s", c.rules, report)
		}
		for _, id := range slices.Concat(c.kept, c.gone) {
			var out strings.Builder
			isShown := cli.Run([]string{"show", id, "-r", path}, &out, &out) == 0
			if isShown != slices.Contains(c.kept, id) || !isShown && !strings.Contains(out.String(), "left out") {
				t.Errorf("%s\nshow %s gives: %.300s", c.rules, id, &out)
			}
		}
	}
}
