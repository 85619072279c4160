package present_test

import (
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

const base = `
[rulebook]
title = "Border War"
source = "*Ann* Author"
license = "CC BY 4.0"

[enum.mood]
values = ["Steady", "Routed"]

[check.plate_is_slow]
text = "Plate is never the faster."
assert = "armor['plate'].move <= armor['mail'].move"

[table.armor]
key = "Armor"
columns = ["AC", { name = "Move", type = "int", unit = "″" }]
rows = [["Plate", 2, 6], ["Mail", 4, 9], ["Leather", 6, 12]]

[procedure.morale]
inputs = [{ name = "Modifier", type = "int", min = -2, max = 2, default = 0 }]
steps = [
  ["score", "2d6 + modifier", "Roll 2d6 and add the modifier."],
  ["margin", "score - 7"],
  ["passed", "margin >= 0", "On 7 or more the group stands, even at {night}."],
]
outputs = ["passed"]

[procedure.fall]
inputs = [{ name = "Feet", type = "int", min = 0, max = 100, default = 10 }]
steps = [["damage", "floor(feet / 10)"]]
outputs = ["damage"]

[note.night]
text = "Torches burn an hour."
assumed = "Assumed to be tallow."
`

func TestReferenceSheet(t *testing.T) {
	d := sheetOf(t, booktest.Compile(t, base), model.ReferenceSheet)
	expect(t, d.FullTitle()+" / "+d.Credit.String()+d.Legend.String(), "Border War: Reference / Ann Author · CC BY 4.0")
	expect(t, sketch(d.Sections[0].Blocks...), `
# Armor
Armor | AC | Move
Plate | 2 | 6″
Mail | 4 | 9″
Leather | 6 | 12″
# Morale
1. Roll 2d6 and add the modifier.
2. On 7 or more the group stands, even at Night.
# Fall
Given: Feet (0 to 100, usually 10).
Damage: floor(feet / 10)
# Night*
Torches burn an hour.
* Assumed to be tallow.
# Terms
• Mood: Steady · Routed
# Always true
• Plate is never the faster.`)
}

func TestEntry(t *testing.T) {
	book := booktest.Compile(t, base+`
[sheet.screen]
panels = [{ title = "Fight", items = ["armor", "morale"] }]`)
	for id, want := range map[string]string{
		"mood":          "# Mood\nSteady · Routed",
		"plate_is_slow": "# Plate is slow\nPlate is never the faster.\narmor['plate'].move <= armor['mail'].move",
		"morale":        "# Morale\n1. Roll 2d6 and add the modifier.\n2. On 7 or more the group stands, even at Night.",
		"screen":        "# Screen\n• Fight\n• Armor\n• Morale",
	} {
		expect(t, sketch(present.Entry(book, book.ByID[id])), want)
	}
	if d := sheetOf(t, book, "screen"); !d.Page.Panels || d.Sections[0].Title != "Fight" || len(d.Sections[0].Blocks) != 2 {
		t.Errorf("got %+v", d)
	}
}

const house = `
[patch.armor]
change = { "Mail" = { move = 6 } }
add = { "Scale" = { like = "Plate", ac = 3 } }
remove = ["Leather"]

[patch.morale]
change = { passed = ["margin >= 1", "On 8 or more the group stands."] }

[patch.night]
remove = true

[note.rain]
text = "Bows are useless."
`

func TestHouseRulesAreMarked(t *testing.T) {
	d := sheetOf(t, layered(t, base, house), model.ReferenceSheet)
	expect(t, d.Legend.String(), "† House rule: differs from Border War.")
	expect(t, sketch(d.Sections[0].Blocks[:2]...), `
# Armor†
Armor | AC | Move
Plate | 2 | 6″
Mail | 4 | 6″†
Scale† | 3 | 6″
† Removed by house rule: Leather.
# Morale
1. Roll 2d6 and add the modifier.
2. On 8 or more the group stands.†`)
}

func TestHandout(t *testing.T) {
	d := sheetOf(t, layered(t, base, house), model.HandoutSheet)
	expect(t, sketch(d.Sections[0].Blocks...), `
# Armor†
Armor | AC | Move
Mail | 4 | 6″† (was 9″)
Scale† | 3 | 6″
† Removed by house rule: Leather.
# Morale
2. On 8 or more the group stands.† (was: On 7 or more the group stands, even at Night.)
# Rain†
Bows are useless.
† Added by house rule.
# No longer used
• Night`)
	if columns := d.Sections[0].Blocks[0].Table.Columns; columns[1].Align != doc.Right || columns[2].Align != doc.Center {
		t.Error("only numbers with nothing after them should line up on the right")
	}
	if !d.Page.PreferOne {
		t.Error("a handout should try for one page")
	}
}

func TestChangedStepWithoutASentence(t *testing.T) {
	d := sheetOf(t, layered(t, base, "[patch.morale]\nchange = { margin = ['score - 8'] }"), model.HandoutSheet)
	expect(t, sketch(d.Sections[0].Blocks...), "# Morale†\n† Worked out differently by house rule: margin = score - 8 (was score - 7).")
}
