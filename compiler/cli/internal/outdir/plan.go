package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/emit/formats"
)

// Tree is what a folder should hold.
type Tree struct {
	Files   formats.Files
	Folders map[string]Tree
}

// State is how a file on disk differs from what it should be.
type State string

// The states.
const (
	Stale    State = "is out of date"
	Missing  State = "is missing"
	Leftover State = "is no longer generated"
)

// Change is a file to write or to remove.
type Change struct {
	Path  string
	State State

	old, fresh []byte
	foreign    bool // it is there, and no build made it
}

// Plan is the difference between a folder and what it should hold.
type Plan struct {
	Changes   []Change
	Unchanged int

	only    []formats.Format
	folders []folderPlan // each before those inside it
}

type folderPlan struct {
	path          string
	before, after []string // its manifest
}

// Compare reads a folder. Files of other formats than those given are left as they are.
func Compare(folder string, want Tree, only []formats.Format) (*Plan, error) {
	plan := &Plan{only: only}
	_, err := plan.compare(folder, want)
	return plan, err
}

// compare reports whether the folder will have any generated file.
func (p *Plan) compare(folder string, want Tree) (bool, error) {
	before, index := Generated(folder), len(p.folders)
	p.folders = append(p.folders, folderPlan{path: folder, before: before})
	ours, folders := map[string]bool{}, maps.Clone(want.Folders)
	if folders == nil {
		folders = map[string]Tree{}
	}
	var after []string
	for _, name := range before {
		_, wanted := want.Files[name]
		if inner, isFolder := strings.CutSuffix(name, "/"); isFolder {
			folders[inner] = want.Folders[inner]
			continue
		}
		ours[name] = true
		if !slices.Contains(p.only, formats.FormatOf(name)) {
			after = append(after, name)
		} else if old, err := os.ReadFile(filepath.Join(folder, name)); !wanted && err == nil {
			p.Changes = append(p.Changes, Change{Path: filepath.Join(folder, name), State: Leftover, old: old})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(want.Files)) {
		if err := p.compareFile(filepath.Join(folder, name), want.Files[name], ours[name]); err != nil {
			return false, err
		}
		after = append(after, name)
	}
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		inner := filepath.Join(folder, name)
		if info, err := os.Lstat(inner); err == nil && !info.IsDir() {
			if _, wanted := want.Folders[name]; !wanted {
				continue
			}
			return false, fmt.Errorf("%s is in the way: it is a file or a link, and a rulebook's folder must go there", inner)
		}
		holds, err := p.compare(inner, folders[name])
		if err != nil {
			return false, err
		}
		if holds {
			after = append(after, name+"/")
		}
	}
	p.folders[index].after = after
	return len(after) > 0, nil
}

func (p *Plan) compareFile(path string, fresh []byte, ours bool) error {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		p.Changes = append(p.Changes, Change{Path: path, State: Missing, fresh: fresh})
		return nil
	} else if err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is in the way: it is a folder or a link, and a file must go there", path)
	}
	old, err := os.ReadFile(path)
	if err == nil && formats.Same(filepath.Base(path), old, fresh) {
		p.Unchanged++
	} else {
		p.Changes = append(p.Changes, Change{Path: path, State: Stale, old: old, fresh: fresh, foreign: !ours})
	}
	return err
}
