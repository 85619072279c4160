package html_test

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func aTapRollsToTheEnd(t tab) {
	t.luck(0)
	t.tap("#reaction tbody td")
	t.expect(result+"+"+texts(".lit"), "2|Hostile2–5|Hostile")
	t.luck(0.4, 0.6, 0.9) // 3 and 4, and then 6 and 6
	t.tap("#reaction .die")
	t.expect(result, "7|Wants Rusty")
	t.expect(texts("th.lit, .was, .said"), "6–8|21–66|Reaction: 7 Wants Rusty")
	t.luck(0)
	t.tap("#omen .die")
	t.expect(texts("th.was, #reaction .lit"), "6–8|21–66")
}

func aModifierMovesTheLight(t tab) {
	t.luck(0, 0.9)
	t.tap("#épée .stepper button:last-child")
	t.tap("#épée .die")
	t.expect(texts(".now .total, #épée th.lit"), "11–16|16 + 1 = 17")
	t.enter("#épée input", "100")
	t.expect(texts(".now .total, #épée th.lit"), "21–66|16 + 100 = 116")
	t.expect(texts(".earlier .total"), "16 + 1 = 17")
	t.luck(0)
	t.enter("#reaction input", "-5"+kb.Enter)
	t.expect(result, "2 − 5 = −3|Hostile")
	t.do(chromedp.Reload())
	t.expect(each("#reaction input, #épée input", "e.value"), "-5|100")
}

func matricesRoll(t tab) {
	t.luck(0.9)
	t.tap("#duel .die")
	t.expect(texts("#duel .lit"), "3–6|Slash|Feint")
	t.enter("#duel select", "W")
	t.tap("#duel .die")
	t.expect(texts("#duel .lit")+"+"+result, "3–6|Wary|Feint6|Feint")
	t.tap("#omen .die")
	t.expect(result+"+"+texts("#omen td.lit"), "4, 6|HareHare")
}

func keysAreAskedFor(t tab) {
	t.tap("#saves .die")
	t.enter("#saves select", "C")
	t.enter("#saves input", "6")
	t.expect(result+"+"+texts("#saves .lit"), "Death 9|Wands 10Cleric|5+|9|10")
	t.enter("#saves select", "F")
	t.expect(result, "table saves has no row for Fighter, 6")

	t.luck(0)
	t.enter("#odds [name='0']", "7:3"+kb.Enter)
	t.expect(result, "1|Hold")
	t.enter("#odds [name=':shift']", "-1")
	t.expect(result, "1|Flee")
}

func cellsRoll(t tab) {
	t.luck(0.5)
	t.tap("#ground tbody tr:last-child .dice") // in text
	t.expect(result, "8")
	t.tap("#load .dice") // a cell of dice
	t.expect(result, "4")
	t.tap("#ground a")
	t.expect(result+"+"+texts(":target .lit"), "Steep2|Steep")
	t.luck(0, 0.9)
	t.tap("#ground .die")
	t.expect(result, "1|Steep hill")
	t.luck(0, 0.9, 0)
	t.tap("#scout .die")
	t.expect(result, "Here Gentle hill|There A pool 2 feet deep")
}

func aProcedureIsTold(t tab) {
	t.expect(each("#fight [name]", "e.name + ' ' + e.checkVisibility()"), "knight.hits true|ogre.hits true|knight.needs false|ogre.needs false|blessed false")
	t.tap("#fight .die")
	t.expect(each(".tray", "e.hidden")+"+ document.activeElement.name", "trueknight.hits")
	t.enter("#fight [name='knight.hits']", "5")
	t.enter("#fight [name='ogre.hits']", "9")
	t.tap("#fight summary")
	t.tap("#fight [name=blessed]")
	t.luck(0, 0.5, 0, 0.9) // the knight misses, the ogre hits for 1, and the knight for 8 + 1
	t.tap("#fight .die")
	t.expect(result, "Won Yes|Rounds 2")
	t.expect(texts(".now :is(.round > span, .throw, .gives)"),
		"Round 1|d20 1|Theirs 9|d20 11|d6 1|Mine 4|Round 2|d20 19|d8 8|Theirs 0|Rounds 2")
	t.expect(texts(".now .call > b"), "Knight: (Hits: 5; Needs: 11); Ogre: (Hits: 9; Needs: 11); Blessed: Yes")
	t.do(chromedp.Reload())
	t.expect(each("#fight [name$=hits], #fight summary b", "e.value ?? e.textContent"), "5|9|1")
	t.tap("#fight summary")
	t.tap("#fight [type=reset]")
	t.expect(each("#fight [name$=hits], #fight summary b", "e.value ?? e.textContent"), "||")
}

func realDice(t tab) {
	const question = "document.querySelector('.asking span').firstChild.textContent"
	t.tap(".open-tray")
	t.tap(".own input")
	t.enter("#fight [name='knight.hits']", "5")
	t.enter("#fight [name='ogre.hits']", "3"+kb.Enter)
	t.expect(question, "What does the d20 show?")
	t.enter(".asking input", "21"+kb.Enter)
	t.expect(question, "What does the d20 show?")
	t.tap(".faces button:nth-child(12)")
	t.expect(question, "What does the d8 show?")
	t.tap(".undo")
	t.enter(".asking input", "11"+kb.Enter)
	t.enter(".asking input", "3"+kb.Enter)
	t.expect(result, "Won Yes|Rounds 1")
	t.luck(0.9)
	t.tap(".again")
	t.tap(".faces button:last-child")
	t.tap(".rest")
	t.expect(texts(".now .throw"), "d20 20|d8 8")
}

func theLog(t tab) {
	t.luck(0)
	t.tap("#reaction .die")
	for range 22 {
		t.evaluate("document.querySelector('.again').click()")
	}
	t.do(chromedp.Reload())
	t.tap(".open-tray")
	t.expect(texts(".earlier li:is(:first-child, :last-child) summary"), "23. Reaction2 Hostile|4. Reaction2 Hostile")
	t.tap(".earlier summary")
	t.expect(texts(".earlier .throw"), "2d6 1 + 1 = 2")
	t.tap(".forget")
	t.do(chromedp.Reload())
	t.expect(texts(".earlier li"), "")
}

// hundredRows has a d100 table with some long results.
func hundredRows() string {
	entries := make([]string, 100)
	for i := range entries {
		entries[i] = "'Omen" + strings.Repeat(" and more", i%10*i%10*4) + "'"
	}
	return "[table.omen]\nentries = [" + strings.Join(entries, ", ") + "]"
}

func theLitRowIsInSight(t tab) {
	t.tap("#omen .die")
	t.expect(fmt.Sprintf(`Array.from({length: 100}, (_, i) => i * 37 %% 100).filter(row => {
		Math.random = () => (row + 0.5) / 100;
		document.querySelector(".again").click();
		const told = document.querySelector(".told");
		return %s !== "true" || %s !== "true" || told.scrollWidth > told.clientWidth;
	})`, inSight("td.lit"), inSight(".now .result p")), "")
}

func quickClicks(t tab) {
	t.luck(0)
	for count := 1; count <= 4; count++ {
		t.tapInPlace("#reaction tbody td", count)
	}
	t.expect(texts(".now h2")+"+ getSelection()", "4. Reaction")
}
