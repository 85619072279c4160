package open

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/importer"
	"github.com/tablec/tablec/compiler/internal/read/load"
)

// Folder is what a folder of rulebooks holds, in path order.
type Folder struct {
	Rulebooks []string
	Imports   []string // files that the importer may find tables in
	OtherTOML []string // such as Cargo.toml
	Misnamed  []string // such as rules.toml.txt, as Notepad saves it
	Folders   []string // those that were searched
}

// IsCollection reports whether a path is a folder of rulebooks, and not one itself.
func IsCollection(in files.FS, path string) bool {
	info, err := in.Stat(path)
	return !load.IsBuiltin(path) && err == nil && info.IsDir() && !load.IsFolder(in, path)
}

// Search lists a folder of rulebooks. It passes over what is hidden, and the output of builds, which generated lists for a folder.
func Search(in files.FS, root string, generated func(folder string) []string) (*Folder, error) {
	found, ours := &Folder{}, map[string]bool{}
	return found, files.Walk(in, root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := path != filepath.Clean(root) && (strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "~$") || entry.Name() == "node_modules")
		info, statErr := in.Stat(path)
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden, ours[path], statErr != nil:
		case info.IsDir() && load.IsFolder(in, path):
			found.Rulebooks = append(found.Rulebooks, path)
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir():
			found.Folders = append(found.Folders, path)
			for _, file := range generated(path) {
				ours[filepath.Join(path, file)] = true
			}
		case !info.Mode().IsRegular():
		case load.IsTOML(path) && looksLikeRulebook(in, path):
			found.Rulebooks = append(found.Rulebooks, path)
		case load.IsTOML(path):
			found.OtherTOML = append(found.OtherTOML, path)
		case isMisnamed(path):
			found.Misnamed = append(found.Misnamed, path)
		case importer.Reads(path):
			found.Imports = append(found.Imports, path)
		}
		return nil
	})
}

func isMisnamed(path string) bool { return strings.HasSuffix(strings.ToLower(path), ".toml.txt") }

// looksLikeRulebook tells a rulebook, however broken, from another program's TOML.
func looksLikeRulebook(in files.FS, path string) bool {
	data, err := files.Read(in, path, 1<<20)
	file, _ := source.Decode(path, data)
	if err != nil || file.Text == "" && len(data) > 3 {
		return true // so that the reason is reported
	}
	starts := []string{"rulebook", "table.", "table]", "tables.", "enum.", "procedure.", "check.", "note.", "sheet.", "rows=", "roll=", "entries="}
	for line := range strings.Lines(file.Text) {
		line = strings.ToLower(strings.TrimLeft(strings.ReplaceAll(line[:min(len(line), 80)], " ", ""), "[\t"))
		if slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(line, start) }) {
			return true
		}
	}
	return false
}
