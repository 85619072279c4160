package tables_test

import (
	"fmt"
	"math/big"
	"testing"
)

func TestSkirmish(t *testing.T) {
	expect(t, "skirmish", means{
		"swap_ranks(dexterity = 11).swapped":                        "1/2",
		"flee(4).escaped":                                           "1/216",
		"attack(11).hit":                                            "10/20",
		"attack(1).hit":                                             "1",
		"attack(21).hit":                                            "0",
		"attack(1, 'defensive', flanking = true).hit":               "0",
		"attack(11, 'balanced', 'defensive').hit":                   "8/20",
		"attack(11, 'balanced', 'offensive').hit":                   "14/20",
		"attack(11, target_charged = true).hit":                     "12/20",
		"attack(11, target_breaking = true).hit":                    "12/20",
		"attack(11, weapon_damage = '2d4').damage":                  "10/20 * 5",
		"attack(11, 'offensive').damage":                            "12/20 * 11/2",
		"attack(11, 'offensive', charging = true).damage":           "14/20 * 11",
		"attack(11, flanking = true).damage":                        "14/20 * 7",
		"attack(11, charging = true, flanking = true).damage":       "16/20 * 7",
		"brace(11).damage":                                          "12/20 * 7",
		"brace(11, true, 'offensive', weapon_damage = 'd8').damage": "14/20 * 13",
		"shoot_into_melee(11).result == 'hits_ally'":                "5/20",
		"shoot_into_melee(11).result == 'miss'":                     "5/20",
		"shoot_into_melee(11, 2).result == 'hit'":                   "12/20",
		"shoot_into_melee(2, 10).result == 'hit'":                   "15/20",
		"break_line(11, 3).broke":                                   "4/20",
		"initiative().total":                                        "7/2",
		"initiative(5).total":                                       "5/2",
		"initiative(6).total + initiative(14).total":                "7",
		"initiative(15).total":                                      "9/2",
		"distance[10].range == 'reach'":                             "1",
		"distance[41].range == 'long'":                              "1",
		"champion[3].foes + champion[7].foes":                       "10",
		"has(champion[8].foes)":                                     "0",
		"hit_chance[15].flanking":                                   "10/20",
	})
}

func TestColourMeleeMatrices(t *testing.T) {
	armed := []string{"parry_riposte", "wild_slash_hack", "sidestep_thrust"}
	unarmed := []string{"knee_to_groin", "grab_headbutt", "straight_left_to_jaw"}
	results := map[byte]string{'-': "no_result", 'A': "advantage_a", 'B': "advantage_b"}
	want := means{}
	for table, m := range map[string]struct {
		down, across []string
		cells        string
	}{
		"armed":   {armed, armed, "-AB" + "B-A" + "AB-"},
		"unarmed": {unarmed, unarmed, "-AB" + "B-A" + "AB-"},
		"mixed": {
			[]string{"dodge_back", "kick_to_kneecap", "sidestep_punch"}, []string{"cut_to_head", "slash_hack", "thrust"},
			"--B" + "BA-" + "ABA",
		},
	} {
		for i := range len(m.cells) {
			want[fmt.Sprintf("%s['%s', '%s'] == '%s'", table, m.down[i/3], m.across[i%3], results[m.cells[i]])] = "1"
		}
	}
	expect(t, "colour-melee", want)
}

func TestColourMeleeExchanges(t *testing.T) {
	expect(t, "colour-melee", means{
		"armed_exchange().result == 'incapacitated'":                   "1/9",
		"armed_exchange().result == 'wound'":                           "2/3 * 2/6",
		"armed_exchange(3, -2).result == 'incapacitated'":              "1/3 * 4/6",
		"armed_exchange(3, -2).result == 'wound'":                      "1/3 * 2/6 + 1/3 * 1/6",
		"unarmed_exchange(modifier_b = 1).result == 'incapacitated'":   "1/3 * 1/6 + 1/3 * 2/6",
		"mixed_exchange().advantage == 'advantage_a'":                  "3/9",
		"mixed_exchange().result == 'miss'":                            "3/9 + 6/9 * 3/6",
		"mixed_exchange(style_a = 'boxer').advantage == 'advantage_a'": "4/6 * 2/3",
		"mixed_exchange(style_a = 'cad').advantage == 'no_result'":     "4/6 * 2/3 + 1/6 * 1/3",
		"armed_exchange().hero_a_hits":                                 "0",
		"armed_exchange(hero_a = true).hero_a_hits":                    "1/3 * 1/6 + 1/3 * 5/6 * 1/6",
		"mixed_exchange(hero_b = true).hero_b_hits":                    "1/3 * 1/6 + 1/3 * 5/6 * 1/6",
		"blow_chance[2, 'incapacitated']":                              "3/6",
		// The boxer's grab beats the cad's left, and his left the cad's knee.
		"unarmed_exchange(style_a = 'boxer', style_b = 'cad').advantage == 'advantage_a'": "2/6 * 1/6 + 4/6 * 4/6",
	})
}

func TestWilderness(t *testing.T) {
	expect(t, "wilderness", means{
		"roll(feature).feature == 'hill' and roll(hill).slope == 'steep'": "1/18",
		"roll(water).kind == 'pond'":                                      "1/2",
		"encounter_distance(false).inches":                                "18",
		"encounter_distance(false).inches == 28":                          "1/36",
		"encounter_distance(true).yards":                                  "20",
		"max_hit_dice(0).hit_dice":                                        "0",
		"max_hit_dice(4).hit_dice":                                        "14",
		"lone_monster(3, 4).surprised":                                    "1/6",
		"lone_monster(4, 4).alone":                                        "0",
		"location().x":                                                    "13",
		"location().y == 8":                                               "1/36",
		"drop_die().x":                                                    "25/2",
		"melee_dice(2).dice":                                              "2",
		"melee_dice(2, ['rear', 'flanking', 'higher_elevation']).dice":    "6",
		"melee_dice(3, ['lower_elevation', 'in_tough_terrain']).dice":     "1",
		"melee_dice(1, ['lower_elevation', 'in_tough_terrain']).dice":     "0",
		"defense[7].troop == 'light_foot'":                                "1",
		"defense[4].troop == attack['cleric'].troop":                      "1",
		"defense[-1].troop == attack['fighter'].troop":                    "1",
		"terrain_cost['steep_hill'].cost":                                 "3",
	})
}

func TestArcade(t *testing.T) {
	expect(t, "arcade", means{
		"resist_magic(resistance = 2).resisted":    "11/36",
		"resist_magic(0).resisted":                 "0",
		"resist_chance[6].resists":                 "31031/46656",
		"attack(0, 3).damage":                      "0",
		"attack(20, 0).damage":                     "10",
		"attack(3, 0, magic_weapon = true).damage": "3 * 4/6",
		"attack(1, 2, magic_armor = true).damage":  "1/2 * 1/2 * 1/2",
		"attack(2, 1).jammed":                      "0",
		"attack(2, 1, can_jam = true).jammed":      "11/36",
		"damage_chance[1, 1]":                      "1/2 * 2/3",
		"knock_out(4, 4).knocked_out":              "0",
		"knock_out(5, 4).knocked_out":              "1",
		"sanity_test(7, 3).passed":                 "21/36",
		"sanity_test(7, 3, shocked = true).passed": "15/36",
		"sanity_test(7, 3, cost = 2).left":         "21/36 * 3 + 15/36 * 1",
		"sanity_test(7, 3, cost = 2).mad":          "0",
		"sanity_test(7, 3, cost = 4).mad":          "15/36",
	})
}

// binomial is the chance that k of n dice show one of so many faces in six.
func binomial(n, k, faces int64) *big.Rat {
	p := new(big.Rat).SetInt(new(big.Int).Binomial(n, k))
	for i := range n {
		if i < k {
			p.Mul(p, big.NewRat(faces, 6))
		} else {
			p.Mul(p, big.NewRat(6-faces, 6))
		}
	}
	return p
}

func TestArcadeDamageByPools(t *testing.T) {
	want := means{}
	for _, pools := range [][2]int64{{1, 1}, {3, 2}, {8, 6}, {5, 20}, {20, 20}} {
		mean := new(big.Rat)
		for blood := range pools[0] + 1 {
			for parries := range min(blood, pools[1]+1) {
				p := new(big.Rat).Mul(binomial(pools[0], blood, 3), binomial(pools[1], parries, 2))
				mean.Add(mean, p.Mul(p, big.NewRat(blood-parries, 1)))
			}
		}
		want[fmt.Sprintf("attack(%d, %d).damage", pools[0], pools[1])] = mean.RatString()
	}
	want["mean_damage[3, 2]"] = want["attack(3, 2).damage"]
	expect(t, "arcade", want)
}
