package html_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestInBrowser(t *testing.T) {
	browser := startBrowser(t)
	for _, c := range []struct {
		name string
		test func(tab)
	}{
		{"text stays text", textStaysText},
		{"a tap rolls", aTapRolls},
		{"totals have their weights", totalsHaveTheirWeights},
		{"a modifier stretches", aModifierStretches},
		{"matrices roll", matricesRoll},
		{"search and links", searchAndLinks},
		{"keyboard", keyboard},
		{"dark mode and print", darkModeAndPrint},
	} {
		t.Run(c.name, func(t *testing.T) { c.test(open(t, browser, "testdata/camp.toml")) })
	}
	t.Run("cards fit", func(t *testing.T) { cardsFit(open(t, browser, "builtin:blackmoor")) })
	t.Run("quotes in a search", func(t *testing.T) { quotesInASearch(open(t, browser, "builtin:blackmoor")) })
	t.Run("a long sheet", func(t *testing.T) { aLongSheet(open(t, browser, manyTables(t))) })
}

func textStaysText(t tab) {
	t.expect("window.attacked", "undefined")
	t.expect("document.title", "Camp </title><script>window.attacked = 1</script>: Reference")
	t.expect(texts("#épée :is(h2, td)"), "Épée <img src=x onerror=window.attacked=1>|<script>window.attacked = 1</script>|Rusty")
	t.expect(each("a:not([href^='#']), [src]", "e.href"), "https://example.com/ann")
	t.expect(texts("footer p:first-child"), "Ann and Bob")
	// The policy stops any script but the page's own.
	t.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'window.attacked = 1'}))")
	t.expect("window.attacked", "undefined")
}

func aTapRolls(t tab) {
	t.luck(0)
	t.click("#reaction tbody td")
	t.expect(texts(".lit, #reaction output"), "2 Hostile|2–5|Hostile")
	t.luck(0.999)
	t.click("#reaction .die")
	t.expect(texts(".lit, #reaction output"), "12 Friendly|9–12|Friendly")
}

func totalsHaveTheirWeights(t tab) {
	t.expect(`Array.from({length: 36}, (_, i) => {
		Math.random = () => (i + 0.5) / 36;
		document.querySelector("#reaction .die").click();
		return document.querySelector("#reaction output b").textContent;
	})`, "2,3,3,4,4,4,5,5,5,5,6,6,6,6,6,7,7,7,7,7,7,8,8,8,8,8,9,9,9,9,10,10,10,11,11,12")
}

func aModifierStretches(t tab) {
	t.luck(5.5 / 36)
	t.click("#épée [data-step='1']")
	t.click("#épée .die")
	t.expect(texts("#épée :is(output b, th.lit)"), "17|11–16")
	t.do(chromedp.SendKeys(chromedp.CSS("#épée input"), kb.End+"00"))
	t.expect(texts("#épée :is(output, th.lit)"), "16 + 100 = 116 Rusty|21–66")
	t.luck(0)
	t.do(chromedp.SendKeys(chromedp.CSS("#reaction input"), "-5"+kb.Enter))
	t.expect(texts("#reaction :is(output, th.lit)"), "2 − 5 = −3 Hostile|2–5")
}

func matricesRoll(t tab) {
	t.luck(0.9)
	t.click("#duel .die")
	t.expect(texts("#duel .lit"), "3–6|Slash|Feint")
	t.click("#omen .die")
	t.expect(texts("#omen :is(output, .lit, input)"), "4, 6 Hare|Hare")
}

func searchAndLinks(t tab) {
	t.search("WANTS epee")
	t.expect(each(".card", "e.checkVisibility()"), "true|false|false|false|false")
	t.expect(texts(".tally, .found th"), "1 of 5 shown|6–8")
	t.click("#reaction a")
	t.expect(each(":target", "e.id + ' ' + e.checkVisibility()"), "épée true")
	t.expect(texts(".lit"), "")
	t.search("zebra")
	t.expect(texts(".tally"), "Nothing found")
	t.click("summary")
	t.click("nav a:last-child")
	t.expect(each(":target, nav", "e.checkVisibility()"), "false|true")
}

func quotesInASearch(t tab) {
	t.search("foe’s size")
	t.expect(each("#foe_size", "e.checkVisibility()"), "true")
	t.press(kb.Enter + kb.Escape)
	t.search(`12" unarmored`)
	t.expect(each("#foe_size, #armor", "e.checkVisibility()"), "true|false")
}

func keyboard(t tab) {
	t.luck(0)
	t.press("jjk++++r")
	t.expect(texts("#reaction output b"), "6")
	t.search("lunge" + kb.Enter + "r" + kb.Escape)
	t.expect(texts("#duel .lit, .tally"), "|1–2|Lunge|Parry")
	t.luck(0.9)
	t.press(kb.Tab + kb.Enter)
	t.expect(texts("#duel output"), "6")
}

func darkModeAndPrint(t tab) {
	const isDark = "parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128"
	t.expect(isDark, "false")
	t.emulate("screen", "dark")
	t.expect(isDark, "true")
	t.click(".mode")
	t.expect(isDark, "false")
	t.click(".mode")
	t.expect(isDark, "true")
	t.emulate("print", "dark")
	t.expect(isDark, "false")
	t.expect(each(".toolbar, #reaction :is(.roller, table)", "e.checkVisibility()"), "false|false|true")
}

// manyTables writes a rulebook of the tables t0 to t199, and returns its path.
func manyTables(t *testing.T) string {
	var toml []byte
	for i := range 200 {
		toml = fmt.Appendf(toml, "[table.t%d]\nentries = [%s'Last of t%d.']\n", i, strings.Repeat("'Wolf', ", 19), i)
	}
	path := filepath.Join(t.TempDir(), "many.toml")
	if err := os.WriteFile(path, toml, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func aLongSheet(t tab) {
	t.expect(each("#t150", "e.checkVisibility({contentVisibilityAuto: true})"), "false")
	t.click("summary")
	t.click("nav a[href='#t150']")
	t.expect(each("#t150", "(top => top > 0 && top < 200)(e.getBoundingClientRect().top)"), "true")
	t.luck(0.99)
	t.click("#t150 .die")
	t.expect(texts("#t150 output"), "20 Last of t150.")
	t.search("t199.")
	t.expect(each(".card:not([hidden])", "e.id + ' ' + (e.getBoundingClientRect().top < innerHeight)"), "t199 true")
}

func cardsFit(t tab) {
	for _, width := range []int64{320, 820, 1700} {
		t.do(chromedp.EmulateViewport(width, 800), chromedp.Reload())
		t.expect("document.documentElement.scrollWidth <= innerWidth", "true")
		t.expect(`(boxes => boxes.length > 10 && boxes.every((a, i) => boxes.slice(0, i).every(b =>
			a.top >= b.bottom || b.top >= a.bottom || a.left >= b.right || b.left >= a.right)))
			([...document.querySelectorAll(".card")].map(card => card.getBoundingClientRect()))`, "true")
	}
}
