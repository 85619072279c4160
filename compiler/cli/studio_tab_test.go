//go:build !race

package cli_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// runningStudio is the real program, serving a folder.
type runningStudio struct {
	*exec.Cmd
	folder, address string
}

func startStudio(t testing.TB, folder, port string) runningStudio {
	s := runningStudio{Cmd: exec.Command("tablec", "studio", folder, "--no-open", "--port", port), folder: folder}
	out, _ := s.StdoutPipe()
	if err := s.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.kill)
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil || !strings.HasPrefix(line, "http://127.0.0.1:") {
		t.Fatalf("the first line is %q: %v", line, err)
	}
	s.address = strings.TrimSpace(line)
	return s
}

func studioWith(t testing.TB, rules string) runningStudio {
	folder := t.TempDir()
	os.WriteFile(filepath.Join(folder, "rulebook.toml"), []byte(rules), 0o666)
	return startStudio(t, folder, "0")
}

func (s runningStudio) kill() {
	s.Process.Kill()
	s.Wait()
}

// tab is a studio's page in a browser.
type tab struct {
	testing.TB
	runningStudio
	ctx context.Context
}

const patience = time.Minute

func openTab(t testing.TB, chromium context.Context, s runningStudio, query string) tab {
	ctx, closeTab := chromedp.NewContext(chromium)
	t.Cleanup(closeTab)
	opened := tab{t, s, ctx}
	opened.do(chromedp.EmulateViewport(1440, 900), chromedp.Navigate(s.address+query))
	return opened
}

func (t tab) check(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (t tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	t.check(chromedp.Do(t.ctx, steps...))
}

func (t tab) evaluate(expression string) string {
	t.Helper()
	got, err := chromedp.Run(t.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	t.check(err)
	return got
}

// await waits until something has a part.
func (t tab) await(what string, read func() string, part string) {
	t.Helper()
	for deadline := time.Now().Add(patience); !strings.Contains(read(), part); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%s never had %q, but:\n%s", what, part, read())
		}
	}
}

// shows waits for a text among those of some elements, which are joined by |.
func (t tab) shows(selector, part string) {
	t.Helper()
	t.await(selector, func() string {
		return t.evaluate(fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.matches('input, textarea') ? e.value : e.textContent).join('|')", selector))
	}, part)
}

func (t tab) saved(file, part string) {
	t.Helper()
	t.await(file, func() string {
		text, _ := os.ReadFile(filepath.Join(t.folder, file))
		return string(text)
	}, part)
}

// click presses the mouse on the first element of a selector that has a text, once there is one that can be used.
func (t tab) click(selector, text string) {
	t.Helper()
	_, err := chromedp.Call(t.ctx, page.BringToFront, struct{}{})
	t.check(err)
	var x, y float64
	t.await(selector+" "+text, func() string {
		at := t.evaluate(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.textContent.includes(%q) && !e.disabled).slice(0, 1).map(e => {
			e.scrollIntoView({ block: "nearest" });
			const { x, y, width, height } = e.getBoundingClientRect();
			return "at " + (x + width / 2) + " " + (y + height / 2);
		})`, selector, text))
		fmt.Sscanf(at, "at %f %f", &x, &y)
		return at
	}, "at ")
	t.do(chromedp.MouseClickXY(x, y))
}

func (t tab) clickCell(row, column int) {
	t.Helper()
	t.click(fmt.Sprintf(`[data-at="%d %d"]`, row, column), "")
}

func (t tab) write(text string) {
	t.Helper()
	for _, letter := range text {
		_, err := chromedp.Call(t.ctx, input.InsertText, input.InsertTextParams{Text: string(letter)})
		t.check(err)
	}
}

const alt, control = 1, 2

// press sends a key that types nothing.
func (t tab) press(key string, modifiers int64) {
	t.Helper()
	_, err := chromedp.Call(t.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeRawKeyDown, Key: key, Modifiers: modifiers})
	t.check(err)
}

func (t tab) paste(text string) {
	t.Helper()
	t.evaluate(fmt.Sprintf(`(data => (data.setData("text/plain", %q),
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData: data, bubbles: true, cancelable: true }))))(new DataTransfer())`, text))
}

func (t tab) drag(from, to string) {
	t.Helper()
	t.evaluate(fmt.Sprintf(`(dataTransfer => [[%q, "dragstart"], [%q, "drop"]].map(([at, type]) =>
		document.querySelector(at).dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }))))(new DataTransfer())`, from, to))
}

// download presses a button, and returns the file that the browser saves.
func (t tab) download(label, name string) []byte {
	t.Helper()
	folder := t.TempDir()
	_, err := chromedp.Call(t.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	t.check(err)
	t.click("button", label)
	var data []byte
	t.await(name, func() string {
		data, _ = os.ReadFile(filepath.Join(folder, name))
		return string(data)
	}, "%%EOF")
	return data
}
