package present_test

import (
	"testing"

	"github.com/tablec/tablec/compiler/internal/model"
)

func handout(t *testing.T, base, house string) string {
	t.Helper()
	return sketch(sheetOf(t, layered(t, base, house), model.HandoutSheet).Sections[0].Blocks...)
}

func TestHandoutOfATableWithGroups(t *testing.T) {
	expect(t, handout(t, saves, `
[patch.saves]
change = { "Thief (*any*)" = { 5000 = { key = 4000, wands = 11 } } }
notes = { a = "Only by night." }`), `
# Savesb
Class | XP | Against/Death | Against/Wands
== Worldly
Thief (any) | 2,000–3,999† (was 2,000–4,999) | 13 | 14
| 4,000+† (was 5,000+) | 12 | 11† (was 13)
a Only by night.† (was: Only by day.)
b Roll high.`)
}

func TestHandoutHasWhatFollowsFromAHouseRule(t *testing.T) {
	expect(t, handout(t, `
[values]
target = 7
step = 10
[table.armor]
key = "Armor"
columns = ["Move"]
rows = [["Plate", 6], ["Mail", 9]]
[table.pace]
key = { name = "Armor", type = "armor" }
columns = [{ name = "Charge", type = "int", formula = "armor[armor].move * 2" }]
[table.mood]
title = "Temper"
roll = "d6"
rows = [["1-3", "Sour"], ["4+", "Sweet"]]
[procedure.morale]
steps = [["score", "2d6", "Roll 2d6."], ["passed", "score >= target", "On {= target} or more they stand."]]
[procedure.fall]
inputs = [{ name = "Feet", type = "int", min = 0, max = 100 }]
steps = [["damage", "floor(feet / step)"]]
[note.luck]
text = "You stand {= odds(morale().passed)} of the time."
[note.same]
text = "Nothing new."`, `
[values]
target = 8
step = 5
[patch.armor]
change = { Mail = { move = 8 } }
[patch.mood]
title = "Mood"
roll = "d8"
[patch.fall]
change = { feet = { max = 200 } }`), `
# Armor
Armor | Move
Mail | 8† (was 9)
# Pace
Armor | Charge
Mail | 16† (was 18)
# Mood† d8
d8† (was d6) | Result
1–3 | Sour
4+ | Sweet
† Mood (was Temper)
# Morale
2. On 8 or more they stand.† (was: On 7 or more they stand.)
# Fall
Given: Feet (0 to 200)† (was: Feet (0 to 100)).
step = 5† (was 10)
Damage: floor(feet / step)†
# Luck
You stand 41.7% of the time.†
(was: You stand 58.3% of the time.)`)
}
