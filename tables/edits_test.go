package tables_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/cli"
	"github.com/tablec/tablec/tables"
)

// check runs `tablec check --strict`, and returns all that it prints.
func check(path string) (report string, passed bool) {
	var out strings.Builder
	code := cli.Run([]string{"check", "--strict", path}, &out, &out)
	return out.String(), code == 0
}

func TestTheRulebooksPassWithNoWarning(t *testing.T) {
	if report, passed := check("."); !passed {
		t.Error(report)
	}
}

// edited copies a rulebook, with a change to the one place in a file that has some text.
func edited(t *testing.T, file, old, changed string) (folder string) {
	t.Helper()
	folder = t.TempDir()
	if err := os.CopyFS(folder, tables.FS); err != nil {
		t.Fatal(err)
	}
	text, err := fs.ReadFile(tables.FS, file)
	if err != nil || strings.Count(string(text), old) != 1 {
		t.Fatalf("%s does not have %q once: %v", file, old, err)
	}
	if err := os.WriteFile(filepath.Join(folder, file), []byte(strings.Replace(string(text), old, changed, 1)), 0o666); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(folder, filepath.Dir(file))
}

func TestACarelessEditTripsEachCheck(t *testing.T) {
	for _, c := range []struct{ check, file, old, changed string }{
		{"armor_helps", "blackmoor/4-melee.toml", "roll(save_die) > armor_class", "roll(save_die) < armor_class"},
		{"heavier_is_safer", "blackmoor/2-characters.toml", `2, 6,  "Plate"`, `9, 6,  "Plate"`},
		{"skill_helps", "blackmoor/4-melee.toml", "roll(attack_dice) < min", "roll(attack_dice) > min"},
		{"attributes_rise", "blackmoor/2-characters.toml", "165", "65"},
		{"bands_rise", "blackmoor/5-missiles.toml", "100, 170", "100, 17"},
		{"plate_resists", "blackmoor/5-missiles.toml", `"Short",  "Medium"`, `"Long", "Medium"`},
		{"nearer_is_easier", "blackmoor/5-missiles.toml", `"Long",   -1`, `"Long", 1`},
		{"load_slows", "blackmoor/3-movement.toml", `1,   "½"`, "1, 2"},
		{"wits_help", "skirmish/1-distance.toml", `less", -1`, `less", 1`},
		{"stances_trade", "skirmish/2-attacks.toml", `"Offensive", -4`, `"Offensive", 4`},
		{"maneuvers_pay", "skirmish/2-attacks.toml", `+4, ""`, `-4, ""`},
		{"deep_lines_hold", "skirmish/2-attacks.toml", "-2, -2", "2, -2"},
		{"champions_grow", "skirmish/3-lines.toml", "[6,     6]", "[6, 3]"},
		{"armed_mirrors", "colour-melee/1-armed.toml", `"No result",   "Advantage A", `, `"No result", "Advantage B", `},
		{"unarmed_mirrors", "colour-melee/2-unarmed.toml", `"Advantage B", "No result"]`, `"Advantage B", "Advantage A"]`},
		{"bonuses_help", "colour-melee/4-blows.toml", "roll(blow, modifier)", "roll(blow, -modifier)"},
		{"armor_helps", "wilderness/3-troops.toml", `less", "Armored Foot"`, `less", "Light Foot"`},
		{"locations_fit", "wilderness/1-terrain.toml", `side", 24`, `side", 14`},
		{"surprise_is_close", "wilderness/2-encounter.toml", "if surprised", "if not surprised"},
		{"steeper_is_slower", "wilderness/1-terrain.toml", "3,  true", "1, true"},
		{"position_pays", "wilderness/3-troops.toml", `elevation",  -1`, `elevation", 1`},
		{"every_face_shows", "arcade/2-combat.toml", `[6,     "Symbol"]`, `[6, "Parry"]`},
		{"dice_help", "arcade/2-combat.toml", "hits - saves", "hits + saves"},
		{"magic_helps", "arcade/2-combat.toml", "or magic_armor and", "or magic_weapon and"},
		{"actions_fit", "arcade/1-turn.toml", `lock",           2`, `lock", 3`},
	} {
		t.Run(c.check, func(t *testing.T) {
			report, passed := check(edited(t, c.file, c.old, c.changed))
			if passed || !strings.Contains(report, "[check-failed]") || !strings.Contains(report, c.check) {
				t.Errorf("after %q became %q:\n%s", c.old, c.changed, report)
			}
		})
	}
}

func TestTheChecksLeaveRoomForHouseRules(t *testing.T) {
	for _, c := range []struct{ base, patch string }{
		{"blackmoor", `[patch.armor]
			change = { "Chainmail" = { move = 6 } }
			add = { "Brigandine" = { like = "Chainmail", ac = 5 } }
			add_columns = [{ name = "Cost", type = "int", default = 0 }]
			remove = ["Leather"]`},
		{"blackmoor", `[patch.armor]
			change = { "Chainmail" = { move = 12, ac = 5 } }
			add = { "Full plate" = { like = "Plate", ac = 0 }, "Padded" = { ac = 7, move = 12 } }`},
		{"blackmoor", `[patch.hit_location]
			add = { "4" = { damage = "1d4" } }
			[patch.morale]
			change = { passed = ["score >= 8", "On 8 or more the group stands."] }
			[patch.fatigue]
			remove = true`},
		{"blackmoor", `[patch.missile_weapon]
			add = { "Sling" = { like = "Short bow", long = 100 } }`},
		{"colour-melee", `[patch.advantage]
			add = ["Both down"]
			[patch.armed]
			change = { "Wild Slash & Hack" = { "Wild Slash & Hack" = "Both down" } }`},
		{"skirmish", `[patch.stance]
			add = { "Reckless" = { like = "Offensive", ac = -6, damage = 4 } }`},
		{"wilderness", `[patch.battlefield]
			change = { "Squares a side" = { number = 30 } }`},
		{"arcade", `[patch.combat_die]
			add = { "3" = { face = "Parry" } }`},
	} {
		path := filepath.Join(t.TempDir(), "house.toml")
		if err := os.WriteFile(path, []byte("[rulebook]\nextends = 'builtin:"+c.base+"'\n"+c.patch), 0o666); err != nil {
			t.Fatal(err)
		}
		if report, passed := check(path); !passed {
			t.Errorf("%s\n%s", c.patch, report)
		}
	}
}
