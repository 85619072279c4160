package html_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/emit/page"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// device is a size of screen, and whether it is touched.
type device struct {
	name          string
	width, height int64
	touch         bool
}

var (
	phone   = device{"phone", 375, 667, true}
	tablet  = device{"tablet", 820, 1180, true}
	desktop = device{"desktop", 1400, 800, false}
)

// tab is a sheet that is open in a browser.
type tab struct {
	*testing.T
	ctx context.Context
	device
}

// sheetOf returns the last sheet that a rulebook declares, or else its reference.
func sheetOf(t *testing.T, rulebook string) []byte {
	book := booktest.Open(t, rulebook)
	sheet := book.Sheets[0]
	for _, entry := range book.Entries {
		if declared, ok := entry.(*model.Sheet); ok {
			sheet = declared
		}
	}
	return page.Write(book, present.Sheet(book, sheet))
}

// open shows a sheet from a new file, of which the browser remembers nothing. Any error of its script fails the test.
func open(t *testing.T, browser context.Context, on device, sheet []byte) tab {
	file := filepath.Join(t.TempDir(), "sheet.html")
	if err := os.WriteFile(file, sheet, 0o644); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(browser, 2*time.Minute)
	t.Cleanup(cancel)
	opened := tab{t, ctx, on}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}
	var options []chromedp.EmulateViewportOption
	if on.touch {
		options = append(options, chromedp.EmulateTouch, chromedp.EmulateMobile)
	}
	opened.emulate("screen", "light")
	opened.do(chromedp.EmulateViewport(on.width, on.height, options...), chromedp.Navigate(address.String()))
	opened.evaluate("addEventListener('error', event => window.failure = event.message)")
	t.Cleanup(func() { opened.expect("window.failure", "undefined") })
	return opened
}

func (t tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(t.ctx, steps...); err != nil {
		t.Fatal(err)
	}
}

func (t tab) emulate(media, scheme string) {
	t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"}}
	if _, err := chromedp.Call(t.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: media, Features: features}); err != nil {
		t.Fatal(err)
	}
}

// tap brings an element into view, and touches or clicks the screen where it is.
func (t tab) tap(selector string) {
	t.Helper()
	t.evaluate(fmt.Sprintf("document.querySelector(%q).scrollIntoView({block: 'nearest', inline: 'nearest'})", selector))
	t.tapInPlace(selector, 1)
}

// tapInPlace taps an element's place, whatever lies over it, as the last of some quick taps.
func (t tab) tapInPlace(selector string, count int) {
	t.Helper()
	t.settle()
	var x, y float64
	fmt.Sscan(t.evaluate(fmt.Sprintf("(box => `${box.x + box.width / 2} ${box.y + box.height / 2}`)(document.querySelector(%q).getClientRects()[0])", selector)), &x, &y)
	if !t.touch {
		t.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(count)))
		return
	}
	for _, event := range []input.DispatchTouchEventParams{
		{Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: x, Y: y}}},
		{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}},
	} {
		if _, err := chromedp.Call(t.ctx, input.DispatchTouchEvent, event); err != nil {
			t.Fatal(err)
		}
	}
	t.settle()
}

// settle waits for two frames to be drawn.
func (t tab) settle() {
	t.Helper()
	t.evaluate("window.drawn = false, requestAnimationFrame(() => requestAnimationFrame(() => window.drawn = true))")
	t.expect("window.drawn", "true")
}

// enter types into a field, in place of what it holds. In a list it picks the first choice that starts so.
func (t tab) enter(selector, keys string) {
	t.Helper()
	t.evaluate(fmt.Sprintf("(field => (field.focus(), field.select?.()))(document.querySelector(%q))", selector))
	t.press(keys)
}

func (t tab) press(keys string) {
	t.Helper()
	t.do(chromedp.KeyEvent(keys))
}

// search types a slash and then some words. chromedp's own key events would type the slash even though the page takes it.
func (t tab) search(words string) {
	t.Helper()
	if _, err := chromedp.Call(t.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: "/", Text: "/"}); err != nil {
		t.Fatal(err)
	}
	t.press(words)
}

func (t tab) evaluate(expression string) string {
	t.Helper()
	got, err := chromedp.Run(t.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		t.Fatal(err)
	}
	return got
}

// expect waits a while for an expression to have a value.
func (t tab) expect(expression, want string) {
	t.Helper()
	got := t.evaluate(expression)
	for end := time.Now().Add(5 * time.Second); got != want && time.Now().Before(end); got = t.evaluate(expression) {
		time.Sleep(10 * time.Millisecond)
	}
	if got != want {
		t.Errorf("%s\n got %q\nwant %q", expression, got, want)
	}
}

// luck fixes the page's next dice, each from 0 for its first face to nearly 1 for its last. The last one stays.
func (t tab) luck(shares ...float64) {
	t.Helper()
	list, _ := json.Marshal(shares)
	t.evaluate(fmt.Sprintf("Math.random = (left => () => left.length > 1 ? left.shift() : left[0])(%s)", list))
}

// each is an expression that lists something about every element that a selector finds.
func each(selector, about string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => %s).join('|')", selector, about)
}

func texts(selector string) string { return each(selector, "e.textContent.trim()") }

// inSight tells for each element whether its middle is on the screen, with nothing over it.
func inSight(selector string) string {
	return each(selector, "(box => e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))(e.getBoundingClientRect())")
}

// result is the latest total, and each value after its name.
var result = texts(".now .result > *")
