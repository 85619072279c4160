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
	owner      owner // of the file that is there
}

// owner is what can be shown of who wrote a file.
type owner uint8

const (
	generated owner = iota // it is as a build left it
	unproved               // it is listed with no digest
	edited
	unlisted
	input // this build read it
)

// Scope is what a build may touch.
type Scope struct {
	Formats []formats.Format // files of other formats are left as they are
	Inputs  []string         // the files that were read
}

// Plan is the difference between a folder and what it should hold.
type Plan struct {
	Changes   []Change
	Unchanged int
	Kept      []string // files that are no longer generated, and may hold someone's work
	Backups   []string // copies of replaced files that the manifest could not vouch for

	formats []formats.Format
	inputs  []fs.FileInfo
	folders []folderPlan // each before those inside it
}

type folderPlan struct {
	path          string
	before, after manifest
	text          []byte // of the manifest on disk
}

// Compare reads a folder.
func Compare(folder string, want Tree, scope Scope) (*Plan, error) {
	plan := &Plan{formats: scope.Formats}
	for _, path := range scope.Inputs {
		if info, err := os.Stat(path); err == nil {
			plan.inputs = append(plan.inputs, info)
		}
	}
	_, err := plan.compare(folder, want)
	return plan, err
}

// compare reports whether the folder will have any generated file.
func (p *Plan) compare(folder string, want Tree) (bool, error) {
	before, text, err := readManifest(folder)
	if err != nil {
		return false, err
	}
	here := folderPlan{path: folder, before: before, after: manifest{}, text: text}
	p.folders = append(p.folders, here)
	folders := map[string]Tree{}
	maps.Copy(folders, want.Folders)
	for _, name := range slices.Sorted(maps.Keys(before)) {
		_, wanted := want.Files[name]
		switch inner, isFolder := strings.CutSuffix(name, "/"); {
		case isFolder:
			folders[inner] = want.Folders[inner]
		case !slices.Contains(p.formats, formats.FormatOf(name)):
			here.after[name] = before[name]
		case !wanted:
			p.compareLeftover(here, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(want.Files)) {
		if err := p.compareFile(here, name, want.Files[name]); err != nil {
			return false, err
		}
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
			here.after[name+"/"] = nil
		}
	}
	return len(here.after) > 0, nil
}

func (p *Plan) compareLeftover(folder folderPlan, name string) {
	path := filepath.Join(folder.path, name)
	old, err := readRegular(path)
	if err != nil {
		return
	}
	switch p.ownerOf(folder, name, old) {
	case generated:
		p.Changes = append(p.Changes, Change{Path: path, State: Leftover, old: old})
	case input:
		folder.after[name] = folder.before[name]
	default:
		p.Kept = append(p.Kept, path)
	}
}

func (p *Plan) compareFile(folder folderPlan, name string, fresh []byte) error {
	path, onDisk := filepath.Join(folder.path, name), fresh
	switch old, err := readRegular(path); {
	case errors.Is(err, fs.ErrNotExist):
		p.Changes = append(p.Changes, Change{Path: path, State: Missing, fresh: fresh})
	case errors.Is(err, errNotRegular):
		return fmt.Errorf("%s is in the way: it is a folder or a link, and a file must go there", path)
	case err != nil:
		return err
	case formats.Same(name, old, fresh):
		p.Unchanged++
		onDisk = old
	default:
		p.Changes = append(p.Changes, Change{Path: path, State: Stale, old: old, fresh: fresh, owner: p.ownerOf(folder, name, old)})
	}
	folder.after[name] = []string{digest(onDisk)}
	return nil
}

func (p *Plan) ownerOf(folder folderPlan, name string, content []byte) owner {
	info, err := os.Stat(filepath.Join(folder.path, name))
	switch digests, isListed := folder.before[name]; {
	case err == nil && slices.ContainsFunc(p.inputs, func(read fs.FileInfo) bool { return os.SameFile(read, info) }):
		return input
	case !isListed:
		return unlisted
	case len(digests) == 0:
		return unproved
	case !slices.Contains(digests, digest(content)):
		return edited
	}
	return generated
}

// Refusal says why a file must not be replaced, and what to do about it. It is nil if it may be.
func (c Change) Refusal() error {
	switch c.owner {
	case input:
		return fmt.Errorf("%s is read by this build, which would also write over it; build into another folder", c.Path)
	case unlisted:
		return fmt.Errorf("%s is there already, and tablec did not generate it; move it away, or build into another folder", c.Path)
	case edited:
		return fmt.Errorf("%s was changed after tablec generated it; move it away to keep the changes, or delete it, and build again", c.Path)
	}
	return nil
}
