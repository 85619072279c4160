package cli

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/command/studio/editor"
)

func TestASaveStaysInItsFolderAndSparesWhatOthersWrote(t *testing.T) {
	folder, outside := files.Disk{}.Canonical(t.TempDir()), t.TempDir()
	path := filepath.Join(folder, "new", "a.toml")
	if err := saveIn(folder, path, nil, []byte("one")); err != nil {
		t.Fatal(err)
	}
	for _, was := range [][]byte{nil, []byte("two")} {
		if err := saveIn(folder, path, was, []byte("three")); !errors.Is(err, editor.ErrChanged) {
			t.Errorf("over %q: %v", was, err)
		}
	}
	beyond := []string{filepath.Join(outside, "a.toml")}
	if os.Symlink(outside, filepath.Join(folder, "link")) == nil {
		beyond = append(beyond, filepath.Join(folder, "link", "a.toml"))
	}
	for _, path := range beyond {
		if saveIn(folder, path, nil, []byte("x")) == nil {
			t.Errorf("%s was written", path)
		}
	}
	kept, _ := os.ReadFile(path)
	beside, _ := os.ReadDir(filepath.Dir(path))
	strayed, _ := os.ReadDir(outside)
	if string(kept) != "one" || len(beside) != 1 || len(strayed) != 0 {
		t.Errorf("the file has %q, among %v; outside there is %v", kept, beside, strayed)
	}
}
