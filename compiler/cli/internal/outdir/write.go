package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/slice"
)

// Write makes a folder hold a tree, and returns what it changed. On an error the folder is as it was.
//
// Every new file is written in full beside its place before any is renamed into it. A build that is
// killed midway leaves each file whole, old or new, and listed, so that the next one finishes the job.
func Write(folder string, want Tree, scope Scope) (plan *Plan, err error) {
	w := &writer{}
	defer func() { w.finish(err != nil) }()
	if err := w.enter(folder); err != nil {
		return nil, err
	}
	if plan, err = Compare(folder, want, scope); err != nil {
		return nil, err
	}
	if err := errors.Join(slice.Map(plan.Changes, Change.Refusal)...); err != nil {
		return nil, err
	}
	for _, inner := range plan.folders[1:] {
		if err := w.enter(inner.path); err != nil {
			return nil, err
		}
	}
	backups, err := w.backups(plan)
	if err != nil {
		return nil, err
	}
	// A file is listed before it is there, and until it is gone.
	var lists, finalLists []Change
	for _, f := range plan.folders {
		path := filepath.Join(f.path, manifestName)
		during := f.before.with(f.after).text()
		lists, finalLists = appendChange(lists, path, f.text, during), appendChange(finalLists, path, during, f.after.text())
	}
	if err := w.apply(slices.Concat(backups, lists, plan.Changes, finalLists)); err != nil {
		return nil, err
	}
	for _, f := range plan.folders[1:] {
		if len(f.after) == 0 {
			os.Remove(f.path) // which fails, as it should, if the user keeps something there
		}
	}
	return plan, nil
}

// backups returns copies of the files that are to be replaced although their manifest is too old to vouch for them.
func (w *writer) backups(plan *Plan) (copies []Change, err error) {
	for _, change := range plan.Changes {
		if change.owner != unproved {
			continue
		}
		folder := filepath.Join(filepath.Dir(change.Path), backupFolder)
		if info, err := os.Lstat(folder); err == nil && !info.IsDir() {
			return nil, fmt.Errorf("%s is in the way: it is a file or a link, and a folder must go there", folder)
		}
		if err := w.makeFolder(folder); err != nil {
			return nil, err
		}
		path := filepath.Join(folder, digest(change.old)[:8]+"-"+filepath.Base(change.Path))
		copies, plan.Backups = append(copies, Change{Path: path, State: Missing, fresh: change.old}), append(plan.Backups, path)
	}
	return copies, nil
}

func appendChange(changes []Change, path string, old, fresh []byte) []Change {
	change := Change{Path: path, State: Stale, old: old, fresh: fresh}
	switch {
	case digest(old) == digest(fresh):
		return changes
	case old == nil:
		change.State = Missing
	case fresh == nil:
		change.State = Leftover
	}
	return append(changes, change)
}

type writer struct {
	made    []string // folders, the outermost first
	staged  []string
	unlocks []func()
}

// enter makes a folder if need be, waits for any other build in it, and clears what a killed one left.
func (w *writer) enter(folder string) error {
	if err := w.makeFolder(folder); err != nil {
		return err
	}
	w.unlocks = append(w.unlocks, lock(folder))
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), stagingPrefix) {
			os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
	return err
}

func (w *writer) makeFolder(folder string) error {
	if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) || filepath.Dir(folder) == folder {
		return err
	}
	if err := w.makeFolder(filepath.Dir(folder)); err != nil {
		return err
	}
	if err := os.Mkdir(folder, 0o777); !errors.Is(err, fs.ErrExist) {
		w.made = append(w.made, folder)
		return err
	}
	return nil
}

func (w *writer) apply(changes []Change) error {
	w.staged = make([]string, len(changes))
	for i, change := range changes {
		if change.State != Leftover {
			var err error
			if w.staged[i], err = stage(change.Path, change.fresh); err != nil {
				return err
			}
		}
	}
	for i, change := range changes {
		var err error
		if change.State == Leftover {
			err = os.Remove(change.Path)
		} else {
			err = os.Rename(w.staged[i], change.Path)
		}
		if err != nil {
			undo(changes[:i])
			return cannotWrite(change.Path, err)
		}
		w.staged[i] = ""
	}
	return nil
}

// undo puts back what it can, after a file could not be replaced, as one that is open cannot on Windows.
func undo(done []Change) {
	for _, change := range slices.Backward(done) {
		if change.State == Missing {
			os.Remove(change.Path)
		} else {
			WriteFile(change.Path, change.old)
		}
	}
}

func (w *writer) finish(failed bool) {
	for _, path := range w.staged {
		if path != "" {
			os.Remove(path)
		}
	}
	for _, folder := range slices.Backward(w.made) {
		if failed {
			os.Remove(folder)
		}
	}
	for _, unlock := range w.unlocks {
		unlock()
	}
}

// stage writes a file beside its place, and returns its path.
func stage(path string, data []byte) (string, error) {
	staged := filepath.Join(filepath.Dir(path), stagingPrefix+strconv.FormatUint(rand.Uint64(), 36))
	if err := os.WriteFile(staged, data, 0o666); err != nil {
		os.Remove(staged)
		return "", cannotWrite(path, err)
	}
	return staged, nil
}

func cannotWrite(path string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w; nothing was changed", path, err)
}

// WriteFile writes one file whole or not at all.
func WriteFile(path string, data []byte) error {
	staged, err := stage(path, data)
	if err != nil {
		return err
	}
	if err := os.Rename(staged, path); err != nil {
		os.Remove(staged)
		return cannotWrite(path, err)
	}
	return nil
}
