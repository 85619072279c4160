package cli

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/command/studio/editor"
)

// saveIn writes a user's file whole or not at all, and never outside a folder. If the file no longer holds what it
// was read with (nil for no file), it returns editor.ErrChanged. A link stays one, and the file keeps its permissions.
func saveIn(folder, path string, was, data []byte) error {
	name, err := filepath.Rel(folder, files.Disk{}.Canonical(path))
	if err != nil || !filepath.IsLocal(name) {
		return fmt.Errorf("cannot write %s: it is outside %s", path, folder)
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	old, err := root.Stat(name)
	if err == nil && old.Mode().Perm()&0o200 == 0 {
		return fmt.Errorf("cannot write %s: it is read-only", name)
	}
	// It is hidden, so that no rulebook reads one that a crash leaves behind.
	staged := filepath.Join(filepath.Dir(name), ".tablec-saving-"+rand.Text())
	err = root.MkdirAll(filepath.Dir(name), 0o777)
	if err == nil {
		err = writeDurably(root, staged, data, old)
	}
	if err == nil && !holds(root, name, was) { // asked last, to leave another program the least time to write
		err = editor.ErrChanged
	}
	if err == nil {
		err = root.Rename(staged, name)
	}
	if err != nil {
		root.Remove(staged)
		return fmt.Errorf("cannot write %s: %w", name, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

func holds(root *os.Root, name string, want []byte) bool {
	data, err := root.ReadFile(name)
	if want == nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	return err == nil && bytes.Equal(data, want)
}

// writeDurably makes a new file with the permissions of another, which may be nil, and waits until it is on the disk.
func writeDurably(root *os.Root, name string, data []byte, like fs.FileInfo) error {
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if like != nil {
		file.Chmod(like.Mode().Perm()) // which some disks do not have
	}
	_, err = file.Write(data)
	return cmp.Or(err, file.Sync(), file.Close())
}
