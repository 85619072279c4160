package cli

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/tablec/tablec/compiler/cli/internal/outdir"
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/command/edit"
	"github.com/tablec/tablec/compiler/internal/command/report"
	"github.com/tablec/tablec/compiler/internal/read/load"
	"github.com/tablec/tablec/compiler/internal/read/open"
	"github.com/tablec/tablec/compiler/internal/sheet/terminal"
)

func (a *app) fmtCommand() *cobra.Command {
	var onlyCheck bool
	command := &cobra.Command{
		Use:   "fmt PATH...",
		Short: "Align the rows of rulebooks, and tidy their spacing",
		Long: `Align the rows of rulebooks, and tidy their spacing. Comments, order, spellings and meaning stay.
A PATH is a file, a rulebook's folder, or a folder of those. Each file that changes is listed.`,
		Example: `  tablec fmt rules.toml
  tablec fmt . --check`,
		Args: takes(1, math.MaxInt, "a file or a folder; . is this folder"),
		RunE: func(_ *cobra.Command, paths []string) error { return a.format(paths, onlyCheck) },
	}
	command.Flags().BoolVar(&onlyCheck, "check", false, "change nothing, and fail if a file would change")
	return command
}

func (a *app) format(paths []string, onlyCheck bool) error {
	found, err := a.filesToFormat(paths)
	if err != nil {
		return err
	}
	var diags diag.List
	var failures []error
	untidy := 0
	for _, path := range found {
		was, tidied, err := a.tidied(path, &diags)
		if tidied != nil && !onlyCheck {
			err = saveIn(filepath.Dir(a.files.Canonical(path)), path, was, tidied)
		}
		if err != nil {
			failures = append(failures, errors.New(files.Reason(err)))
		} else if tidied != nil {
			untidy++
			fmt.Fprintln(a.out, terminal.Safe(filepath.ToSlash(path)))
		}
	}
	faults := a.report(&diags)
	switch {
	case failures != nil:
		return errors.Join(failures...)
	case onlyCheck && untidy > 0:
		a.say("%s would change; to tidy, run: tablec fmt %s", diag.Count(untidy, "file"), strings.Join(slice.Map(paths, report.ShellWord), " "))
		return faultInRules
	}
	return faults
}

// filesToFormat lists the files of the rulebooks at some paths, without those of their bases.
func (a *app) filesToFormat(paths []string) (found []string, err error) {
	for _, path := range paths {
		if load.IsBuiltin(path) {
			return nil, fmt.Errorf("%s is inside tablec, and cannot be changed", path)
		}
		info, err := a.files.Stat(path)
		switch {
		case err != nil:
			return nil, err
		case !info.IsDir() && (!load.IsTOML(path) || !info.Mode().IsRegular()):
			return nil, fmt.Errorf("%s is no rulebook (.toml); to make one of its tables, run: tablec import %s", path, report.ShellWord(path))
		case !info.IsDir():
			found = append(found, filepath.Clean(path))
			continue
		}
		inside, err := a.rulebookFilesIn(path)
		if err != nil {
			return nil, err
		}
		found = append(found, inside...)
	}
	if found == nil {
		return nil, nothingIn(paths)
	}
	slices.Sort(found)
	return slices.Compact(found), nil
}

func (a *app) rulebookFilesIn(folder string) (found []string, err error) {
	all, err := open.Search(a.files, folder, outdir.Generated)
	if err != nil {
		return nil, err
	}
	for _, rulebook := range all.Rulebooks {
		own, err := load.FilesOf(a.files, rulebook)
		if err != nil {
			return nil, err
		}
		found = append(found, own...)
	}
	return found, nil
}

// tidied returns what a file holds and should hold, or nils if it is tidy or has a fault that is reported.
func (a *app) tidied(path string, diags *diag.List) (data, tidied []byte, err error) {
	data, err = files.Read(a.files, path, source.MaxBytes+1)
	if err != nil {
		return nil, nil, err
	}
	if len(data) > source.MaxBytes {
		return nil, nil, fmt.Errorf("%s is larger than the limit of 64 MiB", path)
	}
	text := load.Decode(filepath.ToSlash(path), data, diags)
	if text == nil {
		return nil, nil, nil
	}
	file := edit.Open(text, diags)
	if file == nil {
		return nil, nil, nil
	}
	file.Format()
	if tidy := file.String(); tidy != text.Text {
		return data, edit.EncodeLike(data, tidy), nil
	}
	return nil, nil, nil
}
