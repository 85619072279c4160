package cli

import (
	"context"
	"errors"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/tablec/tablec/compiler/cli/internal/outdir"
	"github.com/tablec/tablec/compiler/internal/read/importer"
	"github.com/tablec/tablec/compiler/internal/read/load"
)

// An editor's save is several events, and the build waits for this long a lull in them.
const settle = 80 * time.Millisecond

// watch builds whenever what the last build read changes. A build that fails leaves the last good output.
func (b *builder) watch() error {
	if !load.IsBuiltin(b.path) && !exists(b.path) {
		return b.build()
	}
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer notifier.Close()
	stopped, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	w := watcher{Watcher: notifier, read: map[string]bool{}, above: map[string]bool{}}
	for due := time.After(0); ; {
		select {
		case <-stopped.Done():
			return nil
		case event := <-w.Events:
			if w.matters(event) {
				due = time.After(settle)
			}
		case <-w.Errors: // events were lost
			due = time.After(settle)
		case <-due:
			if b.rebuild(&w, stopped.Done()) {
				due = time.After(settle)
			}
			if stopped.Err() != nil {
				return nil
			}
		}
	}
}

// rebuild builds once, and reports whether a file may have changed before it was being watched.
func (b *builder) rebuild(w *watcher, stopped <-chan struct{}) (again bool) {
	started, done := time.Now(), make(chan error, 1)
	w.follow(slices.Collect(maps.Keys(w.read)), started) // a folder that was made again is a new one to the system
	go func() { done <- b.build() }()
	select {
	case <-stopped:
		b.writing.Lock() // let files that are being written be finished, and no more be begun
		return false
	case err := <-done:
		if _, told := errors.AsType[exitStatus](err); err != nil && !told {
			b.complain(err)
		}
	}
	again = w.follow(b.read, started)
	b.say("%s watching for changes; Ctrl-C stops", time.Now().Format(time.TimeOnly))
	return again
}

type watcher struct {
	*fsnotify.Watcher
	read  map[string]bool // absolute paths; it only grows, since a broken file hides what it would lead to
	above map[string]bool // the folders that lead to those
}

// follow watches paths, and reports whether one that is new may have changed since a time.
// It watches their folders, since an editor that saves by renaming replaces the file itself.
func (w *watcher) follow(paths []string, since time.Time) (changed bool) {
	for _, path := range paths {
		if load.IsBuiltin(path) {
			continue
		}
		path, _ = filepath.Abs(path)
		real, err := filepath.EvalSymlinks(path)
		if err != nil {
			real = path
		}
		for _, path := range []string{path, real} {
			info, err := os.Stat(path)
			w.watchAbove(path)
			if err == nil && info.IsDir() {
				w.Add(path)
			} else if !w.read[path] && (err != nil || info.ModTime().After(since.Add(-settle))) {
				changed = true
			}
			w.read[path] = true
		}
	}
	return changed
}

// watchAbove watches the folders that lead to a path, since any of them may be removed and made again, as by a checkout.
func (w *watcher) watchAbove(path string) {
	if folder := filepath.Dir(path); folder != path {
		w.watchAbove(folder) // first, so that a folder made meanwhile is not missed
		w.above[folder] = true
		w.Add(folder)
	}
}

func (w *watcher) matters(event fsnotify.Event) bool {
	folder, name := filepath.Dir(event.Name), filepath.Base(event.Name)
	switch {
	case event.Op == fsnotify.Chmod:
		return false
	case w.read[event.Name], w.above[event.Name] && event.Op != fsnotify.Write:
		return true
	case !w.read[folder] || strings.HasPrefix(name, "."):
		return false
	}
	info, err := os.Stat(event.Name)
	return load.IsTOML(name) || err == nil && info.IsDir() || importer.Reads(name) && !slices.Contains(outdir.Generated(folder), name)
}
