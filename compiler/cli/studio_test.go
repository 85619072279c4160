//go:build !race

// Reading a PDF back is too slow under the race detector. The studio's own package has a test for races.

package cli_test

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/browsertest"

	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
)

const sky = `# Ours.
[table.sky]
roll = "d6"
rows = [
  ["1-3", "Clear"], # mostly
  ["4-6", "Rain"],
]

[note.watch]
text = "Two by two."
`

func TestStudioInBrowser(t *testing.T) {
	chromium := browsertest.Start(t)
	t.Run("from a paste to a PDF", func(t *testing.T) { fromAPasteToAPDF(openTab(t, chromium, startStudio(t, t.TempDir(), "0"), "")) })
	t.Run("house rules", func(t *testing.T) { houseRules(openTab(t, chromium, startStudio(t, t.TempDir(), "0"), "")) })
	for name, test := range map[string]func(tab){
		"the keys of a spreadsheet": spreadsheetKeys,
		"text stays text":           textStaysText,
		"a slip in TOML":            aSlipInTOML,
		"a change on disk":          aChangeOnDisk,
		"a second tab":              func(first tab) { aSecondTab(first, openTab(first.TB, chromium, first.runningStudio, "")) },
		"the program stops":         func(first tab) { theProgramStops(first, chromium) },
	} {
		t.Run(name, func(t *testing.T) { test(openTab(t, chromium, studioWith(t, sky), "")) })
	}
}

func fromAPasteToAPDF(t tab) {
	t.shows(".landing", "Paste them here")
	t.paste("Reaction (2d6)\n2-5 Hostile\n6-8 Wary\n10-12 Friendly\n\nWeather\n3-6 Clear\n7-12 Rain\n13-17 Storm\n")
	t.click(".found button", "Rolled on 3d6")
	t.shows(".found", "no row of weather holds 18")
	t.click("button", "Put 2 tables on my screen")
	t.shows(".ink", "DRAFT")
	t.click(".said button", "Change 6-8 to 6-9")
	t.shows("td.chance", "27.8%|55.6%|16.7%") // 10, 20 and 6 of 36
	t.click(`.placed[data-item="weather"]`, "")
	t.click(".said button", "Change 13-17 to 13-18")
	t.clickCell(2, 1)
	t.write("Hail like eggs")
	t.shows(".ink", "Hail like eggs")
	t.drag(`.placed[data-item="weather"]`, ".leaf.fresh")
	t.shows(".leaf", "Panel 1|Panel 2")

	pages := pagesOf(t, t.download("Download PDF", "my-tables-screen.pdf"))
	if len(pages) != 2 || !strings.Contains(pages[0], "6–9 Wary") || !strings.Contains(pages[1], "13–18 Hail like eggs") || strings.Contains(pages[0], "DRAFT") {
		t.Errorf("the PDF reads %q", pages)
	}
	if r := run("check", "--strict", t.folder); r.status != 0 {
		t.Error(r)
	}
}

func pagesOf(t tab, pdf []byte) (texts []string) {
	pool, err := webassembly.Init(webassembly.Config{MaxTotal: 1})
	t.check(err)
	defer pool.Close()
	pdfium, err := pool.GetInstance(patience)
	t.check(err)
	opened, err := pdfium.OpenDocument(&requests.OpenDocument{File: &pdf})
	t.check(err)
	for {
		text, err := pdfium.GetPageText(&requests.GetPageText{Page: requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: len(texts)}}})
		if err != nil {
			return texts
		}
		texts = append(texts, strings.Join(strings.Fields(text.Text), " "))
	}
}

func houseRules(t tab) {
	const file = "blackmoor-combat-our-way/rulebook.toml"
	t.click(".card", "Blackmoor")
	t.click(`.entry[data-key="morale"]`, "")
	t.click(`[data-list="named"] .part:has(code[title*="morale_target"]) input`, "")
	t.evaluate("document.activeElement.select()")
	t.write("8")
	t.saved(file, "\n[values]\nmorale_target = 8\n")
	t.shows(".ink", "On 8 or more")
	t.shows(`.effects [data-key="morale"] .bar`, "58.3%|41.7%") // 21 and 15 of 36
	t.click("button", "Roll and odds")
	t.click("button", "Roll it")
	t.shows(".story", "Passed")
	t.shows(".plot title", "0: 41.7%|1: 58.3%")

	t.click(`.entry[data-key="armor"]`, "")
	t.clickCell(3, 2)
	t.write("6")
	t.saved(file, "change = { Chainmail = { move = 6 } }")
	t.shows("td.house", "69")
	t.click(".details button", "Put it back")
	t.await("the mark", func() string { return t.evaluate(`document.querySelector('.entry[data-key="armor"] .dagger')`) }, "null")
}

func spreadsheetKeys(t tab) {
	t.clickCell(1, 0)
	t.write("4")
	t.press("Enter", 0)
	t.paste("5\tFog\t\"Thick,\nand wet\"\r\n6\tHail\t\r\n")
	t.press("ArrowUp", 0)
	t.press("Tab", 0)
	t.write("Oops")
	t.press("Escape", 0)
	t.press("ArrowUp", alt)
	t.shows("td.chance", "16.7%|50.0%|16.7%|16.7%")
	t.shows("td span", "4|Rain||1-3|Clear||5|Fog|Thick,\nand wet|6|Hail|")
	t.saved("rulebook.toml", `"Clear", ""], # mostly`)
	for range 3 {
		t.press("z", control)
	}
	t.saved("rulebook.toml", sky)
	t.press("y", control)
	t.saved("rulebook.toml", `[4,     "Rain"]`)
}

func textStaysText(t tab) {
	const attack = `<img src=x onerror="window.attacked=1"></script>`
	t.clickCell(0, 1)
	t.paste(attack)
	t.click(`input[name="title"]`, "")
	t.write(attack)
	for _, place := range []string{".cells", ".entries", ".ink"} {
		t.shows(place, "<img src=x")
	}
	if got := t.evaluate(`[window.attacked, document.images.length]`); got != ",1" { // the studio's own mark
		t.Errorf("got %s", got)
	}
}

func aSlipInTOML(t tab) {
	t.click("button", "TOML")
	t.click("textarea.code", "")
	t.evaluate("document.activeElement.setSelectionRange(1e6, 1e6)")
	t.write("\ntitle = \"Above")
	t.shows(".finding", "Line 7: this text has no closing quote")
	t.saved("rulebook.toml", sky)
	t.write(`"`)
	t.saved("rulebook.toml", "]\ntitle = \"Above\"\n\n[note.watch]")
}

func (t tab) changeOnDisk(old, fresh string) {
	path := filepath.Join(t.folder, "rulebook.toml")
	text, _ := os.ReadFile(path)
	t.check(os.WriteFile(path, []byte(strings.Replace(string(text), old, fresh, 1)), 0o666))
}

func aChangeOnDisk(t tab) {
	t.shows(".cells", "Rain")
	t.changeOnDisk("Rain", "Sleet")
	t.shows(".cells", "Sleet")

	t.clickCell(0, 1)
	t.write("Su")
	t.saved("rulebook.toml", `"Su"`)
	t.shows(".state", "Saved")
	t.changeOnDisk("Sleet", "Snow")
	t.write("n")
	t.shows(".conflict textarea", "Snow")
	t.saved("rulebook.toml", `"Snow"`)
	t.click("button", "Keep mine")
	t.saved("rulebook.toml", "\"Sun\"], # mostly\n  [\"4-6\", \"Sleet\"")
	t.click(`button[aria-label^="Undo"]`, "")
	t.saved("rulebook.toml", `"Snow"`)
}

func aSecondTab(first, second tab) {
	first.clickCell(0, 1)
	first.write("Mine")
	first.saved("rulebook.toml", "Mine")
	second.shows(".cells", "Mine")
	second.clickCell(1, 1)
	second.write("Yours")
	second.saved("rulebook.toml", "Yours")
	first.write("!")
	first.click(".conflict button", "Use the other version")
	first.shows("td span", "1-3|Mine|4-6|Yours")
}

func theProgramStops(t tab, chromium context.Context) {
	t.clickCell(0, 1)
	t.write("Sun")
	t.saved("rulebook.toml", `"Sun"`)
	t.shows(".state", "Saved")
	t.kill()
	t.write("ny")
	t.shows(".notice", "tablec has stopped")
	t.shows(".notice textarea", "Sunny")

	address, _ := url.Parse(t.address)
	again := openTab(t.TB, chromium, startStudio(t, t.folder, address.Port()), "")
	again.saved("rulebook.toml", strings.Replace(sky, "Clear", "Sunny", 1))
}

// BenchmarkKeystroke gives the median time from a keystroke in a cell until the browser has painted the page with it.
func BenchmarkKeystroke(b *testing.B) {
	var many strings.Builder
	for table := range 1000 {
		fmt.Fprintf(&many, "[table.t%d]\nroll = 'd20'\nrows = [\n", table)
		for row := range 20 {
			fmt.Fprintf(&many, "  [%d, 'A band of %d goblins'],\n", row+1, table*row)
		}
		many.WriteString("]\n")
	}
	chromium := browsertest.Start(b)
	for _, c := range []struct{ name, rules, table string }{
		{"Blackmoor", "[rulebook]\nextends = 'builtin:blackmoor'\n", "precedence"},
		{"1000 tables", many.String(), "t500"},
	} {
		b.Run(c.name, func(b *testing.B) {
			t := openTab(b, chromium, studioWith(b, c.rules), "?at="+c.table)
			t.clickCell(0, 1)
			t.shows(".placed[aria-current=true], .pager", "a")
			t.evaluate(`window.times = { saved: [], painted: [] }, addEventListener("input", ({ timeStamp, target: { value } }) => {
				const note = (list, isDone) => requestAnimationFrame(() => isDone() ? setTimeout(() => list.push(performance.now() - timeStamp)) : note(list, isDone));
				note(times.saved, () => document.querySelector(".state").textContent === "Saved");
				note(times.painted, () => document.querySelector(".ink").textContent.includes(value));
			})`)
			for i := 0; b.Loop(); i++ {
				t.evaluate("document.activeElement.select()")
				t.write(string(rune('А' + i%32))) // letters that the page does not have yet
				t.await("the page", func() string { return t.evaluate("times.painted.length") }, strconv.Itoa(i+1))
			}
			for _, list := range []string{"saved", "painted"} {
				median, _ := strconv.ParseFloat(t.evaluate("times."+list+".sort((a, b) => a - b)[times.painted.length >> 1]"), 64)
				b.ReportMetric(median, "ms-"+list)
			}
		})
	}
}
