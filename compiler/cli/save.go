package cli

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tablec/tablec/compiler/internal/base/files"
)

// saveInPlace replaces a user's file. If the path is a link, it stays one.
func saveInPlace(path string, data []byte) error {
	real := files.Disk{}.Canonical(path)
	return saveIn(filepath.Dir(real), filepath.Base(real), data)
}

// saveIn writes a user's file whole or not at all, and never outside a folder. A file that is there keeps its permissions.
func saveIn(folder, name string, data []byte) error {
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
	if err == nil {
		err = root.Rename(staged, name)
	}
	if err != nil {
		root.Remove(staged)
		return fmt.Errorf("cannot write %s: %w", name, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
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
