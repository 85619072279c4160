package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/sheet/terminal"
)

// screen is an output stream, and what it can show.
type screen struct {
	io.Writer
	live  bool // a terminal that someone watches
	color bool
	width int // 0 if it is no terminal
}

func screenOf(w io.Writer) screen {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return screen{Writer: w}
	}
	width, _, _ := term.GetSize(int(file.Fd()))
	return screen{Writer: w, live: true, color: os.Getenv("NO_COLOR") == "" && takesEscapes(file), width: width}
}

func (s screen) options() terminal.Options { return terminal.Options{Color: s.color, Width: s.width} }

// Work that is over sooner than this shows no progress.
const patience = 500 * time.Millisecond

// progress is a line on a terminal that tells how far work has come.
type progress struct {
	lock        sync.Mutex
	done, total int
	latest      string
	stop        func()
}

// startProgress shows progress until stop is called. total may be 0 for work that has no parts.
func (a *app) startProgress(doing string, total int) *progress {
	p := &progress{total: total, stop: func() {}}
	if !a.stderr.live {
		return p
	}
	quit, gone := make(chan struct{}), make(chan struct{})
	p.stop = sync.OnceFunc(func() { close(quit); <-gone })
	go func() {
		defer close(gone)
		started, shown := time.Now(), 0
		for wait := patience; ; wait = 100 * time.Millisecond {
			select {
			case <-quit:
				if shown > 0 {
					fmt.Fprintf(a.stderr, "\r%*s\r", shown, "")
				}
				return
			case <-time.After(wait):
				line := []rune(p.line(doing, time.Since(started)))
				line = line[:min(len(line), max(a.stderr.width-1, 20))]
				shown = max(shown, len(line))
				fmt.Fprintf(a.stderr, "\r%-*s", shown, string(line))
			}
		}
	}()
	return p
}

func (p *progress) line(doing string, spent time.Duration) string {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.total < 2 {
		return fmt.Sprintf("%s… %.1fs", doing, spent.Seconds())
	}
	return fmt.Sprintf("%s %d/%d, %.1fs %s", doing, p.done, p.total, spent.Seconds(), terminal.Safe(diag.Cut(p.latest)))
}

// finished counts one part of the work.
func (p *progress) finished(part string) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.done, p.latest = p.done+1, part
}
