package cli

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tablec/tablec/compiler/cli/internal/outdir"
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/command/report"
	"github.com/tablec/tablec/compiler/internal/read/chapters"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/read/importer"
	"github.com/tablec/tablec/compiler/internal/read/open"
)

func (a *app) importCommand() *cobra.Command {
	var output string
	var force, prose bool
	command := &cobra.Command{
		Use:   "import FILE...",
		Short: "Turn tables from Markdown, spreadsheets, text or Foundry into a rulebook",
		Long: `Turn the tables in Markdown, HTML, CSV, TSV, xlsx, plain text or Foundry's JSON, .db and YAML into one rulebook.
A folder stands for all such files in it. A broken table is written as it is, and reported.`,
		Example: `  tablec import loot.xlsx notes.md -o rules.toml
  tablec import encounters.csv
  tablec import notes --prose -o book.toml`,
		Args: takes(1, math.MaxInt, "the files to import"),
		RunE: func(_ *cobra.Command, paths []string) error {
			if output != "" && exists(output) && !force {
				return fmt.Errorf("%s is there already; add --force to replace it", output)
			}
			return a.importFiles(paths, output, prose)
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "", "the file to write (default: standard output)")
	command.Flags().BoolVar(&force, "force", false, "replace that file if it is there")
	command.Flags().BoolVar(&prose, "prose", false, "bring the headings and text too, as the chapters of a book")
	return command
}

func (a *app) importFiles(paths []string, output string, prose bool) error {
	var diags diag.List
	inputs, err := a.readInputs(paths, prose, &diags)
	if err != nil {
		return err
	}
	if diags.Errors() > 0 {
		return a.report(&diags)
	}
	if slices.ContainsFunc(inputs, func(input importer.Input) bool { return isSameFile(input.Name, output) }) {
		return fmt.Errorf("%s is one of the files to import; write to another", output)
	}
	progress := a.startProgress("importing "+diag.Count(len(inputs), "file"), 0)
	options := importer.Options{Title: open.TitleOf(a.files, paths[0])}
	options.Prose, options.Beside = prose, open.Beside(a.files, slice.Map(inputs, func(in importer.Input) string { return in.Name })...).Find
	imported := importer.Import(inputs, options, &diags)
	root := imported.Root
	if root != nil {
		check.Tree(source.Stem(inputs[0].Name), root, &diags)
	}
	progress.stop()
	if imported.Used == nil {
		return nothingIn(paths)
	}
	if root != nil && output != "" {
		chapters.MovePictures(root, filepath.Dir(output))
	}
	faults := a.report(&diags)
	switch {
	case root == nil:
		return faults
	case output == "":
		a.out.Write(imported.TOML())
		return faults
	}
	if err := os.MkdirAll(filepath.Dir(output), 0o777); err != nil {
		return err
	}
	if err := outdir.WriteFile(output, imported.TOML()); err != nil {
		return err
	}
	if tables := root.Get("table"); tables != nil {
		a.say("%s: wrote %s", output, diag.Count(len(tables.Fields), "table"))
	}
	if faults != nil {
		a.say("mend the faults there, then run: tablec check %s", report.ShellWord(output))
	}
	return faults
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// readInputs reads files, and those in folders that may have tables.
func (a *app) readInputs(paths []string, prose bool, diags *diag.List) (inputs []importer.Input, err error) {
	size := 0
	for _, path := range paths {
		found, err := a.importsIn(path)
		if err != nil {
			return nil, err
		}
		if prose {
			found = open.InReadingOrder(found)
		}
		more, err := open.ReadInputs(a.files, path, found, diags)
		if err != nil {
			return nil, err
		}
		for _, input := range more {
			size += len(input.Data)
			if size > source.MaxBytes {
				diags.Errorf(diag.Limit, diag.Span{File: &source.File{Name: input.Name}}, "this file takes the import past the limit of 64 MiB").WithHint("import less at a time")
				return nil, nil
			}
		}
		inputs = append(inputs, more...)
	}
	return inputs, nil
}

// importsIn lists the files in a folder that the importer reads. A file has none.
func (a *app) importsIn(path string) ([]string, error) {
	if info, err := a.files.Stat(path); err != nil || !info.IsDir() {
		return nil, nil
	}
	found, err := open.Search(a.files, path, outdir.Generated)
	return found.Imports, err
}
