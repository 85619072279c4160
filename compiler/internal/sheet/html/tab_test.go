package html_test

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/emit/page"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// startBrowser starts the Chromium that is on PATH.
func startBrowser(t *testing.T) context.Context {
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "chrome"} {
		if found, err := exec.LookPath(name); err == nil && path == "" {
			path = found
		}
	}
	if path == "" && os.Getenv("TABLEC_NEED_BROWSER") != "" {
		t.Fatal("TABLEC_NEED_BROWSER is set, but there is no Chromium on PATH")
	}
	if path == "" {
		t.Skip("skipping the browser tests: there is no Chromium on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.StartTimeout(time.Minute))
	ctx, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopAllocator)
	ctx, stop := chromedp.NewContext(ctx)
	t.Cleanup(stop)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// tab is the reference sheet of a rulebook, open in a browser.
type tab struct {
	*testing.T
	ctx context.Context
}

func open(t *testing.T, browser context.Context, rulebook string) tab {
	book := booktest.Open(t, rulebook)
	file := filepath.Join(t.TempDir(), "sheet.html")
	if err := os.WriteFile(file, page.Write(book, present.Sheet(book, book.Sheets[0])), 0o644); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(browser, time.Minute)
	t.Cleanup(cancel)
	opened := tab{t, ctx}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}
	opened.emulate("screen", "light")
	opened.do(chromedp.EmulateViewport(1000, 800), chromedp.Navigate(address.String()))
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
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	if _, err := chromedp.Call(t.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: media, Features: features}); err != nil {
		t.Fatal(err)
	}
}

func (t tab) click(selector string) {
	t.Helper()
	t.do(chromedp.Click(chromedp.CSS(selector)))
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

func (t tab) expect(expression, want string) {
	t.Helper()
	if got := t.evaluate(expression); got != want {
		t.Errorf("%s\n got %q\nwant %q", expression, got, want)
	}
}

// luck fixes what the page draws, from 0 for the lowest total to nearly 1 for the highest.
func (t tab) luck(share float64) {
	t.Helper()
	t.evaluate(fmt.Sprintf("Math.random = () => %v", share))
}

// each is an expression that lists something about every element that a selector finds.
func each(selector, about string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => %s).join('|')", selector, about)
}

func texts(selector string) string { return each(selector, "e.textContent") }
