package html_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/browsertest"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestInBrowser(t *testing.T) {
	browser := browsertest.Start(t)
	camp, blackmoor, marsh := sheetOf(t, "testdata/camp.toml"), sheetOf(t, "builtin:blackmoor"), sheetOf(t, "testdata/marsh.toml")
	all, one := []device{phone, tablet, desktop}, []device{desktop}
	for _, c := range []struct {
		name    string
		test    func(tab)
		sheet   []byte
		devices []device
	}{
		{"text stays text", textStaysText, camp, one},
		{"a tap rolls to the end", aTapRollsToTheEnd, camp, all},
		{"a modifier moves the light", aModifierMovesTheLight, camp, []device{phone}},
		{"matrices roll", matricesRoll, camp, one},
		{"keys are asked for", keysAreAskedFor, marsh, []device{phone}},
		{"cells and outputs roll", cellsRoll, marsh, []device{tablet}},
		{"a procedure is told", aProcedureIsTold, marsh, []device{phone, desktop}},
		{"real dice", realDice, marsh, []device{phone, desktop}},
		{"the log", theLog, camp, []device{phone}},
		{"the lit row is in sight", theLitRowIsInSight, sheetOf(t, written(t, hundredRows())), all},
		{"contents swallow a tap", contentsSwallowATap, camp, all},
		{"quick clicks", quickClicks, camp, one},
		{"search and links", searchAndLinks, camp, one},
		{"search as people type", searchAsPeopleType, marsh, one},
		{"the place is kept", thePlaceIsKept, blackmoor, []device{phone, desktop}},
		{"keyboard", keyboard, camp, one},
		{"dark mode and print", darkModeAndPrint, camp, one},
		{"cards fit", cardsFit, blackmoor, all},
		{"a wide table", aWideTable, marsh, all},
		{"controls have names", controlsHaveNames, marsh, one},
		{"house rules", houseRules, sheetOf(t, "testdata/house.toml"), []device{phone}},
		{"another language", anotherLanguage, sheetOf(t, "testdata/german.toml"), one},
		{"a long sheet", aLongSheet, sheetOf(t, written(t, manyTables())), one},
	} {
		for _, on := range c.devices {
			t.Run(c.name+" on a "+on.name, func(t *testing.T) { c.test(open(t, browser, on, c.sheet)) })
		}
	}
}

// written saves a rulebook, and returns its path.
func written(t *testing.T, toml string) string {
	path := filepath.Join(t.TempDir(), "rules.toml")
	if err := os.WriteFile(path, []byte(toml), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func textStaysText(t tab) {
	t.luck(0)
	t.tap("#épée .die")
	t.expect(result, "11|<script>window.attacked = 1</script>")
	t.expect("document.title", "Camp </title><script>window.attacked = 1</script>: Reference")
	t.expect(texts("#épée :is(h2, td)"), "Épée <img src=x onerror=window.attacked=1>|<script>window.attacked = 1</script>|Rusty")
	t.expect(each("a:not([href^='#']), [src]", "e.href"), "https://example.com/ann")
	t.expect(texts("footer p:first-child"), "Ann and Bob")
	// The policy stops any script but the page's own.
	t.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'window.attacked = 1'}))")
	t.expect("window.attacked", "undefined")
}

func contentsSwallowATap(t tab) {
	t.tap(".contents summary")
	t.expect(each("nav", "e.checkVisibility()"), "true")
	t.evaluate("document.querySelector('#omen').scrollIntoView({block: 'end'})")
	t.tapInPlace("#omen tbody tr:last-child td", 1)
	t.expect(each("nav, .tray", "e.checkVisibility()"), "false|false")
}

func searchAndLinks(t tab) {
	t.search("WANTS epee")
	t.expect(each(".card", "e.checkVisibility()"), "true|false|false|false|false")
	t.expect(texts(".tally, .found th"), "1 found|6–8")
	t.tap("#reaction a")
	t.expect(each(":target", "e.id + ' ' + e.checkVisibility()"), "épée true")
	t.search("zebra")
	t.expect(texts(".tally"), "Nothing matches.")
	t.tap(".contents summary")
	t.tap("nav a:last-child")
	t.expect(each(":target, nav", "e.checkVisibility()"), "false|true")
}

var shownCards = each(".card:not([hidden])", "e.id")

func searchAsPeopleType(t tab) {
	for query, want := range map[string]string{
		"1/3": "load", "4 1/2": "load", "chainmail.": "load", "(Barge)": "travel", "fighting": "fight|saves|odds|attack", "cleric 5+": "saves",
		"guide’s": "travel", `12"`: "travel",
	} {
		t.search(query)
		t.expect(shownCards, want)
		t.press(kb.Escape + kb.Escape)
	}
	t.search("slope" + kb.Enter)
	t.expect(shownCards+"+ ' at ' + document.activeElement.id", "ground|slope at slope")
}

func thePlaceIsKept(t tab) {
	const top, query = "Math.round(document.querySelector('#foe_size').getBoundingClientRect().top / 4)", "document.querySelector('.search').value"
	t.evaluate("document.querySelector('#foe_size').scrollIntoView()")
	t.settle()
	before := t.evaluate(top)
	t.search("")
	t.expect(top, before)
	t.press("morale" + kb.Escape)
	t.expect(top, before)

	t.press(kb.Escape + "j")
	t.expect(each(".card:focus", "(box => box.top > 0 && box.top < innerHeight && scrollY > 500)(e.getBoundingClientRect())"), "true")

	t.search("melee attack" + kb.Enter)
	t.tap(".contents summary")
	t.press(kb.Escape)
	t.expect(query, "melee attack")
	t.tap("#melee_attack a[href='#foe_size']")
	t.expect(query+"+"+inSight("#foe_size header"), "true")
	t.evaluate("history.back()")
	t.expect(query+"+"+inSight("#melee_attack a[href='#foe_size']"), "melee attacktrue")
	t.search(kb.Enter + kb.Escape)
	t.expect(query+"+"+inSight("#melee_attack header"), "true")
}

func keyboard(t tab) {
	t.luck(0)
	t.press("jjk++++r")
	t.expect(result, "2 + 4 = 6|Wants <script>window.attacked = 1</script>")
	t.search("lunge" + kb.Enter + "r" + kb.Escape)
	t.expect(texts("#duel .lit, .tally"), "|1–2|Lunge|Parry")
	t.luck(0.9)
	t.press(kb.Tab + kb.Enter)
	t.expect(result, "6")
	t.press(kb.Escape)
	t.expect(each(".tray", "e.hidden"), "true")
}

func darkModeAndPrint(t tab) {
	const isDark = "parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128"
	t.expect(isDark, "false")
	t.emulate("screen", "dark")
	t.expect(isDark, "true")
	t.tap(".mode")
	t.expect(isDark, "false")
	t.do(chromedp.Reload())
	t.expect(isDark, "false")
	t.tap(".mode")
	t.tap("#reaction .die")
	t.expect(isDark, "true")
	t.emulate("print", "dark")
	t.expect(isDark, "false")
	t.expect(each(".toolbar, #reaction :is(form, table), .tray", "e.checkVisibility()"), "false|false|true|false")
}

// manyTables has the tables t0 to t199.
func manyTables() string {
	var toml []byte
	for i := range 200 {
		toml = fmt.Appendf(toml, "[table.t%d]\nentries = [%s'Last of t%d.']\n", i, strings.Repeat("'Wolf', ", 19), i)
	}
	return string(toml)
}

func aLongSheet(t tab) {
	t.expect(each("#t150", "e.checkVisibility({contentVisibilityAuto: true})"), "false")
	t.tap(".contents summary")
	t.tap("nav a[href='#t150']")
	t.expect(each("#t150", "(top => top > 0 && top < 200)(e.getBoundingClientRect().top)"), "true")
	t.luck(0.99)
	t.tap("#t150 .die")
	t.expect(result, "20|Last of t150.")
	t.search("t199.")
	t.expect(each(".card:not([hidden])", "e.id + ' ' + (e.getBoundingClientRect().top < innerHeight)"), "t199 true")
}

func cardsFit(t tab) {
	t.evaluate("document.querySelectorAll('form details').forEach(e => e.open = true)")
	t.expect("document.documentElement.scrollWidth", t.evaluate("document.documentElement.clientWidth"))
	t.expect(`(boxes => boxes.length > 10 && boxes.every((a, i) => boxes.slice(0, i).every(b =>
		a.top >= b.bottom || b.top >= a.bottom || a.left >= b.right || b.left >= a.right)))
		([...document.querySelectorAll(".card")].map(card => card.getBoundingClientRect()))`, "true")
}

func aWideTable(t tab) {
	const last = "#attack thead tr:last-child > :last-child"
	t.evaluate("document.querySelector('#attack').scrollIntoView()")
	if t.device == phone {
		t.expect(inSight(last+", #attack .onward"), "false|true")
		t.tap("#attack .onward")
		t.expect("document.querySelector('#attack .scroll').scrollLeft > 100", "true")
		t.evaluate("document.querySelector('#attack .scroll').scrollTo(1000, 0)")
	}
	t.expect(inSight(last+", #attack .onward"), "true|false")
}

func controlsHaveNames(t tab) {
	t.evaluate("document.querySelectorAll('form[hidden], .tray').forEach(e => e.hidden = false), document.querySelectorAll('details').forEach(e => e.open = true)")
	t.evaluate("document.querySelector('.asking').hidden = true")
	tree, err := chromedp.Call(t.ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	if err != nil {
		t.Fatal(err)
	}
	named := 0
	for _, node := range tree.Nodes {
		if node.Ignored || !regexp.MustCompile(`button|box|link|image`).Match(node.Role.Value) || bytes.Contains(node.Role.Value, []byte("Inline")) {
			continue
		}
		named++
		if len(node.Name.Value) <= len(`"+"`) {
			t.Errorf("a %s is called %s", node.Role.Value, node.Name.Value)
		}
	}
	if named < 40 {
		t.Errorf("only %d controls were found", named)
	}
}

func houseRules(t tab) {
	t.tap(".legend a")
	t.expect(inSight(".house-rules h2"), "true")
	t.expect(texts(".house-rules td"), "Gleaming† (was Rusty)")
	t.tap(".house-rules h3 a")
	t.expect(texts(":target td:has(sup), :target .to-changes"), "Gleaming†|House rules")
}

func anotherLanguage(t tab) {
	t.luck(0)
	t.enter("#probe [name=anteil]", "0,5")
	t.enter("#probe [name=schaden]", "2W4+1"+kb.Enter)
	t.expect(result, "Summe 3/2|Genug Ja")
	t.enter("#probe [name=anteil]", "2W6"+kb.Enter)
	t.expect(each(".now .failed", "e.textContent.includes('is not a fraction')"), "true")
	t.enter("#probe [name=anteil]", "1 von 6"+kb.Enter)
	t.expect(result, "Summe 1/2|Genug Nein")
	t.expect(texts(".now .throw, .contents summary")+"+ document.documentElement.lang", "Inhalt|2W4 1 + 1 = 2de")
}
