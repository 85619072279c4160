package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/tablec/tablec/compiler/cli/internal/outdir"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/command/report"
	"github.com/tablec/tablec/compiler/internal/emit/formats"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/load"
	"github.com/tablec/tablec/compiler/internal/read/open"
)

// target is a rulebook to read.
type target struct {
	path string
	// unsure is set for a file in a folder that is passed over if it has no tables.
	unsure bool
	folder *open.Neighbours // of such a file
	prose  bool             // it is read with its text, and a folder as one book

	*open.Result // nil if it was passed over
	err          error
	built        *model.Book   // what build printed, which may be a draft
	files        formats.Files // that build made of it
}

// search lists the rulebooks at a path, and the folders that it searched. With all, importable files count even beside rulebooks.
func (a *app) search(path string, all bool) (targets []*target, folders []string, err error) {
	if !open.IsCollection(a.files, path) {
		return []*target{{path: path}}, nil, nil
	}
	found, err := open.Search(a.files, path, outdir.Generated)
	if err != nil {
		return nil, nil, err
	}
	for _, other := range found.OtherTOML {
		a.say("passing over %s, which has no heading of a rulebook", other)
	}
	for _, misnamed := range found.Misnamed {
		a.say("passing over %s; if it is a rulebook, take the .txt off its name", misnamed)
	}
	for _, rulebook := range found.Rulebooks {
		targets = append(targets, &target{path: rulebook})
	}
	if all || len(targets) == 0 {
		folder := open.NewNeighbours(a.files, found.Imports)
		for _, file := range found.Imports {
			targets = append(targets, &target{path: file, unsure: true, folder: folder})
		}
	}
	return targets, found.Folders, nil
}

// readAll reads rulebooks on all cores, and hands each one to then. It returns those that were not passed over.
func (a *app) readAll(doing string, targets []*target, then func(*target)) []*target {
	progress := a.startProgress(doing, len(targets))
	defer progress.stop()
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, t := range targets {
		group.Go(func() error {
			t.Result, t.err = a.read(t)
			if t.Result != nil {
				then(t)
			}
			progress.finished(t.path)
			return nil
		})
	}
	group.Wait()
	return slices.DeleteFunc(targets, func(t *target) bool { return t.Result == nil })
}

func (a *app) read(t *target) (*open.Result, error) {
	switch {
	case t.unsure:
		return open.Found(a.files, t.path, t.folder)
	case a.prove:
		return open.Proved(a.files, t.path)
	case t.prose:
		found, err := a.importsIn(t.path)
		if err != nil {
			return &open.Result{}, err
		}
		return open.Prose(a.files, t.path, found)
	}
	return open.Path(a.files, t.path)
}

func nothingIn(paths []string) error {
	return fmt.Errorf("there is no rulebook or table in %s; tablec init starts one", strings.Join(paths, " or "))
}

// open reads one rulebook that a command needs to be sound. Its warnings are for check to tell.
func (a *app) open(path string) (*model.Book, error) {
	t := a.readAll("reading", []*target{{path: path}}, func(*target) {})[0]
	switch {
	case t.err != nil:
		return nil, t.err
	case t.Book == nil:
		return nil, a.report(&t.Diags)
	}
	return t.Book, nil
}

// asking is the flags of the commands that ask about one rulebook.
type asking struct {
	rulebook string
	json     bool
}

func (q *asking) addFlags(command *cobra.Command) {
	command.Flags().StringVarP(&q.rulebook, "rulebook", "r", "", "a file, a folder or builtin:NAME (default: the current folder, if it is one)")
	command.Flags().BoolVar(&q.json, "json", false, "print JSON")
	command.RegisterFlagCompletionFunc("rulebook", completeRulebooks)
}

var errNoRulebook = errors.New("the current folder is no rulebook; name one with -r")

func (q *asking) path() (string, error) {
	switch {
	case q.rulebook != "":
		return q.rulebook, nil
	case load.IsFolder(files.Disk{}, "."):
		return ".", nil
	}
	example := "builtin:blackmoor"
	entries, _ := os.ReadDir(".")
	if at := slices.IndexFunc(entries, func(entry fs.DirEntry) bool {
		return load.IsTOML(entry.Name()) || entry.IsDir() && load.IsFolder(files.Disk{}, entry.Name())
	}); at >= 0 {
		example = report.ShellWord(entries[at].Name())
	}
	return "", fmt.Errorf("%w, as in -r %s", errNoRulebook, example)
}

func (q *asking) open(a *app) (*model.Book, error) {
	path, err := q.path()
	if err != nil {
		return nil, err
	}
	return a.open(path)
}
