package files_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/files"
)

// workIn makes a new working folder with some files, each of which holds its own path.
func workIn(t *testing.T, paths ...string) string {
	folder := t.TempDir()
	t.Chdir(folder)
	for _, path := range paths {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(path), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestConfinedReadsOnlyItsFolder(t *testing.T) {
	folder := workIn(t, "in/a.toml", "in/deep/b.toml", "inn/c.toml", "out.toml")
	for link, to := range map[string]string{
		"in/near": "deep/b.toml", "in/absolute": filepath.Join(folder, "in/a.toml"), "door": "in",
		"in/away": "../out.toml", "in/up": "..", "in/dangling": "../none.toml",
	} {
		if err := os.Symlink(to, link); err != nil {
			t.Skip(err)
		}
	}
	confined, err := files.Confined("door")
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"in/a.toml": "in/a.toml", "door/a.toml": "in/a.toml", "in/near": "in/deep/b.toml", "in/absolute": "in/a.toml",
		filepath.Join(folder, "in/deep/../a.toml"): "in/a.toml",
	} {
		if got, err := files.Read(confined, path, 100); string(got) != want {
			t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
		}
	}
	for _, path := range []string{"out.toml", "none.toml", "inn/c.toml", "in/../out.toml", "in/away", "in/up/out.toml", "in/dangling", "."} {
		_, openErr := confined.Open(path)
		_, statErr := confined.Stat(path)
		_, listErr := confined.ReadDir(path)
		for _, err := range []error{openErr, statErr, listErr} {
			if !errors.Is(err, files.ErrOutside) {
				t.Errorf("%s: %v, want it refused", path, err)
			}
		}
	}
	if _, err := confined.Open("in/none.toml"); files.Reason(err) != "there is no file or folder in/none.toml" {
		t.Error(err)
	}
}

func TestOverlayStandsInForTheDisk(t *testing.T) {
	folder := workIn(t, "rules/a.toml", "rules/c.toml")
	unsaved := files.Overlay(files.Disk{}, map[string][]byte{
		filepath.Join(folder, "rules/a.toml"): []byte("edited"), "rules/b/new.toml": []byte("new"),
	})
	var got []string
	err := files.Walk(unsaved, "rules", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := files.Read(unsaved, path, 100)
		got = append(got, filepath.ToSlash(path)+"="+string(text))
		return err
	})
	if want := []string{"rules/a.toml=edited", "rules/b/new.toml=new", "rules/c.toml=rules/c.toml"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("%q, %v; want %q", got, err, want)
	}
}
