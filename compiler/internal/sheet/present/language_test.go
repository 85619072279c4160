package present_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

const german = `
[rulebook]
title = "Wald"
language = "de"
[table.fund]
roll = "2W6"
rows = [["2 oder weniger", "{1W4} Räuber"], ["3 bis 11", "Siehe {beute}"], ["ab 12", "Händler mit {2 of beute distinct}"]]
[table.beute]
entries = ["Münzen", "Trank"]
[table.waffen]
key = "Waffe"
columns = [{ name = "Schaden", type = "dice" }, { name = "Groß", type = "bool" }, { name = "Last", type = "fraction" }, { name = "Bruch", type = "chance" }, "Preis"]
rows = [["Dolch", "1W4", "nein", "0,5", "1 von 6", 5], ["Axt", "2d6", "yes", "3,5", "25 %", "1.500"]]
`

func TestGerman(t *testing.T) {
	d := sheetOf(t, booktest.Compile(t, german), model.ReferenceSheet)
	expect(t, d.FullTitle()+"\n"+strings.ReplaceAll(sketch(d.Sections[0].Blocks...), "\u00a0", " "), `
Wald: Übersicht
# Fund 2W6
2W6 | Ergebnis
2 oder weniger | 1W4 Räuber
3–11 | Siehe Beute
12+ | Händler mit [zwei Würfe auf Beute, ohne Wiederholung]
# Beute W2
W2 | Ergebnis
1 | Münzen
2 | Trank
# Waffen
Waffe | Schaden | Groß | Last | Bruch | Preis
Dolch | 1W4 | Nein | 0,5 | 1 von 6 | 5
Axt | 2W6 | Ja | 3,5 | 25 % | 1.500`)
}

func TestAThousandAmongFractions(t *testing.T) {
	expect(t, sketch(reference(t, `
[rulebook]
language = "de"
[table.last]
key = "Ding"
columns = [{ name = "Gewicht", type = "fraction" }]
rows = [["Karren", "1.500"], ["Brot", "1,5"]]`)...), "# Last\nDing | Gewicht\nKarren | 1.500\nBrot | 1,5")
}

func TestHouseRulesKeepTheLanguageAndMayChangeItsWords(t *testing.T) {
	expect(t, handout(t, german, `words = { was = "[einst {old}]" }
[patch.waffen]
change = { Dolch = { last = "0,75" } }`), `
# Waffen
Waffe | Schaden | Groß | Last | Bruch | Preis
Dolch | 1W4 | Nein | 0,75† [einst 0,5] | 1 von 6 | 5`)
}

func TestEachFileIsReadInItsOwnLanguage(t *testing.T) {
	expect(t, handout(t, `
[table.gear]
key = "Item"
columns = [{ name = "Weight", type = "fraction" }]
rows = [["Cart", "1,500"]]`, `language = "de"
[patch.gear]
change = { Cart = "1,500" }`), "# Gear\nItem | Weight\nCart | 1,500† (vorher 1.500)")
}

// TestNoEnglishIsLeft prints a rulebook that has no words of its own in a language with another script.
func TestNoEnglishIsLeft(t *testing.T) {
	book := layered(t, `
[rulebook]
title = "Лес"
language = "ru"
[enum."цвет"]
values = ["Алый"]
[table."а"]
roll = "2к6"
assumed = "Так."
rows = [["2 или меньше", "{2 of б distinct}"], ["3-11", "{а}"], [12, "и {1к4 of б}{25%: да}"]]
[table."б"]
entries = ["Раз", "Два"]
[table."в"]
key = { name = "Доля", type = "fraction", thresholds = true }
columns = [{ name = "Да", type = "bool" }]
rows = [["1:2", true], ["1:1", false]]
[procedure."г"]
inputs = [{ name = "Сила", type = "int", min = 1, default = 2 }]
steps = [["итог", "сила + 1"]]
[check."д"]
assert = "1 < 2"
[note."е"]
text = "{3 of б}"
[sheet."ж"]
odds = true`, `title = "Дом"
[patch."в"]
change = { "1:1" = true }
remove = ["1:2"]
[patch."е"]
remove = true
[note."з"]
text = "Ново."`)
	for _, sheet := range book.Sheets {
		d := present.Sheet(book, sheet)
		printed := d.FullTitle() + d.Legend.String() + sketch(d.Sections[0].Blocks...)
		if latin := regexp.MustCompile(`[A-Za-z]+`).FindAllString(printed, -1); latin != nil {
			t.Errorf("%s has %q in:\n%s", sheet.ID, latin, printed)
		}
	}
}
