package outdir

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tablec/tablec/compiler/internal/emit/formats"
)

var markdown = Scope{Formats: []formats.Format{"md"}}

func tree(text string, names ...string) Tree {
	files := formats.Files{}
	for _, name := range names {
		files[name] = []byte(text)
	}
	return Tree{Files: files}
}

func contents(t *testing.T, folder string) map[string]string {
	t.Helper()
	all := map[string]string{}
	filepath.WalkDir(folder, func(path string, entry fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(path)
		all[strings.TrimPrefix(path, folder)] = string(data)
		return nil
	})
	return all
}

func mustWrite(t *testing.T, folder string, want Tree) {
	t.Helper()
	if _, err := Write(folder, want, markdown); err != nil {
		t.Fatal(err)
	}
}

func TestAnUnchangedFileIsUntouched(t *testing.T) {
	folder, long := t.TempDir(), time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)
	mustWrite(t, folder, tree("one", "a.md"))
	os.Chtimes(filepath.Join(folder, "a.md"), long, long)
	mustWrite(t, folder, tree("one", "a.md", "b.md"))
	if info, _ := os.Stat(filepath.Join(folder, "a.md")); !info.ModTime().Equal(long) {
		t.Error("it was written again")
	}
}

func TestAFileThatCannotBePlacedUndoesTheOthers(t *testing.T) {
	folder := t.TempDir()
	mustWrite(t, folder, tree("old", "a.md"))
	before := contents(t, folder)
	os.Mkdir(filepath.Join(folder, "blocked"), 0o777)
	write(t, filepath.Join(folder, "blocked", "kept"))
	w := &writer{}
	err := w.apply([]Change{
		{Path: filepath.Join(folder, "a.md"), State: Stale, old: []byte("old"), fresh: []byte("new")},
		{Path: filepath.Join(folder, "b.md"), State: Missing, fresh: []byte("new")},
		{Path: filepath.Join(folder, "blocked"), State: Missing, fresh: []byte("new")},
	})
	w.finish(true)
	os.RemoveAll(filepath.Join(folder, "blocked"))
	if after := contents(t, folder); err == nil || !maps.Equal(before, after) {
		t.Errorf("error %v, and %v became %v", err, before, after)
	}
}

func TestAFailedFirstBuildLeavesNoFolder(t *testing.T) {
	parent := t.TempDir()
	_, err := Write(filepath.Join(parent, "a", "b"), Tree{Folders: map[string]Tree{"ok": tree("x", "a.md"), strings.Repeat("z", 300): tree("x", "a.md")}}, markdown)
	if left := contents(t, parent); err == nil || len(left) != 1 {
		t.Errorf("error %v, and %v is left", err, left)
	}
}

func write(t *testing.T, path string) {
	t.Helper()
	if err := os.WriteFile(path, []byte("other"), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestTheNextBuildFinishesAKilledOne(t *testing.T) {
	folder, clean := t.TempDir(), t.TempDir()
	other := []string{digest([]byte("other"))}
	// It had listed b.md and c.md, placed b.md, and staged c.md.
	os.WriteFile(filepath.Join(folder, manifestName), manifest{"a.md": other, "b.md": other, "c.md": other}.text(), 0o666)
	for _, name := range []string{"a.md", "b.md", stagingPrefix + "1"} {
		write(t, filepath.Join(folder, name))
	}
	mustWrite(t, folder, tree("new", "b.md"))
	mustWrite(t, clean, tree("new", "b.md"))
	if got, want := contents(t, folder), contents(t, clean); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRacingBuildsLeaveOneOfThemWhole(t *testing.T) {
	folder := t.TempDir()
	var builds sync.WaitGroup
	for i := range 8 {
		builds.Go(func() {
			if _, err := Write(folder, tree(fmt.Sprint(i), "a.md", "b.md", fmt.Sprint(i, ".md")), markdown); err != nil {
				t.Error(err)
			}
		})
	}
	builds.Wait()
	got, clean := contents(t, folder), t.TempDir()
	last := got[string(filepath.Separator)+"a.md"]
	mustWrite(t, clean, tree(last, "a.md", "b.md", last+".md"))
	if want := contents(t, clean); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestALinkIsNotWrittenThrough(t *testing.T) {
	folder, outside := t.TempDir(), t.TempDir()
	if err := os.Symlink(outside, filepath.Join(folder, "game")); err != nil {
		t.Skip("no links here:", err)
	}
	_, err := Write(folder, Tree{Folders: map[string]Tree{"game": tree("x", "a.md")}}, markdown)
	if written := contents(t, outside); err == nil || len(written) != 1 {
		t.Errorf("error %v, and %v was written", err, written)
	}
}

func TestSomeonesWorkIsNeverLost(t *testing.T) {
	for name, spoil := range map[string]func(folder string) Scope{
		"edited": func(folder string) Scope {
			write(t, filepath.Join(folder, "a.md"))
			return markdown
		},
		"listed by hand": func(folder string) Scope {
			write(t, filepath.Join(folder, "a.md"))
			os.WriteFile(filepath.Join(folder, manifestName), []byte("a.md\n"), 0o666)
			return markdown
		},
		"an input": func(folder string) Scope {
			mustWrite(t, folder, tree("other", "a.md"))
			return Scope{markdown.Formats, []string{filepath.Join(folder, ".", "a.md")}}
		},
	} {
		for _, wanted := range []string{"a.md", "b.md"} {
			folder := t.TempDir()
			mustWrite(t, folder, tree("old", "a.md"))
			_, err := Write(folder, tree("new", wanted), spoil(folder))
			if left := contents(t, folder); !slices.Contains(slices.Collect(maps.Values(left)), "other") {
				t.Errorf("%s, building %s: only %v is left", name, wanted, left)
			}
			if mustRefuse := wanted == "a.md" && name != "listed by hand"; mustRefuse != (err != nil) {
				t.Errorf("%s, building %s: error %v", name, wanted, err)
			}
		}
	}
}

func TestWindowsLineEndsAreNoEdit(t *testing.T) {
	folder := t.TempDir()
	mustWrite(t, folder, tree("one\ntwo\n", "a.md", "b.md"))
	for path, text := range contents(t, folder) {
		os.WriteFile(folder+path, []byte(strings.ReplaceAll(text, "\n", "\r\n")), 0o666)
	}
	mustWrite(t, folder, tree("new", "a.md"))
	if left := contents(t, folder); len(left) != 3 || left[string(filepath.Separator)+"a.md"] != "new" {
		t.Errorf("%v is left", left)
	}
}

func TestAManifestThatIsALinkIsRefused(t *testing.T) {
	folder, outside := t.TempDir(), filepath.Join(t.TempDir(), "list")
	write(t, outside)
	if err := os.Symlink(outside, filepath.Join(folder, manifestName)); err != nil {
		t.Skip("no links here:", err)
	}
	_, err := Write(folder, tree("x", "a.md"), markdown)
	if left := contents(t, folder); err == nil || len(left) != 2 {
		t.Errorf("error %v, and %v is left", err, left)
	}
}
