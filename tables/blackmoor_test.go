package tables_test

import (
	"fmt"
	"testing"
)

// under is how many of the 36 throws of 2d6 are under n, leaving out double six.
func under(n int) (throws int) {
	for a := 1; a <= 6; a++ {
		for b := 1; b <= 6; b++ {
			if a+b < n && a+b != 12 {
				throws++
			}
		}
	}
	return throws
}

func TestBlackmoorKnownValues(t *testing.T) {
	expect(t, "blackmoor", means{
		"melee_attack(7, 'plate_shield').wounded": "5/48",
		"wound_chance[7, 'plate_shield']":         "5/48",
		"morale().passed":                         "7/12",
	})
}

func TestBlackmoorWounds(t *testing.T) {
	want := means{}
	armors := []string{"plate_shield", "plate", "chain_shield", "chainmail", "leather_shield", "leather", "shield_only", "unarmored"}
	for i, armor := range armors {
		ac, shield := i+1, 1-i%2
		for proficiency := 2; proficiency <= 14; proficiency++ {
			// The d10 fails on 0 to AC. A shield that doesn't count adds a face: half of one from the front.
			call := fmt.Sprintf("melee_attack(%d, '%s'", proficiency, armor)
			want[call+").wounded"] = fmt.Sprintf("%d/36 * %d/20", under(proficiency), 2*(ac+1)+shield)
			want[call+", frontal = false).wounded"] = fmt.Sprintf("%d/36 * %d/10", under(proficiency), ac+1+shield)
		}
	}
	expect(t, "blackmoor", want)
}

func TestBlackmoorMeleeOptions(t *testing.T) {
	const wounds = "15/36 * 3/10 * " // proficiency 7 against plate
	expect(t, "blackmoor", means{
		"melee_attack(7, 'plate').hit":                                              "15/36",
		"melee_attack(12, 'plate', weapon_bonus = 3).hit":                           "35/36",
		"melee_attack(7, 'plate', weapon_bonus = 1).hit":                            "21/36",
		"melee_attack(7, 'plate', exhausted = true).hit":                            "15/36 * 1/2",
		"melee_attack(7, 'plate', swamp = true, tree = true, wall = true).hit":      "15/36 * 1/8",
		"melee_attack(7, 'plate', armor_bonus = 1).wounded":                         "15/36 * 2/10",
		"melee_attack(7, 'plate', armor_bonus = 3).wounded":                         "15/36 * 1/10",
		"melee_attack(7, 'plate_shield', frontal = false, armor_bonus = 2).wounded": "15/36 * 1/10",
		"melee_attack(7, 'plate').damage":                                           wounds + "21/6",
		"melee_attack(7, 'plate', strength = 9).damage":                             wounds + "27/6",
		"melee_attack(7, 'plate', strength = 5).damage":                             wounds + "16/6", // 1 1 2 3 4 5
		"melee_attack(7, 'plate', strength = 9, size = 'much_smaller').damage":      wounds + "54/6",
		"melee_attack(7, 'plate', size = 'much_larger').damage":                     wounds + "12/6",        // 1 1 2 2 3 3
		"melee_attack(7, 'plate', locations = true).damage":                         wounds + "7/36 * 45/2", // each die: 1/6 + 1/36
		"melee_attack(7, 'plate', locations = true, strength = 9).damage":           wounds + "7/36 * 55/2", // nothing for Special twice
		"melee_attack(7, 'plate', locations = true).damage == 12":                   wounds + "7/36 * 1/12",
		"melee_attack(7, 'plate', locations = true).location == 6":                  wounds + "1/6",
		"wound(location = 6, adjustment = 1).damage == 0":                           "1/6",
		"extra_attack().granted":                                                    "1/2",
		"extra_attack(shield_used = true).granted":                                  "1/2",
		"extra_attack(lone_dagger = true).granted":                                  "1/2",
		"extra_attack(lone_dagger = true, shield_used = true).granted":              "0",
	})
}

func TestBlackmoorMissileRanges(t *testing.T) {
	want := means{}
	for weapon, w := range map[string]struct{ short, medium, long, plate, chain int }{
		"short_bow":     {30, 75, 150, 30, 75},
		"crossbow":      {50, 100, 170, 100, 170},
		"composite_bow": {50, 100, 200, 50, 200},
		"longbow":       {50, 100, 200, 100, 200},
	} {
		for yards, hits := range map[int]int{
			0: under(9), w.short: under(9), w.short + 1: under(7), w.medium: under(7), w.medium + 1: under(6), w.long: under(6), w.long + 1: 0,
		} {
			for armor, a := range map[string]struct{ failsIn20, pierced int }{
				"plate_shield": {5, w.plate}, "plate": {6, w.plate}, "chain_shield": {9, w.chain}, "chainmail": {10, w.chain}, "leather": {14, w.long},
			} {
				call := fmt.Sprintf("missile_attack(7, '%s', %d, '%s')", weapon, yards, armor)
				want[call+".hit"], want[call+".wounded"] = fmt.Sprint(hits, "/36"), "0"
				if yards <= a.pierced {
					want[call+".wounded"] = fmt.Sprintf("%d/36 * %d/20", hits, a.failsIn20)
				}
			}
		}
	}
	expect(t, "blackmoor", want)
}

func TestBlackmoorMissileOptions(t *testing.T) {
	const shot = "missile_attack(7, 'longbow', 60, 'leather_shield'"
	expect(t, "blackmoor", means{
		shot + ", size = 'small').hit":                       "10/36",
		shot + ", size = 'large').hit":                       "21/36",
		shot + ", size = 'huge').hit":                        "26/36",
		shot + ", unfavorable = true).hit":                   "10/36",
		shot + ", weapon_bonus = 1, arrow_bonus = 2).hit":    "30/36",
		shot + ", weapon_bonus = 9).hit":                     "35/36",
		shot + ", swamp = true, wall = true).hit":            "15/36 * 1/4",
		shot + ", out_of_slit = true).hit":                   "15/36 * 1/2",
		shot + ", into_slit = true).hit":                     "15/36 * 1/4",
		shot + ", frontal = false).damage":                   "15/36 * 7/10 * 7/2",
		shot + ", armor_bonus = 2).wounded":                  "15/36 * 9/20",
		shot + ", frontal = false, locations = true).damage": "15/36 * 7/10 * 7/36 * 45/2",
	})
}

func TestBlackmoorMovement(t *testing.T) {
	expect(t, "blackmoor", means{
		"movement('chain_shield').inches":                    "6",
		"movement('chainmail').inches":                       "9",
		"movement('chainmail', true, true).inches":           "9",
		"movement('unarmored', terrain = 'woods').inches":    "12",
		"movement('unarmored', true, false, 'woods').inches": "9/2",
		"movement('plate', false, true, 'uphill').inches":    "6",
		"movement('plate', false, true, 'downhill').inches":  "9",
		"movement('leather', true, false, 'swamp').inches":   "2",
		"movement('leather', false, true, 'river').inches":   "0",
		"movement_by_armor['shield_only'].encumbered":        "9",
		"movement_by_armor['shield_only'].charging":          "15",
		"encumbrance(7, 100, 500).encumbered":                "0",
		"encumbrance(7, 100, 501).encumbered":                "1",
		"encumbrance(5, 136).encumbered":                     "1",
		"encumbrance(9, 165).encumbered":                     "0",
		"fall(4).sprained":                                   "0",
		"fall(5).sprained":                                   "1/3",
		"fall(9).sprained":                                   "1/3",
		"fall(10).sprained":                                  "0",
		"fall(9).damage":                                     "0",
		"fall(10).damage":                                    "1",
		"fall(14).damage":                                    "1",
		"fall(30).damage":                                    "5",
		"climber[20].spotted":                                "1/2",
	})
}

func TestBlackmoorCharactersMoraleAndMagic(t *testing.T) {
	expect(t, "blackmoor", means{
		"new_score().score":                           "7",
		"roll(attribute).adjustment == -1":            "10/36",
		"roll(enchanted_armor).bonus":                 "13/8",
		"hits_gained(false, 7).hits":                  "21/6",
		"hits_gained(true, 9).hits":                   "33/6",
		"hits_gained(false, 5).hits":                  "16/6",
		"dice_off().lead > 0":                         "1/2",
		"fatigue['in_melee'].health":                  "-2",
		"morale(-2).passed":                           "10/36",
		"morale(2).passed":                            "30/36",
		"morale_due(9, 3).due":                        "1",
		"morale_due(10, 3).due":                       "0",
		"roll(morale_failure).result == 'falls_back'": "2/6",
		"spell_save(8).result == 'takes_effect'":      "21/36",
		"spell_save(8).result == 'delayed'":           "5/36",
		"spell_save(8).result == 'negated'":           "10/36",
	})
}
